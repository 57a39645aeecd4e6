"""A board of numbered tiles, and its shape."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InvalidInput
from ..wording import option, quoted

Size = tuple[int, int]


class TileBoard(NamedTuple):
    """Tiles in reading order. In a sliding puzzle 0 is the blank."""

    rows: int
    columns: int
    tiles: tuple[int, ...]

    @property
    def size(self) -> Size:
        return self.rows, self.columns

    @property
    def cells(self) -> int:
        return len(self.tiles)


def read_size(size: str | Sequence[int]) -> Size:
    """A shape from `3x4` or `(3, 4)`."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    found = re.fullmatch(r"(\d{1,3}) ?[x\u00d7] ?(\d{1,3})", text.strip().lower())
    if not found or min(int(found[1]), int(found[2])) < 2:
        raise InvalidInput(
            f"{option('size')} {quoted(text)}: give rows x columns, at least 2x2, such as 3x4"
        )
    return int(found[1]), int(found[2])


def is_odd(order: Sequence[int]) -> bool:
    """Whether it takes an odd number of swaps to sort a permutation of 0..n-1."""
    tiles, swaps = list(order), 0
    for cell in range(len(tiles)):
        while (tile := tiles[cell]) != cell:
            tiles[cell], tiles[tile] = tiles[tile], tile
            swaps += 1
    return swaps % 2 == 1
