// What the kinds for tiles share: reading a board, its geometry, and the form of an answer.

import { badBoard } from "./errors.js";

/** @import {Board, Hints, SearchOptions, Tiles} from "../puzzlebase.js" */
/**
 * @typedef {{isProven: boolean, line: string[], bestMoves: string[]}} Solution
 * @typedef {(tiles: number[], limit: number) => Solution | null} Solve Null if it is unsolvable.
 */

/** The boards that a search of the 4x4 may expand, unless the caller says. Few need more. */
export const DEFAULT_LIMIT = 3_000_000;

/** @param {Tiles} header @param {Solve} solve @returns {Omit<Hints, "header">} */
export function tileHints(header, solve) {
  /** @param {number[]} tiles @param {SearchOptions} [options] */
  function solved(tiles, { limit = DEFAULT_LIMIT } = {}) {
    if (!(limit >= 0)) throw new RangeError(`limit is ${limit}; give a number from 0 to Infinity`);
    return solve(tiles, limit);
  }

  const movesFrom = blankMoves(header);
  /** @param {number[]} tiles @param {string[]} names */
  function tapped(tiles, names) {
    if (header.puzzle !== "slide") return {};
    const tileOf = new Map(movesFrom[tiles.indexOf(0)].map(({ name, to }) => [name, tiles[to]]));
    return { bestTiles: names.flatMap((name) => tileOf.get(name) ?? []) };
  }

  return {
    probe(board, options) {
      const tiles = readTiles(header, board);
      const found = solved(tiles, options);
      const bestMoves = found?.bestMoves ?? [];
      const best = { bestMoves, ...tapped(tiles, bestMoves) };
      if (!found) return { status: "unsolvable", distance: null, ...best };
      const status = found.isProven ? "optimal" : "unproven";
      return { status, distance: found.line.length, ...best };
    },
    line: (board, options) => solved(readTiles(header, board), options)?.line ?? null,
  };
}

/** The numbers in a row of text. With nothing between them, each is one digit. @param {string} row */
function numbersIn(row) {
  const words = row.trim().split(/[\s,]+/);
  const tiles = words.length > 1 ? words : words[0].split("");
  return tiles.map((word) => (/^\d+$/.test(word) ? Number(word) : Number.NaN));
}

/** A board's rows. A flat board is one row. @param {Board} board @returns {number[][]} */
function rowsOf(board) {
  if (typeof board === "string") return board.trim().split(/[/\n]/).map(numbersIn);
  const items = Array.from(Object(board));
  if (typeof items[0] === "number") return [items];
  return items.map((row) => (typeof row === "string" ? numbersIn(row) : Array.from(Object(row))));
}

/** A board's tiles in reading order. @param {Tiles} header @param {Board} board */
function readTiles({ puzzle, rows, columns, goal, finished }, board) {
  const grid = rowsOf(board);
  const tiles = grid.flat();
  const isShaped = grid.length === 1 || grid.every((row) => row.length === columns);
  const areNumbers = tiles.every((tile) => Number.isInteger(tile) && tile >= 0);
  const fixed = new Set(puzzle === "slide" ? [...goal, 0] : goal); // a `?` may hold any other tile
  /** @param {number[]} list */
  const named = (list) => String(list.filter((tile) => fixed.has(tile)).sort((a, b) => a - b));
  if (isShaped && areNumbers && tiles.length === goal.length && named(tiles) === named(finished)) {
    return tiles;
  }
  throw badBoard(board, `${rows} rows of ${columns}, with the tiles ${finished.join(" ")}`);
}

/** For each cell of the blank, its moves and the cells that they take it to. @param {Tiles} header */
export function blankMoves({ finished, moves }) {
  return finished.map((_, cell) =>
    moves.flatMap(({ name, blank, sources }) =>
      blank === cell ? { name, to: sources.indexOf(cell) } : [],
    ),
  );
}

/** @type {(columns: number, a: number, b: number) => number} The rows plus the columns between. */
export function steps(columns, a, b) {
  const down = Math.floor(a / columns) - Math.floor(b / columns);
  return Math.abs(down) + Math.abs((a % columns) - (b % columns));
}

/**
 * Whether distinct sliding tiles can reach the goal. A move swaps two cells and takes the blank one
 * step, so the permutation must have the parity of the blank's way home.
 * @param {Tiles} header @param {number[]} homes For each cell, the home of its tile or the blank.
 */
export function isSolvable({ columns, finished }, homes) {
  const gap = finished.indexOf(0);
  let swaps = steps(columns, homes.indexOf(gap), gap);
  for (let cell = 0; cell < homes.length; cell++) {
    for (let later = cell + 1; later < homes.length; later++) {
      if (homes[later] < homes[cell]) swaps++;
    }
  }
  return swaps % 2 === 0;
}
