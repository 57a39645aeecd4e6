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
from ..tiles.arrays import arrangements
from ..tiles.board import Size
from ..tiles.ranks import rank

#: A mask is ranked in two halves, each by a table that stays in the processor's cache.
LOW_BITS = 13


class Placements(NamedTuple):
    """The placements of a group of tiles, and the orders of the tiles within one."""

    masks: Array  # rank -> the set of cells, ascending
    low_ranks: Array  # the low bits of a mask -> their share of its rank
    high_ranks: Array
    numbers: Array  # [rank, the blank's cell] -> placement, or -1 in the group's own cells
    reorder: Array  # [slot left, slot taken, rank of an order] -> its rank afterwards

    @property
    def total(self) -> int:
        """The number of placements. The last mask's cells leave the others in one region."""
        return int(self.numbers[-1, 0]) + 1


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


def _numbers(size: Size, masks: Array) -> Array:
    cells = size[0] * size[1]
    free, regions = ~masks & (1 << cells) - 1, []
    while len(ranks := np.flatnonzero(free)):
        lowest = free[ranks] & -free[ranks]
        regions.append((ranks, _flooded(size, lowest, free[ranks])))
        free[ranks] ^= regions[-1][1]
    counts = np.bincount(np.concatenate([ranks for ranks, _ in regions]))
    firsts = (np.cumsum(counts) - counts).astype(np.int32)
    numbers = np.full((len(masks), cells), -1, np.int32)
    for number, (ranks, region) in enumerate(regions):
        is_inside = (region[:, None] & 1 << np.arange(cells, dtype=np.int32)) != 0
        numbers[ranks] = np.where(is_inside, firsts[ranks, None] + number, numbers[ranks])
    return numbers


def _reorder(tiles: int) -> Array:
    """[slot left, slot taken, rank of an order] -> its rank afterwards."""
    orders = arrangements(tiles, tiles)
    digits = tiles ** np.arange(tiles)[::-1]  # as numbers in this base, the orders ascend
    codes = orders @ digits
    table = np.empty((tiles, tiles, len(orders)), np.uint16)
    table[range(tiles), range(tiles)] = np.arange(len(orders))
    for taken in range(1, tiles):
        swapped = digits.copy()
        swapped[[taken - 1, taken]] = digits[[taken, taken - 1]]
        swap = np.searchsorted(codes, orders @ swapped).astype(np.uint16)
        for left in range(taken):  # a tile passes the others one at a time, and back the same way
            table[left, taken] = swap[table[left, taken - 1]]
            table[taken, left] = table[taken - 1, left][swap]
    return table


@lru_cache(maxsize=4)
def placements_of(size: Size, tiles: int) -> Placements:
    """The index for a group of up to eight tiles, on a board of up to 26 cells."""
    masks = _masks(size[0] * size[1], tiles)
    halves = np.arange(1 << LOW_BITS)
    low_ranks = np.zeros(len(halves), np.uint16)
    for count in range(tiles + 1):
        low_ranks[_masks(LOW_BITS, count)] = np.arange(comb(LOW_BITS, count))
    high_ranks = np.searchsorted(masks, halves << LOW_BITS).astype(np.uint32)
    return Placements(masks, low_ranks, high_ranks, _numbers(size, masks), _reorder(tiles))


def mask_and_order(cells: Sequence[int]) -> tuple[int, int]:
    """The mask of a group whose tiles are in these cells, and the rank of their order."""
    order = sorted(range(len(cells)), key=cells.__getitem__)
    return sum(1 << cell for cell in cells), rank(order)


def placement_number(placements: Placements, mask: Word, blank: Word) -> Word:
    """The placement of a group in these cells, with the blank in that one. Also for arrays."""
    low, high = mask & (1 << LOW_BITS) - 1, mask >> LOW_BITS
    return placements.numbers[placements.low_ranks[low] + placements.high_ranks[high], blank]


@step
def is_uphill(value: Word, bit: Word) -> Word:
    """1 if the value beside `value` whose bit 1 is `bit` is the higher of the two, else 0."""
    return (value + 1 >> 1 ^ bit ^ 1) & 1
