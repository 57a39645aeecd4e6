"""Make a fork wait until no other thread is inside the library.

A child has only the thread that forked. Any lock that another thread held stays locked in it for
ever, be it SQLite's, the compiler's or the import system's.
"""

from __future__ import annotations

import os
import threading
from contextlib import ContextDecorator
from functools import cache


class _Gate(ContextDecorator):
    """Counts the threads inside the library, and keeps new ones out while a fork waits."""

    def __init__(self) -> None:
        self._inside: list[int] = []  # a thread's id, once for each call that it is in
        self.reset()

    def reset(self) -> None:
        self._lock = threading.RLock()
        self._changed = threading.Condition(self._lock)
        self._forks = 0

    def __enter__(self) -> None:
        thread = threading.get_ident()
        with self._lock:
            while self._forks and thread not in self._inside:
                self._changed.wait()
            self._inside.append(thread)

    def __exit__(self, *details: object) -> None:
        with self._lock:
            self._inside.remove(threading.get_ident())
            if self._forks:
                self._changed.notify_all()

    def close(self) -> None:
        with self._lock:
            self._forks += 1
            self._changed.wait_for(lambda: set(self._inside) <= {threading.get_ident()})

    def open(self) -> None:
        with self._lock:
            self._forks -= 1
            self._changed.notify_all()


_GATE = _Gate()


@cache
def guard_forks() -> None:
    """Make forks obey `no_fork` from now on. The library does; a command never forks."""
    # Hooks that are registered later run earlier. These two take locks that a busy thread needs, so
    # they must be registered before ours, and not by that thread while a fork is waiting for it.
    import concurrent.futures.thread  # noqa: F401
    import logging  # noqa: F401

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=_GATE.close, after_in_parent=_GATE.open, after_in_child=_GATE.reset
        )


def no_fork() -> _Gate:
    """Hold other threads' forks back, in a `with` block or as a decorator."""
    return _GATE
