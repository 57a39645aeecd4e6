"""One breadth-first search for the pattern tables of up to 16 groups of the same size.

Such groups have the same entries and moves, and differ only in their homes. So an entry is a word
with a *field* for each group, and one pass over the moves serves them all. A field's lowest bit
says that the group's search has reached the entry. The bits above it hold half its distance.

A move takes every order of one placement to an order of one other placement, so the search works
on a placement's whole row of entries at once, inside the cache. That placement has the other
colour. Each *sweep* writes the rows of one colour and reads the other's, so threads never collide.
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
from .placement_graph import Graph

#: Entries that a thread takes in one go: a few milliseconds of work, as Ctrl-C waits for it.
_SLICE_ENTRIES = 1 << 22
#: A stored table needs one bit of a distance, since each entry's neighbours give the rest.
STORED_FIELD_BITS = 2


class _Masks(NamedTuple):
    """The words by which one sweep fills the fields."""

    reached: int  # the lowest bit of every field
    late: int  # the lowest bit of the fields of the late groups
    field: int  # every bit of the lowest field
    values: int  # what each field is set to where its group is new


@kernel
def _sweep(
    graph: Graph, words: Array, has_changed: Array, masks: _Masks, placements: Array, row: Array
) -> tuple[int, int]:
    """Let some placements take in what their neighbours have reached. `row` is scratch.

    Returns the number of fields that were filled, and how many of them are of late groups.
    """
    count = late_count = 0
    for placement in placements:
        own, is_touched, count_before = words[placement], False, count
        for move in range(graph.counts[placement]):
            neighbour, (left, taken) = graph.reached[placement, move], graph.slots[placement, move]
            if not has_changed[neighbour]:
                continue
            theirs, reorder = words[neighbour], graph.reorder[left, taken]
            is_touched = True
            if left == taken:  # the order stays, so the processor can take many entries at once
                for order in range(len(row)):
                    row[order] |= theirs[order]
            else:
                for order in range(len(row)):
                    row[order] |= theirs[reorder[order]]
        for order in range(len(row) if is_touched else 0):
            new = np.int64(row[order] & ~own[order]) & masks.reached
            own[order] |= new * masks.field & masks.values
            row[order] = 0
            count += count_ones(new)
            late_count += count_ones(new & masks.late)
        has_changed[placement] = count > count_before
    return count, late_count


def search_groups(
    graph: Graph, homes: list[tuple[int, int]], field_bits: int, jobs: int, advance: Advance
) -> tuple[Array, list[int]]:
    """The word of each placement and order; and the number of fields at each distance.

    A home is the placement and the order of a group in the goal.
    """
    shape = len(graph.counts), graph.reorder.shape[-1]
    word = np.min_scalar_type((1 << field_bits * len(homes)) - 1)
    words, has_changed = np.zeros(shape, word), np.zeros(shape[0], np.bool_)
    lowest = [1 << field_bits * group for group in range(len(homes))]
    # A group whose home has colour 1 is *late*: its distances are one below the sweep's number.
    late = sum(bit for bit, home in zip(lowest, homes, strict=True) if graph.colours[home[0]])
    early, field = sum(lowest) - late, (1 << field_bits) - 1
    rows = [np.flatnonzero(graph.colours == colour) for colour in (0, 1)]

    def sweep(masks: _Masks, placements: Array) -> tuple[int, int]:
        return _sweep(graph, words, has_changed, masks, placements, np.zeros(shape[1], word))

    histogram, number = Counter({0: len(homes)}), 0
    while number < 2 or has_changed.any():
        own_rows = rows[number % 2]
        slices = [own_rows[span] for span in spans(len(own_rows), _SLICE_ENTRIES // shape[1])]
        values = early * (number & field | 1) + late * (number - 1 & field | 1)
        masks = _Masks(early + late, late, field, values)
        for count, late_count in spread(partial(sweep, masks), slices, jobs):
            histogram += Counter({number: count - late_count, number - 1: late_count})
            advance(count)
        for bit, home in zip(lowest, homes, strict=True):
            if graph.colours[home[0]] == number:
                words[home] |= bit
                has_changed[home[0]] = True
        number += 1
    return words, [histogram[value] for value in range(len(histogram))]


def pack_group(words: Array, group: int) -> Array:
    """Bit 1 of one group's distances, eight entries to a byte, lowest first."""
    flat, bit = words.reshape(-1), 2 << STORED_FIELD_BITS * group
    pieces = (flat[span] & bit != 0 for span in spans(len(flat), _SLICE_ENTRIES))
    return np.concatenate([np.packbits(piece, bitorder="little") for piece in pieces])
