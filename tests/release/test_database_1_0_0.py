"""The kinds of table that release 1.0.0 had, in a file that it wrote. Never make it again."""

import json
import shutil

import pytest
import reference
from helpers import FIXTURES, SQUARE_2, SQUARE_7, call, sql

from puzzlebase.builder import build
from puzzlebase.query import Database


@pytest.fixture
def format_1(tmp_path):
    """Tables of the kinds `full`, `classes` and `patterns`."""
    return shutil.copy(FIXTURES / "format-1.db", tmp_path)


def test_format_1_still_opens_whole(format_1):
    db = Database(format_1, no_build=True)
    for puzzle, board, options, distance in (
        ("slide", "4 5 0/1 2 3", {}, 21),
        ("slide", "1 2 3/5 0 4", {"goal": "1 2 3/5 4 0"}, 1),
        ("slide", "0 1 2/3 4 5", {"goal": "1 0 2/3 4 5"}, 1),
        ("slide", "0 1 2 3/5 6 7 4/9 10 11 8", {}, 5),
        ("slide", "0 3 2 1/8 7 6 5/4 11 10 9", {}, 53),
        ("square", SQUARE_2, {}, 2),
        ("square", SQUARE_7, {}, 7),
    ):
        answer = db.solve(puzzle, board, **options)
        assert answer.distance == distance
        assert reference.replays(answer.to_dict())
    verified = call("verify", "--deep", "--db", format_1)
    assert (verified.code, len(verified.lines)) == (0, 4)
    assert sql(format_1, "select count(*), max(distance) from slide_2x3") == [(360, 21)]
    assert build(["slide-2x3", "slide-3x4", "square"], path=format_1) == []


def test_a_rebuilt_table_is_the_one_that_was_stored(format_1):
    query = "select name, parameters, entries, histogram, parts, checksum from puzzlebase_tables"
    before = sorted(sql(format_1, query))
    assert {json.loads(row[1])["kind"] for row in before} == {"full", "classes", "patterns"}
    build([row[0] for row in before], path=format_1, force=True)
    assert sorted(sql(format_1, query)) == before
