// The labels on the board, which give the value after each move.

import { view } from "./board.js";
import { byId, element, refill, setNumbers } from "./dom.js";
import { game } from "./game.js";
import { moveButton } from "./panels.js";
import { shortChange, shortValue } from "./words.js";

/** @import {Advice} from "./advice.js" */
/** @import {Choice, Mark, Puzzle} from "./types.js" */

/** On a board of more tiles than this, a mark has room only for the change that its move makes. */
const MOST_TILES_FOR_VALUES = 49;

/**
 * @param {Advice} advice
 * @param {Choice} choice
 */
function valueText({ answer }, { after, isBest }) {
  if (!after) return "…";
  const { cells, metric } = game.position;
  const isCramped = cells.filter(({ kind }) => kind === "tile").length > MOST_TILES_FOR_VALUES;
  const value = isCramped ? shortChange(answer, after) : shortValue(after, metric === "multi");
  return isBest ? `★${value}` : value;
}

/**
 * @param {Advice} advice
 * @param {Mark} mark
 */
function markElements(advice, { at, moves, sign = "", points, isButton = false }) {
  const choice = advice.choices.find(({ move }) => moves.includes(move));
  if (!choice) return [];
  const parts = [
    element("span", "sign", sign),
    element("span", "value", valueText(advice, choice)),
  ];
  const made = moveButton(choice.move.move, "mark", ...parts);
  made.classList.toggle("best", choice.isBest);
  made.classList.toggle("unproven", choice.after?.status === "unproven");
  made.classList.toggle("waiting", !choice.after);
  made.classList.toggle("pressable", isButton);
  made.classList.toggle("pointed", points !== undefined);
  if (points) setNumbers(made, { "tip-x": points.x, "tip-y": points.y });
  made.tabIndex = -1;
  view.put(made, at);
  return [made];
}

/**
 * @param {Advice} advice
 * @param {Puzzle} puzzle
 */
export function showMarks(advice, puzzle) {
  const marks = puzzle.marks().flatMap((mark) => markElements(advice, mark));
  refill(byId("marks"), marks);
}
