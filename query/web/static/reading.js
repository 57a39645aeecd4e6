// What the page asks of the server to begin a game: to read a board or a solve, or to draw a board.

import { ask } from "./api.js";
import { holesOf } from "./board/rules/peg.js";
import { readPosition, withPieces } from "./board/rules/position.js";
import { Rules } from "./board/rules/rules.js";
import { newTree } from "./board/rules/tree.js";
import { NAMED_GOAL } from "./puzzles.js";

/** @import {Game} from "./game.js" */
/** @import {GameRecord, Params, Review} from "./types.js" */
/** @typedef {{record: GameRecord, notices: string[], advice: string | null}} Reading */

/** Only the moves are wanted of the review that reads a solve, so it need hardly search. */
const NO_SEARCH = { time_limit: "0.1" };
/** @type {Record<string, number | undefined>} The verdicts on lists that do not reach the goal. */
const FAULTS = { unfinished: 1, illegal: 2, unreadable: 3 };

/** @param {string} board The square's usual goal, which the server leaves unsaid. */
function inOrder(board) {
  const position = readPosition(board);
  const tiles = position.pieces.map((_, place) => String(place + 1));
  return withPieces(position, tiles).text;
}

/**
 * A game at its start. Its main line is `moves`, which are written in `notation`.
 * @param {string} puzzle
 * @param {Params} params A board, and any moves and options.
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readGame(puzzle, params, signal) {
  const reply = await ask(`game/${puzzle}`, params, signal);
  const [rules, start] = [new Rules({ puzzle, metric: reply.metric }), readPosition(reply.start)];
  const keys = reply.steps.map((/** @type {Params} */ step) => step.default_name);
  /** @type {import("./board/types.js").Step[]} */
  let line = [];
  // Under `multi` the server has already joined all that it counts as one move.
  for (const { steps } of rules.read(start, keys)) {
    line = rules.extended(start, line, steps, !rules.isMulti);
  }
  // The options are kept as the server spells them, which needs none of those for reading.
  const [goal, finish] = [params.goal ?? "", params.finish?.trim().toLowerCase()];
  const options = Object.entries({
    goal: NAMED_GOAL.test(goal) ? goal.toLowerCase() : reply.goal,
    finish: reply.default_names[Number(finish) - 1] ?? finish,
    metric: params.metric && reply.metric,
    notation: params.shown_in,
  });
  const record = {
    puzzle,
    start: reply.start,
    goal: reply.goal ?? (puzzle === "peg" ? "" : inOrder(reply.start)),
    notations: reply.notations,
    options: Object.fromEntries(options.filter(([, value]) => value)),
    tree: newTree(line),
  };
  return { record, notices: reply.notices, advice: reply.advice };
}

/**
 * The review of a pasted solve, in a notation unless another makes more sense of it.
 * @param {string} puzzle
 * @param {Params} params A board, its moves, the notation and any other options.
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export async function readSolve(puzzle, params, signal) {
  /** @param {string} notation */
  const readIn = (notation) =>
    ask(`check/${puzzle}`, { ...params, ...NO_SEARCH, notation, review: "true" }, signal);
  /** @param {Review} review */
  const faultOf = ({ verdict, steps }) => (steps.length ? (FAULTS[verdict] ?? 0) : Infinity);
  const own = await readIn(params.notation);
  const other = faultOf(own) ? await readIn("auto") : own;
  return faultOf(other) < faultOf(own) ? other : own;
}

/**
 * The options that sample boards like a game's, at a distance or at any.
 * @param {Game} game
 * @param {string} distance
 * @returns {Params}
 */
export function boardsLike({ isPeg, question, size, start }, distance) {
  if (!isPeg) return { ...question, size, distance };
  // Only a board that is drawn for a distance can be won, so "any" is every number of jumps.
  const any = { distance: `1-${Math.max(holesOf(start).length - 2, 1)}`, metric: "single" };
  return { ...question, shape: start.text, ...(distance ? { distance } : any) };
}

/** @type {(puzzle: string, options: Params, signal: AbortSignal) => Promise<string>} */
export async function randomBoard(puzzle, options, signal) {
  const { boards } = await ask(`sample/${puzzle}`, options, signal);
  if (!boards.length)
    throw new Error("no such board was found in the time; try a shorter distance");
  return boards[0];
}
