"""What the reader yields: blocks of records, each with a board and perhaps the user's own cells."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...data.errors import InvalidBoard, InvalidInput
from ...data.puzzle import Puzzle
from ...data.text.clean import goal_refusal, labels_goal
from .source import Source
from .values import Heading, NumberCell, Unreadable, shown

#: In place of a board: a blank line or a comment, which is no record.
NO_RECORD = object()
#: Lines that only open or close a list of boards or of rows.
LONE_BRACKETS = frozenset(bracket + end for bracket in "[]{}" for end in ("", ",", ";"))
#: A block ends at so many records or characters: worth an array, and a bound on memory.
_BLOCK_RECORDS, _BLOCK_TEXT = 4096, 1 << 20
#: As in `13425786`, `103425786.0`, `1.03425786e+08` and `="013425786"`.
_STORED_NUMBER = r"""\s*+=?["']*+[0-9][0-9.,eE+]*+["']*+\s*+"""


class FileHints(NamedTuple):
    """What the user said about a file, by an option or by its extension."""

    column: str | None = None
    layout: str | None = None
    header: bool | None = None
    extension: str = ""


def same_name(name: object, wanted: str) -> bool:
    """Whether a header or a key is the one wanted, in any case."""
    return str(name).strip().casefold() == wanted.strip().casefold()


class Block(ABC):
    """Some consecutive records."""

    count: int
    #: Each record's own cells: a list for a table, a `JsonRecord` for JSON. Text has none.
    rows: Sequence[Any] | None = None

    @abstractmethod
    def line(self, index: int) -> int:
        """The line on which a record begins."""

    @abstractmethod
    def board(self, index: int) -> object:
        """A record's board, unparsed; or `NO_RECORD`, or an `Unreadable`."""

    @abstractmethod
    def packed(self) -> bytes:
        """The text of every board, a line each, for the vectorised path."""

    def column(self, name: str) -> Sequence[object] | None:
        """The values in one of the user's columns, if there is such a column."""
        return None


class LineBlock(Block):
    """Text with a board a line. Lines are taken apart only if some line needs it."""

    def __init__(self, data: bytes, first_line: int, comment: str | None) -> None:
        self._data, self._first_line, self._comment = data, first_line, comment

    @cached_property
    def count(self) -> int:  # type: ignore[override]
        return self._data.count(b"\n")

    @cached_property
    def _lines(self) -> list[bytes]:
        return self._data.split(b"\n")

    def line(self, index: int) -> int:
        return self._first_line + index

    def board(self, index: int) -> object:
        text = self._lines[index].decode("utf-8", "replace").rstrip("\r")
        content = text.partition(self._comment)[0] if self._comment else text
        return text if content.strip() and content.strip() not in LONE_BRACKETS else NO_RECORD

    def packed(self) -> bytes:
        return self._data


class ListBlock(Block):
    """Records that are already apart."""

    def __init__(self, lines: Sequence[int], boards: Sequence[object]) -> None:
        self._lines, self._boards, self.count = lines, boards, len(boards)

    def line(self, index: int) -> int:
        return self._lines[index]

    def board(self, index: int) -> object:
        return self._boards[index]

    def packed(self) -> bytes:
        return "\n".join([*map(_as_line, self._boards), ""]).encode("utf-8", "replace")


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


def in_batches(
    records: Iterable[tuple[int, int, Any]], source: Source
) -> Iterator[tuple[list[int], list[Any]]]:
    """Gather (line, size, record) into blocks.

    A block ends early where the source may have to wait, and before a fatal fault.
    """
    lines: list[int] = []
    batch: list[Any] = []
    total = 0
    try:
        for line, size, record in records:
            lines.append(line)
            batch.append(record)
            total += size
            if len(batch) == _BLOCK_RECORDS or total > _BLOCK_TEXT or source.has_caught_up():
                yield lines, batch
                lines, batch, total = [], [], 0
    except InvalidInput:
        if batch:
            yield lines, batch
        raise
    if batch:
        yield lines, batch


class Records:
    """An input whose format is settled."""

    def __init__(self, name: str, format: str, blocks: Iterable[Block] = ()) -> None:
        self.name, self.format, self.blocks = name, format, blocks
        #: The names of the user's columns or keys, and which of them hold the board.
        self.header: list[str] | None = None
        self.board_columns: list[str] = []
        self.delimiter = ","
        #: The number of boards that the file says it has.
        self.stated_count: int | None = None
        #: Faults of the file as a whole, known once it has been read.
        self.complaints: list[str] = []

    def place(self, block: Block, index: int) -> str:
        """`boards.txt line 41`."""
        return f"{self.name} line {block.line(index)}"

    def marked_board(self, block: Block, index: int) -> object:
        """A record's board. A table's cell is marked, for `parse_record` to mend if it must."""
        value = block.board(index)
        if self.header is None or not isinstance(value, str | int | float):
            return value
        if not re.fullmatch(_STORED_NUMBER, text := shown(value)):
            return value
        cell = NumberCell(text)
        cell.file_name = self.name
        return cell

    def each(self, puzzle: Puzzle[Any]) -> Iterator[tuple[str, object, object]]:
        """Every record's place, board, and value in the column of the puzzle's row option."""
        for block in self.blocks:
            given = block.column(puzzle.row_option) if puzzle.row_option else None
            for index in range(block.count):
                if (value := self.marked_board(block, index)) is not NO_RECORD:
                    yield self.place(block, index), value, given[index] if given else None

    def only(self, puzzle: Puzzle[Any]) -> tuple[str, object, object]:
        """The place, board and row option of the one record that a single question may have."""
        records = self.each(puzzle)
        first = next(records, None)
        if first is None:
            raise InvalidBoard(f"{self.name} holds no board")
        others = (record for record in records if not isinstance(record[1], Heading))
        if isinstance(first[1], Heading):
            first = next(others, first)
        if second := next(others, None):
            place, value, _ = second
            if labels_goal(shown(value)):
                raise InvalidBoard(f"{place}: {goal_refusal(puzzle.row_option)}")
            if not puzzle.is_board(first[1]):
                return first  # its own fault says more
            raise InvalidBoard(f"{place}: more follows the first board; for several, use batch")
        if self.complaints:
            raise InvalidBoard(self.complaints[0])
        return first
