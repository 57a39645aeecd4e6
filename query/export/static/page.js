// The sample game: a board, and buttons to undo, to get a hint and to start again.

import { Board } from "../../web/static/board/board.js";
import { counted } from "../../web/static/board/dom.js";
import { showGoal } from "../../web/static/board/goal.js";
import { wayName } from "../../web/static/board/rules/geometry.js";
import { ending, hint } from "./page/advice.js";
import { dealt, Game } from "./page/game.js";
import { resumed, save } from "./page/saving.js";
import { openHints } from "./puzzlebase.js";

/** @import {Label, Move, Step} from "../../web/static/board/types.js" */
/** @import {Advice} from "./page/advice.js" */

const TITLES = { slide: "Sliding tiles", square: "Rubik square", peg: "Peg solitaire" };
/** @type {Record<string, string>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

/** @param {string} id */
const byId = (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));

const hints = await fetch("hints.bin")
  .then((reply) => reply.arrayBuffer())
  .then(openHints)
  .catch((error) => {
    byId("message").textContent = `Sorry: ${error.message}.`;
    throw error;
  });
const { header } = hints;
let game = resumed(hints);
/** @type {Advice | undefined} What the message says. */
let advice;
const board = new Board(byId("board"), game.scene, play);

/**
 * The mark of the hinted move. The square's other marks are its arrow buttons, so they stay.
 * @param {Move[]} moves @returns {Label | undefined}
 */
function labelOf(moves) {
  const hinted = moves.find(({ key }) => key === advice?.move?.key);
  const move = hinted ?? (header.puzzle === "square" ? moves[0] : undefined);
  if (!move) return undefined;
  const texts = { slide: ARROWS[wayName(move.steps[0].way)], square: "", peg: "★" };
  const title = game.rules.own.describe(move);
  return { move, title, text: texts[header.puzzle], className: hinted ? "best" : "" };
}

/** @param {Advice | undefined} next */
function advise(next) {
  advice = next;
  board.label(labelOf);
  board.view.light(advice?.move?.steps ?? []);
  byId("message").textContent = advice?.text ?? "";
  byId("hint").textContent = advice?.move ? "Play it" : advice?.back ? "Go back" : "Hint";
  byId("hint").disabled = advice?.isWon ?? false;
}

/** @param {{steps: Step[], sign: number}} [moved] */
function show(moved) {
  board.show(game.scene, undefined, moved);
  byId("count").textContent = counted(game.moves.length, "move");
  byId("undo").disabled = game.moves.length === 0;
  advise(ending(hints, game));
  save(header, game);
}

/** @param {Step[]} steps */
function play(steps) {
  game.play(steps);
  show({ steps, sign: 1 });
}

/** @param {number} count */
function undo(count) {
  const steps = game.undo(count);
  show(count === 1 ? { steps, sign: -1 } : undefined);
}

function introduce() {
  document.title = byId("title").textContent = TITLES[header.puzzle];
  byId("how").textContent = board.controls.howToPlay;
  if (header.kind === "pegs") {
    const finish = header.finish && "Leave one peg, in the dashed ring.";
    byId("aim").textContent = finish ?? "Leave as few pegs as you can.";
    byId("new").textContent = header.levels.length > 1 ? "Next level" : "Restart";
  } else {
    byId("aim").textContent = "Put the tiles in this order.";
    byId("goal").hidden = false;
    showGoal(byId("goal"), game.scene);
  }
  byId("new").disabled = false;
}

byId("undo").onclick = () => undo(1);
byId("hint").onclick = () => {
  if (advice?.move) play(advice.move.steps);
  else if (advice?.back) undo(advice.back);
  else advise(hint(hints, game));
};
byId("new").onclick = () => {
  game = new Game(header, game.level + 1, dealt(header, game.level + 1));
  show();
};
document.addEventListener("keydown", (event) => {
  const isBrowsers = event.altKey || event.ctrlKey || event.metaKey;
  if (!isBrowsers && board.key(event)) event.preventDefault();
});
introduce();
show();
