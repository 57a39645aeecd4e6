"""Answer the records that no table answered: each is parsed, and its solver is asked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...data.move_lists import move_text, play
from ...data.puzzle import Fields
from ..answer import INVALID
from ..grading.grader import Grader
from ..solving.analysis import best_move_names
from ..solving.solver import Result
from .fields import COUNT_FIELDS, VERDICT_FIELDS, Selection
from .follow_ups import follow_up
from .questions import Question, RowSolver, Solved


class Searches:
    """The solvers' part in labelling one file."""

    def __init__(self, solvers: RowSolver, selection: Selection) -> None:
        self._solvers = solvers
        self._wants_board, self._wants_moves = selection.has("board"), selection.has("moves")
        self._tells_boards_apart = selection.has("board", "moves", "goal")
        self._wants_best_moves = selection.has("best_moves")
        self._wants_counts = selection.has(*COUNT_FIELDS)
        self._wants_verdict = selection.has(*VERDICT_FIELDS)
        self._wants_remaining = selection.has("remaining")

    def answer(self, questions: Sequence[Question], move_lists: Sequence[object]) -> list[Fields]:
        """The fields for each question. `move_lists` has a list for each, if they are graded."""
        results, budgets = self._solvers.results(questions, self._wants_moves)
        answers = self._first_fields(questions, results)
        if self._wants_best_moves or self._wants_verdict or self._wants_counts:
            outcomes = list(map(Solved, questions, results, budgets))
            jobs = self._solvers.base.settings.jobs
            further = follow_up(
                lambda n, solved: self._further(solved, move_lists[n]), outcomes, jobs
            )
            answers = [fields | more for fields, more in zip(answers, further, strict=True)]
        return answers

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
        puzzle = solver.puzzle
        fields: Fields = {
            "puzzle": puzzle.name,
            "board": text,
            "status": result.status,
            "distance": result.distance,
            "source": result.source,
            "error": result.error,
            "metric": puzzle.metric,
        }
        if board is None:
            return fields
        if self._wants_board:
            fields["board"] = puzzle.format(board)
        if self._wants_moves and result.line is not None:
            fields["moves"] = puzzle.write_line(board, result.line)
        fields.update(puzzle.facts(board, result.value, result.bound))
        return fields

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
            text, grader = move_text(move_list), Grader(solver, board, result, budget)
            played = play(solver.puzzle, board, text)
            verdict = grader.grade(played, text)
            fields |= {name: getattr(verdict, name) for name in VERDICT_FIELDS}
            if self._wants_remaining:
                fields["remaining"] = grader.remaining(played, verdict)
        if self._wants_counts:  # which makes the board unproven, if a limit stops it
            fields |= solved.answer(moves=False, solutions=True).to_dict()
            del fields["moves"]
        return fields
