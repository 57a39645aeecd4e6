// The shapes that the modules share. Those of the API's replies are described in /openapi.json.

/**
 * @typedef {object} Cell
 * @property {number} x
 * @property {number} y
 * @property {"tile" | "blank" | "peg" | "hole" | "axis" | "spot"} kind A spot could take a hole.
 * @property {string} label
 * @property {boolean} home
 * @property {string} name
 * @property {boolean} [matters] False for a tile that the goal does not name.
 *
 * @typedef {number[][]} Paths For each piece that moves, the places in `cells` that it visits.
 * @typedef {{move: string, default_name: string, paths: Paths}} Move
 * @typedef {Move & {board: string}} Step A move that was played, and the board after it.
 *
 * @typedef {object} Position The reply of the `game` route.
 * @property {string} start
 * @property {string | null} goal
 * @property {Step[]} steps
 * @property {string} board
 * @property {Cell[]} cells
 * @property {string[]} default_names
 * @property {Move[]} legal_moves
 * @property {string} metric
 * @property {string[]} metrics
 * @property {string} notation
 * @property {string[]} notations
 * @property {string | null} table
 * @property {string | null} advice
 * @property {string[]} notices
 *
 * @typedef {object} Answer
 * @property {"optimal" | "unsolvable" | "unproven"} status
 * @property {number | null} distance
 * @property {string[] | null} moves
 * @property {string | null} source
 * @property {number | null} [pegs_left]
 * @property {number} [lower_bound]
 * @property {number} [moves_lower_bound]
 *
 * @typedef {{first: number, last: number, shorter: string[]}} Stretch Its moves count from 1.
 *
 * @typedef {object} Review
 * @property {string} verdict
 * @property {string} reason
 * @property {string} notation
 * @property {number | null} distance
 * @property {{move: string, remaining: number | null, lost: number | null, proven: boolean}[]} steps
 * @property {Stretch[]} stretches
 *
 * @typedef {Answer & {options: (Answer & {move: string, board: string, is_best: boolean})[]}} Hint
 */

/**
 * @typedef {Record<string, string>} Params
 * @typedef {{x: number, y: number}} Vector In cells, to the right and down.
 * @typedef {{before: number, after: number}} Margins In cells: above and left, below and right.
 * @typedef {{moves: number, pegs: number, isFatal: boolean}} Loss What a move threw away.
 *
 * @typedef {object} GameRecord All that the page is drawn from.
 * @property {string} puzzle
 * @property {string} board The start.
 * @property {Params} options
 * @property {string[]} moves In the default notation.
 * @property {number} at How many of the moves have been played. The rest can be redone.
 *
 * @typedef {object} Choice A legal move, and what is known of it.
 * @property {Move} move
 * @property {Answer | null} after
 * @property {boolean} isFree Whether it only lengthens the last move.
 * @property {boolean} isBest
 * @property {Loss | null} loss
 *
 * @typedef {object} Mark A label on the board, with the value of the best of some moves.
 * @property {Vector} at
 * @property {Move[]} moves
 * @property {string} [sign] What stands before the value.
 * @property {Vector} [points] The way in which its tip points, if it has one.
 * @property {boolean} [isButton] Otherwise a press goes through it, to the piece beneath.
 *
 * @typedef {object} Menu
 * @property {string} label
 * @property {string} value
 * @property {[value: string, text: string][]} choices
 * @property {(value: string) => Promise<unknown>} choose Run in its turn in the queue.
 * @property {() => void} [askForOther] Opens the dialog of a last choice, "Other…".
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [value]
 * @property {string} [example]
 * @property {number} [rows]
 */

/**
 * How one puzzle looks and is handled. Which moves exist, and what they do, comes from the API.
 * Whatever returns a promise is run in its turn in the queue.
 * @typedef {object} Puzzle
 * @property {string} title
 * @property {string} firstBoard
 * @property {string} howToPlay
 * @property {string} howToEdit
 * @property {string} whyUnsolvable
 * @property {"goal" | "finish"} target The option that says how a game must end.
 * @property {Params} metricNames
 * @property {Field[]} readingOptions What a pasted board may need beside it.
 * @property {() => string} usualDistance Of a random board; empty for any.
 * @property {(distance: string) => Params} sampling The options that sample boards like this one.
 * @property {() => Menu[]} menus
 * @property {(move: Move) => string} describe
 * @property {(last: Move, next: Move) => string | null} joined The one `multi` move that two make.
 * @property {() => Margins} margins The room that its marks need.
 * @property {() => Mark[]} marks
 * @property {(paths: Paths) => void} animate Called once the move is drawn.
 * @property {(place: number, by: Vector) => void} drag
 * @property {(place: number) => Promise<void>} press
 * @property {(place: number, by: Vector) => Promise<void>} drop
 * @property {(way: Vector, withShift: boolean) => Promise<void>} arrow
 * @property {(place: number) => Promise<void>} edit
 */

export {};
