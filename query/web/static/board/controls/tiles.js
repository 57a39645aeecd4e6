// The cells of either puzzle of tiles.

import { pointOf } from "../rules/position.js";

/** @type {import("../types.js").Controls["layout"]} */
export function tileLayout({ rules, position, goal }) {
  const cells = position.pieces.map((label, place) => {
    const point = { ...pointOf(position, place), name: "" };
    if (rules.puzzle === "slide" && label === "0") return { ...point, kind: "blank", label: "" };
    const kind = goal.pieces.includes(label) ? "tile" : "tile dimmed";
    return { ...point, kind, label, isHome: goal.pieces[place] === label };
  });
  return { cells: new Map(cells.entries()), axes: [] };
}
