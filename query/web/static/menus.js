// The menus above the board.

import { report } from "./banner.js";
import { refill } from "./board/dom.js";
import { HOLE_NAMES, holesOf } from "./board/rules/peg.js";
import { askFor } from "./dialog.js";
import { openBoard, openRandom, setGoal } from "./opening.js";
import { byId, inRows } from "./page.js";
import { cancelReading } from "./reading.js";
import { game, setOptions } from "./session.js";
import { notationTitle } from "./words.js";

const SIZES = ["2x2", "2x3", "2x4", "2x5", "3x3", "3x4", "4x4", "5x5", "6x6", "8x8", "10x10"];
const OTHER = ["other", "Other…"];

/** @type {Record<string, (value: string) => Promise<void> | void>} What a choice does. */
const MENUS = {
  size: (size) =>
    size === "other"
      ? askFor("Another size", { size: game.size }, openRandom)
      : openRandom({ size }),
  goal(goal) {
    if (goal !== "other") return setGoal({ goal });
    return askFor("Another goal", { goal: inRows(game.goal), size: "" }, setGoal);
  },
  start: (board) => openBoard({ board, finish: "" }),
  finish: (finish) => setOptions({ finish }),
  metric: (metric) => setOptions({ metric }),
  notation: (notation) => setOptions({ notation }),
};

/** @type {(name: string, value: string, choices?: string[][]) => void} Each a value and a text. */
function show(name, value, choices) {
  const select = /** @type {HTMLSelectElement} */ (byId(`${name}-menu`));
  const options = choices?.map(([key, text]) => new Option(text, key));
  if (options) refill(select, options);
  select.value = value;
  select.onchange = () => {
    const chosen = select.value;
    select.value = value; // until the choice has taken effect
    cancelReading();
    MENUS[name](chosen)?.catch(report);
  };
}

export function showMenus() {
  const { about, question, rules, start, size } = game;
  const notations = game.notations.map((name) => [name, notationTitle(name)]);
  show("metric", rules.metric, Object.entries(about.metrics));
  show("notation", rules.notation, notations);
  if (game.isPeg) {
    const [usual, shown] = [HOLE_NAMES.hole, HOLE_NAMES[rules.notation]];
    const holes = holesOf(start).map((hole) => [usual(start, hole), `Hole ${shown(start, hole)}`]);
    show("start", "");
    show("finish", question.finish, [["", "Anywhere"], ...holes]);
    return;
  }
  const sizes = [...new Set([...SIZES, size])].map((each) => [each, each.replace("x", " × ")]);
  const goal = question.goal || Object.keys(about.goals)[0];
  const goals = Object.entries({ ...about.goals, [goal]: about.goals[goal] ?? "Your own" });
  show("size", size, [...sizes, OTHER]);
  show("goal", goal, [...goals, OTHER]);
}
