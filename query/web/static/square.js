// The Rubik square: drag a row or a column, and it wraps round.

import { view } from "./board.js";
import { setNumbers } from "./dom.js";
import { game } from "./game.js";
import { along, arrowOf, between, length, mainWay, wayName } from "./geometry.js";
import { goalMenu, sizeMenu, sizeOf, tilePuzzle } from "./tiles.js";

/** @import {Cell, Mark, Paths, Position, Puzzle, Vector} from "./types.js" */

/** Shifts by more places than this have no room beside the board. Dragging shows their values. */
const MOST_MARKED = 2;
/** In cells, for a board of four: from the edge to the first mark, and from there to the next. */
const [FIRST_MARK, NEXT_MARK] = [0.48, 0.58];

/** Where a dropped line still stands, in cells past its place, until its moves have been made. */
let slack = 0;

/**
 * How far a move shifts its line, the shorter way round.
 * @param {Paths} paths
 * @param {Cell[]} cells
 */
function shiftOf(paths, cells) {
  const steps = paths.map(([from, to]) => between(cells[from], cells[to]));
  const least = Math.min(...steps.map(length));
  const shortest = steps.filter((step) => length(step) === least);
  return shortest.find((step) => step.x + step.y > 0) ?? shortest[0];
}

/**
 * The places of the row or the column in which a tile would go one way.
 * @param {Cell[]} cells
 * @param {number} place
 * @param {Vector} way
 */
function lineOf(cells, place, way) {
  const across = way.x ? "y" : "x";
  return [...cells.keys()].filter((each) => cells[each][across] === cells[place][across]);
}

/**
 * The number nearest to zero that is as far round a line.
 * @param {number} places
 * @param {number} around
 */
const wrapped = (places, around) => places - around * Math.round(places / around);

/**
 * The line that a drag moves, the way along it, and how far.
 * @param {Cell[]} cells
 * @param {number} place
 * @param {Vector} by
 */
function pull(cells, place, by) {
  const axis = mainWay(by).x ? { x: 1, y: 0 } : { x: 0, y: 1 };
  const line = lineOf(cells, place, axis);
  return { line, axis, places: wrapped(axis.x * by.x + axis.y * by.y, line.length) };
}

/**
 * The move that takes a tile from one place to another.
 * @param {Position} position
 * @param {number} start
 * @param {number | undefined} end
 */
function carrying({ legal_moves }, start, end) {
  return legal_moves.find(({ paths }) => paths.some(([from, to]) => from === start && to === end));
}

/**
 * The move that takes a tile so many places along its line.
 * @param {Position} position
 * @param {number[]} line
 * @param {number} places
 */
const shifting = (position, line, places) =>
  carrying(position, line[0], line.at(places % line.length));

/**
 * Give each tile of a line a copy beyond either end, so that it is seen to wrap round.
 * @param {number[]} line
 * @param {Vector} axis
 */
function showWrapping(line, axis) {
  for (const piece of line.map((place) => view.piece(place))) {
    const [face] = piece.children;
    const copies = [-line.length, line.length].map((places) => {
      const copy = /** @type {HTMLElement} */ (face.cloneNode(true));
      copy.classList.add("copy");
      setNumbers(copy, { "copy-x": axis.x * places, "copy-y": axis.y * places });
      return copy;
    });
    piece.replaceChildren(face, ...copies);
  }
}

/**
 * Marks keep their size on the screen, so beside a larger board they take more cells, up to two.
 * @param {Position} position
 */
function markScale(position) {
  const { rows, columns } = sizeOf(position);
  return Math.min(Math.max(rows, columns, 3), 8) / 4;
}

/**
 * @param {Position} position
 * @returns {Mark[]}
 */
