"""Peg positions as 64-bit words, for kernels. The holes are numbered from 0 in reading order.

Much of what a kernel asks of a position is a sum over its pegs: its mirror image, its weight under
a pagoda function, the jumps that it blocks. `by_byte` makes each a lookup for every eight holes.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ....data.peg.moves import Jump
from ....data.peg.shape import Shape, bits
from ....data.runtime.arrays import Array

PLACES = 8  # the bytes of a position


def by_byte(values: Array) -> Array:
    """From `values[hole, n]`, their sums over pegs: [which byte of a position, that byte, n]."""
    holes, columns = values.shape
    sums = np.zeros((PLACES, 256, columns), values.dtype)
    for hole in range(holes):
        place, bit = divmod(hole, 8)
        # The bytes whose highest bit is this one are the lower bytes with one more peg.
        sums[place, 1 << bit : 2 << bit] = sums[place, : 1 << bit] + values[hole]
    return sums


def least_images(images: Array, positions: Array) -> Array:
    """The least image of each position, given `by_byte` of each hole's bit in each image."""
    parts = positions.astype("<u8").view(np.uint8).reshape(-1, PLACES)
    sums = images[0].take(parts[:, 0], axis=0)
    for place in range(1, PLACES):
        sums += images[place].take(parts[:, place], axis=0)
    least: Array = sums.min(axis=1)
    return least


def words(values: Sequence[int]) -> Array:
    """Integers as an array of 64-bit words."""
    return np.array(values, np.uint64)


class Packing:
    """The numbering of one shape's holes, and of its jumps in a given order."""

    def __init__(self, shape: Shape, jumps: list[Jump]) -> None:
        self.shape = shape
        self.holes = list(bits(shape.holes))
        self.numbers = {hole: number for number, hole in enumerate(self.holes)}
        self.jumps = jumps
        #: [jump]: the numbers of its start, the hole that it passes over, and its landing.
        self.jump_holes = np.array(
            [
                [self.numbers[hole] for hole in (start, (start + landing) // 2, landing)]
                for start, landing, _, _ in self.jumps
            ],
            np.int64,
        ).reshape(-1, 3)
        self.needed = words([self.pack(jump.needed) for jump in self.jumps])
        self.changed = words([self.pack(jump.changed) for jump in self.jumps])

    def pack(self, pegs: int) -> int:
        """A set of the shape's holes as a word."""
        return sum(1 << self.numbers[hole] for hole in bits(pegs))

    def pack_all(self, positions: Sequence[int]) -> Array:
        """Many sets of the shape's holes as words."""
        size = -(-self.shape.holes.bit_length() // 8)
        text = b"".join([pegs.to_bytes(size, "little") for pegs in positions])
        grids = np.frombuffer(text, np.uint8).reshape(-1, size)
        packed = np.zeros(len(positions), np.uint64)
        for number, hole in enumerate(self.holes):
            packed |= (grids[:, hole // 8] >> hole % 8 & 1).astype(np.uint64) << number
        return packed

    def rows(self, positions: Array) -> Array:
        """Words as rows of 0 and 1, with a column for each hole."""
        rows: Array = positions[:, None] >> np.arange(len(self.holes), dtype=np.uint64) & 1
        return rows

    def allowed_jumps(self, needed: Array) -> Array:
        """[which byte of a position, that byte, word]: a bit for each jump that the byte allows.

        A jump needs pegs in its holes of `needed`, and its other holes empty.
        """
        shifts = np.arange(PLACES, dtype=np.uint64)[:, None, None] * np.uint64(8)
        byte = np.arange(256, dtype=np.uint64)[:, None]
        needed, changed = (masks >> shifts & 255 for masks in (needed, self.changed))
        is_allowed = np.zeros((PLACES, 256, -(-len(self.jumps) // 64) * 64), np.bool_)
        is_allowed[..., : len(self.jumps)] = byte & changed == needed
        return np.packbits(is_allowed, axis=-1, bitorder="little").view("<u8").astype(np.uint64)
