// Arithmetic on answers: which is better, what one tells of its neighbours, and what a move lost.

/** @import {Answer, Loss} from "./types.js" */

/** @param {Answer} answer */
export const removesPegs = (answer) => answer.pegs_left !== undefined;

/** @type {(answer: Answer) => number} A line comes before none, and none before a proof of none. */
const rankOf = ({ status, distance }) =>
  Number(distance === null) + Number(status === "unsolvable");

/** @type {(a: Answer, b: Answer) => number} Negative where the first has the better line. */
export const compare = (a, b) =>
  rankOf(a) - rankOf(b) ||
  (a.pegs_left ?? 0) - (b.pegs_left ?? 0) ||
  (a.distance ?? 0) - (b.distance ?? 0);

/**
 * Whether no moves are needed, and for pegs only one is left.
 * @param {Answer} answer
 */
export const isWon = ({ moves, pegs_left }) => moves?.length === 0 && (pegs_left ?? 1) === 1;

/** @type {(answer: Answer) => number} The fewest pegs, or else moves, that any line can have. */
const boundOf = ({ status, pegs_left, distance, lower_bound }) =>
  (status === "optimal" ? (pegs_left ?? distance) : lower_bound) ?? 0;

/** @type {(answer: Answer | null) => boolean} Whether it proves that no line wins. */
export function isLost(answer) {
  if (answer?.status === "unsolvable") return true;
  return answer !== null && removesPegs(answer) && boundOf(answer) > 1;
}

/**
 * All that two answers tell of one board. Of equal lines it keeps the first, so that it stays put.
 * @param {Answer | undefined} known
 * @param {Answer} found
 * @returns {Answer}
 */
export function combined(known, found) {
  if (known && known.status !== "unproven") return known;
  if (found.status !== "unproven") return found;
  const best = known && compare(known, found) <= 0 ? known : found;
  const lower_bound = Math.max(known?.lower_bound ?? 0, found.lower_bound ?? 0);
  const meetsBound = !removesPegs(best) && best.distance === lower_bound;
  return { ...best, lower_bound, status: meetsBound || isWon(best) ? "optimal" : "unproven" };
}

/**
 * What an answer tells of the board after a move: the rest of its line, or else only a bound.
 * @param {Answer} answer
 * @param {string} move
 * @returns {Answer}
 */
export function afterMove(answer, move) {
  if (answer.status === "unsolvable") return answer;
  const bound = boundOf(answer);
  const lower_bound = removesPegs(answer) ? bound : Math.max(bound - 1, 0);
  const rest = { ...answer, lower_bound, moves_lower_bound: undefined };
  if (answer.moves?.[0] !== move)
    return { ...rest, status: "unproven", moves: null, distance: null };
  return { ...rest, moves: answer.moves.slice(1), distance: answer.moves.length - 1 };
}

/**
 * The line that begins with a move, given the answer after it.
 * @param {Answer} after
 * @param {string} move
 * @param {number} cost 1, or 0 for a move that only lengthens the last.
 * @returns {Answer}
 */
export function throughMove(after, move, cost = 1) {
  if (after.distance === null || !after.moves) return after;
  return { ...after, moves: [move, ...after.moves], distance: after.distance + cost };
}

/**
 * What a move threw away, where both answers are proven.
 * @param {Answer | null} before
 * @param {Answer | null} after
 * @param {number} cost
 * @returns {Loss | null}
 */
export function loss(before, after, cost = 1) {
  if (!before || !after || before.status === "unproven" || after.status === "unproven") return null;
  if (before.distance === null || after.distance === null) {
    return { moves: 0, pegs: 0, isFatal: before.distance !== null };
  }
  const pegs = (after.pegs_left ?? 0) - (before.pegs_left ?? 0);
  return { moves: pegs ? 0 : after.distance + cost - before.distance, pegs, isFatal: false };
}

/** @param {Loss | null} lost */
export const isMistake = (lost) => Boolean(lost && (lost.isFatal || lost.pegs || lost.moves));
