"""Ask a further question about each of many solved boards, on every core."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from ...data.runtime.budget import Budget
from ...data.runtime.watchdog import watched
from ...data.tiles.puzzle import MAX_FULL_CELLS, TilePuzzle
from ..solving.parts import solver_for
from ..solving.solver import Solver
from .questions import Solved

Reply = TypeVar("Reply")


def _suits_a_thread(solved: Solved) -> bool:
    """Whether a board's searches are compiled, and need next to no memory.

    Any other either holds the interpreter's lock, or uses the cores and the memory by itself.
    """
    puzzle, board = solved.question.solver.puzzle, solved.question.board
    if board is None or not isinstance(puzzle, TilePuzzle):
        return False
    return len(board.tiles) > MAX_FULL_CELLS and puzzle.is_provable(board.size)


def _on_one_thread(solver: Solver[Any]) -> Solver[Any]:
    settings = copy.copy(solver.settings)
    settings.jobs = 1
    return solver_for(solver.puzzle, settings)


def follow_up(
    ask: Callable[[int, Solved], Reply], outcomes: Sequence[Solved], jobs: int
) -> list[Reply]:
    """`ask(number, solved)` for each outcome, in order, within what is left of its budget."""
    numbers = [number for number, solved in enumerate(outcomes) if _suits_a_thread(solved)]
    narrowed = cache(_on_one_thread)

    def ask_on_thread(number: int, budget: Budget) -> Reply:
        question, result, _ = outcomes[number]
        question = question._replace(solver=narrowed(question.solver))
        return ask(number, Solved(question, result, budget))

    replies: dict[int, Reply] = {}
    if len(numbers) >= jobs > 1:
        budgets = [outcomes[number].budget for number in numbers]
        replies = dict(zip(numbers, watched(ask_on_thread, numbers, budgets, jobs), strict=True))
    return [replies[n] if n in replies else ask(n, solved) for n, solved in enumerate(outcomes)]
