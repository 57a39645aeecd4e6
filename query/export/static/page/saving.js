// Keeps the game in the browser's storage, so that a reload goes on with it.

import { dealt, Game } from "./game.js";

/** @import {Header, Hints} from "../puzzlebase.js" */

const KEY = `puzzlebase game ${location.pathname}`;

/** What tells one export's games from those of another at the same address. @param {Header} header */
function rulesOf(header) {
  const own = header.kind === "pegs" ? [header.finish, header.levels] : [header.rows, header.goal];
  return JSON.stringify([header.puzzle, header.metric, own]);
}

/** @param {Header} header @param {Game} game */
export function save(header, { level, start, moves }) {
  const played = moves.map(({ key }) => key);
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify({ rules: rulesOf(header), level, start: start.text, played }),
    );
  } catch {
    // Storage is full or forbidden. The game goes on, unsaved.
  }
}

/** The saved game if there is a sound one, or else a new one. @param {Hints} hints */
export function resumed({ header, probe }) {
  try {
    const { rules, level, start, played } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const isOurs = rules === rulesOf(header) && Number.isInteger(level) && level >= 0;
    if (isOurs && probe(start, { limit: 0 }).distance !== null) {
      return new Game(header, level, start, played);
    }
  } catch {
    // Storage is forbidden, or holds a board or a move that is not of this game.
  }
  return new Game(header, 0, dealt(header, 0));
}
