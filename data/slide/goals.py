"""The goals of the sliding puzzles, and which boards can reach them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ..tiles.board import Size, TileBoard, is_odd
from .moves import neighbour

NAMED_GOALS = ("last", "first", "snail")
_CLOCKWISE = (3, 2, 0, 1)  # the direction after a right turn from each of U, D, L and R


def parity(size: Size, tiles: Sequence[int]) -> int:
    """The parity of the permutation plus the blank's row and column, which no move changes.

    Two boards of one shape can reach each other exactly when it is equal (Johnson and Story 1879).
    """
    row, column = divmod(tiles.index(0), size[1])
    return (is_odd(tiles) + row + column) % 2


def ordered_goal(rows: int, columns: int, home: int) -> TileBoard:
    """Tiles in reading order, with the blank in cell `home`."""
    return TileBoard(rows, columns, (*range(1, home + 1), 0, *range(home + 1, rows * columns)))


@lru_cache(maxsize=64)
def named_goal(name: str, rows: int, columns: int) -> TileBoard:
    """The goal `last`, `first` or `snail` of a shape."""
    cells = rows * columns
    if name != "snail":
        return ordered_goal(rows, columns, 0 if name == "first" else cells - 1)
    tiles, cell, move = [0] * cells, 0, 3
    for tile in range(1, cells):
        tiles[cell] = tile
        ahead = neighbour(rows, columns, cell, move)
        if ahead < 0 or tiles[ahead]:
            move = _CLOCKWISE[move]
            ahead = neighbour(rows, columns, cell, move)
        cell = ahead
    return TileBoard(rows, columns, tuple(tiles))
