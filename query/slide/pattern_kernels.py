"""The kernels of the search over additive pattern tables. `data.slide.placements` has the index.

A *partition* puts each tile in one group, and a move shifts one tile, so the sum of its groups'
values never overestimates. A move takes that sum one down or one up. So under a bound, a line can
afford only so many moves *uphill* in each partition: its *slack*. A node is cut once any slack is
negative, and a node that gets as deep as the bound has the sum 0, and is the goal.

Each *view* (the board, and its mirror image) keeps its partitions' slacks in the bytes of one word.

Most nodes have a partition with no slack left, and only a small tree below them. A move is looked
up in such partitions first, as only they can cut it. And partitions with much slack are not
followed into that tree: uphill moves that go uncounted can only keep a node, never cut one. The
partition that first ran out of slack is followed to the end, so its sum still tells the goal.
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
_EVERY_BYTE, _TOP_BITS = np.uint64(0x0101010101010101), np.uint64(0x8080808080808080)
#: Multiplying by this gathers the top bits of a word's bytes in its highest byte.
_GATHER = np.uint64(0x0002040810204081)
#: A group's *state* is its cell mask, above that the rank of its order, and above that its value.
_ORDER_SHIFT, VALUE_SHIFT = 32, 48
_MASK_BITS, _ORDER_BITS = (1 << _ORDER_SHIFT) - 1, (1 << VALUE_SHIFT - _ORDER_SHIFT) - 1
#: A word of `Patterns.cuts` has a mask's first placement in so many bits, and above them its
#: layout. Six tiles on the 5x5 have the most placements, 251,400.
PLACEMENT_BITS = 18
#: No group has a higher value. It only ends the walk through a table that is not what it says.
_HIGHEST_VALUE = 255

#: One group in one view: what it takes to find an entry of its table, and to count the value.
LOOKUP = np.dtype(
    [
        ("start", np.int64),  # the table's first entry, among those of all the groups
        ("partitions", np.uint64),  # a 1 in the byte of each partition that has the group
        ("orders", np.uint32),  # how many its tiles have
        ("first_order", np.uint32),  # where its size of group begins in `Patterns.reorder`
        ("first_high", np.uint32),  # and in `Patterns.high_ranks`
        ("view", np.uint8),
    ],
    align=True,
)


def node_type(states: int) -> np.dtype[np.void]:
    """The record of a node with room for so many groups, counted once in each view."""
    fields = [
        ("slacks", np.uint64, (MAX_VIEWS,)),
        ("followed", np.uint32),  # the states that are kept up to date, as a bit mask
        ("critical", np.uint32),  # those of the partitions with no slack
        ("pending", np.uint32),  # those that the last move changes, and are yet to be looked up
        ("state", np.uint8),  # the one that is being looked up
        ("sources", np.uint8, (MAX_VIEWS,)),  # the cell that its tile left
        ("targets", np.uint8, (MAX_VIEWS,)),  # and the one that it took
        ("tiles", np.uint8, (25,)),
        ("states", np.int64, (states,)),
    ]
    return np.dtype([*NODE_FIELDS, *fields], align=True)


class Patterns(NamedTuple):
    """The tables, the `Placements` of each size of group end to end, and the views of a board."""

    bits: Array
    low_ranks: Array
    high_ranks: Array
    cuts: Array  # rank of a mask -> its first placement and its layout
    regions: Array
    reorder: Array
    lookups: Array  # state -> its `LOOKUP`
    states_of_tile: Array  # tile -> a bit mask
    states_of_partitions: Array  # [view, a bit mask of partitions] -> a bit mask
    ample_slack: int  # once any partition has none, those with this much are not followed
    cell_in_view: Array  # [cell, view]
    near: Array  # [cell, move] -> cell, or -1


@step
def _slid(patterns: Patterns, lookup: Word, state: Word, source: Word, target: Word) -> Word:
    """A group's state after its tile in `source` slides to `target`. The value is not changed."""
    others = state ^ 1 << source
    left, taken = count_ones(others & (1 << source) - 1), count_ones(others & (1 << target) - 1)
    # A tile that keeps its slot changes no order, so order 0 stands for all and saves a fetch.
    order = (state >> _ORDER_SHIFT & _ORDER_BITS) * (left != taken)
    after = patterns.reorder[
        unsigned(left), unsigned(taken), unsigned(lookup["first_order"] + order)
    ]
    return (others | 1 << target) + (after - order << _ORDER_SHIFT)


