// What is known of the game's boards, and the questions that add to it.
//
// Answers are kept by board, and only ever improve. So a late reply can't be taken for another
// position's, and the best line found is not lost by moving along it.

import { afterMove, combined, loss, throughMove } from "./answers.js";
import { ask } from "./api.js";
import { messageOf, report } from "./banner.js";
import { changed } from "./changes.js";
import { game } from "./game.js";
import { isReviewed, reviewedLoss, reviewGame } from "./review.js";

/** @import {Answer, Hint, Params, Position} from "./types.js" */

/** A first value is shown after at most this much search, while the moves' values take longer. */
const FIRST_LOOK = { time_limit: "1" };
/** Enough for a bound, and over before a line that plays itself has gone far. */
const GLANCE = { time_limit: "0.2" };

class Analysis {
  /** Whether the server refused to answer for this position. */
  hasFailed = false;

  /** @type {Map<string, Answer>} */ #answers = new Map();
  /** @type {Map<string, Map<string, string>>} For each hinted board, where each move leads. */
  #successors = new Map();
  /** The puzzle and the options that the answers are for. */
  #rules = "";
  /** @type {Position | null} */ #position = null;
  #isHurried = false;
  #isGlancing = false;
  #thinking = new AbortController();

  /** @param {string | undefined} board */
  answerFor(board) {
    return this.#answers.get(board ?? "") ?? null;
  }

  /**
   * The board after each move, once the moves' values are known.
   * @param {string} board
   */
  successorsOf(board) {
    return this.#successors.get(board) ?? null;
  }

  /**
   * What a move of the game lost, taken on its own, where that is proven.
   * @param {number} from The place in the game at which it is made.
   */
  lossOf(from) {
    const [before, after] = [game.boardAt(from), game.boardAt(from + 1)];
    return loss(this.answerFor(before), this.answerFor(after)) ?? reviewedLoss(from);
  }

  /**
   * Turn to the game's position, if it is a new one.
   * @param {boolean} isPlaying Whether a line is playing itself, and would overtake a search.
   */
  follow(isPlaying) {
    const isHurried = isPlaying && !game.position.table;
    if (game.position === this.#position && isHurried === this.#isHurried) return;
    const { rules } = game;
    if (rules !== this.#rules) {
      this.#answers = new Map();
      this.#successors = new Map();
    }
    this.#rules = rules;
    this.#position = game.position;
    this.#isHurried = isHurried;
    this.hasFailed = false;
    this.#thinking.abort();
    this.#thinking = new AbortController();
    if (!game.isOpen) return;
    this.#carryForward(game.at - 1);
    this.#shareWithSuccessors(game.position.board);
    (isHurried ? this.#glance() : this.#evaluate(this.#thinking.signal)).catch((error) => {
      this.hasFailed ||= Boolean(messageOf(error));
      report(error);
      changed();
    });
  }

  /**
   * @param {string} board
   * @param {Answer} answer
   */
  #learn(board, answer) {
    const known = this.#answers.get(board);
    this.#answers.set(board, combined(known, answer));
  }

  /**
   * Pass what is known of a board along the moves that were played from it.
   * @param {number} from
   */
  #carryForward(from) {
    for (let at = Math.max(from, 0); at < game.at; at++) {
      const [before, { move, board }] = [this.answerFor(game.boardAt(at)), game.steps[at]];
      const after = before && afterMove(before, move);
      const isWorthKnowing =
        after?.moves || after?.status === "unsolvable" || this.answerFor(board);
      if (after && isWorthKnowing) this.#learn(board, after);
    }
  }

  /**
   * Make a board's answer and its moves' agree: each side gets the other's lines and bounds.
   * @param {string} board
   */
  #shareWithSuccessors(board) {
    const successors = [...(this.successorsOf(board) ?? [])];
    for (const [move, next] of successors) {
      const after = this.answerFor(next);
      if (!after?.moves) continue;
      const unbounded = { lower_bound: 0, moves_lower_bound: undefined };
      this.#learn(board, { ...throughMove(after, move), ...unbounded, status: "unproven" });
    }
    const own = this.answerFor(board);
    for (const [move, next] of successors) if (own) this.#learn(next, afterMove(own, move));
  }

  /**
   * Learn the position's value, then its moves', then what the game's moves have lost.
   * @param {AbortSignal} signal
   */
  async #evaluate(signal) {
    /** @param {string} board */
    const lookAt = async (board) => {
      if (this.answerFor(board)) return;
      this.#learn(board, await this.#ask("solve", { board, ...FIRST_LOOK }, signal));
      changed();
    };
    const { board } = game.position;
    await lookAt(board);
    if (!this.successorsOf(board)) {
      /** @type {Hint} */
      const { options, ...answer } = await this.#ask("hint", { board }, signal);
      this.#learn(board, answer);
      for (const option of options) {
        this.#learn(option.board, option.is_best ? { ...option, status: "optimal" } : option);
      }
      this.#successors.set(board, new Map(options.map((option) => [option.move, option.board])));
      this.#shareWithSuccessors(board);
      changed();
    }
    await lookAt(game.boardAt(Math.max(game.at - 1, 0)));
    if (isReviewed() || game.steps.every((_, from) => this.lossOf(from))) return;
    await reviewGame(signal);
    changed();
  }

  /**
   * Renew the bound while a line plays itself. Carried along, it would only fall by one a move.
   * @returns {Promise<void>}
   */
  async #glance() {
    const [{ board }, { at }, rules] = [game.position, game, this.#rules];
    if (this.#isGlancing || this.answerFor(board)?.status !== "unproven") return;
    this.#isGlancing = true;
    try {
      const answer = await this.#ask("solve", { board, ...GLANCE }, new AbortController().signal);
      if (rules !== this.#rules) return;
      this.#learn(board, answer);
      this.#carryForward(at);
      changed();
    } finally {
      this.#isGlancing = false;
    }
    if (this.#isHurried && game.position.board !== board) await this.#glance();
  }

  /**
   * @param {string} question
   * @param {Params} params
   * @param {AbortSignal} signal
   */
  #ask(question, params, signal) {
    return ask(`${question}/${game.puzzle}`, { ...game.options, ...params }, signal);
  }
}

export const analysis = new Analysis();
