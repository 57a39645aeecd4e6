// The explorer: it draws the page from the game, whenever anything changes.

import { advise } from "./advice.js";
import { analysis } from "./analysis.js";
import { isPlaying } from "./autoplay.js";
import { view } from "./board.js";
import { onChange } from "./changes.js";
import { byId, element, enable, setText } from "./dom.js";
import { game } from "./game.js";
import { hues, showGoal } from "./goal.js";
import { showHistogram } from "./histogram.js";
import { finishPlace, holesAndSpots } from "./holes.js";
import { listen, mode } from "./input.js";
import { showMarks } from "./marks.js";
import { showMenus } from "./menus.js";
import { followLink } from "./opening.js";
import { showLine, showMoves, showValue } from "./panels.js";
import { PUZZLES, puzzle } from "./puzzles.js";
import { showTrail } from "./trail.js";

/** @import {Paths, Position} from "./types.js" */

const HOW_TO_DRAW = "Pick a dotted spot to add a hole, or a hole to remove it.";

/** @type {{position?: Position, hasSpots?: boolean}} What the board was last drawn from. */
let drawn = {};

/** @param {Paths} [moved] */
function showBoard(moved) {
  const [{ position }, hasSpots] = [game, mode === "holes"];
  byId("board").dataset.puzzle = game.puzzle;
  if (position === drawn.position && hasSpots === drawn.hasSpots) return;
  drawn = { position, hasSpots };
  const cells = hasSpots ? holesAndSpots() : position.cells;
  view.draw(cells, puzzle().margins(), hues(position.goal));
  view.markPlaces("finish", (_, place) => place === finishPlace());
  if (moved) puzzle().animate(moved);
  showGoal(position, game.options);
  showMenus();
}

function showTools() {
  const help = { play: puzzle().howToPlay, pieces: puzzle().howToEdit, holes: HOW_TO_DRAW };
  setText("help", help[mode]);
  byId("board").classList.toggle("editing", mode !== "play");
  byId("edit").ariaPressed = String(mode !== "play");
  byId("edit-what").hidden = mode === "play" || game.position.default_names.length === 0;
  byId("edit-pieces").ariaPressed = String(mode === "pieces");
  byId("edit-holes").ariaPressed = String(mode === "holes");
  enable("undo", game.canUndo);
  enable("redo", game.canRedo);
  enable("reset", game.at > 0);
}

/** @param {Paths} [moved] */
function show(moved) {
  analysis.follow(isPlaying());
  document.body.dataset.state = game.isOpen ? "board" : game.puzzle ? "empty" : "loading";
  document.title = `${puzzle().title} · puzzlebase`;
  for (const tab of byId("tabs").querySelectorAll("a")) {
    tab.ariaCurrent = tab.dataset.puzzle === game.puzzle ? "page" : null;
  }
  if (!game.isOpen) return;

  const advice = advise();
  showBoard(moved);
  showTools();
  showValue(advice, puzzle());
  showMarks(advice, puzzle());
  showMoves(advice, puzzle());
  showLine(advice);
  showTrail(advice);
  showHistogram();
}

for (const [name, { title }] of PUZZLES) {
  const tab = element("a", "", title);
  tab.href = `?puzzle=${name}`;
  tab.dataset.puzzle = name;
  byId("tabs").append(tab);
}
game.joinRule = (last, next) => puzzle().joined(last, next);
onChange(show);
listen();
followLink();
