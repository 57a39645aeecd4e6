"""One breadth-first search for the pattern tables of up to 16 groups of the same size.

Such groups have the same entries and moves, and differ only in their homes. So an entry is a word
with a bit for each group, and one pass over the moves serves them all. That pays from about four
groups on; `group_search` is the faster for one or two.

A move takes a tile to a cell of the other colour, so the placements have two colours too. Each
*sweep* writes the rows of one colour and reads only those of the other, and threads never collide.
"""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import NamedTuple

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.jit import count_ones, kernel
from ...data.runtime.pieces import spans
from ...data.runtime.progress import Advance
from ...data.runtime.threads import spread
from .group_search import Graph

#: Entries that a thread takes in one go: a few milliseconds of work, as Ctrl-C waits for it.
_SLICE_ENTRIES = 1 << 21


class _Tables(NamedTuple):
    """The state of the search. In a word, bit `n` is for group `n`."""

    reached: Array  # [placement, order] -> the groups that have got there
    stored: Array  # [placement, order] -> the groups whose value there has bit 1
    has_changed: Array  # placement -> whether the last sweep of its colour added to its row


@kernel
def _sweep(
    graph: Graph, tables: _Tables, placements: Array, stored: int, late: int, row: Array
) -> tuple[int, int]:
    """Let some placements take in what their neighbours have reached. `row` is scratch.

    `stored` has the groups whose new values have bit 1. Returns the number of new values, and how
    many of them are of the groups in `late`.
    """
    count = late_count = 0
    for placement in placements:
        own, own_stored = tables.reached[placement], tables.stored[placement]
        is_touched, count_before = False, count
        for order in range(len(row)):
            row[order] = 0
        for move in range(graph.counts[placement]):
            neighbour, (left, taken) = graph.reached[placement, move], graph.slots[placement, move]
            if not tables.has_changed[neighbour]:
                continue
            theirs, reorder = tables.reached[neighbour], graph.reorder[left, taken]
            is_touched = True
            if left == taken:  # the order stays, so the processor can take many entries at once
                for order in range(len(row)):
                    row[order] |= theirs[order]
            else:
                for order in range(len(row)):
                    row[order] |= theirs[reorder[order]]
        for order in range(len(row) if is_touched else 0):
            new = np.int64(row[order] & ~own[order])
            own[order] |= new
            own_stored[order] |= new & stored
            count += count_ones(new)
            late_count += count_ones(new & late)
        tables.has_changed[placement] = count > count_before
    return count, late_count


def search_groups(
    graph: Graph, colours: Array, homes: list[tuple[int, int]], jobs: int, advance: Advance
) -> tuple[Array, list[int]]:
    """For each entry, the groups whose value has bit 1; and the number of entries of each value.

    `colours` has 0 or 1 for each placement. A home is the placement and the order of a goal.
    """
    shape = len(graph.counts), graph.reorder.shape[-1]
    word = np.min_scalar_type(1 << len(homes) - 1)
    tables = _Tables(np.zeros(shape, word), np.zeros(shape, word), np.zeros(shape[0], np.bool_))
    # A group whose home has colour 1 is *late*: its values are one below the sweep's number.
    late = sum(int(colours[home[0]]) << group for group, home in enumerate(homes))
    early = (1 << len(homes)) - 1 ^ late
    rows = [np.flatnonzero(colours == colour) for colour in (0, 1)]

    def sweep(stored: int, placements: Array) -> tuple[int, int]:
        return _sweep(graph, tables, placements, stored, late, np.empty(shape[1], word))

    histogram, number = Counter({0: len(homes)}), 0
    while number < 2 or tables.has_changed.any():
        own_rows = rows[number % 2]
        slices = [own_rows[span] for span in spans(len(own_rows), _SLICE_ENTRIES // shape[1])]
        stored = (early if number & 2 else 0) | (late if number - 1 & 2 else 0)
        for count, late_count in spread(partial(sweep, stored), slices, jobs):
            histogram += Counter({number: count - late_count, number - 1: late_count})
            advance(count)
        for group, home in enumerate(homes):
            if colours[home[0]] == number:
                tables.reached[home] |= 1 << group
                tables.has_changed[home[0]] = True
        number += 1
    return tables.stored, [histogram[value] for value in range(len(histogram))]


def pack_group(stored: Array, group: int) -> Array:
    """One group's bit of every entry, eight to a byte, lowest first."""
    flat = stored.reshape(-1)
    pieces = (flat[span] & 1 << group != 0 for span in spans(len(flat), _SLICE_ENTRIES))
    return np.concatenate([np.packbits(piece, bitorder="little") for piece in pieces])
