"""The library's arrays: best moves, samples, and what may be given as boards."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import reference
from helpers import EASY, FARTHEST_4X4, GOAL, UNSOLVABLE

from puzzlebase.query import Database, InvalidBoard, InvalidInput, LimitReached


def test_move_names(db):
    assert db.move_names("slide") == ["U", "D", "L", "R"]
    assert db.move_names("slide", metric="multi", size="2x3")[4:] == ["L2", "R2"]
    assert db.move_names("square") == list(reference.SQUARE_MOVES)
    for puzzle, options in [("peg", {}), ("slide", {"notation": "number"})]:
        with pytest.raises(InvalidInput, match="move_names"):
            db.move_names(puzzle, **options)


def test_best_moves_equal_the_reference(db):
    goal = "1 2 3/4 5 0"
    boards = list(reference.slide_distances(goal))
    found = db.best_moves("slide", np.array(boards).reshape(-1, 2, 3))
    assert (found.dtype, found.shape) == (np.bool_, (360, 4))
    names = np.array(db.move_names("slide"))
    assert [names[row].tolist() for row in found] == [
        reference.slide_best_moves(board, goal) for board in boards
    ]


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("slide", {"goal": "first", "notation": "tile"}),
        ("slide", {"metric": "multi"}),
        ("slide", {"size": "3x4"}),
        ("square", {"size": "2x4", "notation": "letters"}),
        ("square", {}),
    ],
)
def test_best_moves_are_those_that_lead_nearer(small, puzzle, options):
    db = Database(small)
    boards = db.sample_array(puzzle, distance=range(7), count=14, seed=1, **options)
    texts = db.sample(puzzle, distance=range(7), count=14, seed=1, **options)
    names, found = db.move_names(puzzle, **options), db.best_moves(puzzle, boards, **options)
    assert np.array_equal(found, db.best_moves(puzzle, texts, **options))
    for text, flags, distance in zip(
        texts, found, db.distances(puzzle, boards, **options), strict=True
    ):
        nearer = {m for m, after in db.hint(puzzle, text, **options) if after.distance < distance}
        assert {name for name, flag in zip(names, flags, strict=True) if flag} == nearer


def test_boards_without_a_best_move(db):
    assert db.best_moves("slide", [GOAL, UNSOLVABLE, EASY]).sum(axis=1).tolist() == [0, 0, 1]
    assert db.best_moves("slide", [UNSOLVABLE]).tolist() == [[False] * 4]
    assert db.best_moves("slide", np.empty((0, 9), int)).shape == (0, 4)


def test_best_moves_leave_no_row_in_doubt(db):
    with pytest.raises(LimitReached, match="row 0"):
        db.best_moves("slide", db.sample_array("slide", size="7x7", seed=1), time_limit=0.01)
    with pytest.raises(InvalidBoard, match="row 1"):
        db.best_moves("slide", [EASY, FARTHEST_4X4])
    with pytest.raises(InvalidBoard, match="row 1"):
        db.best_moves("slide", [list(range(9)), [8] * 9])


@pytest.mark.parametrize(
    ("puzzle", "size", "kind"),
    [("slide", "3x3", "u1"), ("slide", "16x16", "u1"), ("square", "16x16", "u2")],
)
def test_sample_array_is_sample_and_never_wraps(db, puzzle, size, kind):
    found = db.sample_array(puzzle, size=size, count=3, seed=1)
    texts = db.sample(puzzle, size=size, count=3, seed=1)
    assert found.dtype == kind
    assert found.tolist() == [list(map(int, text.replace("/", " ").split())) for text in texts]
    assert db.sample_array(puzzle, size=size, count=0).shape == (0, found.shape[1])


def test_distances_of_large_boards(db):
    boards = np.array([[*range(1, 400), 0], [2, 1, *range(3, 400), 0], [*range(1, 399), 0, 399]])
    scrambled = db.sample_array("slide", size="20x20", seed=1)
    assert db.distances("slide", boards).tolist() == [0, -1, 1]
    assert db.distances("slide", scrambled, time_limit=0.01).tolist() == [-2]


def test_a_masked_cell_is_no_tile(db):
    boards = np.ma.array([[1, 0, 3, 4, 2, 5, 7, 8, 6]] * 3)
    assert db.distances("slide", boards).tolist() == [3, 3, 3]
    boards[2, 4] = np.ma.masked
    for given in (boards, list(boards), boards.reshape(3, 3, 3)):
        for method in (db.distances, db.best_moves):
            with pytest.raises(InvalidBoard, match="row 2 has a masked cell"):
                method("slide", given)


@pytest.mark.parametrize("board", [[1, 0, 3, 4, 2, 5, 7, 8, 6], [[1, 0, 3], [4, 2, 5], [7, 8, 6]]])
def test_columns_of_lists(db, board):
    column = pa.chunked_array([[board], [board]])
    for given in (column, column.to_pandas(), pd.Series([board, board])):
        assert db.distances("slide", given).tolist() == [3, 3]
