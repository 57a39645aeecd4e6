"""The fields that a batch adds, and how the text formats write them."""

import json
import random

import numpy as np
import pyarrow as pa
import pytest
import reference
from data_sets import TEXTS, label
from helpers import EASY, GOAL, HARD, SQUARE_7, UNSOLVABLE, call

from puzzlebase.query.batch import tally
from puzzlebase.query.settings import Settings

pytestmark = pytest.mark.usefixtures("in_small_blocks")
LINES = f"{EASY}\n{UNSOLVABLE}\noops\n"


def test_json_is_one_array_of_the_same_objects():
    text = "\n".join([*TEXTS, "oops", *TEXTS])
    objects = call("batch", "slide", "--format", "jsonl", stdin=text).objects
    assert json.loads(call("batch", "slide", "--format", "json", stdin=text).out) == objects


@pytest.mark.parametrize(
    ("puzzle", "board", "options"),
    [("slide", HARD, ()), ("square", SQUARE_7, ()), ("peg", "oo.o/.oo.", ("--metric", "multi"))],
)
def test_json_has_what_solve_and_check_have(puzzle, board, options):
    [solved] = call("solve", puzzle, board, "--json", "--solutions", *options).objects
    reply = " ".join(solved["moves"][:1])
    [checked] = call("check", puzzle, board, reply, "--json", *options).objects
    own = {"board": solved["board"], "reply": reply}
    options += ("--moves", "--solutions", "--check", "reply")
    assert call("batch", puzzle, *options, stdin=json.dumps(own)).objects == [
        own | solved | checked
    ]


@pytest.mark.parametrize("copies", [1, 50])
def test_fields(copies):
    def lines(*options):
        return call("batch", "slide", *options, stdin=LINES * copies).lines[:4]

    assert lines("--fields", "best_moves,distance")[:3] == ["D\t3", "\t-1", "\t-3"]
    assert lines("--fields", "distance,status", "--format", "csv") == [
        "distance,status",
        "3,optimal",
        ",unsolvable",
        ",invalid",
    ]
    assert lines("--fields", "moves", "--format", "csv") == ["moves", "D R D", '""', '""']
    assert lines("--fields", "error,solutions", "--format", "jsonl")[:2] == [
        '{"error": null, "solutions": 1}',
        '{"error": null, "solutions": 0}',
    ]
    assert lines("--solutions", "--moves")[:3] == ["3\tD R D\t1", "-1\t\t0", "!\t\t"]


def test_no_unproven_length_passes_for_a_label(db):
    [board] = db.sample("slide", size="17x17", seed=1)
    options = ("batch", "slide", "--time-limit", "0.01")
    assert call(*options, stdin=board)[:2] == (3, "?\n")
    assert call(*options, "--fields", "distance", stdin=board)[:2] == (3, "-2\n")
    np.save("in.npy", db.sample_array("slide", size="17x17", seed=1))
    assert call(*options, "in.npy", "-o", "out.npy").code == 3
    assert np.load("out.npy").tolist() == [-2]
    [answer] = call(
        *options, "--fields", "status,distance", "--format", "jsonl", stdin=board
    ).objects
    assert answer["distance"] > 1000


def test_a_long_cell_and_many_columns():
    """Each of these once took a time that grew with the square of its size."""
    cell = "-" + "1" * 160_000 + "x"
    assert f"'{cell}," in call("batch", "slide", stdin=f"note,board\n{cell},{EASY}\n").out
    rows = "".join(f"{start}{',' * 163_830}\n" for start in ("board", EASY, EASY))
    [first, _] = call("batch", "slide", "--format", "jsonl", stdin=rows).objects
    assert (first["_163830"], first["distance"]) == ("", 3)


@pytest.mark.parametrize("cell", ["=1+1", "-1", "-1e5", "+x", "@a", "-", "a-b", "\tx", "", "-1.5."])
@pytest.mark.parametrize("row", ["{0},{1},a\n", "a,{1},{0}\n"])
def test_the_formula_guard_is_the_same_for_plain_and_quoted_rows(cell, row):
    text = "a,board,b\n" + row.format(cell, EASY) * 100
    quoted = "a,board,b\n" + row.format(f'"{cell}"', EASY) * 100
    assert call("batch", "slide", stdin=text).out == call("batch", "slide", stdin=quoted).out


def test_a_long_batch_names_the_bigger_table_once(monkeypatch, db, small):
    text = "\n".join(db.sample("square", distance=7, count=30, seed=1))
    assert "bigger" not in call("batch", "square", "--db", small, stdin=text).err
    monkeypatch.setattr(tally, "_LONG_SECONDS", 0)
    said = call("batch", "square", "--db", small, stdin=text).err
    assert said.count(f"run: puzzlebase build square --depth 7 --db {small}\n") == 1
    assert "bigger" not in call("batch", "square", stdin=text).err  # all are in its table


def test_further_questions_do_not_depend_on_the_threads(db, small):
    rng, boards = random.Random(1), db.sample("square", distance=7, count=8, seed=2)
    text = "board,reply\n" + "".join(f"{b},{rng.choice(reference.SQUARE_MOVES)}\n" for b in boards)
    options = ("batch", "square", "--best-moves", "--check", "reply", "--solutions", "--db", small)
    assert call(*options, "--jobs", 1, stdin=text) == call(*options, "--jobs", 3, stdin=text)


@pytest.mark.slow
def test_a_length_beyond_16_bits_is_not_wrapped(db):
    boards = [*TEXTS, *db.sample("slide", size="2x200", seed=1), *TEXTS]
    options = ("--fields", "status,distance", "--time-limit", "0.01")
    assert label(pa.table({"board": boards}), *options, code=3)["distance"][200].as_py() > 1 << 15


def test_all_questions_about_a_board_share_one_budget(monkeypatch):
    made, new_budget = [], Settings.new_budget
    monkeypatch.setattr(Settings, "new_budget", lambda *given: made.append(1) or new_budget(*given))
    options = ("--best-moves", "--solutions", "--check", "reply", "--format", "jsonl")
    assert call("batch", "peg", *options, stdin="board,reply\noo.oo.,a1-c1\n.oo.o,\n").code == 0
    assert len(made) == 2


def test_lists_that_are_all_empty():
    text = "board,reply\n" + "".join(f"{board},\n" for board in [*TEXTS, GOAL])
    lines = call("batch", "slide", "--check", "reply", "--fields", "verdict", stdin=text).lines
    assert [line.split(",")[-1] for line in lines[1:]] == ["unfinished"] * 200 + ["optimal"]
