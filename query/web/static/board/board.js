// A board to play on. It draws a scene, and tells its owner which steps a gesture or a key asks for.
//
// This folder imports nothing from outside itself and knows of no server, so a game can copy it.

import { peg } from "./controls/peg.js";
import { slide } from "./controls/slide.js";
import { square } from "./controls/square.js";
import { element, refill, setNumbers } from "./dom.js";
import { followDrags } from "./pointer.js";
import { WAYS } from "./rules/geometry.js";
import { View } from "./view.js";

/** @import {Controls, Label, Layout, Mark, Move, Scene, Step, Vector} from "./types.js" */
/** @typedef {{press: (place: number) => void, layout?: Layout}} Editor It takes over presses. */

/** @type {Record<string, Controls>} */
const CONTROLS = { slide, square, peg };

export class Board {
  /** @type {Editor | undefined} */ #editor;
  /** @type {(moves: Move[]) => Label | undefined} */ #labelOf = () => undefined;
  #onSteps;

  /**
   * @param {HTMLElement} root
   * @param {Scene} scene
   * @param {(steps: Step[]) => void} onSteps Given legal steps, which it should play and `show`.
   */
  constructor(root, scene, onSteps) {
    this.view = new View(root, scene, this.#press);
    this.#onSteps = onSteps;
    followDrags(this.view, this.#drag, this.#drop);
  }

  get controls() {
    return CONTROLS[this.view.scene.rules.puzzle];
  }

  /**
   * @param {Scene} scene
   * @param {Editor} [editor]
   * @param {{steps: Step[], sign: number}} [moved] What led to the scene; with -1, what was undone.
   */
  show(scene, editor, moved) {
    const { layout, margins, animate } = CONTROLS[scene.rules.puzzle];
    this.#editor = editor;
    this.view.root.classList.toggle("editing", editor !== undefined);
    setNumbers(this.view.root, { before: 0, after: 0, ...margins?.(scene) });
    this.view.draw(scene, editor?.layout ?? layout(scene));
    if (moved && !editor) animate(this.view, moved.steps, moved.sign);
  }

  /** @param {(moves: Move[]) => Label | undefined} labelOf For the best of a mark's moves. */
  label(labelOf = this.#labelOf) {
    this.#labelOf = labelOf;
    const marks = this.#editor ? [] : this.controls.marks(this.view);
    refill(this.view.marks, marks.flatMap(this.#markElements));
  }

  /**
   * A button that plays a legal move, and rings its pieces while it is pointed at. It goes by the
   * move's key, since `refill` may keep it for a later position.
   * @type {(move: Move, className: string, children: Node[]) => HTMLElement}
   */
  moveButton = ({ key }, className, children) => {
    const made = element("button", className, ...children);
    made.dataset.move = key;
    made.onclick = () => this.#play(this.#stepsOf(key));
    made.onpointerenter = made.onfocus = () => this.view.light(this.#stepsOf(key));
    made.onpointerleave = made.onblur = () => this.view.light([]);
    return made;
  };

  /**
   * Obey a key, and return whether it was an arrow. Enter and Space press a cell by themselves.
   * @param {KeyboardEvent} event
   */
  key({ key, shiftKey }) {
    const way = key.startsWith("Arrow") && WAYS[key.replace("Arrow", "").toLowerCase()];
    if (!way) return false;
    const steps = !this.#editor && this.controls.arrow?.(this.view, way, shiftKey);
    if (steps) this.#play(steps);
    else this.view.moveCursor(way);
    return true;
  }

  /** @param {string} [key] */
  #stepsOf = (key) => this.view.scene.legalMoves.find((move) => move.key === key)?.steps ?? [];

  /** @param {Step[]} steps */
  #play(steps) {
    if (steps.length) this.#onSteps(steps);
    this.view.dragged = null; // only now, so that the animation could start where the piece was left
    this.view.hold([]);
    this.label();
  }

  /** @param {number} place */
  #press = (place) => {
    if (this.#editor) this.#editor.press(place);
    else this.#play(this.controls.press?.(this.view, place) ?? []);
  };

  /** @type {(place: number, by: Vector) => void} */
  #drag = (place, by) => {
    if (this.#editor) return;
    this.view.dragged = { place, by };
    this.controls.drag?.(this.view, place, by);
    this.label();
  };

  /** @type {(place: number, by: Vector, mark?: HTMLElement) => void} */
  #drop = (place, by, mark) => {
    if (this.#editor) return;
    const marked = this.#stepsOf(mark?.dataset.move);
    this.#play(marked[0]?.from === place ? marked : this.controls.drop(this.view, place, by));
  };

  /** @param {Mark} mark */
  #markElements = ({ at, moves, sign = "", points, isButton = false }) => {
    const label = this.#labelOf(moves);
    if (!label) return [];
    const parts = [element("span", "sign", sign), element("span", "value", label.text)];
    const made = this.moveButton(label.move, `mark ${label.className}`, parts);
    made.classList.toggle("pressable", isButton);
    made.classList.toggle("pointed", points !== undefined);
    if (points) setNumbers(made, { "tip-x": points.x, "tip-y": points.y });
    Object.assign(made, { tabIndex: -1, title: label.title });
    return [this.view.put(made, at)];
  };
}
