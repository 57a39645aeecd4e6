// A game as a URL, and as an entry of the browser's history.

/** @import {Game} from "./game.js" */

/** Browsers refuse a flood of entries, as from a key held down. This is long enough to wait. */
const RETRY_MILLISECONDS = 500;
let retry = 0;

/** The parameters in the address bar. */
export const linkParams = () => Object.fromEntries(new URLSearchParams(location.search));

/** @param {Game} game */
function link({ record, rules, moves, stops, played, isInsideMove }) {
  const { puzzle, start, options, tree } = record;
  const keys = moves.map(({ key }) => key);
  let at = played;
  if (isInsideMove) {
    // `at` counts the moves as they are written, so this one is written a step at a time.
    const { before, steps } = moves[played - 1];
    keys.splice(played - 1, 1, ...steps.map((step) => rules.spell(before, [step])));
    at += tree.at - stops[played - 1] - 1;
  }
  const parts = Object.entries({ puzzle, board: start, ...options, moves: keys.join(",") });
  const params = new URLSearchParams(parts.filter(([, value]) => value));
  if (at < keys.length) params.set("at", String(at));
  return `?${String(params).replace(/%2F|%2C|%3A/g, decodeURIComponent)}`;
}

/**
 * @param {Game} game
 * @param {object} state All that a reload or Back needs, so that neither asks the server.
 * @param {import("./types.js").Entry} entry
 */
export function store(game, state, entry) {
  const url = link(game);
  clearTimeout(retry);
  try {
    history[entry === "push" ? "pushState" : "replaceState"](state, "", url);
  } catch {
    // Some browsers refuse with an error, and others in silence.
  }
  if (location.search !== url) retry = setTimeout(store, RETRY_MILLISECONDS, game, state, entry);
}
