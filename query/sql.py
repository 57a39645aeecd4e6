"""The SQL functions `puzzle_distance` and `puzzle_moves`.

The statement that calls one may hold a lock on the database itself. A build would wait for that
lock for ever, and so would a read if the lock is exclusive. So nothing here waits for a lock:
where the database is in use, the tables are built in a temporary one instead.
"""

from __future__ import annotations

import sqlite3
import tempfile
import warnings
from collections.abc import Callable
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..data.errors import InvalidBoard, InvalidInput, MissingTable, PuzzlebaseError
from ..data.puzzle import Puzzle
from ..data.registry import make_rules
from ..data.runtime.forks import no_fork
from ..data.storage.connection import PathLike, attempt, connect, explained, has_content, locate
from .answer import INVALID, OPTIMAL, UNPROVEN, Answer
from .batch.fields import DISTANCE_CODES
from .service import Service
from .solvers.loaded_tables import NotBuiltYet

#: Statements that need the lock of a reader, and that of a builder. Neither changes the file.
_READ, _WRITE = "select count(*) from sqlite_master", "begin exclusive"
_KEPT_SERVICES = 64  # each for one puzzle and goal; a table seldom has more goals


@cache
def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """The folder of this process's temporary database. It is removed when the process ends."""
    return tempfile.TemporaryDirectory(prefix="puzzlebase-")


def _mended(puzzle: Puzzle[Any], value: object) -> object:
    """A board or a goal, with the leading 0 that it lost if it was stored as a number."""
    return puzzle.mend(str(value)) or value


def _would_wait(path: Path, statement: str) -> bool:
    """Whether some connection holds a lock on a database that keeps a statement from running."""
    with explained(path):
        if not has_content(path):
            return False
        with closing(connect(path, "mode=rw")) as probe:
            return not attempt(probe, statement)


class SqlFunctions:
    """The functions of one connection. A board that needs a search gets it only if `may_search`.

    This holds no reference to the connection, which Python would then never close by itself.
    """

    def __init__(
        self,
        path: PathLike | None,
        options: dict[str, Any],
        owner: object = None,
        may_search: Callable[[], bool] = lambda: True,
    ) -> None:
        self._path, self._options = locate(path), options
        self._owner, self._may_search = owner, may_search
        self._service = lru_cache(_KEPT_SERVICES)(self._new_service)
        self._warned: set[type] = set()

    def register(self, connection: sqlite3.Connection) -> None:
        """Add each function to a connection, without a goal and with one."""
        for function in (self.puzzle_distance, self.puzzle_moves):
            for arguments in (2, 3):
                connection.create_function(function.__name__, arguments, function)

    def puzzle_distance(self, *arguments: Any) -> int | None:
        """The proven distance, or a code of `npy`; NULL if an argument is."""
        if None in arguments:
            return None
        status, answer = self._outcome(*arguments)
        return DISTANCE_CODES.get(status, answer.distance if answer else None)

    def puzzle_moves(self, *arguments: Any) -> str | None:
        """A line that is proven optimal, with spaces between its moves; else NULL."""
        if None in arguments:
            return None
        status, answer = self._outcome(*arguments)
        return " ".join(answer.moves or ()) if answer and status == OPTIMAL else None

    def _outcome(
        self, puzzle: str, board: object, goal: object = None
    ) -> tuple[str, Answer | None]:
        """A call's status, and its answer if it has one."""
        try:
            with no_fork():
                answer = self._answer(puzzle, board, goal)
        except InvalidBoard:
            return INVALID, None
        except PuzzlebaseError as error:
            self._warn(error)
            if not isinstance(error, InvalidInput | MissingTable):
                raise
            return INVALID if isinstance(error, InvalidInput) else UNPROVEN, None
        return answer.status if answer else UNPROVEN, answer

    def _warn(self, error: PuzzlebaseError) -> None:
        """Show the first error of each kind, since sqlite3 drops a function's message."""
        if type(error) not in self._warned:
            self._warned.add(type(error))
            warnings.warn(f"puzzlebase: {error}", stacklevel=1)

    def _new_service(self, path: Path, puzzle: str, goal: object, may_build: bool) -> Service:
        options: Any = dict(self._options)
        if goal is not None:
            rules = make_rules(puzzle, {"size": options.get("size")})
            options[rules.row_option] = _mended(rules, goal)
        # A serving one raises `NotBuiltYet`, and uses a loaded table with no look at the file.
        return Service(puzzle, path, options, owner=self._owner, is_serving=not may_build)

    def _answer(self, puzzle: str, value: object, goal: object) -> Answer | None:
        """A board's answer, or None if it needs a search that is not allowed."""
        service = self._service(self._path, puzzle, goal, False)
        board = service.read(_mended(service.puzzle, value))
        if not service.is_lookup(board, onward=False):
            if not self._may_search():
                return None
            self._leave_if_locked(_READ)
        try:
            return self._service(self._path, puzzle, goal, False).solve(board)
        except NotBuiltYet:
            self._leave_if_locked(_WRITE)
        return self._service(self._path, puzzle, goal, True).solve(board)

    def _leave_if_locked(self, statement: str) -> None:
        """Use the temporary database from now on, if a statement would wait for this one."""
        if not _would_wait(self._path, statement):
            return
        if self._options.get("no_build"):
            raise MissingTable(
                f"{self._path} is locked for writing, so its tables can't be read; label a table "
                "in another file"
            )
        self._path = Path(_temporary_folder().name, "puzzles.db")
