// Peg solitaire: pick a peg and then where it lands, or drag it there.

import { view } from "./board.js";
import { counted, element } from "./dom.js";
import { game } from "./game.js";
import { along, between, length } from "./geometry.js";
import { finishPlace, togglePeg } from "./holes.js";

/** @import {Cell, Mark, Menu, Move, Puzzle, Vector} from "./types.js" */

/** The boards that have a name, each at a usual start. */
const STARTS = {
  "english:d4": "English",
  "european:d2": "European",
  "wiegleb:e5": "Wiegleb",
  "diamond:d2": "Diamond",
  "6x6:b2": "6 × 6",
  "triangle:a1": "Triangle",
};
/**
 * A jump's mark stands this share of the way along it: between the peg that it takes and its hole.
 * No other jump ends through that gap, though two may begin through one.
 */
const MARK_SHARE = 0.75;
/** On a triangular board the wide marks of chains stand alternately higher and lower, by this share. */
const STAGGER = 0.08;
/** The marks of chains that end in one hole stand this far apart, in cells. */
const STACK_PITCH = 0.55;
/** A peg that is dropped this near to a hole's centre, in cells, falls into it. */
const DROP_REACH = 0.6;

/** @param {Move} move */
const startOf = ({ paths: [path] }) => path[0];
/** @param {Move} move */
const endOf = ({ paths: [path] }) => path[path.length - 1];
/** @param {Move} move */
const jumpsOf = ({ paths: [path] }) => path.length - 1;

/**
 * Some moves in groups, each with its shortest move first.
 * @param {Move[]} moves
 * @param {(move: Move) => unknown} keyOf
 */
function grouped(moves, keyOf) {
  /** @type {Map<unknown, Move[]>} */
  const groups = new Map();
  for (const move of moves.toSorted((a, b) => jumpsOf(a) - jumpsOf(b))) {
    groups.set(keyOf(move), [...(groups.get(keyOf(move)) ?? []), move]);
  }
  return [...groups.values()];
}

/** @param {number | null} peg */
const movesOf = (peg) => game.position.legal_moves.filter((move) => startOf(move) === peg);

/**
 * A mark for each jump, with the value of the best chain that begins with it.
 * @returns {Mark[]}
 */
function jumpMarks() {
  const { legal_moves, cells, metric } = game.position;
  return grouped(legal_moves, ({ paths: [[from, to]] }) => `${from} ${to}`).map((moves) => {
    const from = cells[startOf(moves[0])];
    const jump = between(from, cells[endOf(moves[0])]);
    const points = { x: Math.sign(jump.x), y: Math.sign(jump.y) };
    const isStaggered = metric === "multi" && jump.x !== 0 && jump.y !== 0;
    const share = MARK_SHARE + (isStaggered ? STAGGER * points.x : 0);
    return { at: along(from, jump, share), moves, points };
  });
}

/**
 * A mark for each move of a peg, where it ends. If the hole does not say which is meant, they are
 * buttons.
 * @param {number} peg
 * @returns {Mark[]}
 */
function landingMarks(peg) {
  return grouped(movesOf(peg), endOf).flatMap((moves) => {
    const { x, y } = game.position.cells[endOf(moves[0])];
    const isButton = moves.length > 1 || endOf(moves[0]) === peg;
    return moves.map((move, rank) => ({
      at: { x, y: y + STACK_PITCH * (rank - (moves.length - 1) / 2) },
      moves: [move],
      sign: isButton ? `${counted(jumpsOf(move), "jump")} ` : "",
      isButton,
    }));
  });
}

/**
 * The shortest move that takes a peg to a point.
 * @param {number | null} peg
 * @param {Vector} point
 */
function moveTo(peg, point) {
  /** @param {Move} move */
  const endsThere = (move) =>
    endOf(move) !== peg && length(between(game.position.cells[endOf(move)], point)) < DROP_REACH;
  return grouped(movesOf(peg).filter(endsThere), endOf)[0]?.[0];
}

/**
 * Let the peg that a jump takes fade away; or come back, where the jump is undone.
 * @param {Cell} from
 * @param {Cell} to
 */
function showTaking(from, to) {
  const { cells } = game.position;
  const middle = along(from, between(from, to), 0.5);
  const place = cells.findIndex((cell) => length(between(cell, middle)) === 0);
  const fading = [
    { scale: 1, opacity: 1 },
    { scale: 0.4, opacity: 0 },
  ];
  if (cells[place].kind === "peg") {
    view.animate(view.piece(place), fading.toReversed(), 2);
    return;
  }
  const taken = element("span", "face taken");
  view.piece(place).append(taken);
  view.animate(taken, fading, 2).onfinish = () => taken.remove();
}

/** @returns {Menu[]} */
function menus() {
  const { default_names: holes, cells } = game.position;
  /** @type {Menu["choices"]} */
  const finishes = holes.map((hole, place) => [hole, `Hole ${cells[place].name}`]);
  return [
    {
      label: "Board",
      value: "",
      choices: [["", "New game…"], ...Object.entries(STARTS)],
      choose: (board) => game.begin(board, { finish: "" }),
    },
    {
      label: "Finish",
      value: holes[finishPlace()] ?? "",
      choices: [["", "Anywhere"], ...finishes],
      choose: (finish) => game.setOptions({ finish }),
    },
  ];
}

/** @type {Puzzle} */
export const peg = {
  title: "Peg solitaire",
  firstBoard: "english:d4",
  howToPlay: "Pick a peg and then where it lands, or drag it. Labels show the fewest pegs left.",
  target: "finish",
  howToEdit: "Pick a hole to put a peg in, or to take one out.",
  whyUnsolvable: "No line of jumps leaves a single peg in the finish. Undo, or choose another.",
  metricNames: { single: "One jump", multi: "A chain" },
  readingOptions: [{ name: "symbols", label: "Symbols for peg, hole and no hole", example: "o.#" }],
  usualDistance: () => (game.position.metric === "multi" ? "4" : "10"),
  menus,
  describe: (move) => (jumpsOf(move) > 1 ? counted(jumpsOf(move), "jump") : ""),
  margins: () => ({ before: 0, after: 0 }),
  edit: togglePeg,

  // Only a board that is drawn for a distance can be won, so "any" is every number of jumps.
  sampling(distance) {
    const { board: shape, default_names: holes } = game.position;
    const any = { distance: `1-${Math.max(holes.length - 2, 1)}`, metric: "single" };
    return distance ? { shape, distance } : { shape, ...any };
  },

  joined: (last, next) =>
    endOf(last) === startOf(next) ? `${last.default_name} ${next.default_name}` : null,

  marks() {
    const picked = view.dragged?.place ?? view.selected;
    return picked === null || !movesOf(picked).length ? jumpMarks() : landingMarks(picked);
  },

  animate([path]) {
    const stops = path.map((place) => game.position.cells[place]);
    const [earlier, last] = [stops.slice(0, -1), stops[stops.length - 1]];
    view.glide(
      path[path.length - 1],
      earlier.map((stop) => between(last, stop)),
    );
    for (const [leg, stop] of earlier.entries()) showTaking(stop, stops[leg + 1]);
  },

  async press(place) {
    const cell = game.position.cells[place];
    const move = moveTo(view.selected, cell);
    if (move) return game.play(move);
    view.select(cell.kind === "peg" && place !== view.selected ? place : null);
  },

  drag(place, by) {
    if (game.position.cells[place].kind === "peg") view.hold([place], by);
  },

  async drop(place, by) {
    view.select(null);
    await game.play(moveTo(place, along(game.position.cells[place], by, 1)));
  },

  arrow: async (way) => view.moveCursor(way),
};
