"""Many byte strings as arrays, so that they can be cut out and joined with no loop over them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...data.runtime.arrays import Array

NEWLINE = ord("\n")
#: NumPy copies this many bytes one at a time faster than it copies them together.
_MOST_COPIED_SINGLY = 4


class Strings(NamedTuple):
    """String `n` is the `lengths[n]` bytes of `data` from `starts[n]`."""

    data: Array
    starts: Array
    lengths: Array

    @classmethod
    def of(cls, strings: Sequence[bytes]) -> Strings:
        """The strings of a list."""
        lengths = np.fromiter(map(len, strings), np.intp, len(strings))
        return cls(np.frombuffer(b"".join(strings), np.uint8), lengths.cumsum() - lengths, lengths)

    @classmethod
    def of_lines(cls, text: bytes) -> Strings:
        """The lines of a text, each with its newline."""
        data = np.frombuffer(text, np.uint8)
        ends = np.flatnonzero(data == NEWLINE) + 1
        lengths = np.diff(ends, prepend=0)
        return cls(data, ends - lengths, lengths)

    @classmethod
    def chained(cls, several: Sequence[Strings]) -> Strings:
        """The strings of the first, then those of the second, and so on."""
        offsets = np.cumsum([0, *(len(each.data) for each in several[:-1])])
        return cls(
            np.concatenate([each.data for each in several]),
            np.concatenate([each.starts + at for each, at in zip(several, offsets, strict=True)]),
            np.concatenate([each.lengths for each in several]),
        )

    def take(self, rows: Array | slice) -> Strings:
        """Some of the strings, in any order and as often as wanted. No text is copied."""
        return Strings(self.data, self.starts[rows], self.lengths[rows])

    def tolist(self) -> list[bytes]:
        """The strings as a list."""
        text, ends = self.data.tobytes(), self.starts + self.lengths
        return [text[a:b] for a, b in zip(self.starts.tolist(), ends.tolist(), strict=True)]


def windows(data: Array, width: int) -> Array:
    """A view whose item `n` is the `width` bytes from `data[n]`, which NumPy copies in one step."""
    return np.ndarray(len(data) - width + 1, f"V{width}", data, strides=(1,))


def _copy(strings: Strings, target: Array, places: Array) -> None:
    """Put each string in its place.

    A window at its start and one at its end cover any string of up to twice their width. So each
    round copies the shortest strings that are left, and all that are up to twice as long.
    """
    data, starts, lengths = strings
    if not len(lengths):
        return
    width, longest = int(lengths.min()), int(lengths.max())
    if longest > 2 * width:
        is_short = lengths <= 2 * width
        _copy(strings.take(is_short), target, places[is_short])
        _copy(strings.take(~is_short), target, places[~is_short])
    elif longest <= _MOST_COPIED_SINGLY:
        for offset in range(longest):
            # A short string has its last byte copied again.
            within = offset if offset < width else np.minimum(offset, lengths - 1)
            target[places + within] = data.take(starts + within)
    else:
        source, goal = windows(data, width), windows(target, width)
        goal[places] = source[starts]
        if longest > width:
            beyond = lengths - width
            goal[places + beyond] = source[starts + beyond]


def _copy_with_spill(strings: Strings, target: Array, places: Array) -> None:
    """Put each string in its place in one step, and after a short one whatever followed it."""
    data, starts, lengths = strings
    if width := int(lengths.max()):
        padded = np.concatenate([data, np.zeros(width, np.uint8)])
        windows(target, width)[places] = windows(padded, width)[starts]


def side_by_side(pieces: Sequence[Strings]) -> Array:
    """The bytes of every piece's first string, then of every piece's second, and so on."""
    lengths = sum((piece.lengths for piece in pieces[1:]), pieces[0].lengths)
    ends = lengths.cumsum()
    if not len(ends):
        return np.empty(0, np.uint8)
    target, places = np.empty(ends[-1], np.uint8), ends - lengths
    for piece, following in pairwise(pieces):
        # What spills over into the place of the following piece is overwritten by it.
        may_spill = np.ptp(piece.lengths) <= following.lengths.min()
        (_copy_with_spill if may_spill else _copy)(piece, target, places)
        places += piece.lengths
    _copy(pieces[-1], target, places)
    return target


def as_lines(columns: Sequence[Strings], gap: str = " ") -> Array:
    """The bytes of a line for each row, with a gap between its cells. There is a row at least."""
    data, starts, lengths = columns[0]
    if len(columns) == 1 and (width := int(lengths.min())) == lengths.max() > 0:
        lines: Array = windows(np.append(data, np.uint8(0)), width + 1)[starts].view(np.uint8)
        lines[width :: width + 1] = NEWLINE
        return lines
    ends = np.cumsum(sum(column.lengths + 1 for column in columns))
    target, places = np.full(ends[-1], ord(gap), np.uint8), ends
    target[ends - 1] = NEWLINE
    for column in reversed(columns):
        places = places - column.lengths - 1
        _copy(column, target, places)
    return target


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


def board_lines(columns: Sequence[Strings]) -> Array | None:
    """A line for each row, as `board_in_row` would make it; or None, if a cell has two lines."""
    lines = as_lines(columns if len(columns) == 1 else list(map(_tile_cells, columns)))
    return lines if np.count_nonzero(lines == NEWLINE) == len(columns[0].lengths) else None


class Table(NamedTuple):
    """Lines that each have the same number of cells, with a delimiter between."""

    data: Array
    #: [row, column]: the place of the delimiter or newline after the cell.
    ends: Array

    @classmethod
    def of(cls, text: bytes, delimiter: str, width: int) -> Table | None:
        """The table in some lines; or None, unless each has `width` cells."""
        data = np.frombuffer(text, np.uint8)
        is_end = data == NEWLINE
        rows = np.count_nonzero(is_end)
        is_end |= data == ord(delimiter)
        ends = np.flatnonzero(is_end)
        if len(ends) != rows * width or (data.take(ends[width - 1 :: width]) != NEWLINE).any():
            return None
        return cls(data, ends.reshape(rows, width))

    def cells(self, first: int, last: int) -> Strings:
        """Each row's text from one column to another."""
        ends = self.ends
        marks_before = ends[:, first - 1] if first else np.concatenate([[-1], ends[:-1, -1]])
        starts = marks_before + 1
        return Strings(self.data, starts, ends[:, last] - starts)


def begins_a_cell(text: Array, delimiter: str, starts: bytes) -> bool:
    """Whether any cell of some lines begins with one of these bytes."""
    as_bytes = text.tobytes()  # in which a byte is looked for several times as fast
    for byte in filter(as_bytes.__contains__, starts):
        before = text[np.flatnonzero(text == byte) - 1]  # for the first byte, the last newline
        if ((before == NEWLINE) | (before == ord(delimiter))).any():
            return True
    return False
