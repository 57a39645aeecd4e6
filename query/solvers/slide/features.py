"""The features of a sliding board that the learned score has a weight for: an n-tuple network.

A tile's *way* is the rows and columns from its cell to its home. No feature depends on the board's
size, so one array of weights serves every shape. Its sections are:

| section | a feature for each | told apart by |
| --- | --- | --- |
| `PAIRS` | two adjacent cells | their tiles' ways, clipped to 3 on each axis |
| `BLOCKS` | 2x2 cells | the signs of their tiles' ways |
| `BLOCKS`, dual | 2x2 homes | the signs of the ways back to where their tiles are |
| `TILES` | tile | its way, clipped to 6, and the edges that its cell and its home are on |
| `NEIGHBOURS` | two adjacent tiles | the way from one's home to the other's, clipped to 3 |
| `CONFLICTS` | linear conflict | whether its line is at the edge |

The first three are *windows*. Each has nine tables, by the edges that it touches on each axis.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.tiles.board import Size
from ..tiles.sections import lowest_images, numbered

#: The shipped weights, by metric. `course` makes them.
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_WAY_CLIP, _TILE_CLIP = 3, 6
#: The codes of a tile in a pair and in a block. The last of each is the blank's.
WAYS, SIGNS = (2 * _WAY_CLIP + 1) ** 2 + 1, 3**2 + 1

_NOWHERE, PAIRS, BLOCKS, TILES, NEIGHBOURS, CONFLICTS = numbered(
    (SIGNS**4,),  # zeros, which a window that lies over the edge reads
    (2, 3, 3, WAYS, WAYS),
    (2, 3, 3, SIGNS, SIGNS, SIGNS, SIGNS),
    (3, 3, 2 * _TILE_CLIP + 1) * 2,
    (2, 2 * _WAY_CLIP + 1, 2 * _WAY_CLIP + 1),
    (2,),
)
COUNT = int(CONFLICTS.max()) + 1

#: All that a step between a cell and the next in its row has to look at. Its cells are numbered:
#:
#:     0  1  2  3
#:     4  5  6  7     The step is between 5 and 6.
#:     8  9 10 11
#:
#: A window is listed under its first cell, by the first feature of its table; or 0, over the edge.
NEIGHBOURHOOD = np.dtype(
    [
        ("cells", np.uint16, 12),
        ("codes", np.uint32, 12),  # where the cell's row of `Features.codes` begins
        ("pairs_along", np.uint32, 7),
        ("pairs_across", np.uint32, 7),
        ("blocks", np.uint32, 7),
        ("dual_blocks", np.uint32, 7),
    ],
    align=True,
)


class Features(NamedTuple):
    """Which features the boards of one shape have.

    The number of cells stands for the blank, and for any cell beyond the edge. A *frame* is the
    board as it is (0) or transposed (1), so that every step can be seen as one along a row.
    """

    neighbourhoods: Array  # [frame, cell]
    #: By frame, cell and tile, flattened: the code in a block, and in the high byte that in a pair.
    codes: Array
    of_tiles: Array  # [tile, cell] -> feature
    of_neighbours: Array  # [direction, tile, its neighbour in that direction] -> feature
    of_conflicts: Array  # [axis, line] -> feature


def _edge(place: Array, length: int, side: int) -> Array:
    """For stretches of a side: 0 if one begins at its start, 2 if it reaches its end, else 1."""
    return np.where(place == 0, 0, np.where(place + length >= side, 2, 1))


def _codes(down: Array, across: Array, clip: int) -> Array:
    """[cell, tile] -> the code of a clipped way, with a last row and column for the blank."""
    side = 2 * clip + 1
    codes = (down.clip(-clip, clip) + clip) * side + across.clip(-clip, clip) + clip
    return np.pad(codes, (0, 1), constant_values=side**2).astype(np.uint16)


def _frame(number: int, row: Array, column: Array, size: Size) -> tuple[Array, Array]:
    """The neighbourhoods and the codes of one frame, given each cell's place in that frame."""
    cells, (rows, columns) = len(row), size
    grid = np.full((rows + 2, columns + 3), cells)
    grid[row + 1, column + 1] = np.arange(cells)
    around = np.stack([grid[row + y, column + x] for y, x in product(range(3), range(4))], axis=1)
    neighbourhoods = np.zeros(cells, NEIGHBOURHOOD)
    neighbourhoods["cells"] = around
    neighbourhoods["codes"] = (number * (cells + 1) + around) * (cells + 1)
    for name, height, width, section in (
        ("pairs_along", 1, 2, PAIRS[0]),
        ("pairs_across", 2, 1, PAIRS[1]),
        ("blocks", 2, 2, BLOCKS[0]),
        ("dual_blocks", 2, 2, BLOCKS[1]),
    ):
        edges = _edge(row, height, rows), _edge(column, width, columns)
        fits = (row + height <= rows) & (column + width <= columns)
        tables = np.append(section.reshape(3, 3, -1)[*edges, 0] * fits, 0)
        neighbourhoods[name] = tables[around[:, :7]]
    down, across = row - row[:, None], column - column[:, None]
    return neighbourhoods, _codes(down, across, 1) | _codes(down, across, _WAY_CLIP) << 8


