"""A bound for the squares near the goal, made in memory as a search grows.

A walk out from the goal notes in a *filter*, a byte for each hash of a board, the fewest moves in
which it met such a board. Boards that share a byte can only lower it, so the byte is a bound.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.runtime.jit import is_raised, kernel, prefetch
from ....data.tiles.board import Size
from .tableless_walk import (
    DEPTH,
    KEY,
    NODE_WIDTH,
    Torus,
    Walk,
    enter,
    make_child,
    may_follow,
    new_walk,
    torus_of,
)

#: A filter has at least this many bytes for each board in it, so that few others pass for one.
_FILTER_SLACK = 8
#: The most boards in a filter. The beam search has to wait while one is filled, here for 2 s.
_LARGEST_FILTER = 1 << 26
#: The part of the memory limit that a filter may take. The beam search has the rest.
_FILTER_SHARE = 4


@kernel
def _fill_filter(torus: Torus, walk: Walk, nearness: Array, radius: int, flag: Any) -> int:
    """Note the boards within `radius` moves of the walk's start. Returns the number of lines."""
    top, count, node = 1, 0, walk.stack[-1]
    while top and not is_raised(flag):
        top -= 1
        for field in range(NODE_WIDTH):
            node[field] = walk.stack[top, field]
        count += 1
        index = node[KEY] & len(nearness) - 1
        nearness[index] = min(nearness[index], node[DEPTH])
        if node[DEPTH] == radius:
            continue
        enter(torus, walk, node)
        board = walk.boards[node[DEPTH]]
        for move in range(len(torus.shifts)):
            if may_follow(torus, node, move):
                make_child(torus, board, node, move, walk.stack[top])
                prefetch(nearness, walk.stack[top, KEY] & len(nearness) - 1)
                top += 1
    return count


class GoalFilter:
    """The filter for one shape. The searches of one thread may share it."""

    def __init__(self, size: Size, metric: str) -> None:
        self.torus, self._cells = torus_of(size, metric), size[0] * size[1]
        self.nearness = np.zeros(1, np.uint8)  # a filter of one byte bars nothing
        #: The nodes of all the passes that have used it.
        self.use = 0
        self._radius, self._count, self._growth = 0, 1, float(len(self.torus.shifts))

    def grow(self, most_boards: int, deepest: int, budget: Budget) -> int:
        """Make the filter deeper, if a deeper one is within these limits. Returns the nodes."""
        most_bytes = _power_of_two_up_to(budget.memory // _FILTER_SHARE)
        most_boards = min(most_boards, most_bytes // _FILTER_SLACK, _LARGEST_FILTER)
        radius, expected = self._radius, float(self._count)
        while radius < deepest and expected * self._growth <= most_boards:
            radius, expected = radius + 1, expected * self._growth
        if radius == self._radius:
            return 0
        self.nearness = np.zeros(1, np.uint8)  # to make room
        size = min(_power_of_two_up_to(int(2 * _FILTER_SLACK * expected)), most_bytes)
        nearness = np.full(size, radius + 1, np.uint8)
        walk = new_walk(self.torus, list(range(self._cells)), radius)
        count = _fill_filter(self.torus, walk, nearness, radius, budget.flag)
        if budget.is_spent():  # it may lack some boards, and so is no bound
            self._radius, self._count = 0, 1
        else:
            self._growth = (count / self._count) ** (1 / (radius - self._radius))
            self.nearness, self._radius, self._count = nearness, radius, count
        return count


def _power_of_two_up_to(limit: int) -> int:
    return 1 << max(limit, 1).bit_length() - 1
