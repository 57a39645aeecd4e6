"""The cells of a block of plain CSV or TSV, cut out with NumPy."""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np

from ...data.runtime.arrays import Array
from ..reading.delimited import PlainRowBlock
from .byte_strings import NEWLINE, Strings, windows

_ENDS = WeakKeyDictionary[PlainRowBlock, Array]()


def _ends(block: PlainRowBlock) -> Array:
    """The place of the delimiter or newline after every cell, a row for each row."""
    if (ends := _ENDS.get(block)) is None:
        data = np.frombuffer(block.data, np.uint8)
        is_end = data == NEWLINE
        is_end |= data == ord(block.delimiter)
        ends = _ENDS[block] = np.flatnonzero(is_end).reshape(block.count, -1)
    return ends


def cells(block: PlainRowBlock, first: int, last: int) -> Strings:
    """Each row's text from one column to another."""
    ends = _ends(block)
    marks_before = ends[:, first - 1] if first else np.concatenate([[-1], ends[:-1, -1]])
    starts = marks_before + 1
    return Strings(np.frombuffer(block.data, np.uint8), starts, ends[:, last] - starts)


def with_endings(block: PlainRowBlock, endings: list[bytes], codes: Array) -> bytearray:
    """The rows, each with one of a few endings in place of its newline.

    Room for the longest is made in one pass, and the zeros that shorter ones leave go in another.
    """
    table = np.array(endings, bytes)
    width = table.itemsize
    text = bytearray(block.data).replace(b"\n", bytes(width))
    places = _ends(block)[:, -1] + np.arange(0, block.count * (width - 1), width - 1)
    windows(np.frombuffer(text, np.uint8), width)[places] = table.view(f"V{width}").take(codes)
    return text.replace(b"\0", b"")


def first_bytes(block: PlainRowBlock) -> bytes:
    """The first byte of every cell. That of an empty cell is the mark after it."""
    data = np.frombuffer(block.data, np.uint8)
    return block.data[:1] + bytes(data[_ends(block).ravel()[:-1] + 1].data)
