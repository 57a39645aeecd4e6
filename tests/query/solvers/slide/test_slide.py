import json
import random
from itertools import permutations

import pytest
import reference
from helpers import FARTHEST_4X4, GOAL, HARD, UNSOLVABLE, call, cases, sql
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.builder import build
from puzzlebase.query import Database, InvalidBoard

# Boards at each distance, from the OEIS.
PUBLISHED = {
    "A089473": (
        "1 2 3/4 5 6/7 8 0",
        "slide-3x3",
        "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 "
        "17110 23952 20224 24047 15578 14560 6274 3910 760 221 2",
    ),
    "A089474": (
        "1 2 3/4 0 5/6 7 8",
        "slide-3x3-r2c2",
        "1 4 8 8 16 32 60 72 136 200 376 512 964 1296 2368 3084 5482 6736 11132 12208 18612 "
        "18444 24968 19632 22289 13600 11842 4340 2398 472 148",
    ),
    "A089483": (
        "1 0 2/3 4 5/6 7 8",
        "slide-3x3-r3c2",
        "1 3 5 10 14 28 42 80 108 202 278 524 726 1348 1804 3283 4193 7322 8596 13930 14713 "
        "21721 19827 25132 18197 18978 9929 7359 2081 878 126 2",
    ),
    "A090034": (
        "1 2 3/4 5 0",
        "slide-2x3",
        "1 2 3 5 6 7 10 12 12 16 23 25 28 39 44 40 29 21 18 12 6 1",
    ),
    "A090035": (
        "0 1 2 3/4 5 6 7",
        "slide-2x4",
        "1 2 3 6 10 14 19 28 42 61 85 119 161 215 293 396 506 632 788 985 1194 1414 1664 1884 "
        "1999 1958 1770 1463 1076 667 361 190 88 39 19 7 1",
    ),
    "A090036": (
        "1 2 3 4 5/6 7 8 9 0",
        "slide-2x5",
        "1 2 3 6 11 19 30 44 68 112 176 271 411 602 851 1232 1783 2530 3567 4996 6838 9279 "
        "12463 16597 21848 28227 35682 44464 54597 65966 78433 91725 104896 116966 126335 "
        "131998 133107 128720 119332 106335 91545 75742 60119 45840 33422 23223 15140 9094 5073 "
        "2605 1224 528 225 75 20 2",
    ),
}


@pytest.mark.parametrize("source", PUBLISHED)
def test_counts_per_depth_are_the_published_ones(source):
    goal, table, counts = PUBLISHED[source]
    build(goal=goal)
    [stored] = json.loads(call("info", table, "--json").out)["tables"]
    assert stored["histogram"] == list(map(int, counts.split()))


@pytest.mark.parametrize("goal", [GOAL, "1 2/3 0", "1 2/3 4/5 0", "1 2 3 4/5 6 7 0"])
def test_every_sql_row_equals_the_reference(shared_path, goal):
    build(goal=goal)
    tiles, columns = reference.read_tiles(goal)
    expected = []
    for board, distance in reference.slide_distances(goal).items():
        best = "".join(reference.slide_best_moves(board, goal))
        expected.append(("".join(map(str, board)), distance, best[:1] or None, best))
    query = f"select * from slide_{len(tiles) // columns}x{columns} order by board"
    assert sql(shared_path, query) == sorted(expected)


@pytest.mark.parametrize(("board", "goal", "optimal"), cases("slide.tsv"))
def test_known_boards(db, board, goal, optimal):
    answer = db.solve("slide", board, goal=goal)
    if optimal == "-1":
        assert (answer.status, answer.source, answer.moves) == ("unsolvable", "parity", None)
    else:
        assert (answer.status, answer.distance) == ("optimal", int(optimal))
        assert reference.replays(answer.to_dict())


@given(st.sampled_from([(2, 2), (2, 3), (3, 2)]), st.randoms(use_true_random=False))
def test_any_goal_agrees_with_the_reference(db, size, rng):
    cells = size[0] * size[1]
    board, goal = (tuple(rng.sample(range(cells), cells)) for _ in range(2))
    goal_text = reference.write_tiles(goal, size[1])
    answer = db.solve("slide", board, size=size, goal=goal_text)
    assert answer.distance == reference.slide_distances(goal_text).get(board)
    assert answer.distance is None or reference.replays(answer.to_dict())


@pytest.mark.parametrize("home", range(9))
def test_every_home_of_the_blank_on_three_by_three(db, home):
    rng = random.Random(home)
    tiles = rng.sample(range(1, 9), 8)
    goal = reference.write_tiles([*tiles[:home], 0, *tiles[home:]], 3)
    board = reference.read_tiles(goal)[0]
    for _ in range(60):
        board = reference.slide(board, 3, rng.choice("UDLR")) or board
    answer = db.solve("slide", board, goal=goal)
    assert reference.replays(answer.to_dict())
    backwards = db.solve("slide", goal, goal=reference.write_tiles(board, 3))
    assert backwards.distance == answer.distance


def test_goals_that_differ_by_renaming_or_symmetry_share_a_table(tmp_path):
    path = tmp_path / "goals.db"
    for goal in permutations(range(6)):
        assert Database(path).solve("slide", goal, goal=goal, size="2x3").distance == 0
    assert sql(path, "select name from puzzlebase_tables") == [("slide-2x3",), ("slide-2x3-r2c2",)]


def test_named_goals(db):
    assert db.solve("slide", HARD, goal="snail").goal == "1 2 3/8 0 4/7 6 5"
    assert db.solve("slide", HARD, goal="FIRST").goal == "0 1 2/3 4 5/6 7 8"
    assert db.solve("slide", "123/450", goal="snail").goal == "1 2 3/0 5 4"


@pytest.mark.parametrize(
    ("notation", "moves"), [("blank", "D R D"), ("tile", "U L U"), ("number", "2 5 6")]
)
def test_notations(db, notation, moves):
    assert db.solve("slide", "103425786", notation=notation).moves == tuple(moves.split())
    assert db.check("slide", "103425786", moves, notation=notation).verdict == "optimal"


@pytest.mark.parametrize("size", [(21, 20), (30, 30)])
def test_a_large_board_is_unsolvable_by_parity_or_refused(db, size):
    tiles = (*range(1, size[0] * size[1]), 0)
    for move in "UULUL":
        tiles = reference.slide(tiles, size[1], move) or tiles
    with pytest.raises(InvalidBoard, match="limit of 400"):
        db.solve("slide", tiles, size=size)
    swapped = [{1: 2, 2: 1}.get(tile, tile) for tile in tiles]
    assert db.solve("slide", swapped, size=size).status == "unsolvable"


def test_an_unsolvable_board_names_the_goal_that_it_could_reach():
    assert "--goal snail" in call("solve", "slide", UNSOLVABLE).err
    assert call("solve", "slide", UNSOLVABLE, "--goal", "last").err == ""
    assert "--goal snail" in call("batch", "slide", stdin=f"{UNSOLVABLE}\n" * 99).err
    assert "--goal" not in call("batch", "slide", stdin=f"{UNSOLVABLE}\n{HARD}\n").err


def test_a_search_that_runs_out_of_time_is_unproven():
    result = call("solve", "slide", FARTHEST_4X4, "--json", "--time-limit", "0.05")
    [answer] = result.objects
    assert (result.code, answer["status"]) == (3, "unproven")
    assert 56 < answer["lower_bound"] <= 80 <= answer["distance"]
    assert reference.replays(answer)
