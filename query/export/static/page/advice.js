// What the page says: how a game has ended, and what to do next.

import { counted } from "../../../web/static/board/dom.js";
import { isSolved } from "../../../web/static/board/rules/position.js";

/** @import {Hints} from "../puzzlebase.js" */
/** @import {Move} from "../../../web/static/board/types.js" */
/** @import {Game} from "./game.js" */
/**
 * @typedef {object} Advice
 * @property {string} text
 * @property {Move} [move] The move to make.
 * @property {number} [back] The moves to take back, to the last position that wins.
 * @property {boolean} [isWon]
 */

/** @type {Record<string, string>} */
const VERBS = { slide: "Slide", square: "Shift", peg: "Jump" };

/** @type {(hints: Hints, game: Game, reason: string) => Advice} */
function wayBack({ probe }, { moves }, reason) {
  const lastWinning = moves.findLastIndex(({ before }) => probe(before.text).distance !== null);
  const back = moves.length - lastWinning;
  return { text: `${reason} You could still win ${counted(back, "move")} ago.`, back };
}

/** @type {(hints: Hints, game: Game) => Advice | undefined} If the game is over. */
export function ending(hints, game) {
  const { position, goal, legalMoves } = game.scene;
  if (hints.header.kind !== "pegs") {
    return isSolved(position, goal) ? { text: "Solved!", isWon: true } : undefined;
  }
  if (legalMoves.length) return undefined;
  const left = `${counted(position.pieces.filter((piece) => piece === "o").length, "peg")} left.`;
  if (hints.probe(position.text).status === "lost") return wayBack(hints, game, left);
  return { text: `Solved! ${left}`, isWon: true };
}

/** @type {(hints: Hints, game: Game) => Advice} */
export function hint(hints, game) {
  const { rules, position } = game.scene;
  const { status, distance, bestMoves } = hints.probe(position.text);
  if (distance === null) return wayBack(hints, game, "The best result is out of reach.");
  const [move] = rules.read(position, [bestMoves[0]]);
  const away = `${status === "optimal" ? "" : "At most "}${counted(distance, "move")} to go.`;
  return { text: `${away} ${VERBS[rules.puzzle]} ${rules.own.describe(move)}.`, move };
}
