// A game: a start and the steps played since. It knows nothing of the page.

import { pegGoal } from "../../../web/static/board/rules/peg.js";
import { readPosition, withPieces } from "../../../web/static/board/rules/position.js";
import { Rules } from "../../../web/static/board/rules/rules.js";

/** @import {Header, Tiles} from "../puzzlebase.js" */
/** @import {Position, Scene, Step} from "../../../web/static/board/types.js" */

/** A walk of this many moves for each cell leaves a 7x7 about as far off as a random board. */
const SHUFFLE_MOVES = 200;

/** @type {(header: Tiles, tiles: (number | null)[]) => Position} */
function positionOf({ rows, columns }, tiles) {
  const pieces = tiles.map((tile) => String(tile ?? "?"));
  return withPieces({ rows, columns, isTriangular: false }, pieces);
}

/** A solvable board, from a random walk. @param {Tiles} header */
function shuffled({ goal, finished, moves }) {
  let tiles = finished;
  const isSolved = () => tiles.every((tile, cell) => (goal[cell] ?? tile) === tile);
  // A fixed length would reach only the boards of one parity.
  const length = SHUFFLE_MOVES * tiles.length + Math.round(Math.random());
  // It goes on if it ends on a solved board, but not for ever: a goal may be met by every board.
  for (let step = 0; step < length || (isSolved() && step < 2 * length); step++) {
    const legal = moves.filter(({ blank }) => blank === null || tiles[blank] === 0);
    tiles = legal[Math.floor(Math.random() * legal.length)].sources.map((cell) => tiles[cell]);
  }
  return tiles;
}

/** The board of a game: a peg level, or else a new shuffle. @param {Header} header @param {number} level */
export function dealt(header, level) {
  if (header.kind === "pegs") return header.levels[level % header.levels.length];
  return positionOf(header, shuffled(header)).text;
}

export class Game {
  /**
   * @param {Header} header
   * @param {number} level How many games came before.
   * @param {string} start
   * @param {string[]} played The names of its moves so far.
   */
  constructor(header, level, start, played = []) {
    this.level = level;
    this.rules = new Rules(header.puzzle, header.metric);
    this.start = readPosition(start);
    this.goal =
      header.kind === "pegs"
        ? pegGoal(this.start, header.finish ?? undefined)
        : positionOf(header, header.goal);
    this.line = this.rules.readLine(this.start, played);
    /** The line, as the metric counts it. */
    this.moves = this.rules.measured(this.start, this.line);
  }

  /** @returns {Scene} */
  get scene() {
    const { rules, goal } = this;
    const position = this.moves.at(-1)?.after ?? this.start;
    return { rules, position, goal, legalMoves: rules.legalMoves(position) };
  }

  /** @param {Step[]} steps */
  play(steps) {
    this.line = this.rules.extended(this.start, this.line, steps);
    this.moves = this.rules.measured(this.start, this.line);
  }

  /** Take back some moves, and return their steps. @param {number} count */
  undo(count) {
    const undone = this.moves.splice(-count).flatMap(({ steps }) => steps);
    this.line = this.line.slice(0, this.line.length - undone.length);
    return undone;
  }
}
