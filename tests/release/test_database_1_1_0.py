"""The kinds of table that release 1.1.0 added, in a file that it wrote. Never make it again."""

import json
import shutil

import pytest
import reference
import reference_metrics
from helpers import FIXTURES, SQUARE_7, call, sql

from puzzlebase.builder import build
from puzzlebase.query import Database

KINDS = {
    "slide-2x3-multi": "full",
    "square-2x4": "full",  # whose sets of moves take two bytes
    "square-single": "classes",
    "slide-3x4-multi": "relabelled",
    "slide-5x5": "placements",  # in groups of three, to keep the file small
}


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FIXTURES / "format-1-annex.db", tmp_path)


def test_every_table_is_listed_and_proven(path):
    tables = json.loads(call("info", "--json", "--db", path).out)["tables"]
    assert {table["name"]: table["parameters"]["kind"] for table in tables} == KINDS
    verified = call("verify", "--deep", "--db", path)
    assert (verified.code, verified.out.count("entries proven")) == (0, len(KINDS))
    assert build(KINDS, path=path) == []
    assert sql(path, "select count(*), max(distance) from slide_2x3_multi") == [(360, 20)]


@pytest.mark.parametrize(
    ("puzzle", "board", "metric", "distance"),
    [
        ("slide", "4 5 0/1 2 3", "multi", 18),
        ("square", "5 1 6 2/8 4 7 3", "multi", 6),
        ("square", SQUARE_7, "single", 10),
        ("slide", "0 3 2 1/8 7 6 5/4 11 10 9", "multi", 32),
        ("slide", "7 8 3 4 13/1 18 5 10 2/12 6 9 14 0/11 21 17 20 24/22 16 19 23 15", "single", 56),
    ],
)
def test_each_table_still_answers(path, puzzle, board, metric, distance):
    answer = Database(path, no_build=True).solve(puzzle, board, metric=metric)
    assert (answer.status, answer.distance, answer.source[:5]) == ("optimal", distance, "table")
    end, _ = reference.read_tiles(reference_metrics.played(puzzle, board, answer.moves, metric))
    assert [tile for tile in end if tile] == sorted(tile for tile in end if tile)
