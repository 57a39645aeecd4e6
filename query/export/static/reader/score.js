// The learned score of a sliding board, and what one step adds to it.
//
// Most of the score is a sum over windows, each of which looks up one index in its table. An index
// is a sum over its places. So a step adds a fixed amount to a few indexes, whatever else is on the
// board: those amounts are listed once, and each board of a beam carries its indexes with it.

import { NOWHERE, WAYS } from "./grid.js";

/** @import {Learned} from "../puzzlebase.js" */
/** @import {Grid, Order} from "./grid.js" */
/** @typedef {ReturnType<typeof scoreOf>} Score */

/** An *update* has a window's number in these low bits, and the change in its index above. */
const WINDOW_BITS = 16;
const WINDOW_MASK = (1 << WINDOW_BITS) - 1;

/** @param {Learned} header @param {Uint8Array} data */
function entriesOf({ unit, scores }, data) {
  const weights = new Int8Array(data.buffer, data.byteOffset, data.length);
  const entries = new Int16Array(weights.length + scores.length);
  for (let at = 0; at < weights.length; at++) entries[at] = unit * weights[at];
  entries.set(scores, weights.length);
  return entries;
}

/**
 * For each place, the windows over it: each with the place's codes, and their multiple in its index.
 * @param {Learned} header @param {boolean} isDual
 */
function windowsByPlace({ finished, windows, codings }, isDual) {
  return finished.map((_, place) =>
    windows.flatMap((each, window) => {
      const digit = each.places.indexOf(place);
      if (digit < 0 || each.isDual !== isDual) return [];
      const { radix, codes } = codings[each.coding];
      return { window, codes: codes[place], scale: radix ** (each.places.length - 1 - digit) };
    }),
  );
}

/**
 * The updates of every step. Those of step `s` are from `firsts[s]` up to `firsts[s + 1]`.
 * @param {Learned} header @param {Grid} grid
 */
function listUpdates(header, { cells, near }) {
  const [overCell, overHome] = [false, true].map((isDual) => windowsByPlace(header, isDual));
  const firsts = new Int32Array(near.length * cells + 1);
  /** @type {number[]} */
  const updates = [];
  const changes = new Int32Array(header.windows.length);

  /** @type {(over: (typeof overCell)[number], old: number, next: number) => void} */
  function replace(over, old, next) {
    for (const { window, codes, scale } of over)
      changes[window] += scale * (codes[next] - codes[old]);
  }
  /** @param {(typeof overCell)[number]} over */
  function flush(over) {
    for (const { window } of over) {
      if (changes[window]) updates.push((changes[window] << WINDOW_BITS) | window);
      changes[window] = 0;
    }
  }

  for (let step = 0; step < firsts.length - 1; step++) {
    const edge = Math.floor(step / cells);
    const tile = step % cells;
    const target = Math.floor(edge / WAYS);
    const source = near[edge];
    if (source !== NOWHERE) {
      replace(overCell[target], cells, tile);
      replace(overCell[source], tile, cells);
      replace(overHome[tile], source, target);
      flush(overCell[target]);
      flush(overCell[source]);
      flush(overHome[tile]);
    }
    firsts[step + 1] = updates.length;
  }
  return { firsts, updates: Int32Array.from(updates) };
}

/**
 * For every step, the line whose conflicts it changes, or -1: the tile's home row or column, if the
 * tile enters or leaves it. The sign is 1 where it enters.
 * @param {Learned} header @param {Grid} grid
 */
function listCrossings({ conflicts }, { cells, near }) {
  const crossed = new Int8Array(near.length * cells).fill(-1);
  const signs = new Int8Array(crossed.length);
  conflicts.forEach((line, number) => {
    near.forEach((source, edge) => {
      const sign = +line.cells.includes(Math.floor(edge / WAYS)) - +line.cells.includes(source);
      if (source === NOWHERE || sign === 0) return;
      for (const tile of line.cells) {
        crossed[edge * cells + tile] = number;
        signs[edge * cells + tile] = sign;
      }
    });
  });
  return { crossed, signs };
}

/**
 * A *step* is `edge * cells + tile`: that tile slides along that edge, into the blank's cell.
 * @param {Learned} header @param {Uint8Array} data @param {Grid} grid
 */
export function scoreOf(header, data, grid) {
  const { cells, near } = grid;
  const entries = entriesOf(header, data);
  const tables = Int32Array.from(header.windows, ({ table }) => table);
  const travel = Int32Array.from(header.travel.flat());
  const { firsts, updates } = listUpdates(header, grid);
  const { crossed, signs } = listCrossings(header, grid);
  const lines = header.conflicts.map((line) => {
    const isHome = Uint8Array.from({ length: cells + 1 }, (_, tile) => +line.cells.includes(tile));
    return { members: Uint8Array.from(line.cells), isHome, score: line.score };
  });

  /**
   * The score of the linear conflicts that a tile has, if it is in this cell of its home line.
   * @type {(line: number, orders: Uint8Array, at: number, tile: number, cell: number) => number}
   */
  function conflictScore(line, orders, at, tile, cell) {
    const { members, isHome, score } = lines[line];
    let count = 0;
    for (let i = 0; i < members.length; i++) {
      const other = orders[at + members[i]];
      const isReversed = (members[i] - cell) * (other - tile) < 0;
      count += isHome[other] & +isReversed;
    }
    return score * count;
  }

  return {
    windows: tables.length,

    /** Each window's index on a board. @param {Order} order */
    indexesOf(order) {
      const cellOf = Array.from(order, (_, tile) => order.indexOf(tile));
      const dual = cellOf.map((cell) => (cell < 0 ? cells : cell));
      return Uint16Array.from(header.windows, ({ places, isDual, coding }) => {
        const { radix, codes } = header.codings[coding];
        const held = isDual ? dual : order;
        return places.reduce((index, place) => index * radix + codes[place][held[place]], 0);
      });
    },

    /**
     * What the blank's step along an edge adds to the score of one of a layer's boards.
     * @param {Uint8Array} orders @param {Uint16Array} indexes @param {number} slot
     * @param {number} edge
     */
    change(orders, indexes, slot, edge) {
      const target = (edge / WAYS) | 0;
      const source = near[edge];
      const tile = orders[slot * cells + source];
      const step = edge * cells + tile;
      let change = travel[tile * cells + target] - travel[tile * cells + source];
      if (crossed[step] >= 0) {
        const cell = signs[step] > 0 ? target : source;
        change += signs[step] * conflictScore(crossed[step], orders, slot * cells, tile, cell);
      }
      const own = slot * tables.length;
      for (let at = firsts[step], end = firsts[step + 1]; at < end; at++) {
        const update = updates[at];
        const window = update & WINDOW_MASK;
        const entry = tables[window] + indexes[own + window];
        change += entries[entry + (update >> WINDOW_BITS)] - entries[entry];
      }
      return change;
    },

    /**
     * Make that step.
     * @param {Uint8Array} orders @param {Uint16Array} indexes @param {number} slot
     * @param {number} edge
     */
    play(orders, indexes, slot, edge) {
      const tile = orders[slot * cells + near[edge]];
      orders[slot * cells + ((edge / WAYS) | 0)] = tile;
      orders[slot * cells + near[edge]] = cells;
      const step = edge * cells + tile;
      const own = slot * tables.length;
      for (let at = firsts[step], end = firsts[step + 1]; at < end; at++) {
        indexes[own + (updates[at] & WINDOW_MASK)] += updates[at] >> WINDOW_BITS;
      }
    },
  };
}
