// The game: a start, its options, the moves, and a place among them. Every change goes through here.
//
// Its methods are called from the queue. One that the server refuses changes nothing.

import { ask } from "./api.js";
import { tell } from "./banner.js";
import { changed } from "./changes.js";
import { jobSignal } from "./queue.js";
import { NAMED_GOAL, READING_OPTIONS, store } from "./record.js";

/** @import {Entry, Neighbours} from "./record.js" */
/** @import {GameRecord, Move, Params, Paths, Position, Step} from "./types.js" */

/** So many replaced boards can be brought back by Undo. Each entry of the history holds them all. */
const MOST_EARLIER_GAMES = 50;

/** @type {Position} */
const NO_POSITION = {
  start: "",
  goal: null,
  steps: [],
  board: "",
  cells: [],
  default_names: [],
  legal_moves: [],
  metric: "",
  metrics: [],
  notation: "",
  notations: [],
  table: null,
  advice: null,
  notices: [],
};

/**
 * What some moves in the default notation make of a board.
 * @param {{puzzle: string, options: Params}} rules
 * @param {string} board
 * @param {string[]} moves
 * @returns {Promise<Position>}
 */
function replay({ puzzle, options: { notation = "", ...options } }, board, moves) {
  const params = { ...options, board, moves: moves.join(" "), shown_in: notation };
  return ask(`game/${puzzle}`, params, jobSignal());
}

class Game {
  puzzle = "";
  start = "";
  /** @type {Params} */ options = {};
  /** @type {Step[]} */ steps = [];
  /** How many of the steps have been played. */
  at = 0;
  position = NO_POSITION;
  /** @type {Neighbours} */ neighbours = { earlier: [], later: [] };
  /** @type {(last: Move, next: Move) => string | null} The puzzle's rule for lengthening a move. */
  joinRule = () => null;

  /** @returns {GameRecord} */
  get record() {
    const { puzzle, start: board, options, steps, at } = this;
    return { puzzle, board, options, moves: steps.map((step) => step.default_name), at };
  }

  /** The puzzle and its options, as a key for whatever depends on them. */
  get rules() {
    return JSON.stringify([this.puzzle, this.options]);
  }

  get isOpen() {
    return this.position !== NO_POSITION;
  }

  get canUndo() {
    return this.at > 0 || this.neighbours.earlier.length > 0;
  }

  get canRedo() {
    return this.at < this.steps.length || this.neighbours.later.length > 0;
  }

  /** @param {number} at */
  boardAt(at) {
    return at ? this.steps[at - 1].board : this.start;
  }

  /**
   * The last move with another added to it, where the metric counts the two as one.
   * @param {Move} move
   */
  lengthened(move) {
    const canJoin = this.at > 0 && this.position.metric === "multi";
    return canJoin ? this.joinRule(this.steps[this.at - 1], move) : null;
  }

  /**
   * Show a record. It returns what the server assumed in reading the board.
   * @param {GameRecord} record
   * @param {Neighbours} neighbours
   * @param {Entry} entry
   */
  async open(record, neighbours, entry = "push") {
    const { board, moves, at } = record;
    const here = await replay(record, board, moves.slice(0, at));
    const whole = at < moves.length ? await replay(record, board, moves) : here;
    // Another metric may join the last move played to the next, and then that can't be redone.
    const canRedo = whole.steps[here.steps.length - 1]?.board === here.steps.at(-1)?.board;
    const kept = ([name = "", value = ""]) => value && !READING_OPTIONS.includes(name);
    this.puzzle = record.puzzle;
    this.start = here.start;
    this.options = Object.fromEntries(Object.entries(record.options).filter(kept));
    // A goal is kept as the server spells it, which needs none of the options for reading.
    const { goal } = this.options;
    if (goal && here.goal && !NAMED_GOAL.test(goal)) this.options.goal = here.goal;
    this.steps = canRedo ? whole.steps : here.steps;
    this.neighbours = neighbours;
    this.#arrive(here.steps.length, here, entry);
    return here.notices;
  }

  /**
   * Replace the game with another, from which Undo leads back to this one.
   * @param {string} board
   * @param {Params} [options] Those that change. An empty one is dropped.
   * @param {string[]} [moves] Which are all still to be played.
   */
  begin(board, options = {}, moves = []) {
    const { record, neighbours } = this;
    const earlier = [...neighbours.earlier, record].slice(-MOST_EARLIER_GAMES);
    const next = { ...record, board, options: { ...this.options, ...options }, moves, at: 0 };
    return this.open(next, { earlier, later: [] });
  }

  /**
   * Keep the moves, and judge or spell them under other options.
   * @param {Params} options
   */
  async setOptions(options) {
    await this.open({ ...this.record, options: { ...this.options, ...options } }, this.neighbours);
  }

  /**
   * Show no position, as for a link that has none.
   * @param {string} puzzle
   */
  close(puzzle) {
    Object.assign(this, { puzzle, start: "", steps: [], at: 0, position: NO_POSITION });
    changed();
  }

  /**
   * @param {Move | undefined} move A legal move, or none to do nothing.
   * @param {Entry} entry
   */
  async play(move, entry = "push") {
    if (!move) return;
    const lengthened = this.lengthened(move);
    const from = lengthened ? this.at - 1 : this.at;
    const position = await replay(this, this.boardAt(from), [lengthened ?? move.default_name]);
    const isRedo = position.steps[0].default_name === this.steps[from]?.default_name;
    if (!isRedo) {
      this.steps = [...this.steps.slice(0, from), ...position.steps];
      this.neighbours = { ...this.neighbours, later: [] };
    }
    this.#arrive(from + 1, position, entry, move.paths);
  }

  /** @param {number} at */
  async goTo(at) {
    if (at === this.at || at < 0 || at > this.steps.length) return;
    const position = await replay(this, this.boardAt(at), []);
    let paths;
    if (at === this.at + 1) paths = this.steps[this.at].paths;
    if (at === this.at - 1) paths = this.steps[at].paths.map((path) => path.toReversed());
    this.#arrive(at, position, "push", paths);
  }

  /** Take back a move; or, at the start, whatever replaced the game before this one. */
  async undo() {
    const { earlier, later } = this.neighbours;
    const before = earlier.at(-1);
    if (this.at > 0 || !before) return this.goTo(this.at - 1);
    await this.open(before, { earlier: earlier.slice(0, -1), later: [this.record, ...later] });
  }

  async redo() {
    const { earlier, later } = this.neighbours;
    if (this.at < this.steps.length || !later.length) return this.goTo(this.at + 1);
    await this.open(later[0], { earlier: [...earlier, this.record], later: later.slice(1) });
  }

  /**
   * @param {number} at
   * @param {Position} position
   * @param {Entry} entry
   * @param {Paths} [moved]
   */
  #arrive(at, position, entry, moved) {
    this.at = at;
    this.position = position;
    store(this.record, this.neighbours, entry);
    tell("refused", "");
    tell("notice", "");
    changed(moved);
  }
}

export const game = new Game();

/**
 * The legal move with a name, in the notation that is shown.
 * @param {string | undefined} name
 */
export const moveNamed = (name) => game.position.legal_moves.find(({ move }) => move === name);

/**
 * @param {string} puzzle
 * @param {Params} options Those of `sample`.
 * @returns {Promise<string>}
 */
export async function randomBoard(puzzle, options) {
  const { boards } = await ask(`sample/${puzzle}`, options, jobSignal());
  if (!boards.length)
    throw new Error("no such board was found in the time; try a shorter distance");
  return boards[0];
}
