"""The block: some consecutive records of a file of any format, as columns.

A column can always give its values one by one. Where its file stores them so, it can also give
them all at once as arrays, and then no loop in Python touches them. Only that loads NumPy.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ...data.errors import InvalidBoard
from ...data.puzzle import Puzzle
from ...data.text.board import read_board
from ...data.wording import quoted
from .plan import Plan, find_named, same_name

if TYPE_CHECKING:
    from ...data.runtime.arrays import Array

#: In place of a board: a blank line or a comment, which is no record.
NO_RECORD = object()
#: The options that one record sets for itself: each keyword, and the text of its cell.
RowRules = tuple[tuple[str, str], ...]


class Unreadable(NamedTuple):
    """In place of a board: a record that could not be taken apart."""

    text: str
    cause: str


class Heading(Unreadable):
    """In place of a board: a line of words above a grid. A single question passes over it."""

    @classmethod
    def of(cls, text: str) -> Heading:
        """The record for such a line."""
        remedy = "end a label with a colon, or begin a comment with #"
        return cls(text, f"{quoted(text)} is not a board; {remedy}")


class NumberCell(str):
    """In place of a board: a table's cell that a spreadsheet may have stored as a number.

    Only the rules for its own row, with that row's goal, can tell whether it has lost a digit.
    """

    file_name: str


def shown(value: object) -> str:
    """What the user gave in place of a board, as text."""
    if isinstance(value, Unreadable):
        return value.text
    try:
        return "" if value is None else str(value)
    except (RecursionError, ValueError):
        return ""


def parse_record(puzzle: Puzzle[Any], value: object) -> Any:
    """The board of a record, or raise `InvalidBoard`."""
    if isinstance(value, Unreadable):
        raise InvalidBoard(value.cause)
    if isinstance(value, NumberCell) and (mended := puzzle.mend(value)):
        puzzle.notify(
            f"{value.file_name}: some boards were stored as numbers, so a lost leading 0 is "
            "put back and a trailing .0 dropped"
        )
        return puzzle.parse(mended)
    return read_board(puzzle, value)


def board_in_row(row: Sequence[object], columns: Sequence[int]) -> object:
    """The board in these columns. Among one tile a column, an empty cell is the blank."""
    if len(columns) == 1:
        return row[columns[0]] if columns[0] < len(row) else ""
    cells = [shown(row[column]).strip() for column in columns if column < len(row)]
    return " ".join(cell or "_" for cell in cells) if any(cells) else ""


def _as_line(board: object) -> str:
    """A line of text that reads as this value does; or none, which leaves it to the parser."""
    text = "" if isinstance(board, Unreadable) else shown(board)
    if isinstance(board, list) and not _is_shallow(board, text):
        return ""
    return "" if "\n" in text or isinstance(board, dict) else text


def _is_shallow(board: list[object], text: str) -> bool:
    """Whether a list, printed as `text`, has only plain items or only rows of such."""
    inner_lists = text.count("[") - 1
    if "{" in text or "(" in text:
        return False
    return not inner_lists or (inner_lists == len(board) and set(map(type, board)) == {list})


class Column(ABC):
    """One value for each record of a block."""

    #: The rows that have no such key at all, which only JSON tells from a null.
    missing: Collection[int] = ()

    @abstractmethod
    def load(self) -> Sequence[object]:
        """The values as Python's own. Use `values`, which keeps them."""

    @cached_property
    def values(self) -> Sequence[object]:
        return self.load()

    def value(self, row: int) -> object:
        """One value. A column that can get it without loading the rest does so."""
        return self.values[row]

    def texts(self) -> Any:
        """The values as an Arrow array of text with no nulls; or None, if that needs a loop."""
        return None

    def numbers(self) -> Array | None:
        """The values as `as_bytes` gives them, if they are stored as numbers or lists of such."""
        return None

    def arrow(self) -> Any:
        """The values as an Arrow array, if they came as one."""
        return None

    def board_lines(self) -> bytes | memoryview:
        """A line for each value that reads as the same board; or an empty line, where none does."""
        return "\n".join([*map(_as_line, self.values), ""]).encode("utf-8", "replace")


class ListColumn(Column):
    """Values that are Python's own already."""

    def __init__(self, values: Sequence[object]) -> None:
        self._values = values

    def load(self) -> Sequence[object]:
        return self._values


