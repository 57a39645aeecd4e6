"""What every solver provides. Everything above the solvers is written against this.

A solver must give `solve_all`. The other questions follow from it, and a solver overrides them
only where it knows a faster way.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import compress
from typing import Any, Generic, NamedTuple

from ...data.errors import InvalidBoard
from ...data.notation import Board, Move
from ...data.puzzle import Fields, Puzzle, Value
from ...data.runtime.budget import Budget, OutOfBudget
from ..answer import INVALID, UNPROVEN, Answer
from ..settings import Settings
from .bulk_table import BulkTable

_BYTES_A_BOARD = 1000  # a tuple of 100 tiles, and its entry in a dict
_REMEMBERED_BOARDS = 1 << 16  # lines that part soon meet again, so the latest boards are enough


class Result(NamedTuple):
    """What a solver found. `line` may be None where only the distance was asked for."""

    status: str
    source: str | None = None
    distance: int | None = None  # of the best line found
    line: Sequence[Move] | None = None
    lower_bound: int | None = None  # if unproven: on the moves of a line with `leftover_bound`
    leftover: int = 0
    leftover_bound: int = 0
    error: str | None = None

    @property
    def value(self) -> Value | None:
        """The value of the best line found, if any was."""
        return None if self.distance is None else Value(self.leftover, self.distance)

    @property
    def bound(self) -> Value | None:
        """For an unproven result, a value that no line betters."""
        return (
            Value(self.leftover_bound, self.lower_bound or 0) if self.status == UNPROVEN else None
        )

    def fields(self, puzzle: Puzzle[Any]) -> Fields:
        """The fields of its `Answer` that do not depend on the board."""
        return {
            "puzzle": puzzle.name,
            "status": self.status,
            "distance": self.distance,
            "source": self.source,
            "error": self.error,
            "metric": puzzle.metric,
        }

    def attains(self, value: Value) -> bool:
        """Whether the optimum is `value`, a known lower bound. Raises `OutOfBudget` if unknown."""
        if self.value != value and self.bound is not None and self.bound <= value:
            raise OutOfBudget
        return self.value == value


class Solver(ABC, Generic[Board]):
    """Finds proven answers for one puzzle, under one call's options.

    Methods that return a `Result` say `unproven` when the budget ends. The others, which are given
    a board's proven value, raise `OutOfBudget`.
    """

    def __init__(self, puzzle: Puzzle[Board], settings: Settings) -> None:
        self.puzzle, self.settings = puzzle, settings

    @abstractmethod
    def solve_all(
        self, boards: Sequence[Board], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        """A result for each board, in order. No proven one depends on the number of threads."""

    def new_budget(self, board: Board) -> Budget:
        """The budget for one question about a board."""
        return self.settings.new_budget()

    def is_lookup(self, board: Board, onward: bool) -> bool:
        """Whether a table in memory answers for a board at once, with nothing to load or search.

        With `onward`, it must do so for every board that moves lead to. A server asks this on the
        thread that serves all clients, so the call itself must never wait.
        """
        return False

    def bulk_table(self, board: Board, count: int = 1) -> BulkTable | None:
        """The table for arrays of boards of this shape, if it is worth having for `count`."""
        return None

    def solve(self, board: Board, budget: Budget, moves: bool = True) -> Result:
        """The result for one board. A board that this solver can't take is an error."""
        [result] = self.solve_all([board], [budget], moves)
        if result.status == INVALID:
            raise InvalidBoard(result.error)
        return result

    def solve_with_options(self, board: Board, budget: Budget) -> tuple[Result, list[Result]]:
        """The result for a board, and for the board after each of `puzzle.moves`."""
        result = self.solve(board, budget)
        after = [self.puzzle.apply(board, move) for move in self.puzzle.moves(board)]
        return result, self.solve_all(after, [budget] * len(after))

    def attains(self, boards: Sequence[Board], value: Value, budget: Budget) -> list[bool]:
        """For each board, whether its optimum equals `value`, a known lower bound."""
        results = self.solve_all(boards, [budget] * len(boards), moves=False)
        return [result.attains(value) for result in results]

    def moves_to_try(self, board: Board) -> Sequence[Move]:
        """`puzzle.moves`; or raise `OutOfBudget` where they are too many even to list."""
        return self.puzzle.moves(board)

    def best_moves(self, board: Board, value: Value, budget: Budget) -> list[Move]:
        """The moves that begin an optimal line, in the order of `puzzle.moves`."""
        if not value.moves:
            return []
        moves = self.moves_to_try(board)
        after = [self.puzzle.apply(board, move) for move in moves]
        return list(compress(moves, self.attains(after, value.after_move(), budget)))

    def count_solutions(self, board: Board, value: Value, budget: Budget) -> int:
        """The number of optimal lines. It follows best moves a layer at a time, adding up ways."""
        ways = Counter([board])
        while value.moves:
            onward = Counter[Board]()
            for reached, count in ways.items():
                with budget.running():
                    budget.require(len(onward) * _BYTES_A_BOARD)
                    for move in self.best_moves(reached, value, budget):
                        onward[self.puzzle.apply(reached, move)] += count
            ways, value = onward, value.after_move()
        return ways.total()

    def count_each(
        self, boards: Sequence[Board], values: Sequence[Value], budget: Budget
    ) -> list[int | None]:
        """`count_solutions` of a board and of boards that it leads to; None past the limit."""
        counts: list[int | None] = [None] * len(boards)
        with suppress(OutOfBudget):
            for number, (board, value) in enumerate(zip(boards, values, strict=True)):
                counts[number] = self.count_solutions(board, value, budget)
        return counts

    def win_chances(
        self, boards: Sequence[Board], values: Sequence[Value], budget: Budget
    ) -> list[float | None]:
        """As `count_each`, the chance that random play leaves as little, if the puzzle has it."""
        raise NotImplementedError

    def solutions(self, board: Board, value: Value, budget: Budget) -> Iterator[tuple[Move, ...]]:
        """Every optimal line, as it is found."""
        best_moves = lru_cache(_REMEMBERED_BOARDS)(partial(self.best_moves, budget=budget))
        waiting: list[tuple[Board, Value, tuple[Move, ...]]] = [(board, value, ())]
        while waiting:
            with budget.running():
                budget.require()
                board, value, line = waiting.pop()
                for move in reversed(best_moves(board, value)):
                    after = self.puzzle.apply(board, move)
                    waiting.append((after, value.after_move(), (*line, move)))
            if not value.moves:
                yield line

    def fields(
        self, board: Board, result: Result, moves: bool = True, with_board: bool = True
    ) -> Fields:
        """The fields of a result's `Answer`. Spelling the board or the moves may be left out."""
        puzzle, line = self.puzzle, result.line if moves else None
        return {
            **result.fields(puzzle),
            "board": puzzle.format(board) if with_board else None,
            "moves": None if line is None else puzzle.write_line(board, line),
            **puzzle.facts(board, result.value, result.bound),
        }

    def answer(self, board: Board, result: Result, moves: bool = True) -> Answer:
        """A result in the user's notation."""
        return Answer(**self.fields(board, result, moves), notation=self.puzzle.notation_name)
