// The kind `learned`: a beam search under a learned score, for sliding shapes that have no table.

import { beamSearch } from "./beam.js";
import { after, blankOf, gridOf, isSolved } from "./grid.js";
import { newMemory, PROVEN, UNSEARCHED } from "./memory.js";
import { proofSearch } from "./proof.js";
import { scoreOf } from "./score.js";
import { stagePaths } from "./stages.js";
import { blankMoves, DEFAULT_LIMIT, isSolvable } from "./tiles.js";

/** @import {Learned} from "../puzzlebase.js" */
/** @import {Order, Path} from "./grid.js" */
/** @import {Solve} from "./tiles.js" */

/** An *effort* is a limit as a multiple of the default. More would strain a phone's memory. */
const GREATEST_EFFORT = 20;
/** The expansions of a proof after a beam of effort 1. They add a few milliseconds to it. */
const PROOF_EXPANSIONS = 100_000;
/** Those of a proof for a remembered board. They leave a lookup well under a millisecond. */
const LOOKUP_EXPANSIONS = 3_000;
/** About a hundred whole lines of a 7x7, in a few megabytes. */
const REMEMBERED_BOARDS = 30_000;

/** @param {Learned} header @param {Uint8Array} data @returns {Solve} */
export function learnedSolver(header, data) {
  const { finished, stages } = header;
  const grid = gridOf(header);
  const beam = beamSearch(grid, scoreOf(header, data, grid), header.beam);
  const shortest = proofSearch(grid);
  const memory = newMemory(REMEMBERED_BOARDS);
  const movesFrom = blankMoves(header);

  /**
   * The first stages, up to one that has moves, and how many they are.
   * @param {Order} order @param {number} fewest
   */
  function push(order, fewest) {
    const pushed = { path: /** @type {Path} */ ([]), stages: 0 };
    for (const path of stagePaths(grid, stages, order)) {
      pushed.path.push(...path);
      if (++pushed.stages >= fewest && pushed.path.length) break;
    }
    return pushed;
  }

  /**
   * A solution. Where the beam stalls, the stages bring more tiles home, and it goes on from there.
   * Each push takes more stages than the last, and all of them solve the board, so this ends.
   * @param {Order} start @param {number} width
   */
  function search(start, width) {
    /** @type {Path} */
    const path = [];
    for (let done = 0; !isSolved(after(start, path)); ) {
      path.push(...beam(after(start, path), width));
      const reached = after(start, path);
      if (isSolved(reached)) break;
      const pushed = push(reached, done + 1);
      path.push(...pushed.path);
      done = pushed.stages;
    }
    return path;
  }

  /**
   * Keep a step to a remembered board, wherever that is the shorter way. So a player who strays by
   * one move is never told of a line that is more than one move longer.
   * @param {Order} order
   */
  function learnWaysBack(order) {
    for (const { to } of movesFrom[blankOf(order)]) {
      const neighbour = after(order, [to]);
      if (memory.lengthFrom(neighbour) + 1 >= memory.lengthFrom(order)) continue;
      const known = memory.recall(neighbour);
      if (known) memory.learn(order, [to, ...known.path], UNSEARCHED);
    }
  }

  /** @param {Order} order @param {number} effort */
  function bestLine(order, effort) {
    learnWaysBack(order);
    let known = memory.recall(order);
    let expansions = LOOKUP_EXPANSIONS;
    if (!known || known.effort < effort) {
      // A beam needs about a board for each cell of the blank, or it stalls all the time.
      const width = Math.max(Math.round(effort * header.beam.width), grid.cells);
      known = memory.learn(order, search(order, width), effort);
      expansions += effort * PROOF_EXPANSIONS;
    }
    const proven = known.effort !== PROVEN && shortest(order, known.path, expansions);
    return proven ? memory.learn(order, proven, PROVEN) : known;
  }

  /** @param {Order} order @param {Path} path */
  function named(order, path) {
    const from = [blankOf(order), ...path];
    return path.map((cell, at) => movesFrom[from[at]].filter(({ to }) => to === cell)[0].name);
  }

  return (tiles, limit) => {
    const homes = tiles.map((tile) => finished.indexOf(tile));
    if (!isSolvable(header, homes)) return null;
    const order = Uint8Array.from(homes, (home) => (finished[home] ? home : grid.cells));
    const { path, effort } = bestLine(order, Math.min(limit / DEFAULT_LIMIT, GREATEST_EFFORT));
    const line = named(order, path);
    return { isProven: effort === PROVEN, line, bestMoves: line.slice(0, 1) };
  };
}
