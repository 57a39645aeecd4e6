// The menus above the board.

import { act } from "./autoplay.js";
import { byId, capitalised, element, refill } from "./dom.js";
import { game } from "./game.js";
import { puzzle } from "./puzzles.js";

/** @import {Menu} from "./types.js" */

const OTHER = "other";

/** @returns {Menu[]} */
function menus() {
  const { metric, metrics, notation, notations } = game.position;
  return [
    ...puzzle().menus(),
    {
      label: "One move is",
      value: metric,
      choices: metrics.map((name) => [name, puzzle().metricNames[name]]),
      choose: (name) => game.setOptions({ metric: name }),
    },
    {
      label: "Notation",
      value: notation,
      choices: notations.map((name) => [name, capitalised(name)]),
      choose: (name) => game.setOptions({ notation: name }),
    },
  ];
}

/** @param {Menu} menu */
function menuElement({ label, value, choices, choose, askForOther }) {
  const options = choices.map(([key, text]) => new Option(text, key, key === value, key === value));
  if (askForOther) options.push(new Option("Other…", OTHER));
  const select = element("select", "", ...options);
  select.ariaLabel = label;
  select.onchange = () => {
    const chosen = select.value;
    select.value = value; // until the server has taken the choice
    if (chosen === OTHER) askForOther?.();
    else act(() => choose(chosen));
  };
  return element("label", "menu", element("span", "", label), select);
}

export function showMenus() {
  refill(byId("menus"), menus().map(menuElement));
}
