"""What one question may spend: time and memory, unless it is cancelled first."""

from __future__ import annotations

import math
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class OutOfBudget(Exception):
    """The time or the memory of a question is used up, or the question was cancelled."""


class _Clock:
    """Counts the seconds in which some thread is searching and none is loading."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._searching = self._loading = 0
        #: The seconds counted up to a moment, and that moment if the clock has run since.
        self._reading: tuple[float, float | None] = (0.0, None)

    @property
    def seconds(self) -> float:
        counted, since = self._reading
        return counted if since is None else counted + time.monotonic() - since

    def change(self, searching: int = 0, loading: int = 0) -> None:
        """Add to the numbers of threads that are searching and loading."""
        with self.lock:
            self._searching += searching
            self._loading += loading
            is_running = self._searching and not self._loading
            self._reading = self.seconds, time.monotonic() if is_running else None


_RUNNING_CLOCKS: ContextVar[frozenset[_Clock]] = ContextVar("running_clocks", default=frozenset())


class Budget:
    """The limits of one question. Every search that it causes draws on the same budget.

    Time passes only inside `running`. Plain code asks `is_spent` or `require`. A kernel polls
    `flag`, which `watchdog.watched` raises for it.
    """

    def __init__(
        self,
        seconds: float = math.inf,
        memory: int = sys.maxsize,
        cancel: threading.Event | None = None,
    ) -> None:
        self.memory = memory
        self.flag = bytearray(1)
        self._clock, self._ends_at, self._cancel = _Clock(), seconds, cancel
        self._whole: Budget | None = None
        self._parts: list[weakref.ref[Budget]] = []

    @property
    def seconds_used(self) -> float:
        """The time that has passed on its clock."""
        return self._clock.seconds

    @property
    def seconds_left(self) -> float:
        """The time that remains, which is infinite where there is no limit."""
        return max(self._ends_at - self._clock.seconds, 0.0)

    def part(self, seconds: float = math.inf) -> Budget:
        """A budget that ends with this one, or `seconds` from now, or when it is stopped."""
        part = Budget(min(self._clock.seconds + seconds, self._ends_at), self.memory, self._cancel)
        part._clock, part._whole = self._clock, self
        with self._clock.lock:
            self._parts = [*(old for old in self._parts if old()), weakref.ref(part)]
        part.is_spent()
        return part

    def stop(self) -> None:
        """End this budget and its parts now."""
        self.flag[0] = 1
        self.update_flags()

    def is_spent(self) -> bool:
        """Whether a search must stop. Once it must, `flag` stays raised."""
        is_cancelled = self._cancel is not None and self._cancel.is_set()
        if is_cancelled or not self.seconds_left or (self._whole and self._whole.is_spent()):
            self.flag[0] = 1
        return bool(self.flag[0])

    def update_flags(self) -> None:
        """Raise the flag of this budget, and of each part of it, that is spent."""
        self.is_spent()
        for reference in self._parts:
            if part := reference():
                part.update_flags()

    def require(self, memory: int = 0) -> None:
        """Raise `OutOfBudget` unless there is time left, and this much memory."""
        if memory > self.memory or self.is_spent():
            raise OutOfBudget

    @contextmanager
    def running(self) -> Iterator[None]:
        """Let time pass. Blocks may nest or overlap, but a generator must not yield inside one."""
        token = _RUNNING_CLOCKS.set(_RUNNING_CLOCKS.get() | {self._clock})
        self._clock.change(searching=1)
        try:
            yield
        finally:
            self._clock.change(searching=-1)
            _RUNNING_CLOCKS.reset(token)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Stop every running budget's time, for importing, compiling, loading or building."""
    clocks = _RUNNING_CLOCKS.get()
    for clock in clocks:
        clock.change(loading=1)
    try:
        yield
    finally:
        for clock in clocks:
            clock.change(loading=-1)
