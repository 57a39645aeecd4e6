// The lines that have been found, as a tree of boards with the goal at its root.
//
// A board's line is only ever replaced by a shorter one, and goes on as that of the next board. So
// each hint that is followed lowers the distance, and hints can't cycle.

import { after } from "./grid.js";

/** @import {Order, Path} from "./grid.js" */
/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {number} to Where the blank goes from this board.
 * @property {Entry | null} next The board after that, or null at the goal.
 * @property {number} effort The greatest of the searches whose lines passed here.
 */

/** The effort of a line that is proven shortest. */
export const PROVEN = Infinity;
/** That of a board which no search has started from or passed. It is below every other. */
export const UNSEARCHED = -1;

/** @param {Order} order */
const keyOf = (order) => String.fromCharCode(...order);

/** The entries from one to the goal. @param {Entry} first */
function chain(first) {
  const entries = [first];
  for (let entry = first.next; entry; entry = entry.next) entries.push(entry);
  return entries;
}

/** @param {number} capacity The boards to keep. Those that were used longest ago go first. */
export function newMemory(capacity) {
  /** @type {Map<string, Entry>} In order of use. */
  const entries = new Map();

  /** A board's entry. A new one has no line yet. @param {Order} order */
  function entryOf(order) {
    const key = keyOf(order);
    const entry = entries.get(key) ?? { key, to: 0, next: null, effort: UNSEARCHED };
    entries.set(key, entry);
    return entry;
  }

  /**
   * Mark a line as used. Its later boards count as the newer, so no board outlives its line.
   * @param {Entry} first
   */
  function touch(first) {
    const line = chain(first);
    for (const entry of line) {
      entries.delete(entry.key);
      entries.set(entry.key, entry);
    }
    return { path: line.slice(0, -1).map(({ to }) => to), effort: first.effort };
  }

  /** @param {Entry} kept The first of the line in use, which stays even if it is too long. */
  function forgetOldest(kept) {
    for (const key of entries.keys()) {
      if (entries.size <= capacity || key === kept.key) return;
      entries.delete(key);
    }
  }

  return {
    /** The moves of a board's best line, or Infinity if none is known. @param {Order} order */
    lengthFrom(order) {
      const entry = entries.get(keyOf(order));
      return entry ? chain(entry).length - 1 : Infinity;
    },

    /** The best line known for a board, if any. @param {Order} order */
    recall(order) {
      const entry = entries.get(keyOf(order));
      return entry && touch(entry);
    },

    /**
     * Add a solution, and return the best line now known for its board. That has no loops, and
     * takes any short cut that an earlier line offers.
     * @param {Order} start @param {Path} path @param {number} effort
     */
    learn(start, path, effort) {
      let order = start;
      const passed = [entryOf(start)];
      for (const cell of path) {
        order = after(order, [cell]);
        passed.push(entryOf(order));
      }
      const goal = passed[path.length];
      let length = 0; // of the line from the board after `at`
      for (let at = path.length - 1; at >= 0; at--) {
        const entry = passed[at];
        const knownLength = entry.next || entry === goal ? chain(entry).length - 1 : Infinity;
        if (length + 1 < knownLength) Object.assign(entry, { to: path[at], next: passed[at + 1] });
        length = Math.min(length + 1, knownLength);
      }
      const [first] = passed;
      for (const entry of chain(first)) entry.effort = Math.max(entry.effort, effort);
      for (let at = 1; at < passed.length; at++) {
        if (passed[at - 1].next !== passed[at]) touch(passed[at]); // a short cut leaves it out
      }
      const best = touch(first);
      forgetOldest(first);
      return best;
    },
  };
}
