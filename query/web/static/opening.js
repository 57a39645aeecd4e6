// The ways to begin a game: a link, a tab, a pasted board or solve, a random board, a size or a goal.

import { messageOf, report, tell } from "./banner.js";
import { counted } from "./board/dom.js";
import { askFor } from "./dialog.js";
import { setMode } from "./editing.js";
import { linkParams } from "./links.js";
import { capitalised } from "./page.js";
import { NAMED_GOAL, PUZZLES } from "./puzzles.js";
import { boardsLike, randomBoard, readGame, readSolve } from "./reading.js";
import { begin, close, game, isOpen, newOpening, open, restore, resume } from "./session.js";
import { notationTitle } from "./words.js";

/** @import {Reading} from "./reading.js" */
/** @import {Field, Params} from "./types.js" */

/** The parts of a link that say what its board is, and what it is played under. */
const LINK_OPTIONS = ["goal", "finish", "metric", "size", "order", "symbols"];

/** @param {string[]} notices */
function tellNotices(notices) {
  if (notices.length) tell("notice", notices.map(capitalised).join(". "));
}

/** @param {Reading} reading */
function beginRead({ record, notices }) {
  setMode("play");
  begin(record);
  tellNotices(notices);
}

/** @type {(params: Params, signal: AbortSignal) => Promise<Reading>} Under the game's options. */
function read(params, signal) {
  const { puzzle, options } = game.record;
  return readGame(puzzle, { ...game.question, shown_in: options.notation, ...params }, signal);
}

/**
 * @param {Params} link
 * @param {AbortSignal} signal
 * @param {"push" | "replace"} entry
 */
async function openLink(link, signal, entry = "replace") {
  const puzzle = link.puzzle || Object.keys(PUZZLES)[0];
  if (!Object.hasOwn(PUZZLES, puzzle)) {
    throw new Error(`no puzzle is called ${puzzle}; choose one above`);
  }
  const options = Object.fromEntries(LINK_OPTIONS.map((name) => [name, link[name]]));
  const isShaped = link.size || /[\s/]/.test(link.goal ?? "");
  const board =
    link.board ||
    (isShaped ? await randomBoard(puzzle, options, signal) : PUZZLES[puzzle].firstBoard);
  const params = { ...options, board, shown_in: link.notation?.toLowerCase() };
  /** @param {string[]} moves */
  const readWith = (moves) => readGame(puzzle, { ...params, moves: moves.join(" ") }, signal);
  const moves = link.moves?.split(/[\s,]+/).filter(Boolean) ?? [];
  const { record, notices } = await readWith(moves);
  const played = /^\d+$/.test(link.at) ? (await readWith(moves.slice(0, +link.at))).record : record;
  open({ record: { ...record, tree: { ...record.tree, at: played.tree.line.length } } }, entry);
  tellNotices(notices);
}

/** Show what the address bar says. */
export function followLink() {
  setMode("play");
  if (history.state?.shelves) return restore(history.state);
  openLink(linkParams(), newOpening()).catch((error) => {
    if (messageOf(error)) close();
    report(error);
  });
}

/** @param {string} puzzle Go to its game, or to its first board if it has had none. */
export function openTab(puzzle) {
  const signal = newOpening();
  if (isOpen() && puzzle === game.record.puzzle) return;
  setMode("play");
  if (!resume(puzzle)) openLink({ puzzle }, signal, "push").catch(report);
}

/**
 * A board, and every field that a message about it may name.
 * @param {Params} given
 * @returns {Field[]}
 */
function boardFields(given, { target, readingOptions } = game.about) {
  const fields = [
    { name: "board", label: "Board, in any form that puzzlebase reads", rows: 4 },
    ...readingOptions,
    { name: target, label: `${capitalised(target)}, if it is to change` },
  ];
  return fields.map((field) => ({ ...field, value: given[field.name] }));
}

/** Offer each part of a link that could not be opened, for correction. */
export function askToMend() {
  const link = linkParams();
  const puzzle = Object.hasOwn(PUZZLES, link.puzzle) ? link.puzzle : Object.keys(PUZZLES)[0];
  const fields = boardFields(link, PUZZLES[puzzle]);
  for (const name of [...LINK_OPTIONS, "notation", "moves"]) {
    const isMissing = link[name] && !fields.some((field) => field.name === name);
    if (isMissing) fields.push({ name, label: capitalised(name), value: link[name] });
  }
  askFor("Correct the link", fields, (given, signal) =>
    openLink({ ...link, ...given, puzzle }, signal),
  );
}

/**
 * A pasted board. It keeps the last goal if it can reach for it, and the finish if it has the shape.
 * @param {Params} given
 * @param {AbortSignal} signal
 */
