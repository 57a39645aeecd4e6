"""The shapes of the API's replies, for `/openapi.json`. A field with a default may be absent.

Replies are never built from these, which would cost more than a lookup does.
"""

from inspect import signature
from types import GenericAlias
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, create_model

from .. import answer
from ..grading import verdict
from ..grading.steps import ReviewStep, Stretch


class Error(BaseModel):
    """What was wrong, and how to mend it."""

    error: str


def _model(result: Any, **optional: Any) -> Any:
    """The schema of a dataclass or named tuple of the library. `optional` adds fields' types."""
    hints = get_type_hints(result, include_extras=True)
    members: dict[str, Any] = {}
    for name, parameter in signature(result).parameters.items():
        kind, declared = hints[name], getattr(hints[name], "__metadata__", ())
        if declared:
            kind = Literal[declared[0].choices] if declared[0].choices else kind.__origin__
        members[name] = kind, ... if parameter.default is parameter.empty else None
    for name in answer.HIDDEN_FIELDS if result is answer.Answer else ():
        del members[name]
    members |= {name: (kind | None, None) for name, kind in optional.items()}
    return create_model(result.__name__, __doc__=result.__doc__, **members)


Answer = _model(answer.Answer)


class HintOption(Answer):  # type: ignore[misc,valid-type]
    """A legal move, and the answer for the board after it."""

    move: str
    is_best: bool


class Hint(Answer):  # type: ignore[misc,valid-type]
    """A board's answer, and its legal moves, best first."""

    options: list[HintOption]


#: The optional fields come with `review`.
Verdict = _model(
    verdict.Verdict,
    best_line=list[str],
    lost=int,
    steps=GenericAlias(list, _model(ReviewStep)),
    stretches=GenericAlias(list, _model(Stretch)),
)


class Board(BaseModel):
    """A board on one line."""

    board: str


class Boards(BaseModel):
    """Distinct boards. Where a limit came before all were found, `shortfall` says so."""

    boards: list[str]
    shortfall: str | None = None


class Answers(BaseModel):
    """An answer for each board, in order."""

    answers: list[Answer]  # type: ignore[valid-type]


class Cell(BaseModel):
    """One place of a board, or an `axis` label beside it. `home` is where the goal wants it.

    `matters` is false for a tile that the goal does not name.
    """

    x: float
    y: int
    kind: Literal["tile", "blank", "peg", "hole", "axis"]
    label: str
    home: bool
    name: str
    matters: bool


class LegalMove(BaseModel):
    """A move, and for each piece that it carries the places in `cells` that the piece visits.

    `default_name` is the move in the puzzle's default notation.
    """

    move: str
    default_name: str
    paths: list[list[int]]


class Position(BaseModel):
    """What it takes to draw a board and play on it.

    `played` is the request's list as moves of the metric. `table` names the table whose histogram
    counts such boards by distance. `advice` says what may have been meant, were it unsolvable.
    """

    board: str
    played: list[str]
    cells: list[Cell]
    legal_moves: list[LegalMove]
    metric: str
    metrics: list[str]
    notation: str
    notations: list[str]
    table: str | None
    advice: str | None


class Step(LegalMove):
    """A move that was played, and the board after it."""

    board: str


class Game(Position):
    """A position, and the moves of the metric that led to it from `start`.

    `default_names` are the names of the cells in the default notation, where it names them.
    `notices` say what was assumed in reading the board.
    """

    start: str
    goal: str | None
    steps: list[Step]
    default_names: list[str]
    notices: list[str]


class Table(BaseModel):
    """One stored table."""

    name: str
    parameters: dict[str, Any]
    entries: int
    bytes: int
    checksum: str
    histogram: list[int]
    census: list[dict[str, int]] | None = None


class Info(BaseModel):
    """The database. Until its first table is built it has no format version."""

    path: str
    format_version: int | None
    bytes: int
    tables: list[Table]
