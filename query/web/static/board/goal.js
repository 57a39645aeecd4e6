// Goals of tiles: a colour for each kind of equal tiles, and a small picture of the board to reach.

import { element, refill, setNumbers } from "./dom.js";

/** @import {Position, Scene} from "./types.js" */

/** Hues this far apart, the golden angle, stay distinct however many there are. */
const HUE_STEP = 137.5;
const FIRST_HUE = 240;

/** @type {(goal: Position) => Map<string, number>} The hue of each tile that has an equal. */
export function hues({ pieces }) {
  const tiles = pieces.filter((tile) => tile !== "?");
  const repeated = new Set(tiles.filter((tile, place) => tiles.indexOf(tile) < place));
  return new Map([...repeated].map((tile, rank) => [tile, FIRST_HUE + rank * HUE_STEP]));
}

/** @type {(target: HTMLElement, hue?: number) => HTMLElement} */
export function tint(target, hue) {
  target.classList.toggle("alike", hue !== undefined);
  return hue === undefined ? target : setNumbers(target, { hue });
}

/** @type {(target: HTMLElement, scene: Scene) => void} In an element of the class `goal`. */
export function showGoal(target, { rules, goal }) {
  const hueOf = hues(goal);
  const pictured = goal.pieces.map((tile) => {
    const isBlank = rules.puzzle === "slide" && tile === "0";
    const made = element("span", isBlank || tile === "?" ? "free" : "", isBlank ? "" : tile);
    return tint(made, hueOf.get(tile));
  });
  refill(setNumbers(target, { columns: goal.columns }), pictured);
  target.ariaLabel = `The goal: ${goal.text}`;
}
