"""Where a peg table keeps each position.

The holes are put in three groups, each of which the table's symmetries map onto itself. A position
is then a number with a bit for each hole:

    | leading holes | middle holes | block holes |
      highest bits                   lowest bits

- The pegs in the *leading* holes are a *pattern*. Of the patterns that are images of one another,
  only the least is stored. So a position is first turned to make its pattern the least.
- The *block* holes are corners, which no jump passes over. Positions that differ only there make a
  block, and a jump takes a whole block to another, which makes the build fast.
- Only one position class can reach a finish. There the lowest block holes are *implied* by the
  class and the other holes, and are left out.

An entry's number is the pattern's number among the stored ones, followed by the remaining bits.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from .shape import Shape, bits

#: The pegs left of a position that can't reach the finish. One that can has 1, its last peg.
NO_FINISH = 2
#: The part `patterns` has a stored pattern's number above so many bits, which name the symmetry.
SYMMETRY_BITS = 4
_MOST_BLOCK_HOLES = 8  # so that a byte numbers the entries of a block
#: The list of the patterns is then 256 kB, and a table is within 5% of its least possible size.
_MOST_LEADING_HOLES = 16


def subset_sums(values: Iterable[int]) -> list[int]:
    """For each number from 0, the sum of the values that its set bits choose."""
    sums = [0]
    for value in values:
        sums += [total + value for total in sums]
    return sums


def hole_weights(shape: Shape, block: Collection[int]) -> dict[int, int] | None:
    """Weights, 0 for some corners, whose total over the pegs every jump lowers; None if none exist.

    A jump from such a corner lowers the total if it passes over a heavier hole than it lands in.
    Any other jump does, since no hole weighs as much as two.
    """
    ranks = {hole: 0 for hole in bits(shape.holes) if hole not in block}
    pairs = [(over, end) for start, over, end in shape.jumps() if start in block and end in ranks]
    for _ in range(len(ranks) + 1):
        if all(ranks[over] > ranks[end] for over, end in pairs):
            lightest = max(ranks.values(), default=0) + 1
            return dict.fromkeys(block, 0) | {hole: lightest + rank for hole, rank in ranks.items()}
        for over, end in pairs:
            ranks[over] = max(ranks[over], ranks[end] + 1)
    return None


def _independent(shape: Shape, holes: Sequence[int]) -> list[int]:
    """Those of some holes whose position class no set of the earlier ones has."""
    chosen, classes = [], {0}
    for hole in holes:
        if (own := shape.position_class(1 << hole)) not in classes:
            chosen.append(hole)
            classes |= {own ^ other for other in classes}
    return chosen


class TableIndex:
    """The layout of the table of a shape and a finish. It ignores where the shape is in its box."""

    def __init__(self, shape: Shape, finish: int) -> None:
        self.shape, self.finish = shape, finish
        self.finish_class = shape.position_class(finish)
        #: The distinct turns and mirrors that keep the finish. The identity is first.
        self.symmetries: list[dict[int, int]] = []
        for turn in shape.symmetries():
            if turn not in self.symmetries and all(turn[hole] == hole for hole in bits(finish)):
                self.symmetries.append(turn)
        self.block, self.middle, self.leading = self._groups()
        implied = _independent(shape, self.block) if finish else []
        self.block.sort(key=lambda hole: hole not in implied)
        #: The bit of each hole in a position's number.
        self.places = {hole: n for n, hole in enumerate(self.block + self.middle + self.leading)}
        self.implied_bits = len(implied)
        self.lower_bits = len(self.block) + len(self.middle)  # those below the pattern

    def _groups(self) -> tuple[list[int], list[int], list[int]]:
        """The block, middle and leading holes. Holes with the most images are chosen first."""
        shape = self.shape
        orbits = {tuple(sorted({turn[h] for turn in self.symmetries})) for h in bits(shape.holes)}
        block: list[int] = []
        middle: list[int] = []
        leading: list[int] = []
        for orbit in sorted(orbits, key=lambda orbit: (-len(orbit), orbit)):
            larger = [*block, *orbit]
            is_corner = shape.corners >> orbit[0] & 1
            if is_corner and len(larger) <= _MOST_BLOCK_HOLES and hole_weights(shape, larger):
                block = larger
            elif len(leading) + len(orbit) <= _MOST_LEADING_HOLES:
                leading += orbit
            else:
                middle += orbit
        return block, middle, leading

    def place_values(self, turn: dict[int, int], holes: Iterable[int]) -> list[int]:
        """What a peg in each of some places adds to a turned position's number; 0 for no hole."""
        return [1 << self.places[turn[hole]] if hole in turn else 0 for hole in holes]

    def entry(self, pattern_number: Any, position: Any) -> Any:
        """The entry for the number of a turned position: integers, or arrays of them."""
        lower = position & (1 << self.lower_bits) - 1
        return (pattern_number << self.lower_bits | lower) >> self.implied_bits


table_index = lru_cache(maxsize=64)(TableIndex)
