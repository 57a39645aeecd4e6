"""Run a batch's searches on the workers of a Dask cluster."""

from __future__ import annotations

import logging
import pickle
import ssl
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from ...data.errors import PuzzlebaseError
from ...data.puzzle import Fields
from ...data.runtime.progress import Progress
from ...data.storage.connection import locate
from ...data.wording import counted, option, quoted, worded_for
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
#: Dask gives a task up once four workers have gone while running it, and then it is sent again.
#: After so many rounds it is more likely that the board kills them, as by taking all their memory.
_MOST_ROUNDS = 25
_SHOWN_CHARACTERS = 300  # of an address, or of what Dask has to say: a few lines


class Setup(NamedTuple):
    """What a worker needs to answer as the batch itself would."""

    puzzle: str
    options: Mapping[str, Any]
    field_names: Sequence[str]


class _Abandoned(threading.Event):
    """On a worker: set once no batch waits for the task that this thread is running."""

    def __init__(self) -> None:
        super().__init__()
        worker = import_module("distributed").get_worker()
        self._task = worker.state.tasks[worker.get_current_task()]

    def is_set(self) -> bool:
        if self._task.state == "cancelled":  # Dask can't stop a thread, and only marks its task
            self.set()
        return super().is_set()


def answer_parcel(parcel: bytes) -> list[Fields] | PuzzlebaseError:
    """On a worker: the fields for the first boards of a parcel, from the worker's own database."""
    setup, records = pickle.loads(parcel)
    options = {"jobs": 1, **setup.options}  # Dask supplies the threads
    answers, started, abandoned = list[Fields](), time.monotonic(), _Abandoned()
    try:
        with worded_for("command"):
            rows = RowSolver(*solver_under(setup.puzzle, locate(None), options, cancel=abandoned))
            searches = Searches(rows, setup.field_names)
            for board, rules, move_list in records:
                question = Question(rows.solver(rules), board)
                answer = searches.answer([Task(question, rules, move_list)])
                if abandoned.is_set():  # so the search may have been cut short
                    break
                answers += answer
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


def _tls_fault(error: BaseException | None) -> str | None:
    """What TLS had to say, if it is among the causes of an error."""
    while error is not None:
        if isinstance(error, ssl.SSLError) or "TLS" in str(error):
            return _tls_fault(error.__cause__) or str(error)
        error = error.__cause__ or error.__context__
    return None


class Cluster:
    """A connection to a scheduler. Dask gives the parcels of a lost worker to the others."""

    def __init__(self, address: str, setup: Setup, progress: Progress) -> None:
        self._name = f"the cluster at {quoted(address, _SHOWN_CHARACTERS)}"
        self._setup, self._progress = setup, progress
        try:
            self._dask: Any = import_module("distributed")
        except ImportError:
            raise PuzzlebaseError(
                f'{option("scheduler")} needs Dask; run: pip install "puzzlebase[cluster]"'
            ) from None
        remedy = "check that its scheduler runs there"
        if address.startswith("tls:"):
            remedy += ", and that one authority has signed the certificates of both sides"
        with self._explaining_faults("can't reach", remedy):
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS)
        logging.disable(logging.ERROR)  # Dask would log a traceback for each fault that we explain
        self._search, self._parcel_size = _worker_function(), 1
        self._threads, self._counted_at = 0, -_RECOUNT_SECONDS
        #: Each future arrives here once it is done. Dask's timed `wait` would leak a task a future.
        self._done = SimpleQueue[Any]()
        with self._explaining_faults("can't reach", remedy):
            if others := sum(map(len, self._client.processing().values())):
                progress.notice(f"{self._name} has {counted(others, 'task')} to finish first")

    def close(self) -> None:
        """Disconnect. The scheduler cancels the parcels that are left, and their searches stop."""
        self._client.close()
        logging.disable(logging.NOTSET)

    @contextmanager
    def _explaining_faults(self, fault: str, remedy: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask has no class of its own for what can go wrong
            if said := _tls_fault(error):
                remedy = "check the files that Dask's settings under distributed.comm.tls name"
            cause = f"TLS failed: {said}" if said else f"{type(error).__name__}: {error}"
            cause = quoted(cause, _SHOWN_CHARACTERS)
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
        records = [(task.question.board, task.rules, task.move_list) for task in tasks]
        future = self._client.submit(self._search, pickle.dumps((self._setup, records)), pure=False)
        future.add_done_callback(self._done.put)
        return future

    def _answers_in(self, reply: object) -> list[Fields]:
        """The answers in a worker's reply; or raise what it had to say."""
        if isinstance(reply, list):
            return reply
        if isinstance(reply, PuzzlebaseError):
            raise type(reply)(f"on a worker of {self._name}: {reply}")
        theirs = f"puzzlebase {reply}" if reply else "no puzzlebase"
        raise PuzzlebaseError(
            f"a worker of {self._name} has {theirs}; on every worker, in a clone of release "
            f'{version("puzzlebase")}, run: pip install ".[cluster]"'
        )

    def search_each(self, tasks: Sequence[Task], keep: Keep) -> None:
        """Give `keep` the answer to each task, as the workers return them."""
        waiting, sent = deque(range(len(tasks))), dict[Any, list[int]]()
        rounds = Counter[int]()
        remedy = "check that it is up, with the same Python and Dask as here, and see its logs"
        while waiting or sent:
            with self._explaining_faults("the searches failed on", remedy):
                most = self._most_parcels()
                while waiting and len(sent) < most:
                    size = min(self._parcel_size, len(waiting) // most + 1, len(waiting))
                    numbers = [waiting.popleft() for _ in range(size)]
                    sent[self._send([tasks[number] for number in numbers])] = numbers
                try:
                    future = self._done.get(timeout=_RECOUNT_SECONDS)
                    numbers = sent.pop(future)
                    reply = future.result()
                except Empty:  # it is time to count the workers
                    continue
                except self._dask.KilledWorker:
                    reply = []
                    rounds[numbers[0]] += 1
            if rounds[numbers[0]] > _MOST_ROUNDS:
                solver, board, _, _ = tasks[numbers[0]].question
                raise PuzzlebaseError(
                    f"every worker of {self._name} that searches {solver.puzzle.format(board)} is "
                    f"lost; if they run out of memory, lower {option('memory')}"
                )
            answers = self._answers_in(reply)
            for number, fields in zip(numbers, answers, strict=False):
                keep(number, fields)
            waiting.extendleft(reversed(numbers[len(answers) :]))
            self._parcel_size = min(2 * len(answers) or 1, _LARGEST_PARCEL)
