"""Level packs and training sets: records, order, exclusion, and moves on arrays."""

import csv
import io
import json
import random
from itertools import pairwise

import numpy as np
import pytest
import reference
import reference_metrics
from helpers import EASY, HARD, call

from puzzlebase.data.slide.rules import Slide
from puzzlebase.query import InvalidBoard, InvalidInput
from puzzlebase.query.solvers.tiles import walks

#: The other 3x3 board of 31 moves, which is the mirror image of `HARD`.
HARD_TWIN = "6 4 7/8 5 0/3 2 1"


def test_sixty_levels_from_easy_to_hard(db):
    command = "sample slide --distance 5-24 --count 60 --sort distance --format json --seed 1"
    levels = json.loads(call(*command.split()).out)
    assert [level["distance"] for level in levels] == sorted([*range(5, 25)] * 3)
    assert all(db.solve("slide", each["board"]).distance == each["distance"] for each in levels)


@pytest.mark.parametrize(
    ("distance", "count", "expected"),
    [
        ("4-28", 6, [4, 9, 14, 18, 23, 28]),
        ("4-28", 2, [4, 28]),
        ("10-14", 8, [10, 10, 11, 12, 12, 13, 14, 14]),
        ("0-4", 9, [0, 1, 1, 2, 2, 3, 3, 4, 4]),  # only one board is at 0
        ("21-99", 3, [21, 26, 31]),
        ("12, 4,8,8", 6, [4, 4, 8, 8, 12, 12]),
        ("4,10-11", 3, [4, 10, 11]),
        ([4, 8, 12], 3, [4, 8, 12]),
        (np.array([4, 8, 12]), 2, [4, 12]),
    ],
)
def test_levels_are_spread_evenly(db, distance, count, expected):
    known = reference.slide_distances("1 2 3/4 5 6/7 8 0")
    boards = db.sample("slide", distance=distance, count=count, seed=1)
    assert sorted(known[reference.read_tiles(board)[0]] for board in boards) == expected


def test_a_list_of_distances_on_the_command_line():
    command = "sample", "slide", "--count", 3, "--fields", "distance", "--distance"
    assert [line.split()[-1] for line in call(*command, "4,8,12").lines] == ["4", "8", "12"]
    assert "no 3x3 board is 40 moves from the goal" in call(*command, "4,40").err


@pytest.mark.parametrize("distance", ["4,", "4,,8", "4,max", [], [4, -1], [4.5], [[4]], b"4"])
def test_a_bad_list_of_distances(db, distance):
    with pytest.raises(InvalidInput, match="a list such as 4,8,12"):
        db.sample("slide", distance=distance)


def test_an_outward_walk_stays_near_its_manhattan_distance():
    goal, rng = Slide(size="5x5").solved_board(), random.Random(1)

    def mean_manhattan(is_outward):
        boards = [walks._walk(Slide(), goal, 60, rng, is_outward) for _ in range(20)]
        return sum(walks._manhattan(board, goal) for board in boards) / len(boards)

    assert mean_manhattan(True) > 48 > 40 > mean_manhattan(False)


@pytest.mark.slow
def test_a_pack_of_5x5_levels_needs_only_the_defaults(db):
    command = "sample slide --size 5x5 --distance 20-60 --count 25 --seed 1 --format json"
    levels = json.loads(call(*command.split()).out)
    assert [level["distance"] for level in levels] == [round(20 + n * 40 / 24) for n in range(25)]
    assert {level["status"] for level in levels} == {"optimal"}


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.jsonl.gz", "a.parquet"])
@pytest.mark.parametrize(
    "question",
    [
        ["slide", "--goal", "snail"],
        ["square", "--goal", "2 1 3/4 5 6"],
        ["peg", "--shape", "triangle", "--finish", "a1", "--symbols", "XO-"],
    ],
)
def test_records_carry_their_goal(tmp_path, question, name):
    path = tmp_path / name
    assert call("sample", *question, "--distance", 3, "--count", 4, "-o", path)[:2] == (0, "")
    again = call("batch", question[0], path, "--format", "plain")
    assert [line.split()[-1] for line in again.lines] == ["3"] * 4


def test_fields_follow_the_board():
    command = "sample slide --distance 1 --all --goal first --fields moves --format csv"
    header, *rows = csv.reader(io.StringIO(call(*command.split()).out))
    assert header == ["board", "goal", "moves"] and sorted(row[2] for row in rows) == ["L", "U"]
    assert call("sample", "slide", "--distance", 0, "--fields", "distance").lines == [
        "1 2 3/4 5 6/7 8 0\t0"
    ]


def test_sorting_by_a_count(db):
    boards = db.sample("slide", distance=range(20, 25), count=20, seed=1, sort="solutions")
    counts = [db.solve("slide", board, solutions=True).solutions for board in boards]
    assert counts == sorted(counts, reverse=True) and counts[0] > counts[-1]
    assert set(boards) == set(db.sample("slide", distance=range(20, 25), count=20, seed=1))
    command = "sample peg --shape triangle --distance 6 --count 8 --seed 1 --format jsonl"
    levels = call(*command.split(), "--sort", "win_chance").objects
    assert all(a["win_chance"] >= b["win_chance"] for a, b in pairwise(levels))
    assert levels[0]["win_chance"] > levels[-1]["win_chance"]


