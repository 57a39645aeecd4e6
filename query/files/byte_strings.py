"""Many byte strings as arrays, so that they can be cut out and joined with no loop over them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...data.runtime.arrays import Array

NEWLINE = ord("\n")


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
    elif width:
        source, goal = windows(data, width), windows(target, width)
        goal[places] = source[starts]
        if longest > width:
            beyond = lengths - width
            goal[places + beyond] = source[starts + beyond]


def side_by_side(pieces: Sequence[Strings]) -> Array:
    """The bytes of every piece's first string, then of every piece's second, and so on."""
    lengths = sum((piece.lengths for piece in pieces[1:]), pieces[0].lengths)
    places = lengths.cumsum()
    target = np.empty(places[-1] if len(places) else 0, np.uint8)
    for piece in reversed(pieces):
        places -= piece.lengths
        _copy(piece, target, places)
    return target


def as_lines(columns: Sequence[Strings], gap: str = " ") -> Array:
    """The bytes of a line for each row, with a gap between its cells. There is a row at least."""
    data, starts, lengths = columns[0]
    if len(columns) == 1 and (width := int(lengths.min())) == lengths.max() > 0:
        lines = np.full((len(starts), width + 1), NEWLINE, np.uint8)
        lines[:, :-1].view(f"V{width}")[:, 0] = windows(data, width)[starts]
        return lines.ravel()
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


class Table:
    """Lines whose cells are parted by a delimiter, with no quotes."""

    def __init__(self, text: bytes, delimiter: str, rows: int) -> None:
        self._data = data = np.frombuffer(text, np.uint8)
        is_end = data == NEWLINE
        is_end |= data == ord(delimiter)
        #: [row, column]: the place of the delimiter or newline after the cell.
        self._ends = np.flatnonzero(is_end).reshape(rows, -1)

    def cells(self, first: int, last: int) -> Strings:
        """Each row's text from one column to another."""
        ends = self._ends
        marks_before = ends[:, first - 1] if first else np.concatenate([[-1], ends[:-1, -1]])
        starts = marks_before + 1
        return Strings(self._data, starts, ends[:, last] - starts)


def begins_a_cell(text: Array, delimiter: str, starts: bytes) -> bool:
    """Whether any cell of some lines begins with one of these bytes."""
    for byte in starts:
        before = text[np.flatnonzero(text == byte) - 1]  # for the first byte, the last newline
        if ((before == NEWLINE) | (before == ord(delimiter))).any():
            return True
    return False
