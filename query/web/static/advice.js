// The position's value, its moves' values, and what the moves so far have lost.
//
// The server judges a board on its own. But under `multi` the last move may still go on, which costs
// nothing, so a board can be worth a move more to the player than it is to the server.

import { analysis } from "./analysis.js";
import { afterMove, compare, isMistake, loss, throughMove } from "./answers.js";
import { game } from "./game.js";

/** @import {Answer, Choice, Loss} from "./types.js" */
/** @typedef {{answer: Answer | null, choices: Choice[], isComplete: boolean}} Advice */

/**
 * The best that the player can still do, and every legal move, best first once that is known.
 * @returns {Advice}
 */
export function advise() {
  const { board, legal_moves } = game.position;
  const successors = analysis.successorsOf(board);
  const lines = legal_moves.map((move) => {
    const after = analysis.answerFor(successors?.get(move.move));
    const cost = game.lengthened(move) ? 0 : 1;
    return { move, after, cost, line: after && throughMove(after, move.move, cost) };
  });
  lines.sort((a, b) => (a.line && b.line ? compare(a.line, b.line) : 0));

  let answer = analysis.answerFor(board);
  const best = lines.at(0)?.line;
  if (answer && best && compare(best, answer) < 0) {
    // Going on saves one move at the most, so this line is proven just where the board's own is.
    const { lower_bound } = afterMove(answer, "");
    answer = { ...best, status: answer.status, lower_bound, moves_lower_bound: undefined };
  }
  const choices = lines.map(({ move, after, cost }) => {
    const lost = loss(answer, after, cost);
    const isBest = answer?.status === "optimal" && lost !== null && !isMistake(lost);
    return { move, after, isFree: cost === 0, isBest, loss: lost };
  });
  return { answer, choices, isComplete: successors !== null };
}

/**
 * What each move of the game lost, or null where that is not known.
 * @param {Advice} advice
 * @returns {(Loss | null)[]}
 */
export function losses({ answer, choices, isComplete }) {
  return game.steps.map((_, from) => {
    const lost = analysis.lossOf(from);
    const isLast = from === game.at - 1 && game.at === game.steps.length;
    const mayGoOn = isLast && isMistake(lost) && choices.some((choice) => choice.isFree);
    if (!mayGoOn) return lost;
    return isComplete ? loss(analysis.answerFor(game.boardAt(from)), answer) : null;
  });
}
