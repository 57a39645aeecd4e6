"""What release 1.0.0 did, and every later release must.

The pickles and the database were written by 1.0.0. Never make them again.
"""

import json
import pickle
import shutil

import pytest
import reference
from helpers import EASY, FIXTURES, SQUARE_2, SQUARE_7, call, sql
from pinned import assert_signature_holds

import puzzlebase.query
from puzzlebase.builder import build
from puzzlebase.query import Answer, Database, InvalidBoard, Verdict

#: Each function's parameters, without their annotations.
SIGNATURES = {
    build: "tables=(), *, path=None, depth=None, large=None, goal=None, force=False, jobs=None, "
    "progress=False",
    Database: "path=None, *, no_build=False, jobs=None, time_limit=60.0, memory='2G', "
    "progress=False",
    Database.solve: "self, puzzle, board",
    Database.solve_many: "self, puzzle, boards, *, moves=True",
    Database.distances: "self, puzzle, boards",
    Database.hint: "self, puzzle, board",
    Database.check: "self, puzzle, board, moves",
    Database.sample: "self, puzzle, *, distance=None, pegs=None, unsolvable=False, count=None, "
    "all=False, seed=None, shape=None, judge=False",
    Database.close: "self",
    Answer: "puzzle, board, status, distance=None, moves=None, source=None, goal=None, "
    "pegs_left=None, lower_bound=None, error=None",
    Verdict: "verdict, length, distance, first_bad_move, reason",
}


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__name__)
def test_signatures_only_gain_optional_parameters(function):
    assert_signature_holds(function, SIGNATURES[function])


def test_every_method_takes_every_option(db):
    shared = {"no_build": True, "jobs": 1, "time_limit": None, "memory": 10**8, "progress": True}
    unset = {"finish": None, "symbols": None}
    options = shared | unset | {"quiet": True, "size": (3, 3), "goal": "last", "notation": "tile"}
    assert db.solve("slide", EASY, **options).moves == ("U", "L", "U")
    assert next(db.solve_many("slide", [EASY], **options)).distance == 3
    assert db.distances("slide", [EASY], **options).tolist() == [3]
    assert db.hint("slide", EASY, **options)[0][0] == "U"
    assert db.check("slide", EASY, "ULU", **options).verdict == "optimal"
    assert len(db.sample("slide", distance=1, all=True, **options)) == 2


def test_the_public_names_and_the_errors_keep_their_places():
    errors = {
        "PuzzlebaseError": (Exception, 1),
        "InvalidInput": (ValueError, 2),
        "InvalidBoard": (puzzlebase.query.InvalidInput, 2),
        "MissingTable": (puzzlebase.query.PuzzlebaseError, 1),
        "DamagedDatabase": (puzzlebase.query.PuzzlebaseError, 1),
        "LimitReached": (puzzlebase.query.PuzzlebaseError, 3),
    }
    assert {"Answer", "Database", "Verdict", *errors} <= set(puzzlebase.query.__all__)
    for name, (base, code) in errors.items():
        error = getattr(puzzlebase.query, name)
        assert (issubclass(error, base), error.exit_code) == (True, code)


def test_pickles_still_load(db):
    old = pickle.loads((FIXTURES / "objects-1.0.0.pickle").read_bytes())
    fresh = db.solve("slide", EASY, notation="tile")
    assert (old["answer"], hash(old["answer"])) == (fresh, hash(fresh))
    assert old["answer"]._repr_svg_() == fresh._repr_svg_()
    assert old["answer"].to_dict() == fresh.to_dict()
    assert (
        old["peg"]
        == db.solve("peg", "oo.")
        == Answer(**old["peg"].to_dict() | {"moves": ("a1-c1",)})
    )
    assert old["verdict"] == db.check("slide", EASY, "DLRRD")
    assert old["verdict"].to_dict()["first_bad_move"] == 2
    assert isinstance(old["error"], InvalidBoard)
    with old["database"] as handle:
        assert handle.path.name == "format-1.db"
        assert handle.solve("peg", "oo.").distance == 1
        with pytest.raises(puzzlebase.query.MissingTable):
            handle.solve("slide", EASY)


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
