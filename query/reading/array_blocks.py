"""What the readers that work on whole arrays share."""

from __future__ import annotations

import tempfile
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

import numpy as np

from ...data.runtime.arrays import Array
from ..batch.byte_strings import Strings, as_lines
from .records import Block, Records
from .streams import CHUNK, ByteStream


@contextmanager
def seekable(stream: ByteStream) -> Iterator[IO[bytes]]:
    """All of a stream's bytes as a file that can seek. Those of a pipe go to a temporary file."""
    if file := stream.whole_file():
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        while chunk := stream.read(CHUNK):
            copy.write(chunk)
        copy.seek(0)
        yield copy


def _tile_cells(cells: Strings) -> Strings:
    """A column of tiles with `_` for an empty cell. One that may be all spaces fits no pattern."""
    filled = np.flatnonzero(cells.lengths)
    firsts, lasts = cells.starts[filled], cells.starts[filled] + cells.lengths[filled] - 1
    spaced = filled[(cells.data[firsts] <= ord(" ")) & (cells.data[lasts] <= ord(" "))]
    count = len(cells.lengths)
    if len(filled) == count and not len(spaced):
        return cells
    chosen = np.where(cells.lengths, np.arange(count), count)
    chosen[spaced] = count + 1
    return Strings.chained([cells, Strings.of([b"_", b"?"])]).take(chosen)


def board_lines(columns: Sequence[Strings]) -> Array:
    """The bytes of a line for each row: what `board_in_row` makes of these columns."""
    return as_lines(columns if len(columns) == 1 else list(map(_tile_cells, columns)))


class ArrayBlock(Block):
    """Rows of a binary file, whose boards may be numbers already."""

    def __init__(self, first_row: int, count: int) -> None:
        self._first_row, self.count = first_row, count

    def line(self, index: int) -> int:
        return self._first_row + index

    @abstractmethod
    def numbers(self) -> Array | None:
        """The boards, made by `as_bytes`, if they are stored as numbers; else None."""

    def cell_texts(self) -> list[Strings] | None:
        """The user's columns as strings, if each holds text or whole numbers; else None."""
        return None


class NumberedRows(Records):
    """The records of a file that has no lines. Its rows count from 0, as an array's do."""

    def place(self, block: Block, index: int) -> str:
        return f"{self.name} row {block.line(index)}"
