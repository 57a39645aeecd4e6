"""The kinds of table that release 1.2.0 added, in a file that it wrote. Never make it again."""

import json
import shutil

import pytest
import reference
import reference_goals
from helpers import FIXTURES, call, sql

from puzzlebase.builder import build
from puzzlebase.data.storage.schema import ANNEX, MAIN
from puzzlebase.query import Database

KINDS = {
    "slide-2x3-aabcc0": "full",
    "slide-3x3-abcxxxxxx-multi": "full",  # whose blank may end in any `?`
    "square-3x4-aaaabbbbbbbb": "full",  # whose sets of moves take four bytes
    "peg-3x4": "pegs",
    "peg-triangle-a1": "pegs",
    "slide-5x5-large": "placements",  # three partitions in groups of three, to keep the file small
}


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FIXTURES / "format-1-1.2.0.db", tmp_path / "released.db")


def test_every_table_is_listed_and_proven(path):
    tables = json.loads(call("info", "--json", "--db", path).out)["tables"]
    assert {table["name"]: table["parameters"]["kind"] for table in tables} == KINDS
    verified = call("verify", "--deep", "--db", path)
    assert (verified.code, verified.out.count("entries proven")) == (0, len(KINDS))
    assert build(KINDS, path=path) == []
    assert sql(path, "select count(*) from peg_3x4") == [(4096,)]


@pytest.mark.parametrize(
    ("puzzle", "goal", "metric", "board"),
    [
        ("slide", "1 1 2/3 3 0", "single", "3 0 1/2 3 1"),
        ("slide", "1 2 3/? ? ?/? ? ?", "multi", "5 8 4/1 0 7/3 6 2"),
        ("square", "1 1 1 1/2 2 2 2/2 2 2 2", "multi", "2 1 2 2/2 1 2 1/2 2 1 2"),
    ],
)
def test_the_tables_of_goals_still_answer(path, puzzle, goal, metric, board):
    answer = Database(path, no_build=True).solve(puzzle, board, goal=goal, metric=metric)
    position = reference_goals.masked(puzzle, goal, board)
    distance, _ = reference_goals.values(puzzle, goal, metric)[position]
    assert (answer.status, answer.source, answer.distance) == ("optimal", "table", distance)
    assert reference_goals.solves(puzzle, goal, metric, board, answer.moves)


@pytest.mark.parametrize(
    ("puzzle", "board", "options", "distance"),
    [
        ("peg", "oooo/o.oo/oooo", {}, 2),
        ("peg", "triangle:a1", {"finish": "a1"}, 13),
        ("slide", "7 8 3 4 13/1 18 5 10 2/12 6 9 14 0/11 21 17 20 24/22 16 19 23 15", {}, 56),
    ],
)
def test_the_other_tables_still_answer(path, puzzle, board, options, distance):
    answer = Database(path, no_build=True).solve(puzzle, board, **options)
    assert (answer.status, answer.distance, answer.source[:5]) == ("optimal", distance, "table")
    assert reference.replays(answer.to_dict())


def test_a_rebuilt_table_leaves_the_annex_and_keeps_its_content(path):
    query = "select checksum from {} where name = 'peg-3x4'"
    [stored] = sql(path, query.format(ANNEX.manifest))
    assert build("peg-3x4", path=path, force=True) == ["peg-3x4"]
    assert sql(path, query.format(ANNEX.manifest)) == []
    assert sql(path, query.format(MAIN.manifest)) == [stored]
    assert sql(path, "select count(*) from peg_3x4") == [(4096,)]
    verified = call("verify", "--db", path)
    assert (verified.code, len(verified.lines)) == (0, len(KINDS))
