"""Hints, best moves and counts, for any puzzle and metric."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...data.notation import Board
from ...data.puzzle import Fields, Value
from ...data.runtime.budget import Budget, OutOfBudget
from ..answer import OPTIMAL, UNPROVEN, UNSOLVABLE, Answer, Hint, HintOption
from .solver import Result, Solver


def counted_answers(
    solver: Solver[Board],
    boards: Sequence[Board],
    results: Sequence[Result],
    budget: Budget,
    moves: bool = True,
) -> list[Answer]:
    """Answers with their numbers of solutions. One whose count a limit stops is unproven."""
    values = {n: r.value for n, r in enumerate(results) if r.status == OPTIMAL and r.value}
    found = solver.count_each([boards[n] for n in values], list(values.values()), budget)
    counts, answers = dict(zip(values, found, strict=True)), []
    for number, (board, result) in enumerate(zip(boards, results, strict=True)):
        count = 0 if result.status == UNSOLVABLE else counts.get(number)
        if result.status == OPTIMAL and count is None:
            bounds: Fields = {"lower_bound": result.distance, "leftover_bound": result.leftover}
            result = result._replace(status=UNPROVEN, **bounds)
        answer = solver.answer(board, result, moves)
        answers.append(replace(answer, solutions=count, is_counted=True))
    return answers


def _merit(result: Result) -> tuple[bool, bool, Value, bool]:
    """What orders the options of a hint: known lines by their value, then the rest."""
    value = result.value or Value(0, 0)
    return result.status == UNSOLVABLE, result.value is None, value, result.status != OPTIMAL


def hint(solver: Solver[Board], board: Board, budget: Budget, solutions: bool) -> Hint:
    """A board's answer, and every legal move with the answer after it, best first."""
    puzzle = solver.puzzle
    result, results = solver.solve_with_options(board, budget)
    ranked = sorted(
        zip(puzzle.moves(board), results, strict=True), key=lambda pair: _merit(pair[1])
    )
    boards = [board, *(puzzle.apply(board, move) for move, _ in ranked)]
    results = [result, *(after for _, after in ranked)]
    if solutions:
        own, *answers = counted_answers(solver, boards, results, budget)
    else:
        own, *answers = map(solver.answer, boards, results)
    best = result.value.after_move() if result.status == OPTIMAL and result.value else None
    options = [
        HintOption(puzzle.notation.write(board, move), answer, bool(best) and after.value == best)
        for (move, after), answer in zip(ranked, answers, strict=True)
    ]
    return Hint(own, options)


def best_move_names(
    solver: Solver[Board], board: Board, result: Result, budget: Budget
) -> list[str] | None:
    """Every optimal first move. None where there is no solution, or a limit left one in doubt."""
    if result.status != OPTIMAL or result.value is None:
        return None
    try:
        moves = solver.best_moves(board, result.value, budget)
    except OutOfBudget:
        return None
    return [solver.puzzle.notation.write(board, move) for move in moves]
