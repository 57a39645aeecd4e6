"""The walk of the search over additive pattern tables. `pattern_entries` finds the entries.

A *partition* puts each tile in one group, and a move shifts one tile, so the sum of its groups'
values never overestimates. A move takes that sum one down or one up. So under a bound, a line can
afford only so many moves *uphill* in each partition: its *slack*. A node is cut once any slack is
negative, and a node that gets as deep as the bound has the sum 0, and is the goal.

Each *view* (the board, and its mirror image) keeps its partitions' slacks in the bytes of one word.

Most nodes have a partition with no slack left, and only a small tree below them. A move is looked
up in such partitions first, as only they can cut it. And partitions with much slack are not
followed into that tree: uphill moves that go uncounted can only keep a node, never cut one. The
partition that first ran out of slack is followed to the end, so its sum still tells the goal.

A small board with one partition has nothing to choose, and is looked up one view after the other.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, is_raised, kernel, prefetch, step
from ....data.slide.placements import is_uphill
from ..tiles.deepening import SOLVED
from .pattern_entries import (
    MASK_BITS,
    VALUE_SHIFT,
    Tables,
    entry_of,
    lowest_bit,
    placement,
    slid,
    small_placement,
    stored_bit,
)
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


def node_type(states: int) -> np.dtype[np.void]:
    """The record of a node with room for so many groups, counted once in each view."""
    fields = [
        ("slacks", np.uint64, (MAX_VIEWS,)),
        ("followed", np.uint32),  # the states that are kept up to date, as a bit mask
        ("critical", np.uint32),  # those of the partitions with no slack
        ("pending", np.uint32),  # those that the last move changes, and are yet to be looked up
        ("state", np.uint8),  # the one that is being looked up
        ("source", np.uint8),  # the cell that the last move's tile left
        ("target", np.uint8),  # and the one that it took
        ("tiles", np.uint8, (25,)),
        ("states", np.int64, (states,)),
    ]
    return np.dtype([*NODE_FIELDS, *fields], align=True)


class Patterns(NamedTuple):
    """The tables, and which of their states a move or a partition concerns."""

    tables: Tables
    states_of_tile: Array  # tile -> a bit mask
    states_of_partitions: Array  # [view, a bit mask of partitions] -> a bit mask
    ample_slack: int  # once any partition has none, those with this much are not followed
    state_in_view: Array  # [view, tile] -> its one state; no views unless the board is small


@step
def _count_move(tables: Tables, child: Word, view: Word, entry: Word) -> Word:
    """Update the value that a child's last lookup has read. Returns the view's new slacks."""
    number = child["state"]
    state = child["states"][number]
    uphill = is_uphill(state >> VALUE_SHIFT, stored_bit(tables.bits, entry))
    slacks = child["slacks"][view] - unsigned(uphill) * tables.lookups[number]["partitions"]
    child["states"][number] = state + (2 * uphill - 1 << VALUE_SHIFT)
    child["slacks"][view] = slacks
    return slacks


@step
def _look_up_in_view(
    patterns: Patterns, tree: Tree, view: int, children: Array, slots: Array
) -> int:
    """Look some children of a small board up. Move the kept slots forward, and count them.

    Short loops let the processor work on more children at once than one long loop would.
    """
    tables, state_of_tile = patterns.tables, patterns.state_in_view[view]
    cells = tables.lookups[state_of_tile[1]]["cells"]  # every lookup of a view has the same
    for slot in slots:
        child = children[slot]
        edge = tree.edges[child["edge"]]
        number, source = state_of_tile[child["tiles"][edge["blank"]]], cells[edge["blank"]]
        state = slid(child["states"][number], source, cells[edge["blank_before"]])
        child["states"][number], child["state"], child["source"] = state, number, source
        prefetch(tables.placements.by_mask, state & MASK_BITS)
    for slot in slots:
        child = children[slot]
        lookup, state = tables.lookups[child["state"]], child["states"][child["state"]]
        placed = small_placement(tables.placements, state, child["source"])
        tree.entries[slot] = entry = entry_of(tables.placements, lookup, state, placed)
        prefetch(tables.bits, entry >> 3)
    kept = 0
    for slot in slots:
        slacks = _count_move(tables, children[slot], view, tree.entries[slot])
        slots[unsigned(kept)] = slot
        kept += slacks & NO_SLACK != 0  # a branch here would often be mispredicted
    return kept


@step
def _prune_by_views(patterns: Patterns, tree: Tree, depth: int, count: int) -> int:
    """Prune the children whose heuristic exceeds the bound in any view. Counts the rest."""
    children, slots = tree.nodes[depth], tree.alive[depth]
    for view in range(len(patterns.state_in_view)):
        count = _look_up_in_view(patterns, tree, view, children, slots[:count])
    for slot in slots[:count]:
        tiles, edge = children[slot]["tiles"], tree.edges[children[slot]["edge"]]
        tiles[edge["blank_before"]] = tiles[edge["blank"]]
    return count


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
        child["source"], child["target"] = source, target


@step
def _request_entries(tables: Tables, tree: Tree, children: Array, slots: Array) -> None:
    """Make each child's move in the group of its next lookup, and start to fetch the entry."""
    for slot in slots:
        child = children[slot]
        pending = np.int64(child["pending"])
        urgent = pending & child["critical"]
        number = unsigned(lowest_bit(urgent if urgent else pending))
        cells = tables.lookups[number]["cells"]
        source, target = cells[child["source"]], cells[child["target"]]
        child["states"][number] = slid(child["states"][number], source, target)
        child["state"], child["pending"] = number, pending ^ 1 << np.int64(number)
    for place in range(len(slots)):
        child = children[slots[place]]
        lookup, state = tables.lookups[child["state"]], child["states"][child["state"]]
        placed = placement(tables.placements, state, lookup["cells"][child["source"]])
        tree.entries[place] = entry = entry_of(tables.placements, lookup, state, placed)
        prefetch(tables.bits, entry >> 3)


