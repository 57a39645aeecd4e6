"""The shape of a peg board: its holes, its jumps, and the position classes that no jump changes.

A set of holes or pegs is an integer with bit `row * stride + column`. The stride is one more than
the width, so a shift never carries a jump from the end of one row into the next.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

#: The compiled search holds a position in one 64-bit word.
MAX_HOLES = 64
#: A move: the holes that one peg visits. A single jump has two.
Chain = tuple[int, ...]


def bits(mask: int) -> Iterator[int]:
    """The numbers of the set bits, lowest first."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def read_hole(name: str) -> tuple[int, int] | None:
    """The row and column, from 0, that a name such as `d4` stands for."""
    found = re.fullmatch(r"([a-z]{1,2})([1-9][0-9]{0,2})", name.strip().lower())
    if not found:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return int(found[2]) - 1, column - 1


def read_hole_number(name: str) -> int | None:
    """The number, from 1, that a name such as `4` stands for."""
    return int(name) if re.fullmatch(r"\s*[1-9][0-9]{0,2}\s*", name) else None


class Shape(NamedTuple):
    """Holes on a grid. On a triangular one, jumps also follow the down-right diagonal."""

    height: int
    width: int
    holes: int
    triangular: bool

    @property
    def stride(self) -> int:
        return self.width + 1

    @property
    def steps(self) -> tuple[int, ...]:
        """The distances in bits between neighbouring holes."""
        return (1, self.stride, self.stride + 1) if self.triangular else (1, self.stride)

    @property
    def corners(self) -> int:
        """The holes that no jump passes over."""
        corners = self.holes
        for step in self.steps:
            corners &= ~(self.holes << step & self.holes >> step)
        return corners

    def hole_name(self, hole: int) -> str:
        """`d4`; after column z come aa, ab and so on."""
        return _hole_name(hole, self.width + 1)

    def hole_number(self, hole: int) -> int:
        """A hole's number from 1, in reading order."""
        return (self.holes & (1 << hole) - 1).bit_count() + 1

    def word_of(self, holes: int) -> int:
        """A set of holes as a *word*: a bit for each hole, in reading order from the lowest."""
        return sum(1 << self.hole_number(hole) - 1 for hole in bits(holes))

    def find_hole(self, name: str) -> int | None:
        """The hole of this name or number, if the board has it."""
        if number := read_hole_number(name):
            return next(islice(bits(self.holes), number - 1, None), None)
        place = read_hole(name)
        if place is None or place[1] >= self.width:
            return None
        hole = place[0] * self.stride + place[1]
        return hole if self.holes >> hole & 1 else None

    def jumps(self) -> list[tuple[int, int, int]]:
        """Every jump that the holes allow: from, over, to."""
        return [
            jump
            for step in self.steps
            for low in bits(self.holes & self.holes >> step & self.holes >> 2 * step)
            for jump in ((low, low + step, low + 2 * step), (low + 2 * step, low + step, low))
        ]

    def class_masks(self) -> tuple[int, ...]:
        """For each bit of a position class, the holes in which a peg flips it."""
        return _class_masks(self)

    def position_class(self, pegs: int) -> int:
        """The invariant of a position (Beasley, The Ins and Outs of Peg Solitaire, chapter 4).

        Colour the diagonals 1, 2, 3 in turn. A jump covers one hole of each colour, and
        1 ^ 2 ^ 3 is 0. Both diagonal colourings hold, but only one where jumps run diagonally.
        """
        total = 0
        for bit, mask in enumerate(_class_masks(self)):
            total |= (pegs & mask).bit_count() % 2 << bit
        return total

    def symmetries(self) -> list[dict[int, int]]:
        """The turns and mirrors that keep the shape, as maps of holes. The identity is first."""
        holes = list(bits(self.holes))
        places = [divmod(hole, self.stride) for hole in holes]
        found: list[dict[int, int]] = []
        for _ in range(2):
            for _ in range(6 if self.triangular else 4):
                top, left = min(r for r, _ in places), min(c for _, c in places)
                moved = [(r - top, c - left) for r, c in places]
                if not found:
                    hole_at = dict(zip(moved, holes, strict=True))
                if set(moved) == set(hole_at):
                    found.append({hole: hole_at[at] for hole, at in zip(holes, moved, strict=True)})
                places = [(c, c - r if self.triangular else -r) for r, c in places]
            places = [(c, r) for r, c in places]
        return found


@lru_cache(maxsize=1024)
def _hole_name(hole: int, stride: int) -> str:
    row, column = divmod(hole, stride)
    first = chr(ord("a") + column // 26 - 1) if column >= 26 else ""
    return f"{first}{chr(ord('a') + column % 26)}{row + 1}"


@lru_cache(maxsize=64)
def _class_masks(shape: Shape) -> tuple[int, ...]:
    masks = [0] * (2 if shape.triangular else 4)
    for hole in bits(shape.holes):
        row, column = divmod(hole, shape.stride)
        colours = (row + column) % 3 + 1
        if not shape.triangular:
            colours |= (row - column) % 3 + 1 << 2
        for bit in bits(colours):
            masks[bit] |= 1 << hole
    return tuple(masks)


class PegBoard(NamedTuple):
    """A shape, and the holes of it that hold pegs."""

    shape: Shape
    pegs: int

    def after_jump(self, start: int, landing: int) -> PegBoard:
        """The board after a legal jump."""
        changed = 1 << start | 1 << (start + landing) // 2 | 1 << landing
        return PegBoard(self.shape, self.pegs ^ changed)
