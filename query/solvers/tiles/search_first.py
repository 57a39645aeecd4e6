"""Solve for a goal that has a full table, by searching until that table has been earned."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from ....data.notation import Move
from ....data.puzzle import Value
from ....data.runtime.budget import Budget, OutOfBudget
from ....data.table_spec import TableSpec
from ....data.tiles.board import TileBoard
from ....data.tiles.puzzle import TilePuzzle
from ...answer import UNPROVEN
from ...settings import Settings
from ..solver import Result, Solver
from .full_table import FullTableSolver
from .goal_tables import account_of, goal_table, seconds_to_earn

Reply = TypeVar("Reply")


class SearchFirst(Solver[TileBoard]):
    """Solvable boards of one shape. What a limit keeps from the search, the table answers."""

    puzzle: TilePuzzle

    def __init__(
        self,
        puzzle: TilePuzzle,
        settings: Settings,
        table: TableSpec,
        new_search: Callable[[], Solver[TileBoard]],
    ) -> None:
        super().__init__(puzzle, settings)
        self._table, self._new_search = table, new_search

    def _from_table(self) -> Solver[TileBoard]:
        """A solver that is never kept, so that the table can leave memory."""
        return FullTableSolver(self.puzzle, self.settings, goal_table(self.settings, self._table))

    def _ask(self, question: Callable[[Solver[TileBoard]], Reply]) -> Reply:
        """Put a question to the search, which may raise `OutOfBudget`, or else to the table."""
        if seconds_to_earn(self.settings, self._table):
            search, account = self._new_search(), account_of(self.settings.path, self._table)
            try:
                with account.charging():
                    return question(search)
            except OutOfBudget:
                if self.settings.no_build:
                    raise
        return question(self._from_table())

    def solve_all(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        results: list[Result] = []
        while len(results) < len(boards) and seconds_to_earn(self.settings, self._table):
            board, budget, search = boards[len(results)], budgets[len(results)], self._new_search()
            with account_of(self.settings.path, self._table).charging():
                result = search.solve(board, budget)
            if result.status == UNPROVEN and not self.settings.no_build:
                break
            results.append(result)
        if rest := boards[len(results) :]:
            results += self._from_table().solve_all(rest, budgets[len(results) :], moves)
        return results

    def attains(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        return self._ask(lambda solver: solver.attains(boards, value, budget))

    def best_moves(self, board: TileBoard, value: Value, budget: Budget) -> list[Move]:
        return self._ask(lambda solver: solver.best_moves(board, value, budget))

    def count_solutions(self, board: TileBoard, value: Value, budget: Budget) -> int:
        return self._ask(lambda solver: solver.count_solutions(board, value, budget))
