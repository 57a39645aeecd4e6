// The ways to begin a game: a link, a tab, a pasted board or solve, a random board or another goal.

import { messageOf, report, tell } from "./banner.js";
import { counted } from "./board/dom.js";
import { holesOf } from "./board/rules/peg.js";
import { askFor } from "./dialog.js";
import { setMode } from "./editing.js";
import { linkParams } from "./links.js";
import { capitalised, inRows } from "./page.js";
import { NAMED_GOAL, PUZZLES } from "./puzzles.js";
import { cancelReading, randomBoard, readGame, readSolve, unlessCancelled } from "./reading.js";
import { begin, change, close, game, isOpen, open, restore, resume } from "./session.js";
import { notationTitle } from "./words.js";

/** @import {Reading} from "./reading.js" */
/** @import {Entry, Params} from "./types.js" */

/** The parts of a link that say what its board is, and what it is played under. */
const LINK_OPTIONS = ["goal", "finish", "metric", "size", "order", "symbols"];

/** @type {(names: string[], params?: Params) => Params} Empty where it has none. */
const picked = (names, params) => Object.fromEntries(names.map((n) => [n, params?.[n] ?? ""]));

/** @param {Reading} reading */
function show({ record, notices }, enter = begin) {
  setMode("play");
  enter(record);
  if (enter === begin) scrollTo(0, 0); // on a phone, the tools are below the board
  if (notices.length) tell("notice", notices.map(capitalised).join(". "));
}

/** @param {Params} params A board, and whatever differs from the game's options. */
function read(params) {
  const { puzzle, options } = game.record;
  return readGame(puzzle, { ...game.question, shown_in: options.notation, ...params });
}

/** @type {(link: Params, entry?: Entry) => Promise<void>} */
async function openLink(link, entry = "replace") {
  const puzzle = link.puzzle || "slide";
  if (!Object.hasOwn(PUZZLES, puzzle)) throw new Error(`no puzzle is called ${puzzle}`);
  const options = picked(LINK_OPTIONS, link);
  const isShaped = link.size || /[\s/]/.test(options.goal);
  let { board } = link;
  board ||= isShaped ? await randomBoard(puzzle, options) : PUZZLES[puzzle].firstBoard;
  const params = { ...options, board, shown_in: link.notation?.toLowerCase() };
  /** @param {string[]} moves */
  const readWith = (moves) => readGame(puzzle, { ...params, moves: moves.join(" ") });
  const moves = link.moves?.split(/[\s,]+/).filter(Boolean) ?? [];
  const whole = await readWith(moves);
  const played = /^\d+$/.test(link.at) ? await readWith(moves.slice(0, Number(link.at))) : whole;
  const tree = { ...whole.record.tree, at: played.record.tree.line.length };
  show(whole, (record) => open({ games: [{ ...record, tree }], index: 0 }, entry));
}

/** Show what the address bar says. */
export function followLink() {
  cancelReading();
  setMode("play");
  if (history.state?.shelves) return restore(history.state);
  openLink(linkParams()).catch((error) => {
    if (messageOf(error)) close();
    report(error);
  });
}

/** @param {string} puzzle Go to its game, or to its first board if it has had none. */
export function openTab(puzzle) {
  cancelReading();
  if (isOpen() && puzzle === game.record.puzzle) return;
  setMode("play");
  if (!resume(puzzle)) openLink({ puzzle }, "push").catch(report);
}

/** Offer each part of a link that could not be opened, for correction. */
export function askToMend() {
  const link = linkParams();
  const puzzle = Object.hasOwn(PUZZLES, link.puzzle) ? link.puzzle : "slide";
  const fields = { ...picked(PUZZLES[puzzle].boardFields), ...link };
  askFor("Correct the link", fields, (given) => openLink({ ...link, ...given, puzzle }));
}

