// The best line, a move at a time or playing itself.

import { advise } from "./advice.js";
import { changed } from "./page.js";
import { game, play } from "./session.js";

/** @import {Entry} from "./types.js" */

/** A move of a line that plays itself: long enough to follow, and short enough to sit through. */
const MOVE_MILLISECONDS = 450;

/** @type {import("./game.js").Game | null} The game as Play left it. Any other change stops Play. */
let leftAt = null;
let timer = 0;

export const isPlaying = () => leftAt === game;

function nextOfLine() {
  const first = advise().answer?.moves?.[0];
  return game.legalMoves.find(({ key }) => key === first);
}

/** @param {Entry} [entry] */
export function stepLine(entry) {
  const move = nextOfLine();
  if (move) play(move.steps, entry);
}

export function pause() {
  if (!isPlaying()) return;
  leftAt = null;
  changed();
}

/** @param {Entry} [entry] The whole line is one entry of the history. */
export function playLine(entry) {
  stepLine(entry);
  leftAt = nextOfLine() ? game : null;
  clearTimeout(timer);
  timer = setTimeout(() => isPlaying() && playLine("replace"), MOVE_MILLISECONDS);
  changed();
}
