"""Read many boards at once, by learning from one line how the others are written.

The general parser reads a sample line. Any line with the same punctuation in the same places, and
the sample's symbols in another order, is then a board whose tiles can be cut out by column. Lines
that fit no pattern, or that the table does not hold, are left to be read one by one.
"""

from __future__ import annotations

import string
from functools import cached_property
from typing import Any, cast

import numpy as np

from ...data.errors import InvalidBoard
from ...data.runtime.arrays import Array
from ...data.tiles.arrays import NO_TILE, windows
from ...data.tiles.board import TileBoard
from ...data.tiles.goal import ANY
from ...data.tiles.puzzle import TilePuzzle
from ...data.tiles.text import BY_COLUMNS, places_by_columns
from ..solvers.bulk_table import NOT_HELD
from ..solvers.solver import Solver
from .groups import TRIES, BulkLookup, Group, spread_sample

#: A two-digit number is folded into the one byte of this plus its value.
_FOLDED = 128
_SYMBOLS = frozenset((string.ascii_letters + string.digits + "_*").encode())
_SYMBOLS |= set(range(_FOLDED, _FOLDED + 100))
_ZERO = np.uint8(ord("0"))
#: No usual way of writing a board that a table holds takes more bytes.
_LONGEST_LINE = 400
#: Every known pattern is tried on every block, so only the latest few are kept.
_KEPT_PATTERNS = 6


def fold_numbers(data: Array) -> Array:
    """Text with each two-digit number as the one byte 128 + its value, so that lines align."""
    values = data - _ZERO
    is_digit = values < 10
    starts = np.zeros(len(data), np.bool_)
    starts[:-1] = is_digit[:-1] & is_digit[1:]
    starts[1:] &= ~is_digit[:-1]
    folded = data.copy()
    folded[1:] += starts[:-1] * (values[:-1] * np.uint8(10) + np.uint8(_FOLDED - _ZERO))
    return folded.compress(~starts)


def _unfold(line: Array) -> str:
    return "".join(chr(b) if b < _FOLDED else f"{b - _FOLDED:02}" for b in line.tolist())


class _Text:
    """Lines as an array of bytes."""

    def __init__(self, data: Array) -> None:
        self.data = data
        self._folded: _Text | None = None

    @cached_property
    def ends(self) -> Array:
        return np.flatnonzero(self.data == ord("\n")) + 1

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.ends, prepend=0)

    def folded(self) -> _Text:
        if self._folded is None:
            data = self.data
            if data.max() >= _FOLDED:  # which must not pass for a folded number
                data = np.where(data < _FOLDED, data, np.uint8(ord("?")))
            self._folded = _Text(fold_numbers(data))
        return self._folded

    def line(self, row: int) -> bytes:
        return self.data[self.ends[row] - self.lengths[row] : self.ends[row]].tobytes()


