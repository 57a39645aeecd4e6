// A sliding board as the searches of the kind `learned` see it.

import { blankMoves } from "./tiles.js";

/** @import {Tiles} from "../puzzlebase.js" */
/**
 * @typedef {Uint8Array} Order Each cell's tile, known by its home. The blank is the cell count.
 * @typedef {number[]} Path The cells that the blank goes to, in turn.
 * @typedef {ReturnType<typeof gridOf>} Grid
 */

/** A cell has at most so many neighbours. */
export const WAYS = 4;
/** What `near` has after a cell's last neighbour. */
export const NOWHERE = -1;

/** @param {Tiles} header */
export function gridOf(header) {
  const cells = header.finished.length;
  /** By `WAYS * cell + way`: a neighbour. That index is an *edge*. */
  const near = new Int8Array(WAYS * cells).fill(NOWHERE);
  blankMoves(header).forEach((moves, cell) => {
    near.set(
      moves.map(({ to }) => to),
      WAYS * cell,
    );
  });
  return { cells, rows: header.rows, columns: header.columns, near };
}

/** @param {Order} order */
export const blankOf = (order) => order.indexOf(order.length);

/** @param {Order} order */
export const isSolved = (order) =>
  order.every((tile, cell) => tile === cell || tile === order.length);

/** @param {Order} start @param {Path} path @returns {Order} */
export function after(start, path) {
  const order = start.slice();
  let blank = blankOf(order);
  for (const cell of path) {
    order[blank] = order[cell];
    blank = cell;
  }
  order[blank] = order.length;
  return order;
}
