"""Solve records, each of which may bring rules of its own, and may be no board at all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...data.errors import InvalidInput
from ...data.registry import make_rules
from ...data.runtime.budget import Budget
from ...data.wording import option
from ..answer import INVALID, UNPROVEN, Answer
from ..reading.block import RowRules, parse_record, shown
from ..solvers.analysis import Counts, counted_answers
from ..solvers.parts import solver_for
from ..solvers.solver import Result, Solver

_SHOWN_CHARACTERS = 1000  # of a record that is no board: enough to recognise it by
_KEPT_SOLVERS = 256  # a file with more goals than this has one for nearly every row
_NO_RESULT = Result(INVALID)


class Question(NamedTuple):
    """A record that has been read. `board` is None where it could not be, and `error` says why."""

    solver: Solver[Any]
    board: Any
    text: str = ""
    error: str | None = None


class Solved(NamedTuple):
    """A record's outcome, and what is left of its budget for further questions about it."""

    question: Question
    result: Result
    budget: Budget

    def answer(self, moves: bool, counts: Counts) -> Answer:
        """The outcome in the user's notation, with the counts that are asked for."""
        solver, board, text, error = self.question
        if board is None:
            fields = Result(INVALID, error=error).fields(solver.puzzle)
            return Answer(**fields, board=text, moves=None, asked=counts.field_names)
        if any(counts):
            return counted_answers(solver, [board], [self.result], self.budget, counts, moves)[0]
        return solver.answer(board, self.result, moves)


class Budgets(Sequence[Budget]):
    """A budget for each of some questions. It is made when first used, which most never are."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions, self._made = questions, dict[int, Budget]()
        self._numbers: Sequence[int] = range(len(questions))

    def of(self, numbers: Sequence[int]) -> Budgets:
        """The same budgets, for only some of the questions."""
        some = Budgets(self._questions)
        some._numbers, some._made = numbers, self._made
        return some

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self.of(self._numbers[index])
        solver, board, _, _ = self._questions[number := self._numbers[index]]
        if number not in self._made:
            self._made.setdefault(number, Budget() if board is None else solver.new_budget(board))
        return self._made[number]


class RowSolver:
    """The solver for the user's options, and one for each set of options that some rows add."""

    def __init__(self, base: Solver[Any], options: Mapping[str, object]) -> None:
        self.base = base
        self._options = options
        self._variants: dict[RowRules, Solver[Any]] = {}

    def _variant(self, rules: RowRules) -> Solver[Any]:
        puzzle, options = self.base.puzzle, dict(self._options)
        for keyword, text in rules:
            if options.get(keyword) is not None:
                puzzle.notify(f"a row's own {keyword} is used in place of {option(keyword)}")
            options[keyword] = puzzle.mend(text) or (text if keyword == "goal" else text.lower())
            try:
                own = make_rules(puzzle.name, options, puzzle.notify)
            except InvalidInput as error:
                remedy = f"if column {keyword} is your own, give {option('carry', keyword)}"
                raise InvalidInput(f"{error}; {remedy}") from None
        return solver_for(own, self.base.settings)

    def solver(self, rules: RowRules) -> Solver[Any]:
        """The solver for a row that sets these options."""
        if not rules:
            return self.base
        if (solver := self._variants.get(rules)) is None:
            if len(self._variants) == _KEPT_SOLVERS:
                self._variants.clear()
            solver = self._variants[rules] = self._variant(rules)
        return solver

    def read(self, value: object, rules: RowRules = ()) -> Question:
        """The question in a record's board and the options that its row sets."""
        try:
            solver = self.solver(rules)
            return Question(solver, parse_record(solver.puzzle, value))
        except InvalidInput as error:
            return Question(self.base, None, shown(value)[:_SHOWN_CHARACTERS], str(error))

    def unsearched(self, question: Question) -> Solved:
        """The outcome of a question that there is no time left for."""
        return Solved(question, Result(UNPROVEN, lower_bound=0), Budget(0))

    def results(self, questions: Sequence[Question], moves: bool) -> tuple[list[Result], Budgets]:
        """The result of each question, in order, and what is left of its own budget."""
        results, budgets = [_NO_RESULT] * len(questions), Budgets(questions)
        numbers_of: dict[Solver[Any], list[int]] = defaultdict(list)
        for number, (solver, board, _, error) in enumerate(questions):
            if board is None:
                results[number] = Result(INVALID, error=error)
            else:
                numbers_of[solver].append(number)
        for solver, numbers in numbers_of.items():
            boards = [questions[number].board for number in numbers]
            found = solver.solve_all(boards, budgets.of(numbers), moves)
            for number, result in zip(numbers, found, strict=True):
                results[number] = result
        return results, budgets

    def solve(self, questions: Sequence[Question], moves: bool) -> list[Solved]:
        """The outcome of each question, in order."""
        return list(map(Solved, questions, *self.results(questions, moves)))
