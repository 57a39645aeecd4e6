"""Positions as keys that NumPy can sort, and the moves from whole arrays of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np

from ....data.runtime.arrays import Array
from ....data.tiles.board import Size
from ....data.tiles.puzzle import TilePuzzle

#: The most cells that fit in a 64-bit word, four bits each.
_WORD_CELLS = 16
_LOW_BITS, _HIGH_BITS = np.uint64(0x1111111111111111), np.uint64(0x8888888888888888)


class Keys(Protocol):
    """One way to hold the positions of a shape."""

    def of(self, positions: Sequence[Sequence[int]]) -> Array:
        """The key of each position."""

    def after_moves(self, keys: Array) -> Array:
        """[move of the shape's `move_set`, key]: the key after it, or the same if it is illegal."""


def blank_cells(words: Array) -> Array:
    """The first cell of each word that holds 0. Taking 1 from each cell first borrows there."""
    borrows = (words - _LOW_BITS) & ~words & _HIGH_BITS
    cells: Array = np.bitwise_count(~borrows & (borrows - np.uint64(1))) >> 2
    return cells


class WordKeys:
    """A position as a word, with cell 0 lowest. A move shifts a few sets of cells as one each."""

    def __init__(self, puzzle: TilePuzzle, size: Size) -> None:
        self._has_blank, cells = puzzle.has_blank, size[0] * size[1]
        #: [move][the bits to shift by, to the left][the blank's cell]: the bits that go that far.
        self._masks: list[dict[int, Array]] = [{} for _ in puzzle.move_set(size)]
        for blank in range(cells if self._has_blank else 1):
            legal = puzzle.sources(size, blank)
            for masks, move in zip(self._masks, puzzle.move_set(size), strict=True):
                for cell, source in enumerate(legal.get(move, range(cells))):
                    if not (self._has_blank and source == blank):  # which has no bits to move
                        of_shift = masks.setdefault(4 * (cell - source), np.zeros(cells, np.uint64))
                        of_shift[blank] |= np.uint64(15 << 4 * source)

    def of(self, positions: Sequence[Sequence[int]]) -> Array:
        words = [sum(tile << 4 * cell for cell, tile in enumerate(tiles)) for tiles in positions]
        return np.array(words, np.uint64)

    def after_moves(self, keys: Array) -> Array:
        blanks = blank_cells(keys).astype(np.intp) if self._has_blank else 0
        after = np.zeros((len(self._masks), len(keys)), np.uint64)
        for row, masks in zip(after, self._masks, strict=True):
            for shift, of_shift in masks.items():
                moved = keys & of_shift.take(blanks)
                row |= moved << shift if shift >= 0 else moved >> -shift
        return after


class ByteKeys:
    """A position of any size as a string of bytes, which sorts several times more slowly."""

    def __init__(self, puzzle: TilePuzzle, size: Size) -> None:
        self._puzzle, self._size, self._cells = puzzle, size, size[0] * size[1]
        self._tile_type = np.min_scalar_type(len(puzzle.frame(size).names))
        self._key_type = np.dtype(f"S{self._cells * self._tile_type.itemsize}")
        self._sources = cache(self._find_sources)  # a search meets few of a large board's cells

    def _find_sources(self, blank: int) -> Array:
        legal, unmoved = self._puzzle.sources(self._size, blank), range(self._cells)
        return np.array([legal.get(move, unmoved) for move in self._puzzle.move_set(self._size)])

    def of(self, positions: Sequence[Sequence[int]]) -> Array:
        return np.array(positions, self._tile_type).view(self._key_type)[:, 0]

    def after_moves(self, keys: Array) -> Array:
        tiles = keys.view(self._tile_type).reshape(len(keys), self._cells)
        blanks = tiles.argmin(axis=1) if self._puzzle.has_blank else np.zeros(len(keys), np.intp)
        after = np.empty((len(keys), *self._sources(0).shape), self._tile_type)
        for blank in np.unique(blanks).tolist():
            rows = np.flatnonzero(blanks == blank)
            after[rows] = tiles[rows].take(self._sources(blank), axis=1)
        return after.view(self._key_type)[:, :, 0].T


def keys_for(puzzle: TilePuzzle, size: Size) -> Keys:
    """The fastest keys that hold a shape's positions."""
    return (WordKeys if size[0] * size[1] <= _WORD_CELLS else ByteKeys)(puzzle, size)
