// The ways to begin a game: a link, a pasted board or solve, or a random one.

import { ask } from "./api.js";
import { act, pause } from "./autoplay.js";
import { messageOf, tell } from "./banner.js";
import { changed } from "./changes.js";
import { askFor } from "./dialog.js";
import { capitalised } from "./dom.js";
import { game, randomBoard } from "./game.js";
import { FIRST_PUZZLE, PUZZLES, puzzle } from "./puzzles.js";
import { clearQueue, enqueue, jobSignal } from "./queue.js";
import { linkParams, readRecord, storedNeighbours, withLaterMoves } from "./record.js";
import { adopt, askReview } from "./review.js";

/** @import {Field, Params, Position} from "./types.js" */

/** The parts of a link that may be what is wrong with it, beside its board. */
const MENDABLE = ["goal", "finish", "metric", "notation", "moves"];

/** @param {string[]} notices */
const tellNotices = (notices) => tell("notice", notices.map(capitalised).join(". "));

/** @param {Params} params */
async function openLink(params) {
  const record = readRecord({ ...params, puzzle: params.puzzle || FIRST_PUZZLE });
  const rules = PUZZLES.get(record.puzzle);
  if (!rules) throw new Error(`no puzzle is called ${record.puzzle}; choose one above`);
  if (!record.board) {
    const isShaped = params.size || /[\s/]/.test(params.goal ?? "");
    record.board = isShaped ? await randomBoard(record.puzzle, record.options) : rules.firstBoard;
  }
  tellNotices(await game.open(withLaterMoves(record, game.record), storedNeighbours(), "replace"));
}

/** Show what the address bar says, whatever was waiting to happen. */
export function followLink() {
  pause();
  clearQueue();
  const params = linkParams();
  enqueue(async () => {
    try {
      await openLink(params);
    } catch (error) {
      if (messageOf(error)) game.close(params.puzzle || FIRST_PUZZLE);
      throw error;
    }
  });
}

/**
 * @param {string} board
 * @param {Params} given
 * @returns {Field[]}
 */
function boardFields(board, given = {}) {
  const label = "Board, in any form that puzzlebase reads";
  return [
    { name: "board", label, value: board, rows: 5 },
    ...puzzle().readingOptions.map((field) => ({ ...field, value: given[field.name] })),
  ];
}

/** Offer each part of a link that could not be opened, for correction. */
export function askToMend() {
  const params = linkParams();
  const parts = MENDABLE.filter((name) => params[name]);
  const fields = [
    ...boardFields(params.board ?? "", params),
    ...parts.map((name) => ({ name, label: capitalised(name), value: params[name] })),
  ];
  const name = PUZZLES.has(game.puzzle) ? game.puzzle : FIRST_PUZZLE;
  askFor("Correct the link", fields, (given) => openLink({ ...params, ...given, puzzle: name }));
}

/**
 * Begin on a pasted board. The last game's goal or finish is kept only if the board can have it.
 * @param {string} board
 * @param {(changes: Params) => Promise<string[]>} begin Given options to change; returns notices.
 */
async function beginPasted(board, begin) {
  if (!board.trim()) throw new Error("the board is empty; type or paste one");
  const { target } = puzzle();
  try {
    tellNotices(await begin({}));
  } catch (error) {
    if (!game.options[target] || !messageOf(error)) throw error;
    const notices = await begin({ [target]: "" }).catch(() => null);
    if (!notices) throw error;
    tellNotices([...notices, `the last ${target} does not fit this board, and was dropped`]);
  }
}

/** @param {Params} given */
function openPasted({ board, ...given }) {
  const filled = Object.fromEntries(Object.entries(given).filter(([, text]) => text.trim()));
  return beginPasted(board, (changes) => game.begin(board, { ...changes, ...filled }));
}

/**
 * @param {string} text
 * @param {string} [error]
 */
export function askForBoard(text, error) {
  const name = puzzle().target;
  const target = { name, label: `${capitalised(name)}, if it is to change` };
  askFor("Paste a board", [...boardFields(text), target], openPasted, error);
}

/**
 * Open text that was pasted on the page. If it is refused, the dialog holds it for correction.
 * @param {string} board
 */
export function paste(board) {
  act(async () => {
    try {
      await (game.isOpen ? openPasted({ board }) : openLink({ ...linkParams(), board }));
    } catch (error) {
      if (!game.isOpen || !messageOf(error)) throw error;
      askForBoard(board, messageOf(error));
    }
  });
}

/**
 * Open a solve at its start, as far as it is legal, with its mistakes marked. It returns notices.
 * @param {string} board
 * @param {string} moves
 * @param {Params} changes To the game's options.
 */
async function openSolve(board, moves, changes) {
  if (!moves.trim()) throw new Error("there are no moves; type or paste them");
  const review = await askReview({ ...changes, board, moves, notation: "auto" }, jobSignal());
  if (!review.steps.length) throw new Error(review.reason);
  const options = { ...changes, notation: review.notation };
  const legal = review.steps.map((step) => step.move).join(", ");
  const params = { ...game.options, ...options, board, moves: legal };
  /** @type {Position} */
  const { steps } = await ask(`game/${game.puzzle}`, params, jobSignal());
  const names = steps.map((step) => step.default_name);
  const notices = await game.begin(board, options, names);
  adopt(review);
  changed();
  return [...notices, review.reason];
}

export function askForSolve() {
  const start = game.start.replaceAll("/", "\n");
  const fields = [
    { name: "moves", label: "Moves, in any notation", rows: 5 },
    { name: "board", label: "Board that they start from", value: start, rows: 4 },
  ];
  askFor("Review a solve", fields, ({ board, moves }) =>
    beginPasted(board, (changes) => openSolve(board, moves, changes)),
  );
}

export function askForRandom() {
  const label = "Distance: a number of moves, or a range such as 10-20";
  const field = { name: "distance", label, value: puzzle().usualDistance(), example: "any" };
  askFor("A random board", [field], async ({ distance }) => {
    const options = { ...game.options, ...puzzle().sampling(distance.trim()) };
    await game.begin(await randomBoard(game.puzzle, options));
  });
}
