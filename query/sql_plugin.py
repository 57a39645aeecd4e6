"""The SQL functions as a plugin of sqlite-utils and of Datasette, on the default database.

Those tools load this module at every start, so the rest of puzzlebase waits for the first call.
"""

from __future__ import annotations

import sqlite3
from contextlib import suppress
from functools import cache, partial
from typing import Any

from pluggy import HookimplMarker

#: What a call may spend where any visitor can run SQL. Datasette gives a whole query one second.
_PUBLIC_OPTIONS = {"no_build": True, "jobs": 1, "time_limit": 0.1, "memory": "256M"}
#: There, longer arguments are not even read. A 10x10 board and its goal have 600 characters.
_PUBLIC_CHARACTERS = 1000
#: A statement of over 1,000 steps, which is how often Datasette looks at a query's clock.
_TICK = "with n(i) as (select 1 union all select i + 1 from n where i < 100) select count(*) from n"


def _has_time_left(connection: sqlite3.Connection) -> bool:
    """Whether Datasette's limit on the running query is still ahead. If not, it is interrupted.

    Datasette counts SQLite's steps, so it would let a hundred searches by between two looks.
    """
    try:
        connection.execute(_TICK).fetchall()
    except connection.OperationalError:
        connection.interrupt()
        return False
    return True


def _register(connection: sqlite3.Connection, is_public: bool) -> None:
    may_search = partial(_has_time_left, connection) if is_public else lambda: True

    @cache
    def functions() -> object:
        from .sql import SqlFunctions

        return SqlFunctions(None, _PUBLIC_OPTIONS if is_public else {}, may_search=may_search)

    def call(name: str, puzzle: object, board: object, *goal: object) -> Any:
        if is_public and len(f"{board}{goal}") > _PUBLIC_CHARACTERS:
            board, goal = "", ()  # which is answered as a bad board
        return getattr(functions(), name)(puzzle, board, *goal)

    for name in ("puzzle_distance", "puzzle_moves"):
        for arguments in (2, 3):
            connection.create_function(name, arguments, partial(call, name))


@HookimplMarker("sqlite_utils")(specname="prepare_connection")
def prepare_connection_for_sqlite_utils(conn: sqlite3.Connection) -> None:
    """Add the functions, unless the connection has them: Datasette's must keep their limits."""
    with suppress(conn.Error):
        conn.execute("select puzzle_distance(null, null) where 0")
        return
    _register(conn, is_public=False)


@HookimplMarker("datasette")(specname="prepare_connection")
def prepare_connection_for_datasette(conn: sqlite3.Connection) -> None:
    """Add the functions, with limits that are safe where any visitor can run SQL."""
    _register(conn, is_public=True)
