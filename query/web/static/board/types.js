// The shapes that the board's modules share. A place is an index into a position's pieces.

/**
 * @typedef {{x: number, y: number}} Vector In cells, to the right and down.
 *
 * @typedef {object} Position
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} pieces Row by row: tiles, with 0 for the gap; or `o`, `.` and `#`.
 * @property {boolean} isTriangular
 * @property {string} text As puzzlebase prints it.
 *
 * @typedef {object} Step One tile's slide, one shift by a place, or one jump.
 * @property {number} from The place of the tile, of the line's first tile, or of the peg.
 * @property {Vector} way
 * @property {boolean} [goesOn] In a game: whether `multi` counts it with the step before.
 *
 * @typedef {object} Move The steps that a metric counts as one move.
 * @property {Step[]} steps
 * @property {string} key Its name in the puzzle's default notation.
 * @property {string} name Its name in the notation that is shown.
 * @property {Position} before
 * @property {Position} after
 *
 * @typedef {(position: Position, steps: Step[], isMulti: boolean) => string} Notation
 *
 * @typedef {object} PuzzleRules
 * @property {(position: Position, isMulti: boolean) => Step[][]} legalMoves
 * @property {(position: Position, steps: Step[]) => string[]} piecesAfter
 * @property {(position: Position, step: Step) => number[]} placesOf Those that a step changes.
 * @property {(position: Position, last: Step[], next: Step[]) => boolean} joins Under `multi`.
 * @property {Record<string, Notation>} notations The default first.
 * @property {(move: Move) => string} describe In words, where its name needs them.
 */

/**
 * @typedef {object} Scene All that a board is drawn from.
 * @property {import("./rules/rules.js").Rules} rules
 * @property {Position} position
 * @property {Move[]} legalMoves
 * @property {Position} goal It has `?` wherever any piece will do.
 *
 * @typedef {Vector & {kind: string, label: string, name: string, isHome?: boolean}} Cell
 *
 * @typedef {object} Layout
 * @property {Map<number, Cell>} cells By place.
 * @property {(Vector & {label: string})[]} axes The coordinates beside them.
 * @property {Vector[]} [corners] The points to make room for, if not the cells and the axes.
 *
 * @typedef {object} Mark A spot on the board for the label of some moves.
 * @property {Vector} at
 * @property {Move[]} moves
 * @property {string} [sign] What stands before the label.
 * @property {Vector} [points] The way in which its tip points, if it has one.
 * @property {boolean} [isButton] Otherwise a press goes through to the piece, unless it is best.
 *
 * @typedef {{move: Move, text: string, title: string, className: string}} Label
 * @typedef {import("./view.js").View} View
 *
 * @typedef {object} Controls How a puzzle looks and is handled. A gesture returns steps to play.
 * @property {string} howToPlay
 * @property {(scene: Scene) => Layout} layout
 * @property {(scene: Scene) => Record<string, number>} [margins] CSS variables: room for marks.
 * @property {(view: View) => Mark[]} marks
 * @property {(view: View, steps: Step[], sign: number) => void} animate The sign is -1 to undo.
 * @property {(view: View, place: number) => Step[]} [press]
 * @property {(view: View, place: number, by: Vector) => void} [drag]
 * @property {(view: View, place: number, by: Vector) => Step[]} drop
 * @property {(view: View, way: Vector, withShift: boolean) => Step[] | null} [arrow] Null, or no
 *   such function, leaves the key to move the cursor.
 */

export {};
