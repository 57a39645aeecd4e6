// Draws any board from its cells, and turns pointers into presses, drags and drops.

import { button, byId, element, setNumbers } from "./dom.js";
import { placeAhead } from "./geometry.js";
import { tint } from "./goal.js";

/** @import {Cell, Margins, Vector} from "./types.js" */
/**
 * @typedef {object} Hands
 * @property {(place: number, cell: Cell) => void} press
 * @property {(place: number, by: Vector) => void} drag
 * @property {(place: number, by: Vector) => void} drop
 */

/** A pointer that moves fewer pixels than this is a press with an unsteady hand. */
const DRAG_PIXELS = 8;
/** Rows that are set half a cell apart are this close, so that their triangles are equilateral. */
const TRIANGULAR_PITCH = Math.sqrt(3) / 2;
/** Labels stand to the left and below. This much room on the other sides centres the board. */
const AXIS_COUNTERWEIGHT = 0.15;
/** A label needs less than its cell. This much is cut from its outer side, to leave pegs larger. */
const AXIS_TRIM = 0.3;
const MOVE_MILLISECONDS = 170;
/** @type {Record<string, string | undefined>} */
const SPOKEN_KINDS = { hole: "empty", spot: "no hole" };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Cell} cell */
function spoken(cell) {
  const place = cell.name || `row ${cell.y + 1}, column ${cell.x + 1}`;
  const content = SPOKEN_KINDS[cell.kind] ?? `${cell.kind} ${cell.label}`.trim();
  return `${content}, ${place}${cell.home ? ", home" : ""}`;
}

class BoardView {
  /** @type {number | null} The place that was picked up, to jump or to swap. */
  selected = null;
  /** The place that the keyboard is on. */
  cursor = 0;
  /** @type {{place: number, by: Vector} | null} The piece that is being dragged. */
  dragged = null;
  /** @type {Hands | null} */
  hands = null;

  /** @type {HTMLElement[]} */ #places = [];
  /** @type {Cell[]} */ #cells = [];
  #layout = "";
  #left = 0;
  #top = 0;
  #pitch = 1;
  #wasDragged = false;

  /**
   * @param {Cell[]} cells
   * @param {Margins} margins
   * @param {Map<string, number>} hues Of the tiles that have equals, by their labels.
   */
  draw(cells, margins, hues) {
    const layout = cells.map(({ x, y, kind }) => `${x},${y},${kind === "axis"}`).join(" ");
    if (layout !== this.#layout) this.#layOut(cells);
    this.#layout = layout;
    this.#cells = cells;
    this.select(null);
    setNumbers(byId("board"), margins);
    cells.forEach((cell, place) => {
      const target = this.#places[place];
      target.className = `cell ${cell.kind}${cell.home ? " home" : ""}`;
      target.classList.toggle("dimmed", cell.matters === false);
      tint(target, hues.get(cell.label));
      target.dataset.name = cell.name;
      if (cell.kind !== "axis") target.ariaLabel = spoken(cell);
      target.replaceChildren(element("span", "piece", element("span", "face", cell.label)));
    });
  }

  /** @param {Cell[]} cells */
  #layOut(cells) {
    const xs = cells.map((cell) => cell.x);
    this.#pitch = xs.every(Number.isInteger) ? 1 : TRIANGULAR_PITCH;
    const ys = cells.map((cell) => cell.y * this.#pitch);
    const hasAxes = cells.some((cell) => cell.kind === "axis");
    const [trim, padding] = hasAxes ? [AXIS_TRIM, AXIS_COUNTERWEIGHT] : [0, 0];
    this.#left = Math.min(...xs) + trim;
    this.#top = Math.min(...ys) - padding;
    const columns = Math.max(...xs) - this.#left + 1 + padding;
    const rows = Math.max(...ys) - this.#top + 1 - trim;
    setNumbers(byId("board"), { columns, rows });
    this.#places = cells.map((cell, place) => {
      const target = cell.kind === "axis" ? element("span", "") : this.#pressable(place);
      if (cell.kind === "axis") target.ariaHidden = "true";
      this.put(target, cell);
      return target;
    });
    byId("cells").replaceChildren(...this.#places);
    this.cursor = 0;
    this.#places[0].tabIndex = 0;
  }