function edgeMarks(position) {
  const { cells, legal_moves } = position;
  return legal_moves.flatMap((move) => {
    const shift = shiftOf(move.paths, cells);
    const [way, places] = [mainWay(shift), length(shift)];
    if (places > MOST_MARKED) return [];
    const line = lineOf(cells, move.paths[0][0], way);
    const edge = cells[way.x + way.y > 0 ? line[line.length - 1] : line[0]];
    const beyond = (FIRST_MARK + NEXT_MARK * (places - 1)) * markScale(position);
    const sign = arrowOf(way).repeat(places);
    return [{ at: along(edge, way, 0.5 + beyond), moves: [move], sign, isButton: true }];
  });
}

/** @type {Puzzle} */
export const square = {
  ...tilePuzzle,
  title: "Rubik square",
  firstBoard: "1 2 11 4/6 7 15 5/9 10 3 12/16 13 8 14",
  howToPlay: "Drag a row or a column. On the board, Shift with an arrow key does the same.",
  metricNames: { multi: "Any shift", single: "One place" },
  menus: () => [sizeMenu(), goalMenu({ "": "In order" })],

  describe({ paths }) {
    const { cells } = game.position;
    const [shift, first] = [shiftOf(paths, cells), cells[paths[0][0]]];
    const line = shift.x ? `row ${first.y + 1}` : `column ${first.x + 1}`;
    return `${line} ${wayName(shift)} ${length(shift)}`;
  },

  // Two shifts of one line make one, unless the second undoes the first.
  joined(last, next) {
    const isSameLine = last.paths.every(([place]) => next.paths.some(([from]) => from === place));
    const [start, middle] = last.paths[0];
    const end = next.paths.find(([from]) => from === middle)?.[1];
    return (isSameLine && carrying(game.position, start, end)?.default_name) || null;
  },

  margins() {
    const { position } = game;
    const shifts = position.legal_moves.map(({ paths }) => length(shiftOf(paths, position.cells)));
    const { rows, columns } = sizeOf(position);
    /** @param {number} marks */
    const room = (marks) =>
      (FIRST_MARK + NEXT_MARK * (Math.min(marks, MOST_MARKED) - 0.5)) * markScale(position);
    const forwards = Math.max(...shifts);
    // A shift by half of a line counts as one forwards.
    const backwards = Math.min(forwards, Math.ceil(Math.max(rows, columns) / 2) - 1);
    return { before: room(backwards), after: room(forwards) };
  },

  marks() {
    const [{ position }, { dragged }] = [game, view];
    if (!dragged) return edgeMarks(position);
    const { line, places } = pull(position.cells, dragged.place, dragged.by);
    const move = shifting(position, line, Math.round(places));
    const at = along(position.cells[dragged.place], dragged.by, 1);
    return move ? [{ at: { x: at.x, y: at.y - 0.7 }, moves: [move] }] : [];
  },

  animate(paths) {
    const { cells } = game.position;
    const shift = shiftOf(paths, cells);
    const { line, axis, places } = pull(cells, paths[0][0], shift);
    const start = slack ? wrapped(slack - places, line.length) : -(shift.x + shift.y);
    slack = slack && Math.abs(start) > 0.5 ? start : 0;
    showWrapping(line, axis);
    for (const place of line) view.glide(place, [along({ x: 0, y: 0 }, axis, start)]);
  },

  async press() {},

  drag(place, by) {
    const { line, axis, places } = pull(game.position.cells, place, by);
    showWrapping(line, axis);
    view.hold(line, along({ x: 0, y: 0 }, axis, places));
  },

  async drop(place, by) {
    const { line, places } = pull(game.position.cells, place, by);
    const whole = Math.round(places);
    const isOneMove = shifting(game.position, line, whole) !== undefined;
    const steps = isOneMove ? [whole] : Array(Math.abs(whole)).fill(Math.sign(whole));
    slack = places;
    try {
      for (const step of steps) await game.play(shifting(game.position, line, step));
    } finally {
      slack = 0;
    }
  },

  async arrow(way, withShift) {
    if (!withShift) return view.moveCursor(way);
    const [line, places] = [lineOf(game.position.cells, view.cursor, way), way.x + way.y];
    view.focus(line[(line.indexOf(view.cursor) + places + line.length) % line.length]);
    await game.play(shifting(game.position, line, places));
  },
};
