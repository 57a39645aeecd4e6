"""The fields that a batch can add to each record, and which of them it does add."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, get_type_hints

from ...data.errors import InvalidInput
from ...data.notation import MULTI
from ...data.puzzle import Fields, Puzzle
from ...data.wording import option, quoted
from ..answer import (
    EVERY_FORMAT,
    INVALID,
    OPTIMAL,
    TABLES,
    UNPROVEN,
    UNSOLVABLE,
    Answer,
    Declared,
)
from ..grading.verdict import Verdict
from ..reading.plan import Plan, same_name
from ..writing.writer import Field

#: What stands for the distance of a board that has no proven one.
DISTANCE_CODES = {UNSOLVABLE: -1, UNPROVEN: -2, INVALID: -3}
#: The first column of the plain format. No other format has it.
SUMMARY = "summary"
#: The fields that an unproven answer fills from its best line. With no status to say so, they get
#: a code or nothing, so that none passes for a label. The other fields are null unless proven.
_CLAIMS = ("distance", "pegs_left", "moves")
_MARKERS = {UNSOLVABLE: "-1", UNPROVEN: "?", INVALID: "!"}


class Request(NamedTuple):
    """What the user asked to have for each board. `fields` is a list with commas between."""

    moves: bool = False
    best_moves: bool = False
    solutions: bool = False
    check: str | None = None
    fields: str | None = None
    win_chance: bool = False


def _declared(result: type) -> list[tuple[str, Declared]]:
    """The fields of a result that are columns of a batch."""
    hints = get_type_hints(result, include_extras=True).items()
    return [(name, hint.__metadata__[0]) for name, hint in hints if hasattr(hint, "__metadata__")]


def _in_order() -> dict[str, Declared]:
    """Every field, in the order of the output: an answer's, with the others among them."""
    following = {
        "moves": [("best_moves", Declared("moves", "best_moves", EVERY_FORMAT))],
        "pegs_left": _declared(Verdict),
    }
    fields: dict[str, Declared] = {}
    for name, declared in _declared(Answer):
        fields.update([(name, declared), *following.get(name, ())])
    return fields


_FIELDS = _in_order()
#: The fields that take a grade. Without one, `notation` is that of the rules.
VERDICT_FIELDS = tuple(name for name, each in _FIELDS.items() if each.asked_by == "check")
COUNT_FIELDS = tuple(name for name, each in _FIELDS.items() if each.asked_by == "solutions")


class Selection:
    """The fields of one batch, in order."""

    def __init__(self, request: Request, format_name: str, puzzle: Puzzle[Any], plan: Plan) -> None:
        self._puzzle = puzzle
        self._constants: dict[str, str] = {}
        if request.fields is not None:
            self.fields = _listed(request.fields, puzzle, request.check is not None)
        else:
            has_moves = (request.moves or request.best_moves) and format_name in TABLES
            rules = puzzle.unusual_rules() if has_moves else {}  # or they would be graded wrongly
            self.fields = _usual(request, format_name, puzzle, plan, rules)
            for name, value in rules.items():
                has_column = any(same_name(own, name) for own in plan.names or ())
                if name not in _FIELDS and not has_column:  # so no answer and no row gives it
                    self.fields.append(Field(name, "word"))
                    self._constants[name] = value
        if plan.drawn_with is not None:
            self._lead_with_board(plan.drawn_with)
        if request.check is None:
            self._constants["notation"] = puzzle.notation_name
        self.names = [field.name for field in self.fields]
        #: The fields that depend on the board.
        self.answered = [name for name in self.names if name not in self._constants]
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
        if name in _CLAIMS and not self.has("status", SUMMARY):
            codes = DISTANCE_CODES if name != "moves" else dict.fromkeys(DISTANCE_CODES)
            return [codes.get(answer["status"], answer.get(name)) for answer in answers]
        return [answer.get(name) for answer in answers]


def _of_puzzle(puzzle: Puzzle[Any]) -> dict[str, Declared]:
    facts = (*puzzle.fact_names, *puzzle.asked_facts)
    return {name: each for name, each in _FIELDS.items() if not each.is_fact or name in facts}


def _usual(
    request: Request, format_name: str, puzzle: Puzzle[Any], plan: Plan, wanted: Collection[str]
) -> list[Field]:
    """The fields of a format, with those that the options add, and any that are `wanted`."""
    needless = set[str]()
    if any(same_name(name, "board") for name in plan.board_names):
        needless.add("board")
    # Only where a line has a leftover, and that does not fix its length, are there two bounds.
    has_metrics = any(same_name(name, "metric") for name in plan.names or ())
    if not ((puzzle.metric == MULTI or has_metrics) and "pegs_left" in puzzle.fact_names):
        needless.add("moves_lower_bound")
    fields = [Field(SUMMARY, "text")] if format_name == "plain" else []
    for name, each in _of_puzzle(puzzle).items():
        is_asked = each.asked_by is None or getattr(request, each.asked_by) not in (None, False)
        is_usual = format_name in each.formats or (name == "notation" and puzzle.is_auto)
        if (is_asked and is_usual and name not in needless) or name in wanted:
            fields.append(Field(name, each.type, each.is_optional))
    return fields


def _listed(text: str, puzzle: Puzzle[Any], has_move_lists: bool) -> list[Field]:
    """The fields that the user listed. Each is written even where it is null."""
    names = [name.strip().lower() for name in text.split(",")]
    known = _of_puzzle(puzzle)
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
    return [Field(name, known[name].type) for name in names]
