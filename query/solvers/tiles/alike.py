"""Solve for a goal in which some tiles are alike, without a full table.

Positions times numberings is about the number of ordinary boards. So where numberings are many,
positions are few enough to search from both ends; and where they are few, each is searched as an
ordinary board. If neither ends in time, one good numbering gives a line.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from ....data.notation import Move
from ....data.puzzle import Value
from ....data.registry import make_rules
from ....data.runtime.budget import Budget, off_the_clock
from ....data.runtime.watchdog import watched
from ....data.table_spec import TableSpec
from ....data.tiles.board import Size, TileBoard
from ....data.tiles.goal import Frame
from ....data.tiles.puzzle import TilePuzzle
from ...answer import OPTIMAL, UNPROVEN
from ...settings import Settings
from ..solver import Result, Solver
from .goal_tables import account_of, goal_table, seconds_to_earn
from .numbered_search import NumberedSearch, OrdinarySolver
from .numberings import Numberings
from .two_way import TwoWaySearch

if TYPE_CHECKING:
    from .coarse_tables import CoarseTable

#: Where no proof is expected, the exact search has this part of the time, and beams the rest.
_EXACT_SHARE = 0.6
#: Where the tables of coarser goals are yet to be built, a search leaves them the rest of its time.
_SHARE_WITHOUT_TABLES = 0.25
#: Where they are built, a board that is solved in this much memory, which takes some hundredths of
#: a second, does not call for them.
_MEMORY_WITHOUT_TABLES = 4 << 20


@lru_cache(maxsize=2)  # since each may hold hundreds of megabytes
def _two_way_search(name: str, metric: str, stored_goal: TileBoard) -> TwoWaySearch:
    """The search that all goals share which differ from this one only in their labels."""
    rules = cast(TilePuzzle, make_rules(name, {"metric": metric}))
    return TwoWaySearch(rules.with_goal(stored_goal), stored_goal.size)


class AlikeSolver(Solver[TileBoard]):
    """Solvable boards of one shape."""

    puzzle: TilePuzzle

    def __init__(
        self,
        puzzle: TilePuzzle,
        settings: Settings,
        size: Size,
        ordinary: Callable[[TilePuzzle, Settings], OrdinarySolver],
    ) -> None:
        """`ordinary` makes the solver of the same puzzle for a goal without alike tiles."""
        super().__init__(puzzle, settings)
        self._size, self._frame, self._ordinary = size, puzzle.frame(size), ordinary
        self._two_way = None
        #: The full tables of coarser goals that would bound the search, with their frames.
        self._coarser: dict[TableSpec, Frame] = {}
        has_own_table = puzzle.table_for(size) is not None  # so its positions are few
        if has_own_table or not puzzle.has_few_numberings(size):
            stored_goal = puzzle.goal_of(size).stored(self._frame)
            self._two_way = _two_way_search(puzzle.name, puzzle.metric, stored_goal)
            for rules in () if has_own_table else puzzle.coarser(size):
                if table := rules.table_for(size):
                    self._coarser[table] = rules.frame(size)
        self._uses_tables = False

    @cached_property
    def _numberings(self) -> Numberings:
        with off_the_clock():
            return Numberings(self.puzzle, self._size)

    @cached_property
    def _numbered_search(self) -> NumberedSearch:
        with off_the_clock():
            solvers = [self._ordinary(rules, self.settings) for rules in self._numberings.ordinary]
            return NumberedSearch(self._numberings, solvers)

    def _tables(self) -> list[CoarseTable]:
        """The coarser goals' tables, once a board has called for them. `goal_tables` keeps them."""
        if not self._uses_tables:
            return []
        with off_the_clock():
            from .coarse_tables import CoarseTable

            coarser = self._coarser.items()
            return [
                CoarseTable(goal_table(self.settings, table), frame) for table, frame in coarser
            ]

    @contextmanager
    def _without_tables(self, budget: Budget) -> Iterator[Budget]:
        """The part of a budget that a search may spend before it calls for the tables."""
        seconds = sum(seconds_to_earn(self.settings, table) for table in self._coarser)
        if seconds == math.inf:  # they may not be built
            part = budget.part()
        elif seconds:
            part = budget.part(min(seconds, _SHARE_WITHOUT_TABLES * budget.seconds_left))
        else:
            part = budget.part()
            part.memory = min(budget.memory, _MEMORY_WITHOUT_TABLES)
        started = budget.seconds_used
        with budget.running():
            yield part
        for table in self._coarser:
            used = budget.seconds_used - started
            account_of(self.settings.path, table).spent += used / len(self._coarser)

    def _search(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], longest: int | None = None
    ) -> list[Result]:
        """Each board's result. It has no line if time runs out or its bound passes `longest`."""
        if (two_way := self._two_way) is None:
            threads = max(self.settings.jobs // len(boards), 1)
            numbered = partial(self._numbered_search.solve, longest=longest, jobs=threads)
            return watched(numbered, boards, budgets, self.settings.jobs)

        def solve(tables: list[CoarseTable], board: TileBoard, budget: Budget) -> Result:
            result = two_way.solve(self._frame.stored(board.tiles), tables, budget, longest)
            line = result.line and self._frame.restored_line(result.line)
            return result._replace(line=line, source="table+search" if tables else "search")

        results: list[Result] = []
        if self._coarser and not self._uses_tables:
            for board, budget in zip(boards, budgets, strict=True):
                with self._without_tables(budget) as part:
                    result = solve([], board, part)
                is_decided = result.status == OPTIMAL or (result.lower_bound or 0) - 1 == longest
                if not (is_decided or budget.is_spent()) and self._may_have_tables():
                    self._uses_tables = True
                    break
                results.append(result)
        rest, jobs = slice(len(results), None), self.settings.jobs
        return results + watched(partial(solve, self._tables()), boards[rest], budgets[rest], jobs)

    def _may_have_tables(self) -> bool:
        return all(seconds_to_earn(self.settings, table) < math.inf for table in self._coarser)

    def _with_line(
        self, board: TileBoard, result: Result, budget: Budget, seconds: float
    ) -> Result:
        """An unproven result, with the line of one numbering. Its search had so many seconds."""
        with budget.running():
            ordinary, numbered, bound = self._numberings.matched(board)
        searches = self._ordinary(ordinary, self.settings).any_size(self._size)
        if self.puzzle.expects_proof(self._size):
            [found] = searches.with_lines([(numbered, result, seconds)])
        else:
            found = searches.solve_quietly(numbered, budget)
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
        share = 1 if self.puzzle.expects_proof(self._size) else _EXACT_SHARE
        sharers = Counter(budgets)
        seconds = [budget.seconds_left / sharers[budget] for budget in budgets]
        part_of = {budget: budget.part(share * budget.seconds_left) for budget in sharers}
        results = self._search(boards, [part_of[budget] for budget in budgets])
        for n, result in enumerate(results):
            if result.status == UNPROVEN:
                results[n] = self._with_line(boards[n], result, budgets[n], seconds[n])
        return results

    def solve_with_options(self, board: TileBoard, budget: Budget) -> tuple[Result, list[Result]]:
        own, moves = self.solve(board, budget), self.puzzle.moves(board)
        options = [Result(UNPROVEN, "search")] * len(moves)
        if own.status == OPTIMAL and own.distance is not None:
            # Going back to the board is a line of one move more, so only shorter ones are sought.
            after = [self.puzzle.apply(board, move) for move in moves]
            options = self._search(after, [budget] * len(after), own.distance)
        searches = self._ordinary(self._numberings.ordinary[0], self.settings).any_size(self._size)
        return searches.reconciled(own, dict(zip(moves, options, strict=True)))

    def attains(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        results = self._search(boards, [budget] * len(boards), value.moves)
        return [result.attains(value) for result in results]

    def best_moves(self, board: TileBoard, value: Value, budget: Budget) -> list[Move]:
        if self._two_way is None:
            return super().best_moves(board, value, budget)
        stored = self._two_way.best_moves(self._frame.stored(board.tiles), self._tables(), budget)
        best = self._frame.restored_line(stored)
        return [move for move in self.puzzle.moves(board) if move in best]

    def count_solutions(self, board: TileBoard, value: Value, budget: Budget) -> int:
        if self._two_way is None:
            return super().count_solutions(board, value, budget)
        return self._two_way.count_solutions(
            self._frame.stored(board.tiles), self._tables(), budget
        )
