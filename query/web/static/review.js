// The server's review of a whole line. It judges the moves that were not dwelt on: those of a link,
// of a pasted solve, or of a quick hand.

import { ask } from "./api.js";
import { report } from "./banner.js";
import { changed } from "./page.js";
import { game } from "./session.js";

/** @import {Move} from "./board/types.js" */
/** @import {Loss, Review} from "./types.js" */

/** @type {Map<string, Loss>} The proven losses, by the rules and the boards on either side. */
const provenLosses = new Map();
/** @type {Map<string, Review>} By the line that each is of. */
const reviews = new Map();
let pending = { line: "", asking: new AbortController() };

const moveList = () => game.moves.map(({ key }) => key).join(" ");
const lineKey = () => `${game.subject} ${game.start.text} ${moveList()}`;
/** @param {Move} move */
const moveKey = ({ before, after }) => `${game.subject} ${before.text} ${after.text}`;

/** @param {Move} move */
export const reviewedLoss = (move) => provenLosses.get(moveKey(move)) ?? null;

/** That of the game's line. Its steps are the game's moves, one for one. */
export const lineReview = () => reviews.get(lineKey());

/** @param {Review} found */
function adopt(found) {
  reviews.set(lineKey(), found);
  found.steps.forEach(({ remaining, lost, proven }, index) => {
    if (!proven) return;
    const before = index ? found.steps[index - 1].remaining : found.distance;
    const pegs = game.isPeg ? (lost ?? 0) : 0;
    const moves = pegs || before === null || remaining === null ? 0 : remaining + 1 - before;
    const isFatal = before !== null && remaining === null;
    provenLosses.set(moveKey(game.moves[index]), { moves, pegs, isFatal });
  });
  changed();
}

/** @param {boolean} isWanted Whether to ask for the line's review. That of any other is given up. */
export function review(isWanted) {
  if (pending.line === lineKey()) return;
  pending.asking.abort();
  pending = { line: isWanted ? lineKey() : "", asking: new AbortController() };
  if (!isWanted || lineReview()) return;
  const params = { ...game.question, board: game.start.text, moves: moveList(), review: "true" };
  ask(`check/${game.record.puzzle}`, params, pending.asking.signal).then(adopt, report);
}
