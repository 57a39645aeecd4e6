"""The exact search for sliding puzzles above a full table, in the frame of a stored goal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ....data.notation import MULTI
from ....data.runtime.budget import Budget, off_the_clock
from ....data.table_spec import TableSpec
from ....data.tiles.board import Size, TileBoard
from ..loaded_tables import is_stored, load_table, should_load_whole
from ..solver import Result
from ..tiles.full_table import restored
from ..tiles.solver import TileSolver
from .near import SOURCE, near_search

if TYPE_CHECKING:
    from ..tiles.deepening import Deepening
    from ..tiles.numbered_search import RootedSearch
    from ..tiles.space import Space
    from .table_search import TableSearch


class SlideSolver(TileSolver):
    """Searches with the tables of the board's shape, goal and metric, or without if it is easy."""

    def space_class(self) -> type[Space]:
        from .space import SlideSpace

        return SlideSpace

    def tables(self, table: TableSpec) -> TableSearch:
        """The tables of a shape of 11 to 16 cells, in memory."""
        with off_the_clock():
            from .multi_search import MultiSearch
            from .pattern_search import PatternSearch

        search = MultiSearch if table.metric == MULTI else PatternSearch
        return load_table(self.settings, table, search)

    def rooted_search(self, size: Size) -> RootedSearch:
        table = self.puzzle.table_for(size)
        if table and (self.puzzle.is_provable(size) or is_stored(self.settings.path, table)):
            return self.tables(table).deepening
        return super().rooted_search(size)

    def search(
        self,
        boards: Sequence[TileBoard],
        budgets: Sequence[Budget],
        moves: bool,
        length: int | None,
    ) -> list[Result]:
        table, frame = self.puzzle.table_for(boards[0].size), self.puzzle.frame(boards[0].size)
        assert table is not None
        stored = [frame.stored(board.tiles) for board in boards]
        found = self._search_near(table, stored, length)
        if rest := stored[len(found) :]:
            found += self._search_tables(table, rest, budgets[len(found) :], length)
        return [restored(result, frame) for result in found]

    def _search_near(
        self, table: TableSpec, boards: list[list[int]], longest: int | None
    ) -> list[Result]:
        """Results for the boards before the first that needs the tables."""
        if should_load_whole(self.settings, table):
            return []
        results = []
        for tiles in boards:
            if (result := near_search(table).solve(tiles, longest)) is None:
                break
            results.append(result)
        return results

    def _search_tables(
        self,
        table: TableSpec,
        boards: list[list[int]],
        budgets: Sequence[Budget],
        length: int | None,
    ) -> list[Result]:
        """Results from the tables. Threads take a board each, or share one if boards are few."""
        with off_the_clock():
            from ....data.runtime.watchdog import watched
            from ..tiles.deepening import UNLIMITED

        tables, threads = self.tables(table), max(self.settings.jobs // len(boards), 1)

        def solve(new_search: Callable[[], Deepening], budget: Budget) -> Result:
            search = new_search()
            search.raise_bound(length or 0)
            search.run(budget, UNLIMITED if length is None else length, jobs=threads)
            return search.result(SOURCE)

        return watched(solve, tables.separate_searches(boards), budgets, self.settings.jobs)


SOLVER = SlideSolver
