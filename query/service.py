"""The one layer under every front end. They parse, call this, and print."""

from __future__ import annotations

import copy
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..data.errors import IllegalMove, InvalidBoard, InvalidInput, LimitReached
from ..data.move_lists import Playback, play
from ..data.notation import AUTO
from ..data.puzzle import Puzzle
from ..data.runtime.budget import OutOfBudget
from ..data.wording import counted, option, quoted
from .answer import OPTIMAL, UNPROVEN, UNSOLVABLE, Answer, Hint, Review, Verdict
from .grading.grader import Grader, notation_advice
from .options import AnswerOptions, SearchOptions, divide
from .settings import Settings, more_budget
from .solving.analysis import hint
from .solving.questions import Question, RowSolver, Solved, one_board


def is_goal(value: object) -> bool:
    """Whether a user wrote `goal` in place of a board."""
    return isinstance(value, str) and value.strip().lower() == "goal"


class Service:
    """The questions about one puzzle, under one call's options.

    `read` makes a board of what a user gave. Each question about it then has one budget.
    """

    def __init__(
        self,
        puzzle: str,
        path: Path,
        options: AnswerOptions,
        *,
        owner: object = None,
        cancel: threading.Event | None = None,
    ) -> None:
        search, rules = divide(options, SearchOptions)
        self.counts_solutions = bool(rules.pop("solutions", False))
        self.settings = Settings(path, owner=owner, cancel=cancel, **search)
        self.rows = RowSolver(puzzle, self.settings, rules)
        self.solver = self.rows.base

    @property
    def puzzle(self) -> Puzzle[Any]:
        return self.solver.puzzle

    def read(self, value: object) -> Any:
        """The board in any value that a user may give for one."""
        return one_board(self.puzzle, value)

    def read_start(self, value: object) -> Any:
        """As `read`, but the word `goal` is the solved board."""
        return self.puzzle.solved_board() if is_goal(value) else self.read(value)

    def notices(self, value: object) -> list[str]:
        """What `read_start` assumes in reading a value, for a front end that prints nothing."""
        notices: list[str] = []
        puzzle = copy.copy(self.puzzle)
        puzzle.notify = notices.append
        if not is_goal(value):
            one_board(puzzle, value)
        return list(dict.fromkeys(notices))

    def read_record(self, place: str, value: object, given: object) -> Any:
        """The board of a record. A goal or finish beside it holds for later questions."""
        question = self.rows.read(value, given)
        if question.board is None:
            raise InvalidBoard(f"{place}: {question.error}")
        self.solver = question.solver
        return question.board

    def solve(self, board: Any) -> Answer:
        """The answer for a board, with its moves."""
        self.require_notation()
        budget = self.solver.new_budget(board)
        solved = Solved(Question(self.solver, board), self.solver.solve(board, budget), budget)
        return solved.answer(True, self.counts_solutions)

    def solve_all(self, questions: Sequence[Question], moves: bool) -> list[Answer]:
        """The answer for each question that `rows.read` made. One that is no board is `invalid`."""
        self.require_notation()
        outcomes = self.rows.solve(questions, moves)
        return [solved.answer(moves, self.counts_solutions) for solved in outcomes]

    def hint(self, board: Any) -> Hint:
        """A board's answer, and every legal move with the answer after it."""
        self.require_notation()
        return hint(self.solver, board, self.solver.new_budget(board), self.counts_solutions)

    def solutions(self, board: Any) -> Iterator[tuple[str, ...]]:
        """Every optimal move list, as it is found; then `LimitReached`, if there may be more."""
        self.require_notation()
        budget, found = self.solver.new_budget(board), 0
        result = self.solver.solve(board, budget, moves=False)
        if result.status == UNSOLVABLE:
            self.puzzle.notify("the board is unsolvable, so there is no solution to list")
        with suppress(OutOfBudget):
            if result.status == OPTIMAL and result.value:
                for line in self.solver.solutions(board, result.value, budget):
                    found += 1
                    yield self.puzzle.write_line(board, line)
            if result.status != UNPROVEN:
                return
        raise LimitReached(f"a limit came after {counted(found, 'solution')}; {more_budget()}")

    def check(self, board: Any, moves: str) -> tuple[Verdict, Playback]:
        """The grade of a move list, and how it played out."""
        budget = self.solver.new_budget(board)
        grader = Grader(self.solver, board, self.solver.solve(board, budget, moves=False), budget)
        played = grader.read(moves)
        return grader.grade(played, moves, with_remaining=True), played

    def review(self, board: Any, moves: str) -> tuple[Review, Playback]:
        """As `check`, with what each move cost."""
        from .grading.review import review

        return review(self.solver, board, moves, self.solver.new_budget(board))

    def require_notation(self) -> None:
        """Refuse `auto` in a question that grades no list."""
        if self.puzzle.is_auto:
            raise InvalidInput(
                f"{option('notation', AUTO)} is only for grading; "
                f"choose {', '.join(self.puzzle.notations)}"
            )

    def apply(self, board: Any, moves: str) -> Playback:
        """How a move list plays out; or raise `IllegalMove`."""
        self.require_notation()
        played = play(self.puzzle, board, moves)
        if played.claims_unsolvable:
            raise IllegalMove(f"{quoted(moves)} is not a list of moves")
        if played.fault is not None:
            raise IllegalMove(played.complaint + notation_advice(played, moves, must_finish=False))
        return played
