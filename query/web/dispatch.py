"""Decide where each request is answered, so that a lookup never waits behind a search.

A short request whose reply is in a loaded table is answered at once, since handing it to a thread
would cost more than it does. Other work that tables can answer has a pool of its own. If it turns
out to be long, it starts again among the searches.
"""

from __future__ import annotations

import asyncio
import math
import threading
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...data.errors import MissingTable
from ...data.puzzle import Fields
from ...data.runtime.budget import off_the_clock
from ...data.runtime.sizes import read_bytes
from ..inventory import KINDS_OF_DISTANCES, database_facts
from ..options import AnswerOptions, SearchOptions, divide
from ..service import Service
from ..settings import Settings, read_seconds
from ..solvers.loaded_tables import NotBuiltYet
from .builds import Builds
from .limits import TryLater
from .parameters import Given
from .pool import Job, JobQueue
from .routes import Asked, Route, Subject

#: Searches that may wait for a worker. Later ones are told to come back.
SEARCH_QUEUE = 32
#: Lookups share the interpreter lock, so more threads would not finish them sooner.
_LOOKUP_WORKERS, _LOOKUP_QUEUE = 4, 256
#: Work that takes longer than this is a search, whatever table it has.
_LOOKUP_SECONDS = 0.25
#: The sets of options whose services are kept. A client seldom uses more than a few.
_KEPT_SERVICES = 128
_NEVER_SET = threading.Event()


class Request(NamedTuple):
    """A question as it arrived."""

    route: Route
    puzzle: str
    given: Given
    is_short: bool  # so that reading it holds nobody up
    until_gone: Callable[[], Awaitable[None]]  # returns once its client has left


class Dispatcher:
    """Answers requests from one database. `limits` are the most that any request may spend."""

    def __init__(self, path: Path, limits: SearchOptions) -> None:
        self._settings = settings = Settings(path, **limits)
        self._time_limit = limits["time_limit"]
        self._seconds = read_seconds(self._time_limit)
        self._lookups = JobQueue(_LOOKUP_WORKERS, _LOOKUP_QUEUE)
        self._searches = JobQueue(settings.jobs, SEARCH_QUEUE)
        self._builds = Builds(settings)
        self._shared_service = lru_cache(_KEPT_SERVICES)(self._service)

    def close(self) -> None:
        """Stop any build."""
        self._builds.close()

    async def answer(self, request: Request) -> Fields | None:
        """The reply to any request, or None if its client leaves first, which stops its search."""
        subject = self._read(request) if request.is_short else None
        if subject and subject.is_lookup:
            return self._work(request, subject, None)
        working = asyncio.create_task(self._on_threads(request, subject))
        watching = asyncio.ensure_future(request.until_gone())
        try:
            await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
            return working.result() if working.done() else None
        finally:
            working.cancel()
            watching.cancel()

    async def _on_threads(self, request: Request, subject: Subject | None) -> Fields:
        if subject is None:
            subject = await self._lookups.run(Job(lambda job: self._read(request), math.inf))
        while True:
            try:
                return await self._in_pools(request, subject)
            except NotBuiltYet as missing:
                if not await self._builds.build(missing.table.name):
                    return await self._without_table(request, subject, missing.table.name)

    async def info(self, table: str | None) -> Fields:
        """What the database holds, which may be nothing yet."""
        path = self._settings.path

        def read_file(job: Job[Any]) -> Fields:
            with off_the_clock():
                return database_facts(path, table)

        try:
            return await self._lookups.run(Job(read_file, math.inf, needs=path))
        except MissingTable:
            if table:
                raise
            return {"path": str(path), "format_version": None, "bytes": 0, "tables": []}

    async def _in_pools(self, request: Request, subject: Subject) -> Fields:
        work, needs = partial(self._work, request, subject), (request.puzzle, subject.tables)
        if all(table and table.kind in KINDS_OF_DISTANCES for table in subject.tables):
            attempt = Job(work, _LOOKUP_SECONDS, needs)
            reply = await self._lookups.run(attempt)
            if not attempt.was_cut_short:
                return reply
        return await self._searches.run(Job(work, self._seconds, needs))

    async def _without_table(self, request: Request, subject: Subject, table: str) -> Fields:
        """The reply while a table is being built, for a board that the table only helps with."""
        try:
            unbuilt = request._replace(given=request.given | {"no_build": True})
            return await self._in_pools(unbuilt, subject)
        except MissingTable:
            raise TryLater(f"table {table} is being built; try again shortly") from None

    def _read(self, request: Request) -> Subject:
        service = self._shared_service(request.puzzle, **_options(request))
        return request.route.read(service, request.given)

    def _work(self, request: Request, subject: Subject, job: Job[Any] | None) -> Fields:
        """The reply, from a job's thread, or for a lookup from the event loop."""
        make = partial(self._service, job=job) if job else self._shared_service
        service = make(request.puzzle, **_options(request))
        return request.route.answer(Asked(service, subject.board, request.given, job or _NEVER_SET))

    def _service(self, puzzle: str, job: Job[Any] | None = None, **asked: Any) -> Service:
        """The service for a request's options, within the server's limits."""
        settings = self._settings
        options: Any = asked
        options["jobs"] = min(job.threads, settings.jobs) if job else 1
        options["no_build"] = settings.no_build or options.get("no_build", False)
        options["memory"] = min(read_bytes(options.get("memory", settings.memory)), settings.memory)
        if "time_limit" in options:
            options["time_limit"] = min(read_seconds(options["time_limit"]), self._seconds)
        else:
            options["time_limit"] = self._time_limit
        return Service(puzzle, settings.path, options, cancel=job, is_serving=True)


def _options(request: Request) -> Given:
    """Those of a request's parameters that make its service."""
    options: Given = divide(request.given, AnswerOptions)[0]
    return options
