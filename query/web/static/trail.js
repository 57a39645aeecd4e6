// "Your moves": the game so far, what each move lost, and the way from one mistake to the next.

import { losses } from "./advice.js";
import { isMistake } from "./answers.js";
import { act } from "./autoplay.js";
import { button, byId, counted, element, enable, refill, setText } from "./dom.js";
import { game } from "./game.js";
import { MOST_CHIPS } from "./panels.js";
import { stretches } from "./review.js";
import { lossPhrase, lossSummary, lossTag } from "./words.js";

/** @import {Advice} from "./advice.js" */
/** @import {Loss, Stretch} from "./types.js" */

/** @type {number[]} The places in the game at which a mistake is about to be made. */
let mistakes = [];

const earlierMistake = () => mistakes.findLast((at) => at < game.at);
const laterMistake = () => mistakes.find((at) => at > game.at);

/**
 * @param {number} number The move's, from 1.
 * @param {Loss | null} lost
 * @param {Stretch[]} detours
 */
function chip(number, lost, detours) {
  const [{ move }, tag] = [game.steps[number - 1], lossTag(lost)];
  const made = button("chip", () => act(() => game.goTo(number)), move);
  if (tag) made.append(element("b", "", tag));
  made.classList.toggle("wasted", tag !== "");
  const isDetour = detours.some(({ first, last }) => first <= number && number <= last);
  made.classList.toggle("detour", isDetour);
  made.classList.toggle("undone", number > game.at);
  made.classList.toggle("next", number === game.at + 1);
  made.ariaLabel = `Move ${number}, ${move}${lost && tag && `, ${lossPhrase(lost)}`}`;
  if (number === game.at) made.ariaCurrent = "step";
  return element("li", "", made);
}

/** Scroll the list, and not the page, to the move that was last played. */
function keepInView() {
  const list = byId("trail");
  const current = list.querySelector(/** @type {"button"} */ ("[aria-current]"));
  const middle = current ? current.offsetTop + current.offsetHeight / 2 : 0;
  list.scrollTop = middle - list.clientHeight / 2;
}

/**
 * What is wrong with the move that comes next in the game, if anything is.
 * @param {Advice} advice
 * @param {Loss | null | undefined} lost
 */
function describeNext({ choices }, lost) {
  if (!lost || !isMistake(lost)) return "";
  const best = choices.filter(({ isBest }) => isBest).map(({ move }) => move.move);
  const fault = `Move ${game.at + 1}, ${game.steps[game.at].move}, ${lossPhrase(lost)}.`;
  return best.length ? `${fault} Best here: ${best.join(", ")}.` : fault;
}

/** @param {Stretch} stretch */
const saving = ({ first, last, shorter }) => last - first + 1 - shorter.length;

/** @param {Stretch} stretch */
function describeDetour(stretch) {
  const { first, last, shorter } = stretch;
  const instead = shorter.length ? `${shorter.join(" ")} does the same` : "they change nothing";
  return `Moves ${first} to ${last} waste ${counted(saving(stretch), "move")}: ${instead}.`;
}

/** @param {Advice} advice */
export function showTrail(advice) {
  const [lost, detours] = [losses(advice), stretches()];
  const first = Math.max(0, game.at - MOST_CHIPS);
  const shown = lost.slice(first, game.at + MOST_CHIPS);
  const chips = shown.map((each, offset) => chip(first + offset + 1, each, detours));
  if (refill(byId("trail"), chips)) keepInView();
  const saved = detours.reduce((sum, each) => sum + saving(each), 0);
  const summary = saved ? `${lost.length} played · at least ${saved} wasted` : lossSummary(lost);
  setText("waste", game.at < lost.length ? `at ${game.at} of ${summary}` : summary);

  /** @param {number} at */
  const detourFrom = (at) => detours.find(({ first }) => first === at + 1);
  mistakes = [...lost.keys()].filter((at) => isMistake(lost[at]) || detourFrom(at));
  byId("mistakes").hidden = mistakes.length === 0;
  enable("earlier-mistake", earlierMistake() !== undefined);
  enable("later-mistake", laterMistake() !== undefined);
  const detour = detourFrom(game.at);
  setText("mistake", detour ? describeDetour(detour) : describeNext(advice, lost[game.at]));
}

byId("earlier-mistake").onclick = () => act(() => game.goTo(earlierMistake() ?? game.at));
byId("later-mistake").onclick = () => act(() => game.goTo(laterMistake() ?? game.at));
