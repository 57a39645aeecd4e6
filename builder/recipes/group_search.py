"""The breadth-first search that makes the pattern table of one group of sliding tiles.

A move of a group's tile takes every order of one placement to an order of one other placement, so
the search works on a placement's whole row of entries at once, inside the cache.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.jit import kernel
from ...data.runtime.pieces import spans
from ...data.runtime.progress import Advance
from ...data.runtime.threads import spread
from ...data.slide.moves import neighbours
from ...data.slide.placements import Placements, placement_number
from ...data.tiles.arrays import arrangements
from ...data.tiles.board import Size

_UNSEEN = 255
#: Entries that a thread takes in one go: a few milliseconds of work, as Ctrl-C waits for it.
_SLICE_ENTRIES = 1 << 24


class Graph(NamedTuple):
    """The placements of one group, and the moves between them."""

    counts: Array  # placement -> its number of moves
    reached: Array  # [placement, move] -> placement
    slots: Array  # [placement, move] -> the slot that the tile leaves, and the one that it takes
    reorder: Array  # [slot left, slot taken, rank of an order] -> its rank afterwards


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
    return Graph(counts, reached, slots, reorder_table(tiles))


@kernel
def _expand(
    graph: Graph, values: Array, placements: Array, value: int, touched: Array, orders: Array
) -> int:
    """Step on from the placements' entries of this value, and count them. `orders` is scratch.

    Threads may write one entry together, but then all write the same number.
    """
    total = 0
    for placement in placements:
        row, count = values[placement], 0
        for order in range(len(row)):
            orders[np.uint64(count)] = order
            count += row[order] == value
        total += count
        for move in range(graph.counts[placement] if count else 0):
            reached, (left, taken) = graph.reached[placement, move], graph.slots[placement, move]
            touched[reached] = True
            target, reorder = values[reached], graph.reorder[left, taken]
            for index in range(count):
                order = reorder[orders[index]]
                target[order] = min(target[order], np.uint8(value + 1))
    return total


def search_group(
    graph: Graph, home: tuple[int, int], jobs: int, advance: Advance
) -> tuple[Array, list[int]]:
    """The value of each placement and order, and the number of entries of each value.

    `home` is the placement and the order of the goal.
    """
    width = graph.reorder.shape[-1]
    values = np.empty((len(graph.counts), width), np.uint8)
    for span in spans(len(values), _SLICE_ENTRIES // width):
        values[span] = _UNSEEN
    values[home] = 0

    def expand(value: int, touched: Array, placements: Array) -> int:
        return _expand(graph, values, placements, value, touched, np.empty(width + 1, np.uint16))

    active = np.array([home[0]], np.intp)
    histogram: list[int] = []
    while len(active):
        touched = np.zeros(len(values), np.bool_)
        slices = [active[span] for span in spans(len(active), _SLICE_ENTRIES // width)]
        count = sum(spread(partial(expand, len(histogram), touched), slices, jobs))
        if count:
            histogram.append(count)
            advance(count)
        active = np.flatnonzero(touched)
    return values, histogram


def pack(values: Array) -> Array:
    """Bit 1 of every value, eight to a byte, lowest first."""
    flat = values.reshape(-1)
    pieces = [flat[span] for span in spans(len(flat), _SLICE_ENTRIES)]
    return np.concatenate([np.packbits(piece & 2, bitorder="little") for piece in pieces])
