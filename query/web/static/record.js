// A game's record as a URL, and as an entry of the browser's history.

/** @import {GameRecord, Params} from "./types.js" */
/** @typedef {"push" | "replace"} Entry How a record enters the browser's history. */
/** @typedef {{earlier: GameRecord[], later: GameRecord[]}} Neighbours For Undo and Redo. */

/** The goals that have a name fit any size. A goal that is a board has a size of its own. */
export const NAMED_GOAL = /^(last|first|snail)$/i;
/** These only help to read the board, and are dropped once it has been read. */
export const READING_OPTIONS = ["size", "order", "symbols"];
const OPTIONS = ["goal", "finish", "metric", "notation", ...READING_OPTIONS];

/**
 * The record in a link's parameters. Without `moves`, it is a game that has not begun.
 * @param {Params} params
 * @returns {GameRecord}
 */
export function readRecord(params) {
  const { puzzle = "", board = "", moves: list = "", at = "" } = params;
  const moves = list.split(/[\s,]+/).filter(Boolean);
  const given = OPTIONS.filter((name) => params[name]).map((name) => [name, params[name]]);
  const played = /^\d+$/.test(at) ? Math.min(Number(at), moves.length) : moves.length;
  return { puzzle, board, options: Object.fromEntries(given), moves, at: played };
}

/** @param {GameRecord} record */
function link({ puzzle, board, options, moves, at }) {
  const params = new URLSearchParams({ puzzle, board, ...options });
  if (moves.length) params.set("moves", moves.join(","));
  if (at < moves.length) params.set("at", String(at));
  return `?${String(params).replace(/%2F|%2C|%3A/g, decodeURIComponent)}`;
}

/** The parameters in the address bar. */
export const linkParams = () => Object.fromEntries(new URLSearchParams(location.search));

/** @returns {Neighbours} Those that were stored with the present entry of the history. */
export const storedNeighbours = () => ({ earlier: [], later: [], ...history.state });

/**
 * @param {GameRecord} record
 * @param {Neighbours} neighbours
 * @param {Entry} entry
 */
export function store(record, neighbours, entry) {
  try {
    history[entry === "push" ? "pushState" : "replaceState"](neighbours, "", link(record));
  } catch {
    // Browsers refuse a flood of entries, as from a key held down. The next holds the whole game.
  }
}

/**
 * The record with the moves that another one goes on to make, if it is the same game.
 * @param {GameRecord} record
 * @param {GameRecord} other
 */
export function withLaterMoves(record, other) {
  const cut = { ...other, moves: other.moves.slice(0, record.moves.length), at: record.at };
  return link(cut) === link(record) ? { ...record, moves: other.moves } : record;
}
