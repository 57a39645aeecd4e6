// The Rubik square: drag a row or a column, and it wraps round.

import { setNumbers } from "../dom.js";
import { along, mainWay, WAYS, wayName, ZERO } from "../rules/geometry.js";
import { lineOf, shifting, shiftOf, wrapped } from "../rules/square.js";
import { tileLayout } from "./tiles.js";

/** @import {Controls, Mark, Position, Vector, View} from "../types.js" */

/** Shifts by more places than this have no room beside the board. Dragging shows their values. */
const MOST_MARKED = 2;
/** A mark's side, as a share of the board's: large enough for a finger on a phone. */
const MARK_SHARE = 0.17;
/** The share of the board's side that its rim takes, with a little air, before the first mark. */
const RIM_SHARE = 0.04;
/** While a line is dragged its mark stands this far above the finger, in cells. */
const LIFT = 0.7;
/** @type {Record<string, string>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

/**
 * In cells: the side of a mark, which is no wider than its line, and the rim before the first.
 * @param {Position} position
 */
function markRoom({ rows, columns }) {
  const side = Math.max(rows, columns, 3);
  return { mark: Math.min(MARK_SHARE * side, 1), rim: RIM_SHARE * side };
}

/**
 * The line that a drag moves, the way along it, and how far.
 * @param {View} view
 * @param {number} from
 * @param {Vector} by
 */
function pull({ scene }, from, by) {
  const way = mainWay(by).x ? WAYS.right : WAYS.down;
  const line = lineOf(scene.position, { from, way });
  return { line, way, places: wrapped(way.x * by.x + way.y * by.y, line.length) };
}

/**
 * Give each tile of a line a copy beyond either end, so that it is seen to wrap round.
 * @param {View} view
 * @param {{line: number[], way: Vector}} pulled
 */
function showWrapping(view, { line, way }) {
  for (const piece of line.map(view.piece)) {
    const [face] = piece.children;
    const copies = [-line.length, line.length].map((places) => {
      const copy = /** @type {HTMLElement} */ (face.cloneNode(true));
      copy.classList.add("copy");
      return setNumbers(copy, { "copy-x": way.x * places, "copy-y": way.y * places });
    });
    piece.replaceChildren(face, ...copies);
  }
}

/** @type {(view: View) => Mark[]} */
function edgeMarks({ scene: { position, legalMoves }, cell }) {
  const { mark, rim } = markRoom(position);
  return legalMoves.flatMap((move) => {
    const { line, way, places, count } = shiftOf(position, move.steps);
    if (count > MOST_MARKED) return [];
    const edge = cell(line[places > 0 ? line.length - 1 : 0]);
    const at = along(edge, way, 0.5 + rim + mark * (count - 0.5));
    return [{ at, moves: [move], sign: ARROWS[wayName(way)].repeat(count), isButton: true }];
  });
}

/** @type {Controls} */
export const square = {
  howToPlay: "Drag a row or a column, or press an arrow. Shift with an arrow key does the same.",
  layout: tileLayout,

  margins({ position, legalMoves }) {
    const { mark, rim } = markRoom(position);
    const shifts = legalMoves.map(({ steps }) => shiftOf(position, steps).places);
    /** @param {number} places */
    const room = (places) => rim + mark * Math.min(Math.max(places, 0), MOST_MARKED);
    return { before: room(-Math.min(...shifts)), after: room(Math.max(...shifts)), mark };
  },

  marks(view) {
    if (!view.dragged) return edgeMarks(view);
    const [{ rules, position, legalMoves }, { place, by }] = [view.scene, view.dragged];
    const steps = square.drop(view, place, by);
    const key = steps.length > 0 && rules.spell(position, steps);
    const at = along(along(view.cell(place), by, 1), WAYS.up, LIFT);
    return [{ at, moves: legalMoves.filter((move) => move.key === key) }];
  },

  animate(view, steps, sign) {
    const shift = shiftOf(view.scene.position, steps);
    const way = shift.isRow ? WAYS.right : WAYS.down;
    // A line that was dropped has only the rest of its way to go.
    const pulled = view.dragged && pull(view, view.dragged.place, view.dragged.by).places;
    const start = pulled ? wrapped(pulled - shift.places, shift.line.length) : -sign * shift.places;
    showWrapping(view, { ...shift, way });
    for (const place of shift.line) view.glide(place, [along(ZERO, way, start)]);
  },

  drag(view, place, by) {
    const pulled = pull(view, place, by);
    showWrapping(view, pulled);
    view.hold(pulled.line, along(ZERO, pulled.way, pulled.places));
  },

  drop(view, place, by) {
    const { line, way, places } = pull(view, place, by);
    return shifting(line, way, wrapped(Math.round(places), line.length));
  },

  arrow(view, way, withShift) {
    if (!withShift) return null;
    const line = lineOf(view.scene.position, { from: view.cursor, way });
    view.focus(line[(line.indexOf(view.cursor) + way.x + way.y + line.length) % line.length]);
    return shifting(line, way, 1);
  },
};
