"""The interface that every puzzle fills in. Hints, checks, batches and pictures use only this."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias

from .errors import InvalidBoard, InvalidInput
from .notation import AUTO, METRICS, Board, Move, Notation
from .table_spec import TableSpec
from .wording import counted, option, quoted

Notify = Callable[[str], None]
#: Some of an answer's fields, by name.
Fields: TypeAlias = dict[str, Any]


def ignore(notice: str) -> None:
    """Drop a notice: the library prints nothing unless asked."""


class Cell(NamedTuple):
    """One place of a board, or one of its coordinates, as a picture needs it."""

    x: float
    y: int
    kind: str  # "tile", "blank", "peg", "hole" or "axis"
    label: str = ""
    home: bool = False  # whether this is where the goal wants it
    name: str = ""  # what the notation calls the place, if it names places
    matters: bool = True  # false for a tile that the goal does not name, which is drawn dimmed


class Value(NamedTuple):
    """How good a finished line is. Less is better, and the leftover comes first."""

    leftover: int  # the pieces that are still on the board, in a puzzle that removes them
    moves: int

    def after_move(self) -> Value:
        """The value of the rest of the line."""
        return Value(self.leftover, self.moves - 1)


def chosen(keyword: str, given: object, choices: Sequence[str]) -> str:
    """The choice that was given, or else the first."""
    if given is None:
        return choices[0]
    if given not in choices:
        raise InvalidInput(f"{option(keyword)} {quoted(given)}: choose {', '.join(choices)}")
    return str(given)


class Puzzle(ABC, Generic[Board]):
    """One puzzle's rules, under the user's options. The metric decides what `moves` lists."""

    name: ClassVar[str]
    #: The module of `query.reading.layouts` that says how boards are laid out in a text.
    family: ClassVar[str]
    #: The options that the constructor takes.
    options: ClassVar[tuple[str, ...]]
    #: The options that only `build` takes, or that it takes too, to choose among the tables.
    table_options: ClassVar[tuple[str, ...]] = ("goal",)
    #: The fields that only this puzzle's answers can have, and only on request.
    asked_facts: ClassVar[tuple[str, ...]] = ()
    #: The metrics and the notations, each with the default first.
    metrics: ClassVar[tuple[str, ...]] = METRICS
    notations: ClassVar[Mapping[str, type[Notation[Any]]]]
    #: The option that a table may give row by row, in a column of this name.
    row_option: ClassVar[str | None] = None
    #: The fields that every answer of this puzzle has, beyond the common ones.
    fact_names: tuple[str, ...] = ()
    #: The fields that make up a record of the plain format.
    plain_fields: ClassVar[tuple[str, ...]] = ("distance",)

    def __init__(self, notify: Notify, metric: str | None, notation: str | None) -> None:
        self.notify = notify
        self.metric = chosen("metric", metric, self.metrics)
        unset = [name for name, given in (("metric", metric), ("notation", notation)) if not given]
        #: The columns that say what their row asks. A goal that a puzzle can't take is an error.
        self.rule_columns = tuple(dict.fromkeys(["goal", self.row_option or "goal", *unset]))
        self._set_notation(notation)

    def _set_notation(self, name: str | None) -> None:
        names = list(self.notations)
        #: Whether a list is graded in whichever notation suits it. Moves are written in the first.
        self.is_auto = name == AUTO
        self.notation_name = names[0] if self.is_auto else chosen("notation", name, names)
        self.notation: Notation[Board] = self.notations[self.notation_name](self.metric)

    def unusual_rules(self) -> dict[str, str]:
        """The options that a record's reader would not assume, and that grading its moves needs."""
        rules = {"metric": self.metric} if self.metric != self.metrics[0] else {}
        if self.notation_name != next(iter(self.notations)):
            rules["notation"] = self.notation_name
        return rules

    def in_notation(self, name: str) -> Self:
        """The same rules, with moves spelled another way."""
        other = copy.copy(self)
        other._set_notation(name)
        return other

    def in_metric(self, metric: str) -> Self:
        """The same rules, with moves counted another way."""
        other = copy.copy(self)
        other.metric = metric
        other._set_notation(self.notation_name)
        return other

    # Boards

    @abstractmethod
    def parse(self, value: object) -> Board:
        """The board in some text or nested sequences; or raise `InvalidBoard`."""

    @abstractmethod
    def format(self, board: Board) -> str:
        """A board on one line, such that `parse` gives it back."""

    @abstractmethod
    def cells(self, board: Board) -> list[Cell]:
        """The board's places in reading order, then any coordinates that a picture should show."""

    def contents(self, board: Board) -> list[tuple[str, str]]:
        """What each cell holds. This compares boards that may have been written without a shape."""
        return [(cell.kind, cell.label) for cell in self.cells(board) if cell.kind != "axis"]

    @abstractmethod
    def resembles_board(self, text: str) -> bool:
        """Whether a text is meant as a board, rightly written or not, rather than as a heading."""

    def is_heading(self, line: str) -> bool:
        """Whether a line above a grid is sure to be no row of it."""
        return False

    def without_size_line(self, text: str) -> str:
        """A grid without the line above it that states its size, if there is one."""
        return text

    def mend(self, text: str) -> str | None:
        """The board that a spreadsheet turned into this text, if there is one."""
        return None

    def is_board(self, value: object) -> bool:
        """Whether `parse` takes a value. Asking gives no notice."""
        silent = copy.copy(self)
        silent.notify = ignore
        try:
            silent.parse(value)
        except InvalidBoard:
            return False
        return True

    def solved_board(self) -> Board:
        """The goal, in the shape that the options give."""
        raise InvalidBoard(f"{self.name} has no one goal; give a board")

    def named_goals(self, board: Board) -> Mapping[str, Board]:
        """The goals that have names, in a board's shape."""
        return {}

    # Moves

    @abstractmethod
    def moves(self, board: Board) -> Sequence[Move]:
        """Every legal move of the metric, in a fixed order."""

    @abstractmethod
    def apply(self, board: Board, move: Move) -> Board:
        """The board after a legal move of either metric."""

    @abstractmethod
    def paths(self, board: Board, move: Move) -> list[tuple[int, ...]]:
        """For each piece that a legal move carries, the places in `cells` that it visits."""

    @abstractmethod
    def steps(self, board: Board, move: Move) -> list[Move]:
        """A move of either metric, cut into the smallest moves of this one.

        Only the board's shape is used, here and in `joined`.
        """

    @abstractmethod
    def joined(self, move: Move, step: Move) -> Move | None:
        """The one move of the metric that a move and the step after it make, if they make one."""

    def measured(self, board: Board, moves: Iterable[Move]) -> list[Move]:
        """A line as the moves of this metric, however it was cut up."""
        line: list[Move] = []
        for move in moves:
            for step in self.steps(board, move):
                longer = self.joined(line[-1], step) if line else None
                if longer is None:
                    line.append(step)
                else:
                    line[-1] = longer
        return line

    def write_line(self, board: Board, moves: Sequence[Move]) -> tuple[str, ...]:
        """The names of moves played one after another."""
        if not self.notation.names_pieces:  # so a move has one name, wherever it is made
            name_of = {move: self.notation.write(board, move) for move in set(moves)}
            return tuple(map(name_of.__getitem__, moves))
        names = []
        for move in moves:
            names.append(self.notation.write(board, move))
            board = self.apply(board, move)
        return tuple(names)

    # Answers

    @abstractmethod
    def is_finished(self, board: Board) -> bool:
        """Whether a solution may end on this board."""

    def leftover(self, board: Board) -> int:
        """The `Value.leftover` of a line that ends on this board."""
        return 0

    def describe(self, value: Value) -> str:
        """A line of this value, in a few words."""
        return counted(value.moves, "move")

    def facts(self, board: Board, value: Value | None, bound: Value | None) -> Fields:
        """The answer's fields beyond its status and line. Only an unproven one has a `bound`."""
        return {"lower_bound": bound.moves if bound else None}

    def value_in(self, fields: Fields) -> Value:
        """The value of the line in an answer."""
        return Value(0, fields["distance"])

    def describe_bound(self, fields: Fields) -> str:
        """What an unproven answer does prove, in a few words."""
        return f"none is shorter than {fields['lower_bound']:,}"

    def advice(self, board: Board) -> str | None:
        """What the user may have meant, where a board is unsolvable."""
        return None

    # Tables

    @classmethod
    def tables(cls) -> Mapping[str, TableSpec]:
        """The tables of this puzzle that can be listed, under each name that they have."""
        return {}

    @classmethod
    def table_named(cls, name: str) -> TableSpec | None:
        """The table with this lower-case name, if it is one of this puzzle's.

        A puzzle with more tables than `tables` can list reads the name itself.
        """
        return cls.tables().get(name)

    @classmethod
    def varied_tables(cls, table: TableSpec, options: Mapping[str, Any]) -> list[TableSpec]:
        """The tables that `build` makes in place of this one under some options, if any."""
        return [table]

    def table_of(self, board: Board) -> TableSpec | None:
        """The table that questions about a board use, if there is one."""
        return None

    def default_table(self) -> TableSpec | None:
        """The table for the shape, goal and metric that the options give, if there is one."""
        return None
