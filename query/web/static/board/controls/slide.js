// Sliding puzzles: tap or swipe a tile in line with the gap, or push one with an arrow key.

import { along, mainWay, WAYS, ZERO } from "../rules/geometry.js";
import { ahead } from "../rules/position.js";
import { pushed, runs } from "../rules/slide.js";
import { tileLayout } from "./tiles.js";

/** @import {Controls, Step, Vector, View} from "../types.js" */

/** A mark stands this far from its tile's centre, towards the gap and clear of the number. */
const MARK_OFFSET = 0.46;
/** Beyond this many cells a mark beside a number would cover it, so every mark stands above. */
const ROOMY_CELLS = 16;

/** @type {(view: View, place: number, ways: Vector[]) => Step[]} */
const pushing = ({ scene }, place, ways) =>
  ways.flatMap((way) => runs(scene.position, way)).find((run) => pushed(run) === place) ?? [];

/** @type {Controls} */
export const slide = {
  howToPlay: "Tap a tile in line with the gap, or use the arrow keys.",
  layout: tileLayout,

  marks({ scene: { position, legalMoves }, cell }) {
    const isRoomy = position.pieces.length <= ROOMY_CELLS;
    return legalMoves.map((move) => ({
      at: along(cell(pushed(move.steps)), isRoomy ? move.steps[0].way : WAYS.up, MARK_OFFSET),
      moves: [move],
    }));
  },

  animate(view, steps, sign) {
    for (const { from, way } of steps) {
      const place = sign > 0 ? ahead(view.scene.position, from, way) : from;
      view.glide(place, [along(ZERO, way, -sign)]);
    }
  },

  press: (view, place) => pushing(view, place, Object.values(WAYS)),
  drop: (view, place, by) => (by.x || by.y ? pushing(view, place, [mainWay(by)]) : []),
  arrow: ({ scene }, way) => runs(scene.position, way)[0] ?? [],
};
