"""Grade a move list, for any puzzle and metric."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate, compress, takewhile
from typing import Generic

from ...data.move_lists import Playback, other_readings
from ...data.notation import Board, Move
from ...data.puzzle import Puzzle, Value
from ...data.runtime.budget import Budget, OutOfBudget
from ...data.wording import counted, option
from ..answer import OPTIMAL, UNPROVEN, UNSOLVABLE, Verdict
from ..solving.solver import Result, Solver

LONGER, UNFINISHED, ILLEGAL = "longer", "unfinished", "illegal"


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


def notation_advice(played: Playback, text: str, must_finish: bool = True) -> str:
    """A clause that names another notation in which a failed list works, or else nothing."""
    for other in other_readings(played.puzzle, played.start, text):
        name = other.puzzle.notation_name
        if other.is_finished and must_finish:
            return solves_clause(name)
        if not must_finish:
            return f"; the list is legal with {option('notation', name)}"
    return ""


class Grader(Generic[Board]):
    """Grades lists for one board, whose own result is `best`."""

    def __init__(self, solver: Solver[Board], board: Board, best: Result, budget: Budget) -> None:
        self._solver, self._puzzle = solver, solver.puzzle
        self._board, self._best, self._budget = board, best, budget
        self._distance = best.distance if best.status == OPTIMAL else None

    def grade(self, played: Playback, text: str) -> Verdict:
        """The verdict on the list in `text`, without its `remaining`."""
        if played.claims_unsolvable:
            return self._grade_claim()
        line = self._puzzle.measured(self._board, played.moves)
        if played.fault is not None:
            length = len(line) + len(played.words) - len(played.moves)
            place = len(played.moves) + 1 if played.words else None
            reason = played.complaint + notation_advice(played, text)
            return Verdict(ILLEGAL, length, self._distance, place, reason)
        if played.is_finished:
            return self._grade_finished(played, line)
        wasted, where = self._first_wasted(played, line)
        reason = unfinished_reason(len(line), self._best.status == UNSOLVABLE)
        reason += notation_advice(played, text) or where
        return Verdict(UNFINISHED, len(line), self._distance, wasted, reason)

    def remaining(self, played: Playback, verdict: Verdict) -> int | None:
        """The proven distance from the last board that a list legally reaches."""
        if not played.moves:
            return self._distance
        if verdict.verdict == OPTIMAL:
            return 0
        result = self._solver.solve(played.end, self._budget, moves=False)
        return result.distance if result.status == OPTIMAL else None

    def _grade_claim(self) -> Verdict:
        if self._best.status == UNSOLVABLE:
            return Verdict(OPTIMAL, 0, None, None, "the board is unsolvable, as the reply says")
        if self._best.value is None:
            reason = "the reply says unsolvable, but a limit came before the proof"
            return Verdict(UNPROVEN, 0, None, None, reason)
        line = self._puzzle.describe(self._best.value)
        reason = f"the reply says unsolvable, but there is a line of {line}"
        return Verdict(UNFINISHED, 0, self._distance, None, reason)

    def _grade_finished(self, played: Playback, line: list[Move]) -> Verdict:
        value, known = Value(self._puzzle.leftover(played.end), len(line)), self._best.value
        takes = finished_reason(self._puzzle, value)
        if value == (self._best.bound or known):
            return Verdict(OPTIMAL, len(line), len(line), None, takes)
        if known is None or value <= known:
            reason = f"{takes}, but a limit came before the proof"
            return Verdict(UNPROVEN, len(line), None, None, reason)
        wasted, where = self._first_wasted(played, line)
        reason = finished_reason(self._puzzle, value, known) + where
        verdict = UNFINISHED if value.leftover > known.leftover else LONGER
        return Verdict(verdict, len(line), self._distance, wasted, reason)

    def _first_wasted(self, played: Playback, line: list[Move]) -> tuple[int | None, str]:
        """The first written move that no optimal line makes, if proven; and a clause on it."""
        if self._best.status != OPTIMAL or self._best.value is None:
            return None, ""
        try:
            steps = self._optimal_steps(line, self._best.value)
        except OutOfBudget:
            return None, ""
        for number, move in enumerate(played.moves, 1):
            steps -= len(self._puzzle.steps(self._board, move))
            if steps < 0:
                return number, wasted_clause(number, played.words[number - 1])
        return None, ""

    def _optimal_steps(self, line: list[Move], best: Value) -> int:
        """How many of a line's first steps some optimal line makes too."""
        puzzle = self._puzzle
        boards = list(accumulate(line[: best.moves], puzzle.apply, initial=self._board))

        def is_lost(played: int) -> bool:
            rest = Value(best.leftover, best.moves - played)
            return not self._solver.meet([boards[played]], rest, self._budget)[0]

        # Once no optimal line remains, none comes back, so a binary search finds the place.
        good = bisect_left(range(len(boards)), True, 1, key=is_lost) - 1
        steps = sum(len(puzzle.steps(self._board, move)) for move in line[:good])
        if good < min(len(line), best.moves):
            rest = Value(best.leftover, best.moves - good)
            steps += self._shared_steps(boards[good], rest, line[good])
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
        are_best = self._solver.meet(after, value.after_move(), self._budget)
        return max(map(shared, compress(rivals, are_best)), default=0)
