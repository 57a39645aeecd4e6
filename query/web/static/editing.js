// Edit: tiles are swapped, pegs are put in and taken out, and holes are added and removed.

import { pause } from "./autoplay.js";
import { tell } from "./banner.js";
import { leaning, peg } from "./board/controls/peg.js";
import { along, isSame, ZERO } from "./board/rules/geometry.js";
import { holeName } from "./board/rules/peg.js";
import { withPieces } from "./board/rules/position.js";
import { newTree } from "./board/rules/tree.js";
import { changed } from "./page.js";
import { begin, game } from "./session.js";

/** @import {Cell, Vector, View} from "./board/types.js" */
/** @typedef {"play" | "pieces" | "holes"} Mode What a press does: it plays, or edits one of these. */

/** The server's search holds a position in one 64-bit word. */
const MOST_HOLES = 64;
/** The sheet for drawing holes is at least this wide and high: room for every named board. */
const SHEET_SIDE = 9;

/** @type {{mode: Mode, sheet?: Vector[]}} The sheet's corners stay put while holes are drawn. */
export let tool = { mode: "play" };

/** @param {Mode} mode */
export function setMode(mode) {
  pause();
  if (mode === "play" && tool.mode === "play") return;
  tool = { mode };
  changed();
}

/** @type {(pieces: string[]) => void} */
const beginWith = (pieces) =>
  begin({ ...game.record, start: withPieces(game.position, pieces).text, tree: newTree() });

/** @type {(view: View, place: number) => void} */
function editPiece(view, place) {
  const [{ pieces }, first] = [game.position, view.selected];
  if (game.isPeg) return beginWith(pieces.with(place, pieces[place] === "o" ? "." : "o"));
  view.select(first === null ? place : null);
  if (first === null || pieces[first] === pieces[place]) return;
  beginWith(pieces.with(first, pieces[place]).with(place, pieces[first]));
}

/** @type {(points: Vector[]) => Vector[]} The top left and the bottom right of the box round them. */
function bounds(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return [Math.min, Math.max].map((most) => ({ x: most(...xs), y: most(...ys) }));
}

/** @param {Cell[]} holes Begin a game on these cells of the sheet, with no empty line round them. */
function beginOn(holes) {
  if (!holes.length || holes.length > MOST_HOLES) {
    return tell("refused", `a board has 1 to ${MOST_HOLES} holes`);
  }
  const { isTriangular } = game.position;
  const points = holes.map(({ x, y }) => ({ x: isTriangular ? x + y / 2 : x, y }));
  const [first, last] = bounds(points);
  const grid = { rows: last.y - first.y + 1, columns: last.x - first.x + 1, isTriangular };
  const pieces = Array(grid.rows * grid.columns).fill("#");
  const options = { ...game.record.options, finish: "" };
  points.forEach(({ x, y }, at) => {
    const place = (y - first.y) * grid.columns + x - first.x;
    pieces[place] = holes[at].kind.includes("peg") ? "o" : ".";
    // The finish stays in its hole, whose name may have changed.
    if (holes[at].kind.includes("finish")) options.finish = holeName(x - first.x, y - first.y);
  });
  const [start, corner] = [withPieces(grid, pieces).text, leaning(game.position, first)];
  begin({ ...game.record, start, options, tree: newTree(), corner });
}

/** @type {(holes: Cell[]) => Vector[]} The corners of a sheet with room for more on every side. */
function sheetRound(holes) {
  const [first, last] = bounds(holes);
  /** @param {number} span */
  const room = (span) => Math.max(Math.ceil((SHEET_SIDE - 1 - span) / 2), 1);
  const margin = { x: room(last.x - first.x), y: room(last.y - first.y) };
  return [along(first, margin, -1), along(last, margin, 1)];
}

/** The board on its sheet, with a spot wherever a hole could be added. */
function holeEditor() {
  const board = peg.layout(game);
  /** @type {<Point extends Vector>(point: Point) => Point} */
  const onSheet = (point) => ({ ...point, ...along(point, game.record.corner ?? ZERO, 1) });
  const holes = [...board.cells.values()].map(onSheet);
  // Undo may bring back a board that is not on the sheet, which then grows.
  const [first, last] = bounds([...(tool.sheet ?? sheetRound(holes)), ...holes]);
  tool.sheet = [first, last];
  /** @type {Cell[]} */
  const cells = [];
  for (let y = first.y; y <= last.y; y++) {
    const lean = leaning(game.position, { x: 0, y }).x;
    for (let x = lean + Math.ceil(first.x - lean); x <= last.x; x++) {
      const spot = { x, y, kind: "spot", label: "", name: "" };
      cells.push(holes.find((hole) => isSame(hole, spot)) ?? spot);
    }
  }
  const corners = [along(first, { x: 1, y: 0 }, -1), along(last, { x: 0, y: 1 }, 1)];
  /** @param {number} place */
  const press = (place) => {
    const others = holes.filter((hole) => hole !== cells[place]);
    beginOn(cells[place].kind === "spot" ? [...holes, cells[place]] : others);
  };
  const axes = board.axes.map(onSheet);
  return { press, layout: { cells: new Map(cells.entries()), axes, corners } };
}

/** @type {(view: View) => import("./board/board.js").Editor | undefined} That of the mode. */
export function editor(view) {
  if (tool.mode === "holes") return holeEditor();
  return tool.mode === "pieces" ? { press: (place) => editPiece(view, place) } : undefined;
}
