// Sliding puzzles: tap or swipe a tile in line with the gap, or push one with an arrow key.

import { view } from "./board.js";
import { game } from "./game.js";
import { along, between, isSame, length, mainWay, wayName } from "./geometry.js";
import { goalMenu, sizeMenu, tilePuzzle } from "./tiles.js";

/** @import {Move, Puzzle, Vector} from "./types.js" */

const GOALS = { last: "Gap last", first: "Gap first", snail: "Snail" };
/** A mark stands this far from its tile's centre, towards the gap and clear of the number. */
const MARK_OFFSET = 0.46;
/** Beyond this many cells a mark beside a number would cover it, so every mark stands above. */
const ROOMY_CELLS = 16;
const UP = { x: 0, y: -1 };

/** @param {Move} move */
function wayOf({ paths: [[from, to]] }) {
  const { cells } = game.position;
  return between(cells[from], cells[to]);
}

/**
 * The place of the tile that a player would push: the one that no other follows into.
 * @param {Move} move
 */
function pushed({ paths }) {
  return paths.filter(([from]) => !paths.some(([, to]) => to === from))[0][0];
}

/**
 * The move that slides so many tiles one way.
 * @param {Vector} way
 * @param {number} tiles
 */
function sliding(way, tiles) {
  const moves = game.position.legal_moves;
  return moves.find((move) => move.paths.length === tiles && isSame(wayOf(move), way));
}

/**
 * From a place to the gap, if the two are in line.
 * @param {number} place
 */
function toGap(place) {
  const { cells } = game.position;
  const gap = cells.find((cell) => cell.kind === "blank") ?? cells[place];
  const step = between(cells[place], gap);
  return (step.x === 0) !== (step.y === 0) ? step : null;
}

/**
 * Push a tile towards the gap: in one move, or else a tile at a time.
 * @param {number} place
 */
async function push(place) {
  const step = toGap(place);
  if (!step) return;
  const whole = sliding(mainWay(step), length(step));
  if (whole) return game.play(whole);
  for (let left = length(step); left > 0; left--) await game.play(sliding(mainWay(step), 1));
}

/** @type {Puzzle} */
export const slide = {
  ...tilePuzzle,
  title: "Sliding puzzle",
  firstBoard: "8 1 3/4 0 2/7 6 5",
  howToPlay: "Tap a tile in line with the gap, or use the arrow keys.",
  metricNames: { single: "One tile", multi: "A run of tiles" },
  menus: () => [sizeMenu(), goalMenu(GOALS)],
  margins: () => ({ before: 0, after: 0 }),

  describe(move) {
    const tiles = move.paths.map(([from]) => game.position.cells[from].label);
    return `${tiles.length > 1 ? "tiles" : "tile"} ${tiles.join(", ")} ${wayName(wayOf(move))}`;
  },

  joined: (last, next) =>
    isSame(wayOf(last), wayOf(next)) ? `${last.default_name} ${next.default_name}` : null,

  marks() {
    const { legal_moves, cells } = game.position;
    return legal_moves.map((move) => ({
      at: along(cells[pushed(move)], cells.length > ROOMY_CELLS ? UP : wayOf(move), MARK_OFFSET),
      moves: [move],
    }));
  },

  animate(paths) {
    const { cells } = game.position;
    for (const [from, to] of paths) view.glide(to, [between(cells[to], cells[from])]);
  },

  press: push,
  drag() {},

  async drop(place, by) {
    const step = toGap(place);
    if (step && isSame(mainWay(step), mainWay(by))) await push(place);
  },

  arrow: (way) => game.play(sliding(way, 1)),
};
