// Answers and losses in words. An unproven value always says so.

import { answerFor } from "./analysis.js";
import { isLost, isWon, removesPegs } from "./answers.js";
import { counted } from "./board/dom.js";
import { capitalised } from "./page.js";
import { game } from "./session.js";

/** @import {Answer, Loss} from "./types.js" */

/**
 * A value in a few characters: `14`, `≤52`, or for pegs those left and perhaps the moves.
 * @param {Answer} answer
 */
export function shortValue(answer) {
  if (answer.status === "unsolvable") return "✕";
  if (answer.distance === null) return "?";
  const pegs = game.rules.isMulti ? `${answer.pegs_left}·${answer.distance}` : answer.pegs_left;
  return `${answer.status === "unproven" ? "≤" : ""}${removesPegs(answer) ? pegs : answer.distance}`;
}

/**
 * How a move changes the length of the best line known: `−1`, `0` or `+1`.
 * @param {Answer | null} before
 * @param {Answer} after
 */
export function shortChange(before, after) {
  if (after.distance === null || typeof before?.distance !== "number") return shortValue(after);
  const change = after.distance - before.distance;
  return change > 0 ? `+${change}` : String(change).replace("-", "−");
}

/** @param {Answer} answer */
export function longValue(answer) {
  if (answer.status === "unsolvable") return "unsolvable";
  if (answer.distance === null) return "unknown";
  const moves = counted(answer.distance, "move");
  const value = removesPegs(answer) ? `${counted(answer.pegs_left ?? 0, "peg")}, ${moves}` : moves;
  return answer.status === "unproven" ? `≤ ${value}` : value;
}

/**
 * The page's headline for an answer: a figure, what it counts, and what is proven.
 * @param {Answer} answer
 * @returns {[figure: string, unit: string, detail: string]}
 */
export function headline(answer) {
  const { status, distance, pegs_left: pegs } = answer;
  const lost = isLost(answerFor(game.start)) ? "Can't be won" : "Can no longer be won";
  if (status === "unsolvable") return [game.isPeg ? lost : "Unsolvable", "", ""];
  if (distance === null) return ["Unknown", "", "The time limit came before any line was found."];
  if (isWon(answer)) return ["Solved", "", pegs ? "One peg is left." : "The goal is reached."];
  const atMost = status === "unproven" ? "≤ " : "";
  const detail = status === "unproven" ? describeBound(answer) : describeProof(answer);
  const moves = counted(distance, "move");
  if (!pegs) return [atMost + moves.split(" ")[0], `${moves.split(" ")[1]} to go`, detail];
  if (pegs === 1) return ["Winnable", `in ${atMost}${moves}`, detail];
  const end = distance ? `The best line leaves ${pegs} pegs.` : `${pegs} pegs are left.`;
  return [isLost(answer) ? lost : "No win found", "", `${end} ${detail}`];
}

/** @param {Answer} answer */
function describeProof({ distance, moves, source }) {
  if (moves?.length !== distance) return "That is if your last move goes on, which costs nothing.";
  if (distance === 0) return "None of them can jump.";
  return `No line does better, as ${source === "table" ? "the table" : "a search"} proves.`;
}

/** @param {string | null} [advice] The server's, which names any goal that the board can reach. */
export function whyUnsolvable(advice) {
  if (game.isPeg) return "No line leaves a single peg in the finish. Undo, or choose another.";
  const goals = Object.entries(game.about.goals).filter(([name]) => advice?.includes(`"${name}"`));
  const titles = goals.map(([, title]) => `"${title}"`).join(" or ");
  const why = "The tiles' order has the wrong parity, which no move changes.";
  return `${why} Swap any two tiles in Edit${titles && `, or choose the Goal ${titles}`}.`;
}

/** @param {string} name */
export const notationTitle = (name) => game.about.notations[name] ?? capitalised(name);

/** @param {Answer} answer */
function describeBound(answer) {
  const [bound, moves] = [answer.lower_bound ?? 0, answer.moves_lower_bound];
  if (!bound) return "The best line found in the time.";
  let proven = `takes fewer than ${counted(bound, "move")}`;
  if (removesPegs(answer)) proven = `leaves fewer than ${counted(bound, "peg")}`;
  if (moves) proven += `, or does so in fewer than ${counted(moves, "move")}`;
  return `The best line found in the time. None ${proven}.`;
}

/**
 * A move's loss as a tag, such as `+2`; empty where it lost nothing or that is not known.
 * @param {Loss | null} lost
 */
export function lossTag(lost) {
  if (lost?.isFatal) return "dead end";
  if (lost?.pegs) return `+${counted(lost.pegs, "peg")}`;
  return lost?.moves ? `+${lost.moves}` : "";
}

/**
 * What a mistake does: `wastes 2 moves`.
 * @param {Loss} lost
 */
export function lossPhrase({ isFatal, pegs, moves }) {
  if (isFatal) return "is a dead end";
  return pegs ? `costs ${counted(pegs, "peg")}` : `wastes ${counted(moves, "move")}`;
}

/**
 * The sum of some moves' losses: `6 played · 2 wasted`.
 * @param {(Loss | null)[]} losses
 * @param {number} excess The waste that is known of the line as a whole, if not of each move.
 */
export function lossSummary(losses, excess) {
  const known = losses.filter((lost) => lost !== null);
  const moves = known.reduce((sum, lost) => sum + lost.moves, 0);
  const pegs = known.reduce((sum, lost) => sum + lost.pegs, 0);
  const unknown = losses.length - known.length;
  const wasted = Math.max(moves, excess);
  const parts = [
    pegs && `${counted(pegs, "peg")} lost`,
    wasted && `${unknown ? "at least " : ""}${wasted} wasted`,
    known.some((lost) => lost.isFatal) && "a dead end",
    unknown && `${unknown} not judged`,
  ].filter(Boolean);
  return [`${losses.length} played`, ...(parts.length ? parts : ["none wasted"])].join(" · ");
}
