// "Your moves": the line so far, what each move lost, and the way from one mistake to the next.

import { losses } from "./advice.js";
import { answerFor } from "./analysis.js";
import { isMistake, loss } from "./answers.js";
import { counted, element, refill } from "./board/dom.js";
import { isSolved } from "./board/rules/position.js";
import { byId, enable, setText } from "./page.js";
import { MOST_CHIPS } from "./panels.js";
import { lineReview } from "./review.js";
import { game, goTo } from "./session.js";
import { lossPhrase, lossSummary, lossTag } from "./words.js";

/** @import {Loss, Stretch} from "./types.js" */

/** More best moves than this would not fit in a sentence on a phone. The list has them all. */
const MOST_NAMED = 2;

/** @type {(number: number, lost: Loss | null, isDetour: boolean) => HTMLElement} From 1. */
function chip(number, lost, isDetour) {
  const [{ name }, tag] = [game.moves[number - 1], lost ? lossTag(lost) : "?"];
  const made = element("button", "chip", name);
  made.onclick = () => goTo(number);
  if (tag) made.append(element("b", "", tag));
  made.classList.toggle("wasted", isMistake(lost));
  made.classList.toggle("unjudged", !lost);
  made.classList.toggle("detour", isDetour);
  made.classList.toggle("undone", game.stops[number] > game.record.tree.at);
  made.classList.toggle("next", number === game.played + 1);
  const verdict = lost ? lossPhrase(lost) : "not judged";
  made.title = made.ariaLabel = `Move ${number}, ${name}${tag && `, ${verdict}`}`;
  if (number === game.played) made.ariaCurrent = "step";
  return element("li", "", made);
}

/** Scroll the list, and not the page, to the move that was last played. */
function keepInView() {
  const list = byId("trail");
  const current = list.querySelector(/** @type {"button"} */ ("[aria-current]"));
  const middle = current ? current.offsetTop + current.offsetHeight / 2 : 0;
  list.scrollTop = middle - list.clientHeight / 2;
}

/** @type {(index: number, lost: Loss | null) => string} What is wrong with a move, if anything. */
function describeMistake(index, lost) {
  if (!lost || !isMistake(lost)) return "";
  const [{ rules }, move] = [game, game.moves[index]];
  const best = rules.legalMoves(move.before).filter(({ before, after }) => {
    const other = loss(answerFor(before), answerFor(after));
    return other && !isMistake(other);
  });
  const named = best.slice(0, MOST_NAMED).map(rules.own.describe);
  const fault = `Move ${index + 1}, ${rules.own.describe(move)}, ${lossPhrase(lost)}.`;
  const lead = index < game.played ? "Best was" : "Best here:";
  return named.length ? `${fault} ${lead} ${named.join(" or ")}.` : fault;
}

/** @param {Stretch} stretch */
const saving = ({ first, last, shorter }) => last - first + 1 - shorter.length;

/** @param {Stretch} stretch */
function describeDetour(stretch) {
  const { first, last, shorter } = stretch;
  const names = game.rules.respell(game.moves[first - 1].before, shorter);
  const instead = names.length ? `${names.join(" ")} does the same` : "they change nothing";
  return `Moves ${first} to ${last} waste ${counted(saving(stretch), "move")}: ${instead}.`;
}

/** The moves that the line is known to waste, since shorter lines do as much. */
function knownExcess() {
  const [{ moves, goal, isPeg }, found] = [game, lineReview()];
  if (!found || isPeg) return 0;
  const saved = found.stretches.reduce((sum, each) => sum + saving(each), 0);
  const best = isSolved(moves[moves.length - 1].after, goal) && found.best_line;
  return Math.max(saved, best ? moves.length - best.length : 0);
}

/** @param {import("./advice.js").Advice} advice */
export function showTrail(advice) {
  const [lost, detours, { played }] = [losses(advice), lineReview()?.stretches ?? [], game];
  const skipped = Math.max(0, played - MOST_CHIPS);
  const chips = lost.slice(skipped, played + MOST_CHIPS).map((each, offset) => {
    const number = skipped + offset + 1;
    const isDetour = detours.some(({ first, last }) => first <= number && number <= last);
    return chip(number, each, isDetour);
  });
  if (refill(byId("trail"), chips)) keepInView();
  const summary = lossSummary(lost, knownExcess());
  setText("waste", played < lost.length ? `at ${played} of ${summary}` : summary);

  /** @param {number} index */
  const detourFrom = (index) => detours.find(({ first }) => first === index + 1);
  const mistakes = [...lost.keys()].filter((index) => isMistake(lost[index]) || detourFrom(index));
  const stops = {
    "earlier-mistake": mistakes.findLast((index) => index < played),
    "later-mistake": mistakes.find((index) => game.stops[index] > game.record.tree.at),
  };
  for (const [id, index] of Object.entries(stops)) {
    enable(id, index !== undefined);
    byId(id).onclick = () => goTo(index ?? -1);
  }
  const detour = detourFrom(played);
  const next = detour ? describeDetour(detour) : describeMistake(played, lost[played]);
  const last = describeMistake(played - 1, lost[played - 1]);
  const overview = lost.length ? `${summary}.` : "Play shows the best line, or try your own.";
  setText("mistake", (game.isInsideMove ? last : next || last) || overview);
}
