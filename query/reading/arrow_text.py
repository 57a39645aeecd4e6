"""Arrow's arrays of text: made from bytes, joined side by side, and seen as bytes again.

`pa.array`, and a Python value given to a compute function, would first import pandas, which takes
longer than most files do. So arrays and scalars are made from buffers here.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...data.runtime.arrays import Array


def from_buffer(data: bytes | memoryview, ends: Array, validity: Any = None) -> Any:
    """The array of the texts in some bytes, given where each ends."""
    offsets = np.concatenate([[0], ends], dtype=np.int32, casting="same_kind")
    buffers = [validity, pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(ends), buffers)


def from_bytes(texts: Sequence[bytes], validity: Any = None) -> Any:
    """The array of some texts in UTF-8."""
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    return from_buffer(b"".join(texts), lengths.cumsum(), validity)


def from_lines(data: bytes) -> Any:
    """The array of the lines in some bytes, each with its newline."""
    return from_buffer(data, np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1)


@cache
def scalar(text: str) -> Any:
    """A constant for a compute function."""
    return from_bytes([text.encode()])[0]


def offsets_of(texts: Any) -> Array:
    """Where each text begins in the array's buffer, and then where the last ends."""
    return np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1, 4 * texts.offset)


def bytes_of(texts: Any) -> memoryview:
    """An array's texts end to end, without a copy."""
    offsets = offsets_of(texts)
    return memoryview(texts.buffers()[2] or b"").cast("B")[offsets[0] : offsets[-1]]


def side_by_side(*columns: Any, gap: str = "") -> Any:
    """Each row's texts as one, with a gap between them. A column may be a constant `str`."""
    pieces = [scalar(each) if isinstance(each, str) else each for each in columns]
    return pc.binary_join_element_wise(*pieces, scalar(gap))


def _tile_cells(cells: Any) -> Any:
    """A column of tiles with `_` for an empty cell."""
    tiles = pc.utf8_trim_whitespace(cells)
    return pc.if_else(pc.equal(tiles, scalar("")), scalar("_"), tiles)


def board_lines(columns: Sequence[Any]) -> memoryview | None:
    """A line for each row, as `board_in_row` would make it; or None, if a cell has two lines."""
    boards = columns[0] if len(columns) == 1 else side_by_side(*map(_tile_cells, columns), gap=" ")
    if b"\n" in bytes(bytes_of(boards)):
        return None
    widths = np.diff(offsets_of(boards))
    if not len(boards) or not 0 < widths.min() == widths.max():
        return bytes_of(side_by_side(boards, "", gap="\n"))
    # Nearly always so, and then one strided copy is several times quicker than a join.
    lines = np.empty(len(boards), [("board", f"V{widths[0]}"), ("end", "S1")])
    lines["board"], lines["end"] = np.frombuffer(bytes_of(boards), lines.dtype["board"]), b"\n"
    return lines.view(np.uint8).data
