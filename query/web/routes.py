"""The questions that the API answers about a puzzle. Each is a few lines on top of `Service`."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from ...data.errors import InvalidInput, LimitReached
from ...data.puzzle import Fields
from ...data.runtime.pieces import spans
from ...data.table_spec import TableSpec
from ..grading.move_lists import move_text
from ..options import AnswerOptions, Help, Options, RuleOptions, SampleOptions, declared, divide
from ..service import Service
from . import schemas
from .drawing import game_fields, position_fields
from .limits import MAX_BOARDS, MAX_REPLY_QUERY_BYTES, TooLarge
from .parameters import Given, Parameters

#: A batch looks at the clock after this many boards, since a large one costs time even unsearched.
_BATCH_STEP = 4
#: How long a batch goes on past its limit, for the boards that need no search.
_BATCH_GRACE_SECONDS = 1.0
#: The options that are the server's own affair.
_NOT_OFFERED = ("jobs", "quiet")

_BOARD = Help("A board, in any form that `puzzlebase solve` reads.", "BOARD")
_START = Help("A board, or `goal`.", "BOARD")
_MOVES = Help("A list of moves. In a URL, + is written %2B.", "MOVES")
_REVIEW = Help("Add what each move cost, what was best there, and the best line.")
_SHOWN_IN = Help("The notation of the reply, where it is not that of `moves`.", "NOTATION")


class Subject(NamedTuple):
    """What a request is about, once it is read, and the table that each of its boards uses."""

    board: Any
    tables: frozenset[TableSpec | None]
    is_lookup: bool = False  # a table in memory has the whole reply


class Asked(NamedTuple):
    """A request that is ready to be answered."""

    service: Service
    board: Any
    given: Given
    cancel: threading.Event


class Route(NamedTuple):
    """One kind of question. Its name and help are those of `answer`."""

    answer: Callable[[Asked], Fields]
    read: Callable[[Service, Given], Subject]
    parameters: Parameters
    reply: type
    method: str = "GET"

    def path(self, puzzle: str) -> str:
        """Where the question is asked about a puzzle."""
        return f"/api/{self.answer.__name__}/{puzzle}"


def _one_board(service: Service, given: Given, onward: bool = False) -> Subject:
    board = service.read(given["board"])
    tables = frozenset([service.puzzle.table_of(board)])
    return Subject(board, tables, service.is_lookup(board, onward))


def _board_and_onward(service: Service, given: Given) -> Subject:
    """For a question that is also about the boards that moves lead to."""
    return _one_board(service, given, onward=True)


def _start(service: Service, given: Given) -> Subject:
    return Subject(service.read_start(given["board"]), frozenset())


def _no_board(service: Service, given: Given) -> Subject:
    if given.get("count", 1) > MAX_BOARDS:
        raise TooLarge(f"count is over {MAX_BOARDS:,}; ask for fewer, or use `puzzlebase sample`")
    return Subject(None, frozenset([service.puzzle.default_table()]))


def _boards_in_body(service: Service, given: Given) -> Subject:
    try:
        body = json.loads(given["body"])
    except (ValueError, RecursionError):
        body = None
    if not (isinstance(body, dict) and list(body) == ["boards"] and type(body["boards"]) is list):
        raise InvalidInput('the body must be the JSON {"boards": [...]}; options go in the URL')
    values = body["boards"]
    if len(values) > MAX_BOARDS:
        raise TooLarge(f"a batch holds at most {MAX_BOARDS:,} boards; send several")
    boards = [service.rows.read(value).board for value in values]
    tables = [service.puzzle.table_of(board) for board in boards if board is not None]
    return Subject(values, frozenset(tables))


def solve(asked: Asked) -> Fields:
    """A proven best solution, or the best found and a bound."""
    return asked.service.solve(asked.board).to_dict()


def hint(asked: Asked) -> Fields:
    """Every legal move with the answer after it, best first."""
    return asked.service.hint(asked.board).to_dict()


def check(asked: Asked) -> Fields:
    """The grade of a move list, and with `review` what each move cost."""
    grade = asked.service.review if asked.given.get("review") else asked.service.check
    verdict, _ = grade(asked.board, move_text(asked.given["moves"]))
    return verdict.to_dict()


def apply(asked: Asked) -> Fields:
    """The board after some moves."""
    played = asked.service.apply(asked.board, move_text(asked.given.get("moves")))
    return {"board": played.puzzle.format(played.end)}


def position(asked: Asked) -> Fields:
    """The cells and legal moves of the board after some moves. It needs no search."""
    return position_fields(asked.service.apply(asked.board, move_text(asked.given.get("moves"))))


def game(asked: Asked) -> Fields:
    """As `position`, with each move that was played and the board after it."""
    played = asked.service.apply(asked.board, move_text(asked.given.get("moves")))
    shown = played.puzzle.in_notation(asked.given.get("shown_in", played.puzzle.notation_name))
    notices = asked.service.notices(asked.given["board"])
    return game_fields(played._replace(puzzle=shown)) | {"notices": notices}


def sample(asked: Asked) -> Fields:
    """Distinct random boards, of an exact difficulty if asked."""
    request, _ = divide(asked.given, SampleOptions)
    boards = []
    try:
        for board in islice(asked.service.sample(request), MAX_BOARDS + 1):
            boards.append(asked.service.puzzle.format(board))
    except LimitReached as limit:
        return {"boards": boards, "shortfall": str(limit)}
    if len(boards) > MAX_BOARDS:
        raise TooLarge(f"there are over {MAX_BOARDS:,} such boards; give count in place of all")
    return {"boards": boards}


def batch(asked: Asked) -> Fields:
    """An answer for each board, in order. One that is no board is `invalid`."""
    service, answers = asked.service, []
    questions = [service.rows.read(value) for value in asked.board]
    ends_at = None
    for span in spans(len(questions), _BATCH_STEP):
        if ends_at is None and asked.cancel.is_set():
            ends_at = time.monotonic() + _BATCH_GRACE_SECONDS
        if ends_at is None or time.monotonic() < ends_at:
            answers += service.solve_all(questions[span], moves=True)
        else:
            answers += map(service.unsearched, questions[span])
    return {"answers": [answer.to_dict() for answer in answers]}


def _takes(*groups: type, optional: tuple[str, ...] = (), **own: Help) -> Parameters:
    """Some groups of options, after a route's own parameters, which it needs unless `optional`."""
    options = {name: text for name, text in declared(*groups).items() if name not in _NOT_OFFERED}
    return Parameters(own | options, tuple(name for name in own if name not in optional))


