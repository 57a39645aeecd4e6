"""Run blocking work on a bounded number of threads, first come, first served.

An executor would let a job that is loading or compiling keep its worker. Here such a job stands
aside, and only jobs that need the same thing wait for it.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import Any, Generic, TypeVar

from ...data.runtime.budget import Budget
from .limits import TryLater

Outcome = TypeVar("Outcome")

#: How often the running jobs' clocks are read. One that stood still since the last time is loading.
_TICK_SECONDS = 0.1


class Job(threading.Event, Generic[Outcome]):
    """A piece of work, and the `cancel` event of its searches.

    The event is set once the job has worked for `seconds`, or nobody waits for it any more. Jobs
    with equal `needs` load the same tables and kernels.
    """

    def __init__(
        self, work: Callable[[Job[Any]], Outcome], seconds: float, needs: Hashable = None
    ) -> None:
        super().__init__()
        self.needs, self.is_loading = needs, False
        #: How many threads its searches may use, which the pool sets as it starts.
        self.threads = 1
        self._work, self._budget = work, Budget(seconds)
        self._context = copy_context()  # so that its messages are worded for its request
        self._last_reading: float | None = None

    def is_set(self) -> bool:
        return super().is_set() or self._budget.is_spent()

    @property
    def was_cut_short(self) -> bool:
        """Whether the work asked if it must stop, and learned that its time was up."""
        return bool(self._budget.flag[0])

    def run(self) -> Outcome:
        """Do the work, on this thread."""
        return self._context.run(self._work_on_the_clock)

    def _work_on_the_clock(self) -> Outcome:
        with self._budget.running():  # inside the context, where `off_the_clock` looks for it
            return self._work(self)

    def read_clock(self) -> None:
        """Update `is_loading`."""
        reading = self._budget.seconds_used
        self.is_loading, self._last_reading = reading == self._last_reading, reading


class JobQueue:
    """At most `workers` jobs work at once, and `queue` wait. Only the event loop may call it."""

    def __init__(self, workers: int, queue: int) -> None:
        self._workers, self._queue = workers, queue
        self._waiting: dict[Job[Any], asyncio.Future[Any]] = {}
        self._running: set[Job[Any]] = set()
        self._is_ticking = False

    async def run(self, job: Job[Outcome]) -> Outcome:
        """A job's result; or raise `TryLater`. Cancelling this call stops the job."""
        outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting[job] = outcome
        try:
            self._start_jobs()
            if len(self._waiting) > self._queue:
                raise TryLater("the server is busy with other searches; try again shortly")
            return await outcome
        finally:
            self._waiting.pop(job, None)
            job.set()

    def _start_jobs(self) -> None:
        loop = asyncio.get_running_loop()
        being_loaded = {job.needs for job in self._running if job.is_loading}
        free = self._workers - sum(not job.is_loading for job in self._running)
        ready = [job for job in self._waiting if job.needs not in being_loaded]
        for job in ready[: max(free, 0)]:
            job.threads, free = free, free - 1
            self._running.add(job)
            arguments = loop, job, self._waiting.pop(job)
            threading.Thread(target=self._work, args=arguments, daemon=True).start()
        if self._running and not self._is_ticking:
            self._is_ticking = True
            loop.call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._is_ticking = False
        for job in self._running:
            job.read_clock()
        self._start_jobs()

    def _work(
        self, loop: asyncio.AbstractEventLoop, job: Job[Any], outcome: asyncio.Future[Any]
    ) -> None:
        """The whole life of a job's thread."""
        try:
            report = partial(outcome.set_result, job.run())
        except Exception as error:
            report = partial(outcome.set_exception, error)
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(self._finish, job, outcome, report)

    def _finish(
        self, job: Job[Any], outcome: asyncio.Future[Any], report: Callable[[], None]
    ) -> None:
        self._running.remove(job)
        if not outcome.cancelled():
            report()
        self._start_jobs()
