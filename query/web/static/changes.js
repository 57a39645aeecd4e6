// Whatever changes the page's state says so here, and the page is drawn again.

/** @import {Paths} from "./types.js" */

/** @type {((moved?: Paths) => void)[]} */
const listeners = [];

/** @param {(moved?: Paths) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/** @param {Paths} [moved] The paths of a move that was just made or taken back. */
export function changed(moved) {
  for (const listener of listeners) listener(moved);
}
