"""The features of a square that the learned score has a weight for, and how to read them.

A tile's *way* is the rows and columns from its cell to its home, the short way round. A board has
two *grids* of ways: one by cell, and the ways back by home. The second is the first of the inverse
board, which is just as far from the goal, so the two share their weights. Windows wrap round.

| section | a feature for each | told apart by |
| --- | --- | --- |
| `PAIRS` | two adjacent places of a grid | their ways, clipped to 3 on each axis |
| `BLOCKS` | 2x2 places | the signs of their ways |
| `TILES` | place | its way, clipped likewise |
"""

from __future__ import annotations

from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, step
from ....data.tiles.board import Size
from ..tiles.sections import lowest_images, numbered

#: The shipped weights, by metric. `course` makes them.
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_CLIP = 3
_SIDE = 2 * _CLIP + 1
_WAYS, _SIGNS = _SIDE**2, 3**2
#: Each way or sign is two axes: down, then right. A pair is side by side (0) or upright (1).
PAIRS, BLOCKS, TILES = numbered((2, *[_SIDE] * 4), (3,) * 8, (_SIDE, _SIDE))
_FIRST_BLOCK, _FIRST_TILE, COUNT = int(BLOCKS.min()), int(TILES.min()), int(TILES.max()) + 1


class Features(NamedTuple):
    """The tables of one shape. The cells `around` another are numbered in reading order, from 0."""

    ways: Array  # [cell, another cell] -> the code of the way between them
    signs: Array  # the code of a way -> that of its signs
    around: Array  # [cell, 0 to 8] -> cell; 4 is the cell itself


def features_of(size: Size) -> Features:
    """The tables of a shape."""
    grid = np.arange(size[0] * size[1]).reshape(size)
    down, right = (
        ((place - place[:, None] + side // 2) % side - side // 2).clip(-_CLIP, _CLIP) + _CLIP
        for place, side in zip(np.divmod(grid.ravel(), size[1]), size, strict=True)
    )
    signs = np.sign(np.arange(_SIDE) - _CLIP) + 1
    around = [np.roll(grid, turn, (0, 1)).ravel() for turn in product((1, 0, -1), repeat=2)]
    return Features(
        ways=(down * _SIDE + right).astype(np.uint8),
        signs=(signs[:, None] * 3 + signs).astype(np.uint8).ravel(),
        around=np.stack(around, axis=1).astype(np.uint16),
    )


def ties() -> Array:
    """For each feature, the lowest that a turn or mirror of the board makes of it."""
    transposed = PAIRS[::-1].transpose(0, 2, 1, 4, 3), BLOCKS.transpose(1, 0, 5, 4, 3, 2, 7, 6)
    pairs = np.flip(PAIRS, (1, 3))
    upside_down = (
        np.stack([pairs[0], pairs[1].transpose(2, 3, 0, 1)]),
        np.flip(BLOCKS, (0, 2, 4, 6)).transpose(4, 5, 6, 7, 0, 1, 2, 3),
    )
    return lowest_images((*transposed, TILES.T), (*upside_down, TILES[::-1]))


@step
def _pair(is_upright: int, first: Word, second: Word) -> Word:
    return np.uint64((is_upright * _WAYS + first) * _WAYS + second)


@step
def _block(signs: Array, first: Word, right: Word, below: Word, last: Word) -> Word:
    upper, lower = signs[first] * _SIGNS + signs[right], signs[below] * _SIGNS + signs[last]
    return np.uint64(_FIRST_BLOCK + upper * _SIGNS**2 + lower)


@step
def _weight_around(features: Features, weights: Array, grid: Array, place: Word, way: Word) -> Word:
    """The weight of all the windows that hold a place of a grid, if it had this way."""
    near, signs = features.around[place], features.signs
    up, left, right, down = grid[near[1]], grid[near[3]], grid[near[5]], grid[near[7]]
    return (
        np.int64(weights[np.uint64(_FIRST_TILE + way)])
        + weights[_pair(0, left, way)]
        + weights[_pair(0, way, right)]
        + weights[_pair(1, up, way)]
        + weights[_pair(1, way, down)]
        + weights[_block(signs, grid[near[0]], up, left, way)]
        + weights[_block(signs, up, grid[near[2]], way, right)]
        + weights[_block(signs, left, way, grid[near[6]], down)]
        + weights[_block(signs, way, right, down, grid[near[8]])]
    )


@step
def set_way(features: Features, weights: Array, grid: Array, place: Word, way: Word) -> Word:
    """Change one way of a grid. Returns what the grid's weight gains."""
    gain = _weight_around(features, weights, grid, place, way)
    gain -= _weight_around(features, weights, grid, place, grid[place])
    grid[place] = way
    return gain


@step
def list_grid(features: Features, grid: Array, listed: Array) -> int:
    """Write all the features of a grid. Returns how many."""
    for place, near in enumerate(features.around):
        way, right, down = grid[place], grid[near[5]], grid[near[7]]
        listed[4 * place] = _FIRST_TILE + way
        listed[4 * place + 1] = _pair(0, way, right)
        listed[4 * place + 2] = _pair(1, way, down)
        listed[4 * place + 3] = _block(features.signs, way, right, down, grid[near[8]])
    return 4 * len(features.around)
