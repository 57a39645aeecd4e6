"""The kernels of the search over additive pattern tables. `data.slide.placements` has the index.

A *partition* puts each tile in one group, and a move shifts one tile, so the sum of its groups'
values never overestimates. A move takes that sum one down or one up. So under a bound, a line can
afford only so many moves *uphill* in each partition: its *slack*. A node is cut once any slack is
negative, and a node that gets as deep as the bound has the sum 0, and is the goal.

Each *view* (the board, and its mirror image) keeps its partitions' slacks in the bytes of one word.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.jit import Word, count_ones, is_raised, kernel, prefetch, step
from ...data.slide.placements import LOW_BITS, is_uphill
from ..tiles.deepening import SOLVED
from .tree_kernels import (
    ABOVE_ROOT,
    NODE_FIELDS,
    Tree,
    make_children,
    moves_left,
    next_depth,
    pause,
    resume,
    trace_line,
    unsigned,
)

MAX_VIEWS = 2
#: A slack is kept with this added, so that the top bit of its byte is set until it is negative.
NO_SLACK = 0x80
_TOP_BITS = np.uint64(0x8080808080808080)
#: No group has a higher value. It only ends the walk through a table that is not what it says.
_HIGHEST_VALUE = 255

#: One group in one view: what it takes to find an entry of its table, and to count the value.
LOOKUP = np.dtype(
    [
        ("start", np.uint64),  # the table's first entry, among those of all the groups
        ("partitions", np.uint64),  # a 1 in the byte of each partition that has the group
        ("orders", np.uint32),  # how many its tiles have
        ("first_order", np.uint32),  # where its size of group begins in `Patterns.reorder`
        ("first_high", np.uint32),  # and in `Patterns.high_ranks`
        ("state", np.uint8),  # its place in a node's states
        ("view", np.uint8),
        ("is_followed", np.uint8),  # by another lookup for the same tile
    ],
    align=True,
)


def node_type(states: int) -> np.dtype[np.void]:
    """The record of a node with room for so many groups, counted once in each view."""
    fields = [
        ("slacks", np.uint64, (MAX_VIEWS,)),
        ("masks", np.uint32, (states,)),
        ("orders", np.uint16, (states,)),
        ("values", np.uint8, (states,)),
        ("tiles", np.uint8, (25,)),
        ("sources", np.uint8, (MAX_VIEWS,)),  # the cell that the last move's tile left
        ("targets", np.uint8, (MAX_VIEWS,)),  # and the one that it took
        ("lookup", np.uint16),  # the next one that the move calls for
    ]
    return np.dtype([*NODE_FIELDS, *fields], align=True)


class Patterns(NamedTuple):
    """The tables, the `Placements` of each size of group end to end, and the views of a board."""

    bits: Array
    low_ranks: Array
    high_ranks: Array
    numbers: Array  # rank * cells + the blank's cell -> placement
    reorder: Array
    lookups: Array  # tile by tile, one for each group and view that has the tile
    first_lookups: Array  # tile -> its first
    cell_in_view: Array  # [cell, view]
    near: Array  # [cell, move] -> cell, or -1


@step
def _slid(
    patterns: Patterns, lookup: Word, mask: Word, order: Word, source: Word, target: Word
) -> tuple[Word, Word]:
    """A group's mask and order after its tile in `source` slides to `target`."""
    others = np.int64(mask) ^ 1 << source
    left, taken = count_ones(others & (1 << source) - 1), count_ones(others & (1 << target) - 1)
    order = patterns.reorder[unsigned(left), unsigned(taken), lookup["first_order"] + order]
    return others | 1 << target, order


@step
def _place_of(patterns: Patterns, lookup: Word, mask: Word, blank: Word) -> Word:
    """Where `patterns.numbers` has the placement of a mask and a blank."""
    low = patterns.low_ranks[unsigned(mask & (1 << LOW_BITS) - 1)]
    high = patterns.high_ranks[lookup["first_high"] + unsigned(mask >> LOW_BITS)]
    return (low + high) * unsigned(len(patterns.near)) + unsigned(blank)


@step
def _entry(patterns: Patterns, lookup: Word, place: Word, order: Word) -> Word:
    """The number of an entry, among those of all the groups."""
    return lookup["start"] + patterns.numbers[unsigned(place)] * lookup["orders"] + unsigned(order)


@step
def _bit(patterns: Patterns, entry: Word) -> Word:
    """Bit 1 of an entry's value."""
    return np.int64(patterns.bits[unsigned(np.int64(entry) >> 3)]) >> (np.int64(entry) & 7) & 1


@step
def _step_down(
    patterns: Patterns, lookup: Word, mask: Word, order: Word, blank: Word, value: Word
) -> tuple[Word, Word, Word]:
    """The mask, order and blank after a move downhill, or -1 for the blank if there is none."""
    placement = patterns.numbers[_place_of(patterns, lookup, mask, blank)]
    unvisited = mask
    while unvisited:
        source = count_ones((unvisited & -unvisited) - 1)
        unvisited ^= 1 << source
        for move in range(4):
            target = patterns.near[source, move]
            if (
                target < 0
                or patterns.numbers[_place_of(patterns, lookup, mask, target)] != placement
            ):
                continue  # the blank can't get there
            new_mask, new_order = _slid(patterns, lookup, mask, order, source, target)
            place = _place_of(patterns, lookup, new_mask, source)
            if not is_uphill(value, _bit(patterns, _entry(patterns, lookup, place, new_order))):
                return new_mask, new_order, source
    return mask, order, -1


