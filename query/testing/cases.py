"""Choose the inputs of a test: the edge cases and a sample, easiest first."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from ...data.errors import InvalidInput, LimitReached
from ...data.registry import make_rules
from ...data.tiles.board import TileBoard
from ...data.tiles.puzzle import TilePuzzle
from ...data.wording import counted, option
from ..answer import UNPROVEN, Answer
from ..judges import Problem, judge_input
from ..options import SampleOptions
from ..service import Service
from ..settings import more_budget

#: With no table to give the farthest distance, boards go as deep as a search tree of so many
#: leaves: 33 sliding moves, or 7 on the 4x4 square. Those are proven in milliseconds.
_EASY_LEAVES = 10**10
#: The same for pegs, as the most on a board. It is problem 9207's limit, which plain search meets.
_EASY_PEGS = 8
#: One default board in so many is unsolvable or has random pegs, which few distances would show.
_UNWINNABLE_ONE_IN = 5
#: The random boards of each number of pegs among which one with no jump is looked for. On the
#: judge's board about one in twenty with 8 pegs has none.
_TRIES_FOR_NO_JUMP = 200
#: The boards in one input, where it may have several. The small ones give a readable failure.
_GROUP_SIZES = (2, 3, 5, 10, 100)


class Target(NamedTuple):
    """What a program is to solve, and in which format: a judge's `problem`, or plain boards."""

    service: Service
    problem: Problem | None
    has_size_line: bool = False
    wants_length: bool = False


class Case(NamedTuple):
    """One input: its text, its boards, and their proven answers."""

    text: str
    boards: list[Any]
    answers: list[Answer]


def easy_depth(puzzle: TilePuzzle) -> int:
    """The greatest distance at which boards are quick to draw and to prove without a full table."""
    return int(math.log(_EASY_LEAVES, len(puzzle.moves(puzzle.solved_board()))))


def _unsolvable_by_row(puzzle: TilePuzzle) -> Iterator[TileBoard]:
    """For each row, an unsolvable board with the blank or lowest tile in it, if there is one."""
    goal = puzzle.solved_board()
    others = list(goal.tiles)
    others.remove(blank := min(others))
    swapped = [*others[:-2], others[-1], others[-2]]  # which has the other parity
    for row in range(goal.rows):
        cell = row * goal.columns + row % goal.columns  # so that the column varies too
        for tiles in (others, swapped):
            board = goal._replace(tiles=(*tiles[:cell], blank, *tiles[cell:]))
            if not puzzle.is_solvable(board):
                yield board


class _Chooser:
    """Draws the boards of one test. Every draw has the request's shape and seed."""

    def __init__(self, target: Target, request: SampleOptions) -> None:
        self._service, self._problem, self._request = target.service, target.problem, request
        self._puzzle = target.service.puzzle
        self._common = SampleOptions(
            shape=request.get("shape"), seed=request.get("seed"), judge=bool(target.problem)
        )
        self._depth = self._deepest()

    def _up_to(self, request: SampleOptions, service: Service | None = None) -> Iterator[Any]:
        """The boards of a request; or all of them, where fewer exist than it asks for."""
        sample = (service or self._service).sample
        try:
            yield from sample(self._common | request)
        except InvalidInput as too_few:
            with suppress(InvalidInput):
                if every := list(sample(self._common | request | {"count": None, "all": True})):
                    yield from every
                    return
            raise too_few

    def _if_any(self, request: SampleOptions, service: Service | None = None) -> list[Any]:
        """As `_up_to`, for a kind of board that this puzzle or shape may not have."""
        with suppress(InvalidInput):
            return list(self._up_to(request, service))
        return []

    def _deepest(self) -> int:
        """The judge's greatest distance, else that of the farthest boards, else an easy one."""
        if self._problem and self._problem.most_moves:
            return self._problem.most_moves
        for board in self._if_any({"distance": "max"}):
            return self._service.solve(board).distance or 0
        return easy_depth(self._puzzle) if isinstance(self._puzzle, TilePuzzle) else _EASY_PEGS - 1

    def _with_pegs(self, pegs: int, count: int) -> list[Any]:
        """Random boards, drawn under the plain rules since most can't reach a given finish."""
        plain = self._service.with_rules(make_rules(self._puzzle.name, {}))
        return self._if_any({"pegs": pegs, "count": count}, plain)

    def edges(self) -> Iterator[Any]:
        """The solved board, those a move away, the farthest, and those that can't be won."""
        yield from self._up_to({"distance": 0})
        yield from self._if_any({"distance": 1, "count": 2})
        yield from self._if_any({"distance": self._depth, "count": 2})
        if isinstance(self._puzzle, TilePuzzle):
            yield from _unsolvable_by_row(self._puzzle)
            return
        for pegs in (2, 3, _EASY_PEGS):
            boards = self._with_pegs(pegs, _TRIES_FOR_NO_JUMP)
            yield from [board for board in boards if not self._puzzle.moves(board)][:1]

    def sample(self) -> Iterator[Any]:
        """The boards that were asked for; by default, each distance equally often."""
        request = self._request
        names_kind = request.get("distance") is not None or request.get("pegs") is not None
        if names_kind or request.get("unsolvable") or request.get("all"):
            return self._up_to(request)
        count = request.get("count") or 0
        share = (
            0 if request.get("unique") or request.get("exclude") else count // _UNWINNABLE_ONE_IN
        )
        if isinstance(self._puzzle, TilePuzzle):
            others = self._if_any({"unsolvable": True, "count": share})
        else:
            others = self._with_pegs(_EASY_PEGS, share)
        rest = SampleOptions(distance=range(self._depth + 1), count=count - len(others))
        return chain(self._up_to(request | rest), others)


