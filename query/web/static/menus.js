// The menus above the board.

import { report } from "./banner.js";
import { element, refill } from "./board/dom.js";
import { HOLE_NAMES, holesOf } from "./board/rules/peg.js";
import { askFor } from "./dialog.js";
import { openBoard, openRandom, setGoal } from "./opening.js";
import { byId } from "./page.js";
import { SIZE_FIELD } from "./puzzles.js";
import { game, newOpening, setOptions } from "./session.js";
import { notationTitle } from "./words.js";

/** @import {Params} from "./types.js" */
/**
 * @typedef {object} Menu
 * @property {string} value
 * @property {Params} choices The text of each value.
 * @property {(value: string) => Promise<void> | void} choose
 * @property {() => void} [askForOther] Opens the dialog of a last choice, "Other…".
 */

const OTHER = "other";
const SIZES = ["2x2", "2x3", "2x4", "2x5", "3x3", "3x4", "4x4", "5x5", "6x6", "8x8", "10x10"];
/** The peg boards that have a name, each at a usual start. */
const STARTS = {
  "english:d4": "English",
  "european:d2": "European",
  "wiegleb:e5": "Wiegleb",
  "diamond:d2": "Diamond",
  "6x6:b2": "6 × 6",
  "triangle:a1": "Triangle",
};

/** @type {(values: string[], textOf: (value: string) => string) => Params} */
const titled = (values, textOf) => Object.fromEntries(values.map((each) => [each, textOf(each)]));

/** @returns {Record<string, Menu>} */
function tileMenus() {
  const { goals } = game.about;
  const goal = game.question.goal ?? Object.keys(goals)[0];
  return {
    Size: {
      value: game.size,
      choices: titled([...SIZES, game.size], (size) => size.replace("x", " × ")),
      choose: (size) => openRandom({ size }, newOpening()),
      askForOther() {
        const label = "Size: rows × columns, up to 400 cells";
        askFor("Another size", [{ name: "size", label, value: game.size }], openRandom);
      },
    },
    Goal: {
      value: goal,
      choices: { ...goals, [goal]: goals[goal] ?? "Your own" },
      choose: (chosen) => setGoal({ goal: chosen }, newOpening()),
      askForOther() {
        const label = "Goal: the board to reach. Tiles may repeat, and ? stands for any other tile";
        const value = game.goal.text.replaceAll("/", "\n");
        askFor("Another goal", [{ name: "goal", label, value, rows: 5 }, SIZE_FIELD], setGoal);
      },
    },
  };
}

/** @returns {Record<string, Menu>} */
function pegMenus() {
  const { start, rules, question } = game;
  const finishes = holesOf(start).map((place) => [
    HOLE_NAMES.hole(start, place),
    `Hole ${HOLE_NAMES[rules.notation](start, place)}`,
  ]);
  return {
    Board: {
      value: "",
      choices: { "": "New game…", ...STARTS },
      choose: (board) => openBoard({ board, finish: "" }, newOpening()),
    },
    Finish: {
      value: question.finish ?? "",
      choices: { "": "Anywhere", ...Object.fromEntries(finishes) },
      choose: (finish) => setOptions({ finish }),
    },
  };
}

/** @param {[label: string, menu: Menu]} entry */
function menuElement([label, { value, choices, choose, askForOther }]) {
  const options = Object.entries(askForOther ? { ...choices, [OTHER]: "Other…" } : choices).map(
    ([key, text]) => new Option(text, key, key === value, key === value),
  );
  const select = element("select", "", ...options);
  select.ariaLabel = label;
  select.onchange = () => {
    const chosen = select.value;
    select.value = value; // until the choice has taken effect
    if (chosen === OTHER) askForOther?.();
    else choose(chosen)?.catch(report);
  };
  return element("label", "menu", element("span", "", label), select);
}

export function showMenus() {
  /** @type {Record<string, Menu>} */
  const menus = {
    ...(game.isPeg ? pegMenus() : tileMenus()),
    "One move is": {
      value: game.rules.metric,
      choices: game.about.metrics,
      choose: (metric) => setOptions({ metric }),
    },
    Notation: {
      value: game.rules.notation,
      choices: titled(game.notations, notationTitle),
      choose: (notation) => setOptions({ notation }),
    },
  };
  refill(byId("menus"), Object.entries(menus).map(menuElement));
}