@kernel
def fill_values(patterns: Patterns, lookups: Array, cells: Array, states: Array) -> None:
    """Fill in each group's mask, order and value on each board.

    `cells` is [board, group] -> its value's parity, the blank's cell, then its tiles' cells up to a
    -1. A value is the length of a walk downhill, as only the goal's entry has no way down.
    """
    for board in range(len(cells)):
        for group in range(len(lookups)):
            lookup, row = lookups[group], cells[board, group]
            mask, order = _mask_and_order(row[2:])
            states[board, group, 0], states[board, group, 1] = mask, order
            blank, walked = np.int64(row[1]), -1
            place = _place_of(patterns, lookup, mask, blank)
            residue = 2 * _bit(patterns, _entry(patterns, lookup, place, order)) + row[0]
            while blank >= 0 and walked < _HIGHEST_VALUE:
                walked += 1
                mask, order, blank = _step_down(
                    patterns, lookup, mask, order, blank, residue - walked
                )
            states[board, group, 2] = walked


@step
def _mask_and_order(cells: Array) -> tuple[Word, Word]:
    """As `placements.mask_and_order`, for cells that end at a -1."""
    mask = 0
    for cell in cells:
        if cell >= 0:
            mask |= 1 << cell
    order, unranked, tiles = 0, mask, count_ones(mask)
    for slot in range(tiles):
        lowest = count_ones((unranked & -unranked) - 1)
        digit = tile = 0
        while cells[tile] != lowest:  # count the earlier tiles that are in later slots
            digit += cells[tile] > lowest
            tile += 1
        order = order * (tiles - slot) + digit
        unranked ^= 1 << lowest
    return mask, np.uint16(order)


@step
def _move_tiles(patterns: Patterns, tree: Tree, children: Array, count: int) -> None:
    """Make each child's move on its board, and note the lookups that the move calls for."""
    for slot in range(count):
        child = children[slot]
        edge = tree.edges[child["edge"]]
        source, target = edge["blank"], edge["blank_before"]
        tile = child["tiles"][source]
        child["tiles"][target], child["lookup"] = tile, patterns.first_lookups[tile]
        for view in range(MAX_VIEWS):
            child["sources"][view] = patterns.cell_in_view[source, view]
            child["targets"][view] = patterns.cell_in_view[target, view]


@step
def _request_entries(patterns: Patterns, tree: Tree, children: Array, slots: Array) -> None:
    """Make each child's move in the group of its next lookup, and start to fetch the entry.

    Two short loops let the processor work on more children at once than one long loop would.
    """
    for slot in slots:
        child = children[slot]
        lookup = patterns.lookups[child["lookup"]]
        state, view = lookup["state"], lookup["view"]
        source, target = child["sources"][view], child["targets"][view]
        mask, order = child["masks"][state], child["orders"][state]
        mask, order = _slid(patterns, lookup, mask, order, source, target)
        child["masks"][state], child["orders"][state] = mask, order
        tree.entries[slot] = _place_of(patterns, lookup, mask, source)
        prefetch(patterns.numbers, tree.entries[slot])
    for slot in slots:
        child = children[slot]
        lookup = patterns.lookups[child["lookup"]]
        order = child["orders"][lookup["state"]]
        tree.entries[slot] = _entry(patterns, lookup, tree.entries[slot], order)
        prefetch(patterns.bits, tree.entries[slot] >> 3)


@step
def _read_entries(patterns: Patterns, tree: Tree, children: Array, slots: Array) -> int:
    """Update values and slacks. Move the slots that need another lookup forward, and count them."""
    kept = 0
    for slot in slots:
        child = children[slot]
        lookup = patterns.lookups[child["lookup"]]
        value = np.int64(child["values"][lookup["state"]])
        uphill = is_uphill(value, _bit(patterns, tree.entries[slot]))
        slacks = child["slacks"][lookup["view"]] - unsigned(uphill) * lookup["partitions"]
        child["values"][lookup["state"]] = value + 2 * uphill - 1
        child["slacks"][lookup["view"]] = slacks
        child["lookup"] += 1
        slots[unsigned(kept)] = slot
        # A branch here would often be mispredicted.
        kept += np.int64(lookup["is_followed"]) & (slacks & _TOP_BITS == _TOP_BITS)
    return kept


@step
def _keep_within(children: Array, slots: Array, count: int) -> int:
    """List the slots of the children with no negative slack, and count them."""
    kept = 0
    for slot in range(count):
        slacks = children[slot]["slacks"]
        slots[unsigned(kept)] = slot
        kept += slacks[0] & slacks[1] & _TOP_BITS == _TOP_BITS
    return kept


@kernel
def explore(patterns: Patterns, tree: Tree, quota: int, stop: bytearray) -> tuple[int, int]:
    """See `TableSearch.explore`. A child is looked up in a group only if those before it allow."""
    depth, made = resume(tree), 0
    while depth != ABOVE_ROOT and made < quota and not is_raised(stop):
        count = make_children(tree, depth)
        made += count
        children, slots = tree.nodes[depth + 1], tree.alive[depth + 1]
        _move_tiles(patterns, tree, children, count)
        unfinished = count
        while unfinished:
            _request_entries(patterns, tree, children, slots[:unfinished])
            unfinished = _read_entries(patterns, tree, children, slots[:unfinished])
        count = _keep_within(children, slots, count)
        if count and moves_left(tree, depth + 1) == 0:
            trace_line(tree, depth + 1, slots[0])
            return SOLVED, made
        depth = next_depth(tree, depth, count)
    return pause(tree, depth), made
