// A puzzle under a metric and a notation, which group and spell steps and never change them.
//
// Nothing in this folder touches the DOM, so a test runs it in Node against Python's rules.

import { peg } from "./peg.js";
import { withPieces } from "./position.js";
import { slide } from "./slide.js";
import { square } from "./square.js";

/** @import {Move, Position, PuzzleRules, Step} from "../types.js" */

/** @type {Record<string, PuzzleRules>} */
export const PUZZLE_RULES = { slide, square, peg };

export class Rules {
  /** @param {{puzzle: string, metric: string, notation?: string}} options */
  constructor({ puzzle, metric, notation }) {
    this.puzzle = puzzle;
    this.own = PUZZLE_RULES[puzzle];
    this.metric = metric;
    this.isMulti = metric === "multi";
    this.defaultNotation = Object.keys(this.own.notations)[0];
    this.notation = notation ?? this.defaultNotation;
  }

  /** @type {(before: Position, steps: Step[], notation?: string) => string} */
  spell = (before, steps, notation = this.defaultNotation) =>
    this.own.notations[notation](before, steps, this.isMulti);

  /** @type {(before: Position, steps: Step[]) => Move} */
  move = (before, steps) => ({
    steps,
    key: this.spell(before, steps),
    name: this.spell(before, steps, this.notation),
    before,
    after: withPieces(before, this.own.piecesAfter(before, steps)),
  });

  /** @param {Position} position */
  legalMoves(position) {
    return this.own.legalMoves(position, this.isMulti).map((steps) => this.move(position, steps));
  }

  /**
   * The moves that puzzlebase has named, in this metric and the default notation.
   * @param {Position} start
   * @param {string[]} keys
   */
  read(start, keys) {
    let position = start;
    return keys.map((key) => {
      const legal = this.own.legalMoves(position, this.isMulti);
      const steps = legal.find((each) => this.spell(position, each) === key);
      if (!steps) throw new Error(`${key} is not a legal move on ${position.text}`);
      const move = this.move(position, steps);
      position = move.after;
      return move;
    });
  }

  /**
   * A game's line with the steps of one more gesture or move.
   * @param {Position} start
   * @param {Step[]} line
   * @param {Step[]} steps
   * @param {boolean} mayJoin Whether they may lengthen the last move.
   */
  extended(start, line, steps, mayJoin = true) {
    const last = line.slice(line.findLastIndex((step) => !step.goesOn));
    const joins = mayJoin && last.length > 0 && this.own.joins(start, last, steps);
    return [...line, ...steps.map((step, index) => ({ ...step, goesOn: joins || index > 0 }))];
  }

  /**
   * A game's line as the moves of the metric.
   * @param {Position} start
   * @param {Step[]} line
   */
  measured(start, line) {
    /** @type {Move[]} */
    const moves = [];
    let first = 0;
    for (let end = 1; end <= line.length; end++) {
      if (this.isMulti && line[end]?.goesOn) continue;
      moves.push(this.move(moves.at(-1)?.after ?? start, line.slice(first, end)));
      first = end;
    }
    return moves;
  }
}
