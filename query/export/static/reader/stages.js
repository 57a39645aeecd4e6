// The sure way to the goal: bring a few tiles home at a time, and never move them again.

import { after, blankOf, WAYS } from "./grid.js";

/** @import {Grid, Order, Path} from "./grid.js" */

/**
 * The shortest path within some free cells that brings a group of tiles home, by breadth-first
 * search. A *state* has a digit for the place of the blank, lowest, and one for each of the tiles.
 * @param {Grid} grid @param {Order} order @param {number[]} group @param {number[]} free
 * @returns {Path}
 */
function bringHome({ near }, order, group, free) {
  const radix = free.length;
  /** @param {number[]} cells */
  const stateOf = (cells) => cells.reduceRight((sum, cell) => sum * radix + free.indexOf(cell), 0);
  const start = stateOf([blankOf(order), ...group.map((tile) => order.indexOf(tile))]);
  const wanted = stateOf(group);
  const nearPlaces = free.map((cell) =>
    Array.from(near.subarray(WAYS * cell, WAYS * (cell + 1)), (other) => free.indexOf(other)),
  );
  const states = radix ** (group.length + 1);
  const cameFrom = new Int32Array(states).fill(-1);
  cameFrom[start] = start;
  const queue = [start];
  for (let head = 0; head < queue.length; head++) {
    const state = queue[head];
    const blank = state % radix;
    if (state - blank === wanted * radix) {
      const path = [];
      for (let at = state; at !== start; at = cameFrom[at]) path.push(free[at % radix]);
      return path.reverse();
    }
    for (const place of nearPlaces[blank]) {
      if (place < 0) continue;
      let next = state + place - blank;
      for (let scale = radix; scale < states; scale *= radix) {
        if (Math.floor(state / scale) % radix === place) next += (blank - place) * scale;
      }
      if (cameFrom[next] >= 0) continue;
      cameFrom[next] = state;
      queue.push(next);
    }
  }
  throw new Error("the hints file has stages that solve no board; export it again");
}

/**
 * The path of each stage in turn, for a solvable board. Together they are several times too long.
 * @param {Grid} grid @param {number[][][]} stages @param {Order} start
 */
export function* stagePaths(grid, stages, start) {
  let order = start;
  let free = Array.from(start.keys());
  for (const groups of stages) {
    /** @type {Path} */
    const path = [];
    for (const group of groups) {
      const steps = bringHome(grid, order, group, free);
      path.push(...steps);
      order = after(order, steps);
      free = free.filter((cell) => !group.includes(cell));
    }
    yield path;
  }
}
