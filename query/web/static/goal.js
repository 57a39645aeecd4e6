// Goals with equal tiles: a colour for each kind, and a small picture of the board to reach.

import { byId, element, refill, setNumbers } from "./dom.js";
import { NAMED_GOAL } from "./record.js";

/** @import {Params, Position} from "./types.js" */

/** Hues this far apart, the golden angle, stay distinct however many there are. */
const HUE_STEP = 137.5;
const FIRST_HUE = 240;
/** A picture of more cells than this would be too small to read, or too large to stand beside. */
const MOST_PICTURED_CELLS = 64;

/** @param {string | null} goal */
const tilesOf = (goal) => goal?.split(/[ /]/) ?? [];

/**
 * The hue of each tile that a goal has more than once.
 * @param {string | null} goal
 */
export function hues(goal) {
  const tiles = tilesOf(goal).filter((tile) => tile !== "?");
  const repeated = new Set(tiles.filter((tile, place) => tiles.indexOf(tile) < place));
  return new Map([...repeated].map((tile, rank) => [tile, FIRST_HUE + rank * HUE_STEP]));
}

/**
 * @param {HTMLElement} target
 * @param {number | undefined} hue
 */
export function tint(target, hue) {
  target.classList.toggle("alike", hue !== undefined);
  if (hue !== undefined) setNumbers(target, { hue });
}

/**
 * Picture the goal, if it is the user's own.
 * @param {Position} position
 * @param {Params} options
 */
export function showGoal({ goal, cells }, options) {
  const isOwn = options.goal && !NAMED_GOAL.test(options.goal);
  const tiles = isOwn && cells.length <= MOST_PICTURED_CELLS ? tilesOf(goal) : [];
  const [hueOf, hasBlank] = [hues(goal), cells.some(({ kind }) => kind === "blank")];
  const pictured = tiles.map((tile) => {
    const isBlank = hasBlank && tile === "0";
    const made = element("span", isBlank || tile === "?" ? "free" : "", isBlank ? "" : tile);
    tint(made, hueOf.get(tile));
    return made;
  });
  refill(byId("goal"), pictured);
  setNumbers(byId("goal"), { columns: (cells.at(-1)?.x ?? 0) + 1 });
  byId("goal").ariaLabel = `The goal: ${goal}`;
}
