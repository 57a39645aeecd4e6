// The kind `pegs`: the positions that lie on best lines from some levels.

import { badBoard } from "./errors.js";

/** @import {Board, Hints, Pegs} from "../puzzlebase.js" */

/**
 * Each set has the positions of one shape that are on best lines to one number of pegs.
 * @param {Pegs} header @param {Uint8Array} data @returns {Omit<Hints, "header">}
 */
export function pegHints(header, data) {
  let at = 0;
  function readGap() {
    let gap = 0;
    for (let scale = 1; ; scale *= 128) {
      gap += (data[at] & 127) * scale;
      if (data[at++] < 128) return gap;
    }
  }

  const sets = header.sets.map((set) => {
    const keys = new Float64Array(set.count); // exact, since a key has at most 53 bits
    for (let i = 0; i < keys.length; i++) keys[i] = (i ? keys[i - 1] : 0) + readGap();
    const weights = set.symmetries.map((holes) => holes.map((hole) => 2 ** hole));
    /** @param {number[]} pegs */
    function holds(pegs) {
      const images = weights.map((of) => pegs.reduce((sum, peg, hole) => sum + peg * of[hole], 0));
      const key = Math.min(...images);
      let [low, high] = [0, keys.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (keys[middle] < key) low = middle + 1;
        else high = middle;
      }
      return keys[low] === key;
    }
    return { ...set, holds };
  });

  const spellings = new Map(header.spellings?.map(([given, level]) => [`${given}`.trim(), level]));

  /** A board's layout, and 1 or 0 for each hole. @param {Board} board */
  function readPegs(board) {
    const given = spellings.get(String(board).trim()) ?? board;
    const items = typeof given === "string" ? [given] : Array.from(Object(given)).flat();
    if (items.every((item) => typeof item === "string")) {
      const text = items.join("/").trim().replace(/\r?\n/g, "/");
      const holes = text.match(/[o.]/g) ?? [];
      return { layout: text.replace(/o/g, "."), pegs: holes.map((hole) => +(hole === "o")) };
    }
    const fitting = sets.filter((set) => set.symmetries[0].length === items.length);
    const layouts = new Set(fitting.map((set) => set.layout));
    const isClear = layouts.size === 1 && items.every((peg) => peg === 0 || peg === 1);
    return { layout: isClear ? fitting[0].layout : null, pegs: items };
  }

  /** A board's pegs, and the set that holds them, unless it is lost. @param {Board} board */
  function locate(board) {
    const { layout, pegs } = readPegs(board);
    const alike = sets.filter((set) => set.layout === layout);
    if (!alike.length) throw badBoard(board, `the shape of a level, such as ${header.levels[0]}`);
    return { pegs, set: alike.find(({ holds }) => holds(pegs)) };
  }

  /** @param {(typeof sets)[number]} set @param {number[]} pegs */
  function bestJumps(set, pegs) {
    return set.jumps.flatMap(({ name, holes }) => {
      const [from, over, to] = holes;
      if (!pegs[from] || !pegs[over] || pegs[to]) return [];
      const after = pegs.map((peg, hole) => (holes.includes(hole) ? 1 - peg : peg));
      return set.holds(after) ? { name, after } : [];
    });
  }

  return {
    probe(board) {
      const { pegs, set } = locate(board);
      if (!set) return { status: "lost", distance: null, bestMoves: [] };
      const { pegsLeft } = set;
      const distance = pegs.filter(Boolean).length - pegsLeft;
      const bestMoves = bestJumps(set, pegs).map((jump) => jump.name);
      return { status: "optimal", distance, bestMoves, pegsLeft };
    },

    line(board) {
      const { pegs, set } = locate(board);
      if (!set) return null;
      const line = [];
      for (let [jump] = bestJumps(set, pegs); jump; [jump] = bestJumps(set, jump.after)) {
        line.push(jump.name);
      }
      return line;
    },
  };
}
