"""The learned score of the sliding beam, and its trainer."""

import random
from statistics import mean

import numpy as np
import pytest
from beams import assert_scores_are_kept_up

from puzzlebase.data.runtime.budget import Budget
from puzzlebase.data.slide.rules import Slide
from puzzlebase.query.solvers.slide import features, scoring
from puzzlebase.query.solvers.slide.base_score import base_tables
from puzzlebase.query.solvers.slide.space import SlideSpace
from puzzlebase.query.solvers.tiles import beam, training
from puzzlebase.query.solvers.tiles.space import is_solved

pytestmark = pytest.mark.no_tables

NOTHING = np.zeros(features.COUNT, np.int8)


def tied_noise():
    noise = np.random.default_rng(1).integers(-99, 99, features.COUNT, np.int8)
    noise[: features.PAIRS.min()] = 0  # which no board has, and so training never changes
    return noise[features.ties()]


def space_with(weights, size, metric="single"):
    space = SlideSpace(size, metric)
    space.weights = weights
    return space


def learned_part(space, order):
    """The sum of the weights of all of a board's features, listed in plain Python."""
    start, listed = space.beam_start(order), np.zeros(1000, np.int64)
    records = start.rules.features.neighbourhoods.view(np.recarray)  # as a kernel sees them
    rules = start.rules._replace(features=start.rules.features._replace(neighbourhoods=records))
    count = scoring._list_features(rules, np.array(start.board), listed)
    return int(space.weights[listed[:count]].sum(dtype=int))


def base_part(space, order):
    """The hand-made score of a whole board, by its definition."""
    (_, columns), blank = space.size, len(order)
    travel, pairs, lines = base_tables(space.size, space.metric)
    tiles = [(cell, tile) for cell, tile in enumerate(order) if tile != blank]
    score = sum(int(travel[tile, cell]) for cell, tile in tiles)
    for cell, tile in tiles:
        for later, other in tiles:
            if later == cell + columns or (later == cell + 1 and later % columns):
                score += int(pairs[1 if later == cell + columns else 3, tile, other])
            for axis in (0, 1):
                own = {divmod(place, columns)[axis] for place in (cell, tile, later, other)}
                if len(own) == 1 and cell < later and tile > other:
                    score += int(lines[axis, own.pop(), 3])
    return score


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("size", [(3, 3), (4, 6), (7, 5)])
def test_the_incremental_score_equals_the_full_one(size, metric):
    space = space_with(tied_noise(), size, metric)
    order = training.random_task(Slide(), space, random.Random(str(size)))

    def full(order):
        return base_part(space, order) + beam.WEIGHT_UNIT * learned_part(space, order)

    assert_scores_are_kept_up(space, order, full, width=5, depth=12, charge=scoring.MOVE_CHARGE)


def test_a_turned_or_mirrored_board_has_the_same_learned_score():
    weights, grid = tied_noise(), np.arange(20).reshape(4, 5)
    order = training.random_task(Slide(), space_with(weights, grid.shape), random.Random(1))
    scores = set()
    for image in (grid, grid.T, grid[::-1], grid[:, ::-1], grid.T[::-1]):
        place = {**{cell: n for n, cell in enumerate(image.ravel().tolist())}, 20: 20}
        turned = [place[order[cell]] for cell in image.ravel()]
        scores.add(learned_part(space_with(weights, image.shape), turned))
    assert len(scores) == 1


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_the_shipped_weights_are_tied(metric):
    with np.load(features.WEIGHTS_FILE) as shipped:
        weights = shipped[metric]
    assert weights.dtype == np.int8
    assert np.array_equal(weights, weights[features.ties()])


def mean_length(weights, size, metric="single"):
    space, rng, lengths = space_with(weights, size, metric), random.Random("not trained on"), []
    for _ in range(60):
        order = training.random_task(Slide(), space, rng)
        start = space.beam_start(order)
        line, _ = beam.beam_search(start, beam.new_beam(start, 60, 999), Budget())
        line += space.finish(space.after(order, line))
        assert is_solved(space.after(order, line))
        lengths.append(len(line))
    return mean(lengths)


def trained(steps, jobs):
    course = training.Course(Slide(), SlideSpace, features.ties(), [(5, 5)], steps, (32, 32), 1.0)
    return training.train(course, 1, jobs, lambda done: None)


def test_a_little_training_shortens_lines():
    assert mean_length(trained(120, 1), (5, 5)) < 0.98 * mean_length(NOTHING, (5, 5))


def test_training_does_not_depend_on_the_threads():
    weights = trained(6, 1)
    assert weights.any()
    assert np.array_equal(weights, trained(6, 2))


@pytest.mark.parametrize(
    ("size", "metric"), [((5, 5), "single"), ((4, 8), "single"), ((4, 8), "multi")]
)
def test_the_shipped_weights_shorten_lines(size, metric):
    assert mean_length(None, size, metric) < 0.95 * mean_length(NOTHING, size, metric)
