"""Review a move list: what each move cost, and what was best in its place."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Generic, NamedTuple

from ...data.notation import Board, Move
from ...data.playback import Playback
from ...data.puzzle import Value
from ...data.runtime.budget import Budget, OutOfBudget
from ...data.tiles.puzzle import TilePuzzle
from ..answer import OPTIMAL, UNPROVEN, UNSOLVABLE
from ..solvers.solver import Result, Solver
from .grader import Grader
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

    def study(self, start: Result) -> None:
        """Prove what the budget allows, and find good lines for the rest."""
        self._record(self._boards[0], start)
        with suppress(OutOfBudget):
            if start.status != UNPROVEN:
                self._prove_forwards(_share(self._budget))
                return
        if isinstance(self._puzzle, TilePuzzle):
            self._shortcuts = find_shortcuts(self._puzzle, self._boards, _share(self._budget))
        self._solve_backwards()
        self._join_lines()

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


def review(
    solver: Solver[Board], board: Board, text: str, budget: Budget
) -> tuple[Review, Playback]:
    """The review of a reply, and how it played out in the moves of the metric."""
    best = solver.solve(board, _share(budget))
    played = Grader(solver, board, best, budget).read(text)
    reviewer = _Reviewer(solver, played, _share(budget, _REVIEW_SHARE))
    reviewer.study(best)
    best, steps = reviewer.best(best), reviewer.steps()
    verdict = Grader(solver, board, best, budget).grade(played, text, with_remaining=True)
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
