// Where the position stands among all those in its table.

import { answerFor, startFacts } from "./analysis.js";
import { counted, element, setNumbers } from "./board/dom.js";
import { byId, setText } from "./page.js";
import { game } from "./session.js";

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/**
 * @param {number[]} counts
 * @param {number} distance
 * @param {boolean} isWhole Whether the table has every solvable board, or only the nearer ones.
 */
function standing(counts, distance, isWhole) {
  if (distance >= counts.length)
    return `This board lies beyond the table's ${counts.length - 1} moves.`;
  const peers = `${counted(counts[distance], "board")} at this distance.`;
  if (!isWhole) return `${peers} The bars are on a logarithmic scale.`;
  const percent = Math.floor((1000 * sum(counts.slice(0, distance))) / sum(counts)) / 10;
  return `${peers} ${distance && !percent ? "Under 0.1" : percent}% are nearer.`;
}

export function showHistogram() {
  const [table, answer] = [startFacts()?.table, answerFor(game.position)];
  byId("standing").hidden = !table;
  if (!table) return;

  const [counts, isWhole] = [table.histogram, table.parameters.kind === "full"];
  const distance = answer?.status === "optimal" ? answer.distance : null;
  /** @param {number} count */
  const scaled = (count) => (isWhole ? count : Math.log(count + 1));
  const bars = counts.map((count, each) => {
    const isLabelled = each === distance || each === 0 || each === counts.length - 1;
    const isCrowded = distance !== null && Math.abs(each - distance) === 1 && counts.length > 20;
    const label = element("span", "", isLabelled && !isCrowded ? String(each) : "");
    const bar = element("div", each === distance ? "bar here" : "bar", label);
    bar.title = `${counted(count, "board")} at ${counted(each, "move")}`;
    setNumbers(bar, { height: scaled(count) / scaled(Math.max(...counts)) });
    return bar;
  });
  byId("histogram").replaceChildren(...bars);
  setText("standing-note", `${counted(sum(counts), "board")} by distance`);
  setText("standing-text", distance === null ? "" : standing(counts, distance, isWhole));
}
