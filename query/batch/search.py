"""Answer the records that no table answered: each is parsed, and its solver is asked."""

from __future__ import annotations

import copy
from collections.abc import Callable, Collection, Sequence
from functools import cache
from threading import get_ident
from typing import Any, NamedTuple, TypeVar

from ...data.puzzle import Fields
from ...data.runtime.budget import Budget
from ...data.runtime.watchdog import watched
from ...data.tiles.puzzle import MAX_FULL_CELLS, TilePuzzle
from ..answer import INVALID
from ..grading.grader import Grader
from ..grading.move_lists import find_span, move_text
from ..reading.block import RowRules
from ..solvers.analysis import Counts, best_move_names
from ..solvers.parts import solver_for
from ..solvers.solver import Result, Solver
from .fields import COUNT_FIELDS, VERDICT_FIELDS
from .questions import Budgets, Question, RowSolver, Solved

Reply = TypeVar("Reply")


def _suits_a_thread(solved: Solved) -> bool:
    """Whether a board's searches are compiled, and need next to no memory.

    Any other either holds the interpreter's lock, or uses the cores and the memory by itself.
    """
    puzzle, board = solved.question.solver.puzzle, solved.question.board
    if board is None or not isinstance(puzzle, TilePuzzle):
        return False
    return len(board.tiles) > MAX_FULL_CELLS and puzzle.is_provable(board.size)


def _on_one_thread(solver: Solver[Any]) -> Solver[Any]:
    settings = copy.copy(solver.settings)
    settings.jobs = 1
    return solver_for(solver.puzzle, settings)


def follow_up(
    ask: Callable[[int, Solved], Reply], outcomes: Sequence[Solved], jobs: int
) -> list[Reply]:
    """`ask(number, solved)` for each outcome, in order, within what is left of its budget."""
    numbers = [number for number, solved in enumerate(outcomes) if _suits_a_thread(solved)]
    narrowed = cache(_on_one_thread)

    def ask_on_thread(number: int, budget: Budget) -> Reply:
        question, result, _ = outcomes[number]
        question = question._replace(solver=narrowed(question.solver))
        return ask(number, Solved(question, result, budget))

    replies: dict[int, Reply] = {}
    if len(numbers) >= jobs > 1:
        budgets = [outcomes[number].budget for number in numbers]
        replies = dict(zip(numbers, watched(ask_on_thread, numbers, budgets, jobs), strict=True))
    return [replies[n] if n in replies else ask(n, solved) for n, solved in enumerate(outcomes)]


class Task(NamedTuple):
    """A record that is to be searched."""

    question: Question
    rules: RowRules = ()  # with which `question` has been read
    move_list: object = None


#: What every search of a batch passes through: tasks in, and each one's fields out, in order.
Search = Callable[[Sequence[Task]], list[Fields]]
#: Takes the number of a task and its fields. Several threads may call it.
Keep = Callable[[int, Fields], None]
#: A search of valid boards that hands over each answer as soon as it is found, in any order.
SearchEach = Callable[[Sequence[Task], Keep], None]


class Searches:
    """The solvers' part in labelling one file, which needs the fields of these names."""

    def __init__(self, solvers: RowSolver, names: Collection[str]) -> None:
        self._solvers, wanted = solvers, set(names)
        self._wants_board, self._wants_moves = "board" in wanted, "moves" in wanted
        self._tells_boards_apart = bool(wanted & {"board", "moves", "goal"})
        self._wants_best_moves = "best_moves" in wanted
        self._counts = Counts(not wanted.isdisjoint(COUNT_FIELDS), "win_chance" in wanted)
        self._wants_verdict = not wanted.isdisjoint(VERDICT_FIELDS)
        self._wants_remaining = "remaining" in wanted

    def answer(self, tasks: Sequence[Task]) -> list[Fields]:
        """The fields for each task, in order."""
        questions = [task.question for task in tasks]
        results, budgets = self._solvers.results(questions, self._wants_moves)
        answers = self._first_fields(questions, results)
        if self._wants_best_moves or self._wants_verdict or any(self._counts):
            outcomes = list(map(Solved, questions, results, budgets))
            jobs = self._solvers.base.settings.jobs
            further = follow_up(
                lambda n, solved: self._further(solved, tasks[n].move_list), outcomes, jobs
            )
            answers = [fields | more for fields, more in zip(answers, further, strict=True)]
        return answers

    def answer_each(self, tasks: Sequence[Task], keep: Keep) -> None:
        """Give `keep` the fields for each task, all of which are boards, as they are found.

        Enough tile boards get a thread each. Any other board has the cores and memory to itself.
        """
        jobs = self._solvers.base.settings.jobs
        if len(tasks) < jobs or not isinstance(self._solvers.base.puzzle, TilePuzzle):
            jobs = 1
        threads_own = cache(lambda solver, thread: _on_one_thread(solver))

        def answer_one(number: int, budget: Budget) -> None:
            question, _, move_list = tasks[number]
            if jobs > 1:
                question = question._replace(solver=threads_own(question.solver, get_ident()))
            [result] = question.solver.solve_all([question.board], [budget], self._wants_moves)
            further = self._further(Solved(question, result, budget), move_list)
            is_interrupted = budget.is_spent() and budget.seconds_left > 0
            if not is_interrupted:
                keep(number, self._fields(question, result) | further)

        watched(answer_one, range(len(tasks)), Budgets([task.question for task in tasks]), jobs)

    def _first_fields(self, questions: Sequence[Question], results: list[Result]) -> list[Fields]:
        """The fields of each result. Boards that share one share those too, where they can."""
        if self._tells_boards_apart:
            return list(map(self._fields, questions, results))
        keys = list(map(id, results))
        distinct = dict(zip(keys, range(len(keys)), strict=True))
        fields = {key: self._fields(questions[n], results[n]) for key, n in distinct.items()}
        return [fields[key] for key in keys]

    def _fields(self, question: Question, result: Result) -> Fields:
        """The fields of an `Answer`, without the cost of those that are not wanted."""
        solver, board, text, _ = question
        if board is None:
            return result.fields(solver.puzzle) | {"board": text}
        return solver.fields(board, result, self._wants_moves, self._wants_board)

    def _further(self, solved: Solved, move_list: object) -> Fields:
        """The fields that take more searches. They share the board's one budget."""
        (solver, board, _, _), result, budget = solved
        fields: dict[str, Any] = {}
        if result.status == INVALID:
            return fields
        if self._wants_best_moves:
            names = best_move_names(solver, board, result, budget)
            fields["best_moves"] = None if names is None else tuple(names)
        if self._wants_verdict:
            reply, grader = move_text(move_list), Grader(solver, board, result, budget)
            span = find_span(solver.puzzle, board, reply, solver.settings.answer_pattern)
            played = grader.read(span)
            verdict = grader.grade(played, span)
            fields |= {name: getattr(verdict, name) for name in VERDICT_FIELDS}
            if self._wants_remaining:
                fields["remaining"] = grader.remaining(played, verdict.verdict)
        if any(self._counts):  # which makes the board unproven, if a limit stops it
            fields |= solved.answer(False, self._counts).to_dict()
            del fields["moves"]
        return fields
