// A tree of steps with a place in it, kept as its lines from the start. It is plain data that is
// never changed, so the browser's history can hold it.

import { isSame } from "./geometry.js";

/** @import {Step} from "../types.js" */
/**
 * @typedef {object} Tree
 * @property {Step[]} line The line that is being followed.
 * @property {number} at How many of its steps have been played. The rest can be redone.
 * @property {Step[]} main The line that the game was opened with, such as a pasted solve.
 * @property {Step[][]} branches The lines that were left.
 */

/** @type {(main?: Step[], at?: number) => Tree} */
export const newTree = (main = [], at = 0) => ({ line: main, at, main, branches: [] });

/** @type {(first: Step[], second: Step[]) => number} How many steps they share from the start. */
export function sharedSteps(first, second) {
  const fork = first.findIndex(({ from, way, goesOn }, at) => {
    const other = second[at];
    return from !== other?.from || !isSame(way, other.way) || goesOn !== other.goesOn;
  });
  return fork < 0 ? first.length : fork;
}

/**
 * Go to the end of a path from the start: on a line that has it, or else on a new branch.
 * @param {Tree} tree
 * @param {Step[]} path
 * @returns {Tree}
 */
export function visit(tree, path) {
  const lines = [tree.line, tree.main, ...tree.branches];
  const line = lines.find((each) => sharedSteps(path, each) === path.length) ?? path;
  const left = [tree.line, ...tree.branches];
  const branches = left.filter((each) => sharedSteps(each, line) < each.length);
  return { line, at: path.length, main: tree.main, branches };
}
