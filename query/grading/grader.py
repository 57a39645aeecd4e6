"""Grade a move list, for any puzzle and metric."""

from __future__ import annotations

from bisect import bisect_left
from functools import reduce
from itertools import accumulate, compress, takewhile
from typing import Generic

from ...data.notation import Board, Move
from ...data.playback import Playback, Span
from ...data.puzzle import Puzzle, Value
from ...data.runtime.budget import Budget, OutOfBudget
from ...data.wording import counted, option
from ..answer import (
    ILLEGAL,
    LONGER,
    OPTIMAL,
    UNFINISHED,
    UNPROVEN,
    UNREADABLE,
    UNSOLVABLE,
    VERDICTS,
)
from ..solvers.solver import Result, Solver
from .move_lists import other_readings, play
from .verdict import Verdict


def unfinished_reason(length: int, is_unsolvable: bool) -> str:
    """The words for a legal list that stops short of the goal."""
    reason = f"after {counted(length, 'move')} the goal is not reached"
    if is_unsolvable:
        reason += ", and no list can reach it: the board is unsolvable"
    return reason


def finished_reason(puzzle: Puzzle[Board], value: Value, better: Value | None = None) -> str:
    """The words for a finished list, and for how it compares with a better line."""
    takes = f"it takes {puzzle.describe(value)}"
    if better is None:
        return takes
    excess = value.leftover - better.leftover or value.moves - better.moves
    return f"{takes}, {excess:,} more than a line of {puzzle.describe(better)}"


def wasted_clause(number: int, word: str) -> str:
    """A clause that names the first wasted move."""
    return f"; move {number} ({word}) is the first that no best line makes"


def solves_clause(notation: str) -> str:
    """A clause that names the notation in which a failed list works."""
    return f"; the list does solve the board with {option('notation', notation)}"


def goal_clause(name: str) -> str:
    """A clause that names the goal that an unfinished list does reach."""
    return f"; the list does solve the board with {option('goal', name)}"


def _goal_advice(played: Playback) -> str:
    goals = played.puzzle.named_goals(played.start) if played.moves else {}
    return next((goal_clause(name) for name, goal in goals.items() if goal == played.end), "")


def notation_advice(played: Playback, span: Span, must_finish: bool = True) -> str:
    """A clause that names another notation in which a failed list works, or else nothing."""
    for other in other_readings(played.puzzle, played.start, span):
        name = other.puzzle.notation_name
        if other.is_finished and must_finish:
            return solves_clause(name)
        if other.fault is None and not must_finish:
            return f"; the list is legal with {option('notation', name)}"
    return ""