@step
def _placement(patterns: Patterns, lookup: Word, state: Word, blank: Word) -> Word:
    """As `placements.placement_number`."""
    low, high = state & (1 << LOW_BITS) - 1, (state & _MASK_BITS) >> LOW_BITS
    rank = (
        patterns.low_ranks[unsigned(low)]
        + patterns.high_ranks[unsigned(lookup["first_high"] + high)]
    )
    cut = np.int64(patterns.cuts[rank])
    region = patterns.regions[unsigned(cut >> PLACEMENT_BITS), unsigned(blank)]
    return (cut & (1 << PLACEMENT_BITS) - 1) + region


@step
def _entry(patterns: Patterns, lookup: Word, state: Word, blank: Word) -> Word:
    """The number of a state's entry, among those of all the groups."""
    placement = _placement(patterns, lookup, state, blank)
    return lookup["start"] + placement * lookup["orders"] + (state >> _ORDER_SHIFT & _ORDER_BITS)


@step
def _bit(patterns: Patterns, entry: Word) -> Word:
    """Bit 1 of an entry's value."""
    return np.int64(patterns.bits[unsigned(entry >> 3)]) >> (entry & 7) & 1


@step
def _lowest_bit(mask: Word) -> Word:
    """The place of a mask's lowest bit."""
    return count_ones((mask & -mask) - 1)


@step
def _step_down(
    patterns: Patterns, lookup: Word, state: Word, blank: Word, value: Word
) -> tuple[Word, Word]:
    """The state and the blank after a move downhill, or -1 for the blank if there is none."""
    placement, untried = _placement(patterns, lookup, state, blank), state & _MASK_BITS
    while untried:
        source = _lowest_bit(untried)
        untried ^= 1 << source
        for target in patterns.near[source]:
            is_free = target >= 0 and not state >> target & 1
            if is_free and _placement(patterns, lookup, state, target) == placement:
                after = _slid(patterns, lookup, state, source, target)
                if not is_uphill(value, _bit(patterns, _entry(patterns, lookup, after, source))):
                    return after, source
    return state, -1


@step
def _state_of(cells: Array) -> Word:
    """The state, with the value 0, of a group whose tiles are in these cells. They end at a -1."""
    mask = 0
    for cell in cells:
        if cell >= 0:
            mask |= 1 << cell
    order, unranked = 0, mask
    for later in range(count_ones(mask), 0, -1):
        lowest = _lowest_bit(unranked)
        digit = tile = 0
        while cells[tile] != lowest:  # count the earlier tiles that are in later slots
            digit += cells[tile] > lowest
            tile += 1
        order, unranked = order * later + digit, unranked ^ 1 << lowest
    return mask | order << _ORDER_SHIFT


@kernel
def fill_states(patterns: Patterns, cells: Array, states: Array) -> None:
    """Fill in each group's state on each board.

    `cells` is [board, group] -> its value's parity, the blank's cell, then its tiles' cells. The
    parity and the stored bit give the value modulo 4, which tells downhill from uphill. The value
    is the length of a walk downhill, as only the goal's entry has no way down.
    """
    for board in range(len(cells)):
        for group in range(len(patterns.lookups)):
            lookup, row = patterns.lookups[group], cells[board, group]
            start = state = _state_of(row[2:])
            blank, value = np.int64(row[1]), -1
            residue = 2 * _bit(patterns, _entry(patterns, lookup, state, blank)) + row[0]
            while blank >= 0 and value < _HIGHEST_VALUE:
                value += 1
                state, blank = _step_down(patterns, lookup, state, blank, residue - value)
            states[board, group] = start | value << VALUE_SHIFT


