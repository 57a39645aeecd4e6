import { openHints } from "./puzzlebase.js";

/**
 * What the page needs of a puzzle. A board is a number for each cell.
 * @typedef {object} Game
 * @property {string} title
 * @property {string} goal
 * @property {() => number[]} deal lay out a new game, and return its board
 * @property {(board: number[]) => Map<string, number[]>} moves each legal move's name and outcome
 * @property {(board: number[]) => string | number[]} spelled the board as `probe` takes it
 * @property {(board: number[]) => string | null} ending what to say if the game is over
 * @property {(board: number[], hinted?: string) => void} draw
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Empty the board, and give it a size. @param {number} columns @param {number} rows */
function clearBoard(columns, rows) {
  byId("board").style.cssText = `--columns: ${columns}; --rows: ${rows}`;
  byId("board").replaceChildren();
}

/** @param {HTMLElement} piece @param {number} x @param {number} y */
function place(piece, x, y) {
  piece.style.cssText = `--x: ${x}; --y: ${y}`;
  return piece;
}

/** @param {string} className @param {string} textContent @param {() => void} onclick */
function addButton(className, textContent, onclick) {
  const button = Object.assign(document.createElement("button"), { className, textContent });
  button.addEventListener("click", onclick);
  return byId("board").appendChild(button);
}

/** @param {import("./puzzlebase.js").Tiles} header @param {boolean} slides @returns {Game} */
function tileGame({ rows, columns, goal, finished, moves }, slides) {
  const margin = slides ? 0 : 1; // for the arrows
  /** @type {HTMLElement[]} */
  let pieces = []; // by cell, as last drawn
  /** @type {Map<string | undefined, HTMLElement>} */
  const arrows = new Map(); // by the move that each makes

  /** @param {number[]} board */
  const legal = (board) => moves.filter(({ blank }) => blank === null || board[blank] === 0);
  /** @param {number[]} board */
  const outcomes = (board) =>
    new Map(legal(board).map(({ name, sources }) => [name, sources.map((cell) => board[cell])]));
  /** The cell that a player taps for a slide. @param {import("./puzzlebase.js").TileMove} move */
  const tapped = ({ blank, sources }) => sources.indexOf(blank ?? -1);
  /** @param {number[]} board */
  const isSolved = (board) => board.every((tile, cell) => (goal[cell] ?? tile) === tile);

  /** @param {string} line @param {number} length @param {string} signs @param {number[][]} places */
  function addArrows(line, length, signs, places) {
    ["-", "+"].forEach((way, end) => {
      const names = [`${line}${way}1`, `${line}+${length - 1}`]; // one back is nearly all round
      const name = names.find((one) => moves.some((move) => move.name === one));
      const arrow = addButton("arrow", signs[end], () =>
        play(arrow.matches(".hinted") ? hinted : name),
      );
      arrow.ariaLabel = `${line} ${signs[end]}`;
      arrows.set(name, place(arrow, places[end][0], places[end][1]));
    });
  }

  const words = goal.map((tile) => (slides && tile === 0 ? "_" : (tile ?? "?")));
  const goalRows = Array.from({ length: rows }, (_, y) =>
    words.slice(y * columns).slice(0, columns),
  );
  return {
    title: slides ? "Sliding tiles" : "Rubik square",
    goal: `Goal: ${goalRows.map((row) => row.join(" ")).join(" / ")}`,
    moves: outcomes,
    spelled: (board) => board,
    ending: (board) => (isSolved(board) ? "Solved!" : null),
    deal() {
      clearBoard(columns + 2 * margin, rows + 2 * margin);
      pieces = finished.map((tile) => {
        const piece = addButton("tile", String(tile), () =>
          play(legal(current()).find((move) => tapped(move) === pieces.indexOf(piece))?.name),
        );
        piece.style.display = "none";
        return piece;
      });
      for (let y = 1; y <= rows * margin; y++) {
        addArrows(`R${y}`, columns, "←→", [
          [0, y],
          [columns + 1, y],
        ]);
      }
      for (let x = 1; x <= columns * margin; x++) {
        addArrows(`C${x}`, rows, "↑↓", [
          [x, 0],
          [x, rows + 1],
        ]);
      }
      let board = finished;
      // A random walk, which goes on for a while if it ends on a solved board.
      for (let step = 0; step < 500 || (isSolved(board) && step < 1000); step++) {
        const after = [...outcomes(board).values()];
        board = after[Math.floor(Math.random() * after.length)];
      }
      return board;
    },
    draw(board, hinted) {
      // A piece stays where it still fits, and the others go to the cells that changed.
      const fits = pieces.map((piece, cell) => piece.textContent === String(board[cell]));
      const loose = pieces.filter((_, cell) => !fits[cell]);
      pieces = board.map((tile, cell) => {
        if (fits[cell]) return pieces[cell];
        return loose.splice(
          loose.findIndex((one) => one.textContent === String(tile)),
          1,
        )[0];
      });
      const move = legal(board).find(({ name }) => name === hinted);
      pieces.forEach((piece, cell) => {
        place(piece, margin + (cell % columns), margin + Math.floor(cell / columns));
        if (slides && !board[cell]) piece.style.display = "none";
        piece.classList.toggle("home", goal[cell] === board[cell]);
        piece.classList.toggle("hinted", move !== undefined && tapped(move) === cell);
      });
      // A shift by several places has no arrow of its own, so it borrows that of a shift by one.
      const pointed = arrows.get(hinted) ?? arrows.get(hinted?.replace(/\d+$/, "1"));
      for (const arrow of arrows.values()) arrow.classList.toggle("hinted", arrow === pointed);
    },
  };
}

