from collections import Counter

import pytest
import reference
import reference_metrics
from helpers import GOAL, call

from puzzlebase.query import InvalidInput, LimitReached


@pytest.mark.parametrize(
    ("puzzle", "distance", "options"),
    [
        ("slide", 20, {}),
        ("slide", 9, {"goal": "snail"}),
        ("slide", 8, {"size": "3x4"}),
        ("slide", 31, {"size": "3x4", "goal": "first"}),
        ("square", 3, {}),
        ("square", 7, {}),
        ("square", 9, {}),
        ("peg", 3, {}),
        ("peg", 12, {"finish": "d4"}),
        ("peg", 27, {}),
        ("peg", 10, {"shape": "triangle"}),
    ],
)
def test_boards_are_distinct_repeatable_and_at_the_distance(db, puzzle, distance, options):
    boards = db.sample(puzzle, distance=distance, count=20, seed=1, **options)
    assert len(set(boards)) == 20
    assert boards == db.sample(puzzle, distance=distance, count=20, seed=1, jobs=1, **options)
    assert boards != db.sample(puzzle, distance=distance, count=20, seed=2, **options)
    solving = {name: value for name, value in options.items() if name != "shape"}
    for answer in db.solve_many(puzzle, boards, **solving):
        assert (answer.status, answer.distance) == ("optimal", distance)
        assert answer.pegs_left in (None, 1)


def test_all_gives_the_whole_layer(db):
    def tiles(boards):
        return sorted(reference.read_tiles(board)[0] for board in boards)

    goal = "1 0 2/3 4 5"
    distances = reference.slide_distances(goal)
    assert tiles(db.sample("slide", goal=goal, all=True)) == sorted(distances)
    layer = db.sample("slide", goal=goal, distance=10, all=True)
    assert tiles(layer) == sorted(board for board in distances if distances[board] == 10)
    assert tiles(db.sample("square", distance=3, all=True)) == sorted(reference.square_layers(3)[3])


@pytest.mark.parametrize(("puzzle", "distance", "size"), [("square", 2, 396), ("slide", 12, 748)])
def test_draws_are_uniform_over_boards(db, puzzle, distance, size):
    draws = [db.sample(puzzle, distance=distance, count=10, seed=seed) for seed in range(size)]
    counts = Counter(board for boards in draws for board in boards)
    chi_squared = sum((n - 10) ** 2 / 10 for n in counts.values()) + 10 * (size - len(counts))
    assert chi_squared < size + 4 * (2 * size) ** 0.5


@pytest.mark.parametrize(
    ("puzzle", "options", "exist"),
    [
        ("slide", {"distance": 31, "count": 3}, 2),
        ("slide", {"distance": 32}, 0),
        ("slide", {"distance": 3, "size": "4x4", "count": 11}, 10),
        ("slide", {"size": "2x2", "count": 13}, 12),
        ("square", {"distance": 1, "count": 25}, 24),
        ("peg", {"pegs": 2, "shape": "triangle", "count": 200}, 105),
        ("peg", {"pegs": 34}, 0),
        ("peg", {"distance": 31, "count": 34}, 33),
        ("peg", {"distance": 40}, 0),
    ],
)
def test_asking_for_too_many_says_how_many_exist(db, puzzle, options, exist):
    with pytest.raises(InvalidInput, match=f"only {exist} such" if exist else "^no "):
        db.sample(puzzle, **options)


def test_a_distance_too_rare_ends_at_the_time_limit(db):
    with pytest.raises(LimitReached):
        db.sample("square", distance=15, time_limit=0.3)
    assert call("sample", "slide", "--size", "3x4", "--distance", 60, "--time-limit", 0.2).code == 3


def test_solvable_and_unsolvable_boards(db):
    distances = reference.slide_distances(GOAL)
    for unsolvable in (False, True):
        boards = db.sample("slide", unsolvable=unsolvable, count=50, seed=3)
        assert {reference.read_tiles(board)[0] not in distances for board in boards} == {unsolvable}


