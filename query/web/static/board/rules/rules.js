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

/** @type {(steps: Step[], joins: boolean) => Step[]} */
const marked = (steps, joins) => steps.map((step, at) => ({ ...step, goesOn: joins || at > 0 }));

export class Rules {
  /**
   * @param {string} puzzle
   * @param {string} metric
   * @param {string} [notation]
   */
  constructor(puzzle, metric, notation) {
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

  /** @type {(start: Position, keys: string[]) => string[]} Their names in the notation shown. */
  respell = (start, keys) =>
    this.notation === this.defaultNotation ? keys : this.read(start, keys).map(({ name }) => name);

  /** @type {(start: Position, line: Step[], steps: Step[]) => Step[]} After one more gesture. */
  extended = (start, line, steps) => {
    const last = line.slice(line.findLastIndex((step) => !step.goesOn));
    return [...line, ...marked(steps, last.length > 0 && this.own.joins(start, last, steps))];
  };

  /** @type {(start: Position, keys: string[]) => Step[]} As `read`, for a game's line. */
  readLine = (start, keys) => {
    const moves = this.read(start, keys).map(({ steps }) => steps);
    // Under `multi` puzzlebase has already joined all that it counts as one move.
    if (this.isMulti) return moves.flatMap((steps) => marked(steps, false));
    return moves.reduce((line, steps) => this.extended(start, line, steps), []);
  };

  /** @type {(start: Position, line: Step[]) => Move[]} A line as the moves of the metric. */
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
