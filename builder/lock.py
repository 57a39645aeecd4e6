"""Let one builder at a time work on a database. Readers never take this lock."""

from __future__ import annotations

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ..data.connection import connect, is_busy
from ..data.errors import PuzzlebaseError
from ..data.progress import Progress

# Closing any handle on a file drops the whole process's locks on it, so threads take turns first.
_TURN = threading.Lock()


def _acquire(lock_path: Path, progress: Progress) -> ExitStack:
    """Lock the file that is at the path now: its last holder removes it on leaving."""
    while True:
        with ExitStack() as held:
            file = held.enter_context(lock_path.open("ab"))
            if file.tell():
                raise PuzzlebaseError(f"{lock_path} is in the way of the build's lock; move it")
            connection = held.enter_context(closing(connect(lock_path, "mode=rwc")))
            try:
                connection.execute("pragma journal_mode = off")
                connection.execute("begin exclusive")
            except sqlite3.OperationalError as error:
                if not is_busy(error):
                    raise
                progress.notice("waiting for another build of this database")
                time.sleep(0.02)
                continue
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(file.fileno()), lock_path.stat()):
                    return held.pop_all()


@contextmanager
def build_lock(path: Path, progress: Progress) -> Iterator[None]:
    """Hold the lock. It is SQLite's, on an empty file, so it ends with the process that held it."""
    lock_path = path.with_name(path.name + "-building")
    with _TURN, _acquire(lock_path, progress):
        try:
            yield
        finally:
            with suppress(OSError):
                lock_path.unlink()
