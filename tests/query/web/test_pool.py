"""Which job of a pool runs when."""

import asyncio
import math
import threading

import pytest

from puzzlebase.data.runtime.budget import Budget, off_the_clock
from puzzlebase.query.web.limits import TryLater
from puzzlebase.query.web.pool import Job, JobQueue


def submit(pool, work, needs=None, seconds=math.inf):
    return asyncio.create_task(pool.run(Job(work, seconds, needs)))


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), 120))


def test_jobs_take_turns_and_a_full_queue_refuses():
    async def scenario():
        pool, order, gate = JobQueue(workers=1, queue=2), [], threading.Event()
        first = submit(pool, lambda job: gate.wait())
        waiting = [submit(pool, lambda job, n=n: order.append(n)) for n in range(2)]
        with pytest.raises(TryLater):
            await submit(pool, order.append)
        assert order == []
        gate.set()
        await asyncio.gather(first, *waiting)
        assert order == [0, 1]

    run(scenario)


def test_a_job_that_is_loading_holds_up_only_those_with_its_needs():
    async def scenario():
        pool, loaded = JobQueue(workers=1, queue=2), threading.Event()

        def load(job):
            with Budget().running(), off_the_clock():
                loaded.wait()

        loading = submit(pool, load, "big table")
        alike = submit(pool, lambda job: loaded.is_set(), "big table")
        assert await submit(pool, lambda job: loaded.is_set(), "other table") is False
        loaded.set()
        assert await asyncio.gather(loading, alike) == [None, True]

    run(scenario)


def test_a_job_ends_with_its_time_or_its_caller():
    def search(job):
        while not job.is_set():
            job.wait(0.01)
        return job.was_cut_short

    async def scenario():
        pool = JobQueue(workers=1, queue=2)
        abandoned, limited = submit(pool, search), submit(pool, search, seconds=0.02)
        await asyncio.sleep(0)
        abandoned.cancel()
        assert await limited is True
        with pytest.raises(ZeroDivisionError):
            await submit(pool, lambda job: 1 / 0)

    run(scenario)
