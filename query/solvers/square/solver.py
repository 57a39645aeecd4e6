"""Solve the 4x4 square: one question inside the table on the light path, and all else compiled."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from ....data.runtime.budget import Budget, off_the_clock
from ....data.square.tables import FOUR_BY_FOUR, class_table, solved_square
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from ....data.tiles.board import Size, TileBoard
from ...answer import OPTIMAL, UNPROVEN
from ..bulk_table import BulkTable
from ..loaded_tables import is_in_memory, load_table, read_or_build_table, should_load_whole
from ..solver import Result
from ..tiles.solver import TileSolver
from .stored_layers import StoredLayers

if TYPE_CHECKING:
    from ..tiles.numbered_search import RootedSearch
    from ..tiles.space import Space
    from .layers import Layers


class SquareSolver(TileSolver):
    """The 4x4 square, in either metric: by a lookup, or by a search that meets the table."""

    def space_class(self) -> type[Space]:
        from .space import SquareSpace

        return SquareSpace

    def layers(self) -> Layers:
        """The whole class table, in memory."""
        return load_table(self.settings, class_table(self.puzzle.metric), self._read_layers)

    def _read_layers(self, table: TableSpec, stored: Snapshot, manifest: Manifest) -> Layers:
        from .layers import Layers

        layers = Layers(table, stored, manifest)
        if self.settings.is_serving:  # compile now, since `is_lookup` must never wait
            layers.look_up(table.goal, moves=False)
        return layers

    def _look_up_in_memory(self, board: TileBoard, moves: bool) -> Result | None:
        """A 4x4's result, or None unless the class table is in memory and holds the board."""
        if is_in_memory(self.settings.path, class_table(self.puzzle.metric)):
            return self.layers().look_up(board, moves)
        return None

    def is_lookup(self, board: TileBoard, onward: bool) -> bool:
        if onward or board.size != FOUR_BY_FOUR or not self.has_table_goal():
            return super().is_lookup(board, onward)
        return self._look_up_in_memory(board, moves=False) is not None

    def has_table_goal(self) -> bool:
        """Whether the 4x4's goal is the class table's own, so that no tile needs renaming."""
        return self.puzzle.goal_of(FOUR_BY_FOUR).pattern == solved_square(*FOUR_BY_FOUR)

    def _look_up(
        self,
        boards: Sequence[TileBoard],
        moves: bool,
        longest: int | None,
        table: TableSpec,
        stored: Snapshot,
        manifest: Manifest,
    ) -> list[Result] | None:
        """The results of `search` from the file alone, or None if some board needs a search."""
        layers = StoredLayers(stored, manifest)
        deepest = layers.depth if longest is None else min(longest, layers.depth)
        results = []
        for board in boards:
            distance = layers.distance(board, deepest)
            if distance is not None:
                line = layers.line(self.puzzle, board, distance) if moves else None
                results.append(Result(OPTIMAL, "table", distance, line))
            elif deepest == longest:
                results.append(Result(UNPROVEN, "table", lower_bound=deepest + 1))
            else:
                return None
        return results

    def search(
        self,
        boards: Sequence[TileBoard],
        budgets: Sequence[Budget],
        moves: bool,
        length: int | None,
    ) -> list[Result]:
        table, frame = class_table(self.puzzle.metric), self.puzzle.frame(FOUR_BY_FOUR)
        if not self.has_table_goal():
            renamed = ([name + 1 for name in frame.stored(board.tiles)] for board in boards)
            boards = [TileBoard(*FOUR_BY_FOUR, tuple(tiles)) for tiles in renamed]
        if len(boards) == 1 and (result := self._look_up_in_memory(boards[0], moves)):
            return [result]
        # One board, or the neighbours of one, take far less time than loading Numba does.
        most_boards = 1 if length is None else len(self.puzzle.move_set(FOUR_BY_FOUR))
        if len(boards) <= most_boards and not should_load_whole(self.settings, table):
            look_up = partial(self._look_up, boards, moves, length)
            if (results := read_or_build_table(self.settings, table, look_up)) is not None:
                return results
        with off_the_clock():
            from .outward_search import solve_boards

        return solve_boards(self.layers(), boards, budgets, moves, length, self.settings.jobs)

    def rooted_search(self, size: Size) -> RootedSearch:
        if size != FOUR_BY_FOUR:
            return super().rooted_search(size)
        from .outward_search import OutwardSearch

        layers = self.layers()
        return lambda boards: OutwardSearch(layers, boards + 1)  # the table's tiles are from 1

    def bulk_table(self, board: TileBoard, count: int = 1) -> BulkTable | None:
        if board.size != FOUR_BY_FOUR or not self.has_table_goal():
            return super().bulk_table(board, count)
        from .bulk import ClassBulkTable

        names = [self.puzzle.notation.write(board, move) for move in self.puzzle.moves(board)]
        return ClassBulkTable(self.layers(), names)


SOLVER = SquareSolver
