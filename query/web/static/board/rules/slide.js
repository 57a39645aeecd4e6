// The rules of the sliding puzzles, and their notations.

import { along, isSame, WAYS, wayLetter, wayName, ZERO } from "./geometry.js";
import { ahead } from "./position.js";

/** @import {Position, PuzzleRules, Step, Vector} from "../types.js" */

/**
 * The runs of tiles that can slide one way: one tile, two, and so on to the edge.
 * @param {Position} position
 * @param {Vector} way
 */
export function runs(position, way) {
  /** @type {Step[]} */
  const steps = [];
  let from = ahead(position, position.pieces.indexOf("0"), way, -1);
  for (; from >= 0; from = ahead(position, from, way, -1)) steps.push({ from, way });
  return steps.map((_, last) => steps.slice(0, last + 1));
}

/** @type {(steps: Step[]) => number} The place of the tile that a player would push. */
export const pushed = (steps) => steps[steps.length - 1].from;

/** @type {(way: Vector, count: number) => string} */
const runName = (way, count) => `${wayLetter(way)}${count > 1 ? count : ""}`;

/** @type {PuzzleRules} */
export const slide = {
  legalMoves: (position, isMulti) =>
    Object.values(WAYS).flatMap((way) => runs(position, way).slice(0, isMulti ? Infinity : 1)),

  piecesAfter(position, steps) {
    const pieces = [...position.pieces];
    for (const { from, way } of steps) {
      pieces[ahead(position, from, way)] = pieces[from];
      pieces[from] = "0";
    }
    return pieces;
  },

  placesOf: (position, { from, way }) => [from, ahead(position, from, way)],
  joins: (_, [last], [next]) => isSame(last.way, next.way),

  notations: {
    blank: (_, steps) => runName(along(ZERO, steps[0].way, -1), steps.length),
    tile: (_, steps) => runName(steps[0].way, steps.length),
    number: ({ pieces }, steps) => pieces[pushed(steps)],
  },

  describe({ before, steps }) {
    const tiles = steps.map(({ from }) => before.pieces[from]);
    return `${tiles.length > 1 ? "tiles" : "tile"} ${tiles.join(", ")} ${wayName(steps[0].way)}`;
  },
};
