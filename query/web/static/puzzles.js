// The puzzles that the page can show.

import { game } from "./game.js";
import { peg } from "./peg.js";
import { slide } from "./slide.js";
import { square } from "./square.js";

/** @type {Map<string, import("./types.js").Puzzle>} */
export const PUZZLES = new Map(Object.entries({ slide, square, peg }));
export const [FIRST_PUZZLE] = PUZZLES.keys();

/** The game's puzzle. */
export const puzzle = () => PUZZLES.get(game.puzzle) ?? slide;
