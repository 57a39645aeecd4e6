"""Reading goals and their boards, their tables, and their way through each front end."""

import itertools
import json
import re
from collections import Counter

import numpy as np
import pytest
import reference_goals
from helpers import call
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.builder import build
from puzzlebase.builder.choosing import choose_tables
from puzzlebase.data.errors import InvalidInput
from puzzlebase.data.registry import make_rules, stored_table
from puzzlebase.data.tiles.positions import positions_like
from puzzlebase.data.tiles.ranks import multiset_rank, multiset_unrank

SKY, TOP_ROW, COLOURS = "1 1 1/2 3 4/5 6 0", "1 2 3/? ? ?/? ? ?", "1 1 1/2 2 2/3 3 3"
SKY_BOARD, TOP_ROW_BOARD, COLOURS_BOARD = (
    "1 1 0/5 1 6/3 4 2",
    "5 8 4/1 0 7/3 6 2",
    "1 1 3/1 2 2/2 3 3",
)


@settings(max_examples=25)
@given(st.lists(st.integers(1, 3), min_size=1, max_size=4).filter(lambda counts: sum(counts) <= 7))
def test_ranks_are_places_in_dictionary_order(counts):
    tiles = tuple(tile for tile, count in enumerate(counts) for _ in range(count))
    every, places = sorted(set(itertools.permutations(tiles))), itertools.count()
    for position, place in zip(every, places, strict=False):
        assert (multiset_rank(position), tuple(multiset_unrank(place, tiles))) == (place, position)
    if len(tiles) > len(counts):
        positions = positions_like(tiles)
        assert list(map(tuple, positions.every().tolist())) == every
        assert positions.ranks(positions.every()).tolist() == list(range(len(every)))
        for wrong in (tiles[0] + 1, 255):
            assert positions.ranks(np.array([[wrong, *tiles[1:]]], np.uint8)) >= len(every)


@pytest.mark.parametrize(
    ("puzzle", "goal", "board", "read"),
    [
        ("square", "AAA/BBB/CCC", "AAC/ABB/BCC", (COLOURS, COLOURS_BOARD)),
        ("square", "000111222", "002011122", ("0 0 0/1 1 1/2 2 2", "0 0 2/0 1 1/1 2 2")),
        ("square", "8 7 6/5 4 3/2 1 0", "012345678", ("9 8 7/6 5 4/3 2 1", "1 2 3/4 5 6/7 8 9")),
        (
            "square",
            "11111/11111/11111/1222?",
            "11111/11111/11111/12223",
            ("1 1 1 1 1/" * 3 + "1 2 2 2 ?", "1 1 1 1 1/" * 3 + "1 2 2 2 3"),
        ),
        ("square", "AB?/???", "CAD/EFB", ("1 2 ?/? ? ?", "3 1 4/5 6 2")),
        ("slide", "AAA/BCD/EF_", "AA_/EAF/CDB", (SKY, SKY_BOARD)),
        ("slide", [[1, 2, 3], ["?"] * 3, ["?"] * 3], "584107362", (TOP_ROW, TOP_ROW_BOARD)),
        ("slide", str([1, 2, 3, *"??????"]), "584107362", (TOP_ROW, TOP_ROW_BOARD)),
        ("slide", "123??????", "5 8 4/1 9 7/3 6 2", (TOP_ROW, TOP_ROW_BOARD)),
        ("slide", "1  2  3\n?  ?  ?\n?  ?  ?", "777/102/773", (TOP_ROW, "7 7 7/1 0 2/7 7 3")),
        ("slide", "9 8 7/6 5 4/3 2 1", "123456780", ("0 8 7/6 5 4/3 2 1", "1 2 3/4 5 6/7 8 0")),
        ("slide", "1. 1 2 3 4 5 6 7 0 8", "123456780", ("1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0")),
        ("slide", "2048 4096/8 ?", "8 0/4096 2048", ("2048 4096/8 0", "8 0/4096 2048")),
    ],
)
def test_spellings(puzzle, goal, board, read):
    rules = make_rules(puzzle, {"goal": goal})
    parsed = rules.parse(board)
    assert (rules.facts(parsed, None, None)["goal"], rules.format(parsed)) == read


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("slide", SKY_BOARD), "tile 1 appears 3 times .* --goal"),
        (("square", COLOURS_BOARD), "tile 1 appears 3 times .* --goal"),
        (
            ("slide", "112/234/560", "--goal", SKY),
            "tile 2 appears twice but the goal has 1, and tile 1 appears twice",
        ),
        (
            ("slide", "111/234/590", "--goal", SKY),
            "tile 9 is not in the goal, and tile 6 is missing",
        ),
        (("slide", "124/567/890", "--goal", TOP_ROW), "tile 3 is missing"),
        (("slide", "123/456/700", "--goal", TOP_ROW), "the blank appears twice"),
        (("slide", "123/???/??0", "--goal", TOP_ROW), r"only a goal may have \?"),
        (("slide", SKY_BOARD, "--goal", COLOURS), r"the blank \(0\) is missing"),
        (("slide", SKY_BOARD, "--goal", "111/234/500"), "2 blanks"),
        (("slide", SKY_BOARD, "--goal", SKY, "--notation", "number"), "can't tell equal tiles"),
        (("square", COLOURS_BOARD, "--goal", "snail"), "a goal is a board"),
    ],
)
def test_errors_name_the_difference(arguments, message):
    outcome = call("solve", *arguments)
    assert outcome.code == 2 and re.search(message, outcome.err), outcome.err


