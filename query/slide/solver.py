"""The exact search for sliding puzzles above a full table, in the frame of a stored goal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...data.notation import MULTI
from ...data.puzzle import Value
from ...data.runtime.budget import Budget, off_the_clock
from ...data.storage.spec import TableSpec
from ...data.tiles.board import Size, TileBoard
from ..solving.solver import Result
from ..tables.cache import is_loaded, is_stored, load_table
from ..tiles.solver import TileSolver, restored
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
        longest: int | None,
    ) -> list[Result]:
        return self._search(boards, budgets, 0, longest)

    def meet(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        if not boards or not self._is_searched(boards[0]):
            return super().meet(boards, value, budget)
        results = self._search(boards, [budget] * len(boards), value.moves, value.moves)
        return [result.meets(value) for result in results]

    def _is_searched(self, board: TileBoard) -> bool:
        """Whether a board is too large for a full table, but small enough for a proof."""
        is_ordinary = self.puzzle.goal_of(board.size).is_exact and not self.full_table(board.size)
        return is_ordinary and self.puzzle.is_provable(board.size)

    def _search(
        self,
        boards: Sequence[TileBoard],
        budgets: Sequence[Budget],
        shortest: int,
        longest: int | None,
    ) -> list[Result]:
        """As `search`, for boards that are known to need `shortest` moves or more."""
        table, frame = self.puzzle.table_for(boards[0].size), self.puzzle.frame(boards[0].size)
        assert table is not None
        stored = [frame.stored(board.tiles) for board in boards]
        found = self._search_near(table, stored, longest)
        if rest := stored[len(found) :]:
            found += self._search_tables(table, rest, budgets[len(found) :], shortest, longest)
        return [restored(result, frame) for result in found]

    def _search_near(
        self, table: TableSpec, boards: list[list[int]], longest: int | None
    ) -> list[Result]:
        """Results for the boards before the first that needs the tables."""
        if is_loaded(self.settings, table):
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
        shortest: int,
        longest: int | None,
    ) -> list[Result]:
        """Results from the tables. Threads take a board each, or share one if boards are few."""
        with off_the_clock():
            from ...data.runtime.watchdog import watched
            from ..tiles.deepening import UNLIMITED

        tables, threads = self.tables(table), max(self.settings.jobs // len(boards), 1)

        def solve(new_search: Callable[[], Deepening], budget: Budget) -> Result:
            search = new_search()
            search.raise_bound(shortest)
            search.run(budget, UNLIMITED if longest is None else longest, jobs=threads)
            return search.result(SOURCE)

        return watched(solve, tables.separate_searches(boards), budgets, self.settings.jobs)


SOLVER = SlideSolver
