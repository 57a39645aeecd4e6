"""Sliding puzzles of 11 to 16 cells, as a user asks for them."""

import json
import random

import pytest
import reference
import reference_slide
from helpers import FARTHEST_4X4, call, cases, python

from puzzlebase.builder import build
from puzzlebase.query import Database
from puzzlebase.query.solvers.slide import near
from puzzlebase.query.solvers.tiles import deepening

METRICS = ("single", "multi")
NINE_MOVES = "1 2 3 4/0 6 11 7/5 10 15 8/9 13 14 12"

LIGHT = """
import sys
from puzzlebase.query import Database
answer = Database(sys.argv[1]).solve("slide", sys.argv[2], metric=sys.argv[3])
print(answer.status, *answer.moves, *{"numpy", "numba"} & set(sys.modules))
"""


@pytest.fixture
def with_tables(monkeypatch):
    """Easy boards go to the tables too."""
    monkeypatch.setattr(near.NearSearch, "solve", lambda *arguments: None)


@pytest.fixture(autouse=True)
def fresh_near_search():
    near.near_search.cache_clear()


def ordered(rows, columns, home):
    return (*range(1, home + 1), 0, *range(home + 1, rows * columns))


def replays(answer):
    reached = reference_slide.play(answer.board, answer.moves)
    return reached == answer.goal and len(answer.moves) == answer.distance


@pytest.mark.parametrize("metric", METRICS)
def test_an_easy_board_needs_neither_numpy_nor_a_table(tmp_path, metric):
    tiles = reference.read_tiles(NINE_MOVES)[0]
    known = reference_slide.distances(ordered(4, 4, 15), 4, metric, 10)
    line = reference_slide.first_shortest_line(tiles, 4, metric, known)
    assert python(LIGHT, tmp_path / "none.db", NINE_MOVES, metric).split() == ["optimal", *line]
    assert not (tmp_path / "none.db").exists()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("rows", "columns", "home"), [(3, 4, 11), (4, 3, 4), (2, 6, 1)])
def test_an_answer_is_the_same_alone_and_in_a_batch(tmp_path, rows, columns, home, metric):
    goal, rng = ordered(rows, columns, home), random.Random(home)
    options = {"goal": reference.write_tiles(goal, columns), "metric": metric}
    lengths = [300, 301, *range(11), *range(11)]
    boards = [reference_slide.scrambled(goal, columns, metric, n, rng) for n in lengths]
    boards = [reference.write_tiles(tiles, columns) for tiles in boards]
    db = Database(tmp_path / "late.db")
    alone = [db.solve("slide", board, **options) for board in boards[2:]]
    assert not (tmp_path / "late.db").exists()
    together = list(db.solve_many("slide", boards, **options))
    assert (tmp_path / "late.db").exists()
    assert together[2:] == alone
    assert all(map(replays, together))


def test_the_tables_take_over_once_near_searches_have_cost_as_much(tmp_path, monkeypatch):
    monkeypatch.setattr(near, "_BOARDS_PER_LOAD", 0)
    db, board = Database(tmp_path / "late.db"), "1 2 3 4/5 6 7 8/0 9 10 11"
    first = db.solve("slide", board)
    assert not (tmp_path / "late.db").exists()
    assert db.solve("slide", board) == first
    assert (tmp_path / "late.db").exists()


def check_counts(db, rows, columns, metric):
    """The boards near the goal that have the most solutions get their distances and counts."""
    goal = ordered(rows, columns, rows * columns - 1)
    known = reference_slide.distances(goal, columns, metric, 8 if metric == "multi" else 14)
    counts = {goal: 1}
    for tiles in list(known)[1:]:
        after = reference_slide.steps(tiles, columns, metric).values()
        counts[tiles] = sum(counts[a] for a in after if known.get(a) == known[tiles] - 1)
    for tiles in sorted(counts, key=counts.get)[-5:]:
        board = reference.write_tiles(tiles, columns)
        answer = db.solve("slide", board, metric=metric, solutions=True)
        assert (answer.distance, answer.solutions) == (known[tiles], counts[tiles])
        assert answer.solutions > 1


