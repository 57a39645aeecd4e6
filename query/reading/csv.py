"""Read CSV and TSV."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.forks import no_fork
from ...data.text.values import TOO_LONG
from ...data.wording import counted, quoted
from .block import (
    NO_RECORD,
    Block,
    BoardColumns,
    Column,
    ListColumn,
    Unreadable,
    board_in_row,
    table_block,
)
from .csv_rows import RowTooLong, parse_rows
from .layouts.layout import Layout
from .plan import NO_DELIMITER, Plan
from .source import Source

if TYPE_CHECKING:
    from .byte_strings import Strings, Table
#: Fewer bytes than this may be a single question, which must not wait for NumPy to load.
_FEWEST_PLAIN_BYTES = 1000


class _PlainRows:
    """Lines that each hold the same number of unquoted cells."""

    def __init__(self, data: bytes, delimiter: str, table: Table) -> None:
        self.data, self.delimiter, self.table, self.count = data, delimiter, table, len(table.ends)

    @cached_property
    def rows(self) -> list[list[str]]:
        lines = self.data.decode("utf-8", "replace").split("\n")[:-1]
        return [line.split(self.delimiter) for line in lines]


def _plain_rows(data: bytes, plan: Plan) -> _PlainRows | None:
    """The rows of some lines, if they are many, and can be cut up without a parser."""
    if len(data) < _FEWEST_PLAIN_BYTES or b'"' in data:
        return None
    if b"\r" in data and b"\r" in (data := data.replace(b"\r\n", b"\n")):
        return None
    with no_fork():
        from .byte_strings import Table

    table = Table.of(data, plan.dialect.delimiter, len(plan.names or ()))
    return None if table is None else _PlainRows(data, plan.dialect.delimiter, table)


class _PlainCells(Column):
    """The text of plain rows from one column to another."""

    def __init__(self, rows: _PlainRows, first: int, last: int) -> None:
        self._rows, self._first, self._last = rows, first, last

    def load(self) -> Sequence[object]:
        if self._first == self._last:
            return [row[self._first] for row in self._rows.rows]
        return list(map(self.value, range(self._rows.count)))

    def value(self, row: int) -> object:
        return self._rows.delimiter.join(self._rows.rows[row][self._first : self._last + 1])

    def strings(self) -> Strings:
        return self._rows.table.cells(self._first, self._last)


class _PlainBoards(BoardColumns):
    """The boards of plain rows. A row of empty cells is no record."""

    def __init__(self, rows: _PlainRows, columns: Sequence[Column]) -> None:
        super().__init__(columns, rows.count)
        self._rows = rows

    def value(self, row: int) -> object:
        return super().value(row) if "".join(self._rows.rows[row]).strip() else NO_RECORD

    def board_lines(self) -> bytes | memoryview:
        is_alone = self._rows.delimiter == NO_DELIMITER
        return self._rows.data if is_alone else super().board_lines()


def _plain_block(rows: _PlainRows, first_line: int, plan: Plan, puzzle: Puzzle[Any]) -> Block:
    width = len(plan.names or ())
    cells = [_PlainCells(rows, column, column) for column in range(width)]
    boards = _PlainBoards(rows, [cells[column] for column in plan.board_columns])
    block = table_block(plan, puzzle, range(first_line, first_line + rows.count), boards, cells)
    return block._replace(verbatim=_PlainCells(rows, 0, width - 1))


def _parsed_block(
    lines: list[int], rows: list[list[str]], plan: Plan, puzzle: Puzzle[Any]
) -> Block:
    """The block of rows that the parser took apart. Each is made as wide as the header."""
    boards, width, delimiter = [], len(plan.names or ()), plan.dialect.delimiter
    for row in rows:
        board = board_in_row(row, plan.board_columns)
        if len(row) != width:
            if any(cell.strip() for cell in row[width:]):
                board = Unreadable(
                    str(board),
                    f"the row has {counted(len(row), 'cell')} but the table has {width}; put "
                    f"quotes round any cell that holds {quoted(delimiter)}",
                )
                row[width - 1 :] = [delimiter.join(row[width - 1 :])]
            row[:] = (row + [""] * width)[:width]
        boards.append(board)
    cells = list(map(ListColumn, zip(*rows, strict=True)))
    return table_block(plan, puzzle, lines, ListColumn(boards), cells)


def _lines_of(data: bytes) -> Iterable[str]:
    return io.StringIO(data.decode("utf-8", "replace"), newline="")


def _is_record(plan: Plan, layout: Layout, line: str) -> bool:
    """Whether a line, with its quotes as text, is a whole row with a board in its place."""
    cells = line.rstrip("\r\n").split(plan.dialect.delimiter)
    return len(cells) == len(plan.names or ()) > 1 and layout.holds_board(cells, plan.board_columns)


def _parse(
    source: Source, blocks: Iterator[bytes], data: bytes, plan: Plan, layout: Layout
) -> Iterator[Any]:
    """The rows of a block that are not empty, each with its line and size."""
    has_warned = False
    try:
        waiting = deque(_lines_of(data))
        for row in parse_rows(
            waiting,
            plan.dialect,
            lambda: _lines_of(next(blocks, b"")),
            partial(_is_record, plan, layout),
        ):
            if row.has_stray_quote and not has_warned:
                has_warned = True
                source.notify(f"{source.name} line {source.line} has a stray quote, kept as text")
            text = "".join(row.lines)
            # In a table of one column, `""` is how a missing value is written.
            if "".join(row.cells).strip() or (len(plan.names or ()) == 1 and '"' in text):
                yield source.line, len(text), row.cells
            source.line += text.count("\n")
    except RowTooLong:
        raise InvalidInput(
            f"{source.name} line {source.line} {TOO_LONG}, and close every quote"
        ) from None


def read(source: Source, plan: Plan, layout: Layout) -> Iterator[Block]:
    """The blocks of a table."""
    blocks = source.blocks()
    for data in blocks:
        if plain := _plain_rows(data, plan):
            yield _plain_block(plain, source.line, plan, layout.puzzle)
            source.line += plain.count
        else:
            for lines, rows in source.in_batches(_parse(source, blocks, data, plan, layout)):
                yield _parsed_block(lines, rows, plan, layout.puzzle)
