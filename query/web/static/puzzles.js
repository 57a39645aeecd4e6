// What the page says of each puzzle. Its rules and its gestures are in board/.

/** @import {Params} from "./types.js" */
/**
 * @typedef {object} Puzzle
 * @property {string} firstBoard
 * @property {Params} goals Those that have a name, the default first.
 * @property {Params} metrics The default first.
 * @property {Params} notations Those that need a title, with the one that the page shows first.
 * @property {string[]} boardFields A pasted board, and every field that a message on it may name.
 */

/** @type {Record<string, Puzzle>} */
export const PUZZLES = {
  slide: {
    firstBoard: "8 1 3/4 0 2/7 6 5",
    goals: { last: "Gap last", first: "Gap first", snail: "Snail" },
    metrics: { single: "One tile", multi: "A run of tiles" },
    // Solvers name the way that the gap goes, but a player sees the tile go the other way.
    notations: { tile: "Tile's way", blank: "Gap's way", number: "Tile's number" },
    boardFields: ["board", "goal", "size", "order"],
  },
  square: {
    firstBoard: "1 2 11 4/6 7 15 5/9 10 3 12/16 13 8 14",
    goals: { "": "In order" },
    metrics: { multi: "Any shift", single: "One place" },
    notations: { shift: "Shift", letters: "Letters from 0", letters1: "Letters from 1" },
    boardFields: ["board", "goal", "size", "order"],
  },
  peg: {
    firstBoard: "english:d4",
    goals: {},
    metrics: { single: "One jump", multi: "A chain" },
    notations: { hole: "Hole", number: "Number from 1", number0: "Number from 0" },
    boardFields: ["board", "finish", "symbols"],
  },
};

/** The goals that have a name fit any size. A goal that is a board has a size of its own. */
export const NAMED_GOAL = /^(last|first|snail|)$/i;
