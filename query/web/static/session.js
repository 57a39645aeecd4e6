// The game that is shown, and every change to it. Each happens at once, with no word to the server.

import { tell } from "./banner.js";
import { newTree, sharedSteps, visit } from "./board/rules/tree.js";
import { Game } from "./game.js";
import { store } from "./links.js";
import { changed } from "./page.js";
import { cancelReading } from "./reading.js";

/** @import {Step} from "./board/types.js" */
/** @import {Entry, GameRecord, Moved, Params} from "./types.js" */
/** @typedef {{games: GameRecord[], index: number}} Shelf A game, among those that Undo leads to. */

/** So many replaced games can be brought back by Undo. Each entry of the history holds them all. */
const MOST_EARLIER_GAMES = 50;
/** What stands in, unseen, until a game is open. */
const NO_GAME = new Game({ puzzle: "peg", start: ".", options: {}, tree: newTree() });

export let game = NO_GAME;
/** @type {Record<string, Shelf>} By puzzle. */
let shelves = {};

export const isOpen = () => game !== NO_GAME;
const shelf = () => shelves[game.record.puzzle];
const hasNextMove = () => game.record.tree.at < game.record.tree.line.length;
export const canUndo = () => game.played > 0 || shelf().index > 0;
export const canRedo = () => hasNextMove() || shelf().index < shelf().games.length - 1;

/** @type {(next: Shelf, entry?: Entry, moved?: Moved) => void} */
function commit(next, entry = "push", moved) {
  game = new Game(next.games[next.index]);
  shelves[game.record.puzzle] = next;
  store(game, { puzzle: game.record.puzzle, shelves }, entry);
  tell("refused", "");
  tell("notice", "");
  changed(moved);
}

/** @type {(next: Shelf, entry?: Entry) => void} Show another game. */
export function open(next, entry) {
  cancelReading();
  commit(next, entry);
}

/** @type {(changes: Partial<GameRecord>, entry?: Entry, moved?: Moved) => void} To this game. */
export function change(changes, entry, moved) {
  const { games, index } = shelf();
  // A new line leaves nothing to redo, and so no later game.
  const isSameLine = !changes.tree || changes.tree.line === game.record.tree.line;
  const kept = isSameLine ? games : games.slice(0, index + 1);
  commit({ games: kept.with(index, { ...game.record, ...changes }), index }, entry, moved);
}

/** Show no game, as for a link that has none. */
export function close() {
  game = NO_GAME;
  changed();
}

/** @param {GameRecord} record The game to begin. Undo leads from it back to this one. */
export function begin(record) {
  const [{ games, index }, { target }] = [shelf(), game];
  const earlier = games.slice(0, index + 1).slice(-MOST_EARLIER_GAMES);
  open({ games: [...earlier, record], index: earlier.length });
  if (games[index].options[target] && !record.options[target]) {
    tell("notice", `the last ${target} does not fit this board, and was dropped. Undo restores it`);
  }
}

/** @type {(puzzle: string) => boolean} Go back to its game, if it has had one. */
export function resume(puzzle) {
  if (shelves[puzzle]) open(shelves[puzzle]);
  return puzzle in shelves;
}

/** @param {{puzzle: string, shelves: Record<string, Shelf>}} state Of an entry of the history. */
export function restore(state) {
  const { games, index } = state.shelves[state.puzzle];
  const [{ start, tree }, { line }] = [games[index], game.record.tree];
  // After Back, any whole moves that were played since can still be redone.
  const isEarlier = start === game.start.text && sharedSteps(tree.line, line) === tree.line.length;
  if (isEarlier && game.stops.includes(tree.line.length)) games[index].tree = { ...tree, line };
  shelves = { ...state.shelves, ...shelves };
  open({ games, index }, "replace");
}

/** @param {Params} changes To the metric, the notation or the finish. The steps stay. */
export const setOptions = (changes) => change({ options: { ...game.record.options, ...changes } });

/** @type {(steps: Step[], entry?: Entry) => void} Where the line goes on otherwise, it branches. */
export function play(steps, entry) {
  change({ tree: visit(game.record.tree, game.pathWith(steps)) }, entry, { steps, sign: 1 });
}

/** @param {number} count Go to where so many moves of the line have been played. */
export function goTo(count) {
  const [{ tree }, at] = [game.record, game.stops[count]];
  if (at === undefined || at === tree.at) return;
  const [first, end] = [Math.min(at, tree.at), Math.max(at, tree.at)];
  const isOneMove = !game.stops.some((stop) => first < stop && stop < end);
  const moved = { steps: tree.line.slice(first, end), sign: Math.sign(at - tree.at) };
  change({ tree: { ...tree, at } }, "push", isOneMove ? moved : undefined);
}

/** Go back to the main line, where it was left. */
export function leaveBranch() {
  const { tree } = game.record;
  change({ tree: { ...visit(tree, tree.main), at: sharedSteps(tree.line, tree.main) } });
}

/** Take back a move; or, at the start, whatever replaced the game before this one. */
export function undo() {
  if (game.played > 0) goTo(game.played - 1);
  else if (canUndo()) open({ ...shelf(), index: shelf().index - 1 });
}

export function redo() {
  if (hasNextMove()) goTo(game.isInsideMove ? game.played : game.played + 1);
  else if (canRedo()) open({ ...shelf(), index: shelf().index + 1 });
}