class Grader(Generic[Board]):
    """Grades lists for one board, whose own result is `best`."""

    def __init__(self, solver: Solver[Board], board: Board, best: Result, budget: Budget) -> None:
        self._solver, self._puzzle = solver, solver.puzzle
        self._board, self._best, self._budget = board, best, budget
        self._distance = best.distance if best.status == OPTIMAL else None

    def read(self, span: Span) -> Playback:
        """An answer played out. Under `auto`, that is in the notation with the best verdict.

        Of illegal readings the best stays legal longest. The first notation wins a tie.
        """
        played = play(self._puzzle, self._board, span)
        if not self._puzzle.is_auto or self._verdict_of(played) == OPTIMAL:
            return played

        def badness(reading: Playback) -> tuple[int, int]:
            legal_moves = len(reading.moves) if reading.fault else 0
            return VERDICTS.index(self._verdict_of(reading)), -legal_moves

        return min([played, *other_readings(self._puzzle, self._board, span)], key=badness)

    def grade(self, played: Playback, span: Span, with_remaining: bool = False) -> Verdict:
        """The verdict on a reading of an answer. Its `remaining` may cost a search."""
        name, line = self._verdict_of(played), self._puzzle.measured(self._board, played.moves)
        bad_move, reason = self._explain(name, played, line, span)
        is_solution = name == OPTIMAL and not played.claims_unsolvable
        return Verdict(
            name,
            len(line) + len(played.words) - len(played.moves),
            len(line) if is_solution else self._distance,
            bad_move,
            reason,
            remaining=self.remaining(played, name) if with_remaining else None,
            readable=played.is_readable,
            notation=played.puzzle.notation_name,
            read_as=played.spelled or None,
        )

    def remaining(self, played: Playback, verdict: str) -> int | None:
        """The proven distance from the last board that a list legally reaches."""
        if not played.moves:
            return self._distance
        if verdict == OPTIMAL:
            return 0
        result = self._solver.solve(played.end, self._budget, moves=False)
        return result.distance if result.status == OPTIMAL else None

    def _value_of(self, played: Playback) -> Value:
        length = len(self._puzzle.measured(self._board, played.moves))
        return Value(self._puzzle.leftover(played.end), length)

    def _verdict_of(self, played: Playback) -> str:
        """The verdict alone, which takes no search."""
        known = self._best.value
        if played.fault is not None:
            return ILLEGAL if played.is_readable else UNREADABLE
        if played.claims_unsolvable:
            if self._best.status == UNSOLVABLE:
                return OPTIMAL
            return UNPROVEN if known is None else UNFINISHED
        if not played.is_finished:
            return UNFINISHED
        value = self._value_of(played)
        if value == (self._best.bound or known):
            return OPTIMAL
        if known is None or value <= known:
            return UNPROVEN
        return UNFINISHED if value.leftover > known.leftover else LONGER

    def _explain(
        self, verdict: str, played: Playback, line: list[Move], span: Span
    ) -> tuple[int | None, str]:
        """The first bad move, and the reason for a verdict."""
        if played.claims_unsolvable:
            return None, self._claim_reason(verdict)
        if verdict in (ILLEGAL, UNREADABLE):
            place = len(played.moves) + 1 if played.words else None
            return place, self._complaint(played, line) + notation_advice(played, span)
        value = Value(self._puzzle.leftover(played.end), len(line))
        if verdict in (OPTIMAL, UNPROVEN):
            doubt = ", but a limit came before the proof" if verdict == UNPROVEN else ""
            return None, finished_reason(self._puzzle, value) + doubt
        wasted, where = self._first_wasted(played, line)
        if played.is_finished:
            return wasted, finished_reason(self._puzzle, value, self._best.value) + where
        reason = unfinished_reason(len(line), self._best.status == UNSOLVABLE)
        return wasted, reason + (notation_advice(played, span) or _goal_advice(played) or where)

    def _claim_reason(self, verdict: str) -> str:
        if verdict == OPTIMAL:
            return "the board is unsolvable, as the reply says"
        if self._best.value is None:
            return "the reply says unsolvable, but a limit came before the proof"
        line = self._puzzle.describe(self._best.value)
        return f"the reply says unsolvable, but there is a line of {line}"

    def _complaint(self, played: Playback, line: list[Move]) -> str:
        """The words for an illegal move, or for why the reply is unreadable."""
        return played.complaint

    def _first_wasted(self, played: Playback, line: list[Move]) -> tuple[int | None, str]:
        """The first written move that no optimal line makes, if proven; and a clause on it."""
        if self._best.status != OPTIMAL or self._best.value is None:
            return None, ""
        try:
            good = self._optimal_moves(line, self._best.value)
            steps = self._optimal_steps(line, good, self._best.value)
        except OutOfBudget:
            return None, ""
        for number, move in enumerate(played.moves, 1):
            steps -= len(self._puzzle.steps(self._board, move))
            if steps < 0:
                return number, self._wasted_clause(played, number, good)
        return None, ""

    def _wasted_clause(self, played: Playback, written: int, good: int) -> str:
        """A clause on the written move of this number, which follows `good` moves of the metric."""
        return wasted_clause(written, played.words[written - 1])

    def _optimal_moves(self, line: list[Move], best: Value) -> int:
        """How many of a line's first moves some optimal line makes too."""
        boards = list(accumulate(line[: best.moves], self._puzzle.apply, initial=self._board))

        def is_lost(played: int) -> bool:
            rest = Value(best.leftover, best.moves - played)
            return not self._solver.attains([boards[played]], rest, self._budget)[0]

        # Once no optimal line remains, none comes back, so a binary search finds the place.
        return bisect_left(range(len(boards)), True, 1, key=is_lost) - 1

    def _optimal_steps(self, line: list[Move], good: int, best: Value) -> int:
        """How many of a line's first steps some optimal line makes, given that `good` moves are."""
        steps = sum(len(self._puzzle.steps(self._board, move)) for move in line[:good])
        if good < min(len(line), best.moves):
            board = reduce(self._puzzle.apply, line[:good], self._board)
            steps += self._shared_steps(board, Value(best.leftover, best.moves - good), line[good])
        return steps

    def _shared_steps(self, board: Board, value: Value, wrong: Move) -> int:
        """How far a wrong move goes along with a best one, as the run `R3` does with `R2`."""
        puzzle, steps = self._puzzle, self._puzzle.steps(board, wrong)

        def shared(move: Move) -> int:
            pairs = zip(steps, puzzle.steps(board, move), strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        moves = self._solver.moves_to_try(board)
        rivals = [move for move in moves if move != wrong and shared(move)]
        after = [puzzle.apply(board, move) for move in rivals]
        are_best = self._solver.attains(after, value.after_move(), self._budget)
        return max(map(shared, compress(rivals, are_best)), default=0)