@pytest.mark.parametrize("options", [{"sort": "win_chance"}, {"sort": "size"}, {"exclude": 5}])
def test_bad_options(db, options):
    with pytest.raises(InvalidInput, match=r"win_chance|sort|exclude"):
        db.sample("slide", **options)


def test_the_farthest_boards(db):
    assert set(db.sample("slide", distance="max", all=True)) == {db.apply("slide", HARD), HARD_TWIN}
    assert db.sample("peg", shape="triangle", distance="max")[0].count("o") == 14
    with pytest.raises(InvalidInput, match=r"^no 3x3 board is 32 moves .* the farthest are 31$"):
        db.sample("slide", distance=32)
    with pytest.raises(InvalidInput, match="needs a table of every 5x5 board"):
        db.sample("slide", distance="max", size="5x5")


def left_out(db, puzzle, board, **options):
    return set(db.sample(puzzle, all=True, **options)).difference(
        db.sample(puzzle, all=True, exclude=[board], **options)
    )


@pytest.mark.parametrize(
    ("puzzle", "board", "options", "twins"),
    [
        ("slide", HARD, {"distance": 31}, 2),
        ("slide", "123/084/765", {"distance": 1, "goal": "snail"}, 4),
        ("slide", "123/405", {"distance": 1, "size": "2x3"}, 1),
        ("slide", "111/222/303", {"distance": 1, "goal": "111/222/330"}, 1),
        ("square", "312/456/789", {"distance": 1, "size": "3x3"}, 12),
        ("square", "312/456", {"distance": 1, "size": "2x3"}, 4),
        ("peg", "triangular:o/o./.../..../.....", {"pegs": 2, "shape": "triangle"}, 6),
        ("peg", "triangular:./o./o../..../.....", {"distance": 1, "shape": "triangle"}, 6),
        ("peg", ".oo..", {"distance": 1, "shape": "ooooo", "finish": "a1"}, 1),
        ("peg", "oo...", {"distance": 1, "shape": "ooooo", "finish": "c1"}, 2),
    ],
)
def test_twins_are_left_out(db, puzzle, board, options, twins):
    assert len(left_out(db, puzzle, board, **options)) == twins


@pytest.mark.parametrize("board", ["2 1 3/4 6 5", "3 1 5/2 6 4", "6 5 1/2 3 4"])
def test_twins_are_as_hard_as_their_board(db, board):
    known = reference_metrics.values("square", "1 2 3/4 5 6", "multi")
    twins = left_out(db, "square", board, size="2x3")
    assert board in twins and len(twins) > 1
    assert len({known[reference.read_tiles(twin)[0]] for twin in twins}) == 1


def test_every_way_to_give_the_excluded(db, tmp_path):
    path = tmp_path / "train.csv"
    path.write_text(f"id,board\n1,{EASY}\n2,{HARD}\n")
    array = np.array([list(map(int, HARD))])
    for exclude in (path, str(path), io.StringIO(HARD), f"{EASY}\n{HARD}", array):
        assert db.sample("slide", distance=31, all=True, exclude=exclude) == []
    refused = call("sample", "slide", "--distance", 31, "--exclude", path)
    assert refused.code == 2 and "no such board exists outside --exclude" in refused.err
    assert "is the input" in call("sample", "slide", "--exclude", path, "-o", path).err
    with pytest.raises(InvalidBoard, match="exclude: row 1: "):
        db.sample("slide", exclude=[EASY, "113425786"])


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("slide", {"size": "3x3"}),
        ("slide", {"size": "5x4", "metric": "multi", "notation": "tile"}),
        ("square", {"size": "3x4"}),
    ],
)
def test_moves_on_an_array_equal_those_on_text(db, puzzle, options):
    boards = db.sample_array(puzzle, count=60, seed=1, **options)
    names = db.move_names(puzzle, **options)
    moves = np.arange(len(boards)) % len(names)
    after, is_legal = db.apply_array(puzzle, boards, moves, **options)
    assert after.dtype == boards.dtype and is_legal.all() == (puzzle == "square")
    for board, move, found, was_legal in zip(boards, moves, after, is_legal, strict=True):
        try:
            expected = db.apply(puzzle, board, names[move], **options)
        except InvalidInput:
            expected = None
        assert was_legal == (expected is not None)
        assert db.apply(puzzle, found, **options) == (
            expected or db.apply(puzzle, board, **options)
        )


def test_the_forms_of_an_array_of_moves(db):
    down = db.move_names("slide").index("D")
    after, _ = db.apply_array("slide", [EASY], down)
    assert after.tolist() == [[1, 2, 3, 4, 0, 5, 7, 8, 6]]
    assert db.apply_array("slide", after.reshape(1, 3, 3), [down])[0].shape == (1, 3, 3)
    assert db.apply_array("slide", [], [])[0].shape == (0, 9)
    for moves in ([4], [-1], [0, 0], ["D"], [0.5]):
        with pytest.raises(InvalidInput, match="move"):
            db.apply_array("slide", after, moves)
    with pytest.raises(InvalidBoard, match="row 1"):
        db.apply_array("slide", np.array([after[0], [1] * 9]), 0)
