"""Label a file: each block of boards goes to the tables, then to the solvers, then to a writer."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from contextvars import copy_context
from threading import Event
from typing import IO, Any, NamedTuple, TypeVar

import numpy as np

from ...data.puzzle import Fields
from ...data.runtime.pieces import growing_groups
from ..answer import INVALID, OPTIMAL, UNPROVEN
from ..reading.block import NO_RECORD, Block, Part, blocks_in
from ..reading.plan import OPTION_COLUMNS, same_name
from ..reading.records import Records
from ..writing.answers import AnswerColumn, Answers
from ..writing.outputs import packed, writer_for
from ..writing.writer import Output
from .fields import Request, Selection
from .groups import Group
from .lookup import Lookups
from .questions import Question, RowSolver
from .search import Search, Searches, Task
from .tally import Tally

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
#: Workers take turns to read, and one thread writes, so more than this would only wait.
_MOST_WORKERS = 4
#: More than all the arrays of the blocks in hand, and less than the 32 MB that glibc heeds.
_WORKING_MEMORY = 30 << 20
#: The first boards that are searched for, for each thread. Fewer would leave threads idle.
_FIRST_SEARCHES = 4
#: This many in so many seconds are no wait for anyone.
MANY_SEARCHES, _QUICK_SECONDS = 4096, 1


def _keep_freed_memory() -> None:
    """Stop the C library from returning each block's arrays to the system, and fetching them anew.

    glibc keeps freed memory up to twice the largest piece that it has seen freed.
    """
    np.empty(_WORKING_MEMORY, np.uint8)


def _ahead(work: Callable[[Item], Outcome], items: Iterator[Item], jobs: int) -> Iterator[Outcome]:
    """`map(work, items)`, in order. Threads read and work a few items ahead of the caller.

    Each thread works on the item that it has just read, while that is still in its core's cache.
    No item may be None. The next must never be long in coming, since leaving waits for it.
    """

    def read_and_work(turn: Event, next_turn: Event) -> Outcome | None:
        turn.wait()
        try:
            item = next(items, None)
        finally:
            next_turn.set()
        return None if item is None else work(item)

    workers = min(jobs, _MOST_WORKERS)
    waiting, turn = deque[Future[Outcome | None]](), Event()
    turn.set()
    with ThreadPoolExecutor(workers) as pool:
        while True:
            while len(waiting) < 2 * workers:
                next_turn = Event()
                waiting.append(pool.submit(copy_context().run, read_and_work, turn, next_turn))
                turn = next_turn
            if (outcome := waiting.popleft().result()) is None:
                return
            yield outcome


class _LookedUp(NamedTuple):
    """A block, once the tables have answered what they can."""

    block: Block
    found: list[tuple[Group, Answers]]
    encoded: Any  # the whole block's records, if no row is left


class Labeller:
    """Labels one input in one format. Its `tally` counts the outcomes.

    Every search passes through `search`, which may be wrapped before `write` is called.
    """

    def __init__(
        self, records: Records, solvers: RowSolver, request: Request, output: Output
    ) -> None:
        self._records, self._solvers, self._output = records, solvers, output
        self.puzzle, self.settings = solvers.base.puzzle, solvers.base.settings
        self._selection = Selection(request, output.format, self.puzzle, records.plan)
        self._writer = writer_for(records.plan, self.puzzle, self._selection.fields, output)
        self._lookups = Lookups(solvers, self._selection)
        self._was_quick = False
        self.field_names = self._selection.answered
        self.searches = Searches(solvers, self.field_names)
        self.search: Search = self.searches.answer
        self.first_searches = _FIRST_SEARCHES * self.settings.jobs
        self.tally = Tally(self.settings)

    def write(self, out: IO[bytes]) -> None:
        """Write every record."""
        plan, extent = self._records.plan, self._records.extent
        self._mention_unused_columns()
        _keep_freed_memory()
        with ExitStack() as stack:
            out = stack.enter_context(packed(out, self._output))
            write = stack.enter_context(self._writer.writing(out))
            bar = self.settings.progress.bar(plan.name, extent.size or None, extent.unit)
            advance, shown = stack.enter_context(bar), 0
            for looked_up in stack.enter_context(closing(self._looked_up_blocks())):
                for encoded in self._finish(looked_up):
                    write(encoded)
                advance((position := extent.position) - shown)
                shown = position

    def _mention_unused_columns(self) -> None:
        names = self._records.plan.names or ()
        for unused in OPTION_COLUMNS:
            is_unused = unused not in (*self.puzzle.rule_columns, *self._records.plan.carried)
            if is_unused and any(same_name(name, unused) for name in names):
                self.settings.progress.notice(
                    f"column {unused} means nothing to {self.puzzle.name}; it is only carried"
                )

    def _looked_up_blocks(self) -> Generator[_LookedUp, None, None]:
        """Every block. Once tables are in use, and loaded, threads share the rest of a file."""
        parts, jobs = iter(self._records.parts), self.settings.jobs
        is_file = self._records.extent.size is not None  # the next block of a pipe may never come
        for part in parts:
            yield from (looked_up := self._look_up_part(part))
            if any(each.found for each in looked_up) and is_file and jobs > 1:
                for later in _ahead(self._look_up_part, parts, jobs):
                    yield from later

    def _look_up_part(self, part: Part) -> list[_LookedUp]:
        return list(map(self._look_up, blocks_in(part)))

    def _look_up(self, block: Block) -> _LookedUp:
        found = self._lookups.answer(block)
        parts = [answers for _, answers in found]
        is_whole = parts and sum(len(part.rows) for part in parts) == block.size
        return _LookedUp(block, found, self._writer.encode(block, parts) if is_whole else None)

    def _finish(self, looked_up: _LookedUp) -> Iterator[Any]:
        """A block's encoded records. Those that need a search come as they are found."""
        block, found, encoded = looked_up
        for group, _ in found:
            self.tally.add_group(group)
        if encoded is not None:
            yield encoded
            return
        is_left = np.ones(block.size, np.bool_)
        for group, _ in found:
            is_left[group.rows] = False

        def records(start: int, end: int, *searched: Answers) -> Iterator[Any]:
            parts = [answers.between(start, end) for _, answers in found]
            if parts := [part for part in (*parts, *searched) if len(part.rows)]:
                yield self._writer.encode(block, parts)

        done = 0
        for searched in self._search(block, np.flatnonzero(is_left).tolist()):
            yield from records(done, end := searched.rows[-1] + 1, searched)
            done = end
        yield from records(done, block.size)

    def _search(self, block: Block, rows: list[int]) -> Iterator[Answers]:
        """The answers for those of some rows that are records, a few at a time."""
        values = {row: self._records.board(block, row) for row in rows}
        kept = [row for row in rows if values[row] is not NO_RECORD]
        # After a block that was quick, the next need not feel its way with small groups.
        first = MANY_SEARCHES if self._was_quick else self.first_searches
        begun = time.monotonic()
        for some in growing_groups(kept, first):
            started = time.monotonic()
            tasks = [self._task(block, row, values[row]) for row in some]
            answers = self.search(tasks)
            if searched := self._count(block, some, tasks, answers):
                self.tally.note_search(searched, time.monotonic() - started)
            columns: dict[str, AnswerColumn] = {
                name: self._selection.column(name, answers) for name in self._selection.names
            }
            yield Answers(np.array(some), columns)
        self._was_quick = len(kept) >= MANY_SEARCHES and time.monotonic() - begun < _QUICK_SECONDS

    def _task(self, block: Block, row: int, board: object) -> Task:
        rules = block.rules_of(row)
        move_list = block.move_lists.value(row) if block.move_lists else None
        return Task(self._solvers.read(board, rules), rules, move_list)

    def _count(
        self, block: Block, rows: list[int], tasks: list[Task], answers: list[Fields]
    ) -> Question | None:
        """Count some answers. Return a question that took a search, if any did."""
        searched = None
        for row, (question, _, _), fields in zip(rows, tasks, answers, strict=True):
            status = fields["status"]
            if status == INVALID:
                self.tally.add_invalid(self._records.plan.place(block.lines[row]), fields["error"])
                continue
            is_in_doubt = status == OPTIMAL and fields.get("best_moves", ()) is None
            self.tally.add_grade(fields)
            self.tally.add(question, UNPROVEN if is_in_doubt else status)
            searched = question if "search" in (fields["source"] or "") else searched
        return searched
