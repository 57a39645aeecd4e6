"""Find the database file, tell whether it is ours, open it, and explain what goes wrong with it."""

from __future__ import annotations

import os
import shlex
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from ..errors import DamagedDatabase, InvalidInput, PuzzlebaseError
from ..wording import option
from .schema import APPLICATION_ID, FORMAT_VERSION

PathLike: TypeAlias = "str | os.PathLike[str]"

#: The seconds to wait for another program's lock: longer than any of our own transactions lasts.
LOCK_PATIENCE = 120
#: The seconds of one wait inside SQLite, which Ctrl-C can't interrupt.
_SPELL_SECONDS = 0.1
#: The seconds between a reader's waits, which SQLite may end at once.
_READER_PAUSE = 0.01
#: An extended result code of SQLite has the primary code in its low byte.
_PRIMARY_CODE = 0xFF
#: Python names this code only if it was built against SQLite 3.34 or later.
_IOERR_CORRUPTFS = sqlite3.SQLITE_IOERR | 33 << 8
#: SQLite files these under input and output, but they mean that the file ends too early.
_CUT_SHORT = (sqlite3.SQLITE_IOERR_SHORT_READ, _IOERR_CORRUPTFS)
_LOCK_FAILED = (sqlite3.SQLITE_IOERR_LOCK, sqlite3.SQLITE_IOERR_RDLOCK)


def _default_path() -> PathLike:
    if named := os.environ.get("PUZZLEBASE_DB"):
        return named
    import platformdirs

    return platformdirs.user_data_path("puzzlebase", appauthor=False) / "puzzles.db"


def names_a_folder(name: str) -> bool:
    """Whether a name can only be a folder's, as `results/` and `..` can, even if there is none."""
    return os.path.basename(name) in ("", os.curdir, os.pardir)


def locate(path: PathLike | None) -> Path:
    """The absolute path of the database: as given, else `PUZZLEBASE_DB`, else the data folder."""
    name = os.fsdecode(_default_path() if path is None else path)
    if not name or "\0" in name:
        raise InvalidInput(
            f"the database path is empty or not a path; give a file name with {option('path')}"
        )
    found = Path(os.path.realpath(os.path.expanduser(name)))
    if names_a_folder(name) and not os.path.exists(found):
        raise InvalidInput(f"the database path {name} names a folder; add a file's name")
    return found


def shell_word(path: Path) -> str:
    """A path as one word of a command line."""
    # Windows' own shell knows no single quotes, and its paths hold no double ones.
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))


def command(path: Path, arguments: str) -> str:
    """A command line for this database that can be pasted into a shell."""
    with suppress(InvalidInput):  # a bad default, which this path was given in place of
        if path == locate(None):
            return f"puzzlebase {arguments}"
    return f"puzzlebase {arguments} --db {shell_word(path)}"


def beyond_repair(path: Path, cause: object) -> DamagedDatabase:
    """The error for a file that no build can mend in place."""
    return DamagedDatabase(
        f"{path} is damaged ({cause}); move it aside and run: {command(path, 'build')}"
    )


def _without_locks(path: Path) -> PuzzlebaseError:
    return PuzzlebaseError(
        f"can't lock {path}, as its file system has no locks; choose a place on a local disk "
        f"with {option('path')}"
    )


