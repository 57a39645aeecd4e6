// The kind `full`: a table of every position.

import { steps } from "./tiles.js";

/** @import {Full} from "../puzzlebase.js" */
/** @import {Solve} from "./tiles.js" */

/** How many arrangements of some values come before theirs. @param {number[]} values */
function rank(values) {
  let total = 0;
  let arrangements = 1; // of the values from `first` on
  for (let first = values.length - 1; first >= 0; first--) {
    let lower = 0;
    let equal = 0;
    for (let i = first; i < values.length; i++) {
      if (values[i] < values[first]) lower++;
      if (values[i] === values[first]) equal++;
    }
    const length = values.length - first;
    arrangements = (arrangements * length) / equal;
    total += (arrangements * lower) / length;
  }
  return total;
}

/**
 * The table has each distance modulo 3 or 4. That tells which moves lead nearer, and the length
 * of a walk along such moves is the distance.
 * @param {Full} header @param {Uint8Array} data @returns {Solve}
 */
export function fullSolver(header, data) {
  const { columns, goal, finished, moves, order, bits, farthest } = header;
  const classes = new Map(header.classes);
  const modulus = bits === 1 ? 4 : 3;

  /** @param {number[]} tiles */
  function residue(tiles) {
    const position = order.map((cell) => classes.get(tiles[cell]) ?? classes.get(null) ?? 0);
    const at = rank(position) * bits;
    const entry = (data[at >> 3] >> (at & 7)) & ((1 << bits) - 1);
    if (bits === 2) return entry;
    return 2 * entry + (steps(columns, tiles.indexOf(0), finished.indexOf(0)) % 2);
  }

  /** @param {number[]} tiles */
  function* nearer(tiles) {
    const wanted = (residue(tiles) + modulus - 1) % modulus;
    for (const { name, blank, sources } of moves) {
      if (blank !== null && tiles[blank] !== 0) continue;
      const after = sources.map((cell) => tiles[cell]);
      if (residue(after) === wanted) yield { name, after };
    }
  }

  return (start) => {
    const line = [];
    for (let tiles = start; line.length <= farthest; ) {
      if (tiles.every((tile, cell) => (goal[cell] ?? tile) === tile)) {
        const bestMoves = line.length ? Array.from(nearer(start), (move) => move.name) : [];
        return { isProven: true, line, bestMoves };
      }
      const move = nearer(tiles).next().value;
      if (!move) break;
      line.push(move.name);
      tiles = move.after;
    }
    return null;
  };
}
