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
from ...data.runtime.arrays import Array
from .arrow import ArrowColumn
from .block import NO_RECORD, Block, BoardColumns, Column, shown, table_block
from .plan import NO_DELIMITER, Plan
from .source import count_lines

#: PyArrow needs a delimiter even for one column. If a line does hold this one, it is refused.
_UNIT_SEPARATOR = "\x1f"


def _bits(flags: Array) -> Array:
    """Some flags as bits, 64 to a word and lowest first."""
    packed = np.packbits(flags, bitorder="little")
    return np.append(packed, np.zeros(-len(packed) % 8, np.uint8)).view("<u8")


def running_parity(words: Array) -> Array:
    """For each bit of some words, lowest first: whether an odd number of bits are set up to it."""
    parity = words.copy()
    for shift in (1, 2, 4, 8, 16, 32):
        parity ^= parity << shift
    is_odd_after_word = np.bitwise_xor.accumulate(parity >> 63)
    parity[1:] ^= -is_odd_after_word[:-1]
    return parity


def _has_simple_quotes(text: Array, delimiter: str) -> bool:
    """Whether each quote opens a cell, closes one on that line, or is doubled.

    PyArrow drops any other. This takes a bit for each byte, since a file may be a fifth quotes.
    """
    quotes, newlines, returns, delimiters = (
        _bits(text == byte) for byte in f'"\n\r{delimiter}'.encode()
    )
    edges = quotes | newlines | returns | delimiters
    follows_edge = edges << 1 | np.roll(edges, 1) >> 63
    follows_edge[0] |= 1
    precedes_edge = edges >> 1 | np.roll(edges, -1) << 63
    is_open = running_parity(quotes)
    strays = quotes & ((is_open & ~follows_edge) | (~is_open & ~precedes_edge))
    return not (strays | (newlines & is_open)).any()


def _has_lone_return(text: Array) -> bool:
    """Whether a carriage return is no part of a line's ending. PyArrow would end a row there."""
    following = text[1:]
    is_in_ending = (following == ord("\n")) | (following == ord("\r"))
    return bool(((text[:-1] == ord("\r")) & ~is_in_ending).any())


def _delimiter(plan: Plan) -> str:
    return plan.dialect.delimiter.replace(NO_DELIMITER, _UNIT_SEPARATOR)


def are_whole_rows(data: bytes, plan: Plan) -> bool:
    """Whether each of some lines is a row by itself, in which both parsers find the same cells."""
    text = np.frombuffer(data, np.uint8)
    if b'"' in data and not _has_simple_quotes(text, _delimiter(plan)):
        return False
    return not (b"\r" in data and _has_lone_return(text))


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
    """The block of some lines that `are_whole_rows`; or None, unless all are the header's width."""
    if data.startswith(codecs.BOM_UTF8):  # which PyArrow would drop
        return None
    names = list(map(str, range(len(plan.names or ()))))
    try:
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
            csv.ParseOptions(delimiter=_delimiter(plan), quote_char=b'"' in data and '"'),
            csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    if (count := count_lines(data)) != table.num_rows:
        return None
    [rows] = table.combine_chunks().to_batches()
    cells = [ArrowColumn(column, plan.name) for column in rows.columns]
    lines = range(first_line, first_line + count)
    block = table_block(plan, puzzle, lines, _Boards(data, cells, plan, count), cells)
    return block._replace(csv_lines=data)
