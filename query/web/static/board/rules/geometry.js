// Points and directions on a board.

/** @import {Vector} from "../types.js" */

export const ZERO = { x: 0, y: 0 };
/** @type {Record<string, Vector>} */
export const WAYS = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

/** @type {(from: Vector, way: Vector, times: number) => Vector} */
export const along = (from, way, times) => ({
  x: from.x + way.x * times,
  y: from.y + way.y * times,
});

/** @type {(from: Vector, to: Vector) => Vector} */
export const between = (from, to) => along(to, from, -1);

/** @param {Vector} vector */
export const length = (vector) => Math.hypot(vector.x, vector.y);

/** @type {(first: Vector, second: Vector) => boolean} */
export const isSame = (first, second) => first.x === second.x && first.y === second.y;

/**
 * One cell up, down, left or right: whichever is nearest to a vector.
 * @param {Vector} vector
 */
export function mainWay({ x, y }) {
  return Math.abs(x) >= Math.abs(y) ? { x: Math.sign(x), y: 0 } : { x: 0, y: Math.sign(y) };
}

/** @param {Vector} way */
export const wayName = (way) => Object.keys(WAYS).find((name) => isSame(WAYS[name], way)) ?? "";

/** @param {Vector} way */
export const wayLetter = (way) => wayName(way)[0].toUpperCase();
