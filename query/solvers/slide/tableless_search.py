"""IDA* for a sliding board of any size, in either metric, without a table.

Vertical and horizontal moves are bounded apart. Taking the vertical *steps* (moves of one cell):

- Each takes one tile one row. And of the tiles that are in their home row, all but the longest
  sequence in the right order must leave it and come back (linear conflicts).
- Each takes one tile past `columns - 1` others in reading order, which a horizontal step doesn't
  change. So the inversions of that order bound them too, which is what counts on a thin board.

A vertical *run* (a move of the multi metric) has at most `rows - 1` steps, and takes at most one
tile over each border between two rows. In a shortest line, vertical and horizontal runs alternate.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ....data.notation import SINGLE
from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.runtime.jit import Word, is_raised, kernel, step
from ....data.slide.moves import neighbours
from ..tiles.deepening import EXHAUSTED, PAUSED, SOLVED, Deepening, Slice
from ..tiles.space import MoveList, Permutation, Space

# The trail has a row for each step of the line that is being tried: the blank's cell, the step
# that led there, the next one to try, the moves so far, and then three figures for each axis.
_BLANK, _CAME, _NEXT, _MOVES = 0, 1, 2, 3
_TRAVEL, _INVERSIONS, _NEEDED, _TRAIL_WIDTH = 4, 6, 8, 10
_NO_STEP = -2


class _Board(NamedTuple):
    """A board and its shape. Axis 0 is up and down, and a *line* lies across its axis.

    For each axis the cells and the tiles are numbered in the order that reads line by line.
    """

    is_multi: bool
    near: Array  # [cell, direction] -> cell, or -1
    counts: Array  # axis -> its number of lines
    numbers: Array  # [axis, cell] -> its number
    line_of: Array  # [axis, number] -> line; -1 for the blank
    tiles: Array  # [axis, number of a cell] -> number of the tile in it
    crossings: Array  # [axis, line] -> the tiles that must pass between it and the next line
    tails: Array  # scratch for `_linear_conflicts`


@step
def _linear_conflicts(board: _Board, axis: int, line: int) -> int:
    """How many tiles must leave their home line for the rest to be in order."""
    length = board.counts[1 - axis]
    at_home = longest = 0
    for number in range(line * length, (line + 1) * length):
        tile = board.tiles[axis, number]
        if board.line_of[axis, tile] == line:
            # `tails[n]` is the lowest tile that ends a rising sequence of n + 1.
            place = longest
            while place and board.tails[place - 1] > tile:
                place -= 1
            board.tails[place] = tile
            longest = max(longest, place + 1)
            at_home += 1
    return at_home - longest


@step
def _needed(board: _Board, axis: int, travel: Word, inversions: Word) -> Word:
    """An admissible bound on the moves along an axis. `travel` has their steps' parity."""
    steps, passed = travel, board.counts[1 - axis] - 1
    if inversions > steps * passed:
        steps = (inversions + passed - 1) // passed
        steps += (steps ^ travel) & 1
    if not board.is_multi:
        return steps
    borders = board.counts[axis] - 1
    runs = (steps + borders - 1) // borders
    for border in range(borders):
        runs = max(runs, board.crossings[axis, border])
    return runs


@step
def _swap(board: _Board, source: int, target: int) -> None:
    for axis in range(2):
        tiles, first, second = board.tiles, board.numbers[axis, source], board.numbers[axis, target]
        tiles[axis, first], tiles[axis, second] = tiles[axis, second], tiles[axis, first]


@step
def _slide(board: _Board, axis: int, source: int, target: int) -> Word:
    """Slide the tile in `source` along an axis. Returns 1 if it goes away from home, else -1."""
    start, end = board.numbers[axis, source], board.numbers[axis, target]
    home, left = board.line_of[axis, board.tiles[axis, start]], board.line_of[axis, start]
    reached = board.line_of[axis, end]
    change = abs(reached - home) - abs(left - home)
    board.crossings[axis, min(left, reached)] += change
    _swap(board, source, target)
    return change


@step
def _take_step(board: _Board, here: Array, there: Array, direction: int) -> None:
    """Move the blank, and fill in the trail's row `there` from the row `here`."""
    axis, target = direction >> 1, here[_BLANK]
    source = board.near[target, direction]
    start, end = board.numbers[axis, source], board.numbers[axis, target]
    tile = board.tiles[axis, start]
    inversions = here[_INVERSIONS + axis]
    for number in range(min(start, end) + 1, max(start, end)):
        inversions += 1 if (board.tiles[axis, number] > tile) == (end > start) else -1
    home = board.line_of[axis, tile]
    is_home_line = home == board.line_of[axis, start] or home == board.line_of[axis, end]
    travel = here[_TRAVEL + axis] - (
        2 * _linear_conflicts(board, axis, home) if is_home_line else 0
    )
    travel += _slide(board, axis, source, target)
    travel += 2 * _linear_conflicts(board, axis, home) if is_home_line else 0
    for field in range(_TRAVEL, _TRAIL_WIDTH):
        there[field] = here[field]
    there[_BLANK], there[_CAME], there[_NEXT] = source, direction, 0
    there[_MOVES] = here[_MOVES] + (not (board.is_multi and direction == here[_CAME]))
    there[_TRAVEL + axis], there[_INVERSIONS + axis] = travel, inversions
    there[_NEEDED + axis] = _needed(board, axis, travel, inversions)