class BoardColumns(Column):
    """The boards in one column of a table, or in a column for each tile."""

    def __init__(self, columns: Sequence[Column], count: int) -> None:
        self._columns, self._count = columns, count

    def load(self) -> Sequence[object]:
        return list(map(self.value, range(self._count)))

    def value(self, row: int) -> object:
        cells = [column.value(row) for column in self._columns]
        return board_in_row(cells, range(len(cells)))

    def numbers(self) -> Array | None:
        found = [numbers for column in self._columns if (numbers := column.numbers()) is not None]
        if len(found) < len(self._columns):
            return None
        if len(found) == 1:  # a lone number is a board in digits, and so is read as text
            return found[0] if found[0].ndim > 1 else None
        import numpy as np

        return np.stack(found, axis=1) if all(each.ndim == 1 for each in found) else None

    def board_lines(self) -> bytes | memoryview:
        if not (cells := all_texts(self._columns)):
            return super().board_lines()
        from .arrow_text import board_lines

        return board_lines(cells) or super().board_lines()


class InnerColumn(Column):
    """The values that some keys and list indexes lead to, inside those of a column."""

    def __init__(self, outer: Column, path: Sequence[str]) -> None:
        self._outer, self._path = outer, path

    def load(self) -> Sequence[object]:
        return [value_under(value, *self._path) for value in self._outer.values]


def all_texts(columns: Sequence[Column]) -> list[Any] | None:
    """The `texts` of each column, if every one has them."""
    found = []
    for column in columns:
        if (texts := column.texts()) is None:
            return None
        found.append(texts)
    return found


class Block(NamedTuple):
    """Some consecutive records. Every column has a value for each of `lines`."""

    #: The line on which each record begins. In a binary file it is the row, from 0.
    lines: Sequence[int]
    #: Each board, unparsed; or `NO_RECORD`, or an `Unreadable`.
    boards: Column
    #: The user's own columns, and their names.
    names: Sequence[str] = ()
    cells: Sequence[Column] = ()
    #: The columns that set an option for their row, by its keyword.
    rules: Mapping[str, Column] = MappingProxyType({})
    #: The move lists that are to be graded.
    move_lists: Column | None = None
    #: Each record's text on one line, where a writer of the same format can repeat it.
    verbatim: Column | None = None
    #: For CSV: the block's own text, if each line is one whole row with no stray quote.
    csv_lines: bytes | None = None

    @property
    def size(self) -> int:
        """The number of records."""
        return len(self.lines)

    def rules_of(self, row: int) -> RowRules:
        """The options that a row sets. An empty cell sets none."""
        cells = ((name, shown(column.value(row)).strip()) for name, column in self.rules.items())
        return tuple(cell for cell in cells if cell[1])

    def rows(self, numbers: Sequence[int]) -> Iterator[tuple[object, ...]]:
        """The user's values in some rows."""
        return zip(*(map(column.values.__getitem__, numbers) for column in self.cells), strict=True)


#: What a reader yields: a block, or a lazy iterator that parses some in the thread that takes it.
Part: TypeAlias = Block | Iterator[Block]


def blocks_in(part: Part) -> Iterable[Block]:
    """The blocks of a part."""
    return [part] if isinstance(part, Block) else part


def table_block(
    plan: Plan, puzzle: Puzzle[Any], lines: Sequence[int], boards: Column, cells: Sequence[Column]
) -> Block:
    """The block of a table that has the plan's columns."""
    names = plan.names or ()
    numbers = {rule: find_named(names, rule) for rule in plan.rule_columns(puzzle)}
    rules = {rule: cells[number] for rule, number in numbers.items() if number is not None}
    move_lists = None if plan.moves_column is None else cells[plan.moves_column]
    if move_lists and plan.moves_path:
        move_lists = InnerColumn(move_lists, plan.moves_path)
    return Block(lines, boards, names, cells, rules, move_lists)


def value_under(record: object, *keys: str) -> object:
    """The value that some keys, in any case, and list indexes lead to; or None."""
    for key in keys:
        if isinstance(record, list) and re.fullmatch("-?[0-9]{1,9}", key):
            record = record[int(key)] if -len(record) <= int(key) < len(record) else None
        elif not isinstance(record, dict):
            return None
        elif key in record:
            record = record[key]
        else:
            record = next((value for name, value in record.items() if same_name(name, key)), None)
    return record
