"""CSV and TSV. A block with no quotes and no ragged rows is cut up without a parser."""

from __future__ import annotations

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.text.values import TOO_LONG
from ...data.wording import counted, quoted
from ..solving.parts import layout_for
from .columns import Columns, board_in_row, choose, find_named, holds_board
from .csv_rows import NO_DELIMITER, Dialect, RowTooLong, parse_rows
from .layout import Layout
from .pasted import refuse_unshaped_tiles
from .records import NO_RECORD, Block, FileHints, ListBlock, Records, in_batches
from .source import Source
from .table_head import Head, Row, find_head
from .values import Unreadable

#: Excel's first line for a table whose delimiter is not its own.
_STATED_DELIMITER = r'(?i)"?sep=([ -!#-~\t])"?[,;]*'
#: The line below the header of a table in Markdown.
_MARKDOWN_RULE = r"\|?(?: ?:?-{3,}+:? ?\|)++(?: ?:?-{3,}+:?)?"
#: How much of the names of a board's columns a notice shows.
_SHOWN_CHARACTERS = 120


class _Form(NamedTuple):
    """How a table is written, and where its boards are."""

    dialect: Dialect
    names: list[str]
    columns: Columns
    layout: Layout

    def column(self, block: Block, name: str) -> list[str] | None:
        """A block's cells in the column of this name. Its rows are taken apart only if needed."""
        number = find_named(self.names, name)
        return None if number is None else [row[number] for row in block.rows or []]

    def is_record(self, line: str) -> bool:
        """Whether a line, with its quotes as text, is a whole row with a board in its place."""
        cells = line.rstrip("\r\n").split(self.dialect.delimiter)
        return len(cells) == len(self.names) > 1 and holds_board(self.layout, cells, self.columns)


class RowBlock(ListBlock):
    """Rows that the CSV parser took apart. Each is made as wide as the header."""

    def __init__(self, lines: Sequence[int], rows: list[list[str]], form: _Form) -> None:
        boards, width = [], len(form.names)
        for row in rows:
            board = board_in_row(row, form.columns)
            if len(row) != width:
                if any(cell.strip() for cell in row[width:]):
                    board = Unreadable(
                        str(board),
                        f"the row has {counted(len(row), 'cell')} but the table has {width}; put "
                        f"quotes round any cell that holds {quoted(form.dialect.delimiter)}",
                    )
                    row[width - 1 :] = [form.dialect.delimiter.join(row[width - 1 :])]
                row[:] = (row + [""] * width)[:width]
            boards.append(board)
        super().__init__(lines, boards)
        self.rows: list[list[str]] = rows
        self._form = form

    def column(self, name: str) -> Sequence[object] | None:
        return self._form.column(self, name)


class PlainRowBlock(Block):
    """Lines that each hold the same number of unquoted cells."""

    def __init__(self, data: bytes, count: int, first_line: int, form: _Form) -> None:
        self.data, self.count, self.delimiter = data, count, form.dialect.delimiter
        self.width, self.board_columns = len(form.names), form.columns
        self._first_line, self._form = first_line, form

    @cached_property
    def rows(self) -> list[list[str]]:  # type: ignore[override]
        lines = self.data.decode("utf-8", "replace").split("\n")[:-1]
        return [line.split(self.delimiter) for line in lines]

    def line(self, index: int) -> int:
        return self._first_line + index

    def board(self, index: int) -> object:
        row = self.rows[index]
        return board_in_row(row, self._form.columns) if "".join(row).strip() else NO_RECORD

    def packed(self) -> bytes:
        if self.width == 1:
            return self.data
        return ListBlock((), [board_in_row(row, self.board_columns) for row in self.rows]).packed()

    def column(self, name: str) -> Sequence[object] | None:
        return self._form.column(self, name)


def _lines_of(data: bytes) -> Iterable[str]:
    return io.StringIO(data.decode("utf-8", "replace"), newline="")


