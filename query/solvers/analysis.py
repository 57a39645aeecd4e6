"""Hints, best moves and counts, for any puzzle and metric."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from ...data.notation import Board, Move
from ...data.puzzle import Fields, Value
from ...data.runtime.budget import Budget, OutOfBudget
from ..answer import OPTIMAL, UNPROVEN, UNSOLVABLE, Answer, Hint, HintOption
from .solver import Result, Solver

_WITHOUT_LINES: Fields = {"solutions": 0, "win_chance": 0.0}


class Detour(Sequence[Move]):
    """An option's line: a few moves, then the line of the hint's own board without its first few.

    Hundreds of options may share a line of thousands of moves, which is so spelled only once.
    """

    def __init__(self, head: list[Move], own_line: list[Move], skipped: int) -> None:
        self.head, self.own_line, self.skipped = head, own_line, min(skipped, len(own_line))

    def __len__(self) -> int:
        return len(self.head) + len(self.own_line) - self.skipped

    def __iter__(self) -> Iterator[Move]:
        return chain(self.head, islice(self.own_line, self.skipped, None))

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]


class Counts(NamedTuple):
    """What an answer is to say of all of its optimal lines: their number, and their chance."""

    solutions: bool = False
    win_chance: bool = False

    @property
    def field_names(self) -> tuple[str, ...]:
        """The fields of an answer that hold them."""
        counted = ("solutions", "solutions_text") if self.solutions else ()
        return (*counted, "win_chance") if self.win_chance else counted


def counted_answers(
    solver: Solver[Board],
    boards: Sequence[Board],
    results: Sequence[Result],
    budget: Budget,
    counts: Counts,
    moves: bool = True,
) -> list[Answer]:
    """Answers with the counts that are asked for. One whose count a limit stops is unproven."""
    values = {n: r.value for n, r in enumerate(results) if r.status == OPTIMAL and r.value}
    counters: Fields = {"solutions": solver.count_each, "win_chance": solver.win_chances}
    asked = [name for name in counters if getattr(counts, name)]
    found: list[Fields] = [{} for _ in boards]
    for name in asked:
        each = counters[name]([boards[n] for n in values], list(values.values()), budget)
        for number, count in zip(values, each, strict=True):
            found[number][name] = count
    answers = []
    for board, result, fields in zip(boards, results, found, strict=True):
        if result.status == UNSOLVABLE:
            fields = {name: _WITHOUT_LINES[name] for name in asked}
        elif None in fields.values():
            bounds: Fields = {"lower_bound": result.distance, "leftover_bound": result.leftover}
            result = result._replace(status=UNPROVEN, **bounds)
        if fields.get("solutions") is not None:  # since JavaScript would round a large number
            fields["solutions_text"] = str(fields["solutions"])
        answer = solver.answer(board, result, moves)
        answers.append(replace(answer, **fields, asked=counts.field_names))
    return answers


def _merit(result: Result) -> tuple[bool, bool, Value, bool]:
    """What orders the options of a hint: known lines by their value, then the rest."""
    value = result.value or Value(0, 0)
    return result.status == UNSOLVABLE, result.value is None, value, result.status != OPTIMAL


def hint(solver: Solver[Board], board: Board, budget: Budget, counts: Counts) -> Hint:
    """A board's answer, and every legal move with the answer after it, best first."""
    puzzle = solver.puzzle
    result, results = solver.solve_with_options(board, budget)
    ranked = sorted(
        zip(puzzle.moves(board), results, strict=True), key=lambda pair: _merit(pair[1])
    )
    boards = [board, *(puzzle.apply(board, move) for move, _ in ranked)]
    results = [result, *(after for _, after in ranked)]
    heads = [r._replace(line=r.line.head) if isinstance(r.line, Detour) else r for r in results]
    if any(counts):
        own, *answers = counted_answers(solver, boards, heads, budget, counts)
    else:
        own, *answers = map(solver.answer, boards, heads)
    for number, (_, after) in enumerate(ranked):
        if isinstance(after.line, Detour):
            head, rest = answers[number].moves or (), (own.moves or ())[after.line.skipped :]
            answers[number] = replace(answers[number], moves=head + rest)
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
