"""The parts of the search for any size, against plain breadth-first searches on small boards."""

import random

import numpy as np
import pytest
import reference
import reference_metrics
from helpers import cases
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.data.notation import METRICS
from puzzlebase.data.registry import make_rules
from puzzlebase.data.runtime.budget import Budget
from puzzlebase.query.solvers.slide.space import SlideSpace
from puzzlebase.query.solvers.square.space import SquareSpace
from puzzlebase.query.solvers.tiles import shortening
from puzzlebase.query.solvers.tiles.beam import beam_search, bring_lowest_forward, new_beam
from puzzlebase.query.solvers.tiles.bracket import Bracket
from puzzlebase.query.solvers.tiles.shortening import Shortening

SPACES = {"slide": SlideSpace, "square": SquareSpace}
PUZZLES = ("slide", "square")
SMALL_GOALS = [
    ("slide", "1 2 3 4/5 6 7 0"),
    ("slide", "1 2/3 0/4 5/6 7"),
    ("slide", "1 0 2/3 4 5"),
    ("square", "1 2/3 4"),
    ("square", "1 2 3/4 5 6"),
    ("square", "1 2/3 4/5 6"),
    ("square", "1 2 3 4/5 6 7 8"),
]


class Case:
    """A goal and a metric, with the product's rules and space for them."""

    def __init__(self, name, goal, metric):
        self.name, self.goal, self.metric = name, goal, metric
        given = {"metric": metric} | ({"goal": goal} if name == "slide" else {})
        self.rules = make_rules(name, given)
        self.solved = self.rules.parse(goal)
        self.space = SPACES[name](self.solved.size, metric)

    @classmethod
    def of_shape(cls, name, rows, columns, metric, rng):
        tiles = list(range(1, rows * columns + (name == "square")))
        if name == "slide":
            tiles.insert(rng.randrange(rows * columns), 0)
        return cls(name, reference.write_tiles(tiles, columns), metric)

    def random_tiles(self, rng):
        while True:
            tiles = tuple(rng.sample(self.solved.tiles, len(self.solved.tiles)))
            if self.rules.is_solvable(self.solved._replace(tiles=tiles)):
                return tiles

    def order(self, tiles):
        return self.space.order_of(tiles, self.solved.tiles)

    def is_solution(self, tiles, line):
        board = self.solved._replace(tiles=tiles)
        names, text = self.rules.write_line(board, line), self.rules.format(board)
        return reference_metrics.played(self.name, text, names, self.metric) == self.goal

    def distances(self, count):
        """Some boards with their true distances: the nearest, the farthest, and random ones."""
        known = list(reference_metrics.values(self.name, self.goal, self.metric).items())
        chosen = known[:5] + known[-5:] + random.Random(1).choices(known, k=count)
        return [(tiles, distance) for tiles, (distance, _) in chosen]


@given(st.lists(st.integers(-(2**62), 2**62), unique=True), st.integers(0, 50))
def test_the_lowest_values_come_forward(values, count):
    array, count = np.array(values, np.int64), min(count, len(values))
    bring_lowest_forward(array, count)
    assert sorted(array[:count]) == sorted(values)[:count]
    assert list(array[count : count + 1]) == sorted(values)[count : count + 1]
    assert sorted(array) == sorted(values)


@settings(max_examples=150)
@given(
    st.sampled_from(PUZZLES),
    st.integers(2, 6),
    st.integers(2, 6),
    st.sampled_from(METRICS),
    st.integers(),
)
def test_the_sure_method_solves_every_shape_and_goal(name, rows, columns, metric, seed):
    rng = random.Random(seed)
    case = Case.of_shape(name, rows, columns, metric, rng)
    tiles = case.random_tiles(rng)
    assert case.is_solution(tiles, case.space.constructive_solution(case.order(tiles)))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("name", "goal"), SMALL_GOALS)
def test_the_exact_search_finds_the_distance_however_often_it_pauses(name, goal, metric):
    case = Case(name, goal, metric)
    for tiles, distance in case.distances(25):
        search = case.space.deepening(case.order(tiles))
        while search.line is None:
            assert search.bound <= distance
            search.run(Budget(), quota=1 + search.nodes // 2)
        assert len(search.line) == search.bound == distance
        assert case.is_solution(tiles, search.line)


def known_distances():
    """(puzzle, options, board, distance) for the cases that a search without tables soon solves."""
    for name in PUZZLES:
        for board, single, _, multi, _ in cases(f"{name}-metrics.tsv"):
            yield name, {"metric": "single"}, board, int(single)
            yield name, {"metric": "multi"}, board, int(multi)
    for board, goal, distance in cases("slide.tsv"):
        if int(distance) <= 40:
            yield "slide", {"goal": goal}, board, int(distance)
    for board, distance in cases("square.tsv"):
        if int(distance) <= 9:
            yield "square", {}, board, int(distance)


def test_the_exact_search_agrees_with_the_known_cases():
    for name, options, text, distance in filter(lambda case: case[3] >= 0, known_distances()):
        rules = make_rules(name, options)
        board = rules.parse(text)
        space = SPACES[name](board.size, rules.metric)
        search = space.deepening(space.order_of(board.tiles, rules.goal(*board.size).tiles))
        search.run(Budget(), longest=distance)
        assert len(search.line) == distance


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("name", "goal"), SMALL_GOALS)
def test_a_bracket_holds_the_distance_until_it_closes_on_it(name, goal, metric):
    case = Case(name, goal, metric)
    for tiles, distance in case.distances(10):
        order = case.order(tiles)
        bracket = Bracket(case.space, order, case.space.constructive_solution(order))
        while not bracket.is_closed:
            assert bracket.bound <= distance <= len(bracket.line)
            bracket.take_turn(Budget())
        assert len(bracket.line) == distance
        assert case.is_solution(tiles, bracket.line)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_bound_from_elsewhere_can_interrupt_a_pass(name):
    case = Case(name, dict(SMALL_GOALS[:1] + SMALL_GOALS[-1:])[name], "single")
    for tiles, distance in case.distances(20):
        search = case.space.deepening(case.order(tiles))
        search.run(Budget(), longest=distance - 1, quota=7)
        search.raise_bound(distance - 1)
        search.run(Budget())
        assert len(search.line) == distance
        assert case.is_solution(tiles, search.line)


