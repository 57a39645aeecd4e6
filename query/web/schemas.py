"""The shapes of the API's replies, for `/openapi.json`. A field with a default may be absent.

Replies are never built from these, which would cost more than a lookup does.
"""

from typing import Any, Literal

from pydantic import BaseModel


class Error(BaseModel):
    """What was wrong, and how to mend it."""

    error: str


class Answer(BaseModel):
    """The answer for one board. Only `optimal` and `unsolvable` are proven."""

    puzzle: str
    board: str | None
    status: Literal["optimal", "unsolvable", "unproven", "invalid"]
    distance: int | None
    moves: list[str] | None
    source: str | None
    metric: str
    goal: str | None = None
    pegs_left: int | None = None
    lower_bound: int | None = None
    moves_lower_bound: int | None = None
    solutions: int | None = None
    solutions_text: str | None = None
    win_chance: float | None = None
    error: str | None = None


class HintOption(Answer):
    """A legal move, and the answer for the board after it."""

    move: str
    is_best: bool


class Hint(Answer):
    """A board's answer, and its legal moves, best first."""

    options: list[HintOption]


class ReviewStep(BaseModel):
    """One move of a review. Unless `proven`, it rests on the best lines found."""

    move: str
    remaining: int | None
    lost: int | None
    best_moves: list[str]
    proven: bool


class Stretch(BaseModel):
    """The steps from `first` to `last`, from 1, and fewer moves that reach the same board."""

    first: int
    last: int
    shorter: list[str]


class Verdict(BaseModel):
    """The grade of a move list. The fields from `best_line` on come with `review`."""

    verdict: Literal["optimal", "longer", "unfinished", "illegal", "unproven"]
    length: int
    distance: int | None
    first_bad_move: int | None
    reason: str
    remaining: int | None
    readable: bool
    notation: str
    best_line: list[str] | None = None
    lost: int | None = None
    steps: list[ReviewStep] | None = None
    stretches: list[Stretch] | None = None


class Board(BaseModel):
    """A board on one line."""

    board: str


class Boards(BaseModel):
    """Distinct boards. Where a limit came before all were found, `shortfall` says so."""

    boards: list[str]
    shortfall: str | None = None


class Answers(BaseModel):
    """An answer for each board, in order."""

    answers: list[Answer]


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
