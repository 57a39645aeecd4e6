"""Run a batch's searches on the workers of a Dask cluster."""

from __future__ import annotations

import logging
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from typing import Any, NamedTuple

from ...data.errors import PuzzlebaseError
from ...data.puzzle import Fields
from ...data.runtime.progress import Progress
from ...data.storage.connection import locate
from ...data.wording import option, quoted, worded_for
from ..solvers.parts import solver_under
from .questions import Question, RowSolver
from .search import Keep, Searches, Task

#: A scheduler that is up answers at once.
_CONNECT_SECONDS = 10
#: A worker begins no more boards of a parcel after this long. So a hard board holds no others
#: back, and a lost worker takes little finished work with it.
_PARCEL_SECONDS = 0.5
#: Enough quick boards that sending them, which takes milliseconds, is a small part of the work.
_LARGEST_PARCEL = 256
#: With one parcel in hand and one waiting, a worker's thread is never idle.
_PARCELS_A_THREAD = 2
#: How often the workers are counted again, since they may come and go.
_RECOUNT_SECONDS = 1.0
_SHOWN_CHARACTERS = 300  # of an address, or of what Dask has to say: a few lines


class Setup(NamedTuple):
    """What a worker needs to answer as the batch itself would."""

    puzzle: str
    options: Mapping[str, Any]
    field_names: Sequence[str]


def answer_parcel(parcel: bytes) -> list[Fields] | PuzzlebaseError:
    """On a worker: the fields for the first boards of a parcel, from the worker's own database."""
    setup, records = pickle.loads(parcel)
    options = {"jobs": 1, **setup.options}  # Dask supplies the threads
    answers, started = [], time.monotonic()
    try:
        with worded_for("command"):
            rows = RowSolver(*solver_under(setup.puzzle, locate(None), options))
            searches = Searches(rows, setup.field_names)
            for board, goal, move_list in records:
                question = Question(rows.solver(goal), board)
                answers += searches.answer([Task(question, goal, move_list)])
                if time.monotonic() - started > _PARCEL_SECONDS:
                    break
    except PuzzlebaseError as error:  # returned, since Dask would log it with a traceback
        return error
    return answers


def _worker_function() -> Callable[[bytes], object]:
    """`answer_parcel`, or the version of a worker that has not ours; None if it has none.

    A nested function travels as code, so a machine without puzzlebase can still unpack it.
    """
    ours, module = version("puzzlebase"), __name__

    def search(parcel: bytes) -> object:
        try:
            theirs = version("puzzlebase")
        except PackageNotFoundError:
            return None
        return import_module(module).answer_parcel(parcel) if theirs == ours else theirs

    return search


class Cluster:
    """A connection to a scheduler. Dask gives the parcels of a lost worker to the others."""

    def __init__(self, address: str, setup: Setup, progress: Progress) -> None:
        self._name = f"the cluster at {quoted(address, _SHOWN_CHARACTERS)}"
        self._setup, self._progress = setup, progress
        try:
            self._dask: Any = import_module("distributed")
        except ImportError:
            raise PuzzlebaseError(
                f"{option('scheduler')} needs Dask; run: pip install 'puzzlebase[cluster]'"
            ) from None
        with self._explaining_faults("can't reach", "check that its scheduler runs there"):
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS)
        logging.disable(logging.ERROR)  # Dask would log a traceback for each fault that we explain
        self._search, self._parcel_size = _worker_function(), 1
        self._threads, self._counted_at = 0, -_RECOUNT_SECONDS

    def close(self) -> None:
        """Disconnect. The scheduler drops the parcels that no worker has begun."""
        self._client.close()
        logging.disable(logging.NOTSET)

    @contextmanager
    def _explaining_faults(self, fault: str, remedy: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask has no class of its own for what can go wrong
            cause = quoted(f"{type(error).__name__}: {error}", _SHOWN_CHARACTERS)
            raise PuzzlebaseError(f"{fault} {self._name} ({cause}); {remedy}") from None

    def _most_parcels(self) -> int:
        """How many parcels may be on the cluster at once."""
        if time.monotonic() - self._counted_at >= _RECOUNT_SECONDS:
            self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
            if not self._threads:
                self._progress.notice(f"{self._name} has no workers; waiting for one")
        return _PARCELS_A_THREAD * max(self._threads, 1)

    def _send(self, tasks: Sequence[Task]) -> Any:
        """The future of a parcel with some tasks."""
        records = [(task.question.board, task.goal, task.move_list) for task in tasks]
        return self._client.submit(self._search, pickle.dumps((self._setup, records)), pure=False)

    def _answers_in(self, reply: object) -> list[Fields]:
        """The answers in a worker's reply; or raise what it had to say."""
        if isinstance(reply, list):
            return reply
        if isinstance(reply, PuzzlebaseError):
            raise type(reply)(f"on a worker of {self._name}: {reply}")
        theirs = f"puzzlebase {reply}" if reply else "no puzzlebase"
        raise PuzzlebaseError(
            f"a worker of {self._name} has {theirs}; on every worker, run: "
            f"pip install 'puzzlebase[cluster]=={version('puzzlebase')}'"
        )

    def search_each(self, tasks: Sequence[Task], keep: Keep) -> None:
        """Give `keep` the answer to each task, as the workers return them."""
        waiting, sent = deque(range(len(tasks))), dict[Any, list[int]]()
        remedy = "check that it is up, with the same Python and Dask as here, and see its logs"
        while waiting or sent:
            with self._explaining_faults("the searches failed on", remedy):
                while waiting and len(sent) < (most := self._most_parcels()):
                    size = min(self._parcel_size, len(waiting) // most + 1, len(waiting))
                    numbers = [waiting.popleft() for _ in range(size)]
                    sent[self._send([tasks[number] for number in numbers])] = numbers
                replies = {future: future.result() for future in self._finished(list(sent))}
            for future, reply in replies.items():
                numbers, answers = sent.pop(future), self._answers_in(reply)
                for number, fields in zip(numbers, answers, strict=False):
                    keep(number, fields)
                waiting.extendleft(reversed(numbers[len(answers) :]))
                self._parcel_size = min(2 * len(answers), _LARGEST_PARCEL)

    def _finished(self, futures: list[Any]) -> set[Any]:
        """Those that are done, once one is; or none, when it is time to count the workers."""
        try:
            return set(self._dask.wait(futures, _RECOUNT_SECONDS, "FIRST_COMPLETED").done)
        except TimeoutError:
            return set()
