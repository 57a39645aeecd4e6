// A peg board as a drawing: pegs are put in and taken out, and holes are added and removed.

import { game } from "./game.js";

/** @import {Cell} from "./types.js" */
/** @typedef {{row: number, column: number, isPeg: boolean, isFinish: boolean}} Hole */

const TRIANGULAR = "triangular:";

/**
 * How far the board's first row and column have moved as it grew and shrank. A press that waits in
 * the queue is kept relative to this, so that it still means the spot that was under the hand.
 */
const origin = { row: 0, column: 0 };

const isTriangular = () => game.position.board.startsWith(TRIANGULAR);
const boardRows = () => game.position.board.replace(TRIANGULAR, "").split("/");

/**
 * How far a row stands to the right of its columns, in cells.
 * @param {number} row
 */
const lean = (row) => (isTriangular() ? (boardRows().length - 1 - row) / 2 : 0);

/** The place of the hole in which the game must end, or -1. It is given by name or by number. */
export function finishPlace() {
  const finish = game.options.finish?.trim().toLowerCase() ?? "";
  return /^\d+$/.test(finish) ? Number(finish) - 1 : game.position.default_names.indexOf(finish);
}

/** @returns {Hole[]} In the order of the board's cells. */
function holes() {
  const cells = game.position.cells.filter(({ kind }) => kind !== "axis");
  return cells.map(({ x, y, kind }, place) => ({
    row: y,
    column: x - lean(y),
    isPeg: kind === "peg",
    isFinish: place === finishPlace(),
  }));
}

/**
 * The board's holes, and then each spot beside one where another could be added.
 * @returns {Cell[]}
 */
export function holesAndSpots() {
  const cells = game.position.cells.filter(({ kind }) => kind !== "axis");
  const found = new Map(cells.map((cell) => [`${cell.x},${cell.y}`, cell]));
  for (const hole of cells) {
    for (const y of [hole.y - 1, hole.y, hole.y + 1]) {
      const steps = isTriangular() && y !== hole.y ? [-0.5, 0.5] : [-1, 0, 1];
      for (const x of steps.map((step) => hole.x + step)) {
        const spot = {
          x,
          y,
          kind: /** @type {const} */ ("spot"),
          label: "",
          home: false,
          name: "",
        };
        if (!found.has(`${x},${y}`)) found.set(`${x},${y}`, spot);
      }
    }
  }
  return [...found.values()];
}

/**
 * Begin a game on some holes, with no empty row or column round them.
 * @param {Hole[]} drawn
 */
async function begin(drawn) {
  if (!drawn.length) throw new Error("a board needs at least one hole");
  const top = Math.min(...drawn.map(({ row }) => row));
  const left = Math.min(...drawn.map(({ column }) => column));
  const height = Math.max(...drawn.map(({ row }) => row)) - top + 1;
  const width = Math.max(...drawn.map(({ column }) => column)) - left + 1;
  const grid = Array.from({ length: height }, () => Array(width).fill("#"));
  for (const { row, column, isPeg } of drawn) grid[row - top][column - left] = isPeg ? "o" : ".";
  const board = (isTriangular() ? TRIANGULAR : "") + grid.map((row) => row.join("")).join("/");

  // The finish stays in its hole, whose name may have changed. Its number is easily found.
  const inOrder = drawn.toSorted((a, b) => a.row - b.row || a.column - b.column);
  const finish = inOrder.findIndex(({ isFinish }) => isFinish) + 1;
  await game.begin(board, { finish: finish ? String(finish) : "" });
  origin.row += top;
  origin.column += left;
}

/** @param {number} place */
export async function togglePeg(place) {
  const { board } = game.position;
  const { 0: hole, index } = [...board.matchAll(/[o.]/g)][place];
  await game.begin(board.slice(0, index) + (hole === "o" ? "." : "o") + board.slice(index + 1));
}

/**
 * The job that adds a hole at a cell of the board as it is now drawn, or removes the one there.
 * @param {Cell} cell
 */
export function holeToggler({ x, y }) {
  const pressed = { row: y + origin.row, column: x - lean(y) + origin.column };
  return () => {
    const [row, column] = [pressed.row - origin.row, pressed.column - origin.column];
    const others = holes().filter((hole) => hole.row !== row || hole.column !== column);
    const isNew = others.length === holes().length;
    return begin(isNew ? [...others, { row, column, isPeg: false, isFinish: false }] : others);
  };
}