@pytest.mark.parametrize(
    ("problem", "arguments", "first_line"),
    [
        ("1525", ("slide", "--distance", 17), "17"),
        ("1525", ("slide", "--unsolvable"), "-1"),
        ("2549", ("square", "--distance", 6), "6"),
        ("9207", ("peg", "--distance", 7, "--count", 4), "1 7"),
        ("9207", ("peg", "--pegs", 1), "1 0"),
    ],
)
def test_judge_input(problem, arguments, first_line):
    text = call("sample", *arguments, "--judge", "--seed", 1).out
    assert call("judge", problem, stdin=text).lines[0] == first_line
    assert "/" not in text


@pytest.mark.parametrize(
    "arguments",
    [
        ("slide", "--pegs", 3),
        ("square", "--unsolvable"),
        ("slide", "--distance", 3, "--unsolvable"),
        ("slide", "--all", "--count", 2),
        ("slide", "--distance", -1),
        ("square", "--all"),
        ("slide", "--judge", "--size", "2x3"),
        ("slide", "--shape", "english"),
        ("peg", "--finish", "d4"),
        ("peg", "--judge", "--shape", "english"),
    ],
)
def test_requests_that_make_no_sense(arguments):
    assert call("sample", *arguments)[:2] == (2, "")


SMALL_GOAL = "1 2 3/4 5 0"


def values_of(boards, metric="single"):
    known = reference_metrics.values("slide", SMALL_GOAL, metric)
    return [known[reference.read_tiles(board)[0]] for board in boards]


@pytest.mark.parametrize(
    ("distance", "count", "expected"),
    [
        (range(10, 13), 30, {10: 10, 11: 10, 12: 10}),
        (range(0, 5), 12, {0: 1, 1: 2, 2: 3, 3: 3, 4: 3}),
        (range(19, 10**9), 13, {19: 6, 20: 6, 21: 1}),
        (range(14, 9, -2), 6, {10: 2, 12: 2, 14: 2}),
    ],
)
def test_each_distance_of_a_range_comes_equally_often(db, distance, count, expected):
    boards = db.sample("slide", size="2x3", distance=distance, count=count, seed=1)
    assert len(set(boards)) == count
    assert Counter(distance for distance, _ in values_of(boards)) == expected


def test_a_range_on_the_command_line():
    boards = call("sample", "slide", "--size", "2x3", "--distance", "2-3", "--all").lines
    assert Counter(distance for distance, _ in values_of(boards)) == {2: 3, 3: 5}
    for bad in ("5-2", "a-b", "3-", "1.5"):
        assert call("sample", "slide", "--distance", bad)[:2] == (2, "")


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_unique_boards_have_one_solution(db, metric):
    known = reference_metrics.values("slide", SMALL_GOAL, metric).values()
    options = {"size": "2x3", "metric": metric, "unique": True}
    assert sorted(values_of(db.sample("slide", all=True, **options), metric)) == sorted(
        value for value in known if value[1] == 1
    )
    exist = list(known).count((16, 1))
    boards = db.sample("slide", distance=16, count=exist, seed=1, **options)
    assert values_of(set(boards), metric) == [(16, 1)] * exist
    with pytest.raises(InvalidInput, match=f"only {exist} such"):
        db.sample("slide", distance=16, count=exist + 1, **options)


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [("square", {"distance": 5}), ("peg", {"distance": 4, "shape": "triangle"})],
)
def test_unique_boards_of_the_other_puzzles(db, puzzle, options):
    boards = db.sample(puzzle, unique=True, count=5, seed=1, **options)
    assert [answer.solutions for answer in db.solve_many(puzzle, boards, solutions=True)] == [1] * 5


def test_a_peg_shape_may_be_any_board(db):
    with pytest.raises(InvalidInput, match="choose english"):
        db.sample("peg", shape="german")
    assert db.sample("peg", shape="o#./.o#", pegs=3, all=True) == [
        "o#o/o.#",
        "o#o/.o#",
        "o#./oo#",
        ".#o/oo#",
    ]
