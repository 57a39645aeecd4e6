// Peg solitaire: pick a peg and then where it lands, or drag it there.

import { counted, element } from "../dom.js";
import { along, between, length } from "../rules/geometry.js";
import { HOLE_NAMES, holesOf, landing } from "../rules/peg.js";
import { ahead, pointOf } from "../rules/position.js";

/** @import {Controls, Mark, Move, Position, Scene, Vector, View} from "../types.js" */

/**
 * A jump's mark stands this share of the way along it: between the peg that it takes and its hole.
 * No other jump ends through that gap, though two may begin through one.
 */
const MARK_SHARE = 0.75;
/** On a triangular board the wide marks of chains stand alternately higher and lower, by this share. */
const STAGGER = 0.08;
/** The marks of chains that end in one hole stand this far apart, in cells. */
const STACK_PITCH = 0.55;
/** A peg that is dropped this near to a hole's centre, in cells, falls into it. */
const DROP_REACH = 0.6;
const FADING = [
  { scale: 1, opacity: 1 },
  { scale: 0.4, opacity: 0 },
];

/**
 * Where a column and row are drawn. On a triangular board each row stands half a cell further left.
 * @type {(position: Position, point: Vector) => Vector}
 */
export const leaning = ({ isTriangular }, { x, y }) => ({ x: isTriangular ? x - y / 2 : x, y });

/**
 * The coordinates of rows and columns. Where holes have numbers, a row has that of its first.
 * @param {Scene} scene
 */
function axesOf({ position, rules: { notation } }) {
  const axes = [];
  /** @param {number} place */
  const nameOf = (place) => HOLE_NAMES[notation](position, place);
  for (const [y, [first]] of Map.groupBy(holesOf(position), (hole) => pointOf(position, hole).y)) {
    axes.push({ ...leaning(position, { x: -1, y }), label: nameOf(first).match(/\d+/)?.[0] ?? "" });
  }
  for (let x = 0; x < position.columns && !notation.startsWith("number"); x++) {
    const label = nameOf(x).match(/[a-z]+/)?.[0] ?? String(x);
    axes.push({ ...leaning(position, { x, y: position.rows }), label });
  }
  return axes;
}

/** @type {(view: View, peg: number | null) => Move[]} A peg's moves, the shortest first. */
const movesOf = ({ scene }, peg) =>
  scene.legalMoves
    .filter(({ steps }) => steps[0].from === peg)
    .sort((a, b) => a.steps.length - b.steps.length);

/** @type {(view: View) => Mark[]} A mark for each jump, and the chains that begin with it. */
function jumpMarks({ scene: { rules, position, legalMoves }, cell }) {
  const groups = Map.groupBy(legalMoves, ({ steps }) => rules.spell(position, [steps[0]]));
  return [...groups.values()].map((moves) => {
    const [first] = moves[0].steps;
    const jump = between(cell(first.from), cell(landing(position, [first])));
    const points = { x: Math.sign(jump.x), y: Math.sign(jump.y) };
    const isStaggered = rules.isMulti && jump.x !== 0 && jump.y !== 0;
    const share = MARK_SHARE + (isStaggered ? STAGGER * points.x : 0);
    return { at: along(cell(first.from), jump, share), moves, points };
  });
}

/**
 * A mark for each move of a peg, where it ends. A loop's stands on the last peg that it takes, so
 * that the peg itself can be pressed again to put it down.
 * @type {(view: View, peg: number) => Mark[]}
 */
function landingMarks(view, peg) {
  const { position } = view.scene;
  const groups = Map.groupBy(movesOf(view, peg), ({ steps }) => {
    const [end, last] = [landing(position, steps), steps[steps.length - 1]];
    return end === peg ? ahead(position, last.from, last.way) : end;
  });
  return [...groups].flatMap(([place, moves]) =>
    moves.map((move, rank) => {
      const { x, y } = view.cell(place);
      const loop = landing(position, move.steps) === peg ? "↺ " : "";
      const sign = loop + (moves.length > 1 ? `${counted(move.steps.length, "jump")} ` : "");
      const at = { x, y: y + STACK_PITCH * (rank - (moves.length - 1) / 2) };
      return { at, moves: [move], sign, isButton: true };
    }),
  );
}

/**
 * The steps of the shortest move that takes a peg to another hole, near a point.
 * @param {View} view
 * @param {number | null} peg
 * @param {Vector} point
 */
function stepsTo(view, peg, point) {
  const move = movesOf(view, peg).find(({ before, steps }) => {
    const end = landing(before, steps);
    return end !== peg && length(between(view.cell(end), point)) < DROP_REACH;
  });
  return move?.steps ?? [];
}

/** @type {Controls} */
export const peg = {
  howToPlay: "Pick a peg and then where it lands, or drag it.",

  layout(scene) {
    const { rules, position, goal } = scene;
    const cells = new Map();
    for (const place of holesOf(position)) {
      const kind = position.pieces[place] === "o" ? "peg" : "hole";
      cells.set(place, {
        ...leaning(position, pointOf(position, place)),
        kind: goal.pieces[place] === "o" ? `${kind} finish` : kind,
        label: "",
        name: HOLE_NAMES[rules.notation](position, place),
      });
    }
    return { cells, axes: axesOf(scene) };
  },

  marks(view) {
    const picked = view.dragged?.place ?? view.selected;
    if (picked === null || !movesOf(view, picked).length) return jumpMarks(view);
    return landingMarks(view, picked);
  },

  animate(view, steps, sign) {
    const { position } = view.scene;
    const stops = [...steps.map(({ from }) => from), landing(position, steps)];
    const [end, ...earlier] = sign > 0 ? stops.toReversed() : stops;
    const path = earlier.toReversed().map((stop) => between(view.cell(end), view.cell(stop)));
    view.glide(end, path);
    for (const { from, way } of steps) {
      const piece = view.piece(ahead(position, from, way));
      if (sign < 0) {
        view.animate(piece, FADING.toReversed(), 2);
        continue;
      }
      const taken = piece.appendChild(element("span", "face taken"));
      view.animate(taken, FADING, 2).onfinish = () => taken.remove();
    }
  },

  press(view, place) {
    const steps = stepsTo(view, view.selected, view.cell(place));
    const isPicked = view.scene.position.pieces[place] === "o" && place !== view.selected;
    view.select(isPicked ? place : null);
    return steps;
  },

  drag(view, place, by) {
    if (view.scene.position.pieces[place] === "o") view.hold([place], by);
  },

  drop(view, place, by) {
    view.select(null);
    return stepsTo(view, place, along(view.cell(place), by, 1));
  },
};