def test_a_crowded_filter_is_still_a_bound():
    case = Case("square", "1 2 3 4/5 6 7 8", "single")
    for tiles, distance in case.distances(20):
        search = case.space.deepening(case.order(tiles))
        search.run(Budget(memory=4000))
        assert len(search.line) == distance


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("name", "goal"), SMALL_GOALS[2:6])
def test_a_beam_that_holds_every_board_is_optimal(name, goal, metric):
    case = Case(name, goal, metric)
    for tiles, distance in filter(lambda pair: pair[1], case.distances(10)):
        start = case.space.beam_start(case.order(tiles))._replace(patience=100)
        numbers, _ = beam_search(start, new_beam(start, 5000, 100), Budget())
        assert len(numbers) == distance
        assert case.is_solution(tiles, [case.space.moves[number] for number in numbers])


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("shape", [(6, 6), (2, 12), (9, 4)])
@pytest.mark.parametrize("name", PUZZLES)
def test_beams_shorten_the_constructive_solution(name, shape, metric):
    rng = random.Random(2)
    case = Case.of_shape(name, *shape, metric, rng)
    tiles = case.random_tiles(rng)
    lines = Shortening(case.space, case.order(tiles))
    lengths = [len(lines.line)]
    for _ in range(6):
        lines.try_next_beams(Budget())
        lengths.append(len(lines.line))
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[-1] < 0.75 * lengths[0]
    assert case.is_solution(tiles, lines.line)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("name", PUZZLES)
def test_windows_shorten_a_line_and_keep_it_a_solution(name, metric, monkeypatch):
    monkeypatch.setattr(shortening, "_NARROWEST_FOR_WINDOWS", 0)
    monkeypatch.setattr(shortening, "_WINDOWS", shortening._WINDOWS[1:])  # never the whole line
    rng = random.Random(2)
    case = Case.of_shape(name, 5, 6, metric, rng)
    tiles = case.random_tiles(rng)
    lines = Shortening(case.space, case.order(tiles))
    constructive = len(lines.line)
    for _ in range(4 * len(shortening._WINDOWS)):
        lines.try_next_beams(Budget())
        assert case.is_solution(tiles, lines.line)
    assert len(lines.line) < constructive


@pytest.mark.parametrize("name", PUZZLES)
def test_beams_give_the_same_lines_on_any_number_of_threads(name):
    rng = random.Random(2)
    case = Case.of_shape(name, 5, 6, "single", rng)
    order = case.order(case.random_tiles(rng))
    alone, together = Shortening(case.space, order), Shortening(case.space, order)
    for _ in range(4):
        alone.try_next_beams(Budget(), jobs=1)
        together.try_next_beams(Budget(), jobs=3)
        assert (alone.line, alone.nodes) == (together.line, together.nodes)


@pytest.mark.parametrize("shape", [(2, 9), (5, 4), (12, 12)])
def test_a_few_stray_tiles_are_cycled_home_wherever_they_are(shape):
    rng = random.Random(4)
    for _ in range(5):
        case = Case.of_shape("slide", *shape, "multi", rng)
        tiles = list(case.solved.tiles)
        pairs = [cell for cell in range(0, len(tiles) - 1, 2) if 0 not in tiles[cell : cell + 2]]
        for cell in rng.sample(pairs, 4):
            tiles[cell], tiles[cell + 1] = tiles[cell + 1], tiles[cell]
        line = case.space.finish(case.order(tiles))
        assert case.is_solution(tuple(tiles), line)
        if min(shape) > 2:  # a narrower board has too few cycles, and is finished row by row
            assert len(line) <= 2 * 8 * sum(shape)  # two meetings, at eight runs a cell


@pytest.mark.slow
def test_the_first_beams_take_a_20x20_in_multi_to_a_quarter_of_the_constructive_line():
    rng = random.Random(5)
    case = Case.of_shape("slide", 20, 20, "multi", rng)
    tiles = case.random_tiles(rng)
    lines = Shortening(case.space, case.order(tiles))
    constructive = len(lines.line)
    lines.try_next_beams(Budget())
    assert len(lines.line) < constructive / 4
    assert case.is_solution(tiles, lines.line)


class ShortBudget(Budget):
    """A budget that ends when it has been asked so many times, so that no clock is involved."""

    def __init__(self, questions):
        super().__init__()
        self.questions = questions

    def is_spent(self):
        self.questions -= 1
        self.flag[0] |= self.questions < 0
        return bool(self.flag[0])


@pytest.mark.parametrize("name", PUZZLES)
def test_a_longer_budget_never_gives_a_worse_line_or_bound(name):
    rng = random.Random(3)
    case = Case.of_shape(name, 5, 6, "single", rng)
    order, lengths, bounds = case.order(case.random_tiles(rng)), [], []
    for questions in range(0, 30, 2):
        bracket, budget = (
            Bracket(Case(name, case.goal, "single").space, order),
            ShortBudget(questions),
        )
        while not budget.is_spent():
            bracket.take_turn(budget)
        lengths.append(len(bracket.line))
        bounds.append(bracket.bound)
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[-1] < lengths[0]
    assert bounds == sorted(bounds)