/** @param {import("./puzzlebase.js").Pegs} header @returns {Game} */
function pegGame({ levels, sets, finish }) {
  let level = -1;
  let set = sets[0]; // one of the level's shape
  let chosen = -1;
  /** @type {HTMLElement[]} */
  let holes = [];

  /** @param {number[]} board */
  const legal = (board) =>
    set.jumps.filter(({ holes: [a, b, c] }) => board[a] && board[b] && !board[c]);

  /** @param {number} hole */
  function press(hole) {
    const jump = legal(current()).find(({ holes }) => holes[0] === chosen && holes[2] === hole);
    chosen = current()[hole] ? hole : -1;
    if (jump) play(jump.name);
    else game.draw(current(), hinted);
  }

  return {
    title: "Peg solitaire",
    goal: finish ? "Leave one peg, in the dashed ring." : "Leave as few pegs as you can.",
    moves: (board) =>
      new Map(
        legal(board).map(({ name, holes }) => [
          name,
          board.map((peg, hole) => (holes.includes(hole) ? 1 - peg : peg)),
        ]),
      ),
    spelled(board) {
      let hole = 0;
      return set.layout.replace(/\./g, () => (board[hole++] ? "o" : "."));
    },
    ending(board) {
      if (legal(board).length) return null;
      const isBest = hints.probe(this.spelled(board)).status === "optimal";
      const left = `${counted(board.filter(Boolean).length, "peg")} left`;
      return isBest ? `Solved! ${left}.` : `${left}. You can do better.`;
    },
    deal() {
      level = (level + 1) % levels.length;
      byId("new").textContent = levels.length > 1 ? "Next level" : "Restart";
      const layout = levels[level].replaceAll("o", ".");
      set = sets.find((one) => one.layout === layout) ?? set;
      chosen = -1;
      const rows = layout.replace(/^\w+:/, "").split("/");
      const lean = layout.includes(":") ? 0.5 : 0; // each row of a triangular grid leans
      const places = rows.flatMap((row, y) =>
        [...row].flatMap((sign, x) => (sign === "." ? [{ x: x - lean * y, y }] : [])),
      );
      const xs = places.map(({ x }) => x);
      const left = Math.min(...xs);
      clearBoard(Math.max(...xs) - left + 1, rows.length);
      holes = places.map(({ x, y }, hole) =>
        place(
          addButton("hole", "", () => press(hole)),
          x - left,
          y,
        ),
      );
      return (levels[level].match(/[o.]/g) ?? []).map((sign) => +(sign === "o"));
    },
    draw(board, hinted) {
      const [from, , to] = set.jumps.find(({ name }) => name === hinted)?.holes ?? [];
      holes.forEach((button, hole) => {
        button.ariaLabel = `${board[hole] ? "peg" : "hole"} ${hole + 1}`;
        button.classList.toggle("peg", board[hole] === 1);
        button.classList.toggle("finish", hole === set.finish);
        button.classList.toggle("chosen", hole === chosen && board[hole] === 1);
        button.classList.toggle("hinted", hole === from || hole === to);
      });
    },
  };
}

/** @type {number[][]} */
let boards = []; // of this game, from its start
/** @type {string | undefined} */
let hinted;
const current = () => boards[boards.length - 1];

/** @param {string} [message] @param {string} [hint] the move to point at */
function show(message, hint) {
  const ending = game.ending(current());
  hinted = hint;
  game.draw(current(), hint);
  byId("count").textContent = counted(boards.length - 1, "move");
  byId("message").textContent = ending ?? message ?? "";
  byId("hint").textContent = hint ? "Play it" : "Hint";
  byId("hint").disabled = ending !== null;
  byId("undo").disabled = boards.length === 1;
}

/** Make a move, if it is legal. @param {string} [move] */
function play(move) {
  const after = game.moves(current()).get(move ?? "");
  if (!after) return;
  boards.push(after);
  show();
}

function showHint() {
  const { status, distance, bestMoves } = hints.probe(game.spelled(current()));
  if (distance === null) return show("The best result is out of reach from here. Undo a move.");
  const away = `${status === "optimal" ? "" : "At most "}${counted(distance, "move")} to go.`;
  show(`${away} Try ${bestMoves[0]}.`, bestMoves[0]);
}

function deal() {
  boards = [game.deal()];
  show();
}

const hints = await fetch("hints.bin")
  .then((reply) => reply.arrayBuffer())
  .then(openHints)
  .catch((error) => {
    byId("message").textContent = `Sorry: ${error.message}.`;
    throw error;
  });
const { header } = hints;
const game = header.kind === "pegs" ? pegGame(header) : tileGame(header, header.puzzle === "slide");
document.title = byId("title").textContent = game.title;
byId("goal").textContent = game.goal;
byId("hint").onclick = () => (hinted ? play(hinted) : showHint());
byId("undo").onclick = () => {
  boards.pop();
  show();
};
byId("new").onclick = deal;
byId("new").disabled = false;
deal();
