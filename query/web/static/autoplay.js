// The best line, a move at a time or playing itself.

import { advise } from "./advice.js";
import { changed } from "./changes.js";
import { game, moveNamed } from "./game.js";
import { enqueue } from "./queue.js";

/** @import {Entry} from "./record.js" */

/** A move of a line that plays itself: long enough to follow, and short enough to sit through. */
const MOVE_MILLISECONDS = 450;

/** @type {symbol | null} The run of Play that is going on. */
let run = null;

export const isPlaying = () => run !== null;

const nextOfLine = () => moveNamed(advise().answer?.moves?.[0]);

/** @param {Entry} entry */
export const stepLine = (entry = "push") => game.play(nextOfLine(), entry);

export function pause() {
  if (!run) return;
  run = null;
  changed();
}

/** Play the line to its end or until it is paused. All of it is one entry of the history. */
export async function playLine() {
  const own = Symbol();
  run = own;
  changed();
  for (let isFirst = true; run === own; isFirst = false) {
    const before = game.position;
    await enqueue(() => (run === own ? stepLine(isFirst ? "push" : "replace") : undefined));
    if (run === own && (game.position === before || !nextOfLine())) pause();
    await new Promise((resolve) => setTimeout(resolve, MOVE_MILLISECONDS));
  }
}

/**
 * Queue something that the user did. Whatever it is, it stops a line that is playing.
 * @param {() => unknown} job
 */
export function act(job) {
  pause();
  return enqueue(job);
}