def _explain(path: Path, error: Exception) -> PuzzlebaseError:
    extended_code = getattr(error, "sqlite_errorcode", 0)
    code = extended_code & _PRIMARY_CODE
    if extended_code in _CUT_SHORT:
        return beyond_repair(path, "it is cut short")
    if extended_code in _LOCK_FAILED:
        return _without_locks(path)
    if isinstance(error, OSError):
        return PuzzlebaseError(
            f"can't use {path} ({error.strerror}); mend that, or choose another place with "
            f"{option('path')}"
        )
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return PuzzlebaseError(
            f"can't read or write {path} ({error}); if the disk is full, free some space "
            "and run the command again"
        )
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return PuzzlebaseError(
            f"can't open or write {path} ({error}); check the permissions of the file and its "
            f"folder, or choose another place with {option('path')}"
        )
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return PuzzlebaseError(f"another program keeps {path} locked; close it and try again")
    return beyond_repair(path, error)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite and of the file system into ours."""
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        raise _explain(path, error) from error


def _without_host(uri: str) -> str:
    """A file's URI as SQLite takes it: a Windows share's host goes into the path."""
    place = uri.removeprefix("file://")
    return f"file://{place}" if place.startswith("/") else f"file:////{place}"


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """A connection with no implicit transactions, on which damaged text still reads."""
    uri = f"{_without_host(path.as_uri())}?{mode}"
    connection = sqlite3.connect(uri, timeout=_SPELL_SECONDS, isolation_level=None, uri=True)
    connection.text_factory = lambda data: data.decode("utf-8", "replace")
    return connection


def is_busy(error: BaseException) -> bool:
    """Whether a statement failed only because another connection holds a lock."""
    return getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE == sqlite3.SQLITE_BUSY


def lock_empty_file(connection: sqlite3.Connection) -> None:
    """Take SQLite's exclusive lock at once or raise, and write nothing."""
    connection.execute("pragma busy_timeout = 0")
    connection.execute("pragma journal_mode = off")
    connection.execute("begin exclusive")


def require_locks(path: Path) -> None:
    """Raise if the database's file system has no locks.

    SQLite may then report every file as busy, so this tries one that no other program knows.
    """
    trial = path.with_name(f".puzzlebase-{os.urandom(8).hex()}")
    try:
        with closing(connect(trial, "mode=rwc")) as connection:
            lock_empty_file(connection)
    except sqlite3.OperationalError as error:
        if is_busy(error) or error.sqlite_errorcode in _LOCK_FAILED:
            raise _without_locks(path) from error
    finally:
        with suppress(OSError):
            trial.unlink()


def attempt(connection: sqlite3.Connection, sql: str) -> bool:
    """Run a statement that takes a lock, and return False if that stays busy for one spell."""
    try:
        connection.execute(sql).fetchall()
    except sqlite3.OperationalError as error:
        if not is_busy(error):
            raise
        return False
    return True


def patiently(
    path: Path, connection: sqlite3.Connection, sql: str, patience: float, pause: float
) -> None:
    """Run a statement that takes a lock, trying for `patience` seconds with pauses between."""
    deadline = time.monotonic() + patience
    if attempt(connection, sql):
        return
    require_locks(path)
    while time.monotonic() < deadline:
        time.sleep(pause)
        if attempt(connection, sql):
            return
    connection.execute(sql).fetchall()


def begin_reading(path: Path, connection: sqlite3.Connection) -> None:
    """Begin a transaction that sees the file as it is now, once no commit is under way."""
    connection.execute("begin")
    patiently(path, connection, "select count(*) from sqlite_master", LOCK_PATIENCE, _READER_PAUSE)


def has_content(path: Path) -> bool:
    """Whether there is a database of ours at the path. Any other file is refused, untouched."""
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return False
    if not path.is_file():
        raise PuzzlebaseError(
            f"{path} is not a file; give the database's file name with {option('path')}"
        )
    # `immutable` reads the header without locks, and without recovering another program's journal.
    with closing(connect(path, "mode=ro&immutable=1")) as connection:
        try:
            connection.execute("pragma writable_schema = on")  # so that a short file still reads
            owner = connection.execute("pragma application_id").fetchone()[0]
            version = connection.execute("pragma user_version").fetchone()[0]
        except sqlite3.DatabaseError:
            owner = version = 0
    if owner != APPLICATION_ID or version < 1:
        if path.stat().st_size == 0:  # a killed first build, rolled back just now
            return False
        raise PuzzlebaseError(
            f"{path} is not a puzzlebase database, or is too damaged to tell; choose another "
            f"place with {option('path')}, or move it aside and run: {command(path, 'build')}"
        )
    if version > FORMAT_VERSION:
        raise PuzzlebaseError(
            f"{path} has format version {version}, newer than this puzzlebase reads "
            f"({FORMAT_VERSION}); upgrade puzzlebase, or move it aside and run: "
            f"{command(path, 'build')}"
        )
    return True
