// The position's value, its moves' values, and what the moves so far have lost.
//
// The server judges a board on its own. But under `multi` the last move may still go on, which costs
// nothing, so a board can be worth a move more to the player than it is to the server.

import { answerFor, areMovesValued, lossOf } from "./analysis.js";
import { afterMove, compare, isMistake, loss, throughMove } from "./answers.js";
import { game } from "./session.js";

/** @import {Loss} from "./types.js" */
/** @typedef {ReturnType<typeof advise>} Advice */

/** The best that the player can still do, and every legal move, best first once that is known. */
export function advise() {
  const lines = game.legalMoves.map((move) => {
    const after = areMovesValued() ? answerFor(move.after) : null;
    const cost = game.isFree(move.steps) ? 0 : 1;
    return { move, after, cost, line: after && throughMove(after, move.key, cost) };
  });
  let answer = answerFor(game.position);
  const first = answer?.moves?.[0];
  lines.sort((a, b) => Number(b.move.key === first) - Number(a.move.key === first));
  lines.sort((a, b) => (a.line && b.line ? compare(a.line, b.line) : 0));
  const best = lines.at(0)?.line;
  if (answer && best && compare(best, answer) < 0) {
    // Going on saves one move at the most, so this line is proven just where the board's own is.
    const { lower_bound } = afterMove(answer, "");
    answer = { ...best, status: answer.status, lower_bound, moves_lower_bound: undefined };
  }
  const choices = lines.map(({ move, after, cost }) => {
    const lost = loss(answer, after, cost);
    const isBest = answer?.status === "optimal" && lost !== null && !isMistake(lost);
    return { move, after, isFree: cost === 0, isBest, lost };
  });
  return { answer, choices };
}

/** @type {(advice: Advice) => (Loss | null)[]} What each move of the line lost, where known. */
export function losses({ answer, choices }) {
  const { line, at } = game.record.tree;
  return game.moves.map((move, index) => {
    const lost = lossOf(move);
    const isLast = at === line.length && index === game.played - 1;
    if (!isLast || !isMistake(lost) || !choices.some(({ isFree }) => isFree)) return lost;
    return areMovesValued() ? loss(answerFor(move.before), answer) : null;
  });
}