def _with_reply(parameters: Parameters) -> Parameters:
    """The same parameters, with room for a reply as long as the command and the library take."""
    return parameters._replace(most_bytes=MAX_REPLY_QUERY_BYTES)


_ABOUT_BOARD = _takes(AnswerOptions, board=_BOARD)
_ABOUT_LINE = _takes(Options, board=_BOARD, moves=_MOVES, review=_REVIEW, optional=("review",))
_AFTER_MOVES = _takes(RuleOptions, board=_START, moves=_MOVES, optional=("moves",))
_ABOUT_GAME = _takes(
    RuleOptions, board=_START, moves=_MOVES, shown_in=_SHOWN_IN, optional=("moves", "shown_in")
)

ROUTES = (
    Route(solve, _one_board, _ABOUT_BOARD, schemas.Answer),
    Route(hint, _board_and_onward, _ABOUT_BOARD, schemas.Hint),
    Route(check, _board_and_onward, _with_reply(_ABOUT_LINE), schemas.Verdict),
    Route(apply, _start, _with_reply(_AFTER_MOVES), schemas.Board),
    Route(position, _start, _AFTER_MOVES, schemas.Position),
    Route(game, _start, _ABOUT_GAME, schemas.Game),
    Route(sample, _no_board, _takes(SampleOptions, Options), schemas.Boards),
    Route(batch, _boards_in_body, _takes(AnswerOptions), schemas.Answers, "POST"),
)
