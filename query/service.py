"""The one layer under every front end. They parse, call this, and print."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..data.errors import IllegalMove, InvalidInput, LimitReached
from ..data.notation import AUTO
from ..data.puzzle import Puzzle
from ..data.runtime.budget import Budget, OutOfBudget
from ..data.runtime.forks import no_fork
from ..data.text.board import read_board
from ..data.wording import counted, option, quoted
from .answer import OPTIMAL, UNPROVEN, UNSOLVABLE, Answer, Hint
from .options import AnswerOptions, SampleOptions
from .settings import more_budget
from .solvers.analysis import Counts, counted_answers, hint
from .solvers.parts import arrays_for, exporter_for, import_parts, solver_for, solver_under

if TYPE_CHECKING:
    from ..data.playback import Playback, Span
    from .batch.fields import Request
    from .batch.label import Labeller
    from .batch.questions import Question, RowSolver
    from .export.hints_file import Level
    from .grading.steps import Review
    from .grading.verdict import Verdict
    from .reading.block import RowRules
    from .reading.records import Records
    from .writing.writer import Output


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
        is_serving: bool = False,
    ) -> None:
        others: dict[str, Any] = dict(options)
        self.counts = Counts(*(bool(others.pop(name, False)) for name in Counts._fields))
        self.solver, self._rules = solver_under(
            puzzle, path, others, owner=owner, cancel=cancel, is_serving=is_serving
        )
        self.settings = self.solver.settings
        self._require_win_chance(self.counts.win_chance)

    def _require_win_chance(self, is_asked: bool) -> None:
        if is_asked and "win_chance" not in self.puzzle.asked_facts:
            raise InvalidInput(
                f"{option('win_chance')} is not an option of {self.puzzle.name}, where random play "
                f"need never end; {option('solutions')} counts the optimal lines"
            )

    @staticmethod
    def prepare(puzzle: str) -> None:
        """Import a puzzle's code now, so that making its service and reading boards never wait."""
        import_parts(puzzle)

    @property
    def puzzle(self) -> Puzzle[Any]:
        return self.solver.puzzle

    @cached_property
    def rows(self) -> RowSolver:
        """What reads and solves many records, each perhaps with a goal or finish of its own."""
        with no_fork():
            from .batch.questions import RowSolver

        return RowSolver(self.solver, self._rules)

    def with_rules(self, puzzle: Puzzle[Any]) -> Service:
        """The service for single boards under rules that no option gives, such as a judge's."""
        other = copy.copy(self)
        other.solver = solver_for(puzzle, self.settings)
        return other

    def for_row(self, rules: RowRules) -> Service:
        """The service for a record that sets these options beside its board."""
        if not rules:
            return self
        other = copy.copy(self)
        other.solver = self.rows.solver(rules)
        return other

    def read(self, value: object) -> Any:
        """The board in any value that a user may give for one."""
        return read_board(self.puzzle, value)

    def read_start(self, value: object) -> Any:
        """As `read`, but the word `goal` is the solved board."""
        return self.puzzle.solved_board() if is_goal(value) else self.read(value)

    def notices(self, value: object) -> list[str]:
        """What `read_start` assumes in reading a value, for a front end that prints nothing."""
        notices: list[str] = []
        puzzle = copy.copy(self.puzzle)
        puzzle.notify = notices.append
        if not is_goal(value):
            read_board(puzzle, value)
        return list(dict.fromkeys(notices))

    def is_lookup(self, board: Any, onward: bool) -> bool:
        """Whether a loaded table answers at once for a board, and if `onward` after any moves."""
        return not any(self.counts) and self.solver.is_lookup(board, onward)

    def solve(self, board: Any) -> Answer:
        """The answer for a board, with its moves."""
        self.require_notation()
        budget = self.solver.new_budget(board)
        result = self.solver.solve(board, budget)
        if any(self.counts):
            return counted_answers(self.solver, [board], [result], budget, self.counts)[0]
        return self.solver.answer(board, result)

    def solve_all(self, questions: Sequence[Question], moves: bool) -> list[Answer]:
        """The answer for each question that `rows.read` made. One that is no board is `invalid`."""
        self.require_notation()
        outcomes = self.rows.solve(questions, moves)
        return [solved.answer(moves, self.counts) for solved in outcomes]

    def labeller(self, records: Records, request: Request, output: Output) -> Labeller:
        """What answers some records and writes them. A request that can't be met raises here."""
        from .batch.label import Labeller

        if request.check is None:
            self.require_notation()
            if self.settings.answer_pattern:
                raise InvalidInput(
                    f"{option('answer_pattern')} is only for grading; name the column of replies "
                    f"with {option('check', 'COLUMN')}"
                )
        self._require_win_chance(request.win_chance)
        return Labeller(records, self.rows, request, output)

    def unsearched(self, question: Question) -> Answer:
        """The answer for a question that there is no time left for."""
        return self.rows.unsearched(question).answer(True, self.counts)

    def sample(self, request: SampleOptions) -> Iterator[Any]:
        """Distinct random boards, as they are drawn; then `LimitReached`, if they are too few."""
        self.require_notation()
        self._require_win_chance(request.get("sort") == "win_chance")
        with no_fork():
            from .sampling.draw import draw_boards

        if request.get("exclude") is None:
            return draw_boards(self.solver, request)
        with no_fork():
            from .sampling.excluded import excluded_boards

        return draw_boards(self.solver, request, excluded_boards(self.puzzle, request["exclude"]))

    def export(self, levels: Sequence[Level]) -> Callable[[], bytes]:
        """What makes the bytes of `hints.bin`. What can't be exported raises here, at once."""
        work: Callable[[], bytes] = exporter_for(self.puzzle).plan(self.solver, levels)
        return work

    def hint(self, board: Any) -> Hint:
        """A board's answer, and every legal move with the answer after it."""
        self.require_notation()
        return hint(self.solver, board, self.solver.new_budget(board), self.counts)

    def read_rows(self, boards: Any, shape: str | None) -> Any:
        """Many boards, or an array of those of one shape, as `leftovers` takes them."""
        with no_fork():
            arrays = arrays_for(self.puzzle)
        return arrays.read_rows(self.solver, boards, shape, self.read)

    def leftovers(self, rows: Any) -> Any:
        """An array of the fewest pieces that each board can leave."""
        return arrays_for(self.puzzle).leftovers(self.solver, rows)

    def write_solutions(self, board: Any, write: Callable[[tuple[str, ...]], object]) -> None:
        """Pass each of `solutions` to a function, whose time counts against the limit too."""
        budget = self.solver.new_budget(board)
        with budget.running():
            for line in self.solutions(board, budget):
                write(line)

    def solutions(self, board: Any, budget: Budget | None = None) -> Iterator[tuple[str, ...]]:
        """Every optimal move list, as it is found; then `LimitReached`, if there may be more."""
        self.require_notation()
        budget, found = budget or self.solver.new_budget(board), 0
        result = self.solver.solve(board, budget, moves=False)
        if result.status == UNSOLVABLE:
            self.puzzle.notify("the board is unsolvable, so there is no solution to list")
        with suppress(OutOfBudget):
            if result.status == OPTIMAL and result.value:
                for line in self.solver.solutions(board, result.value, budget):
                    with budget.running():
                        budget.require()
                        names = self.puzzle.write_line(board, line)
                    found += 1
                    yield names
            if result.status != UNPROVEN:
                return
        raise LimitReached(f"a limit came after {counted(found, 'solution')}; {more_budget()}")

    def _span(self, board: Any, reply: str) -> Span:
        """The answer of a reply; or raise `InvalidInput` if the reply is too long."""
        from .grading.move_lists import find_span, require_short

        require_short(reply)
        return find_span(self.puzzle, board, reply, self.settings.answer_pattern)

    def check(self, board: Any, moves: str) -> tuple[Verdict, Playback]:
        """The grade of a move list, and how it played out."""
        from .grading.grader import Grader

        span, budget = self._span(board, moves), self.solver.new_budget(board)
        grader = Grader(self.solver, board, self.solver.solve(board, budget, moves=False), budget)
        played = grader.read(span)
        return grader.grade(played, span, with_remaining=True), played

    def review(self, board: Any, moves: str) -> tuple[Review, Playback]:
        """As `check`, with what each move cost."""
        from .grading.review import review

        return review(self.solver, board, self._span(board, moves), self.solver.new_budget(board))

    def require_notation(self) -> None:
        """Refuse `auto` in a question that grades no list."""
        if self.puzzle.is_auto:
            raise InvalidInput(
                f"{option('notation', AUTO)} is only for grading; "
                f"choose {', '.join(self.puzzle.notations)}"
            )

    def apply(self, board: Any, moves: str) -> Playback:
        """How a move list plays out; or raise `IllegalMove`."""
        from .grading.move_lists import play

        self.require_notation()
        span = self._span(board, moves)
        played = play(self.puzzle, board, span)
        if played.claims_unsolvable:
            raise IllegalMove(f"{quoted(moves)} is not a list of moves")
        if played.fault is not None:
            with no_fork():
                from .grading.grader import notation_advice

            raise IllegalMove(played.complaint + notation_advice(played, span, must_finish=False))
        return played
