"""Look up whole arrays of positions in a peg table, in NumPy. They are `Shape.word_of` pegs."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..runtime.arrays import Array
from ..runtime.pieces import spans
from ..runtime.threads import spread
from .shape import bits
from .table_index import NO_FINISH, SYMMETRY_BITS, TableIndex, subset_sums
from .table_pieces import LARGEST_NIBBLE, PIECE, Pieces

_DIGIT_BITS = 11  # a word is three digits, whose tables stay in the processor's cache
_WORDS_A_TASK = 1 << 15  # so do the arrays of one step


def as_nibbles(entries: Array) -> Array:
    """Entries of four bits, two in each byte."""
    packed: Array = entries[..., 0::2] | entries[..., 1::2] << 4
    return packed


def piece_entries(piece: bytes) -> Array:
    """The entries of an inflated piece, a byte each."""
    data = np.frombuffer(piece, np.uint8)
    return data if len(data) == PIECE else np.stack([data & LARGEST_NIBBLE, data >> 4], 1).ravel()


class TableArrays:
    """One table. Pieces are inflated when first needed, and kept, at four bits an entry."""

    def __init__(self, index: TableIndex, pieces: Pieces) -> None:
        self._index, self._pieces = index, pieces
        self._patterns = np.frombuffer(pieces.patterns, "<u4").astype(np.int64)
        holes = list(bits(index.shape.holes))
        # [digit of a word][symmetry, then that digit]: its share of the position's number.
        self._numbers = [
            np.array([self._digit_sums(turn, holes[span]) for turn in index.symmetries]).ravel()
            for span in spans(len(holes), _DIGIT_BITS)
        ]
        self._class_words = list(map(index.shape.word_of, index.shape.class_masks()))
        # The system gives memory only to the rows that are written.
        self._nibbles = np.zeros((pieces.count, PIECE // 2), np.uint8)
        self._is_inflated = np.zeros(pieces.count, np.bool_)

    def _digit_sums(self, turn: dict[int, int], holes: list[int]) -> list[int]:
        values = self._index.place_values(turn, holes)
        return subset_sums(values + [0] * (_DIGIT_BITS - len(values)))

    def _entries(self, words: Array) -> Array:
        index = self._index
        digits = [words >> _DIGIT_BITS * n & 2**_DIGIT_BITS - 1 for n in range(len(self._numbers))]
        pairs = list(zip(self._numbers, digits, strict=True))
        position = sum(numbers.take(digit) for numbers, digit in pairs)
        listed = self._patterns.take(position >> index.lower_bits)
        row = (listed & 2**SYMMETRY_BITS - 1) << _DIGIT_BITS
        turned = sum(numbers.take(row | digit) for numbers, digit in pairs)
        return np.asarray(index.entry(listed >> SYMMETRY_BITS, turned))

    def _inflate(self, numbers: Array) -> None:
        """Bring some pieces into memory. An entry too large for four bits becomes the largest."""
        for number in numbers.tolist():
            if self._is_inflated[number]:  # by another thread, meanwhile
                continue
            row = np.frombuffer(self._pieces.inflate(number), np.uint8)
            is_wide = len(row) == PIECE
            self._nibbles[number] = as_nibbles(row.clip(max=LARGEST_NIBBLE)) if is_wide else row
            self._is_inflated[number] = True

    def _values(self, words: Array) -> Array:
        entries = self._entries(words)
        needed = entries // PIECE
        self._inflate(needed[~self._is_inflated.take(needed)])
        pairs = self._nibbles.ravel().take(entries >> 1)
        values: Array = pairs >> (entries.astype(np.uint8) & 1) * 4 & LARGEST_NIBBLE
        for row in np.flatnonzero(values == LARGEST_NIBBLE).tolist():
            values[row] = self._pieces.value(int(entries[row]))
        for bit, mask in enumerate(self._class_words if self._index.finish else ()):
            is_other = np.bitwise_count(words & mask) & 1 != self._index.finish_class >> bit & 1
            values[is_other] = NO_FINISH
        return values

    def pegs_left(self, words: Array, jobs: int = 1) -> Array:
        """The fewest pegs that each position can leave, or `NO_FINISH`."""
        signed = words.astype(np.int64, copy=False)
        tasks = spans(len(signed), _WORDS_A_TASK)
        found = spread(lambda span: self._values(signed[span]), tasks, jobs)
        return np.concatenate([np.empty(0, np.uint8), *found])

    def winners(self, pegs: int) -> Iterator[int]:
        """Every position of so many pegs that can leave one."""
        holes = len(self._index.places)
        low_bits = min(holes, 2 * _DIGIT_BITS)  # so that each step below is a large array
        lows = np.arange(1 << low_bits)
        low_pegs = np.bitwise_count(lows)
        with_pegs = [lows[low_pegs == count] for count in range(holes + 1)]
        for high in range(1 << holes - low_bits):
            if high.bit_count() <= pegs:
                words = high << low_bits | with_pegs[pegs - high.bit_count()]
                yield from words[self.pegs_left(words) == 1].tolist()