  /** @param {number} place */
  #pressable(place) {
    const target = button(
      "",
      () => this.#wasDragged || this.hands?.press(place, this.#cells[place]),
    );
    target.tabIndex = -1;
    target.addEventListener("focus", () => {
      this.#places[this.cursor].tabIndex = -1;
      this.cursor = place;
      target.tabIndex = 0;
    });
    target.addEventListener("pointerdown", (down) => down.button || this.#follow(down, place));
    return target;
  }

  /**
   * @param {PointerEvent} down
   * @param {number} place
   */
  #follow(down, place) {
    const pixels = this.#places[place].getBoundingClientRect().width;
    const following = new AbortController();
    /** @param {PointerEvent} event */
    const onEvent = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      const by = { x: x / pixels, y: y / pixels / this.#pitch };
      if (event.type === "pointermove") {
        this.#wasDragged ||= Math.hypot(x, y) >= DRAG_PIXELS;
        if (!this.#wasDragged) return;
        this.dragged = { place, by };
        this.hands?.drag(place, by);
        return;
      }
      following.abort();
      this.dragged = null;
      if (this.#wasDragged)
        this.hands?.drop(place, event.type === "pointerup" ? by : { x: 0, y: 0 });
      setTimeout(() => {
        this.#wasDragged = false; // only now, since the click that ends a drag is no press
      });
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      window.addEventListener(type, onEvent, { signal: following.signal });
    }
  }

  /**
   * Centre an element of the board on a point.
   * @param {HTMLElement} target
   * @param {Vector} at
   */
  put(target, at) {
    setNumbers(target, { x: at.x - this.#left, y: at.y * this.#pitch - this.#top });
  }

  /** @param {number} place */
  focus(place) {
    this.#places[place].focus();
  }

  /** @param {Vector} way Move the keyboard to the next place this way. */
  moveCursor(way) {
    this.focus(placeAhead(this.#cells, this.cursor, way));
  }

  /** @param {number[]} places Those of a move that is pointed at. */
  light(places) {
    this.markPlaces("lit", (_, place) => places.includes(place));
  }

  /** @param {number | null} place */
  select(place) {
    this.selected = place;
    this.#places.forEach((target, each) => {
      target.ariaPressed = each === place ? "true" : null;
    });
  }

  /**
   * Give some places a class, and take it from the others.
   * @param {string} className
   * @param {(cell: Cell, place: number) => boolean} isMarked
   */
  markPlaces(className, isMarked) {
    this.#places.forEach((target, place) => {
      target.classList.toggle(className, isMarked(this.#cells[place], place));
    });
  }

  /** @param {number} place */
  piece(place) {
    return /** @type {HTMLElement} */ (this.#places[place].firstElementChild);
  }

  /**
   * A distance in cells, as a value of CSS's `translate`.
   * @param {Vector} by
   */
  translation(by) {
    return `${100 * by.x}% ${100 * by.y * this.#pitch}%`;
  }

  /**
   * Hold some pieces away from their places, and put all the others back.
   * @param {number[]} places
   * @param {Vector} [by]
   */
  hold(places, by = { x: 0, y: 0 }) {
    this.#places.forEach((_, place) => {
      const isHeld = places.includes(place);
      this.piece(place).style.translate = isHeld ? this.translation(by) : "";
      this.piece(place).classList.toggle("held", isHeld);
    });
  }

  /**
   * @param {HTMLElement} target
   * @param {Keyframe[]} keyframes
   * @param {number} legs How many moves' time it takes.
   */
  animate(target, keyframes, legs = 1) {
    const duration = prefersStillness.matches ? 0 : MOVE_MILLISECONDS * legs;
    return target.animate(keyframes, { duration, easing: "ease-out" });
  }

  /**
   * Bring a piece to its place, through some points that are given relative to it.
   * @param {number} place
   * @param {Vector[]} points
   */
  glide(place, points) {
    const keyframes = [...points, { x: 0, y: 0 }].map((by) => ({
      translate: this.translation(by),
      zIndex: 1,
    }));
    return this.animate(this.piece(place), keyframes, points.length);
  }
}

export const view = new BoardView();
