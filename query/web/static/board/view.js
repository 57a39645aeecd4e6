// Draws a board's cells, and moves its pieces about.

import { element, setNumbers } from "./dom.js";
import { hues, tint } from "./goal.js";
import { between, isSame, length, mainWay, ZERO } from "./rules/geometry.js";
import { isSolved } from "./rules/position.js";

/** @import {Cell, Layout, Scene, Step, Vector} from "./types.js" */

/** Rows that are set half a cell apart are this close, so that their triangles are equilateral. */
const TRIANGULAR_PITCH = Math.sqrt(3) / 2;
/** Coordinates stand to the left and below. This much room on the other sides centres the board. */
const AXIS_COUNTERWEIGHT = 0.15;
/** A coordinate needs less than its cell. This much is cut from it, to leave pegs larger. */
const AXIS_TRIM = 0.3;
/** Long enough for the eye to follow, and over before a quick hand's next move. */
const MOVE_MILLISECONDS = 170;
/** @type {Record<string, string | undefined>} */
const SPOKEN_KINDS = { hole: "empty", spot: "no hole", blank: "gap" };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Cell} cell */
function spoken({ x, y, kind, label, name, isHome }) {
  const content = SPOKEN_KINDS[kind] ?? `${kind.split(" ")[0]} ${label}`.trim();
  return `${content}, ${name || `row ${y + 1}, column ${x + 1}`}${isHome ? ", home" : ""}`;
}

export class View {
  /** @type {number | null} The place that was picked up, to jump or to swap. */
  selected = null;
  /** The place that the keyboard is on. */
  cursor = 0;
  /** @type {{place: number, by: Vector} | null} The piece that is being dragged. */
  dragged = null;
  /** Rows are this far apart, in cells. */
  pitch = 1;
  marks = element("div", "marks");

  /** @type {Map<number, Cell>} */ #cells = new Map();
  /** @type {HTMLElement[]} By place. */ #buttons = [];
  #cellLayer = element("div", "cells");
  #axisLayer = element("div", "axes");
  #points = "";
  #origin = ZERO;

  /**
   * @param {HTMLElement} root
   * @param {Scene} scene
   * @param {(place: number) => void} onPress
   */
  constructor(root, scene, onPress) {
    this.onPress = onPress;
    this.root = root;
    this.scene = scene;
    this.marks.ariaHidden = this.#axisLayer.ariaHidden = "true";
    root.classList.add("board");
    root.replaceChildren(element("div", "tray", this.#cellLayer, this.#axisLayer, this.marks));
  }

  /**
   * The buttons are kept while the cells stand where they stood, and so is the keyboard's focus.
   * @param {Scene} scene
   * @param {Layout} layout
   */
  draw(scene, { cells, axes, corners = [...cells.values(), ...axes] }) {
    this.scene = scene;
    this.#cells = cells;
    this.root.dataset.puzzle = scene.rules.puzzle;
    this.root.classList.toggle("won", isSolved(scene.position, scene.goal));
    this.#fit(corners, axes.length > 0);
    const points = [...cells].map(([place, { x, y }]) => [place, x, y]).join(" ");
    if (points !== this.#points) this.#makeButtons();
    this.#points = points;
    this.select(null);
    const hueOf = hues(scene.goal);
    for (const [place, cell] of cells) {
      const target = this.put(this.#buttons[place], cell);
      target.className = `cell ${cell.kind}${cell.isHome ? " home" : ""}`;
      tint(target, hueOf.get(cell.label));
      target.dataset.name = cell.name;
      target.ariaLabel = spoken(cell);
      target.replaceChildren(element("span", "piece", element("span", "face", cell.label)));
    }
    const labels = axes.map((axis) => this.put(element("span", "axis", axis.label), axis));
    this.#axisLayer.replaceChildren(...labels);
  }

  /** @type {(corners: Vector[], hasAxes: boolean) => void} */
  #fit(corners, hasAxes) {
    this.pitch = this.scene.position.isTriangular ? TRIANGULAR_PITCH : 1;
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y * this.pitch)];
    const [trim, padding] = hasAxes ? [AXIS_TRIM, AXIS_COUNTERWEIGHT] : [0, 0];
    this.#origin = { x: Math.min(...xs) + trim, y: Math.min(...ys) - padding };
    const columns = Math.max(...xs) - this.#origin.x + 1 + padding;
    setNumbers(this.root, { columns, rows: Math.max(...ys) - this.#origin.y + 1 - trim });
  }

  #makeButtons() {
    this.#buttons = [];
    [this.cursor] = this.#cells.keys();
    for (const place of this.#cells.keys()) {
      const made = element("button", "");
      made.dataset.place = String(place);
      made.tabIndex = place === this.cursor ? 0 : -1;
      made.onclick = () => this.onPress(place);
      made.onfocus = () => {
        this.#buttons[this.cursor].tabIndex = -1;
        this.cursor = place;
        made.tabIndex = 0;
      };
      this.#buttons[place] = made;
    }
    this.#cellLayer.replaceChildren(...Object.values(this.#buttons));
  }

  /** @type {(target: HTMLElement, at: Vector) => HTMLElement} Centre an element on a point. */
  put = (target, { x, y }) => setNumbers(target, between(this.#origin, { x, y: y * this.pitch }));

  /** @param {number} place */
  cell = (place) => /** @type {Cell} */ (this.#cells.get(place));

  /** @param {number} place */
  piece = (place) => /** @type {HTMLElement} */ (this.#buttons[place].firstElementChild);

  /** @param {number} place */
  focus = (place) => this.#buttons[place].focus();

  /** @param {Vector} way Move the keyboard to the nearest place this way, if there is one. */
  moveCursor(way) {
    /** @param {number} place */
    const to = (place) => between(this.cell(this.cursor), this.cell(place));
    const places = [...this.#cells.keys()].filter((place) => isSame(mainWay(to(place)), way));
    this.focus(places.sort((a, b) => length(to(a)) - length(to(b)))[0] ?? this.cursor);
  }

  /** @param {Step[]} steps Those whose places to ring. */
  light(steps) {
    const places = steps.flatMap((step) =>
      this.scene.rules.own.placesOf(this.scene.position, step),
    );
    this.#buttons.forEach((target, place) => {
      target.classList.toggle("lit", places.includes(place));
    });
  }

  /** @param {number | null} place */
  select(place) {
    this.selected = place;
    this.#buttons.forEach((target, each) => {
      target.ariaPressed = each === place ? "true" : null;
    });
  }

  /** @param {Vector} by */
  #translation = (by) => `${100 * by.x}% ${100 * by.y * this.pitch}%`;

  /** @param {number[]} places The pieces to hold away from their places. The others go back. */
  hold(places, by = ZERO) {
    for (const place of this.#cells.keys()) {
      const isHeld = places.includes(place);
      this.piece(place).style.translate = isHeld ? this.#translation(by) : "";
      this.piece(place).classList.toggle("held", isHeld);
    }
  }

  /** @type {(target: HTMLElement, keyframes: Keyframe[], moves: number) => Animation} */
  animate(target, keyframes, moves) {
    const duration = prefersStillness.matches ? 0 : MOVE_MILLISECONDS * moves;
    return target.animate(keyframes, { duration, easing: "ease-out" });
  }

  /**
   * Bring a piece to its place, through some points that are given relative to it.
   * @param {number} place
   * @param {Vector[]} points
   */
  glide(place, points) {
    const frames = [...points, ZERO].map((by) => ({ translate: this.#translation(by), zIndex: 1 }));
    this.animate(this.piece(place), frames, points.length);
  }
}
