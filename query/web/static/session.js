// The game that is shown, and every change to it. Each happens at once, with no word to the server.

import { tell } from "./banner.js";
import { newTree, sharedSteps, visit } from "./board/rules/tree.js";
import { changed } from "./changes.js";
import { Game } from "./game.js";
import { store } from "./links.js";

/** @import {Step} from "./board/types.js" */
/** @import {Moved} from "./changes.js" */
/** @import {GameRecord, Params} from "./types.js" */
/** @typedef {"push" | "replace"} Entry How a change enters the browser's history. */
/** @typedef {{earlier: GameRecord[], record: GameRecord, later: GameRecord[]}} Shelf */

/** So many replaced games can be brought back by Undo. Each entry of the history holds them all. */
const MOST_EARLIER_GAMES = 50;
/** What stands in, unseen, until a game is open. */
const NO_GAME = {
  puzzle: "peg",
  start: ".",
  goal: "",
  notations: [],
  options: {},
  tree: newTree(),
};

export let game = new Game(NO_GAME);
/** @type {Record<string, Shelf>} For each puzzle: its game, and those before and after it. */
let shelves = {};
let opening = new AbortController();

export const isOpen = () => game.record !== NO_GAME;
const shelf = () => shelves[game.record.puzzle];
export const canUndo = () => game.played > 0 || shelf().earlier.length > 0;
const hasNextMove = () => game.record.tree.at < game.record.tree.line.length;
export const canRedo = () => hasNextMove() || shelf().later.length > 0;

/** Give up any game that is being fetched, and return the signal for fetching another. */
export function newOpening() {
  opening.abort();
  opening = new AbortController();
  return opening.signal;
}

/**
 * @param {Partial<Shelf> & {record: GameRecord}} changes To the shelf of the record's puzzle.
 * @param {Entry} entry
 * @param {Moved} [moved]
 */
function commit(changes, entry = "push", moved) {
  const { puzzle } = changes.record;
  game = new Game(changes.record);
  shelves[puzzle] = { ...(shelves[puzzle] ?? { earlier: [], later: [] }), ...changes };
  store(game, { puzzle, shelves }, entry);
  tell("refused", "");
  tell("notice", "");
  changed(moved);
}

/**
 * Show another game.
 * @param {Partial<Shelf> & {record: GameRecord}} changes
 * @param {Entry} [entry]
 */
export function open(changes, entry) {
  opening.abort();
  commit(changes, entry);
}

/** Show no game, as for a link that has none. */
export function close() {
  game = new Game(NO_GAME);
  changed();
}

/** @param {GameRecord} record The game to begin. Undo leads from it back to this one. */
export function begin(record) {
  const [last, { target }] = [game.record, game.about];
  open({ earlier: [...shelf().earlier, last].slice(-MOST_EARLIER_GAMES), record, later: [] });
  if (last.options[target] && !record.options[target]) {
    tell("notice", `the last ${target} does not fit this board, and was dropped. Undo restores it`);
  }
}

/** @param {string} puzzle Returns whether it had a game to go back to. */
export function resume(puzzle) {
  if (shelves[puzzle]) open(shelves[puzzle]);
  return puzzle in shelves;
}

/** @param {{puzzle: string, shelves: Record<string, Shelf>}} state That of an entry of the history. */
export function restore(state) {
  const saved = state.shelves[state.puzzle];
  const { start, tree } = saved.record;
  const known = shelves[state.puzzle]?.record;
  // After Back, the moves that were played since can still be redone.
  const goesOn =
    known?.start === start && sharedSteps(tree.line, known.tree.line) === tree.line.length;
  const line = goesOn ? known.tree.line : tree.line;
  shelves = { ...state.shelves, ...shelves };
  open({ ...saved, record: { ...saved.record, tree: { ...tree, line } } }, "replace");
}

/** @type {(changes: Params) => Params} The game's options, changed. An empty one is dropped. */
export const optionsWith = (changes) =>
  Object.fromEntries(Object.entries({ ...game.record.options, ...changes }).filter(([, is]) => is));

/** @param {Params} changes To the metric, the notation or the finish. The steps stay. */
export function setOptions(changes) {
  commit({ record: { ...game.record, options: optionsWith(changes) } });
}

/**
 * @param {Step[]} steps Legal ones. Where the line goes on otherwise, they begin a branch.
 * @param {Entry} [entry]
 */
export function play(steps, entry) {
  const tree = visit(game.record.tree, game.pathWith(steps));
  const later = tree.line === game.record.tree.line ? shelf().later : [];
  commit({ record: { ...game.record, tree }, later }, entry, { steps, sign: 1 });
}

/** @param {number} count Go to where so many moves of the line have been played. */
export function goTo(count) {
  const [{ tree }, at] = [game.record, game.stops[count]];
  if (at === undefined || at === tree.at) return;
  const [first, end] = [Math.min(at, tree.at), Math.max(at, tree.at)];
  const isOneMove = !game.stops.some((stop) => first < stop && stop < end);
  const moved = { steps: tree.line.slice(first, end), sign: Math.sign(at - tree.at) };
  commit(
    { record: { ...game.record, tree: { ...tree, at } } },
    "push",
    isOneMove ? moved : undefined,
  );
}

/** Go back to the main line, where it was left. */
export function leaveBranch() {
  const { tree } = game.record;
  const back = { ...visit(tree, tree.main), at: game.fork ?? tree.at };
  commit({ record: { ...game.record, tree: back } });
}

/** Take back a move; or, at the start, whatever replaced the game before this one. */
export function undo() {
  const { earlier, record, later } = shelf();
  const before = earlier.at(-1);
  if (game.played > 0 || !before) goTo(game.played - 1);
  else open({ earlier: earlier.slice(0, -1), record: before, later: [record, ...later] });
}

export function redo() {
  const { earlier, record, later } = shelf();
  if (hasNextMove() || !later.length) goTo(game.isInsideMove ? game.played : game.played + 1);
  else open({ earlier: [...earlier, record], record: later[0], later: later.slice(1) });
}
