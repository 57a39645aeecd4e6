"""Solve either tile puzzle: by parity, and then by the solver that the board's shape calls for."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from math import prod
from typing import TYPE_CHECKING

from ....data.notation import Move
from ....data.puzzle import Value
from ....data.runtime.budget import Budget, off_the_clock
from ....data.table_spec import TableSpec
from ....data.tiles.board import Size, TileBoard
from ....data.tiles.puzzle import MAX_CELLS, TilePuzzle
from ...answer import INVALID, UNSOLVABLE
from ...settings import Settings
from ..bulk_table import BulkTable
from ..loaded_tables import is_in_memory, load_table
from ..solver import Result, Solver
from .exact import ExactSolver
from .full_table import FullTable, FullTableSolver

if TYPE_CHECKING:
    from ....data.runtime.arrays import Array
    from .any_size import AnySize
    from .deepening import Deepening
    from .numbered_search import RootedSearch
    from .space import Space


#: About the least that one search for a goal with alike tiles takes.
_LEAST_SEARCH_SECONDS = 5e-4


class _TooLarge(Solver[TileBoard]):
    """Refuses the boards of over `MAX_CELLS` cells."""

    def solve_all(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        error = (
            f"this {boards[0].rows}x{boards[0].columns} board is solvable, but its "
            f"{boards[0].cells:,} cells are beyond the limit of {MAX_CELLS}"
        )
        return [Result(INVALID, error=error)] * len(boards)


class TileSolver(Solver[TileBoard]):
    """Boards of any shape. A subclass gives the exact search for those above a full table."""

    puzzle: TilePuzzle

    def __init__(self, puzzle: TilePuzzle, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self._solvers: dict[Size, Solver[TileBoard]] = {}

    @abstractmethod
    def search(
        self,
        boards: Sequence[TileBoard],
        budgets: Sequence[Budget],
        moves: bool,
        length: int | None,
    ) -> list[Result]:
        """The puzzle's own `ExactSearch`, for the shapes in which a proof is usually in reach."""

    @abstractmethod
    def space_class(self) -> type[Space]:
        """What the searches for boards of any size need of the puzzle. It loads Numba."""

    def rooted_search(self, size: Size) -> RootedSearch:
        """What makes one exact search of several solvable boards. It loads any table at once."""
        goal = self.puzzle.frame(size).stored(self.puzzle.goal(*size).tiles)
        space_class = self.space_class()

        def search_from(boards: Array) -> Deepening:
            space = space_class(size, self.puzzle.metric)  # which threads can't share
            return space.deepening(*(space.order_of(tiles, goal) for tiles in boards.tolist()))

        return search_from

    def full_table(self, size: Size) -> FullTable | None:
        """The table of every position of a shape, if they are few enough to have one."""
        table = self._full_spec(size)
        if table and not self.puzzle.goal_of(size).is_exact:
            from .goal_tables import goal_table

            return goal_table(self.settings, table)
        return table and load_table(self.settings, table, FullTable.read)

    def _full_spec(self, size: Size) -> TableSpec | None:
        table = self.puzzle.table_for(size)
        return table if table and table.kind == "full" else None

    def _alike(self, size: Size) -> Solver[TileBoard]:
        with off_the_clock():
            from .alike import AlikeSolver

            return AlikeSolver(self.puzzle, self.settings, size, type(self))

    def _solver(self, size: Size) -> Solver[TileBoard]:
        """The solver for the solvable boards of a shape."""
        if size in self._solvers:
            return self._solvers[size]
        solver: Solver[TileBoard]
        if prod(size) > MAX_CELLS:
            solver = _TooLarge(self.puzzle, self.settings)
        elif not self.puzzle.goal_of(size).is_exact:
            from .search_first import SearchFirst

            new_search, spec = partial(self._alike, size), self._full_spec(size)
            solver = (
                SearchFirst(self.puzzle, self.settings, spec, new_search) if spec else new_search()
            )
        elif table := self.full_table(size):
            solver = FullTableSolver(self.puzzle, self.settings, table)
        elif self.puzzle.is_provable(size):
            solver = ExactSolver(self.puzzle, self.settings, self.search, self.any_size)
        else:
            return self.any_size(size)  # not kept, since its searches depend on earlier ones
        return self._solvers.setdefault(size, solver)

    def any_size(self, size: Size) -> AnySize:
        """The searches that give a line and a bound for any board of a shape."""
        with off_the_clock():
            from .any_size import AnySize

            return AnySize(self.puzzle, self.settings, size, self.space_class())

    def new_budget(self, board: TileBoard) -> Budget:
        return self.settings.new_budget(self.puzzle.expects_proof(board.size))

    def solve_all(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        results = [Result(UNSOLVABLE, "parity")] * len(boards)
        solvable: dict[Size, list[int]] = {}
        for number, board in enumerate(boards):
            if self.puzzle.is_solvable(board):
                solvable.setdefault(board.size, []).append(number)
        for size, numbers in solvable.items():
            own = [boards[number] for number in numbers], [budgets[number] for number in numbers]
            found = self._solver(size).solve_all(*own, moves)
            for number, result in zip(numbers, found, strict=True):
                results[number] = result
        return results

    def solve_with_options(self, board: TileBoard, budget: Budget) -> tuple[Result, list[Result]]:
        if not self.puzzle.is_solvable(board):
            return super().solve_with_options(board, budget)
        return self._solver(board.size).solve_with_options(board, budget)

    def attains(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        return self._solver(boards[0].size).attains(boards, value, budget) if boards else []

    def best_moves(self, board: TileBoard, value: Value, budget: Budget) -> list[Move]:
        return self._solver(board.size).best_moves(board, value, budget)

    def count_solutions(self, board: TileBoard, value: Value, budget: Budget) -> int:
        return self._solver(board.size).count_solutions(board, value, budget)

    def is_lookup(self, board: TileBoard, onward: bool) -> bool:
        table = self.puzzle.table_of(board)
        return bool(table and table.kind == "full" and is_in_memory(self.settings.path, table))

    def bulk_table(self, board: TileBoard, count: int = 1) -> BulkTable | None:
        if (spec := self._full_spec(board.size)) and not self.puzzle.goal_of(board.size).is_exact:
            from .goal_tables import seconds_to_earn

            if seconds_to_earn(self.settings, spec) > count * _LEAST_SEARCH_SECONDS:
                return None
        if (table := self.full_table(board.size)) is None:
            return None
        if (
            self.puzzle.notation.names_pieces
            and not self.puzzle.goal_of(board.size).has_usual_tiles
        ):
            return None  # a table knows the class of the tile that moves, and not its number
        from .bulk import FullBulkTable

        return FullBulkTable(table, self.puzzle)