@step
def _move_tiles(patterns: Patterns, tree: Tree, children: Array, count: int) -> None:
    """Make each child's move on its board, and note the lookups that the move calls for."""
    for slot in range(count):
        child = children[slot]
        edge = tree.edges[child["edge"]]
        source, target = edge["blank"], edge["blank_before"]
        tile = child["tiles"][source]
        child["tiles"][target] = tile
        child["pending"] = patterns.states_of_tile[tile] & child["followed"]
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
        pending = np.int64(child["pending"])
        urgent = pending & child["critical"]
        number = _lowest_bit(urgent if urgent else pending)
        child["state"], child["pending"] = number, pending ^ 1 << number
        lookup = patterns.lookups[unsigned(number)]
        source, target = child["sources"][lookup["view"]], child["targets"][lookup["view"]]
        state = _slid(patterns, lookup, child["states"][unsigned(number)], source, target)
        child["states"][unsigned(number)] = state
    for slot in slots:
        child = children[slot]
        lookup, state = patterns.lookups[child["state"]], child["states"][child["state"]]
        entry = _entry(patterns, lookup, state, child["sources"][lookup["view"]])
        tree.entries[slot] = entry
        prefetch(patterns.bits, entry >> 3)


@step
def _read_entries(patterns: Patterns, tree: Tree, children: Array, slots: Array) -> int:
    """Update values and slacks. Move the slots that need another lookup forward, and count them."""
    kept = 0
    for slot in slots:
        child = children[slot]
        number = child["state"]
        lookup, state = patterns.lookups[number], child["states"][number]
        uphill = is_uphill(state >> VALUE_SHIFT, _bit(patterns, tree.entries[slot]))
        slacks = child["slacks"][lookup["view"]] - unsigned(uphill) * lookup["partitions"]
        child["states"][number] = state + (2 * uphill - 1 << VALUE_SHIFT)
        child["slacks"][lookup["view"]] = slacks
        slots[unsigned(kept)] = slot
        # A branch here would often be mispredicted.
        kept += (child["pending"] != 0) & (slacks & _TOP_BITS == _TOP_BITS)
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


@step
def bytes_below(slacks: Word, limit: int) -> Word:
    """A bit mask of the bytes whose slack is below `limit`. No slack may be negative."""
    top_bits = ~(slacks - unsigned(limit) * _EVERY_BYTE) & _TOP_BITS
    return top_bits * _GATHER >> unsigned(56)


@step
def _choose_states(patterns: Patterns, children: Array, slots: Array) -> None:
    """Note which states are critical below each of some children, and which are followed."""
    for slot in slots:
        child = children[slot]
        critical = useful = 0
        for view in range(MAX_VIEWS):
            states_of, slacks = patterns.states_of_partitions[view], child["slacks"][view]
            critical |= states_of[bytes_below(slacks, 1)]
            useful |= states_of[bytes_below(slacks, patterns.ample_slack)]
        child["critical"] = critical
        child["followed"] &= useful if critical else -1


@step
def _set_slacks(tree: Tree) -> None:
    """Give a root its slacks under the bound. It comes with half of each sum, rounded down."""
    root, highest = tree.nodes[0, 0], unsigned(NO_SLACK + moves_left(tree, 0) // 2)
    for view in range(MAX_VIEWS):
        root["slacks"][view] = highest * _EVERY_BYTE - root["slacks"][view]


@kernel
def explore(patterns: Patterns, tree: Tree, quota: int, stop: bytearray) -> tuple[int, int]:
    """See `TableSearch.explore`. A child is looked up in a group only if those before it allow."""
    depth, made = resume(tree), 0
    while depth != ABOVE_ROOT and made < quota and not is_raised(stop):
        if depth == 0:
            _set_slacks(tree)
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
        _choose_states(patterns, children, slots[:count])
        depth = next_depth(tree, depth, count)
    return pause(tree, depth), made
