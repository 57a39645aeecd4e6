// What the page asks of the server to begin a game: to read a board or a solve, or to draw a board.

import { ask } from "./api.js";
import { messageOf } from "./banner.js";
import { readPosition } from "./board/rules/position.js";
import { Rules } from "./board/rules/rules.js";
import { newTree } from "./board/rules/tree.js";
import { NAMED_GOAL } from "./puzzles.js";

/** @import {GameRecord, Params, Review} from "./types.js" */
/** @typedef {{record: GameRecord, notices: string[], advice: string | null}} Reading */

/** Only the moves are wanted of the review that reads a solve, so it need hardly search. */
const NO_SEARCH = { time_limit: "0.1" };
/** @type {Record<string, number | undefined>} How far from a solution each failing verdict is. */
const FAULTS = { unfinished: 1, illegal: 2 };

let reading = new AbortController();

/** Give up whatever game is being fetched, so that it can't arrive after a later choice. */
export function cancelReading() {
  reading.abort();
  reading = new AbortController();
}

/** @type {(error: unknown) => null | Promise<never>} Null for a refusal; a cancellation goes on. */
export const unlessCancelled = (error) => (messageOf(error) ? null : Promise.reject(error));

/**
 * A game at its start, with any `moves` as its main line.
 * @type {(puzzle: string, params: Params) => Promise<Reading>}
 */
export async function readGame(puzzle, params) {
  const reply = await ask(`game/${puzzle}`, params, reading.signal);
  const [rules, start] = [new Rules(puzzle, reply.metric), readPosition(reply.start)];
  const keys = reply.steps.map((/** @type {Params} */ step) => step.default_name);
  // The options are kept as the server spells them, which needs none of those for reading.
  const [goal, finish] = [params.goal ?? "", params.finish?.trim().toLowerCase()];
  const options = {
    goal: NAMED_GOAL.test(goal) ? goal.toLowerCase() : reply.goal,
    finish: reply.default_names[Number(finish) - 1] ?? finish,
    metric: params.metric && reply.metric,
    notation: params.shown_in,
  };
  const tree = newTree(rules.readLine(start, keys));
  const record = { puzzle, start: start.text, goal: reply.goal, notations: reply.notations };
  return { record: { ...record, options, tree }, notices: reply.notices, advice: reply.advice };
}

/**
 * The review of a pasted solve: in its `notation`, unless another makes more sense of it.
 * @type {(puzzle: string, params: Params) => Promise<Review>}
 */
export async function readSolve(puzzle, params) {
  /** @param {string} notation */
  const readIn = (notation) =>
    ask(`check/${puzzle}`, { ...params, ...NO_SEARCH, notation, review: "true" }, reading.signal);
  /** @param {Review} review */
  const faultOf = ({ verdict, steps }) => (steps?.length ? (FAULTS[verdict] ?? 0) : Infinity);
  const own = await readIn(params.notation);
  const other = faultOf(own) ? await readIn("auto") : own;
  return faultOf(other) < faultOf(own) ? other : own;
}

/** @type {(puzzle: string, options: Params) => Promise<string>} */
export async function randomBoard(puzzle, options) {
  const [board] = (await ask(`sample/${puzzle}`, options, reading.signal)).boards;
  if (!board) throw new Error("no such board was found in the time; try a shorter distance");
  return board;
}
