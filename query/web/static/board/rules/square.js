// The rules of the Rubik square, and its notations.

import { along, WAYS, wayLetter, wayName, ZERO } from "./geometry.js";
import { pointOf, withPieces } from "./position.js";

/** @import {Notation, Position, PuzzleRules, Step, Vector} from "../types.js" */

/** @type {(position: Position) => Position} The usual goal of its shape. */
export function inOrder(position) {
  const tiles = position.pieces.map((_, place) => String(place + 1));
  return withPieces(position, tiles);
}

/**
 * The places of the row or the column in which the tile at a place would go one way.
 * @param {Position} position
 * @param {Step} step
 */
export function lineOf(position, { from, way }) {
  const [{ rows, columns }, { x, y }] = [position, pointOf(position, from)];
  if (way.x) return Array.from({ length: columns }, (_, column) => y * columns + column);
  return Array.from({ length: rows }, (_, row) => row * columns + x);
}

/**
 * The number nearest to zero that is as far round a line. Half way round counts as forwards.
 * @type {(places: number, around: number) => number}
 */
export const wrapped = (places, around) => places - around * Math.ceil(places / around - 0.5);

/** @type {(line: number[], way: Vector, places: number) => Step[]} Negative goes the other way. */
export function shifting([from], way, places) {
  return Array(Math.abs(places)).fill({ from, way: along(ZERO, way, Math.sign(places)) });
}

/**
 * What the steps of one line add up to, the shorter way round. `index` is the line's, from 0.
 * @param {Position} position
 * @param {Step[]} steps
 */
export function shiftOf(position, steps) {
  const [line, isRow] = [lineOf(position, steps[0]), steps[0].way.x !== 0];
  const sum = steps.reduce((total, { way }) => total + way.x + way.y, 0);
  const places = wrapped(sum, line.length);
  const way = along(ZERO, isRow ? WAYS.right : WAYS.down, Math.sign(places));
  const index = pointOf(position, line[0])[isRow ? "y" : "x"];
  return { line, isRow, index, places, way, count: Math.abs(places) };
}

/**
 * A notation that has a word only for a shift by one place, and repeats it for a longer one.
 * @param {(shift: ReturnType<typeof shiftOf>) => string} word
 * @returns {Notation}
 */
const repeating = (word) => (position, steps) => {
  const shift = shiftOf(position, steps);
  return Array(shift.count).fill(word(shift)).join(" ");
};

/** @type {PuzzleRules} */
export const square = {
  legalMoves: (position, isMulti) =>
    [WAYS.right, WAYS.down].flatMap((way) => {
      const firsts = lineOf(position, { from: 0, way: { x: way.y, y: way.x } });
      return firsts.flatMap((from) => {
        const line = lineOf(position, { from, way });
        const moves = line.map((_, places) => shifting(line, way, wrapped(places, line.length)));
        return moves.filter((steps) => (isMulti ? steps.length > 0 : steps.length === 1));
      });
    }),

  piecesAfter(position, steps) {
    const { line, places } = shiftOf(position, steps);
    const pieces = [...position.pieces];
    line.forEach((place, at) => {
      pieces[line[(at + places + line.length) % line.length]] = position.pieces[place];
    });
    return pieces;
  },

  placesOf: lineOf,

  // Two shifts of one line make one, unless the second undoes the first.
  joins(position, last, next) {
    const isSameLine = last[0].from === next[0].from && !last[0].way.x === !next[0].way.x;
    return isSameLine && shiftOf(position, [...last, ...next]).count > 0;
  },

  notations: {
    shift(position, steps, isMulti) {
      const { line, isRow, index, places } = shiftOf(position, steps);
      const amount = isMulti && places < 0 ? places + line.length : places;
      return `${isRow ? "R" : "C"}${index + 1}${amount > 0 ? "+" : ""}${amount}`;
    },
    sign(position, steps) {
      const { isRow, index, places, count } = shiftOf(position, steps);
      return `${index + 1}${isRow ? "U" : "L"}${count > 1 ? count : ""}${places < 0 ? "'" : ""}`;
    },
    letters: repeating(({ way, index }) => `${wayLetter(way)}${index}`),
    letters1: repeating(({ way, index }) => `${wayLetter(way)}${index + 1}`),
    direction: repeating(({ way, index }) => `${way.x ? "R" : "C"}${index + 1} ${wayLetter(way)}`),
  },

  describe({ before, steps }) {
    const { isRow, index, way, count } = shiftOf(before, steps);
    return `${isRow ? "row" : "column"} ${index + 1} ${wayName(way)} ${count}`;
  },
};
