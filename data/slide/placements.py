"""The index of a pattern table: where one group of tiles stands, and where the blank can get.

A group's tiles cut the other cells into regions. Within a region the blank moves without touching
the group, so an entry is one *placement* (the set of cells that the group holds, and the blank's
region) and one *order* (which tile is in which of those cells, its *slots*):

    entry = placement * k! + rank of the order

Placements are numbered by their cell set as a bit mask, then by the region's lowest cell. An
entry's value is the fewest moves of the group's own tiles that bring them and the blank home. Such
a move changes the value by exactly one, so the table keeps only bit 1 of it: given one value, that
bit tells whether a neighbour's is higher or lower (Clausecker and Reinefeld 2019).
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from ..runtime.arrays import Array
from ..runtime.jit import Word, step
from ..tiles.board import Size
from ..tiles.ranks import rank

#: A mask is ranked in two halves, each by a table that stays in the processor's cache.
LOW_BITS = 13


class Placements(NamedTuple):
    """The placements of a group of tiles."""

    masks: Array  # rank -> the set of cells, ascending
    low_ranks: Array  # the low bits of a mask -> their share of its rank
    high_ranks: Array
    firsts: Array  # rank -> its first placement; one more at the end gives their number
    layouts: Array  # rank -> how the mask cuts the board, as a row of `regions`
    regions: Array  # [layout, a free cell] -> the number of its region

    @property
    def total(self) -> int:
        """The number of placements."""
        return int(self.firsts[-1])


def _masks(cells: int, tiles: int) -> Array:
    """Every set of so many cells, ascending."""
    masks = np.zeros(1, np.int32)
    for taken in range(tiles):
        masks = np.concatenate([masks[: comb(top, taken)] | 1 << top for top in range(cells)])
    return masks


def _flooded(size: Size, seeds: Array, free: Array) -> Array:
    """The cells that can be reached from the seeds through free cells. All are masks."""
    rows, columns = size
    first_column = sum(1 << row * columns for row in range(rows))
    while True:
        sideways = (seeds << 1 & ~first_column) | (seeds & ~first_column) >> 1
        grown = (seeds | sideways | seeds << columns | seeds >> columns) & free
        if np.array_equal(grown, seeds):
            return seeds
        seeds = grown


def _region_masks(size: Size, masks: Array) -> Array:
    """[number, rank] -> the cells of one of the regions that a mask leaves, or 0."""
    free, regions = ~masks & (1 << size[0] * size[1]) - 1, []
    while len(ranks := np.flatnonzero(free)):
        region = np.zeros_like(masks)
        region[ranks] = _flooded(size, free[ranks] & -free[ranks], free[ranks])
        regions.append(region)
        free ^= region
    return np.array(regions)


def _layouts(size: Size, masks: Array) -> tuple[Array, Array, Array]:
    """The `firsts`, `layouts` and `regions` of some masks.

    A mask's own cells are counted into its largest region. Then most masks share a few layouts,
    and the whole index stays in the processor's cache.
    """
    regions = _region_masks(size, masks)
    firsts = np.append(0, np.cumsum(np.count_nonzero(regions, axis=0)))
    regions[np.bitwise_count(regions).argmax(axis=0), np.arange(len(masks))] |= masks
    layouts = np.zeros(len(masks), np.int64)
    for region in regions[1:]:  # the first has all the other cells
        _, layouts = np.unique(layouts << 32 | region, return_inverse=True)
    examples = np.empty(layouts.max() + 1, np.intp)
    examples[layouts] = np.arange(len(masks))
    is_inside = regions[:, examples, None] >> np.arange(size[0] * size[1]) & 1
    return firsts, layouts, is_inside.argmax(axis=0).astype(np.uint8)


@lru_cache(maxsize=4)
def placements_of(size: Size, tiles: int) -> Placements:
    """The index for a group of up to eight tiles, on a board of up to 26 cells."""
    masks = _masks(size[0] * size[1], tiles)
    halves = np.arange(1 << LOW_BITS)
    low_ranks = np.zeros(len(halves), np.uint16)
    for count in range(tiles + 1):
        low_ranks[_masks(LOW_BITS, count)] = np.arange(comb(LOW_BITS, count))
    high_ranks = np.searchsorted(masks, halves << LOW_BITS).astype(np.uint32)
    return Placements(masks, low_ranks, high_ranks, *_layouts(size, masks))


def mask_and_order(cells: Sequence[int]) -> tuple[int, int]:
    """The mask of a group whose tiles are in these cells, and the rank of their order."""
    order = sorted(range(len(cells)), key=cells.__getitem__)
    return sum(1 << cell for cell in cells), rank(order)


def placement_number(placements: Placements, mask: Word, blank: Word) -> Word:
    """The placement of a group in these cells, with the blank in that one. Also for arrays."""
    low, high = mask & (1 << LOW_BITS) - 1, mask >> LOW_BITS
    ranked = placements.low_ranks[low] + placements.high_ranks[high]
    return placements.firsts[ranked] + placements.regions[placements.layouts[ranked], blank]


@step
def is_uphill(value: Word, bit: Word) -> Word:
    """1 if the value beside `value` whose bit 1 is `bit` is the higher of the two, else 0."""
    return (value + 1 >> 1 ^ bit ^ 1) & 1