/** @param {Params} fields The last goal is kept if the board has its tiles, a finish its shape. */
async function readPasted(fields) {
  const given = Object.fromEntries(Object.entries(fields).filter(([, text]) => text));
  if (!given.board) throw new Error("the board is empty; type or paste one");
  const { target, question, start, isPeg } = game;
  const keeping = read(given);
  if (given[target] || !question[target]) return keeping;
  const kept = await keeping.catch(unlessCancelled);
  const isSameShape = kept?.record.start.replaceAll("o", ".") === start.text.replaceAll("o", ".");
  if (kept && (!isPeg || isSameShape)) return kept;
  return (await read({ ...given, [target]: "" }).catch(unlessCancelled)) ?? keeping;
}

/** @param {Params} given */
async function openPasted(given) {
  const reading = await readPasted(given);
  if (reading.advice?.includes("Order") && !/[/\n]/.test(given.board.trim())) {
    reading.notices.push("if these tiles are listed column by column, say so under Paste");
  }
  show(reading);
}

export function askForBoard(board = inRows(game.position), error = "") {
  askFor("Paste a board", picked(game.about.boardFields, { board }), openPasted, error);
}

/** @param {string} board Pasted on the page. If it is refused, the dialog holds it for correction. */
export function paste(board) {
  cancelReading();
  if (!isOpen()) return openLink({ ...linkParams(), board }).catch(report);
  openPasted({ board }).catch((error) => messageOf(error) && askForBoard(board, messageOf(error)));
}

/** @param {Params} fields Open a solve at its start, as far as it is legal. */
async function openSolve({ moves, ...given }) {
  if (!moves) throw new Error("there are no moves; type or paste them");
  const { record, notices } = await readPasted(given);
  const params = { ...picked(LINK_OPTIONS, record.options), board: record.start };
  const review = await readSolve(record.puzzle, {
    ...params,
    moves,
    notation: game.rules.notation,
  });
  const { notation, steps, verdict, reason } = review;
  if (!steps?.length) throw new Error(reason);
  if (notation !== game.rules.notation) notices.push(`read as "${notationTitle(notation)}"`);
  if (verdict === "illegal") {
    // The reason numbers the moves as they were written, and the page as the metric counts them.
    const fault = reason.replace(/^move \d+ is illegal: /, "");
    notices.push(`the solve is cut short after ${counted(steps.length, "legal move")}: ${fault}`);
  }
  const legal = steps.map((step) => step.move).join(", ");
  show({ ...(await read({ ...params, moves: legal, notation, shown_in: notation })), notices });
}

export function askForSolve() {
  const fields = picked(["moves", ...game.about.boardFields], { board: inRows(game.start) });
  askFor("Review a solve", fields, openSolve);
}

/** @param {Params} params A board, and the options that change. */
export const openBoard = async (params) => show(await read(params));

/** @param {Params} given A size, a goal, or both. A goal that is a board fits no other size. */
export async function openRandom({ size, goal }) {
  goal ??= NAMED_GOAL.test(game.question.goal) ? game.question.goal : "";
  const board = await randomBoard(game.record.puzzle, { ...game.question, goal, size });
  await openBoard({ board, goal });
}

export function askForRandom() {
  const { record, question, start, size, isPeg } = game;
  // A peg board is sure to be won only if it is drawn for a distance, so "any" is every one.
  const anyLevel = { distance: `1-${Math.max(holesOf(start).length - 2, 1)}`, metric: "single" };
  const [like, any] = isPeg ? [{ shape: start.text }, anyLevel] : [{ size }, {}];
  askFor("A random board", { distance: "" }, async ({ distance }) => {
    const wanted = /^\s*(any)?\s*$/i.test(distance) ? any : { distance };
    const options = /** @type {Params} */ ({ ...question, ...like, ...wanted });
    await openBoard({ board: await randomBoard(record.puzzle, options) });
  });
}

/** @param {Params} given Keep the game under another goal, unless that has other tiles. */
export async function setGoal({ goal, size }) {
  const kept = await read({ board: game.start.text, goal, size }).catch(unlessCancelled);
  if (kept) return change({ ...kept.record, tree: game.record.tree });
  await openRandom({ goal, size: NAMED_GOAL.test(goal) ? game.size : size });
  tell("notice", "this goal has other tiles, so here is a new board. Undo brings back the last");
}
