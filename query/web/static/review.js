// The server's review of a whole game. It judges the moves that were not dwelt on: those of a link,
// of a pasted solve, or of a quick hand.

import { ask } from "./api.js";
import { game } from "./game.js";

/** @import {Loss, Params, Review, Stretch} from "./types.js" */

/** @type {Map<string, Loss>} The proven losses, by the rules and the boards on either side. */
const provenLosses = new Map();
/** @type {{subject: string, stretches: Stretch[]}} The last review, and which game it was of. */
let last = { subject: "", stretches: [] };

const moveList = () => game.steps.map((step) => step.move).join(", ");
const subject = () => `${game.rules} ${game.start} ${moveList()}`;
/** @param {number} from */
const stepKey = (from) => `${game.rules} ${game.boardAt(from)} ${game.boardAt(from + 1)}`;

/** @param {number} from The place in the game at which the move is made. */
export const reviewedLoss = (from) => provenLosses.get(stepKey(from)) ?? null;

export const isReviewed = () => last.subject === subject();

/** The runs of moves that a shorter line replaces, on a board too large to prove. */
export const stretches = () => (isReviewed() ? last.stretches : []);

/**
 * Take a review as that of the game's moves.
 * @param {Review} review
 */
export function adopt(review) {
  // A notation of single steps may group them otherwise than the game does.
  const isSameGame = review.steps.length === game.steps.length;
  last = { subject: subject(), stretches: isSameGame ? review.stretches : [] };
  if (!isSameGame) return;
  review.steps.forEach(({ remaining, lost, proven }, from) => {
    if (!proven) return;
    const before = from ? review.steps[from - 1].remaining : review.distance;
    const pegs = game.puzzle === "peg" ? (lost ?? 0) : 0;
    const moves = pegs || before === null || remaining === null ? 0 : remaining + 1 - before;
    provenLosses.set(stepKey(from), {
      moves,
      pegs,
      isFatal: before !== null && remaining === null,
    });
  });
}

/**
 * @param {Params} params A board and its moves, and any options that are not the game's.
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export const askReview = (params, signal) =>
  ask(`check/${game.puzzle}`, { ...game.options, ...params, review: "true" }, signal);

/** @param {AbortSignal} signal */
export async function reviewGame(signal) {
  adopt(await askReview({ board: game.start, moves: moveList() }, signal));
}
