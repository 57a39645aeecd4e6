"""A small data set, its distances by the reference solver, and a way to label it as Parquet."""

from functools import cache

import numpy as np
import pyarrow.parquet as pq
import reference
from helpers import GOAL, call

BOARDS = np.random.default_rng(1).permuted(np.tile(np.arange(9), (200, 1)), axis=1)
TEXTS = ["".join(map(str, board)) for board in BOARDS]


@cache
def true_distances():
    known = reference.slide_distances(GOAL)
    return [known.get(tuple(board), -1) for board in BOARDS.tolist()]


def label(table, *options, puzzle="slide", code=0):
    pq.write_table(table, "in.parquet", row_group_size=150)
    result = call("batch", puzzle, "in.parquet", "-o", "out.parquet", *options)
    assert result.code == code, result.err
    return pq.read_table("out.parquet")
