"""`Database` as a program uses it."""

import dataclasses
import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
import reference
from helpers import CASES, EASY, GOAL, HARD, SQUARE_2, SQUARE_7, UNSOLVABLE, python

import puzzlebase.builder
import puzzlebase.query
from puzzlebase.data.storage.store import Snapshot
from puzzlebase.query import Database, InvalidBoard, InvalidInput, PuzzlebaseError

BOARDS = np.array([list(map(int, board)) for board in (EASY, HARD, UNSOLVABLE)], np.uint8)


def test_the_public_names():
    assert puzzlebase.builder.__all__ == ["build", "remove"]
    assert all(getattr(puzzlebase.query, name).__doc__ for name in puzzlebase.query.__all__)
    assert issubclass(InvalidBoard, PuzzlebaseError)
    assert issubclass(InvalidBoard, ValueError)


def test_answers_are_frozen_and_pickle(db):
    for result in (db.solve("slide", EASY), db.check("slide", EASY, "DRD")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            result.distance = 0
        assert {pickle.loads(pickle.dumps(result))} == {result}


def test_distances_of_every_permutation(db):
    boards = list(itertools.permutations(range(9)))
    known = reference.slide_distances(GOAL)
    found = db.distances("slide", np.array(boards, np.uint8))
    assert found.tolist() == [known.get(board, -1) for board in boards]


@pytest.mark.parametrize(
    "boards",
    [
        BOARDS.astype(np.int64),
        BOARDS.astype(">i2"),
        BOARDS.astype(np.float32),
        BOARDS.reshape(-1, 3, 3),
        np.asfortranarray(BOARDS),
        np.repeat(BOARDS, 2, axis=0)[::2],
        BOARDS[::-1, ::-1].copy()[::-1, ::-1],
        np.where(BOARDS == 0, 9, BOARDS),
        np.where(BOARDS == 0, -1, BOARDS.astype(int)),
        np.where(BOARDS == 0, np.nan, BOARDS),
        BOARDS.tolist(),
        memoryview(BOARDS),
        pd.DataFrame(BOARDS),
        pd.Series([EASY, HARD, UNSOLVABLE], index=[7, 8, 9]),
        pd.Series(list(BOARDS)),
        [EASY, BOARDS[1].reshape(3, 3), int(UNSOLVABLE)],
        (board for board in BOARDS),
    ],
    ids=lambda boards: type(boards).__name__,
)
def test_distances_takes_anything_array_like(db, boards):
    assert db.distances("slide", boards).tolist() == [3, 31, -1]


def test_distances_of_other_shapes_and_puzzles(db):
    assert (
        db.distances("slide", np.zeros((0, 9), int)).shape
        == db.distances("slide", []).shape
        == (0,)
    )
    assert db.distances("slide", [[[1, 2], [0, 3]]]).tolist() == [1]
    assert db.distances("slide", [[1, 2, 3, 4, 0, 5]], size="2x3", goal="123/045").tolist() == [1]
    assert db.distances("slide", [[*range(1, 11), 0, 11]], size=(3, 4)).tolist() == [1]
    squares = np.array([reference.read_tiles(board)[0] for board in (SQUARE_2, SQUARE_7)])
    assert (
        db.distances("square", squares).tolist()
        == db.distances("square", squares - 1).tolist()
        == [2, 7]
    )
    assert db.distances("peg", ["oo.", "o.o"], finish="c1").tolist() == [1, -1]


@pytest.mark.parametrize("value", [3, 9, 16, 256, -2, 0.5, np.inf])
@pytest.mark.parametrize("row", [0, 400_001])
def test_a_bad_row_is_rejected_by_its_index(db, row, value):
    boards = np.tile(BOARDS[0], (500_000, 1)).astype(np.result_type(np.int16, value))
    boards[row, 1] = value
    with pytest.raises(InvalidBoard, match=f"row {row}"):
        db.distances("slide", boards)


def test_solve_many_is_lazy_and_keeps_going(db):
    endless = itertools.cycle([EASY, "oops", UNSOLVABLE])
    answers = list(itertools.islice(db.solve_many("slide", endless), 3))
    assert [answer.status for answer in answers] == ["optimal", "invalid", "unsolvable"]
    assert answers[1].error


def test_solve_many_reads_files(db):
    path = CASES / "forms" / "grids-no-gap.txt"
    with path.open() as file:
        assert [answer.distance for answer in db.solve_many("slide", file)] == [3, 31]
    table = CASES / "forms" / "excel-semicolon.csv"
    assert [answer.distance for answer in db.solve_many("slide", table, column=2)] == [3, 4]


@pytest.mark.parametrize(
    "ask",
    [
        lambda db: db.solve("chess", EASY),
        lambda db: db.solve("square", SQUARE_2, goal="first"),
        lambda db: db.solve("slide", EASY, notation="knight"),
        lambda db: db.solve("slide", EASY, time_limit=float("nan")),
        lambda db: db.solve("peg", "oo.", memory="lots"),
        lambda db: db.solve("peg", "oo.", symbols="XX-"),
        lambda db: db.solve_many("slide", EASY),
        lambda db: db.solve_many("slide", pd.DataFrame({"board": [EASY]})),
        lambda db: db.distances("slide", EASY),
        lambda db: Database(jobs=0),
    ],
)
def test_bad_arguments(db, ask):
    with pytest.raises(InvalidInput):
        ask(db)


def test_the_library_prints_nothing_unless_asked(tmp_path, capfd):
    Database(tmp_path / "a.db").solve("slide", "1 2/4 3")
    assert capfd.readouterr() == ("", "")
    Database(tmp_path / "b.db", progress=True).solve("slide", "1 2/0 3")
    assert "building slide-2x2" in capfd.readouterr().err


def test_threads_share_a_database(small):
    db = Database(small)
    questions = [("square", SQUARE_7), ("slide", "450/123"), ("peg", "triangle:a1")] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda q: db.solve(*q).distance, questions)) == [7, 21, 13] * 20


def test_it_pickles_as_its_path_and_options_and_loads_tables_once(small, monkeypatch):
    db = Database(small, no_build=True)
    db.solve("slide", "450/123")
    data = pickle.dumps(db)
    assert len(data) < 600
    monkeypatch.delattr(Snapshot, "chunk")
    assert pickle.loads(data).solve("slide", "450/123").distance == 21
    with pytest.raises(PuzzlebaseError, match="not in"):
        pickle.loads(data).solve("slide", EASY)


def test_it_survives_a_fork_beside_a_busy_thread(small):
    program = """
import os, signal, sys, threading, time
from puzzlebase.query import Database
db, board = Database(sys.argv[1]), sys.argv[2]
def keep_asking():
    while True:
        db.close()
        db.solve("square", board)
threading.Thread(target=keep_asking, daemon=True).start()
for easy in ("12/03", "12/34/05", "12/34/56/07"):
    time.sleep(0.05)
    if os.fork() == 0:
        signal.alarm(100)
        os._exit(db.solve("square", board).distance + db.solve("slide", easy).distance)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
os._exit(0)
"""
    assert python(program, small, SQUARE_7).split() == ["8"] * 3
