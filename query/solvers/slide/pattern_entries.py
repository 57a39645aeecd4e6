"""How a kernel finds a group's entry in a pattern table. `data.slide.placements` has the index.

A group's *state* is one word. From the lowest bit up it holds the mask of the group's cells, the
number of its size of group, the tile in each of its slots, and its value.
"""

from __future__ import annotations

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, count_ones, kernel, step
from ....data.slide.placements import LOW_BITS, Placements, is_uphill, placements_of
from ....data.tiles.arrays import arrangements, head_ranks, tail_ranks
from ....data.tiles.board import Size
from .tree_kernels import unsigned

_SIZE_SHIFT, _ORDER_SHIFT, VALUE_SHIFT = 25, 32, 56
MASK_BITS, _ORDER_BITS = (1 << _SIZE_SHIFT) - 1, (1 << VALUE_SHIFT - _ORDER_SHIFT) - 1
#: The bits of a tile in an order. An order is ranked in two halves, by tables that fit the cache.
_TILE_BITS, _HALF_TILES = 3, 4
_HALF_CODES = 1 << _TILE_BITS * _HALF_TILES
#: The length of `Index.shares` for each size of group.
SHARES_OF_A_SIZE = 2 * _HALF_CODES
#: A word of `Index.cuts` has a mask's first placement in so many bits, and above them its layout.
#: Six tiles on the 5x5 have the most placements, 251,400.
_PLACEMENT_BITS = 18
#: Room for the cells of a board. A power of two is quick to index by.
_CELL_ROOM = 32
#: On up to so many cells, one word has room for the region of each, and for the first placement.
SMALL_CELLS, _REGION_BITS = 16, 3
#: No group has a higher value. It only ends the walk through a table that is not what it says.
_HIGHEST_VALUE = 127

#: One group in one view: what it takes to find an entry of its table, and to count the value.
LOOKUP = np.dtype(
    [
        ("start", np.int64),  # the table's first entry, among those of all the groups
        ("partitions", np.uint64),  # a 1 in the byte of each partition that has the group
        ("size", np.uint32),  # the number of its size of group
        ("first_share", np.uint32),  # where that size begins in `Index.shares`
        ("orders", np.uint32),  # how many its tiles have
        ("view", np.uint32),
        ("cells", np.uint8, (_CELL_ROOM,)),  # each cell as the view sees it
    ],
    align=True,
)


class Index(NamedTuple):
    """The `Placements` of each size of group end to end, and the ranks of their orders."""

    low_ranks: Array
    high_ranks: Array
    cuts: Array  # rank of a mask -> its first placement and its layout
    regions: Array  # layout * _CELL_ROOM + a free cell -> its region
    shares: Array  # the first half of an order, or _HALF_CODES + the second -> its share of a rank
    by_mask: Array  # mask -> its regions and its first placement; only on up to `SMALL_CELLS`


def _shares(tiles: int) -> Array:
    """The part of `Index.shares` for a group of so many tiles."""
    length = min(tiles, _HALF_TILES)
    heads, tails = arrangements(tiles, length), arrangements(tiles, tiles - length)
    weights = 1 << _TILE_BITS * np.arange(_HALF_TILES)
    shares = np.zeros(SHARES_OF_A_SIZE, np.uint16)
    shares[heads @ weights[:length]] = head_ranks(tiles, length)
    shares[_HALF_CODES + tails @ weights[: tiles - length]] = tail_ranks(tails)
    return shares


def _by_mask(cells: int, sizes: list[Placements]) -> Array:
    """`Index.by_mask`. Groups of different sizes have different masks, so they share it."""
    if cells > SMALL_CELLS:
        return np.zeros(0, np.uint64)
    words, weights = np.zeros(1 << cells, np.uint64), 1 << _REGION_BITS * np.arange(cells)
    for size in sizes:
        regions = (size.regions @ weights)[size.layouts]
        words[size.masks] = regions | size.firsts[:-1] << _REGION_BITS * SMALL_CELLS
    return words


def joined_index(size: Size, group_sizes: list[int]) -> Index:
    """The index for some rising sizes of group."""
    indexes = [placements_of(size, tiles) for tiles in group_sizes]
    first_masks = accumulate((len(index.masks) for index in indexes[:-1]), initial=0)
    high_ranks = [
        index.high_ranks[: 1 << _SIZE_SHIFT - LOW_BITS] + first
        for index, first in zip(indexes, first_masks, strict=True)
    ]
    regions = np.concatenate([index.regions for index in indexes])
    first_layouts = accumulate((len(index.regions) for index in indexes[:-1]), initial=0)
    cuts = [
        index.firsts[:-1] | index.layouts + first << _PLACEMENT_BITS
        for index, first in zip(indexes, first_layouts, strict=True)
    ]
    return Index(
        low_ranks=indexes[-1].low_ranks,
        high_ranks=np.concatenate(high_ranks),
        cuts=np.concatenate(cuts).astype(np.uint32),
        regions=np.pad(regions, ((0, 0), (0, _CELL_ROOM - regions.shape[1]))).reshape(-1),
        shares=np.concatenate([_shares(tiles) for tiles in group_sizes]),
        by_mask=_by_mask(size[0] * size[1], indexes),
    )


