"""Read boards from NumPy's `.npy` files. A pickle inside one is never loaded."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Sequence
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy_format

from ...data.errors import InvalidInput
from ...data.runtime.arrays import Array
from ...data.text.values import RECORD_LIMIT
from ...data.tiles.arrays import as_bytes
from ...data.wording import quoted
from .block import Block, Column
from .streams import CHUNK, Extent, damaged


class _Header(NamedTuple):
    shape: tuple[int, ...]
    is_fortran: bool  # whether the first cell of every board comes first, and then the second
    dtype: np.dtype[Any]

    @property
    def cells(self) -> int:
        return math.prod(self.shape[1:])


class _Tiles(Column):
    """An array with a row for each board."""

    def __init__(self, boards: Array) -> None:
        self._boards = boards

    def load(self) -> Sequence[object]:
        return list(self._boards.tolist())

    def value(self, row: int) -> object:
        return self._boards[row].tolist()

    def numbers(self) -> Array:
        return as_bytes(self._boards)


def _read_header(file: IO[bytes], name: str) -> _Header:
    try:
        is_first_version = npy_format.read_magic(file) == (1, 0)
        if is_first_version:
            header = _Header(*npy_format.read_array_header_1_0(file))
        else:
            header = _Header(*npy_format.read_array_header_2_0(file))
    except Exception as error:  # NumPy lets the errors of Python's own parser through
        raise damaged(name, ".npy", error) from None
    if header.dtype.kind not in "iu":
        raise InvalidInput(
            f"{name} holds values of type {quoted(header.dtype)}, not integers; "
            "save the boards with astype(int)"
        )
    is_shaped = len(header.shape) in (2, 3) and min(header.shape) >= 0
    if not is_shaped or not 0 < header.cells <= RECORD_LIMIT:
        raise InvalidInput(
            f"{name} has the shape {quoted(header.shape)}; save a row for each board, as "
            "(n, cells) or (n, rows, columns)"
        )
    return header


def _read_boards(file: IO[bytes], start: int, header: _Header, rows: slice) -> Array:
    """Some rows of the array whose data begins at `start`."""
    count, size = rows.stop - rows.start, header.dtype.itemsize

    def read_items(first: int, items: int) -> bytes:
        file.seek(start + first * size)
        return file.read(items * size)

    if header.is_fortran:
        firsts = (cell * header.shape[0] + rows.start for cell in range(header.cells))
        data = b"".join(read_items(first, count) for first in firsts)
    else:
        data = read_items(rows.start * header.cells, count * header.cells)
    values = np.frombuffer(data, header.dtype)
    return values.reshape(count, *header.shape[1:], order="F" if header.is_fortran else "C")


def read(file: IO[bytes], name: str, extent: Extent) -> Iterator[Block]:
    """The blocks of an array with a row for each board. A bad header raises at once."""
    header = _read_header(file, name)
    start, count = file.tell(), header.shape[0]
    found = file.seek(0, os.SEEK_END) - start
    if found != (stated := count * header.cells * header.dtype.itemsize):
        raise damaged(name, ".npy", f"it has {found:,} bytes of data, but should have {stated:,}")

    def blocks() -> Iterator[Block]:
        step = max(CHUNK // header.cells, 1)
        for first in range(0, count, step):
            rows = slice(first, min(first + step, count))
            try:
                boards = _read_boards(file, start, header, rows)
            except (OSError, ValueError) as error:
                raise damaged(name, ".npy", error) from None
            extent.position = (extent.size or 0) * rows.stop // count
            yield Block(range(rows.start, rows.stop), _Tiles(boards))

    return blocks()
