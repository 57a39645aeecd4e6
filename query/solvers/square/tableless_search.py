"""IDA* for a square of any size, in either metric, without a stored table.

Only row moves change a tile's column, so row moves and column moves are bounded apart and added.
A row move takes one tile out of each column, so there are as many as the most foreign tiles in
any column. In the single metric it also takes just one row of tiles one place each, and it is an
odd permutation exactly if the row's length is even.

These bounds are weak near the goal, where `goal_filter` takes over.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.runtime.jit import Word, is_raised, kernel, prefetch, step
from ..tiles.deepening import EXHAUSTED, PAUSED, SOLVED, Deepening, Slice
from ..tiles.space import MoveList, Permutation, Space
from .goal_filter import GoalFilter
from .tableless_walk import (
    DEPTH,
    IS_ODD,
    KEY,
    NODE_WIDTH,
    Torus,
    Walk,
    axis_of,
    enter,
    make_child,
    may_follow,
    new_walk,
)

#: A filter grows if that takes up to this many times the last pass: about half of the next one.
_FILTER_WORTH = 5


@step
def _needed(torus: Torus, axis: Word, travel: Word, most_foreign: Word) -> Word:
    """An admissible bound on the moves along an axis."""
    length = torus.lengths[axis]
    if torus.is_single and travel > most_foreign * length:
        return (travel + length - 1) // length
    return most_foreign


@step
def _survey(torus: Torus, walk: Walk, board: Array) -> None:
    """Fill in `travel`, `foreign` and `needed` for a board."""
    for axis in range(2):
        travel, most_foreign, foreign = 0, 0, walk.foreign[axis]
        for place in range(len(foreign)):
            foreign[place] = 0
        for cell in range(len(board)):
            apart = int(torus.apart[axis, board[cell], torus.places[axis, cell]])
            travel += apart
            foreign[torus.places[axis, cell]] += apart > 0
        for count in foreign:
            most_foreign = max(most_foreign, count)
        walk.travel[axis] = travel
        walk.needed[axis] = _needed(torus, axis, travel, most_foreign)


@step
def _needed_after(torus: Torus, walk: Walk, board: Array, move: int) -> Word:
    """The fewest moves along a move's own axis after it, on a board that was surveyed."""
    axis, line, steps = axis_of(torus, move), torus.shifts[move, 0], torus.shifts[move, 1]
    length, travel, most_foreign = torus.lengths[axis], walk.travel[axis], 0
    for place in range(length):
        leaving = board[torus.rings[line, place]]
        coming = board[torus.rings[line, np.uint16(place + length - steps)]]
        before = np.int64(torus.apart[axis, leaving, place])
        after = np.int64(torus.apart[axis, coming, place])
        travel += after - before
        most_foreign = max(most_foreign, walk.foreign[axis, place] + (after > 0) - (before > 0))
    return _needed(torus, axis, travel, most_foreign)


@step
def _total(torus: Torus, row_moves: Word, column_moves: Word, is_odd: Word) -> Word:
    """The heuristic: the sum of both axes' bounds, plus one if that has the wrong parity."""
    odd_moves = row_moves * (torus.lengths[0] - 1) + column_moves * (torus.lengths[1] - 1)
    return row_moves + column_moves + ((odd_moves ^ is_odd) & 1) * torus.is_single


@kernel
def _first_bound(torus: Torus, walk: Walk) -> int:
    """The heuristic value of a walk's root."""
    _survey(torus, walk, walk.boards[0])
    return int(_total(torus, walk.needed[0], walk.needed[1], walk.stack[0, IS_ODD]))


@kernel
def _explore(
    torus: Torus, walk: Walk, nearness: Array, top: int, bound: int, quota: int, flag: Any
) -> tuple[int, int, int]:
    """Go on with the `top` nodes of the stack. Returns the outcome, the new top and the nodes."""
    nodes, node, mask = 0, walk.stack[-1], len(nearness) - 1
    while top and nodes < quota and not is_raised(flag):
        top -= 1
        moves_left = bound - walk.stack[top, DEPTH]
        if nearness[walk.stack[top, KEY] & mask] > moves_left:
            continue
        for field in range(NODE_WIDTH):
            node[field] = walk.stack[top, field]
        enter(torus, walk, node)
        board = walk.boards[node[DEPTH]]
        _survey(torus, walk, board)
        if walk.travel[0] + walk.travel[1] == 0:
            return SOLVED, top, nodes
        for move in range(len(torus.shifts)):
            if not may_follow(torus, node, move):
                continue
            nodes += 1
            axis = axis_of(torus, move)
            along, across = _needed_after(torus, walk, board, move), walk.needed[1 - axis]
            if along + across >= moves_left:
                continue
            child = walk.stack[top]
            make_child(torus, board, node, move, child)
            prefetch(nearness, child[KEY] & mask)
            row_moves, column_moves = (across, along) if axis else (along, across)
            top += _total(torus, row_moves, column_moves, child[IS_ODD]) < moves_left
    return PAUSED if top else EXHAUSTED, top, nodes


class _Pass(Slice):
    """One IDA* iteration from one root."""

    def __init__(self, search: TablelessSearch, root: int) -> None:
        self._moves, self._filter, self._root = search.moves, search.filter, root
        self._bound, self._top = search.bound, 1
        self._walk = new_walk(self._filter.torus, search.orders[root], self._bound)
        last_pass = next(reversed(search.passes.values()), 0)
        self._filter_worth = _FILTER_WORTH * search.stride * last_pass

    def go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        near, bound = self._filter, self._bound
        if nodes := near.grow(max(self._filter_worth, near.use), bound - 1, budget):
            return PAUSED, nodes
        outcome, self._top, nodes = _explore(
            near.torus, self._walk, near.nearness, self._top, bound, quota, budget.flag
        )
        near.use += nodes
        return outcome, nodes

    def solution(self) -> tuple[int, MoveList]:
        return self._root, [self._moves[move] for move in self._walk.path[1 : self._bound + 1]]


class TablelessSearch(Deepening):
    """The search from some boards, with a slice for each."""

    is_parallel = False  # the slices share a filter, which grows as they run

    def __init__(self, space: Space, orders: Sequence[Permutation], near: GoalFilter) -> None:
        self.moves, self.orders, self.filter = space.moves, orders, near
        torus = near.torus
        lower_bounds = [_first_bound(torus, new_walk(torus, order, 0)) for order in orders]
        is_every_move_odd = torus.is_single and not (torus.lengths % 2).any()
        super().__init__(lower_bounds, 2 if is_every_move_odd else 1)

    def _slices(self, roots: list[int], count: int) -> Iterator[Slice]:
        return (_Pass(self, root) for root in roots)
