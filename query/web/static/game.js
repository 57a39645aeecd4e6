// A game as it is seen: its record, viewed in its metric and notation. It never changes.

import { pegGoal } from "./board/rules/peg.js";
import { readPosition } from "./board/rules/position.js";
import { PUZZLE_RULES, Rules } from "./board/rules/rules.js";
import { inOrder } from "./board/rules/square.js";
import { PUZZLES } from "./puzzles.js";

/** @import {Step} from "./board/types.js" */
/** @import {GameRecord, Params} from "./types.js" */

export class Game {
  /** @param {GameRecord} record */
  constructor(record) {
    const { puzzle, options, tree } = record;
    const { goal = "", finish = "", metric = "", notation: chosen } = options;
    this.record = record;
    this.about = PUZZLES[puzzle];
    this.isPeg = puzzle === "peg";
    /** The option that says how the game must end. */
    this.target = this.isPeg ? "finish" : "goal";
    /** @type {Params} The options that values depend on. They come in the default notation. */
    this.question = { goal, finish, metric };
    /** Those and the puzzle, as a key. */
    this.subject = JSON.stringify([puzzle, this.question]);
    this.start = readPosition(record.start);
    this.size = `${this.start.rows}x${this.start.columns}`;
    const usual = this.isPeg ? pegGoal(this.start, finish) : inOrder(this.start);
    this.goal = record.goal ? readPosition(record.goal) : usual;

    const hasEqualTiles = !this.isPeg && new Set(this.start.pieces).size < this.start.pieces.length;
    /** Those that the server reads and the page can spell on this board. */
    this.notations = (record.notations ?? []).filter(
      (name) => name in PUZZLE_RULES[puzzle].notations && !(name === "number" && hasEqualTiles),
    );
    const [usualNotation] = Object.keys(this.about.notations);
    const notation = this.notations.includes(chosen) ? chosen : usualNotation;
    this.rules = new Rules(puzzle, metric || Object.keys(this.about.metrics)[0], notation);

    /** The moves of the whole line, with those that can be redone. */
    this.moves = this.rules.measured(this.start, tree.line);
    /** For 0, 1, 2... moves, how many steps they are. */
    this.stops = [0];
    for (const [index, { steps }] of this.moves.entries()) {
      this.stops.push(this.stops[index] + steps.length);
    }
    /** How many moves have been played. The last may be played only in part. */
    this.played = this.stops.findIndex((stop) => stop >= tree.at);
    this.isInsideMove = this.stops[this.played] > tree.at;
    const last = this.moves[this.played - 1];
    const steps = tree.line.slice(this.stops[this.played - 1], tree.at);
    this.position = last ? this.rules.move(last.before, steps).after : this.start;
    this.legalMoves = this.rules.legalMoves(this.position);
  }

  /** @type {(steps: Step[]) => Step[]} The path from the start that they make, if played now. */
  pathWith(steps) {
    const { line, at } = this.record.tree;
    return this.rules.extended(this.start, line.slice(0, at), steps);
  }

  /** @type {(steps: Step[]) => boolean} Whether they only lengthen the last move, at no cost. */
  isFree(steps) {
    return this.rules.isMulti && this.pathWith(steps)[this.record.tree.at].goesOn === true;
  }
}