@step
def slid(state: Word, source: Word, target: Word) -> Word:
    """A group's state after its tile in `source` slides to `target`. The value is not changed."""
    others = state ^ 1 << source
    left = _TILE_BITS * count_ones(others & (1 << source) - 1)
    taken = _TILE_BITS * count_ones(others & (1 << target) - 1)
    before = state >> _ORDER_SHIFT
    tile = before >> left & (1 << _TILE_BITS) - 1
    rest = before ^ (before ^ before >> _TILE_BITS) & -1 << left
    below = rest & (1 << taken) - 1
    after = below | tile << taken | (rest ^ below) << _TILE_BITS
    return (others & (1 << _ORDER_SHIFT) - 1) | 1 << target | after << _ORDER_SHIFT


@step
def placement(index: Index, state: Word, blank: Word) -> Word:
    """As `placements.placement_number`."""
    low, high = state & (1 << LOW_BITS) - 1, (state & (1 << _ORDER_SHIFT) - 1) >> LOW_BITS
    rank = index.low_ranks[unsigned(low)] + index.high_ranks[unsigned(high)]
    cut = np.int64(index.cuts[rank])
    region = index.regions[unsigned((cut >> _PLACEMENT_BITS) * _CELL_ROOM + blank)]
    return (cut & (1 << _PLACEMENT_BITS) - 1) + region


@step
def small_placement(index: Index, state: Word, blank: Word) -> Word:
    """The same on up to `SMALL_CELLS`, with one read in the place of four."""
    word = index.by_mask[unsigned(state & MASK_BITS)]
    region = word >> unsigned(_REGION_BITS * blank) & unsigned((1 << _REGION_BITS) - 1)
    return np.int64((word >> unsigned(_REGION_BITS * SMALL_CELLS)) + region)


@step
def entry_of(index: Index, lookup: Word, state: Word, placed: Word) -> Word:
    """The number of a state's entry, among those of all the groups, given its placement."""
    order, first = state >> _ORDER_SHIFT & _ORDER_BITS, lookup["first_share"]
    head = index.shares[unsigned(first + order % _HALF_CODES)]
    tail = index.shares[unsigned(first + _HALF_CODES + order // _HALF_CODES % _HALF_CODES)]
    return lookup["start"] + placed * lookup["orders"] + head + tail


@step
def stored_bit(bits: Array, entry: Word) -> Word:
    """Bit 1 of an entry's value."""
    return np.int64(bits[unsigned(entry >> 3)]) >> (entry & 7) & 1


@step
def lowest_bit(mask: Word) -> Word:
    """The place of a mask's lowest bit."""
    return count_ones((mask & -mask) - 1)


class Tables(NamedTuple):
    """The entries of every group, and the way to them."""

    bits: Array
    placements: Index
    lookups: Array  # state -> its `LOOKUP`
    near: Array  # [cell, move] -> cell, or -1


@step
def _bit_at(tables: Tables, lookup: Word, state: Word, blank: Word) -> Word:
    """Bit 1 of a group's value, with the blank in this cell."""
    index = tables.placements
    return stored_bit(tables.bits, entry_of(index, lookup, state, placement(index, state, blank)))


@step
def _step_down(
    tables: Tables, lookup: Word, state: Word, blank: Word, value: Word
) -> tuple[Word, Word]:
    """The state and the blank after a move downhill, or -1 for the blank if there is none."""
    placed, untried = placement(tables.placements, state, blank), state & MASK_BITS
    while untried:
        source = lowest_bit(untried)
        untried ^= 1 << source
        for target in tables.near[source]:
            is_free = target >= 0 and not state >> target & 1
            if is_free and placement(tables.placements, state, target) == placed:
                after = slid(state, source, target)
                if not is_uphill(value, _bit_at(tables, lookup, after, source)):
                    return after, source
    return state, -1


@step
def _state_of(cells: Array) -> Word:
    """The state, with the value 0, of a group whose tiles are in these cells. They end at a -1."""
    mask = 0
    for cell in cells:
        if cell >= 0:
            mask |= 1 << cell
    order = 0
    for tile in range(count_ones(mask)):
        order |= tile << _TILE_BITS * count_ones(mask & (1 << cells[tile]) - 1)
    return mask | order << _ORDER_SHIFT


@kernel
def fill_states(tables: Tables, cells: Array, states: Array) -> None:
    """Fill in each group's state on each board.

    `cells` is [board, group] -> its value's parity, the blank's cell, then its tiles' cells. The
    parity and the stored bit give the value modulo 4, which tells downhill from uphill. The value
    is the length of a walk downhill, as only the goal's entry has no way down.
    """
    for board in range(len(cells)):
        for group in range(len(tables.lookups)):
            lookup, row = tables.lookups[group], cells[board, group]
            start = state = _state_of(row[2:]) | lookup["size"] << _SIZE_SHIFT
            blank, value = np.int64(row[1]), -1
            residue = 2 * _bit_at(tables, lookup, state, blank) + row[0]
            while blank >= 0 and value < _HIGHEST_VALUE:
                value += 1
                state, blank = _step_down(tables, lookup, state, blank, residue - value)
            states[board, group] = start | value << VALUE_SHIFT