def _parse(source: Source, blocks: Iterator[bytes], data: bytes, form: _Form) -> Iterator[Any]:
    """The rows of a block that are not empty, each with its line and size."""
    has_warned = False
    try:
        waiting = deque(_lines_of(data))
        for row in parse_rows(
            waiting, form.dialect, lambda: _lines_of(next(blocks, b"")), form.is_record
        ):
            if row.has_stray_quote and not has_warned:
                has_warned = True
                source.notify(f"{source.name} line {source.line} has a stray quote, kept as text")
            text = "".join(row.lines)
            # In a table of one column, `""` is how a missing value is written.
            if "".join(row.cells).strip() or (len(form.names) == 1 and '"' in text):
                yield source.line, len(text), row.cells
            source.line += text.count("\n")
    except RowTooLong:
        raise InvalidInput(
            f"{source.name} line {source.line} {TOO_LONG}, and close every quote"
        ) from None


def _blocks(source: Source, form: _Form) -> Iterator[Block]:
    """The rows, in blocks. A block is plain if its marks alone repeat those of one plain row."""
    marks = form.dialect.delimiter.encode() + b'\n\r"'
    others = bytes(byte for byte in range(256) if byte not in marks)
    skeleton = form.dialect.delimiter.encode() * (len(form.names) - 1) + b"\n"
    blocks = source.blocks()
    for data in blocks:
        plain = data.replace(b"\r\n", b"\n") if b"\r" in data else data
        found = plain.translate(None, others)
        count = len(found) // len(skeleton)
        if found == skeleton * count:
            yield PlainRowBlock(plain, count, source.line, form)
            source.line += count
        else:
            for lines, rows in in_batches(_parse(source, blocks, data, form), source):
                yield RowBlock(lines, rows, form)


def _names(head: Head) -> list[str]:
    """The header, or made-up names for a table that has none."""
    widths = [len(row) for row in head.rows]
    usual = max(widths, key=widths.count, default=1)
    if head.header is None:
        return [f"column{number + 1}" for number in range(usual)]
    cells = head.header.cells
    has_row_names = len(widths) > 1 and set(widths) == {len(cells) + 1}  # as R writes them
    return ["", *cells] if has_row_names and all(row[-1] for row in head.rows) else cells


def _pass_header(source: Source, header: Row, delimiter: str) -> None:
    for number, text in enumerate(source.head(header.start), source.line):
        if text.strip(delimiter + ' "'):
            place = f"{source.name} line {number}"
            source.notify(f"{place} is above the header, so it is passed over: {quoted(text)}")
    source.skip(header.end)
    if delimiter == "|" and re.fullmatch(_MARKDOWN_RULE, "".join(source.head(1)).strip()):
        source.skip(1)


def _announce_columns(source: Source, names: list[str], columns: Columns, has_header: bool) -> None:
    """Say where the board was found, unless it is in the column `board` or fills its rows."""
    if has_header:
        is_evident = find_named(names, "board") is not None
        top, labels = f"line {source.line - 1} is the header", [names[n] for n in columns]
    else:
        is_evident = len(columns) == len(names)
        top, labels = "there is no header", [str(n + 1) for n in columns]
    if not is_evident:
        listed = quoted(", ".join(labels), _SHOWN_CHARACTERS)
        source.notify(f"{source.name}: {top}, and the board is in column {listed}")


def read_table(source: Source, puzzle: Puzzle[Any], options: FileHints) -> Records | None:
    """The records of a table, or None if the text is no table."""
    stated = re.fullmatch(_STATED_DELIMITER, "".join(source.head(1)))
    if stated:
        source.skip(1)
    layout = layout_for(puzzle)
    head = find_head(source, layout, options, stated[1] if stated else None)
    if head is None:
        return None
    names, delimiter = _names(head), head.dialect.delimiter
    if head.header:
        _pass_header(source, head.header, delimiter)
    refuse_unshaped_tiles(source, layout)
    columns = choose(layout, names, head.rows, options.column, source.name, head.header is not None)
    names += [""] * (max(columns) + 1 - len(names))  # a header narrower than its rows
    if head.header is None and len(columns) == 1:
        names[columns[0]] = "board"
    if options.column is None:
        _announce_columns(source, names, columns, has_header=head.header is not None)
    is_tabbed = delimiter == "\t" or (delimiter == NO_DELIMITER and options.extension == "tsv")
    records = Records(source.name, "tsv" if is_tabbed else "csv")
    records.blocks = _blocks(source, _Form(head.dialect, names, columns, layout))
    records.header, records.board_columns = names, [names[column] for column in columns]
    records.delimiter = ";" if delimiter == ";" else ","
    return records