def _proven(target: Target, board: Any) -> Answer:
    """A board's answer; or raise if it is unproven, or if the judge would never ask it."""
    answer, problem = target.service.solve(board), target.problem
    if answer.status == UNPROVEN:
        raise LimitReached(
            f"a limit came before the proof for {answer.board}; choose easier boards with "
            f"{option('distance')}, or {more_budget()}"
        )
    if problem is None:
        return answer
    if target.service.puzzle.leftover(board) > problem.most_pegs:
        limit = counted(problem.most_pegs, "peg")
    elif problem.most_moves and (answer.distance or 0) > problem.most_moves:
        limit = counted(problem.most_moves, "move")
    else:
        return answer
    raise InvalidInput(
        f"this problem's boards have at most {limit}; ask for no more, or test the target "
        f"{problem.puzzle}"
    )


def _text(target: Target, answers: list[Answer]) -> str:
    """What the program reads for the boards of some answers."""
    printed = [str(answer.board) for answer in answers]
    if target.problem:
        return "\n".join(judge_input(target.problem.puzzle, printed)) + "\n"
    lines = printed[0].rpartition(":")[2].split("/")  # a lattice's name is no part of a row
    if target.has_size_line:
        rows, columns = len(lines), max(len(row.split() if " " in row else row) for row in lines)
        lines.insert(0, str(rows) if rows == columns else f"{rows} {columns}")
    return "\n".join(lines) + "\n"


def choose_cases(target: Target, request: SampleOptions) -> list[Case]:
    """Every input of a test: by pegs and then by distance, and last those of several boards."""
    rules = target.service.puzzle.in_notation(target.service.puzzle.notation_name)  # never `auto`
    target = target._replace(service=target.service.with_rules(rules))
    chooser, answers = _Chooser(target, request), dict[Any, Answer]()
    with target.service.settings.progress.bar("choosing", None, "boards") as advance:
        for board in chain(chooser.edges(), chooser.sample()):
            if board not in answers:
                answers[board] = _proven(target, board)
                advance(1)

    def difficulty(board: Any) -> tuple[int, float]:
        distance = answers[board].distance
        return rules.leftover(board), math.inf if distance is None else distance

    def case(boards: list[Any]) -> Case:
        own = [answers[board] for board in boards]
        return Case(_text(target, own), boards, own)

    boards, rng = sorted(answers, key=difficulty), random.Random(ascii(request.get("seed")))
    most = target.problem.most_boards if target.problem else 1
    sizes = sorted({min(size, len(boards)) for size in _GROUP_SIZES if size <= most})
    return [case([board]) for board in boards] + [case(rng.sample(boards, n)) for n in sizes]
