// The rules of peg solitaire, and its notations.

import { WAYS } from "./geometry.js";
import { ahead, withPieces } from "./position.js";

/** @import {Notation, Position, PuzzleRules, Step} from "../types.js" */

/** A triangular board's rows are stored flush left, so its third line of jumps is a diagonal. */
const TRIANGULAR_WAYS = [...Object.values(WAYS), { x: 1, y: 1 }, { x: -1, y: -1 }];
/** Real games have tens of chains. A contrived board has millions, which would hang the page. */
const MOST_CHAINS = 20_000;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @param {Position} position */
export const holesOf = ({ pieces }) => [...pieces.keys()].filter((place) => pieces[place] !== "#");

/** @type {(column: number, row: number) => string} From 0. After z come aa, ab and so on. */
export const holeName = (column, row) =>
  `${LETTERS[Math.floor(column / 26) - 1] ?? ""}${LETTERS[column % 26]}${row + 1}`;

/** @type {Record<string, (position: Position, place: number) => string>} By notation. */
export const HOLE_NAMES = {
  hole: ({ columns }, place) => holeName(place % columns, Math.floor(place / columns)),
  number: (position, place) => String(holesOf(position).indexOf(place) + 1),
  number0: (position, place) => String(holesOf(position).indexOf(place)),
  coordinates: ({ columns }, place) => `(${Math.floor(place / columns)},${place % columns})`,
};

/** @type {(position: Position, steps: Step[]) => number} */
export function landing(position, steps) {
  const { from, way } = steps[steps.length - 1];
  return ahead(position, from, way, 2);
}

/** @type {(position: Position, finish?: string) => Position} A peg in a hole such as `d4`, or any. */
export function pegGoal(position, finish) {
  const names = position.pieces.map((_, place) => HOLE_NAMES.hole(position, place));
  const pieces = names.map((name) => (name === finish ? "o" : "?"));
  return withPieces(position, pieces);
}

/** @type {(notation: string, link: string) => Notation} */
const byHoles = (notation, link) => (position, steps) => {
  const holes = [...steps.map(({ from }) => from), landing(position, steps)];
  return holes.map((place) => HOLE_NAMES[notation](position, place)).join(link);
};

/** @type {PuzzleRules} */
export const peg = {
  legalMoves(start, isMulti) {
    /** @type {Step[][]} */
    const chains = [];
    /** @type {(position: Position, from: number, chain: Step[]) => void} */
    const jumpOn = (position, from, chain) => {
      for (const way of start.isTriangular ? TRIANGULAR_WAYS : Object.values(WAYS)) {
        const step = { from, way };
        const inLine = peg.placesOf(position, step).map((place) => position.pieces[place]);
        if (inLine.join("") !== "oo." || chains.length >= MOST_CHAINS) continue;
        chains.push([...chain, step]);
        const after = { ...position, pieces: peg.piecesAfter(position, [step]) };
        if (isMulti) jumpOn(after, landing(position, [step]), [...chain, step]);
      }
    };
    for (const hole of holesOf(start)) jumpOn(start, hole, []);
    return chains;
  },

  piecesAfter(position, steps) {
    const pieces = [...position.pieces];
    for (const place of steps.flatMap((step) => peg.placesOf(position, step))) {
      pieces[place] = pieces[place] === "o" ? "." : "o";
    }
    return pieces;
  },

  placesOf: (position, { from, way }) => [0, 1, 2].map((far) => ahead(position, from, way, far)),
  joins: (position, last, [next]) => landing(position, last) === next.from,

  notations: {
    hole: byHoles("hole", "-"),
    number: byHoles("number", "-"),
    number0: byHoles("number0", "-"),
    coordinates: byHoles("coordinates", "->"),
  },

  describe: (move) => move.name,
};
