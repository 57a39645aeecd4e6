// The values on the board and beside it: the position's, every move's, and the best line.

import { areMovesValued, hasFailed, startFacts } from "./analysis.js";
import { isLost, isWon } from "./answers.js";
import { isPlaying } from "./autoplay.js";
import { counted, element, refill } from "./board/dom.js";
import { byId, enable, setText } from "./page.js";
import { game } from "./session.js";
import { headline, longValue, lossTag, shortChange, shortValue, whyUnsolvable } from "./words.js";

/** @import {Advice} from "./advice.js" */
/** @import {Board} from "./board/board.js" */

/** A large board's line has thousands of moves, and nobody reads that far ahead or back. */
export const MOST_CHIPS = 200;
/** On a board of more cells than this, a label has room only for the change that its move makes. */
const MOST_CELLS_FOR_VALUES = 50;
const STATUS_NAMES = { optimal: "✓ Proven", unsolvable: "✓ Proven", unproven: "Unproven" };

export const isCramped = () => !game.isPeg && game.start.pieces.length > MOST_CELLS_FOR_VALUES;

/** @param {Advice} advice Gold is for a move that keeps the game won, and so is the full star. */
const bestLook = ({ answer }) => (isLost(answer) ? ["☆", "best lost"] : ["★", "best"]);

/** @param {Advice} advice */
export function showValue({ answer }) {
  const waiting = hasFailed ? ["No value", "", ""] : ["…", "", "Looking for the best line."];
  const [figure, unit, detail] = answer ? headline(answer) : waiting;
  const status = answer?.status ?? (hasFailed ? "none" : "waiting");
  const outcome = answer && isWon(answer) ? "won" : isLost(answer) && "lost";
  document.body.dataset.status = outcome || status;
  setText("figure", figure);
  setText("unit", unit);
  setText("status", answer ? STATUS_NAMES[answer.status] : "Waiting");
  setText("detail", status === "unsolvable" ? whyUnsolvable(startFacts()?.advice) : detail);
}

/** @type {(advice: Advice, board: Board) => void} Label the moves, and say what a label means. */
export function showLabels(advice, board) {
  const { rules } = game;
  const [star, bestClass] = bestLook(advice);
  board.label((moves) => {
    const choice = advice.choices.find(({ move }) => moves.includes(move));
    if (!choice) return undefined;
    const { move, after, isBest } = choice;
    if (!after) return { move, text: "…", title: rules.own.describe(move), className: "waiting" };
    const value = isCramped() ? shortChange(advice.answer, after) : shortValue(after);
    const title = `${rules.own.describe(move)}; then ${longValue(after)}`;
    if (isBest) return { move, text: star + value, title, className: bestClass };
    return { move, text: value, title, className: after.status };
  });
}

/** @param {Advice} advice */
export function showLine({ answer }) {
  const keys = answer?.moves ?? [];
  const moves = game.rules.respell(game.position, keys.slice(0, MOST_CHIPS));
  const chips = moves.map((name) => element("li", "chip", name));
  const more = keys.length - moves.length;
  refill(byId("line"), more ? [...chips, element("li", "", `and ${more} more`)] : chips);
  setText("line-title", answer?.status === "unproven" ? "Best line found" : "Optimal line");
  setText("play-label", isPlaying() ? "Pause" : "Play");
  byId("play").classList.toggle("playing", isPlaying());
  enable("play", moves.length > 0);
  enable("step", moves.length > 0);
  enable("step-back", game.played > 0);
}

/** @type {(advice: Advice, board: Board) => void} */
export function showMoves(advice, board) {
  const [star, bestClass] = bestLook(advice);
  const rows = advice.choices.map(({ move, after, isFree, isBest, lost }) => {
    const what = [!game.isPeg && game.rules.own.describe(move), isFree && "goes on"];
    const parts = [
      element("span", "name", move.name),
      element("span", "what", what.filter(Boolean).join(", ")),
      element("span", "then", after ? longValue(after) : "…"),
      element("span", "tag", isBest ? `${star} best` : lossTag(lost)),
    ];
    return element("li", "", board.moveButton(move, isBest ? bestClass : "", parts));
  });
  if (refill(byId("moves"), rows)) byId("moves").scrollTop = 0;
  const isWaiting = !areMovesValued() && !hasFailed;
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
