// A beam search: it goes one move deeper at a time, and keeps only the boards with the lowest scores.

import { after, blankOf, isSolved, NOWHERE, WAYS } from "./grid.js";

/** @import {Learned} from "../puzzlebase.js" */
/** @import {Grid, Order, Path} from "./grid.js" */
/** @import {Score} from "./score.js" */

/** Remembered keys, a slot and at the least. They keep a narrow beam from going in circles. */
const SEEN_PER_SLOT = 8;
const FEWEST_SEEN = 4096;
/** A *link* is a parent's slot and, in these low bits, the edge that the blank took from it. */
const EDGE_BITS = 8;
const EDGE_MASK = (1 << EDGE_BITS) - 1;
/** Above every score. */
const UNREACHED = 2 ** 30;

/**
 * Random words by `tile * cells + cell`, 0 at home. A board's key is their XOR (Zobrist hashing).
 * @param {number} cells
 */
function newKeys(cells) {
  let word = 1;
  return Int32Array.from({ length: cells * cells }, (_, at) => {
    word = Math.imul(word ^ (word >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    return at % (cells + 1) === 0 ? 0 : word ^ (word >>> 16);
  });
}

/**
 * The value that would be at an index if the values were sorted (quickselect). It reorders them.
 * @param {Int32Array} values @param {number} index
 */
function select(values, index) {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const pivot = values[index];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const value = values[left];
      values[left++] = values[right];
      values[right--] = value;
    }
    if (right < index) low = left;
    if (index < left) high = right;
  }
  return values[index];
}

/**
 * The search for one shape. Its path leads to the goal, or else to the best board that was met.
 * @param {Grid} grid @param {Score} score @param {Learned["beam"]} settings
 * @returns {(start: Order, width: number) => Path}
 */
