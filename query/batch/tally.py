"""Count how a batch goes, and tell the user on standard error."""

from __future__ import annotations

from collections import Counter
from typing import Any

import numpy as np

from ...data.puzzle import Fields
from ...data.storage.connection import command
from ...data.storage.store import snapshot
from ...data.table_spec import TableSpec
from ...data.wording import counted, option
from ..answer import INVALID, OPTIMAL, STATUSES, UNPROVEN, UNSOLVABLE, VERDICTS
from ..settings import Settings
from ..solvers.bulk_table import NO_SOLUTION
from ..solvers.loaded_tables import is_stored
from ..solvers.solver import Solver
from .groups import Group
from .questions import Question

_SHOWN_ERRORS = 20  # about a screen
#: After this long the user is waiting, and a bigger table may well repay its build.
_LONG_SECONDS = 10.0


def _helpful_build(settings: Settings, table: TableSpec) -> str | None:
    """The arguments that build a missing table, or a stored one at the next choice of an option."""
    if not is_stored(settings.path, table):
        return None if table.is_built_on_use else table.name
    with snapshot(settings.path) as stored:
        parameters = stored.manifest(table.name).parameters
    for name, choices, default in table.options:
        if bigger := [choice for choice in choices if choice > parameters.get(name, default)]:
            return f"{table.name} {option(name, max(bigger[0], default))}"
    return None


class Tally:
    """The number of boards of each status, and of move lists with each verdict."""

    def __init__(self, settings: Settings) -> None:
        self.counts = Counter[str]()
        self._verdicts = Counter[str]()
        self._settings, self._progress = settings, settings.progress
        self._first_unsolvable: tuple[Solver[Any], Any] | None = None
        self._search_seconds: float | None = None
        self._tables_weighed: set[TableSpec] = set()

    def add_group(self, group: Group) -> None:
        """Count boards that a table answered."""
        unsolvable = int(np.count_nonzero(group.distances == NO_SOLUTION))
        if unsolvable and not self._first_unsolvable:
            tiles = tuple(group.tiles[group.distances.argmax()].tolist())
            self._first_unsolvable = group.lookup.solver, group.lookup.sample._replace(tiles=tiles)
        self.counts[UNSOLVABLE] += unsolvable
        self.counts[OPTIMAL] += len(group.distances) - unsolvable
        self._verdicts.update(group.verdicts)

    def add(self, question: Question, status: str) -> None:
        """Count a board that was answered by itself."""
        if status == UNSOLVABLE and not self._first_unsolvable:
            self._first_unsolvable = question.solver, question.board
        self.counts[status] += 1

    def add_grade(self, fields: Fields) -> None:
        """Count the verdict among the fields of a board that was answered by itself, if any."""
        if "verdict" in fields:
            self._verdicts[fields["verdict"]] += 1

    def add_invalid(self, place: str, error: str) -> None:
        """Count a record that is no board. The first few are shown."""
        self.counts[INVALID] += 1
        if self.counts[INVALID] <= _SHOWN_ERRORS:
            self._progress.say(f"{place}: {error}")

    def note_search(self, question: Question, seconds: float) -> None:
        """Once boards have been searched for a long time, name the table that would help."""
        # The first searches don't count, since they may have built the table.
        self._search_seconds = 0 if self._search_seconds is None else self._search_seconds + seconds
        if not self._progress.enabled or self._search_seconds < _LONG_SECONDS:
            return
        table = question.solver.puzzle.table_of(question.board)
        if table and table not in self._tables_weighed:
            self._tables_weighed.add(table)
            if arguments := _helpful_build(self._settings, table):
                build = command(self._settings.path, f"build {arguments}")
                what = "a bigger table" if table.is_built_on_use else "a table"
                self._progress.notice(f"{what} would speed this batch up; run: {build}")

    def sum_up(self, complaints: list[str]) -> None:
        """Say how it went, with the faults of the file as a whole."""
        if (hidden := self.counts[INVALID] - _SHOWN_ERRORS) > 0:
            self._progress.say(f"... and {counted(hidden, 'more invalid row')}")
        for complaint in complaints:
            self._progress.say(complaint)
        boards = self.counts.total() - self.counts[INVALID]
        if self._first_unsolvable and self.counts[UNSOLVABLE] == boards:
            solver, board = self._first_unsolvable
            if advice := solver.puzzle.advice(board):
                self._progress.notice(f"every board is unsolvable; the first is {advice}")
        # Beside verdicts, "optimal" would be taken for the number of good lists.
        words = {OPTIMAL: "solvable"} if self._verdicts else {}
        each = ", ".join(f"{self.counts[name]} {words.get(name, name)}" for name in STATUSES)
        self._progress.notice(f"{counted(self.counts.total(), 'board')}: {each}")
        if lists := self._verdicts.total():
            self._progress.notice(f"{counted(lists, 'list')}: {self._verdict_counts()}")

    def _verdict_counts(self) -> str:
        names = sorted(VERDICTS, key=UNPROVEN.__eq__)  # last, as it is no fault of the list
        return ", ".join(f"{self._verdicts[name]} {name}" for name in names)
