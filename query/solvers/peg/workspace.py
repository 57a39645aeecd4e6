"""The threads and the memory of a compiled sweep: work on large arrays, within a budget."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget, OutOfBudget
from ....data.runtime.pieces import spans
from ....data.runtime.threads import spread
from .hash_set import PROBES

Outcome = TypeVar("Outcome")

#: The children that a thread holds at once; they stay in its processor's own cache.
BATCH = 1 << 15
#: The items of a task, where each costs nanoseconds: about a millisecond of work.
LIGHT_TASK = 1 << 16
_MOST_TASKS = 512  # each costs Python some kilobytes
_MOST_THREADS = 16  # more only wait for memory
_BYTES_A_THREAD = 4 * 8 * BATCH  # its children, their fences, and NumPy's temporaries
_RESERVE = 8  # one part in so many of the budget is left for the allocator's waste
_SLOTS_A_POSITION = 2.5  # a table that is emptier is no faster
_TABLE_SHARE = 0.75  # of the free memory; the rest takes the copy of what is kept of a table
_LARGEST_TABLE = 2**32  # slots, since a home is a 32-bit fraction of the table


class Workspace:
    """Every large array comes from `empty`, and counts against the budget until it is freed."""

    def __init__(self, budget: Budget, jobs: int) -> None:
        self._budget, self._jobs = budget, min(jobs, _MOST_THREADS)
        self._arrays: WeakValueDictionary[int, Array] = WeakValueDictionary()
        self._lock = threading.Lock()  # tasks allocate too

    def _used(self) -> int:
        held = sum(array.nbytes for array in self._arrays.values())
        return held + self._jobs * _BYTES_A_THREAD + self._budget.memory // _RESERVE

    def empty(self, shape: int | tuple[int, int], kind: Any = np.uint64) -> Array:
        """A new array, if there is room for it."""
        with self._lock:
            self._budget.require(self._used() + int(np.prod(shape)) * np.dtype(kind).itemsize)
            array = np.empty(shape, kind)
            self._arrays[id(array)] = array
        return array

    def zeros(self, shape: int | tuple[int, int], kind: Any = np.uint64) -> Array:
        """A new array of zeros, if there is room for it."""
        array = self.empty(shape, kind)
        self.each(lambda span: array[span].fill(0), len(array))
        return array

    def copy(self, positions: Array) -> Array:
        """An array of its own for some positions, so that a larger one under them can go."""
        array = self.empty(len(positions))
        self.each(lambda span: np.copyto(array[span], positions[span]), len(array))
        return array

    def each(
        self, work: Callable[[slice], Outcome], count: int, task: int = LIGHT_TASK
    ) -> list[Outcome]:
        """The outcomes of some work on the spans of `range(count)`, done on every thread."""

        def in_time(span: slice) -> Outcome:
            self._budget.require(0)
            return work(span)

        return list(spread(in_time, spans(count, max(task, count // _MOST_TASKS)), self._jobs))

    def sift(self, keep: Callable[[Array], int], positions: Array) -> Array:
        """Filter positions in place, in parallel. `keep` moves a span's survivors to its front."""
        count = 0
        outcomes = self.each(lambda span: (span.start, keep(positions[span])), len(positions))
        for start, kept in outcomes:
            positions[count : count + kept] = positions[start : start + kept]
            count += kept
        return positions[:count]

    def table(self, fill: Callable[[Array], bool], expected: int) -> Array:
        """A hash table for about so many positions. It grows until `fill` finds it large enough."""
        slots = int(expected * _SLOTS_A_POSITION) + 1
        while True:
            room = (self._budget.memory - self._used()) // 8
            most = min(int(room * _TABLE_SHARE), _LARGEST_TABLE)
            table = self.zeros(max(1, min(slots, most)) + PROBES)
            if fill(table):
                return table
            del table
            if slots >= most:
                raise OutOfBudget
            slots *= 2
