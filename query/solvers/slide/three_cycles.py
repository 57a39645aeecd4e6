"""Solve a nearly solved sliding board by cycling three tiles at a time.

The blank goes from its home to any cell, once round a 2x2 block, and back the way it came. That
cycles three tiles and leaves all others alone, in about eight runs however far away they are.
The row-by-row method would instead scatter the solved tiles on its way, and start afresh.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.slide.moves import neighbours
from ....data.tiles.board import Size
from ..tiles.space import Permutation

_UP, _DOWN, _LEFT, _RIGHT = range(4)
#: The first two steps of each way round a block.
_TURNS = [*product((_UP, _DOWN), (_LEFT, _RIGHT)), *product((_LEFT, _RIGHT), (_UP, _DOWN))]
#: What a tile away from home costs on top of its squared distance, in each pass. It keeps solved
#: tiles solved, but can bar the way of the last far tile, so one pass does without.
_ASTRAY_COSTS = 2, 0, 2
#: The pull on stray tiles is so weak that it only decides between cycles that gain nothing.
_PULL = 0.01
#: A smaller gain is only an error of rounding.
_LEAST_GAIN = 1e-9


def _path(columns: int, start: int, end: int) -> list[int]:
    """The blank's steps between two cells: along a column, and then along a row."""
    down, right = end // columns - start // columns, end % columns - start % columns
    return [_UP] * -down + [_DOWN] * down + [_LEFT] * -right + [_RIGHT] * right


def _walk(size: Size, tiles: Array, blank: int, steps: list[int]) -> int:
    """Move the blank about in `tiles`. Returns the cell on which it ends."""
    near = neighbours(*size)
    for step in steps:
        cell = near[blank][step]
        tiles[blank], tiles[cell], blank = tiles[cell], tiles[blank], cell
    return blank


def _approaches(size: Size, home: int) -> Iterator[list[int]]:
    """Ways from the blank's home to every cell: in two runs, and then with one more step."""
    near = neighbours(*size)
    paths = [(cell, _path(size[1], home, cell)) for cell in range(len(near))]
    paths += [(cell, path[::-1]) for cell, path in paths]  # along the row first
    yield from (path for _, path in paths)
    for cell, path in paths:
        aside = [step for step in range(4) if path and step // 2 != path[-1] // 2]
        yield from ([*path, step] for step in aside if near[cell][step] >= 0)


class _Cycles(NamedTuple):
    """The cycles of one shape. Each gives every cell of its triple the tile of the next."""

    triples: Array
    recipes: Array  # cycle -> the numbers of its approach and of its turn
    approaches: list[list[int]]

    def steps(self, cycle: int) -> list[int]:
        """The blank's steps for a cycle, from its home and back to it."""
        approach, turn = self.recipes[cycle]
        there, (first, second) = self.approaches[approach], _TURNS[turn]
        back = [step ^ 1 for step in reversed(there)]
        return [*there, first, second, first ^ 1, second ^ 1, *back]


@lru_cache(maxsize=4)
def _cycles(size: Size, home: int) -> _Cycles:
    near, approaches = np.array(neighbours(*size)), list(_approaches(size, home))
    firsts, seconds = np.array(_TURNS).T
    # [corner, turn] -> the block's other three cells, with a -1 among them if it leaves the board
    blocks = np.stack([near[:, firsts], near[near[:, firsts], seconds], near[:, seconds]], axis=-1)
    came_from = np.tile(np.arange(len(near)), (len(approaches), 1))
    corners = [_walk(size, came_from[n], home, there) for n, there in enumerate(approaches)]
    recipes = np.argwhere((blocks[corners] >= 0).all(axis=-1))
    approach, turn = recipes.T
    triples = came_from[approach[:, None], blocks[corners][approach, turn]]
    # Many recipes make the same cycle, whichever cell they list first. The first is the shortest.
    lowest_first = (triples.argmin(axis=1)[:, None] + np.arange(3)) % 3
    codes = np.take_along_axis(triples, lowest_first, axis=1) @ len(near) ** np.arange(3)
    kept = np.sort(np.unique(codes, return_index=True)[1])
    return _Cycles(triples[kept], recipes[kept], approaches)


def _best_cycle(tiles: Array, triples: Array, costs: Array, pull: Array) -> int | None:
    """The first of the cycles that gain most, if any gains."""
    is_astray = tiles != np.arange(len(tiles))
    [useful] = is_astray[triples.T].any(axis=0).nonzero()
    cells = triples[useful]
    before, after = tiles[cells], tiles[np.roll(cells, -1, axis=1)]
    saved = costs[before, cells] + pull[cells] * (before != cells)
    spent = costs[after, cells] + pull[cells] * (after != cells)
    gains = (saved - spent).sum(axis=1)
    return int(useful[gains.argmax()]) if gains.max(initial=0) > _LEAST_GAIN else None


def cycle_home(size: Size, order: Permutation) -> list[int]:
    """Steps of the blank that bring tiles nearer home, nearly always until all are there.

    No cycle helps two tiles that only need to change places. So stray tiles are also drawn towards
    a meeting cell, the nearest first, where two such pairs undo each other.
    """
    [home] = set(range(len(order))) - set(order)
    blank, tiles, cycles = order.index(len(order)), np.array(order), _cycles(size, home)
    steps = _path(size[1], blank, home)
    tiles[_walk(size, tiles, blank, steps)] = home
    row, column = np.divmod(np.arange(len(order)), size[1])
    squares = (row[:, None] - row) ** 2 + (column[:, None] - column) ** 2
    passes = [squares + astray * (squares > 0) for astray in _ASTRAY_COSTS]
    for costs, meeting in product(passes, range(len(order))):
        pull = _PULL * (1 + np.log1p(squares[meeting]))
        while tiles[meeting] != meeting:
            if (cycle := _best_cycle(tiles, cycles.triples, costs, pull)) is None:
                break
            cells = cycles.triples[cycle]
            tiles[cells] = tiles[np.roll(cells, -1)]
            steps += cycles.steps(cycle)
    return steps
