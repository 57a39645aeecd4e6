"""Which fields a batch adds to each record."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...data.errors import InvalidInput
from ...data.notation import MULTI
from ...data.puzzle import Fields, Puzzle
from ...data.wording import option, quoted
from ..answer import INVALID, OPTIMAL, UNPROVEN, UNSOLVABLE
from ..reading.records import Records, same_name
from .arrays import DISTANCE_CODES

#: The first column of the plain format. No other format has it.
SUMMARY = "summary"
_MARKERS = {UNSOLVABLE: "-1", UNPROVEN: "?", INVALID: "!"}
VERDICT_FIELDS = ("verdict", "length", "first_bad_move", "reason", "remaining")
COUNT_FIELDS = ("solutions", "solutions_text")
#: The fields that only `--fields` adds to CSV and TSV, whose columns a program may count on.
_NOT_IN_TABLES = ("remaining", "metric", "solutions_text")
_IN_PLAIN = ("moves", "best_moves", "verdict", "solutions")


class Request(NamedTuple):
    """What the user asked to have for each board. `fields` is a list with commas between."""

    moves: bool = False
    best_moves: bool = False
    solutions: bool = False
    check: str | None = None
    fields: str | None = None


class Selection:
    """The fields of one batch, in order."""

    def __init__(
        self, request: Request, format_name: str, puzzle: Puzzle[Any], records: Records
    ) -> None:
        self._puzzle = puzzle
        #: Whether the user listed the fields, so that each must be there even when it is null.
        self.is_listed = request.fields is not None
        if request.fields is not None:
            self.names = _listed(request.fields, puzzle, request.check is not None)
        else:
            self.names = _usual(request, format_name, puzzle)
            if any(same_name(name, "board") for name in records.board_columns):
                self.names = [name for name in self.names if name != "board"]
        if format_name == "npy" and self.names != ["distance"]:
            raise InvalidInput(
                f"{option('format', 'npy')} holds the distance alone; for other fields, give "
                f"{option('format', 'parquet')} or {option('format', 'csv')}"
            )

    def has(self, *names: str) -> bool:
        """Whether any of these fields is wanted."""
        return any(name in self.names for name in names)

    def _summary(self, answer: Fields) -> str:
        if answer["status"] != OPTIMAL:
            return _MARKERS[answer["status"]]
        return " ".join([str(answer[name]) for name in self._puzzle.plain_fields])

    def column(self, name: str, answers: Sequence[Fields]) -> list[Any]:
        """One field of each of some answers."""
        if name == SUMMARY:
            distinct = {id(answer): answer for answer in answers}  # which many boards may share
            summaries = {key: self._summary(answer) for key, answer in distinct.items()}
            return [summaries[id(answer)] for answer in answers]
        if name == "distance" and "status" not in self.names:  # so no unproven one passes as proven
            return [DISTANCE_CODES.get(each["status"], each["distance"]) for each in answers]
        return [answer.get(name) for answer in answers]


def _every_field(puzzle: Puzzle[Any]) -> list[str]:
    found = ["puzzle", "board", "status", "distance", "moves", "best_moves", "source"]
    found += [*puzzle.fact_names, *VERDICT_FIELDS, "lower_bound", "error"]
    return [*found, "moves_lower_bound", "metric", *COUNT_FIELDS]


def _usual(request: Request, format_name: str, puzzle: Puzzle[Any]) -> list[str]:
    """The fields of a format, with those that the options add."""
    asked = {"moves": request.moves, "best_moves": request.best_moves}
    asked |= dict.fromkeys(COUNT_FIELDS, request.solutions)
    asked |= dict.fromkeys(VERDICT_FIELDS, request.check is not None)
    if format_name in ("plain", "npy"):
        first = SUMMARY if format_name == "plain" else "distance"
        return [first, *(name for name in _IN_PLAIN if asked[name])]
    # Only where a line has a leftover, and that does not fix its length, are there two bounds.
    asked["moves_lower_bound"] = puzzle.metric == MULTI and "pegs_left" in puzzle.fact_names
    if format_name in ("csv", "tsv"):
        asked |= dict.fromkeys(_NOT_IN_TABLES, False)
    if format_name == "parquet":  # where `solutions` itself is text
        asked["solutions_text"] = False
    return [name for name in _every_field(puzzle) if asked.get(name, True)]


def _listed(text: str, puzzle: Puzzle[Any], has_move_lists: bool) -> list[str]:
    names, known = [name.strip().lower() for name in text.split(",")], _every_field(puzzle)
    for place, name in enumerate(names):
        if name not in known:
            raise InvalidInput(
                f"{option('fields')}: {quoted(name)} is not a field of {puzzle.name}; "
                f"choose from {', '.join(known)}"
            )
        if name in names[:place]:
            raise InvalidInput(f"{option('fields')} has {name} twice; give it once")
        if name in VERDICT_FIELDS and not has_move_lists:
            raise InvalidInput(
                f"{option('fields')}: {name} grades a move list; name the column of those with "
                f"{option('check', 'COLUMN')}"
            )
    return names
