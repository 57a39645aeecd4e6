"""Put boards in order from easy to hard."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any

from ...data.errors import LimitReached
from ...data.runtime.pieces import spans
from ...data.wording import option
from ..answer import UNPROVEN, Answer
from ..settings import more_budget
from ..solvers.analysis import Counts, counted_answers
from ..solvers.solver import Solver

#: The boards that are solved together: enough for every thread, and few budgets to hold.
_AT_ONCE = 1024


def _answers(solver: Solver[Any], boards: list[Any], counts: Counts) -> Iterator[Answer]:
    for span in spans(len(boards), _AT_ONCE):
        budgets = list(map(solver.new_budget, boards[span]))
        results = solver.solve_all(boards[span], budgets, moves=False)
        for board, result, budget in zip(boards[span], results, budgets, strict=True):
            yield from counted_answers(solver, [board], [result], budget, counts, moves=False)


def _difficulty(answer: Answer, field: str) -> tuple[float, float]:
    """What a board is sorted by. Where a count is equal, the farther board is the harder."""
    if answer.status == UNPROVEN:
        raise LimitReached(
            f"{option('sort', field)}: a limit came before the proof for {answer.board}; "
            f"{more_budget()}"
        )
    distance = math.inf if answer.distance is None else answer.distance
    return (0 if field == "distance" else -(getattr(answer, field) or 0)), distance


def easiest_first(solver: Solver[Any], boards: Iterable[Any], field: str) -> Iterator[Any]:
    """The boards by `distance` rising, or by `solutions` or `win_chance` falling."""
    boards = list(boards)
    counts = Counts(*(name == field for name in Counts._fields))
    keys = [_difficulty(answer, field) for answer in _answers(solver, boards, counts)]
    yield from (boards[number] for number in sorted(range(len(boards)), key=keys.__getitem__))
