// The shapes that the page's modules share. Those of the API's replies are in /openapi.json.

/**
 * @typedef {Record<string, string>} Params
 * @typedef {"push" | "replace"} Entry How a change enters the browser's history.
 * @typedef {{steps: import("./board/types.js").Step[], sign: number}} Moved With -1, undone.
 * @typedef {{moves: number, pegs: number, isFatal: boolean}} Loss What a move threw away.
 * @typedef {{first: number, last: number, shorter: string[]}} Stretch Its moves count from 1.
 * @typedef {{histogram: number[], parameters: {kind: string}}} Table
 *
 * @typedef {object} Answer Its moves are in the default notation.
 * @property {"optimal" | "unsolvable" | "unproven"} status
 * @property {number | null} distance
 * @property {string[] | null} moves
 * @property {string | null} source
 * @property {number | null} [pegs_left]
 * @property {number} [lower_bound]
 * @property {number} [moves_lower_bound]
 *
 * @typedef {object} Review
 * @property {string} verdict
 * @property {string} reason
 * @property {string} notation
 * @property {number | null} distance
 * @property {string[] | null} best_line
 * @property {{move: string, remaining: number | null, lost: number | null, proven: boolean}[]} steps
 * @property {Stretch[]} stretches
 *
 * @typedef {object} GameRecord A game as plain data.
 * @property {string} puzzle
 * @property {string} start
 * @property {string | null} [goal] As a board, where the server states one.
 * @property {string[]} [notations] Those that the server reads.
 * @property {Params} options `goal`, `finish`, `metric` and `notation`; empty unless chosen.
 * @property {import("./board/rules/tree.js").Tree} tree
 * @property {import("./board/types.js").Vector} [corner] Where drawing holes has moved its first cell.
 */

export {};
