// The rules of peg solitaire, and its notations.

import { WAYS } from "./geometry.js";
import { ahead, pointOf, withPieces } from "./position.js";

/** @import {Notation, Position, PuzzleRules, Step} from "../types.js" */

/** A triangular board's rows are stored flush left, so its third line of jumps is a diagonal. */
const TRIANGULAR_WAYS = [...Object.values(WAYS), { x: 1, y: 1 }, { x: -1, y: -1 }];
/** Real games have tens of chains. A contrived board has millions, which would hang the page. */
const MOST_CHAINS = 20_000;

/** @param {Position} position */
export const holesOf = ({ pieces }) => [...pieces.keys()].filter((place) => pieces[place] !== "#");

/** @param {number} column From 0. After z come aa, ab and so on. */
export function columnLetters(column) {
  const letters = "abcdefghijklmnopqrstuvwxyz";
  return (letters[Math.floor(column / 26) - 1] ?? "") + letters[column % 26];
}

/** @type {Record<string, (position: Position, place: number) => string>} By notation. */
export const HOLE_NAMES = {
  hole(position, place) {
    const { x, y } = pointOf(position, place);
    return `${columnLetters(x)}${y + 1}`;
  },
  number: (position, place) => String(holesOf(position).indexOf(place) + 1),
  number0: (position, place) => String(holesOf(position).indexOf(place)),
  coordinates(position, place) {
    const { x, y } = pointOf(position, place);
    return `(${y},${x})`;
  },
};

/** @type {(position: Position, steps: Step[]) => number} */
export function landing(position, steps) {
  const { from, way } = steps[steps.length - 1];
  return ahead(position, from, way, 2);
}

/**
 * The goal of one peg, in a hole or else anywhere.
 * @param {Position} position
 * @param {string} [finish] The hole's name, such as `d4`.
 */
export function pegGoal(position, finish) {
  const pieces = position.pieces.map((piece, place) => {
    if (piece === "#") return piece;
    return HOLE_NAMES.hole(position, place) === finish ? "o" : "?";
  });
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
