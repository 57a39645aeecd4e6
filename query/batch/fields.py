"""The fields that a batch can add to each record, and which of them it does add."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...data.errors import InvalidInput
from ...data.notation import MULTI
from ...data.puzzle import Fields, Puzzle
from ...data.wording import option, quoted
from ..answer import INVALID, OPTIMAL, UNPROVEN, UNSOLVABLE
from ..files.plan import Plan, same_name
from ..files.writer import Field

#: What stands for the distance of a board that has no proven one.
DISTANCE_CODES = {UNSOLVABLE: -1, UNPROVEN: -2, INVALID: -3}
#: The first column of the plain format. No other format has it.
SUMMARY = "summary"
_MARKERS = {UNSOLVABLE: "-1", UNPROVEN: "?", INVALID: "!"}
_JSON = ("jsonl", "json")
_TABLES = (*_JSON, "parquet", "csv", "tsv")
_EVERY_FORMAT = (*_TABLES, "plain", "npy")


class Request(NamedTuple):
    """What the user asked to have for each board. `fields` is a list with commas between."""

    moves: bool = False
    best_moves: bool = False
    solutions: bool = False
    check: str | None = None
    fields: str | None = None
    win_chance: bool = False


class _Declared(NamedTuple):
    """A field, and when it is written without being listed in `--fields`."""

    field: Field
    #: The member of `Request` that asks for it; or None, if it comes unasked.
    asked_by: str | None = None
    #: Programs count on the columns of plain, CSV and TSV, so no new field comes there unasked.
    formats: Sequence[str] = _TABLES
    #: Whether only the puzzles that have it among their `fact_names` or `asked_facts` have it.
    is_fact: bool = False


#: Every field, in the order of the output.
_FIELDS = (
    _Declared(Field("puzzle", "word")),
    _Declared(Field("board", "text")),
    _Declared(Field("status", "word")),
    _Declared(Field("distance", "int16"), formats=(*_TABLES, "npy")),
    _Declared(Field("moves", "moves"), "moves", _EVERY_FORMAT),
    _Declared(Field("best_moves", "moves"), "best_moves", _EVERY_FORMAT),
    _Declared(Field("source", "word")),
    _Declared(Field("goal", "word"), is_fact=True),
    _Declared(Field("pegs_left", "int8"), is_fact=True),
    _Declared(Field("verdict", "word"), "check", _EVERY_FORMAT),
    _Declared(Field("length", "int32"), "check"),
    _Declared(Field("first_bad_move", "int32"), "check"),
    _Declared(Field("reason", "text"), "check"),
    _Declared(Field("remaining", "int16"), "check", (*_JSON, "parquet")),
    _Declared(Field("readable", "bool"), "check", (*_JSON, "parquet")),
    _Declared(Field("notation", "word"), "check", (*_JSON, "parquet")),
    _Declared(Field("lower_bound", "int16", is_optional=True)),
    _Declared(Field("error", "text", is_optional=True)),
    _Declared(Field("moves_lower_bound", "int16", is_optional=True)),
    _Declared(Field("metric", "word"), formats=(*_JSON, "parquet")),
    # A count may outgrow any integer, so Parquet has it as text. JSON has it both ways.
    _Declared(Field("solutions", "text"), "solutions", _EVERY_FORMAT),
    _Declared(Field("solutions_text", "text"), "solutions", _JSON),
    _Declared(Field("win_chance", "float64"), "win_chance", _EVERY_FORMAT, is_fact=True),
)
VERDICT_FIELDS = tuple(each.field.name for each in _FIELDS if each.asked_by == "check")
COUNT_FIELDS = tuple(each.field.name for each in _FIELDS if each.asked_by == "solutions")


class Selection:
    """The fields of one batch, in order."""

    def __init__(self, request: Request, format_name: str, puzzle: Puzzle[Any], plan: Plan) -> None:
        self._puzzle = puzzle
        if request.fields is not None:
            self.fields = _listed(request.fields, puzzle, request.check is not None)
        else:
            self.fields = _usual(request, format_name, puzzle, plan)
        self._constants: dict[str, str] = {}
        if plan.drawn_with is not None:
            self._lead_with_board(plan.drawn_with)
        self.names = [field.name for field in self.fields]
        if format_name == "npy" and self.names != ["distance"]:
            raise InvalidInput(
                f"{option('format', 'npy')} holds the distance alone; for other fields, give "
                f"{option('format', 'parquet')} or {option('format', 'csv')}"
            )

    def _lead_with_board(self, drawn_with: dict[str, str]) -> None:
        """Make a drawn board's record say what the question was, as no input's columns do."""
        facts = self._puzzle.fact_names
        self._constants = {name: value for name, value in drawn_with.items() if name not in facts}
        leading = [Field("board", "text"), *(Field(name, "word") for name in drawn_with)]
        present = [field.name for field in self.fields]
        self.fields = [field for field in leading if field.name not in present] + self.fields

    def has(self, *names: str) -> bool:
        """Whether any of these fields is wanted."""
        return any(name in self.names for name in names)

    def _summary(self, answer: Fields) -> str:
        if answer["status"] != OPTIMAL:
            return _MARKERS[answer["status"]]
        return " ".join([str(answer[name]) for name in self._puzzle.plain_fields])

    def column(self, name: str, answers: Sequence[Fields]) -> list[Any]:
        """One field of each of some answers."""
        if name in self._constants:
            return [self._constants[name]] * len(answers)
        if name == SUMMARY:
            distinct = {id(answer): answer for answer in answers}  # which many boards may share
            summaries = {key: self._summary(answer) for key, answer in distinct.items()}
            return [summaries[id(answer)] for answer in answers]
        if name == "distance" and "status" not in self.names:  # so no unproven one passes as proven
            return [DISTANCE_CODES.get(each["status"], each["distance"]) for each in answers]
        return [answer.get(name) for answer in answers]


def _of_puzzle(puzzle: Puzzle[Any]) -> list[_Declared]:
    facts = (*puzzle.fact_names, *puzzle.asked_facts)
    return [each for each in _FIELDS if not each.is_fact or each.field.name in facts]


def _usual(request: Request, format_name: str, puzzle: Puzzle[Any], plan: Plan) -> list[Field]:
    """The fields of a format, with those that the options add."""
    needless = set()
    if any(same_name(name, "board") for name in plan.board_names):
        needless.add("board")
    # Only where a line has a leftover, and that does not fix its length, are there two bounds.
    if not (puzzle.metric == MULTI and "pegs_left" in puzzle.fact_names):
        needless.add("moves_lower_bound")
    fields = [Field(SUMMARY, "text")] if format_name == "plain" else []
    for field, asked_by, formats, _ in _of_puzzle(puzzle):
        is_asked = asked_by is None or getattr(request, asked_by) not in (None, False)
        is_usual = format_name in formats or (field.name == "notation" and puzzle.is_auto)
        if is_asked and is_usual and field.name not in needless:
            fields.append(field)
    return fields


def _listed(text: str, puzzle: Puzzle[Any], has_move_lists: bool) -> list[Field]:
    """The fields that the user listed. Each is written even where it is null."""
    names = [name.strip().lower() for name in text.split(",")]
    known = {each.field.name: each.field for each in _of_puzzle(puzzle)}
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
    return [known[name]._replace(is_optional=False) for name in names]
