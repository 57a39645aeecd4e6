"""Reduce any sliding goal to a stored one, by turning or mirroring the board and renaming tiles.

Renaming alone can't move the blank's home, so a shape has one stored goal for each class of home
cell: the tiles in reading order, with the blank in the last cell of its class.
"""

from __future__ import annotations

from functools import lru_cache

from ..tiles.board import TileBoard
from ..tiles.goal import Frame, goal_like
from .moves import neighbours, run


def symmetries(rows: int, columns: int) -> list[tuple[int, ...]]:
    """The turns and mirrors that keep a shape, as permutations of cells; the identity first."""
    found = [
        tuple(row * columns + column for row in down for column in across)
        for down in (range(rows), range(rows)[::-1])
        for across in (range(columns), range(columns)[::-1])
    ]
    if rows == columns:
        transposed = [column * columns + row for row in range(rows) for column in range(columns)]
        found += [tuple(cells[cell] for cell in transposed) for cells in found]
    return found


def view(goal: TileBoard, sources: tuple[int, ...]) -> Frame:
    """The frame that looks at a goal through one symmetry."""
    near = neighbours(goal.rows, goal.columns)[sources[0]]
    down, right = near.index(sources[goal.columns]), near.index(sources[1])
    directions = (down ^ 1, down, right ^ 1, right)
    moves = {
        run(stored, length): run(direction, length)
        for length in range(1, max(goal.size))
        for stored, direction in enumerate(directions)
        if stored != direction
    }
    return goal_like(goal, True).seen_through(sources, moves)


@lru_cache(maxsize=256)
def frame_of(goal: TileBoard) -> Frame:
    """The frame that takes a goal to the stored goal of its class."""
    views = symmetries(goal.rows, goal.columns)
    if 0 not in goal.tiles:  # the blank has no one home
        return view(goal, views[0])
    blank = goal.tiles.index(0)
    return view(goal, max(views, key=lambda sources: sources.index(blank)))


def stored_goal(goal: TileBoard) -> TileBoard:
    """The goal that stands for a goal's class."""
    return goal_like(goal, True).stored(frame_of(goal))
