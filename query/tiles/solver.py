"""Solve either tile puzzle: by parity, from a full table, or by a search.

Where a proof is usually within reach, the search is the puzzle's own. All other shapes go to
`any_size`, which also finds a line for a board on which the puzzle's own search ran out of time.
"""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...data.notation import Move
from ...data.puzzle import Value
from ...data.runtime.budget import Budget, off_the_clock
from ...data.tiles.board import Size, TileBoard
from ...data.tiles.goal import Frame
from ...data.tiles.puzzle import MAX_CELLS, TilePuzzle
from ..answer import INVALID, UNPROVEN, UNSOLVABLE
from ..settings import Settings
from ..solving.bulk_table import BulkTable
from ..solving.solver import Result, Solver
from ..tables.cache import is_in_memory, load_table
from .full_table import FullTable

if TYPE_CHECKING:
    from ...data.runtime.arrays import Array
    from .any_size import AnySize
    from .deepening import Deepening
    from .numbered_search import RootedSearch
    from .space import Space


class TileSolver(Solver[TileBoard]):
    """Boards of any shape. A subclass gives the exact search for those above a full table."""

    puzzle: TilePuzzle

    def __init__(self, puzzle: TilePuzzle, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self._full_tables: dict[Size, FullTable] = {}
        self._alike_solvers: dict[Size, Solver[TileBoard]] = {}

    @abstractmethod
    def search(
        self,
        boards: Sequence[TileBoard],
        budgets: Sequence[Budget],
        moves: bool,
        longest: int | None,
    ) -> list[Result]:
        """Results for solvable boards of a provable shape: optimal, or unproven with a bound.

        With `longest`, a search may stop as soon as its bound is higher than that.
        """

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
        if size not in self._full_tables:
            table = self.puzzle.table_for(size)
            if table is None or table.kind != "full":
                return None
            self._full_tables[size] = load_table(self.settings, table, FullTable)
        return self._full_tables[size]

    def _alike(self, size: Size) -> Solver[TileBoard] | None:
        """The solver for a goal with alike tiles and no full table; None for any other goal."""
        if self.puzzle.goal_of(size).is_exact or self.full_table(size):
            return None
        if size not in self._alike_solvers:
            with off_the_clock():
                from .alike import AlikeSolver

                self._alike_solvers[size] = AlikeSolver(
                    self.puzzle, self.settings, size, type(self)
                )
        return self._alike_solvers[size]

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
        for numbers in solvable.values():
            own = [boards[number] for number in numbers], [budgets[number] for number in numbers]
            for number, result in zip(numbers, self._solve_shape(*own, moves), strict=True):
                results[number] = result
        return results

    def _solve_shape(
        self, boards: list[TileBoard], budgets: list[Budget], moves: bool
    ) -> list[Result]:
        rows, columns = size = boards[0].size
        if rows * columns > MAX_CELLS:
            error = (
                f"this {rows}x{columns} board is solvable, but its {rows * columns:,} cells are "
                f"beyond the limit of {MAX_CELLS}"
            )
            return [Result(INVALID, error=error)] * len(boards)
        if table := self.full_table(size):
            frame = self.puzzle.frame(size)
            found = [table.look_up(frame.stored(board.tiles), moves) for board in boards]
            return [restored(result, frame) for result in found]
        if alike := self._alike(size):
            return alike.solve_all(boards, budgets)
        if not self.puzzle.is_provable(size):
            return self.any_size(size).solve_all(boards, budgets)
        return self._search_for_lines(boards, budgets, moves)

    def _search_for_lines(
        self, boards: list[TileBoard], budgets: list[Budget], moves: bool
    ) -> list[Result]:
        """The results of `search`, with a line added to each that is unproven."""
        sharers = Counter(budgets)
        seconds = {budget: budget.seconds_left / count for budget, count in sharers.items()}
        results = self.search(boards, budgets, moves, None)
        if late := [number for number, result in enumerate(results) if result.status == UNPROVEN]:
            unproven = [(boards[n], results[n], seconds[budgets[n]]) for n in late]
            with_lines = self.any_size(boards[0].size).with_lines(unproven)
            for number, result in zip(late, with_lines, strict=True):
                results[number] = result
        return results

    def solve_with_options(self, board: TileBoard, budget: Budget) -> tuple[Result, list[Result]]:
        is_searched = len(board.tiles) <= MAX_CELLS and not self.full_table(board.size)
        if not (is_searched and self.puzzle.is_solvable(board)):
            return super().solve_with_options(board, budget)
        if alike := self._alike(board.size):
            return alike.solve_with_options(board, budget)
        if not self.puzzle.is_provable(board.size):
            return self.any_size(board.size).solve_with_options(board, budget)
        own, moves = self.solve(board, budget), self.puzzle.moves(board)
        after = [self.puzzle.apply(board, move) for move in moves]
        options = self.search(after, [budget] * len(after), True, None)
        if all(result.status != UNPROVEN for result in (own, *options)):
            return own, options
        return self.any_size(board.size).reconciled(own, dict(zip(moves, options, strict=True)))

    def meet(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        if not boards or self.full_table(boards[0].size):
            return super().meet(boards, value, budget)
        if alike := self._alike(boards[0].size):
            return alike.meet(boards, value, budget)
        if not self.puzzle.is_provable(boards[0].size):
            return self.any_size(boards[0].size).are_within(boards, value.moves, budget)
        results = self.search(boards, [budget] * len(boards), False, value.moves)
        return [result.meets(value) for result in results]

    def best_moves(self, board: TileBoard, value: Value, budget: Budget) -> list[Move]:
        if alike := self._alike(board.size):
            return alike.best_moves(board, value, budget)
        if (table := self.full_table(board.size)) is None:
            return super().best_moves(board, value, budget)
        frame = self.puzzle.frame(board.size)
        best = frame.restored_line(table.best_moves(frame.stored(board.tiles)))
        return [move for move in self.puzzle.move_set(board.size) if move in best]

    def count_solutions(self, board: TileBoard, value: Value, budget: Budget) -> int:
        if alike := self._alike(board.size):
            return alike.count_solutions(board, value, budget)
        if (table := self.full_table(board.size)) is None:
            return super().count_solutions(board, value, budget)
        return table.count_solutions(self.puzzle.frame(board.size).stored(board.tiles))

    def is_lookup(self, board: TileBoard, onward: bool) -> bool:
        table = self.puzzle.table_of(board)
        return bool(table and table.kind == "full" and is_in_memory(self.settings.path, table))

    def bulk_table(self, board: TileBoard) -> BulkTable | None:
        if (table := self.full_table(board.size)) is None:
            return None
        if (
            self.puzzle.notation.names_pieces
            and not self.puzzle.goal_of(board.size).has_usual_tiles
        ):
            return None  # a table knows the class of the tile that moves, and not its number
        from .bulk import FullBulkTable

        return FullBulkTable(table, self.puzzle)


def restored(result: Result, frame: Frame) -> Result:
    """A result for a stored board, with its line as moves on the user's board."""
    return result._replace(line=frame.restored_line(result.line)) if result.line else result