export function beamSearch({ cells, rows, columns, near }, score, settings) {
  const { patience, charge, levelling } = settings;
  const { windows, change, play } = score;
  const keys = newKeys(cells);
  /** Twice the steps that would take every tile across the board. Beams end long before. */
  const deepest = 2 * cells * (rows + columns);

  /**
   * Boards by slot, for two layers that take turns. Scores are counted from that of the start.
   * One array holds both, since `copyWithin` is the quickest way to copy a board.
   * @param {number} slots
   */
  const newBoards = (slots) => ({
    first: 0, // the present layer's first slot
    size: 1,
    orders: new Uint8Array(slots * cells),
    indexes: new Uint16Array(slots * windows),
    blanks: new Int8Array(slots),
    cameFrom: new Int8Array(slots),
    keys: new Int32Array(slots),
    scores: new Int32Array(slots),
  });

  /** The moves from a layer. They are chosen by `ranks`: scores, levelled. @param {number} width */
  const newOffers = (width) => ({
    count: 0,
    links: new Int32Array(WAYS * width),
    keys: new Int32Array(WAYS * width),
    scores: new Int32Array(WAYS * width),
    ranks: new Int32Array(WAYS * width),
    scratch: new Int32Array(WAYS * width),
  });
  /** @typedef {ReturnType<typeof newBoards>} Boards */
  /** @typedef {ReturnType<typeof newOffers>} Offers */

  /**
   * Offer each move to a new board. Returns the link of one that reaches the goal, or else -1.
   * Both tables hold keys by their low bits: `seen` of past layers, and `offered` of this one.
   * @param {Boards} boards @param {Offers} offers @param {Int32Array} seen @param {Int32Array} offered
   */
  function collect(boards, offers, seen, offered) {
    const { orders, indexes } = boards;
    const mask = seen.length - 1;
    let count = 0;
    offered.fill(0);
    for (let slot = boards.first; slot < boards.first + boards.size; slot++) {
      const blank = boards.blanks[slot];
      for (let edge = WAYS * blank; edge < WAYS * (blank + 1); edge++) {
        const source = near[edge];
        if (source === NOWHERE || source === boards.cameFrom[slot]) continue;
        const row = orders[slot * cells + source] * cells;
        const key = boards.keys[slot] ^ keys[row + source] ^ keys[row + blank];
        const link = ((slot - boards.first) << EDGE_BITS) | edge;
        if (key === 0 && reachesGoal(boards, slot, source)) return link;
        if (seen[key & mask] === key || offered[key & mask] === key) continue;
        offered[key & mask] = key;
        offers.links[count] = link;
        offers.keys[count] = key;
        offers.scores[count++] = boards.scores[slot] + charge + change(orders, indexes, slot, edge);
      }
    }
    offers.count = count;
    return -1;
  }

  /**
   * Keys can collide, so this looks at the board.
   * @param {Boards} boards @param {number} slot @param {number} to
   */
  function reachesGoal({ orders }, slot, to) {
    return isSolved(after(orders.subarray(slot * cells, (slot + 1) * cells), [to]));
  }

  /**
   * On a long board the score holds the blank in a corner. So each offer's rank is its score, less
   * a part of the lowest score that has the blank in the same cell.
   * @param {Offers} offers
   */
  function rank({ count, links, scores, ranks }) {
    ranks.set(scores.subarray(0, count));
    if (!levelling) return;
    const lowest = new Int32Array(cells).fill(UNREACHED);
    for (let i = 0; i < count; i++) {
      const blank = near[links[i] & EDGE_MASK];
      lowest[blank] = Math.min(lowest[blank], scores[i]);
    }
    for (let i = 0; i < count; i++) ranks[i] -= levelling * lowest[near[links[i] & EDGE_MASK]];
  }

  /** The numbers of the offers with the lowest ranks. @param {Offers} offers @param {number} width */
  function choose({ count, ranks, scratch }, width) {
    scratch.set(ranks.subarray(0, count));
    const worst = count > width ? select(scratch.subarray(0, count), width) : UNREACHED;
    let size = 0;
    for (let i = 0; i < count; i++) if (ranks[i] < worst) scratch[size++] = i;
    for (let i = 0; i < count && size < width; i++) if (ranks[i] === worst) scratch[size++] = i;
    return scratch.subarray(0, size);
  }

  /**
   * Make the boards of some offers the present layer, and return their links.
   * @param {Boards} boards @param {Offers} offers @param {Int32Array} chosen
   * @param {Int32Array} seen
   */
  function admit(boards, offers, chosen, seen) {
    const { orders, indexes } = boards;
    const first = boards.first ? 0 : boards.keys.length / 2;
    const links = new Int32Array(chosen.length);
    for (let i = 0; i < chosen.length; i++) {
      const offer = chosen[i];
      links[i] = offers.links[offer];
      const parent = boards.first + (links[i] >> EDGE_BITS);
      const edge = links[i] & EDGE_MASK;
      const slot = first + i;
      orders.copyWithin(slot * cells, parent * cells, (parent + 1) * cells);
      indexes.copyWithin(slot * windows, parent * windows, (parent + 1) * windows);
      play(orders, indexes, slot, edge);
      boards.blanks[slot] = near[edge];
      boards.cameFrom[slot] = boards.blanks[parent];
      boards.scores[slot] = offers.scores[offer];
      boards.keys[slot] = offers.keys[offer];
      seen[offers.keys[offer] & (seen.length - 1)] = offers.keys[offer];
    }
    boards.first = first;
    boards.size = chosen.length;
    return links;
  }

  /**
   * The path that ends with a link from the last of some layers.
   * @param {Int32Array[]} history @param {number} last
   */
  function pathTo(history, last) {
    const path = [near[last & EDGE_MASK]];
    for (let depth = history.length - 1, link = last; depth >= 0; depth--) {
      link = history[depth][link >> EDGE_BITS];
      path.push(near[link & EDGE_MASK]);
    }
    return path.reverse();
  }

  return (start, width) => {
    const boards = newBoards(2 * width);
    const offers = newOffers(width);
    const room = 2 ** Math.ceil(Math.log2(Math.max(SEEN_PER_SLOT * width, FEWEST_SEEN)));
    const [seen, offered] = [new Int32Array(room), new Int32Array(room)];
    boards.orders.set(start);
    boards.indexes.set(score.indexesOf(start));
    boards.blanks[0] = blankOf(start);
    boards.cameFrom[0] = NOWHERE;
    start.forEach((tile, cell) => {
      if (tile !== cells) boards.keys[0] ^= keys[tile * cells + cell];
    });

    /** @type {Int32Array[]} The links of each layer after the start. */
    const history = [];
    /** By the blank's cell, the lowest score yet. The beam has stalled when none falls for long. */
    const records = new Int32Array(cells).fill(UNREACHED);
    let best = { score: 0, depth: -1, link: 0 };
    let lastRecord = 0;
    for (let depth = 0; depth < deepest && depth - lastRecord < patience; depth++) {
      const winning = collect(boards, offers, seen, offered);
      if (winning >= 0) return pathTo(history, winning);
      rank(offers);
      history.push(admit(boards, offers, choose(offers, width), seen));
      for (let i = 0; i < boards.size; i++) {
        const reached = boards.scores[boards.first + i];
        const blank = boards.blanks[boards.first + i];
        if (reached >= records[blank]) continue;
        records[blank] = reached;
        lastRecord = depth;
        if (reached < best.score) best = { score: reached, depth, link: history[depth][i] };
      }
    }
    return best.depth < 0 ? [] : pathTo(history.slice(0, best.depth), best.link);
  };
}
