// What is known of the game's boards, and the questions that add to it.
//
// Answers are kept by board, and only ever improve, so the best line found is not lost by moving
// along it. A question is given up as soon as the game moves on.

import { afterMove, combined, loss, throughMove } from "./answers.js";
import { ask } from "./api.js";
import { messageOf, report } from "./banner.js";
import { isSolved } from "./board/rules/position.js";
import { changed } from "./page.js";
import { unlessCancelled } from "./reading.js";
import { review, reviewedLoss } from "./review.js";
import { game } from "./session.js";

/** @import {Move, Position} from "./board/types.js" */
/** @import {Answer, Loss, Params, Table} from "./types.js" */

/** A first value is shown after at most this much search, while the moves' values take longer. */
const FIRST_LOOK = { time_limit: "1" };
/** Enough to renew the bound of a known line, and over before Play makes its next move. */
const GLANCE = { time_limit: "0.2" };
/** @type {Answer} */
const SOLVED = { status: "optimal", distance: 0, moves: [], source: null };

/** @type {Map<string, Answer>} */
const answers = new Map();
/** @type {Set<string>} The boards whose moves have been valued. */
const hinted = new Set();
/** @type {Map<string, {table?: Table, advice: string | null}>} By the game's start. */
const facts = new Map();
let followed = game;
let thinking = new AbortController();
/** Whether the server refused to answer for this position. */
export let hasFailed = false;

/** @param {Position} position */
export const answerFor = ({ text }) => answers.get(text) ?? null;

export const areMovesValued = () => hinted.has(game.position.text);

/** The table that counts boards like the game's, and what may have been meant by an unsolvable one. */
export const startFacts = () => facts.get(game.start.text);

/** @type {(move: Move) => Loss | null} What it lost, taken on its own, where that is proven. */
export const lossOf = (move) =>
  loss(answerFor(move.before), answerFor(move.after)) ?? reviewedLoss(move);

/** @type {(position: Position, answer: Answer) => unknown} */
const learn = ({ text }, answer) => answers.set(text, combined(answers.get(text), answer));

/**
 * Make a board's answer and its moves' agree: each side gets the other's lines and bounds.
 * @param {Position} position
 * @param {Move[]} moves Its legal moves.
 */
function share(position, moves) {
  for (const { key, after } of moves) {
    const next = answerFor(after);
    if (!next?.moves || !answerFor(position)) continue;
    const unbounded = { lower_bound: 0, moves_lower_bound: undefined };
    learn(position, { ...throughMove(next, key), ...unbounded, status: "unproven" });
  }
  const own = answerFor(position);
  for (const { key, after } of moves) {
    const isWorthKnowing = answerFor(after) || key === own?.moves?.[0];
    if (own && isWorthKnowing) learn(after, afterMove(own, key));
  }
}

/**
 * Learn the position's value, then its moves', then what the game's moves have lost.
 * @param {AbortSignal} signal
 */
async function evaluate(signal) {
  const { record, rules, question, start, position, legalMoves, moves, played } = game;
  /** @type {(route: string, position: Position, limit?: Params) => Promise<any>} */
  const askOf = (route, { text }, limit) =>
    ask(`${route}/${record.puzzle}`, { ...question, board: text, ...limit }, signal);
  /** @param {Position} board */
  const lookAt = async (board) => {
    const known = answerFor(board);
    const isEnough = known && (known.status !== "unproven" || hinted.has(board.text));
    const found = await (isEnough ? known : askOf("solve", board, known ? GLANCE : FIRST_LOOK));
    signal.throwIfAborted();
    learn(board, found);
    share(board, rules.legalMoves(board));
    changed();
  };
  await lookAt(position);
  if (!areMovesValued()) {
    const { options, ...answer } = await askOf("hint", position);
    const byKey = new Map(options.map((/** @type {Params} */ option) => [option.move, option]));
    learn(position, answer);
    for (const { key, after } of legalMoves) {
      const option = byKey.get(key);
      learn(after, option.is_best ? { ...option, status: "optimal" } : option);
    }
    hinted.add(position.text);
    share(position, legalMoves);
    changed();
  }
  if (!startFacts()) {
    const { table, advice } = await askOf("position", start);
    // A table that no answer has needed may not be built.
    const info = table && (await ask("info", { table }, signal).catch(unlessCancelled));
    facts.set(start.text, { table: info?.tables[0], advice });
    changed();
  }
  if (played) await lookAt(moves[played - 1].before);
  review(!moves.every(lossOf));
}

/** Turn to the game's position, if it is a new one. */
export function follow() {
  const { subject, record, position, goal, legalMoves, moves, isPeg } = game;
  if (subject === followed.subject && record.tree === followed.record.tree) return;
  if (subject !== followed.subject) for (const known of [answers, hinted, facts]) known.clear();
  followed = game;
  hasFailed = false;
  thinking.abort();
  thinking = new AbortController();
  if (isSolved(position, goal)) learn(position, isPeg ? { ...SOLVED, pegs_left: 1 } : SOLVED);
  share(position, legalMoves);
  // A solve is there to be reviewed, so that does not wait for the position's own values.
  review(record.tree.line === record.tree.main && !moves.every(lossOf));
  evaluate(thinking.signal).catch((error) => {
    hasFailed ||= Boolean(messageOf(error));
    report(error);
    changed();
  });
}
