"""Sliding moves. A move is `4 * (length - 1) + direction`, where the direction is the blank's."""

from __future__ import annotations

from functools import lru_cache

#: `direction ^ 1` is the opposite direction, and so `move ^ 1` undoes a move.
DIRECTIONS = "UDLR"
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def run(direction: int, length: int) -> int:
    """The move in which the blank goes so many cells one way."""
    return 4 * (length - 1) + direction


def direction_of(move: int) -> int:
    """The way that the blank goes, which is also the move of one cell that way."""
    return move % 4


def length_of(move: int) -> int:
    """How many cells the blank goes."""
    return move // 4 + 1


def room(rows: int, columns: int, cell: int) -> tuple[int, int, int, int]:
    """How far the blank can go from a cell, in each direction."""
    row, column = divmod(cell, columns)
    return row, rows - 1 - row, column, columns - 1 - column


def stride(columns: int, move: int) -> int:
    """What each step of a move adds to the number of the blank's cell."""
    return (-columns, columns, -1, 1)[move % 4]


def neighbour(rows: int, columns: int, cell: int, direction: int) -> int:
    """The cell one step away, or -1 beyond the edge."""
    return cell + stride(columns, direction) if room(rows, columns, cell)[direction] else -1


@lru_cache(maxsize=64)
def neighbours(rows: int, columns: int) -> tuple[tuple[int, ...], ...]:
    """`neighbour` for every cell and direction."""
    cells = range(rows * columns)
    return tuple(tuple(neighbour(rows, columns, cell, way) for way in range(4)) for cell in cells)