async function readPasted(given, signal) {
  if (!given.board?.trim()) throw new Error("the board is empty; type or paste one");
  const { about, question, start, isPeg } = game;
  const keeping = read(given, signal);
  if (given[about.target] || !question[about.target]) return keeping;
  const kept = await keeping.catch(() => null);
  const isSameShape = kept?.record.start.replaceAll("o", ".") === start.text.replaceAll("o", ".");
  if (kept && (!isPeg || isSameShape)) return kept;
  return read({ ...given, [about.target]: "" }, signal).catch(() => keeping);
}

/** @type {(given: Params, signal: AbortSignal) => Promise<void>} */
async function openPasted(given, signal) {
  const reading = await readPasted(given, signal);
  if (reading.advice?.includes("Order") && !/[/\n]/.test(given.board.trim())) {
    reading.notices.push("if these tiles are listed column by column, say so under Paste");
  }
  beginRead(reading);
}

/** @type {(board: string, error?: string) => void} */
export const askForBoard = (board, error) =>
  askFor("Paste a board", boardFields({ board }), openPasted, error);

/** @param {string} board Pasted on the page. If it is refused, the dialog holds it for correction. */
export function paste(board) {
  if (!isOpen()) return void openLink({ ...linkParams(), board }, newOpening()).catch(report);
  openPasted({ board }, newOpening()).catch((error) => {
    if (messageOf(error)) askForBoard(board, messageOf(error));
  });
}

/** @type {typeof openPasted} Open a solve at its start, as far as it is legal. */
async function openSolve({ moves, ...given }, signal) {
  if (!moves) throw new Error("there are no moves; type or paste them");
  const { record, notices } = await readPasted(given, signal);
  const { goal = "", finish = "" } = record.options;
  const params = { ...game.question, goal, finish, board: record.start };
  const { notation: chosen } = game.rules;
  const review = await readSolve(record.puzzle, { ...params, moves, notation: chosen }, signal);
  const { notation, steps, verdict, reason } = review;
  if (!steps.length) throw new Error(reason);
  const legal = { ...params, moves: steps.map((step) => step.move).join(", "), notation };
  if (notation !== chosen) notices.push(`the moves were read as "${notationTitle(notation)}"`);
  if (verdict === "illegal") {
    // The reason numbers the moves as they were written, and the page as the metric counts them.
    const fault = reason.replace(/^move \d+ is illegal: /, "");
    notices.push(`the solve is cut short after ${counted(steps.length, "legal move")}: ${fault}`);
  }
  beginRead({ ...(await read({ ...legal, shown_in: notation }, signal)), notices });
}

export function askForSolve() {
  const label = `Moves, as "${notationTitle(game.rules.notation)}" or in another notation`;
  const fields = boardFields({ board: game.start.text.replaceAll("/", "\n") });
  askFor("Review a solve", [{ name: "moves", label, rows: 3 }, ...fields], openSolve);
}

export function askForRandom() {
  const label = "Distance: a number of moves, or a range such as 1-10";
  const field = { name: "distance", label, example: "any" };
  askFor("A random board", [field], async ({ distance = "" }, signal) => {
    const options = boardsLike(game, distance.replace(/^any$/i, ""));
    await openBoard({ board: await randomBoard(game.record.puzzle, options, signal) }, signal);
  });
}

/** @type {typeof openPasted} Given a board that needs no comment, and the options that change. */
export const openBoard = async (params, signal) => beginRead(await read(params, signal));

/** @type {typeof openPasted} Begin on a random board, given a size or a goal, or both. */
export async function openRandom(given, signal) {
  const last = game.question.goal ?? "";
  const { size = "", goal = NAMED_GOAL.test(last) ? last : "" } = given;
  const board = await randomBoard(game.record.puzzle, { ...game.question, goal, size }, signal);
  await openBoard({ board, goal }, signal);
}

/** @type {typeof openPasted} Keep the game under another goal, unless that has other tiles. */
export async function setGoal({ goal = "", size = "" }, signal) {
  const kept = await read({ board: game.start.text, goal, size }, signal).catch(() => null);
  signal.throwIfAborted();
  if (kept) {
    const { tree, options } = game.record; // as they are now, since play went on meanwhile
    const { goal: _, ...others } = options;
    return open({
      record: { ...kept.record, tree, options: { ...kept.record.options, ...others } },
    });
  }
  await openRandom({ goal, size: NAMED_GOAL.test(goal) ? game.size : size }, signal);
  tell("notice", "this goal has other tiles, so here is a new board. Undo brings back the last");
}
