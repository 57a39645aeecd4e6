"""The input and output formats of three problems of the Baekjoon Online Judge."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..data.errors import InvalidBoard, LimitReached
from ..data.puzzle import Puzzle
from ..data.registry import rules_class
from ..data.square.notations import judge_line
from .answer import UNPROVEN, Answer
from .reading.block import parse_record
from .reading.inputs import plain_records
from .reading.source import Source
from .service import Service
from .settings import more_budget


def fewest_moves(answer: Answer) -> list[str]:
    """The output that is only the distance, or -1."""
    return [str(-1 if answer.distance is None else answer.distance)]


def _move_list(answer: Answer) -> list[str]:
    return [str(answer.distance), *map(judge_line, answer.moves or ())]


def _pegs_and_jumps(answer: Answer) -> list[str]:
    return [f"{answer.pegs_left} {answer.distance}"]


class Problem(NamedTuple):
    """One problem of the judge."""

    puzzle: str
    options: dict[str, Any]  # of the puzzle's rules
    output: Callable[[Answer], list[str]]
    has_count: bool = False
    rows: int | None = None  # of a board, where the puzzle allows any number
    lists_moves: bool = False  # so that many outputs are right
    # The limits that the problem promises of its inputs. `judge` itself answers beyond them.
    most_moves: int | None = None
    most_pegs: int = 0
    most_boards: int = 1


PROBLEMS = {
    "1525": Problem("slide", {"size": (3, 3), "strict": True}, fewest_moves),
    "2549": Problem(
        "square", {"size": (4, 4), "strict": True}, _move_list, lists_moves=True, most_moves=7
    ),
    "9207": Problem(
        "peg",
        {},
        _pegs_and_jumps,
        has_count=True,
        rows=5,
        most_moves=7,
        most_pegs=8,
        most_boards=100,
    ),
}


def judge_output(problem: Problem, source: Source, service: Service) -> Iterator[str]:
    """The judge's output, line by line. All of the input is checked before the first answer."""
    rules: Callable[..., Puzzle[Any]] = rules_class(problem.puzzle)
    service = service.with_rules(rules(service.puzzle.notify, **problem.options))
    records, boards = plain_records(source, service.puzzle), []
    for place, value, _ in records:
        try:
            board = parse_record(service.puzzle, value)
            if problem.rows and service.puzzle.format(board).count("/") + 1 != problem.rows:
                raise InvalidBoard(f"the judge's boards have {problem.rows} rows; check the count")
            boards.append((place, board))
        except InvalidBoard as error:
            raise InvalidBoard(f"{place}: {error}") from None
    if records.complaints:
        raise InvalidBoard(records.complaints[0])
    if not boards and records.plan.stated_count is None:
        raise InvalidBoard(f"{source.name} holds no board")
    for place, board in boards:
        answer = service.solve(board)
        if answer.status == UNPROVEN:
            raise LimitReached(f"{place}: a limit came before the proof; {more_budget()}")
        yield from problem.output(answer)


def judge_input(puzzle: str, boards: Sequence[str]) -> Iterable[str]:
    """Printed boards as the input of the puzzle's problem, with a blank line between them."""
    [problem] = [problem for problem in PROBLEMS.values() if problem.puzzle == puzzle]
    if problem.has_count:
        yield str(len(boards))
    for number, board in enumerate(boards):
        yield "\n" * bool(number) + board.replace("/", "\n")
