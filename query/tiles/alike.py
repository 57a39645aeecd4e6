"""Solve for a goal in which some tiles are alike, and whose positions are too many for a table.

Positions times numberings is about the number of ordinary boards. So where numberings are many,
positions are few enough to search from both ends; and where they are few, each is searched as an
ordinary board. If neither ends in time, one good numbering gives a line.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from ...data.notation import Move
from ...data.puzzle import Value
from ...data.registry import make_rules
from ...data.runtime.budget import Budget, OutOfBudget, off_the_clock
from ...data.runtime.watchdog import watched
from ...data.tiles.board import Size, TileBoard
from ...data.tiles.puzzle import MAX_NUMBERINGS, TilePuzzle
from ..answer import OPTIMAL, UNPROVEN
from ..settings import Settings
from ..solving.parts import solver_for
from ..solving.solver import Result, Solver
from .numberings import Numberings
from .two_way import TwoWaySearch

if TYPE_CHECKING:
    from .any_size import AnySize
    from .solver import TileSolver

#: Where no proof is expected, the exact search has this part of the time, and beams the rest.
_EXACT_SHARE = 0.6


@lru_cache(maxsize=2)  # since each may hold hundreds of megabytes
def _two_way_search(name: str, metric: str, stored_goal: TileBoard) -> TwoWaySearch:
    """The search that all goals share which differ from this one only in their labels."""
    rules = cast(TilePuzzle, make_rules(name, {"metric": metric}))
    return TwoWaySearch(rules.with_goal(stored_goal), stored_goal.size)


class AlikeSolver(Solver[TileBoard]):
    """Solvable boards of one shape."""

    puzzle: TilePuzzle

    def __init__(self, puzzle: TilePuzzle, settings: Settings, size: Size) -> None:
        super().__init__(puzzle, settings)
        self._size, self._frame, goal = size, puzzle.frame(size), puzzle.goal_of(size)
        self._two_way = None
        if goal.numberings > MAX_NUMBERINGS:
            self._two_way = _two_way_search(puzzle.name, puzzle.metric, goal.stored(self._frame))

    @cached_property
    def _numberings(self) -> Numberings:
        with off_the_clock():
            return Numberings(self.puzzle, self._size)

    def _any_size(self, ordinary: TilePuzzle) -> AnySize:
        with off_the_clock():
            from .any_size import AnySize

            solver = cast("TileSolver", solver_for(ordinary, self.settings))
            return AnySize(ordinary, self.settings, self._size, solver.space_class())

    def _search(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], longest: int | None = None
    ) -> list[Result]:
        """Each board's result. It has no line if time runs out or its bound passes `longest`."""
        if (two_way := self._two_way) is None:
            pairs = zip(boards, budgets, strict=True)
            return [self._search_numberings(board, budget, longest) for board, budget in pairs]

        def solve(board: TileBoard, budget: Budget) -> Result:
            return two_way.solve(self._frame.stored(board.tiles), budget, longest)

        found = watched(solve, boards, budgets, self.settings.jobs)
        return [
            result._replace(line=result.line and self._frame.restored_line(result.line))
            for result in found
        ]

    def _search_numberings(self, board: TileBoard, budget: Budget, longest: int | None) -> Result:
        numberings, length = self._numberings, 0
        solvers = [solver_for(rules, self.settings) for rules in numberings.ordinary]
        every = [numberings.solvable(board, n) for n in range(len(solvers))]
        with suppress(OutOfBudget), budget.running():
            while longest is None or length <= longest:
                for solver, rows in zip(solvers, every, strict=True):
                    for tiles in rows[numberings.bounds(rows) <= length].tolist():
                        one = board._replace(tiles=tuple(tiles))
                        if solver.meet([one], Value(0, length), budget)[0]:
                            return solver.solve(one, self.settings.new_budget())
                length += 1
        return Result(UNPROVEN, "search", lower_bound=length)

    def _with_line(
        self, board: TileBoard, result: Result, budget: Budget, seconds: float
    ) -> Result:
        """An unproven result, with the line of one numbering. Its search had so many seconds."""
        with budget.running():
            ordinary, numbered, bound = self._numberings.matched(board)
        searches = self._any_size(ordinary)
        if self.puzzle.is_provable(self._size):
            [found] = searches.with_lines([(numbered, result, seconds)])
        else:
            [found] = searches.solve_all([numbered], [budget])
        line = list(found.line or ())
        boards = accumulate(line, self.puzzle.apply, initial=board)
        length = next(n for n, reached in enumerate(boards) if self.puzzle.is_finished(reached))
        bound = max(bound, result.lower_bound or 0)
        if length == bound:
            return Result(OPTIMAL, found.source, length, line[:length])
        return Result(UNPROVEN, found.source, length, line[:length], bound)

    def solve_all(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        share = 1 if self.puzzle.is_provable(self._size) else _EXACT_SHARE
        sharers = Counter(budgets)
        seconds = [budget.seconds_left / sharers[budget] for budget in budgets]
        part_of = {budget: budget.part(share * budget.seconds_left) for budget in sharers}
        results = self._search(boards, [part_of[budget] for budget in budgets])
        return [
            result if result.status == OPTIMAL else self._with_line(board, result, budget, allowed)
            for board, result, budget, allowed in zip(
                boards, results, budgets, seconds, strict=True
            )
        ]

    def solve_with_options(self, board: TileBoard, budget: Budget) -> tuple[Result, list[Result]]:
        own, moves = self.solve(board, budget), self.puzzle.moves(board)
        options = [Result(UNPROVEN, "search")] * len(moves)
        if own.status == OPTIMAL and own.distance is not None:
            # Going back to the board is a line of one move more, so only shorter ones are sought.
            after = [self.puzzle.apply(board, move) for move in moves]
            options = self._search(after, [budget] * len(after), own.distance)
        searches = self._any_size(self._numberings.ordinary[0])
        return searches.reconciled(own, dict(zip(moves, options, strict=True)))

    def meet(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        results = self._search(boards, [budget] * len(boards), value.moves)
        return [result.meets(value) for result in results]

    def best_moves(self, board: TileBoard, value: Value, budget: Budget) -> list[Move]:
        if self._two_way is None:
            return super().best_moves(board, value, budget)
        stored = self._two_way.best_moves(self._frame.stored(board.tiles), budget)
        best = self._frame.restored_line(stored)
        return [move for move in self.puzzle.moves(board) if move in best]

    def count_solutions(self, board: TileBoard, value: Value, budget: Budget) -> int:
        if self._two_way is None:
            return super().count_solutions(board, value, budget)
        return self._two_way.count_solutions(self._frame.stored(board.tiles), budget)
