// Whatever changes the page's state says so here, and the page is drawn again.

/** @typedef {{steps: import("./board/types.js").Step[], sign: number}} Moved With -1, undone. */

/** @type {(moved?: Moved) => void} */
export let changed = () => {};

/** @param {typeof changed} draw */
export function onChange(draw) {
  changed = draw;
}
