// The kind `patterns`: additive pattern tables for the 4x4, and a search with them.

import { blankMoves, isSolvable } from "./tiles.js";

/** @import {Group, Patterns} from "../puzzlebase.js" */
/** @import {Solve} from "./tiles.js" */

/** Past the limit, estimates count this much more: enough to find a line in milliseconds. */
const HASTY_WEIGHT = 1.5;

/**
 * Number each way for up to six tiles to stand on the 4x4, with the blank in one of the regions
 * that they leave. The index is 16 times the mask of their cells, plus the blank's cell.
 * @param {Uint8Array} ones the number of cells in each mask
 */
function numberPlacements(ones) {
  const placements = new Uint16Array(16 << 16);
  const counts = new Uint16Array(7); // by the number of tiles
  for (let mask = 0; mask < 1 << 16; mask++) {
    for (let free = ones[mask] <= 6 ? mask ^ 0xffff : 0; free; counts[ones[mask]]++) {
      let region = free & -free; // its lowest cell, from which it floods
      for (let before = 0; region !== before; ) {
        before = region;
        const sideways = ((region << 1) & 0xeeee) | ((region >> 1) & 0x7777);
        region |= (sideways | (region << 4) | (region >> 4)) & free;
      }
      for (let cell = 0; cell < 16; cell++) {
        if ((region >> cell) & 1) placements[16 * mask + cell] = counts[ones[mask]];
      }
      free ^= region;
    }
  }
  return placements;
}

/** The steps between two cells of the 4x4. @param {number} a @param {number} b */
function apart(a, b) {
  return Math.abs((a >> 2) - (b >> 2)) + Math.abs((a & 3) - (b & 3));
}

/**
 * IDA* on the 4x4. Here a tile is known by its home cell. The estimate is the Manhattan distance,
 * plus two moves for each detour that the groups of the better partition need.
 * @param {Patterns} header @param {Uint8Array} data @returns {Solve}
 */
export function patternSolver(header, data) {
  const { finished } = header;
  const gap = finished.indexOf(0);
  const movesFrom = blankMoves(header);
  const partitions = header.partitions.map((all) =>
    all.map(({ homes, cells, offset }) => ({ homes, cells, offset, detours: 0 })),
  );
  const [groupA, groupB] = partitions.map((groups) =>
    finished.map((_, tile) => groups.find(({ homes }) => homes.includes(tile)) ?? groups[0]),
  );
  const ones = new Uint8Array(1 << 16);
  for (let mask = 1; mask < ones.length; mask++) ones[mask] = ones[mask >> 1] + (mask & 1);
  const placements = numberPlacements(ones);
  const tileIn = new Uint8Array(16);
  const cellOf = new Uint8Array(16);
  /** @type {string[]} */
  const line = []; // last move first
  const pass = { weight: 1, bound: 0, nextBound: 0, nodesLeft: 0 };

  /**
   * Look a group up again, and return the change in its detours.
   * @param {Group & {detours: number}} group @param {number} blank
   */
  function update(group, blank) {
    const { homes, cells, offset, detours } = group;
    let mask = 0;
    let order = 0;
    let orders = 1;
    for (let i = homes.length - 1; i >= 0; i--) {
      const bit = 1 << cells[cellOf[homes[i]]];
      order += orders * ones[mask & (bit - 1)];
      orders *= homes.length - i;
      mask |= bit;
    }
    const index = placements[16 * mask + cells[blank]] * orders + order;
    group.detours = (data[offset + (index >> 1)] >> (4 * (index & 1))) & 15;
    return group.detours - detours;
  }

  /** @param {number} played @param {number} estimate */
  function isWithinBound(played, estimate) {
    const cost = played + pass.weight * estimate;
    if (cost > pass.bound && cost < pass.nextBound) pass.nextBound = cost;
    return cost <= pass.bound;
  }

  /**
   * Whether a line within the bound goes on from here. `a` and `b` are the partitions' detours.
   * @type {(played: number, blank: number, before: number, manhattan: number, a: number,
   *   b: number) => boolean}
   */
  function reachesGoal(played, blank, before, manhattan, a, b) {
    if (manhattan === 0) return true;
    if (--pass.nodesLeft < 0) return false;
    for (let i = 0; i < movesFrom[blank].length; i++) {
      const { name, to } = movesFrom[blank][i];
      if (to === before) continue;
      const tile = tileIn[to];
      const oldA = groupA[tile].detours;
      const oldB = groupB[tile].detours;
      tileIn[blank] = tile;
      cellOf[tile] = blank;
      const moved = manhattan + apart(tile, blank) - apart(tile, to);
      const nextA = a + update(groupA[tile], to);
      let isFound = false;
      if (isWithinBound(played + 1, moved + 2 * nextA)) {
        const nextB = b + update(groupB[tile], to);
        isFound =
          isWithinBound(played + 1, moved + 2 * nextB) &&
          reachesGoal(played + 1, to, blank, moved, nextA, nextB);
      }
      tileIn[to] = tile;
      cellOf[tile] = to;
      groupA[tile].detours = oldA;
      groupB[tile].detours = oldB;
      if (isFound) return line.push(name) > 0;
    }
    return false;
  }

  /**
   * Raise the bound until `line` is found; false if the nodes run out first.
   * @param {number[]} homes @param {number} weight @param {number} limit
   */
  function search(homes, weight, limit) {
    const blank = homes.indexOf(gap);
    let manhattan = -apart(gap, blank);
    homes.forEach((tile, cell) => {
      tileIn[cell] = tile;
      cellOf[tile] = cell;
      manhattan += apart(tile, cell);
    });
    for (const group of partitions.flat()) update(group, blank);
    const [a, b] = partitions.map((groups) => groups.reduce((sum, g) => sum + g.detours, 0));
    line.length = 0;
    Object.assign(pass, { weight, nodesLeft: limit });
    for (pass.bound = weight * (manhattan + 2 * Math.max(a, b)); ; pass.bound = pass.nextBound) {
      pass.nextBound = Infinity;
      const isFound = reachesGoal(0, blank, -1, manhattan, a, b);
      if (isFound || pass.nodesLeft < 0) return pass.nodesLeft >= 0;
    }
  }

  return (tiles, limit) => {
    const homes = tiles.map((tile) => finished.indexOf(tile));
    if (!isSolvable(header, homes)) return null;
    const isProven = search(homes, 1, limit);
    if (!isProven) search(homes, HASTY_WEIGHT, Infinity);
    return { isProven, line: [...line].reverse(), bestMoves: line.slice(-1) };
  };
}
