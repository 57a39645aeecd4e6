"""The SQL functions, on a plain connection and as a plugin."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import reference
from helpers import EASY, FARTHEST_4X4, GOAL, HARD, SQUARE_2, TOOL, UNSOLVABLE, python, sql

from puzzlebase.builder import build
from puzzlebase.query import Database
from puzzlebase.query.sql_plugin import (
    prepare_connection_for_datasette,
    prepare_connection_for_sqlite_utils,
)

SMALL = "1 2 3/0 4 5"


def ask(connection, *arguments):
    places = ", ".join("?" * len(arguments))
    query = f"select puzzle_distance({places}), puzzle_moves({places})"
    return connection.execute(query, arguments * 2).fetchone()


@pytest.fixture
def connection(db):
    with closing(sqlite3.connect(":memory:")) as connection:
        db.register_functions(connection)
        yield connection


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("slide", EASY), (3, "D R D")),
        (("slide", "[[1, 0, 3], [4, 2, 5], [7, 8, 6]]"), (3, "D R D")),
        (("slide", EASY.encode()), (3, "D R D")),
        (("slide", 13425786), (4, "R D R D")),
        (("slide", 13425786.0), (4, "R D R D")),
        (("slide", 102345678, 12345678), (1, "L")),
        (("slide", "102345678", "first"), (1, "L")),
        (("slide", GOAL), (0, "")),
        (("slide", UNSOLVABLE), (-1, None)),
        (("slide", "nonsense"), (-3, None)),
        (("slide", b"\xff\0"), (-3, None)),
        (("slide", 1e300), (-3, None)),
        (("slide", EASY, "nonsense"), (-3, None)),
        (("slide", None), (None, None)),
        (("slide", EASY, None), (None, None)),
        ((None, EASY), (None, None)),
        (("square", SQUARE_2), (2, "C3+3 R2+2")),
        (("peg", "oo."), (1, "a1-c1")),
        (("peg", "oo.", "a1"), (-1, None)),
    ],
)
def test_values(connection, arguments, expected):
    assert ask(connection, *arguments) == expected


def test_what_sample_prints_gets_the_reference_distance(connection, db):
    known = reference.slide_distances(GOAL)
    for board in db.sample("slide", count=50, seed=1):
        distance, moves = ask(connection, "slide", board)
        assert distance == len(moves.split()) == known[reference.read_tiles(board)[0]]
        assert reference.play_slide(board, moves.split()) == GOAL


def test_an_unproven_line_is_no_label(connection, db):
    assert db.solve("peg", "european:d4", memory="1K").moves is not None
    db.register_functions(connection, memory="1K")
    assert ask(connection, "peg", "european:d4") == (-2, None)


def test_a_message_that_sqlite_would_drop_is_a_warning(connection, tmp_path):
    with pytest.warns(UserWarning, match="no puzzle is called 'slid'"):
        assert ask(connection, "slid", EASY) == (-3, None)
    (tmp_path / "other.db").write_text("not a database")
    Database(tmp_path / "other.db").register_functions(connection)
    with pytest.warns(UserWarning, match="not a puzzlebase"), pytest.raises(sqlite3.Error):
        ask(connection, "slide", EASY)


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize("begin", ["begin", "begin exclusive"])
@pytest.mark.parametrize("is_attached", [False, True])
def test_a_table_in_the_database_itself_is_labelled(tmp_path, is_stored, begin, is_attached):
    path = tmp_path / "own.db"
    build("slide-2x3" if is_stored else "slide-2x2", path=path)
    sql(path, "create table mine as select ? as board, null as distance", SMALL)
    with closing(sqlite3.connect(":memory:" if is_attached else path)) as connection, connection:
        Database(path).register_functions(connection)
        if is_attached:
            connection.execute("attach ? as other", [str(path)])
        connection.execute(begin)
        connection.execute("update mine set distance = puzzle_distance('slide', board)")
    assert sql(path, "select distance from mine") == [(2,)]


def test_a_database_that_is_free_keeps_the_table(connection, tmp_path):
    Database(tmp_path / "new.db").register_functions(connection)
    assert ask(connection, "slide", SMALL) == (2, "R R")
    assert sql(tmp_path / "new.db", "select name from puzzlebase_tables") == [("slide-2x3",)]


def test_sqlite_utils_has_the_functions():
    tool, query = Path(TOOL).with_name("sqlite-utils"), f"select puzzle_distance('slide', {HARD})"
    assert subprocess.check_output([tool, "memory", query, "--raw"]) == b"31"


def test_the_plugin_loads_no_solver_until_it_is_called():
    code = "import sqlite_utils, sys; sqlite_utils.Database(memory=True); print(*sys.modules)"
    loaded = {
        name.removeprefix("puzzlebase") for name in python(code).split() if "puzzlebase." in name
    }
    assert loaded == {".query", ".query.sql_plugin", ".data", ".data.errors"}


def test_the_plugin_keeps_no_dropped_connection_open(tmp_path):
    code = """if True:
        import gc, sqlite3, sqlite_utils, sys
        dropped = sqlite_utils.Database(sys.argv[1])
        dropped.conn.execute("select puzzle_distance('slide', 'x')")
        dropped.conn.execute("begin exclusive")
        del dropped
        gc.collect()
        print(*sqlite3.connect(sys.argv[1], timeout=0).execute("pragma user_version").fetchone())"""
    assert python(code, tmp_path / "mine.db") == "0\n"


def test_datasettes_visitors_build_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEBASE_DB", str(tmp_path / "new.db"))
    with closing(sqlite3.connect(":memory:")) as connection:
        prepare_connection_for_datasette(connection)
        prepare_connection_for_sqlite_utils(connection)  # as when Datasette wraps a connection
        with pytest.warns(UserWarning, match="puzzlebase build"):
            assert ask(connection, "slide", FARTHEST_4X4) == (-2, None)
        assert ask(connection, "slide", UNSOLVABLE) == (-1, None)
        assert ask(connection, "slide", UNSOLVABLE + " " * 1000) == (-3, None)
    assert os.listdir(tmp_path) == []


def test_datasettes_time_limit_is_heeded_before_each_search():
    with closing(sqlite3.connect(":memory:")) as connection:
        prepare_connection_for_datasette(connection)
        assert ask(connection, "peg", "oo.") == (1, "a1-c1")
        connection.set_progress_handler(lambda: True, 1000)  # Datasette's, once time is up
        rows = "select puzzle_distance('peg', column1) from (values ('oo.'), ('.oo'), ('oo..'))"
        with pytest.raises(sqlite3.OperationalError, match="interrupted"):
            connection.execute(rows).fetchall()
