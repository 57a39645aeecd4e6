"""Review a move list: what each move cost, and what was best in its place."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Generic, NamedTuple

from ...data.notation import SINGLE, Board, Move
from ...data.playback import Playback, Span, illegal_reason
from ...data.puzzle import Value
from ...data.runtime.budget import Budget, OutOfBudget
from ...data.tiles.puzzle import TilePuzzle
from ..answer import OPTIMAL, UNPROVEN, UNSOLVABLE
from ..solvers.parts import solver_for
from ..solvers.solver import Result, Solver
from .grader import Grader, wasted_clause
from .shortcuts import Shortcut, best_together, find_shortcuts
from .steps import Review, ReviewStep, Stretch

#: Each stage may take this part of the time that is left, so that none starves those after it.
_STAGE_SHARE = 0.5
#: The review leaves the verdict a little time, to find the first bad move and what remains.
_REVIEW_SHARE = 0.9
#: Where proofs fail, lines are sought from this many boards. With more, each would be too poor.
_CHECKPOINTS = 8


def _share(budget: Budget, share: float = _STAGE_SHARE) -> Budget:
    return budget.part(share * budget.seconds_left)


class _Line(NamedTuple):
    """The best line known from a board: some moves, and then the line from where they lead."""

    value: Value
    moves: Sequence[Move]
    rest: _Line | None = None

    def preceded_by(self, moves: Sequence[Move]) -> _Line:
        """The line from the board that some moves lead here from."""
        if not moves:
            return self
        return _Line(Value(self.value.leftover, len(moves) + self.value.moves), moves, self)

    def all_moves(self) -> list[Move]:
        """The moves, to the end."""
        moves, line = list(self.moves), self
        while line.rest:
            line = line.rest
            moves += line.moves
        return moves


class _Reviewer(Generic[Board]):
    """What is known of each board along a line. Board `n` is the one after `n` moves."""

    def __init__(self, solver: Solver[Board], played: Playback, budget: Budget) -> None:
        self._solver, self._puzzle, self._budget = solver, played.puzzle, budget
        self._moves = self._puzzle.measured(played.start, played.moves)
        self._boards = list(accumulate(self._moves, self._puzzle.apply, initial=played.start))
        #: The proven values, with None for an unsolvable board.
        self._values: dict[Board, Value | None] = {}
        self._best_moves: dict[Board, list[Move]] = {}
        self._lines: dict[Board, _Line] = {}
        self._shortcuts: list[Shortcut] = []
        #: The number of moves before the first that forfeits a piece, if that is proven.
        self.moves_before_forfeit: int | None = None

    def study(self, start: Result) -> None:
        """Prove what the budget allows, and find good lines for the rest."""
        self._record(self._boards[0], start)
        if start.leftover and (start.status == OPTIMAL or start.leftover == start.leftover_bound):
            self._settle_leftovers(start.leftover, _share(self._budget))
        with suppress(OutOfBudget):
            if start.status != UNPROVEN:
                self._prove_forwards(_share(self._budget))
                return
        if isinstance(self._puzzle, TilePuzzle):
            self._shortcuts = find_shortcuts(self._puzzle, self._boards, _share(self._budget))
        self._solve_backwards()
        self._join_lines()

    def _settle_leftovers(self, fewest: int, budget: Budget) -> None:
        """Find the first move after which more than `fewest` pieces must stay, then the later ones.

        This searches in the `single` metric, where a move removes one piece. So no time goes on
        the fewest chains, or on every best move of the early boards, which are the hardest.
        """
        solver = solver_for(self._puzzle.in_metric(SINGLE), self._solver.settings)
        boards, lost = self._boards, set[int]()

        def is_lost(number: int) -> bool:
            value = Value(fewest, self._puzzle.leftover(boards[number]) - fewest)
            with suppress(OutOfBudget):  # a line is found far sooner than it is ruled out
                if solver.attains([boards[number]], value, _share(budget))[0]:
                    return False
                lost.add(number)
            return True

        first_lost = bisect_left(range(len(boards)), True, 1, key=is_lost)
        if first_lost in lost:
            self.moves_before_forfeit = first_lost - 1
        # The boards before the last good one borrow its line. The later ones are easiest last.
        for board in [boards[first_lost - 1], *reversed(boards[first_lost:])]:
            result = solver.solve(board, _share(budget))
            if self._puzzle.metric == SINGLE or result.status == UNSOLVABLE:
                self._record(board, result)
            elif result.line is not None:
                line = self._puzzle.measured(board, result.line)
                self._offer(board, _Line(Value(result.leftover, len(line)), line))
        if first_lost in lost and boards[first_lost - 1] in self._values:
            with suppress(OutOfBudget):
                self._prove_best_moves(boards[first_lost - 1], budget)

    def _record(self, board: Board, result: Result) -> None:
        if result.status != UNPROVEN:
            self._values[board] = result.value
        if result.value and result.line is not None:
            self._offer(board, _Line(result.value, result.line))

    def _offer(self, board: Board, line: _Line) -> None:
        if board not in self._lines or line.value < self._lines[board].value:
            self._lines[board] = line

    def _prove_best_moves(self, board: Board, budget: Budget) -> list[Move]:
        """Every best move of a board whose value is proven; or raise `OutOfBudget`."""
        if board not in self._best_moves:
            value = self._values[board]
            self._best_moves[board] = self._solver.best_moves(board, value, budget) if value else []
        return self._best_moves[board]

    def _prove_forwards(self, budget: Budget) -> None:
        """Prove each board's value from that of the board before; or raise `OutOfBudget`."""
        for board, move, after in zip(self._boards, self._moves, self._boards[1:], strict=False):
            value, best_moves = self._values[board], self._prove_best_moves(board, budget)
            if after in self._values:
                continue
            if value is None:
                self._values[after] = None
            elif move in best_moves:
                self._values[after] = value.after_move()
            elif isinstance(self._puzzle, TilePuzzle):  # a move can be undone, so it adds 1 at most
                [is_level] = self._solver.attains([after], value, budget)
                self._values[after] = value if is_level else Value(0, value.moves + 1)
            else:
                self._record(after, self._solver.solve(after, budget))
                if after not in self._values:
                    raise OutOfBudget

    def _solve_backwards(self) -> None:
        """Solve from the end, where boards are easy: each until a proof fails, and then a few."""
        number, stride = len(self._moves), 1
        while number > 0 and not self._budget.is_spent():
            board = self._boards[number]
            budget = _share(self._budget, 1 / min(number // stride + 1, _CHECKPOINTS))
            if board not in self._best_moves:
                self._record(board, self._solver.solve(board, budget))
            if board in self._values:
                with suppress(OutOfBudget):
                    self._prove_best_moves(board, budget)
            elif stride == 1:
                stride = number // _CHECKPOINTS + 1
            number -= stride

    def _join_lines(self) -> None:
        """Let each board borrow the lines of the others, by the moves played and by shortcuts."""
        puzzle, boards = self._puzzle, self._boards
        if puzzle.is_finished(boards[-1]):
            self._offer(boards[-1], _Line(Value(puzzle.leftover(boards[-1]), 0), []))
        played = [Shortcut(number, number + 1, [move]) for number, move in enumerate(self._moves)]
        onwards = sorted(played + self._shortcuts, key=lambda link: -link.start)
        back = []
        if isinstance(puzzle, TilePuzzle):
            back = [
                Shortcut(end, start, [puzzle.inverse(boards[0].size, move)])
                for start, end, [move] in played
            ]
        for start, end, moves in onwards + back + onwards:
            if line := self._lines.get(boards[end]):
                self._offer(boards[start], line.preceded_by(moves))

    def _value(self, board: Board) -> Value | None:
        """A board's proven value, or else that of the best line found."""
        line = self._lines.get(board)
        return self._values.get(board, line.value if line else None)

    def best(self, start: Result) -> Result:
        """The start's result, with any better line that the review came upon."""
        line = self._lines.get(self._boards[0])
        if line is None or line.value == start.value:
            return start
        moves = self._puzzle.measured(self._boards[0], line.all_moves())
        better = start._replace(line=moves, distance=len(moves), leftover=line.value.leftover)
        return better._replace(status=OPTIMAL) if better.value == start.bound else better

    def step(self, number: int) -> ReviewStep:
        """The review of the move from board `number`."""
        board, move, after = self._boards[number], self._moves[number], self._boards[number + 1]
        value, value_after = self._value(board), self._value(after)
        lost = None
        if value and value_after:
            wasted = 1 + value_after.moves - value.moves
            lost = max(value_after.leftover - value.leftover if value.leftover else wasted, 0)
        elif value is None and board in self._values:
            lost = 0  # an unsolvable board has nothing to lose
        best_moves = self._best_moves.get(board)
        is_proven = best_moves is not None and after in self._values
        if best_moves is None and value and value_after == value.after_move():
            best_moves = [move]
        elif best_moves is None:
            best_moves = list(self._lines[board].moves[:1]) if board in self._lines else []
        name, *best = (self._puzzle.notation.write(board, each) for each in (move, *best_moves))
        return ReviewStep(
            name, value_after.moves if value_after else None, lost, tuple(best), is_proven
        )

    def steps(self) -> tuple[ReviewStep, ...]:
        """The review of every move."""
        return tuple(map(self.step, range(len(self._moves))))

    def stretches(self) -> tuple[Stretch, ...]:
        """Where proofs ran out: the parts of the line that fewer moves replace."""
        boards, last, shortcuts = self._boards, len(self._moves), list(self._shortcuts)
        if not isinstance(self._puzzle, TilePuzzle) or all(map(self._values.__contains__, boards)):
            return ()
        if self._puzzle.is_finished(boards[-1]):
            for number, board in enumerate(boards[:-1]):
                if board in self._values and board in self._lines:
                    shortcuts.append(Shortcut(number, last, self._lines[board].all_moves()))
        return tuple(
            Stretch(start + 1, end, self._puzzle.write_line(boards[start], moves))
            for start, end, moves in best_together(shortcuts, last)
        )


class _TableGrader(Grader[Board]):
    """Numbers a bad move as the review's table does: in the metric, and not as it was written."""

    #: From the review: the number of moves before the first that forfeits a piece, if proven.
    moves_before_forfeit: int | None = None

    def _complaint(self, played: Playback, line: list[Move]) -> str:
        if not played.words or len(line) == len(played.moves):
            return played.complaint
        return illegal_reason(len(line) + 1, played.fault) + _as_written(len(played.moves) + 1)

    def _optimal_moves(self, line: list[Move], best: Value) -> int:
        if self._puzzle.metric == SINGLE and self.moves_before_forfeit is not None:
            return self.moves_before_forfeit
        return super()._optimal_moves(line, best)

    def _first_wasted(self, played: Playback, line: list[Move]) -> tuple[int | None, str]:
        written, clause = super()._first_wasted(played, line)
        if written is None and (good := self.moves_before_forfeit) is not None:
            # An earlier chain may have wasted a move, so this is not `first_bad_move`.
            clause = f"; move {good + 1} ({_name(played, good)}) is the first that forfeits a piece"
        return written, clause

    def _wasted_clause(self, played: Playback, written: int, good: int) -> str:
        if written == good + 1:
            return super()._wasted_clause(played, written, good)
        return wasted_clause(good + 1, _name(played, good)) + _as_written(written)


def _name(played: Playback, number: int) -> str:
    """The name of a list's move in the metric, from 0."""
    line = played.puzzle.measured(played.start, played.moves)
    return played.puzzle.write_line(played.start, line)[number]


def _as_written(number: int) -> str:
    return f" (number {number} as written)"


def review(
    solver: Solver[Board], board: Board, span: Span, budget: Budget
) -> tuple[Review, Playback]:
    """The review of a reply, and how it played out in the moves of the metric."""
    best = solver.solve(board, _share(budget))
    played = Grader(solver, board, best, budget).read(span)
    reviewer = _Reviewer(solver, played, _share(budget, _REVIEW_SHARE))
    reviewer.study(best)
    best, steps = reviewer.best(best), reviewer.steps()
    grader = _TableGrader(solver, board, best, budget)
    grader.moves_before_forfeit = reviewer.moves_before_forfeit
    verdict = grader.grade(played, span, with_remaining=True)
    has_line = best.status != UNSOLVABLE and best.line is not None
    costs = [step.lost for step in steps if step.lost is not None]
    found = Review(
        **vars(verdict),
        best_line=played.puzzle.write_line(board, best.line or ()) if has_line else None,
        lost=sum(costs) if len(costs) == len(steps) else None,
        steps=steps,
        stretches=reviewer.stretches(),
    )
    marks = tuple(step.mark for step in steps)
    moves = played.puzzle.measured(board, played.moves)
    return found, played._replace(words=[step.move for step in steps], moves=moves, marks=marks)
