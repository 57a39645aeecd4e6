"""A table that only makes a search stronger, and so is called for only once a board proves hard."""

from __future__ import annotations

import math

from ....data.errors import DamagedDatabase, PuzzlebaseError
from ....data.storage.connection import command
from ....data.table_spec import TableSpec
from ....data.wording import option
from ...settings import Settings
from ..loaded_tables import Reader, is_in_memory, is_stored, load_table
from .space import PatternDatabase

#: The nodes on a board after which a table is worth loading (about 0.02 s), or building (1 s).
WORTH_LOADING, _WORTH_BUILDING = 300_000, 20_000_000
#: The memory limits below which a table is not loaded, or not built. A beam takes half the limit.
_MEMORY_TO_LOAD, _MEMORY_TO_BUILD = 250 << 20, 600 << 20
#: The limit below which the large tables are left on disk, in favour of the default ones.
_MEMORY_FOR_LARGE = 800 << 20


class OptionalTable:
    """The table of one shape, goal and metric, if they have one, under one call's options."""

    def __init__(
        self, settings: Settings, table: TableSpec | None, read: Reader[PatternDatabase]
    ) -> None:
        self._settings, self._table, self._read = settings, table, read
        self._threshold: float | None = None
        #: The table, once `fetch` has got it.
        self.patterns: PatternDatabase | None = None

    def threshold(self) -> float:
        """The nodes on a board at which the table is called for; infinite if it never is."""
        if self._threshold is None:
            self._threshold = self._choose_threshold()
        return self._threshold

    def _choose_threshold(self) -> float:
        settings, table = self._settings, self._table
        if table is None or settings.memory < _MEMORY_TO_LOAD:
            return math.inf
        if table.large and settings.memory >= _MEMORY_FOR_LARGE and self._is_there(table.large):
            table = self._table = table.large
        if self._is_there(table):
            return WORTH_LOADING
        may_build = not settings.no_build and settings.memory >= _MEMORY_TO_BUILD
        return _WORTH_BUILDING if may_build else math.inf

    def _is_there(self, table: TableSpec) -> bool:
        return is_in_memory(self._settings.path, table) or is_stored(self._settings.path, table)

    def advice(self) -> str | None:
        """How to get the large tables, if there are such and they are not in use."""
        self.threshold()  # chooses the table
        if self._table is None or self._table.large is None:
            return None
        gain = "the large tables are made for long proofs"
        if self._is_there(self._table.large):
            return f"{gain}; they need {option('memory', f'{_MEMORY_FOR_LARGE >> 20}M')} or more"
        return f"{gain}; run: {command(self._settings.path, f'build {self._table.name} --large')}"

    def is_wanted(self, nodes: int) -> bool:
        """Whether a search should pause for `fetch`. An easy one never opens the database."""
        return self.patterns is None and nodes >= WORTH_LOADING and nodes >= self.threshold()

    def fetch(self) -> None:
        """Load the table, or give it up if it can't be built. Ctrl-C must reach this thread."""
        assert self._table is not None
        try:
            self.patterns = load_table(self._settings, self._table, self._read)
            self._threshold = WORTH_LOADING
        except DamagedDatabase:
            raise
        except PuzzlebaseError as error:
            self._settings.progress.notice(f"going on without table {self._table.name}: {error}")
            self._threshold = math.inf