def test_goals_that_differ_in_labels_share_a_table(tmp_path):
    path = tmp_path / "goals.db"
    assert build(path=path, goal=COLOURS) == ["square-3x3-aaabbbccc"]
    assert build(path=path, goal="ZZZ/AAA/MMM") == []
    assert build(path=path, goal=TOP_ROW, metric="multi") == ["slide-3x3-abcxxxxxx-multi"]
    assert build("slide-3x3", path=path, goal="9 4 7/? ? ?/? ? ?", metric="multi") == []
    assert build("slide-3x3-abcxxxxxx-multi", path=path, force=True) == [
        "slide-3x3-abcxxxxxx-multi"
    ]
    assert call("verify", "--deep", "--db", path).out.count("entries proven") == 2
    [table] = json.loads(call("info", "slide-3x3-abcxxxxxx-multi", "--json", "--db", path).out)[
        "tables"
    ]
    counts = Counter(d for d, _ in reference_goals.values("slide", TOP_ROW, "multi").values())
    assert table["histogram"] == [counts[distance] for distance in range(len(counts))]
    assert table["parameters"]["goal"] == TOP_ROW


@pytest.mark.parametrize(
    "name", ["slide-3x3-abc", "slide-2x2-aabb", "square-2x2-bbaa", "slide-2x2-00ab"]
)
def test_a_name_that_no_goal_has_is_no_table(name):
    assert stored_table(name) is None


@pytest.mark.parametrize(
    ("goal", "names"),
    [
        ("1111/2345/6789/ABC0", ["slide-4x4"]),
        ("1234/5678/9A??/????", ["slide-4x4", "slide-4x4-r4c3", "slide-4x4-r3c3"]),
        ("1111/2222/3333/4440", ["slide-4x4-aaaabbbbccccccc0", "slide-4x4-aaaaaaaabbbbccc0"]),
    ],
)
def test_a_build_for_a_goal_chooses_the_tables_of_its_search(goal, names):
    assert [table.name for table in choose_tables([], {}, {"goal": goal})] == names


def test_check_and_apply(db):
    start = db.apply("slide", "goal", goal=TOP_ROW)
    assert start == "1 2 3/4 5 6/7 8 0"
    board = db.apply("slide", start, "U U", goal=TOP_ROW)
    verdicts = [db.check("slide", board, moves, goal=TOP_ROW) for moves in ("D", "D L", "L")]
    assert [verdict.verdict for verdict in verdicts] == ["optimal", "longer", "unfinished"]
    assert db.check("square", "1 1 2/2 2 1/3 3 3", "C3+1", goal=COLOURS).verdict == "unfinished"
    assert db.solve("slide", "1 2 0/40 50 3/6 7 8", goal=TOP_ROW, notation="number").moves == ("3",)


@pytest.mark.parametrize("kind", [np.uint8, np.int64])
def test_arrays_refuse_a_row_with_other_tiles(db, kind):
    rows = np.array([[1, 1, 0, 5, 1, 6, 3, 4, 2], [1, 2, 0, 5, 1, 6, 3, 4, 2]], kind)
    with pytest.raises(InvalidInput, match="row 1: tile 2 appears twice"):
        db.distances("slide", rows, goal=SKY)


def test_arrays_hold_large_tiles(db):
    goal = "300 300 255/1000 ? ?"
    rows = db.sample_array("slide", goal=goal, distance=5, count=3, seed=1)
    assert db.distances("slide", rows, goal=goal).tolist() == [5, 5, 5]


@pytest.mark.parametrize(
    ("puzzle", "rows", "distances"),
    [
        ("slide", [(SKY_BOARD, SKY), (TOP_ROW_BOARD, TOP_ROW), ("123456708", "")], [12, 18, 1]),
        ("slide", [("110516342", "111234560")], [12]),
        ("square", [(COLOURS_BOARD, COLOURS), ("AAC/ABB/BCC", "AAA/BBB/CCC")], [2, 2]),
    ],
)
@pytest.mark.parametrize("name", ["board", "start"])
def test_a_goal_column(puzzle, rows, distances, name):
    text = "".join(f"{board},{goal}\n" for board, goal in [(name, "goal"), *rows])
    records = call("batch", puzzle, "--format", "jsonl", stdin=text).objects
    assert [record["distance"] for record in records] == distances


@pytest.mark.parametrize(
    ("puzzle", "goal"), [("slide", SKY), ("slide", TOP_ROW), ("square", COLOURS)]
)
def test_a_long_batch_gives_what_single_questions_do(db, puzzle, goal):
    boards = db.sample(puzzle, goal=goal, count=40, seed=2)
    answers = [db.solve(puzzle, board, goal=goal, solutions=True) for board in boards]
    # Every other list is played twice over, and so is too long, illegal or unfinished.
    lists = [" ".join(answer.moves * (1 + n % 2)) for n, answer in enumerate(answers)]
    text = "board,reply\n" + "".join(map("{},{}\n".format, boards, lists)) * 30
    flags = "--goal", goal, "--moves", "--solutions", "--check", "reply", "--format", "jsonl"
    records = call("batch", puzzle, *flags, stdin=text).objects
    for record, answer, moves in zip(records[-40:], answers, lists, strict=True):
        assert (record["goal"], record["solutions"]) == (goal, answer.solutions)
        assert tuple(record["moves"]) == answer.moves
        assert record["verdict"] == db.check(puzzle, answer.board, moves, goal=goal).verdict


def test_pictures_dim_what_does_not_matter_and_show_equal_tiles_move(db):
    picture = db.solve("slide", "1 2 0/4 5 3/6 7 8", goal=TOP_ROW)._repr_svg_()
    dimmed = re.findall(r'<g opacity="[^"]+"><rect[^>]+><text[^>]+>(\d)<', picture)
    assert sorted(dimmed) == sorted("45678" * 2)
    shown = call("apply", "square", "000/111/222", "R1+1", "--goal", "000/111/222", "--show").out
    assert "[0][0][0]" in shown
