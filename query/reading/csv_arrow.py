"""Let PyArrow parse a large block of CSV, if it is sure to read it as `csv_rows` would."""

from __future__ import annotations

import codecs
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv

from ...data.puzzle import Puzzle
from .arrow import ArrowColumn
from .block import NO_RECORD, Block, BoardColumns, Column, shown, table_block
from .plan import NO_DELIMITER, Plan
from .source import count_lines

#: PyArrow needs a delimiter even for one column. If a line does hold this one, it is refused.
_UNIT_SEPARATOR = "\x1f"


def _has_strict_quotes(data: bytes, delimiter: str) -> bool:
    """Whether each quote opens a cell, closes one, or is doubled. PyArrow drops any other."""
    text = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(text == ord('"'))
    # Before the first byte comes the last, which is a newline.
    outside = text.take(quotes[::2] - 1).tobytes() + text.take(quotes[1::2] + 1).tobytes()
    return len(quotes) % 2 == 0 and not outside.translate(None, f'{delimiter}"\r\n'.encode())


class _Boards(BoardColumns):
    """The boards of some rows. A row of empty cells is no record."""

    def __init__(self, data: bytes, cells: Sequence[Column], plan: Plan, count: int) -> None:
        super().__init__([cells[column] for column in plan.board_columns], count)
        self._data, self._cells = data, cells

    @cached_property
    def _lines(self) -> list[bytes]:
        return self._data.split(b"\n")

    def value(self, row: int) -> object:
        board = super().value(row)
        if shown(board).strip() or any(shown(cell.value(row)).strip() for cell in self._cells):
            return board
        # In a table of one column, `""` is how a missing value is written.
        return board if len(self._cells) == 1 and b'"' in self._lines[row] else NO_RECORD


def parsed_block(data: bytes, first_line: int, plan: Plan, puzzle: Puzzle[Any]) -> Block | None:
    """The block of some lines; or None, unless each is one row, as wide as the header."""
    delimiter = plan.dialect.delimiter.replace(NO_DELIMITER, _UNIT_SEPARATOR)
    has_quotes = b'"' in data
    if data.startswith(codecs.BOM_UTF8) or (has_quotes and not _has_strict_quotes(data, delimiter)):
        return None
    names = list(map(str, range(len(plan.names or ()))))
    try:
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
            csv.ParseOptions(delimiter=delimiter, quote_char=has_quotes and '"'),
            csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    if (count := count_lines(data)) != table.num_rows:
        return None
    [rows] = table.combine_chunks().to_batches()
    cells = [ArrowColumn(column, plan.name) for column in rows.columns]
    lines = range(first_line, first_line + count)
    return table_block(plan, puzzle, lines, _Boards(data, cells, plan, count), cells)