@step
def _read_entries(tables: Tables, tree: Tree, children: Array, slots: Array) -> int:
    """Update values and slacks. Move the slots that need another lookup forward, and count them."""
    kept = 0
    for place in range(len(slots)):
        slot = slots[place]
        child = children[slot]
        view, is_pending = tables.lookups[child["state"]]["view"], child["pending"] != 0
        slacks = _count_move(tables, child, view, tree.entries[place])
        slots[unsigned(kept)] = slot
        kept += is_pending & (slacks & _TOP_BITS == _TOP_BITS)
    return kept


@step
def _keep_within(children: Array, slots: Array, count: int) -> int:
    """List the children whose slack, the bound less g + h, is never negative; count them."""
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
def _prune_by_urgency(patterns: Patterns, tree: Tree, depth: int, count: int) -> int:
    """As `_prune_by_views`, looking up first the partitions with the least slack."""
    children, slots = tree.nodes[depth], tree.alive[depth]
    _move_tiles(patterns, tree, children, count)
    unfinished = count
    while unfinished:
        _request_entries(patterns.tables, tree, children, slots[:unfinished])
        unfinished = _read_entries(patterns.tables, tree, children, slots[:unfinished])
    count = _keep_within(children, slots, count)
    _choose_states(patterns, children, slots[:count])
    return count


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
        if len(patterns.state_in_view):
            count = _prune_by_views(patterns, tree, depth + 1, count)
        else:
            count = _prune_by_urgency(patterns, tree, depth + 1, count)
        if count and moves_left(tree, depth + 1) == 0:
            trace_line(tree, depth + 1, tree.alive[depth + 1, 0])
            return SOLVED, made
        depth = next_depth(tree, depth, count)
    return pause(tree, depth), made
