// The explorer: it draws the page from the game whenever anything changes, and passes input on.

import { advise } from "./advice.js";
import { follow } from "./analysis.js";
import { isPlaying, pause, playLine, stepLine } from "./autoplay.js";
import { dismiss } from "./banner.js";
import { Board } from "./board/board.js";
import { showGoal } from "./board/goal.js";
import { sharedSteps } from "./board/rules/tree.js";
import { dialog } from "./dialog.js";
import { editor, setMode, tool } from "./editing.js";
import { showHistogram } from "./histogram.js";
import { showMenus } from "./menus.js";
import * as opening from "./opening.js";
import { byId, enable, setText } from "./page.js";
import { isCramped, showLabels, showLine, showMoves, showValue } from "./panels.js";
import { canRedo, canUndo, game, goTo, isOpen, leaveBranch, play, redo, undo } from "./session.js";
import { showTrail } from "./trail.js";

const tabs = byId("tabs").querySelectorAll("a");
const board = new Board(byId("board"), game, play);
/** What the board was last drawn from. Drawing it for new values would put a picked peg down. */
let drawn = { game, tool };

function showTools() {
  const [{ record, rules, question, isPeg }, { mode }] = [game, tool];
  const isOnBranch = sharedSteps(record.tree.line, record.tree.main) < record.tree.main.length;
  const state = [isPeg ? "peg" : "tiles", rules.metric, mode, mode !== "play" && "editing"];
  state.push(question.finish && "finish", isCramped() && "cramped", isOnBranch && "branch");
  for (const part of document.querySelectorAll(/** @type {"p"} */ ("[data-when]"))) {
    part.hidden = !part.dataset.when?.split(" ").every((word) => state.includes(word));
  }
  setText("help", board.controls.howToPlay);
  if (!isPeg) showGoal(byId("goal"), game);
  byId("edit").ariaPressed = String(mode !== "play");
  byId("edit-pieces").ariaPressed = String(mode === "pieces");
  byId("edit-holes").ariaPressed = String(mode === "holes");
  enable("undo", canUndo());
  enable("redo", canRedo());
  enable("reset", game.played > 0);
}

/** @param {import("./types.js").Moved} [moved] */
function show(moved) {
  document.body.dataset.state = isOpen() ? "board" : "empty";
  const current = isOpen() ? byId(game.record.puzzle) : null;
  for (const tab of tabs) tab.ariaCurrent = tab === current ? "page" : null;
  if (!isOpen()) return;
  follow();
  if (game !== drawn.game || tool !== drawn.tool) {
    drawn = { game, tool };
    document.title = `${current?.textContent} · puzzlebase`;
    board.show(game, editor(board.view), moved);
    showTools();
    showMenus();
  }
  const advice = advise();
  showValue(advice);
  showLabels(advice, board);
  showMoves(advice, board);
  showLine(advice);
  showTrail(advice);
  showHistogram();
}

const BUTTONS = {
  undo,
  redo,
  reset: () => goTo(0),
  edit: () => setMode(tool.mode === "play" ? "pieces" : "play"),
  "edit-pieces": () => setMode("pieces"),
  "edit-holes": () => setMode("holes"),
  paste: opening.askForBoard,
  mend: opening.askToMend,
  review: opening.askForSolve,
  random: opening.askForRandom,
  "leave-branch": leaveBranch,
  "step-back": () => goTo(game.played - 1),
  step: stepLine,
  play() {
    if (isPlaying()) return pause();
    setMode("play");
    playLine();
  },
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = () => action();

for (const tab of tabs) {
  tab.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // which opens another window
    event.preventDefault();
    opening.openTab(tab.id);
  };
}

document.addEventListener("keydown", (event) => {
  if (dialog.open || !isOpen() || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  } else if (key === "escape") {
    dismiss();
    board.view.select(null);
    board.label();
    setMode("play");
  } else if (board.key(event)) {
    pause();
    // A closed menu would take the key as a choice, and replace the board. Space opens it.
    if (event.target instanceof HTMLSelectElement) event.target.blur();
    event.preventDefault();
  }
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && !dialog.open) opening.paste(text);
});
byId("board").addEventListener("pointerdown", pause);
window.addEventListener("changed", (event) => show(/** @type {CustomEvent} */ (event).detail));
window.addEventListener("popstate", opening.followLink);
opening.followLink();
