import json
import random

import numpy as np
import pytest
import reference
from helpers import SQUARE_7, call, cases, run
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.builder import build
from puzzlebase.data.storage.store import snapshot
from puzzlebase.query import Database

BOARDS_PER_DEPTH = [1, 24, 396, 6_264, 97_558, 1_486_728, 22_201_916, 324_714_424]
CLASSES_PER_DEPTH = [1, 2, 11, 55, 528, 6_459, 89_971, 1_281_318]
KNOWN = cases("square.tsv")


def test_counts_per_depth(shared_path):
    [table] = json.loads(call("info", "square", "--json").out)["tables"]
    assert (table["entries"], table["histogram"]) == (1_378_345, BOARDS_PER_DEPTH)
    with snapshot(shared_path) as stored:
        assert [size // 8 for size in stored.manifest("square").parts.values()] == CLASSES_PER_DEPTH


def test_the_table_is_the_one_that_format_1_defines(db):
    [table] = json.loads(call("info", "square", "--json").out)["tables"]
    assert table["checksum"] == "2e5d1571376a9e9dc112db4af1fcb1c21c6ca57c52a2fa795efc225d28111d4a"


def test_every_board_within_four_moves_equals_the_reference(db):
    for depth, layer in enumerate(reference.square_layers(4)):
        assert set(db.distances("square", np.array(list(layer))).tolist()) == {depth}


def test_known_boards_on_the_compiled_path():
    result = run(
        "batch", "square", "--moves", "--format", "jsonl", stdin="\n".join(b for b, _ in KNOWN)
    )
    assert [answer["distance"] for answer in result.objects] == [int(known) for _, known in KNOWN]
    for answer in result.objects:
        assert reference.replays(answer)
        assert answer["source"] == ("table" if answer["distance"] <= 7 else "table+search")


def test_the_light_path_gives_the_same_moves_as_the_compiled_one(db):
    boards = [board for board, known in KNOWN if int(known) <= 7]
    compiled = list(db.solve_many("square", boards))
    db.close()
    assert [db.solve("square", board) for board in boards] == compiled


@settings(max_examples=15)
@given(st.lists(st.sampled_from(reference.SQUARE_MOVES), max_size=6))
def test_scrambles_agree_with_bidirectional_search(db, moves):
    tiles = reference.play_square(reference.SOLVED_SQUARE, moves)
    answer = db.solve("square", tiles)
    assert answer.distance == reference.square_distance(tiles)
    assert reference.replays(answer.to_dict())


@pytest.mark.parametrize("depth", [0, 1, 2, 4])
def test_a_shallow_table_gives_the_same_distances(tmp_path, depth):
    build("square", path=tmp_path / "shallow.db", depth=depth)
    near = [(board, int(known)) for board, known in KNOWN if int(known) <= depth + 5]
    answers = list(Database(tmp_path / "shallow.db").solve_many("square", [b for b, _ in near]))
    assert [answer.distance for answer in answers] == [known for _, known in near]
    assert all(reference.replays(answer.to_dict()) for answer in answers)


def test_threads_do_not_change_the_answer(db):
    rng = random.Random(0)
    boards = [rng.sample(range(1, 17), 16) for _ in range(12)]
    one_thread = list(db.solve_many("square", boards, jobs=1))
    assert list(db.solve_many("square", boards, jobs=3)) == one_thread
    assert [db.solve("square", board, jobs=3) for board in boards] == one_thread


def test_a_time_limit_gives_a_true_lower_bound(small):
    board, known = KNOWN[-1]
    answer = Database(small).solve("square", board, time_limit=0.05)
    assert answer.status == "unproven"
    assert 5 < answer.lower_bound <= int(known)
    distances = Database(small).distances("square", [board, SQUARE_7], time_limit=0.2)
    assert distances.tolist() == [-2, 7]
