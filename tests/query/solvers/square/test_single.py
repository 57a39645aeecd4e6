"""The 4x4 square in the `single` metric, from its default table."""

import json
import random

import numpy as np
import pytest
import reference
import reference_square
from helpers import call, cases, python

from puzzlebase.builder import build
from puzzlebase.builder.catalogue import recipe_for
from puzzlebase.data.registry import table_named
from puzzlebase.data.runtime.progress import Progress
from puzzlebase.query import Database

#: Depths 1 to 5 were counted by a search without symmetry.
BOARDS_PER_DEPTH = [1, 16, 184, 2_032, 21_932, 230_480]
KNOWN = cases("square-single.tsv")
#: The goal mirrored in its other diagonal. No board needs more than these 18 moves.
FARTHEST = "16 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("single") / "single.db"
    build("square-single", path=path)
    return path


@pytest.fixture
def db(path):
    with Database(path) as db:
        yield db


def scrambles(count, length):
    rng, moves = random.Random(length), reference_square.MOVES["single"]
    return [
        reference_square.play(reference.SOLVED_SQUARE, rng.choices(moves, k=length))
        for _ in range(count)
    ]


def test_the_table_is_proven_and_has_the_known_counts(path):
    [table] = json.loads(call("info", "--json", "--db", path).out)["tables"]
    assert table["histogram"][:6] == BOARDS_PER_DEPTH
    proof = call("verify", "--deep", "--db", path)
    assert proof.lines == [f"square-single: ok, {table['entries']:,} entries proven"]


def test_the_proof_refuses_the_table_of_the_other_metric():
    quiet = Progress(False)
    multi, single = (
        recipe_for(table_named(name), {"depth": 3}) for name in ("square", "square-single")
    )
    assert "no neighbour nearer" in single.fault(multi.make(1, quiet), 1, quiet)
    assert "is missing" in multi.fault(single.make(1, quiet), 1, quiet)


@pytest.mark.slow
def test_the_deepest_table(tmp_path):
    build("square-single", path=tmp_path / "deep.db", depth=9)
    assert call("verify", "--deep", "--db", tmp_path / "deep.db").code == 0
    boards = [FARTHEST, *(board for board, _ in KNOWN)]
    answers = list(Database(tmp_path / "deep.db").solve_many("square", boards, metric="single"))
    assert [answer.distance for answer in answers] == [18, *(int(known) for _, known in KNOWN)]
    assert all(map(reference_square.replays, answers))


def test_every_board_within_four_moves_equals_the_reference(db):
    for depth, layer in enumerate(reference_square.layers("single", 4)):
        assert set(db.distances("square", np.array(list(layer)), metric="single")) == {depth}


def test_known_boards(db):
    answers = list(db.solve_many("square", [board for board, _ in KNOWN], metric="single"))
    assert [answer.distance for answer in answers] == [int(known) for _, known in KNOWN]
    assert all(map(reference_square.replays, answers))


def test_the_farthest_board_is_proven_within_the_default_limit(db):
    answer = db.solve("square", FARTHEST, metric="single")
    assert (answer.status, answer.distance) == ("optimal", 18)
    assert reference_square.replays(answer)


def test_the_light_path_gives_the_same_answers_as_the_compiled_one(db):
    boards, options = scrambles(4, 7) + scrambles(4, 8), {"metric": "single", "solutions": True}
    light = [db.solve("square", board, **options) for board in boards]
    assert list(db.solve_many("square", boards, **options)) == light
    assert all(map(reference_square.replays, light))


def test_solution_counts_equal_the_reference(db):
    layer = reference_square.layers("single", 4)[4]
    boards = random.Random(0).sample(sorted(layer), 40)
    answers = db.solve_many("square", boards, metric="single", solutions=True)
    assert [answer.solutions for answer in answers] == [layer[board] for board in boards]


def test_a_board_in_the_table_and_its_solutions_need_no_numpy(path):
    code = """
import sys
from puzzlebase.query import Database
answer = Database(sys.argv[1]).solve("square", sys.argv[2], metric="single", solutions=True)
print(answer.distance, answer.solutions, {"numpy", "numba"} & set(sys.modules))
"""
    board, solutions = reference_square.layers("single", 4)[4].most_common(1)[0]
    assert python(code, path, reference.write_tiles(board, 4)) == f"4 {solutions} set()\n"


def test_the_array_path_gives_the_same_rows_as_the_library(db, path):
    boards = [reference.write_tiles(board, 4) for board in scrambles(300, 8)]
    flags = "--metric", "single", "--moves", "--best-moves", "--format", "jsonl", "--db", path
    rows = call("batch", "square", *flags, stdin="\n".join(boards)).objects
    answers = db.solve_many("square", boards, metric="single")
    assert [tuple(row["moves"]) for row in rows] == [answer.moves for answer in answers]
    for row in rows[:20]:
        options = db.hint("square", row["board"], metric="single")
        best = [move for move, after in options if after.distance < row["distance"]]
        assert sorted(row["best_moves"]) == sorted(best)


def test_sampling_lists_a_whole_layer(db):
    boards = db.sample("square", metric="single", distance=2, all=True)
    layer = reference_square.layers("single", 4)[2]
    assert sorted(reference.read_tiles(board)[0] for board in boards) == sorted(layer)


@pytest.mark.parametrize("distance", [8, 9, 14])
def test_sampling_at_a_distance(db, distance):
    boards = db.sample("square", metric="single", distance=distance, count=5, seed=1)
    assert db.distances("square", boards, metric="single").tolist() == [distance] * 5
