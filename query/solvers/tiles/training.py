"""Learn the weights of a beam's score by self-play. It knows a puzzle only by the beam's interface.

A narrow beam solves a random board. In each layer, the board on the line that won should have had
the lowest score. So the loss is the cross-entropy of that board under a softmax of the layer's
scores. Its gradient is that board's features, less those of rivals drawn by the softmax.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.runtime.jit import kernel
from ....data.runtime.pieces import job_count
from ....data.runtime.progress import Advance, Progress
from ....data.runtime.threads import spread
from ....data.tiles.board import Size, TileBoard
from ....data.tiles.puzzle import TilePuzzle
from .beam import Beam, beam_search, list_features, new_beam, parent_of
from .space import Permutation, Space, is_solved, towards

#: That of the shipped weights.
_SEED = 1
#: The score by which a board is e times less likely to win than another: a few steps of a tile.
_TEMPERATURE = 256
#: The rivals drawn in each layer. Listing their features takes about as long as the layer's search.
_RIVALS = 4
#: A step has so many lots of so many games. A thread takes a lot, and no weight depends on which.
_LOTS, _GAMES = 2, 4
#: More features than any board has.
_MOST_FEATURES = 1 << 13
#: Adam's decay rates for the mean gradient and the mean squared gradient.
_MOMENTUM, _SQUARES_DECAY = 0.5, 0.999
#: Added to a mean squared gradient, so that a feature that has hardly been seen hardly moves.
_DAMPING = 10.0
#: In this last part of a course the rate falls to nothing, which averages the noise out.
_COOLING_SHARE = 0.8
#: The games that begin or end at the usual goal. The rest are like the windows of a line.
_USUAL_GOAL_SHARE = 0.8


class Course(NamedTuple):
    """What to train on, and for how long."""

    puzzle: TilePuzzle
    space: type[Space]
    #: For each feature, a number that it shares with those that must have its weight.
    ties: Array
    #: Each game's shape is drawn from these, so one that is listed twice comes twice as often.
    sizes: Sequence[Size]
    steps: int
    #: The beam's width at the first step and at the last.
    widths: tuple[int, int] = (64, 64)
    #: Adam's step at first, in units of a weight. At 1.5, training has been seen to diverge.
    rate: float = 0.5


@kernel
def _add_gradient(
    rules: Any, beam: Beam, length: int, draws: Array, odds: Array, listed: Array, gradient: Array
) -> None:
    """Add the gradient for a line of this length that reached the goal. `draws` are from 0 to 1."""
    winner = 0
    while beam.keys[length, winner]:
        winner += 1
    for depth in range(length - 1, 0, -1):
        winner = parent_of(beam.links[depth + 1, winner])
        scores = beam.scores[depth, : beam.sizes[depth]]
        lowest, total = scores[0], 0.0
        for score in scores:
            lowest = min(lowest, score)
        for slot, score in enumerate(scores):
            total += np.exp((lowest - score) / _TEMPERATURE)
            odds[slot] = total
        rival = 0
        for number in range(_RIVALS):  # evenly spaced, which is less noisy than independent draws
            while odds[rival] < total * (number + draws[depth]) / _RIVALS:
                rival += 1
            for feature in listed[: list_features(rules, beam.boards[depth, rival], listed)]:
                gradient[feature] -= 1
        for feature in listed[: list_features(rules, beam.boards[depth, winner], listed)]:
            gradient[feature] += _RIVALS


def random_task(puzzle: TilePuzzle, space: Space, rng: random.Random) -> Permutation:
    """A board as a beam meets it: on its way to the usual goal, or from there, or to any board."""
    goal = puzzle.goal(*space.size)

    def scrambled() -> Permutation:
        while True:
            board = TileBoard(*goal.size, tuple(rng.sample(goal.tiles, goal.cells)))
            if puzzle.is_solvable(board):
                return space.order_of(board.tiles, goal.tiles)

    is_usual = rng.random() < _USUAL_GOAL_SHARE
    ends = [scrambled(), space.order_of(goal.tiles, goal.tiles) if is_usual else scrambled()]
    return towards(*rng.sample(ends, 2))


def _play_lot(course: Course, weights: Array, width: int, seed: int) -> Array:
    """The gradient of a lot of games, by feature. A game that the beam loses teaches nothing."""
    rng, gradient = random.Random(seed), np.zeros(len(weights), np.int32)
    for size in rng.choices(course.sizes, k=_GAMES):
        space = course.space(size, course.puzzle.metric)
        space.weights = weights
        order = random_task(course.puzzle, space, rng)
        start, longest = space.beam_start(order), 2 * len(order) * max(size)
        beam = new_beam(start, width, longest, keeps_layers=True)
        length = 0 if is_solved(order) else len(beam_search(start, beam, Budget())[0])
        if length and 0 in beam.keys[length, : beam.sizes[length]]:
            draws = np.random.default_rng(rng.getrandbits(64)).random(length)
            scratch = np.empty(width), np.empty(_MOST_FEATURES, np.uint32)
            _add_gradient(start.rules, beam, length, draws, *scratch, gradient)
    return gradient


def train(course: Course, seed: int, jobs: int, advance: Advance) -> Array:
    """The weights, as `int8`, that Adam reaches from zero. They do not depend on `jobs`."""
    tied = np.unique(course.ties, return_inverse=True)[1]
    shared, mean, squares = np.zeros((3, tied.max() + 1))
    rng, (narrowest, widest) = random.Random(seed), course.widths
    weights: Array = np.zeros(len(tied), np.int8)
    for step in range(1, course.steps + 1):
        done = step / course.steps
        play = partial(_play_lot, course, weights, round(narrowest * (widest / narrowest) ** done))
        lots = spread(play, [rng.getrandbits(64) for _ in range(_LOTS)], jobs)
        gradient = np.bincount(tied, sum(lots)) / _RIVALS
        mean += (1 - _MOMENTUM) * (gradient - mean)
        squares += max(1 - _SQUARES_DECAY, 1 / step) * (gradient**2 - squares)
        rate = course.rate * min((1 - done) / _COOLING_SHARE, 1)
        shared = (shared - rate * mean / np.sqrt(squares + _DAMPING)).clip(-127, 127)
        weights = shared.round().astype(np.int8).take(tied)
        advance(1)
    return weights


def write_weights(courses: Sequence[Course], file: Path) -> None:
    """Run a course for each metric, on all cores, and save their weights by metric."""
    weights: dict[str, Any] = {}
    for course in courses:
        metric = course.puzzle.metric
        with Progress(True).bar(f"training {metric}", course.steps, "steps") as advance:
            weights[metric] = train(course, _SEED, job_count(None), advance)
    np.savez_compressed(file, **weights)
