// The panels beside the board: the position's value, every move's, and the best line.

import { analysis } from "./analysis.js";
import { isWon } from "./answers.js";
import { act, isPlaying } from "./autoplay.js";
import { view } from "./board.js";
import { button, byId, counted, element, enable, refill, setText } from "./dom.js";
import { game, moveNamed } from "./game.js";
import { headline, longValue, lossTag } from "./words.js";

/** @import {Advice} from "./advice.js" */
/** @import {Puzzle} from "./types.js" */

/** A large board's line has thousands of moves, and nobody reads that far ahead or back. */
export const MOST_CHIPS = 200;
const STATUS_NAMES = { optimal: "✓ Proven", unsolvable: "✓ Proven", unproven: "Unproven" };

/**
 * @param {Advice} advice
 * @param {Puzzle} puzzle
 */
export function showValue({ answer }, puzzle) {
  const { hasFailed } = analysis;
  const waiting = hasFailed ? ["No value", "", ""] : ["…", "", "Looking for the best line."];
  const [figure, unit, detail] = answer ? headline(answer) : waiting;
  const { advice } = game.position;
  const why = puzzle.whyUnsolvable + (advice && !game.at ? ` Or it is ${advice}.` : "");
  const status = answer?.status ?? (hasFailed ? "none" : "waiting");
  const hasWon = answer !== null && isWon(answer);
  document.body.dataset.status = hasWon ? "won" : status;
  setText("figure", figure);
  setText("unit", unit);
  setText("status", answer ? STATUS_NAMES[answer.status] : "Waiting");
  setText("detail", status === "unsolvable" ? why : detail);
}

/** @param {Advice} advice */
export function showLine({ answer }) {
  const moves = answer?.moves ?? [];
  const chips = moves.slice(0, MOST_CHIPS).map((move) => element("li", "chip", move));
  if (moves.length > MOST_CHIPS)
    chips.push(element("li", "", `and ${moves.length - MOST_CHIPS} more`));
  refill(byId("line"), chips);
  setText("line-title", answer?.status === "unproven" ? "Best line found" : "Optimal line");
  setText("play-label", isPlaying() ? "Pause" : "Play");
  byId("play").classList.toggle("playing", isPlaying());
  enable("play", moves.length > 0);
  enable("step", moves.length > 0);
  enable("step-back", game.at > 0);
}

/**
 * A button that plays a move, and shows its pieces on the board while it is pointed at.
 * @param {string} name
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function moveButton(name, className, ...children) {
  const made = button(className, () => act(() => game.play(moveNamed(name))), ...children);
  made.onpointerenter = made.onfocus = () => view.light(moveNamed(name)?.paths.flat() ?? []);
  made.onpointerleave = made.onblur = () => view.light([]);
  made.dataset.move = name;
  return made;
}

/**
 * @param {Advice} advice
 * @param {Puzzle} puzzle
 */
export function showMoves({ choices, isComplete }, puzzle) {
  const rows = choices.map(({ move, after, isFree, isBest, loss }) => {
    const what = [puzzle.describe(move), isFree && "goes on"].filter(Boolean).join(", ");
    const parts = [
      element("span", "name", move.move),
      element("span", "what", what),
      element("span", "then", after ? longValue(after) : "…"),
      element("span", "tag", isBest ? "★ best" : lossTag(loss)),
    ];
    return element("li", "", moveButton(move.move, isBest ? "best" : "", ...parts));
  });
  if (refill(byId("moves"), rows)) byId("moves").scrollTop = 0;
  const isWaiting = !isComplete && !analysis.hasFailed && !isPlaying();
  byId("moves").ariaBusy = String(isWaiting);
  setText("moves-note", isWaiting ? "searching…" : counted(rows.length, "legal move"));
  showMoreMoves();
}

/** Say how many moves are below those in view. A phone shows no scroll bar that would. */
function showMoreMoves() {
  const list = byId("moves");
  const bottom = list.scrollTop + list.clientHeight;
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  const below = rows.filter((row) => row.offsetTop + row.offsetHeight / 2 > bottom).length;
  setText("more-moves", below ? `${below} more ↓` : "");
}

byId("moves").onscroll = showMoreMoves;
new ResizeObserver(showMoreMoves).observe(byId("moves"));
byId("more-moves").onclick = () => byId("moves").scrollBy(0, byId("moves").clientHeight);