class _Pattern:
    """One way of writing boards of one shape."""

    def __init__(self, line: Array, cells: list[int], is_folded: bool, lookup: BulkLookup) -> None:
        self._width, self._is_folded, self._lookup = len(line), is_folded, lookup
        self._cells = np.array(cells)
        self._punctuation = {at: byte for at, byte in enumerate(line) if at not in cells}
        self._tile_of = np.full(256, NO_TILE, np.uint8)
        self._tile_of[line[cells]] = lookup.sample.tiles
        is_digits = tuple(line[cells] - _ZERO) == lookup.sample.tiles
        # Where a goal has `?`, a table would take any other character for a tile as well.
        is_digits &= (
            ANY not in cast(TilePuzzle, lookup.solver.puzzle).goal_of(lookup.sample.size).counts
        )
        self._is_digit_run = is_digits and cells == list(range(cells[0], cells[-1] + 1))

    def _tiles(self, lines: Array) -> Array:
        if self._is_digit_run:
            digits: Array = lines - _ZERO
            return digits[:, self._cells[0] : self._cells[-1] + 1]
        return self._tile_of.take(lines.take(self._cells, axis=1))

    def _fits(self, lines: Array) -> Array:
        fits = np.ones(len(lines), np.bool_)
        for column, byte in self._punctuation.items():
            fits &= lines[:, column] == byte
        return fits

    def read_all(self, text: _Text) -> Group | None:
        """The whole text, if every line fits. It needs no search for the ends of lines."""
        data = (text.folded() if self._is_folded else text).data
        if len(data) % self._width or not self._fits(lines := data.reshape(-1, self._width)).all():
            return None
        group = self._lookup.look_up(np.arange(len(lines)), self._tiles(lines))
        return None if (group.distances == NOT_HELD).any() else group

    def read(self, text: _Text, is_left: Array) -> Group | None:
        """Those of the rows left that fit and are answered."""
        text = text.folded() if self._is_folded else text
        rows = np.flatnonzero(is_left & (text.lengths == self._width))
        if not len(rows):
            return None
        lines = windows(text.data, self._width)[text.ends[rows] - self._width]
        lines = lines.view(np.uint8).reshape(-1, self._width)
        group = self._lookup.look_up(rows, self._tiles(lines))
        return group.only(self._fits(lines) & (group.distances != NOT_HELD))


class LinePatterns:
    """The patterns that one solver has learned from a file. Threads may share them."""

    def __init__(self, solver: Solver[Any]) -> None:
        self._solver = solver
        self._known: dict[bytes, _Pattern] = {}  # replaced, never changed

    def _learn(self, text: bytes) -> _Pattern | None:
        """The pattern of a line, if it is a board that has a table."""
        if len(text) > _LONGEST_LINE or not text.isascii():
            return None
        try:
            board = self._solver.puzzle.parse(text)
        except InvalidBoard:
            return None
        if (lookup := BulkLookup.of(self._solver, board)) is None:
            return None
        raw = np.frombuffer(text, np.uint8)
        for line in (raw, fold_numbers(raw)):
            if cells := self._tile_columns(line, board):
                in_order = line.copy()
                in_order[cells] = np.sort(line[cells])
                known, key = self._known, in_order.tobytes()
                pattern = known.get(key) or _Pattern(line, cells, line is not raw, lookup)
                self._known = dict(list((known | {key: pattern}).items())[-_KEPT_PATTERNS:])
                return pattern
        return None

    def _tile_columns(self, line: Array, board: TileBoard) -> list[int] | None:
        """The columns of a line that are its tiles. The proof: turning them turns the board."""
        puzzle = self._solver.puzzle
        symbols = [column for column, byte in enumerate(line.tolist()) if byte in _SYMBOLS]
        cells, turned = symbols[-len(board.tiles) :], line.copy()
        if len(cells) < len(board.tiles):
            return None
        if len(set(board.tiles)) < board.cells and cast(TilePuzzle, puzzle).order == BY_COLUMNS:
            return None  # equal tiles may turn alike in both orders
        expected = board.tiles[-1:] + board.tiles[:-1]
        for in_order in (cells, [cells[place] for place in places_by_columns(board.size)]):
            turned[in_order] = np.roll(line[in_order], 1)
            if puzzle.is_board(text := _unfold(turned)) and puzzle.parse(text).tiles == expected:
                return in_order
        return None

    def read(self, lines: Array) -> list[Group]:
        """The groups that can be answered among the bytes of some lines."""
        text, waiting = _Text(lines), list(self._known.values())
        for known in waiting:
            if whole := known.read_all(text):
                return [whole]
        groups, tried, is_left = [], [], np.ones(len(text.ends), np.bool_)
        for attempt in range(len(waiting) + TRIES):
            if not len(left := np.flatnonzero(is_left)):
                break
            sample = text.line(spread_sample(left, attempt))
            pattern = waiting.pop() if waiting else self._learn(sample)
            if pattern and pattern not in tried:
                tried.append(pattern)
                if group := pattern.read(text, is_left):
                    groups.append(group)
                    is_left[group.rows] = False
        return groups