@pytest.mark.parametrize("metric", METRICS)
def test_easy_boards_are_counted_without_a_table(tmp_path, metric):
    check_counts(Database(tmp_path / "none.db", no_build=True), 3, 4, metric)


@pytest.mark.usefixtures("with_tables")
@pytest.mark.parametrize("metric", METRICS)
def test_the_tables_give_the_same_counts(db, metric):
    check_counts(db, 3, 4, metric)


@pytest.mark.parametrize(("rows", "columns"), [(4, 3), (2, 6)])
def test_runs_are_as_many_each_way(db, rows, columns):
    boards = db.sample("slide", size=(rows, columns), count=6, seed=rows)
    for board, goal in zip(boards[:3], boards[3:], strict=True):
        there = db.solve("slide", board, goal=goal, metric="multi")
        back = db.solve("slide", goal, goal=board, metric="multi")
        assert (there.status, there.distance) == ("optimal", back.distance)
        assert replays(there)
        assert replays(back)


@pytest.mark.parametrize("metric", METRICS)
def test_a_board_has_one_answer_for_any_number_of_jobs(db, shared_path, monkeypatch, metric):
    monkeypatch.setattr(deepening, "SPLIT_NODES", 0)
    [board] = db.sample("slide", size="3x4", seed=1)
    one, three = (
        Database(shared_path, jobs=jobs).solve("slide", board, metric=metric) for jobs in (1, 3)
    )
    assert one == three
    assert replays(one)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_limit_leaves_a_true_lower_bound(shared_path, jobs):
    answer = Database(shared_path, jobs=jobs).solve("slide", FARTHEST_4X4, time_limit=0.02)
    assert answer.status == "unproven"
    assert 58 <= answer.lower_bound <= 80  # 58 is its Manhattan distance


def test_a_relabelled_table_is_shown_and_proven(tmp_path):
    path = tmp_path / "multi.db"
    assert call("build", "slide-3x4", "--metric", "multi", "--db", path).code == 0
    [table] = json.loads(call("info", "--json", "--db", path).out)["tables"]
    # Five patterns, three rows for the blank, and 11 tiles in groups of 3, 3, 3 and 2.
    assert (table["name"], table["entries"]) == ("slide-3x4-multi", 5 * 3 * 92_400)
    assert call("verify", "--deep", "--db", path).code == 0


@pytest.mark.slow
def test_fifteen_puzzles_in_runs(tmp_path):
    path = tmp_path / "fifteen.db"
    build("slide-4x4-multi", path=path)
    assert path.stat().st_size < 200e6
    boards, known = zip(*cases("fifteen-multi.tsv"), strict=True)
    answers = list(Database(path).solve_many("slide", boards, metric="multi"))
    assert [answer.distance for answer in answers] == list(map(int, known))
    assert all(map(replays, answers))


@pytest.mark.slow
@pytest.mark.usefixtures("with_tables")
@pytest.mark.parametrize(("rows", "columns", "home"), [(2, 7, 3), (7, 2, 13), (5, 3, 7), (8, 2, 5)])
def test_runs_on_the_other_shapes_agree_with_a_plain_search(tmp_path, rows, columns, home):
    db, goal = Database(tmp_path / "shape.db"), ordered(rows, columns, home)
    options = {"goal": reference.write_tiles(goal, columns), "metric": "multi"}
    known = reference_slide.distances(goal, columns, "multi", 9)
    for tiles in random.Random(1).sample(list(known), 100):
        answer = db.solve("slide", reference.write_tiles(tiles, columns), **options)
        assert answer.distance == known[tiles]
        assert replays(answer)
    assert all(replays(db.solve("slide", b, **options)) for b in db.sample("slide", **options))
