// What the two puzzles of tiles share: their sizes, their goals, and editing by swaps.

import { messageOf, tell } from "./banner.js";
import { view } from "./board.js";
import { askFor } from "./dialog.js";
import { game, randomBoard } from "./game.js";
import { NAMED_GOAL } from "./record.js";

/** @import {Menu, Params, Position} from "./types.js" */

const SIZES = ["2x2", "2x3", "2x4", "2x5", "3x3", "3x4", "4x4", "5x5", "6x6", "8x8", "10x10"];

/** @param {Position} position */
export function sizeOf({ cells }) {
  const last = cells[cells.length - 1];
  return { rows: last.y + 1, columns: last.x + 1 };
}

function sizeName() {
  const { rows, columns } = sizeOf(game.position);
  return `${rows}x${columns}`;
}

/** @param {string} size */
const spaced = (size) => size.replace("x", " × ");

/** @param {string} size */
async function setSize(size) {
  const goal = NAMED_GOAL.test(game.options.goal) ? game.options.goal : "";
  await game.begin(await randomBoard(game.puzzle, { ...game.options, goal, size }), { goal });
}

/** @returns {Menu} */
export function sizeMenu() {
  const label = "Size: rows × columns, up to 400 cells";
  return {
    label: "Size",
    value: sizeName(),
    choices: [...new Set([...SIZES, sizeName()])].map((size) => [size, spaced(size)]),
    choose: setSize,
    askForOther() {
      const field = { name: "size", label, value: spaced(sizeName()) };
      askFor("Another size", [field], ({ size }) => setSize(size));
    },
  };
}

/**
 * Judge the game against another goal; or begin a new one, if the goal has other tiles.
 * @param {string} goal
 */
async function setGoal(goal) {
  try {
    await game.setOptions({ goal });
  } catch (error) {
    if (!messageOf(error)) throw error;
    const size = !goal || NAMED_GOAL.test(goal) ? sizeName() : "";
    await game.begin(await randomBoard(game.puzzle, { ...game.options, goal, size }), { goal });
    tell("notice", "this goal has other tiles, so here is a new board. Undo brings back the last");
  }
}

/**
 * @param {Params} named The goals that the menu lists, the default first.
 * @returns {Menu}
 */
export function goalMenu(named) {
  const goal = game.options.goal ?? Object.keys(named)[0];
  const label = "Goal: the board to reach. Tiles may repeat, and ? stands for any other tile";
  return {
    label: "Goal",
    value: goal,
    choices: Object.entries(Object.hasOwn(named, goal) ? named : { ...named, [goal]: "Your own" }),
    choose: setGoal,
    askForOther() {
      const board = Object.hasOwn(named, goal) ? game.position.board : goal;
      const field = { name: "goal", label, value: board.replaceAll("/", "\n"), rows: 5 };
      askFor("Another goal", [field], (given) => setGoal(given.goal.trim()));
    },
  };
}

export const tilePuzzle = {
  target: /** @type {const} */ ("goal"),
  howToEdit: "Pick two places to swap them.",
  whyUnsolvable:
    "The tiles' order has the wrong parity, which no move changes. " +
    "Swapping any two tiles in Edit repairs it.",
  readingOptions: [
    { name: "size", label: "Size, if the text shows no rows", example: "3 × 4" },
    { name: "order", label: "Order of such a list: rows or columns", example: "rows" },
  ],
  usualDistance: () => "",

  /** @param {string} distance */
  sampling: (distance) => ({ size: sizeName(), distance }),

  /** @param {number} place */
  async edit(place) {
    const first = view.selected;
    view.select(first === null ? place : null);
    if (first === null) return;
    const { board } = game.position;
    const tiles = board.split(/[ /]/);
    if (tiles[first] === tiles[place]) return;
    [tiles[first], tiles[place]] = [tiles[place], tiles[first]];
    await game.begin(board.replace(/[^ /]+/g, () => tiles.shift() ?? ""));
  },
};
