"""The IDA* driver: roots that share a bound, slices on threads, pauses, and lines that mislead."""

import random

import pytest
import reference_slide

from puzzlebase.builder.catalogue import recipe_for
from puzzlebase.builder.writer import writing
from puzzlebase.data.registry import table_named
from puzzlebase.data.runtime.budget import Budget
from puzzlebase.data.runtime.progress import Progress
from puzzlebase.data.storage.store import snapshot
from puzzlebase.data.wording import rough_time
from puzzlebase.query.solvers.slide.multi_search import MultiSearch
from puzzlebase.query.solvers.slide.pattern_search import PatternSearch
from puzzlebase.query.solvers.slide.space import SlideSpace
from puzzlebase.query.solvers.tiles import deepening
from puzzlebase.query.solvers.tiles.bracket import Bracket
from puzzlebase.query.solvers.tiles.shortening import Shortening

pytestmark = pytest.mark.no_tables

QUIET = Progress(False)
GOAL, COLUMNS = (1, 2, 3, 4, 5, 6, 7, 0), 4
#: Weak partitions that share groups, so that the searches are deep and drop some on the way.
PARTITIONS = {
    "groups": [[1, 2], [3, 4], [5, 6, 7], [1, 5], [2, 6], [3, 4, 7], [7], [1, 2, 5, 6]],
    "partitions": [[0, 1, 2], [3, 4, 5], [1, 6, 7]],
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    """The searches over tables for the 2x4 board, by metric."""
    path, found = tmp_path_factory.mktemp("driver") / "small.db", {}
    kinds = ("slide-2x4", "patterns", PatternSearch), ("slide-2x4-multi", "relabelled", MultiSearch)
    for name, kind, search in kinds:
        table = table_named(name)._replace(kind=kind, has_rows=False)
        recipe = recipe_for(table, PARTITIONS)
        recipe.parameters["partitions"] = PARTITIONS["partitions"]
        with writing(path) as writer:
            writer.store(recipe, recipe.make(1, QUIET), QUIET)
        with snapshot(path) as stored:
            found[table.metric] = search(table, stored, stored.manifest(name))
    return found


@pytest.fixture(autouse=True)
def small_slices(monkeypatch):
    monkeypatch.setattr(deepening, "SPLIT_NODES", 0)
    monkeypatch.setattr(deepening, "_NODES_PER_SLICE", 20)


def solves(board, line, metric):
    space = SlideSpace((2, COLUMNS), metric)
    return space.after(space.order_of(board, GOAL), line) == space.order_of(GOAL, GOAL)


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("has_tables", [True, False])
def test_the_nearest_of_many_roots_wins(tables, metric, has_tables):
    known, rng = reference_slide.distances(GOAL, COLUMNS, metric), random.Random(1)
    space, boards = SlideSpace((2, COLUMNS), metric), list(known)
    for roots in [boards[3::-1], *(rng.sample(boards, count) for count in (1, 2, 3, 7, 40, 40))]:
        if has_tables:
            search = tables[metric].deepening(roots)
        else:
            search = space.deepening(*(space.order_of(root, GOAL) for root in roots))
        search.run(Budget(), jobs=rng.choice([1, 3]))
        assert len(search.line) == search.bound == min(known[root] for root in roots)
        assert solves(roots[search.root], search.line, metric)


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_every_pause_is_the_same_on_any_number_of_threads(tables, metric):
    def pauses(board, jobs):
        search, seen = tables[metric].deepening([board]), []
        while search.line is None:
            search.run(Budget(), quota=50 + search.nodes // 3, jobs=jobs)
            seen.append((search.nodes, search.bound, search.line))
        return seen

    for board in list(reference_slide.distances(GOAL, COLUMNS, metric))[-4:]:
        alone = pauses(board, 1)
        assert len(alone) > 3
        assert pauses(board, 3) == alone


def test_a_line_that_is_too_long_is_never_called_optimal(tables, monkeypatch):
    monkeypatch.setattr(Shortening, "try_next_beams", lambda *arguments: None)
    monkeypatch.setattr("puzzlebase.query.solvers.tiles.bracket._FREE_NODES", 30)
    known, rng = reference_slide.distances(GOAL, COLUMNS, "single"), random.Random(2)
    space = SlideSpace((2, COLUMNS), "single")
    for board in rng.sample(list(known)[1:], 150):
        shortest = reference_slide.first_shortest_line(board, COLUMNS, "single", known)
        line = ["UDLR".index(move) for move in shortest]
        padded = [line[0], line[0] ^ 1] * rng.choice([1, 1, 2, 5]) + line
        bracket = Bracket(space, space.order_of(board, GOAL), padded)
        bracket.use_table(tables["single"].deepening([board]))
        while not bracket.is_closed:
            assert bracket.bound <= known[board]
            bracket.take_turn(Budget())
        assert (bracket.result().status, bracket.line) == ("optimal", line)


def test_the_proof_of_an_optimal_line_stops_below_its_length(tables):
    known = reference_slide.distances(GOAL, COLUMNS, "single")
    board = list(known)[-1]
    search = tables["single"].deepening([board])
    search.run(Budget(), longest=known[board] - 1)
    assert (search.line, search.bound) == (None, known[board])
    assert max(search.passes) == known[board] - 2


def test_a_stopped_pass_proves_nothing(tables):
    search = tables["single"].deepening([list(reference_slide.distances(GOAL, 4, "single"))[-1]])
    search.run(Budget(), quota=200)
    before, spent = search.bound, Budget()
    spent.stop()
    search.run(spent, jobs=2)
    assert (search.line, search.bound) == (None, before)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0.1, "about 1 second"),
        (90, "about 90 seconds"),
        (7300, "about 2 hours"),
        (1e99, "centuries"),
    ],
)
def test_a_guessed_time_is_rough(seconds, words):
    assert rough_time(seconds) == words
