// Turns a mouse or a finger on the board into drags and drops.

import { ZERO } from "./rules/geometry.js";

/** @import {Vector, View} from "./types.js" */

/** A pointer that moves fewer pixels than this is a press with an unsteady hand. */
const DRAG_PIXELS = 8;

/** @type {(event: PointerEvent, selector: string) => HTMLElement | undefined} */
const under = ({ clientX, clientY }, selector) =>
  /** @type {HTMLElement[]} */ (document.elementsFromPoint(clientX, clientY)).find((each) =>
    each.matches(selector),
  );

/**
 * A drag takes the piece under the pointer, even through a mark.
 * @param {View} view
 * @param {(place: number, by: Vector) => void} drag
 * @param {(place: number, by: Vector, mark?: HTMLElement) => void} drop With any mark it is on.
 */
export function followDrags(view, drag, drop) {
  let wasDragged = false;
  view.root.addEventListener("pointerdown", (down) => {
    const cell = under(down, ".cell");
    wasDragged = false;
    if (down.button || !down.isPrimary || !cell) return;
    const [place, pixels] = [Number(cell.dataset.place), cell.getBoundingClientRect().width];
    const following = new AbortController();
    /** @param {PointerEvent} event */
    const onEvent = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      const by = { x: x / pixels, y: y / pixels / view.pitch };
      if (event.type === "pointermove") wasDragged ||= Math.hypot(x, y) >= DRAG_PIXELS;
      else following.abort();
      if (!wasDragged) return;
      if (event.type === "pointermove") drag(place, by);
      else if (event.type === "pointerup") drop(place, by, under(event, ".mark"));
      else drop(place, ZERO);
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      window.addEventListener(type, onEvent, { signal: following.signal });
    }
  });
  // The click that ends a drag is no press. One from the keyboard has no `detail`.
  view.root.addEventListener(
    "click",
    (event) => wasDragged && event.detail > 0 && event.stopImmediatePropagation(),
    { capture: true },
  );
}
