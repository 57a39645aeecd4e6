"""The learned score of the square's beam."""

import random
from statistics import mean

import numpy as np
import pytest
from beams import assert_scores_are_kept_up

from puzzlebase.data.runtime.budget import Budget
from puzzlebase.data.square.rules import Square
from puzzlebase.query.solvers.square import features, scoring
from puzzlebase.query.solvers.square.space import SquareSpace
from puzzlebase.query.solvers.tiles import beam, training
from puzzlebase.query.solvers.tiles.space import is_solved

pytestmark = pytest.mark.no_tables

NOTHING = np.zeros(features.COUNT, np.int8)
TIED_NOISE = np.random.default_rng(1).integers(-99, 99, features.COUNT, np.int8)[features.ties()]


def space_with(weights, size, metric="single"):
    space = SquareSpace(size, metric)
    space.weights = weights
    return space


def learned_part(space, order):
    """The sum of the weights of all of a board's features, listed in plain Python."""
    start, listed = space.beam_start(order), np.zeros(1000, np.int64)
    shape = start.rules.features
    rules = start.rules._replace(features=shape._replace(signs=shape.signs.astype(int)))
    count = scoring._list_features(rules, np.array(start.board, int), listed)
    return int(space.weights[listed[:count]].sum(dtype=int))


def base_part(space, order):
    """The hand-made score of a whole board, by its definition."""
    start, grid = space.beam_start(order), np.reshape(order, space.size)
    rules = start.rules
    pairs = sum(int(rules.pairs[axis, grid, np.roll(grid, -1, axis)].sum()) for axis in (0, 1))
    travel = int(rules.travel[order, range(len(order))].sum())
    return travel + pairs + rules.wrong_parity * start.board[-1]


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("size", [(5, 5), (3, 6), (8, 7)])
def test_the_incremental_score_equals_the_full_one(size, metric):
    space = space_with(TIED_NOISE, size, metric)
    order = training.random_task(Square(), space, random.Random(str(size)))

    def full(order):
        return base_part(space, order) + beam.WEIGHT_UNIT * learned_part(space, order)

    assert_scores_are_kept_up(space, order, full, width=4, depth=6)


def test_a_turned_mirrored_rolled_or_inverted_board_has_the_same_learned_score():
    grid = np.arange(35).reshape(5, 7)  # with an even side, a way of half its length has one sign
    order = random.Random(1).sample(range(35), 35)
    scores = {learned_part(space_with(TIED_NOISE, grid.shape), np.argsort(order).tolist())}
    for image in (grid, grid.T, grid[::-1], grid[:, ::-1], np.roll(grid, (1, 2), (0, 1))):
        place = np.argsort(image.ravel())
        turned = place[np.take(order, image.ravel())].tolist()
        scores.add(learned_part(space_with(TIED_NOISE, image.shape), turned))
    assert len(scores) == 1


def mean_length(weights, size):
    space, rng, lengths = space_with(weights, size), random.Random("not trained on"), []
    for _ in range(20):
        order = training.random_task(Square(), space, rng)
        start = space.beam_start(order)
        numbers, _ = beam.beam_search(start, beam.new_beam(start, 30, 999), Budget())
        line = [space.moves[number] for number in numbers]
        line += space.finish(space.after(order, line))
        assert is_solved(space.after(order, line))
        lengths.append(len(line))
    return mean(lengths)


@pytest.mark.parametrize("size", [(5, 5), (4, 7)])
def test_the_shipped_weights_shorten_lines(size):
    assert mean_length(None, size) < 0.9 * mean_length(NOTHING, size)