@step
def _moves_left(board: _Board, row: Array, axis: int) -> Word:
    """The heuristic after a step along `axis`, whose run may go on at no cost."""
    along, across = row[_NEEDED + axis], row[_NEEDED + 1 - axis]
    if board.is_multi:
        return max(2 * (along - 1), 2 * across - 1, 0)
    return along + across


@kernel
def _explore(
    board: _Board, trail: Array, depth: int, bound: int, quota: int, flag: Any
) -> tuple[int, int, int]:
    """Go on depth first from a row of the trail. Returns the outcome, the row and the nodes."""
    nodes = 0
    while nodes < quota and not is_raised(flag):
        here = trail[depth]
        if here[_TRAVEL] + here[_TRAVEL + 1] == 0:
            return SOLVED, depth, nodes
        direction = here[_NEXT]
        if direction == 4:
            if depth == 0:
                return EXHAUSTED, depth, nodes
            depth -= 1
            _slide(board, here[_CAME] >> 1, trail[depth, _BLANK], here[_BLANK])
            continue
        here[_NEXT] += 1
        if board.near[here[_BLANK], direction] < 0 or direction ^ 1 == here[_CAME]:
            continue
        there = trail[depth + 1]
        _take_step(board, here, there, direction)
        nodes += 1
        if there[_MOVES] + _moves_left(board, there, direction >> 1) <= bound:
            depth += 1
        else:
            _slide(board, direction >> 1, here[_BLANK], there[_BLANK])
    return PAUSED, depth, nodes


def _new_board(space: Space, order: Permutation) -> _Board:
    rows, columns = space.size
    cells = rows * columns
    row, column = np.divmod(np.arange(cells), columns)
    numbers = np.array([[*range(cells), cells], [*(column * rows + row), cells]])
    line_of = np.array([[*row, -1], [*(np.arange(cells) // rows), -1]])
    tiles = np.empty((2, cells), np.int64)
    crossings = np.zeros((2, max(space.size)), np.int64)
    for axis in range(2):
        tiles[axis, numbers[axis, :cells]] = numbers[axis, order]
        homes, lines = line_of[axis, tiles[axis]], line_of[axis, :cells]
        borders = np.arange(space.size[axis] - 1)[:, None]
        must_cross = ((homes <= borders) != (lines <= borders)) & (homes >= 0)
        crossings[axis, : len(borders)] = must_cross.sum(axis=1)
    return _Board(
        is_multi=space.metric != SINGLE,
        near=np.array(neighbours(rows, columns)),
        counts=np.array(space.size),
        numbers=numbers,
        line_of=line_of,
        tiles=tiles,
        crossings=crossings,
        tails=np.empty(max(space.size), np.int64),
    )


def _first_row(board: _Board, order: Permutation) -> Array:
    """The trail's row for a board on which no step has been taken."""
    row = np.zeros(_TRAIL_WIDTH, np.int64)
    row[_BLANK], row[_CAME] = order.index(len(order)), _NO_STEP
    for axis in range(2):
        leavers = sum(_linear_conflicts(board, axis, line) for line in range(board.counts[axis]))
        travel = board.crossings[axis].sum() + 2 * leavers
        tiles = board.tiles[axis, board.tiles[axis] != len(order)]
        inversions = np.triu(tiles[:, None] > tiles).sum()
        row[_TRAVEL + axis], row[_INVERSIONS + axis] = travel, inversions
        row[_NEEDED + axis] = _needed(board, axis, travel, inversions)
    return row


def _lower_bound(board: _Board, first_row: Array) -> int:
    """The heuristic value of a root."""
    vertical, horizontal = map(int, first_row[_NEEDED:])
    if board.is_multi:
        return max(vertical + horizontal, 2 * max(vertical, horizontal) - 1)
    return vertical + horizontal


class _Pass(Slice):
    """One IDA* iteration from one root. It moves tiles on a copy of the board."""

    def __init__(self, space: Space, root: int, board: _Board, row: Array, bound: int) -> None:
        self._space, self._root, self._bound, self._depth = space, root, bound, 0
        self._board = board._replace(tiles=board.tiles.copy(), crossings=board.crossings.copy())
        longest_run = max(space.size) - 1 if board.is_multi else 1
        self._trail = np.empty((bound * longest_run + 2, _TRAIL_WIDTH), np.int64)
        self._trail[0] = row

    def go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        outcome, self._depth, nodes = _explore(
            self._board, self._trail, self._depth, self._bound, quota, budget.flag
        )
        return outcome, nodes

    def solution(self) -> tuple[int, MoveList]:
        return self._root, self._space.tidied(self._trail[1 : self._depth + 1, _CAME].tolist())


class TablelessSearch(Deepening):
    """The search from some boards, with a slice for each."""

    def __init__(self, space: Space, orders: Sequence[Permutation]) -> None:
        self._space = space
        boards = [_new_board(space, order) for order in orders]
        self._starts = list(zip(boards, map(_first_row, boards, orders), strict=True))
        lower_bounds = [_lower_bound(*start) for start in self._starts]
        super().__init__(lower_bounds, 2 if space.metric == SINGLE else 1)

    def _slices(self, roots: list[int], count: int) -> Iterator[Slice]:
        for root in roots:
            board, first_row = self._starts[root]
            yield _Pass(self._space, root, board, first_row, self.bound)
