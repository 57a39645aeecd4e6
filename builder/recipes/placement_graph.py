"""The placements of a group of sliding tiles, and the moves between them."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from ...data.runtime.arrays import Array
from ...data.slide.moves import neighbours
from ...data.slide.placements import Placements, placement_number
from ...data.tiles.arrays import arrangements
from ...data.tiles.board import Size


class Graph(NamedTuple):
    """The placements of one group, and the moves between them."""

    counts: Array  # placement -> its number of moves
    reached: Array  # [placement, move] -> placement
    slots: Array  # [placement, move] -> the slot that the tile leaves, and the one that it takes
    reorder: Array  # [slot left, slot taken, rank of an order] -> its rank afterwards
    colours: Array  # placement -> the parity of its tiles on dark cells, which every move changes


def reorder_table(tiles: int) -> Array:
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


def graph_of(size: Size, index: Placements) -> Graph:
    """The graph of a group of tiles, given the index for its size."""
    masks, count = index.masks, index.total
    tiles = int(masks[0]).bit_count()
    near, most_moves = neighbours(*size), 4 * tiles
    placement_of = partial(placement_number, index)
    counts = np.zeros(count, np.uint8)
    reached = np.zeros((count, most_moves), np.uint32)
    slots = np.zeros((count, most_moves, 2), np.uint8)
    for blank, sources in enumerate(near):
        for source in filter(lambda cell: cell >= 0, sources):
            before = masks[masks & (1 << blank | 1 << source) == 1 << source]
            others, placements = before ^ 1 << source, placement_of(before, blank)
            moves = counts[placements]
            reached[placements, moves] = placement_of(others | 1 << blank, source)
            for end, cell in enumerate((source, blank)):
                slots[placements, moves, end] = np.bitwise_count(others & (1 << cell) - 1)
            counts[placements] += 1
    dark_cells = sum(sum(divmod(cell, size[1])) % 2 << cell for cell in range(len(near)))
    colours = np.repeat(np.bitwise_count(masks & dark_cells) % 2, np.diff(index.firsts))
    return Graph(counts, reached, slots, reorder_table(tiles), colours)
