// A position of any puzzle: a grid of pieces, and its text.

import { along } from "./geometry.js";

/** @import {Position, Vector} from "../types.js" */

const TRIANGULAR = "triangular:";

/** @param {string[]} pieces */
const arePegs = ([first]) => "o.#".includes(first);

/** @type {(grid: Omit<Position, "pieces" | "text">, pieces: string[]) => Position} */
export function withPieces({ rows, columns, isTriangular }, pieces) {
  const separator = arePegs(pieces) ? "" : " ";
  const lines = Array.from({ length: rows }, (_, row) => {
    const line = pieces.slice(row * columns, (row + 1) * columns).join(separator);
    return isTriangular ? line.replace(/#+$/, "") || "#" : line;
  });
  const text = (isTriangular ? TRIANGULAR : "") + lines.join("/");
  return { rows, columns, isTriangular, pieces, text };
}

/** @param {string} text A board or a goal, just as puzzlebase prints it. */
export function readPosition(text) {
  const separator = text.includes(" ") ? " " : "";
  const lines = text.replace(TRIANGULAR, "").split("/");
  const rows = lines.map((line) => line.split(separator));
  const columns = Math.max(...rows.map((row) => row.length));
  const pieces = rows.flatMap((row) => [...row, ..."#".repeat(columns - row.length)]);
  const isTriangular = text.startsWith(TRIANGULAR);
  return withPieces({ rows: rows.length, columns, isTriangular }, pieces);
}

/** @type {(position: Position, place: number) => Vector} Its column and row. */
export const pointOf = ({ columns }, place) => ({
  x: place % columns,
  y: Math.floor(place / columns),
});

/**
 * The place some cells away, or -1 beyond the edge.
 * @param {Position} position
 * @param {number} place
 * @param {Vector} way
 */
export function ahead(position, place, way, cells = 1) {
  const { x, y } = along(pointOf(position, place), way, cells);
  const isInside = x >= 0 && x < position.columns && y >= 0 && y < position.rows;
  return isInside ? y * position.columns + x : -1;
}

/** @type {(position: Position, goal: Position) => boolean} Of pegs, just one must be left. */
export function isSolved({ pieces }, goal) {
  const isMet = goal.pieces.every((wanted, place) => wanted === "?" || wanted === pieces[place]);
  return isMet && (!arePegs(pieces) || pieces.filter((piece) => piece === "o").length === 1);
}
