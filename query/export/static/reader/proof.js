// Proofs for sliding boards near their goal: IDA* under the Manhattan distance, with bounded work.

import { blankOf, NOWHERE, WAYS } from "./grid.js";
import { steps } from "./tiles.js";

/** @import {Grid, Order, Path} from "./grid.js" */

/**
 * The search for one shape. Given a solution, it returns a shortest one: that same path, if there is
 * none shorter. It returns null if that takes more than so many expansions.
 * @param {Grid} grid
 * @returns {(start: Order, known: Path, expansions: number) => Path | null}
 */
export function proofSearch({ cells, columns, near }) {
  /** By `tile * cells + cell`. */
  const away = Uint8Array.from({ length: cells * cells }, (_, at) =>
    steps(columns, Math.floor(at / cells), at % cells),
  );
  const order = new Uint8Array(cells);
  /** @type {Path} Last step first. */
  let found = [];
  let expansionsLeft = 0;

  /** @type {(blank: number, before: number, manhattan: number, movesLeft: number) => boolean} */
  function reachesGoal(blank, before, manhattan, movesLeft) {
    if (manhattan === 0) return true;
    if (--expansionsLeft < 0) return false;
    for (let edge = WAYS * blank; edge < WAYS * (blank + 1); edge++) {
      const to = near[edge];
      if (to === NOWHERE || to === before) continue;
      const tile = order[to];
      const moved = manhattan + away[tile * cells + blank] - away[tile * cells + to];
      if (moved >= movesLeft) continue;
      order[blank] = tile;
      const isFound = reachesGoal(to, blank, moved, movesLeft - 1);
      order[to] = tile;
      if (isFound) return found.push(to) > 0;
    }
    return false;
  }

  return (start, known, expansions) => {
    let manhattan = 0;
    start.forEach((tile, cell) => {
      if (tile !== cells) manhattan += away[tile * cells + cell];
    });
    order.set(start);
    found = [];
    expansionsLeft = expansions;
    // Each move changes the Manhattan distance by one, so every solution has its parity.
    for (let bound = manhattan; bound < known.length; bound += 2) {
      if (reachesGoal(blankOf(start), NOWHERE, manhattan, bound)) return found.reverse();
      if (expansionsLeft < 0) return null;
    }
    return known;
  };
}
