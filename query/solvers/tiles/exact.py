"""Solve the shapes that a puzzle's own exact search usually proves: up to 16 cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ....data.puzzle import Value
from ....data.runtime.budget import Budget
from ....data.tiles.board import Size, TileBoard
from ....data.tiles.puzzle import TilePuzzle
from ...answer import UNPROVEN
from ...settings import Settings
from ..solver import Result, Solver

if TYPE_CHECKING:
    from .any_size import AnySize

#: Takes solvable boards, their budgets, whether lines are wanted, and perhaps a length that is a
#: known lower bound and the only one to try. Each result is optimal, or unproven with a bound.
ExactSearch = Callable[[Sequence[TileBoard], Sequence[Budget], bool, int | None], list[Result]]


class ExactSolver(Solver[TileBoard]):
    """Solvable boards of one shape. Where the search runs out of time, `any_size` finds a line."""

    def __init__(
        self,
        puzzle: TilePuzzle,
        settings: Settings,
        search: ExactSearch,
        any_size: Callable[[Size], AnySize],
    ) -> None:
        super().__init__(puzzle, settings)
        self._search, self._any_size = search, any_size

    def solve_all(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        sharers = Counter(budgets)
        seconds = {budget: budget.seconds_left / count for budget, count in sharers.items()}
        results = self._search(boards, budgets, moves, None)
        if late := [number for number, result in enumerate(results) if result.status == UNPROVEN]:
            unproven = [(boards[n], results[n], seconds[budgets[n]]) for n in late]
            with_lines = self._any_size(boards[0].size).with_lines(unproven)
            for number, result in zip(late, with_lines, strict=True):
                results[number] = result
        return results

    def solve_with_options(self, board: TileBoard, budget: Budget) -> tuple[Result, list[Result]]:
        own, moves = self.solve(board, budget), self.puzzle.moves(board)
        after = [self.puzzle.apply(board, move) for move in moves]
        options = self._search(after, [budget] * len(after), True, None)
        if all(result.status != UNPROVEN for result in (own, *options)):
            return own, options
        return self._any_size(board.size).reconciled(own, dict(zip(moves, options, strict=True)))

    def attains(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        results = self._search(boards, [budget] * len(boards), False, value.moves)
        return [result.attains(value) for result in results]
