// The explorer: it draws the page from the game whenever anything changes, and passes input on.

import { advise } from "./advice.js";
import { follow } from "./analysis.js";
import { isPlaying, pause, playLine, stepLine } from "./autoplay.js";
import { dismiss } from "./banner.js";
import { Board } from "./board/board.js";
import { element } from "./board/dom.js";
import { showGoal } from "./board/goal.js";
import { onChange } from "./changes.js";
import { editor, mode, setMode } from "./editing.js";
import { showHistogram } from "./histogram.js";
import { showMenus } from "./menus.js";
import * as opening from "./opening.js";
import { byId, enable, setText } from "./page.js";
import { showLabels, showLine, showMoves, showValue } from "./panels.js";
import { PUZZLES } from "./puzzles.js";
import { canRedo, canUndo, game, goTo, isOpen, leaveBranch, play, redo, undo } from "./session.js";
import { showTrail } from "./trail.js";

const HOW_TO_DRAW =
  "Pick a dotted spot to add a hole, or a hole to remove it. Holes gives more room.";

const board = new Board(byId("board"), game, play);
/** What the board was last drawn from. Drawing it for new values would put a picked peg down. */
let drawn = { game, mode };

function showTools() {
  const end = game.question.finish ? "Leave one peg, in the dashed ring." : "Leave one peg.";
  const help = {
    play: game.isPeg ? `${end} ${board.controls.howToPlay}` : board.controls.howToPlay,
    pieces: game.isPeg
      ? "Pick a hole to put a peg in, or take one out."
      : "Pick two places to swap.",
    holes: HOW_TO_DRAW,
  };
  setText("help", help[mode]);
  byId("legend").hidden = mode !== "play";
  byId("goal-figure").hidden = game.isPeg;
  if (!game.isPeg) showGoal(byId("goal"), game);
  byId("edit").ariaPressed = String(mode !== "play");
  byId("edit-what").hidden = mode === "play" || !game.isPeg;
  byId("edit-pieces").ariaPressed = String(mode === "pieces");
  byId("edit-holes").ariaPressed = String(mode === "holes");
  enable("undo", canUndo());
  enable("redo", canRedo());
  enable("reset", game.played > 0);
}

onChange((moved) => {
  document.body.dataset.state = isOpen() ? "board" : "empty";
  for (const tab of byId("tabs").querySelectorAll("a")) {
    tab.ariaCurrent = isOpen() && tab.dataset.puzzle === game.record.puzzle ? "page" : null;
  }
  if (!isOpen()) return;
  follow();
  if (game !== drawn.game || mode !== drawn.mode || mode === "holes") {
    drawn = { game, mode };
    document.title = `${game.about.title} · puzzlebase`;
    board.show(game, editor(board.view));
    if (moved && mode === "play") board.animate(moved);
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
});

const BUTTONS = {
  undo,
  redo,
  reset: () => goTo(0),
  edit: () => setMode(mode === "play" ? "pieces" : "play"),
  "edit-pieces": () => setMode("pieces"),
  "edit-holes": () => setMode("holes"),
  paste: () => opening.askForBoard(game.position.text.replaceAll("/", "\n")),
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

for (const [puzzle, { title }] of Object.entries(PUZZLES)) {
  const tab = byId("tabs").appendChild(element("a", "", title));
  tab.href = `?puzzle=${puzzle}`;
  tab.dataset.puzzle = puzzle;
  tab.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // which opens another window
    event.preventDefault();
    opening.openTab(puzzle);
  };
}

const isDialogOpen = () => byId("dialog").hasAttribute("open");

document.addEventListener("keydown", (event) => {
  if (isDialogOpen() || !isOpen() || event.altKey) return;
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
  if (text && !isDialogOpen()) opening.paste(text);
});
byId("board").addEventListener("pointerdown", pause);
window.addEventListener("popstate", opening.followLink);
opening.followLink();