@lru_cache(maxsize=16)
def features_of(size: Size) -> Features:
    """The tables of a shape."""
    rows, columns = size
    row, column = np.divmod(np.arange(rows * columns), columns)
    frames = _frame(0, row, column, size), _frame(1, column, row, (columns, rows))
    neighbourhoods, codes = map(np.stack, zip(*frames, strict=True))

    def on_axis(place: Array, side: int) -> tuple[Array, Array, Array]:
        edge, way = _edge(place, 1, side), place[:, None] - place
        return edge, edge[:, None], way.clip(-_TILE_CLIP, _TILE_CLIP) + _TILE_CLIP

    def apart(place: Array) -> Array:
        ways: Array = (place - place[:, None]).clip(-_WAY_CLIP, _WAY_CLIP) + _WAY_CLIP
        return ways

    right, below = (np.pad(each[apart(row), apart(column)], (0, 1)) for each in NEIGHBOURS)
    lines = np.arange(max(size))
    return Features(
        neighbourhoods=neighbourhoods,
        codes=codes.ravel(),
        of_tiles=TILES[*on_axis(row, rows), *on_axis(column, columns)],
        of_neighbours=np.stack([below.T, below, right.T, right]),
        of_conflicts=CONFLICTS[np.array([_edge(lines, 1, side) != 1 for side in size], int)],
    )


def _recoded(windows: Array, tiles: int, change: str) -> Array:
    """A section whose last few axes are codes, with each way `transposed` or `flipped`."""
    count = windows.shape[-1] - 1
    square = np.arange(count).reshape(-1, round(count**0.5))
    codes = np.append(square.T if change == "transposed" else square[::-1], count)
    for axis in range(-tiles, 0):
        windows = windows.take(codes, axis)
    return windows


def ties() -> Array:
    """For each feature, the lowest that a turn or mirror of the board makes of it.

    Those share one weight. That speeds training eightfold, and lets a frame stand for the board.
    """
    pairs, blocks = _recoded(PAIRS, 2, "transposed"), _recoded(BLOCKS, 4, "transposed")
    transposed = (
        pairs[::-1].swapaxes(1, 2),
        blocks.swapaxes(1, 2).swapaxes(4, 5),
        TILES.transpose(3, 4, 5, 0, 1, 2),
        NEIGHBOURS[::-1].swapaxes(1, 2),
    )
    pairs, blocks = _recoded(PAIRS, 2, "flipped"), _recoded(BLOCKS, 4, "flipped")
    upside_down = (
        np.stack([pairs[0, ::-1], pairs[1, ::-1].swapaxes(2, 3)]),
        blocks[:, ::-1].transpose(0, 1, 2, 5, 6, 3, 4),
        TILES[::-1, ::-1, ::-1],
        np.stack([NEIGHBOURS[0, ::-1], NEIGHBOURS[1, :, ::-1]]),
    )
    return lowest_images((_NOWHERE, *transposed, CONFLICTS), (_NOWHERE, *upside_down, CONFLICTS))
