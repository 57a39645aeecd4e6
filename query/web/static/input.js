// Hands, keys and buttons. Each puts a job in the queue, and does nothing to the game itself.

import { act, isPlaying, pause, playLine, stepLine } from "./autoplay.js";
import { dismiss } from "./banner.js";
import { view } from "./board.js";
import { changed } from "./changes.js";
import { byId } from "./dom.js";
import { game } from "./game.js";
import { holeToggler } from "./holes.js";
import { askForBoard, askForRandom, askForSolve, askToMend, followLink, paste } from "./opening.js";
import { puzzle } from "./puzzles.js";

/** @import {Vector} from "./types.js" */
/** @typedef {"play" | "pieces" | "holes"} Mode What a press does: it plays, or edits one of these. */

/** @type {Record<string, Vector | undefined>} */
const ARROW_KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** A dropped piece waits this long for its move. After that it goes back until the move is made. */
const HOLD_MILLISECONDS = 600;

/** @type {Mode} */
export let mode = "play";

/** @param {Mode} next */
function setMode(next) {
  mode = next;
  view.select(null);
  changed();
}

/**
 * Queue something that is done on the board, and draw whatever it picked up or put down.
 * @param {() => unknown} job
 */
const onBoard = (job) => act(() => game.isOpen && job()).then(() => changed());

function letGo() {
  if (!view.dragged) view.hold([]);
}

view.hands = {
  press(place, cell) {
    const toggleHole = holeToggler(cell);
    onBoard(() => {
      if (mode === "holes") return toggleHole();
      if (cell.kind === "spot") return;
      return mode === "play" ? puzzle().press(place) : puzzle().edit(place);
    });
  },
  drag(place, by) {
    if (mode !== "play") return;
    pause();
    puzzle().drag(place, by);
    changed();
  },
  drop(place, by) {
    setTimeout(letGo, HOLD_MILLISECONDS);
    onBoard(() => mode === "play" && puzzle().drop(place, by)).then(letGo);
  },
};

/** @param {EventTarget | null} target */
const isInDialog = (target) => target instanceof Element && target.closest("dialog[open]");

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (isInDialog(event.target) || event.altKey) return;
  const [key, way] = [event.key.toLowerCase(), ARROW_KEYS[event.key]];
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    act(() => (key === "y" || event.shiftKey ? game.redo() : game.undo()));
  } else if (key === "escape") {
    dismiss();
    act(() => setMode("play"));
  } else if (way) {
    // A closed menu would take the key as a choice, and replace the board. Space opens it.
    if (event.target instanceof HTMLSelectElement) event.target.blur();
    event.preventDefault();
    onBoard(() => (mode === "play" ? puzzle().arrow(way, event.shiftKey) : view.moveCursor(way)));
  }
}

/** What each button does. One that is dimmed is still obeyed, if the jobs before it give it work. */
const BUTTONS = {
  undo: () => act(() => game.undo()),
  redo: () => act(() => game.redo()),
  reset: () => act(() => game.goTo(0)),
  edit: () => act(() => setMode(mode === "play" ? "pieces" : "play")),
  "edit-pieces": () => act(() => setMode("pieces")),
  "edit-holes": () => act(() => setMode("holes")),
  paste: () => askForBoard(game.position.board.replaceAll("/", "\n")),
  mend: askToMend,
  review: askForSolve,
  random: askForRandom,
  "step-back": () => act(() => game.goTo(game.at - 1)),
  step: () => act(() => stepLine()),
  play() {
    if (isPlaying()) return pause();
    act(() => setMode("play"));
    playLine();
  },
};

export function listen() {
  for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = () => void action();
  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isInDialog(event.target)) paste(text);
  });
  window.addEventListener("popstate", followLink);
}
