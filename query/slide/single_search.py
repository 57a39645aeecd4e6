"""The search over additive pattern tables, for the `single` metric on 11 to 16 cells.

Each tile is in one group and a move shifts one tile, so the sum of the groups' values never
overestimates. Where a mirror keeps the blank's home, the board's image gives a second sum. Every
move changes each sum by one, so the lengths to try are two apart.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import factorial
from typing import NamedTuple

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.jit import Word, is_raised, kernel, prefetch, step
from ...data.slide.frames import symmetries, view
from ...data.slide.moves import neighbours
from ...data.slide.pattern_kernels import (
    CELL_MASK,
    order_rank,
    order_table,
    placement_of,
    region_table,
    slide_tile,
    state_of,
    value_change,
)
from ...data.storage.schema import Manifest
from ...data.storage.spec import TableSpec
from ...data.storage.store import Snapshot
from .machine import pruning_machine
from .table_search import TableSearch, read_parts
from .tree_kernels import (
    ABOVE_ROOT,
    NODE_FIELDS,
    Tree,
    make_children,
    moves_left,
    next_depth,
    trace_line,
    unsigned,
)

MAX_GROUPS = 3
MAX_VIEWS = 2
#: The nodes made so far -> the paths to make the move machine from. A path costs as much as 15
#: nodes, and each machine saves about a tenth more than the one before, so this is when it pays.
MACHINE_PATHS = {0: 5_000, 1_000_000: 30_000, 50_000_000: 400_000}

_NODE = np.dtype(
    [
        *NODE_FIELDS,
        ("tiles", np.int64),  # four bits a cell; a child's move is made here only if it is kept
        ("states", np.int64, (MAX_VIEWS, MAX_GROUPS)),
        ("values", np.uint8, (MAX_VIEWS, MAX_GROUPS)),
        ("sums", np.uint8, (MAX_VIEWS,)),
        ("group", np.uint8),  # the one that moved, in the view being looked up
    ],
    align=True,
)


class _Patterns(NamedTuple):
    """The tables, and the views of a board."""

    bits: Array  # every group's entries, end to end
    starts: Array  # group -> its first entry
    orders: Array  # group -> the number of its orders
    shares: Array  # group -> its `order_table`
    regions: Array
    near: Array  # [cell, move] -> cell, or -1
    cell_in_view: Array  # [view, cell]
    group_in_view: Array  # [view, tile]


@step
def _entry(patterns: _Patterns, group: int, state: Word, blank: int) -> Word:
    """The number of a group's entry, among those of all the groups."""
    placement = placement_of(patterns.regions, state, blank)
    rank = order_rank(patterns.shares[group], state)
    return patterns.starts[group] + placement * patterns.orders[group] + rank


@step
def _bit(patterns: _Patterns, entry: Word) -> Word:
    """Bit 1 of an entry's value."""
    return np.int64(patterns.bits[unsigned(entry >> 3)] >> (entry & 7) & 1)


@kernel
def _value(patterns: _Patterns, group: int, state: int, blank: int, parity: int) -> int:
    """A group's value, as the length of a walk downhill. Only the goal's entry has no way down.

    The value's parity and its stored bit give it modulo 4, which tells downhill from uphill.
    """
    steps, is_descending = 0, True
    while is_descending:
        is_descending = False
        residue = 2 * _bit(patterns, _entry(patterns, group, state, blank)) + (parity + steps & 1)
        mask, placement = state & CELL_MASK, placement_of(patterns.regions, state, blank)
        for number in range(patterns.near.size):
            cell, direction = divmod(number, 4)
            source = patterns.near[cell, direction]
            if source < 0 or mask >> cell & 1 or not mask >> source & 1:
                continue
            if placement_of(patterns.regions, state, cell) != placement:
                continue  # the blank can't get to this cell
            after = slide_tile(state, source, cell)
            if value_change(residue, _bit(patterns, _entry(patterns, group, after, source))) < 0:
                state, blank = after, source
                steps, is_descending = steps + 1, True
                break
    return steps


@step
def _tile_at(node: Word, cell: Word) -> Word:
    """The tile in a cell of a node's board."""
    return node["tiles"] >> 4 * cell & 15


@step
def _request_entries(
    patterns: _Patterns, tree: Tree, side: int, children: Array, slots: Array
) -> None:
    """Make each child's move in one view, and start to fetch the entry of the group that moved.

    Two short loops let the processor work on more children at once than one long loop would.
    """
    cell_in_view = patterns.cell_in_view[side]
    for slot in slots:
        child = children[slot]
        edge = tree.edges[child["edge"]]
        group = patterns.group_in_view[side, _tile_at(child, edge["blank"])]
        source, target = cell_in_view[edge["blank"]], cell_in_view[edge["blank_before"]]
        state = slide_tile(child["states"][side, group], source, target)
        child["states"][side, group], child["group"] = state, group
        prefetch(patterns.regions, state & CELL_MASK)
    for slot in slots:
        child = children[slot]
        blank = cell_in_view[tree.edges[child["edge"]]["blank"]]
        entry = _entry(patterns, child["group"], child["states"][side, child["group"]], blank)
        tree.entries[slot] = entry
        prefetch(patterns.bits, entry >> 3)


@step
def _keep_within(
    patterns: _Patterns, tree: Tree, side: int, children: Array, slots: Array, highest: int
) -> int:
    """Update one view's sums. Move the slots of at most `highest` to the front, and count them."""
    kept = 0
    for slot in slots:
        child = children[slot]
        group = child["group"]
        value = np.int64(child["values"][side, group])
        change = value_change(value, _bit(patterns, tree.entries[slot]))
        total = child["sums"][side] + change
        child["values"][side, group], child["sums"][side] = value + change, total
        slots[unsigned(kept)] = slot
        kept += total <= highest  # a branch here would be mispredicted half the time
    return kept


@kernel
def _explore(patterns: _Patterns, tree: Tree, stop: bytearray) -> tuple[bool, int, int]:
    """See `TableSearch.explore`. The second view looks only at what the first allows."""
    depth, made = 0, 0
    while depth != ABOVE_ROOT and not is_raised(stop):
        count = make_children(tree, depth)
        made += count
        children, slots = tree.nodes[depth + 1], tree.alive[depth + 1]
        highest = moves_left(tree, depth + 1)
        for side in range(len(patterns.group_in_view)):
            _request_entries(patterns, tree, side, children, slots[:count])
            count = _keep_within(patterns, tree, side, children, slots[:count], highest)
        for slot in slots[:count]:
            child = children[slot]
            if child["sums"][0] == 0:
                trace_line(tree, depth + 1, slot)
                return True, depth + 1, made
            edge = tree.edges[child["edge"]]
            tile = _tile_at(child, edge["blank"])
            child["tiles"] ^= tile << 4 * edge["blank"] | tile << 4 * edge["blank_before"]
        depth = next_depth(tree, depth, count)
    return False, depth, made


class SingleSearch(TableSearch):
    """One shape's additive pattern tables."""

    length_step = 2

    def __init__(self, table: TableSpec, stored: Snapshot, manifest: Manifest) -> None:
        self.table = table
        self._groups: list[list[int]] = manifest.parameters["groups"]
        home = table.goal.tiles.index(0)
        identity, *mirrors = (
            cells for cells in symmetries(*table.goal.size) if cells[home] == home
        )
        self._views = [view(table.goal, sources) for sources in (identity, *mirrors[-1:])]
        group_of = {tile: number for number, group in enumerate(self._groups) for tile in group}
        groups_seen = [
            [group_of.get(frame.names[tile], 0) for tile in range(table.goal.cells)]
            for frame in self._views
        ]
        bits, starts = read_parts(stored, manifest)
        self._patterns = _Patterns(
            bits=bits,
            starts=8 * np.array(starts),
            orders=np.array([factorial(len(group)) for group in self._groups]),
            shares=np.array([order_table(len(group)) for group in self._groups]),
            regions=region_table(*table.goal.size),
            near=np.array(neighbours(*table.goal.size)),
            cell_in_view=np.array([np.argsort(frame.sources) for frame in self._views], np.uint8),
            group_in_view=np.array(groups_seen, np.uint8),
        )
        colours = [sum(divmod(cell, table.goal.columns)) % 2 for cell in range(table.goal.cells)]
        self._dark_cells = sum(colour << cell for cell, colour in enumerate(colours))
        self._homes = [state_of(table.goal.tiles, group) for group in self._groups]

    def roots(self, tiles: Sequence[int]) -> tuple[Array, int]:
        states = [[0] * MAX_GROUPS for _ in range(MAX_VIEWS)]
        values = [[0] * MAX_GROUPS for _ in range(MAX_VIEWS)]
        for side, frame in enumerate(self._views):
            seen = frame.stored(tiles)
            for number, group in enumerate(self._groups):
                state = states[side][number] = state_of(seen, group)
                # Each move of a group's tile changes by one how many stand on dark cells.
                parity = ((state ^ self._homes[number]) & self._dark_cells).bit_count()
                values[side][number] = _value(self._patterns, number, state, seen.index(0), parity)
        sums = [sum(of_view) for of_view in values]
        packed = np.uint64(sum(tile << 4 * cell for cell, tile in enumerate(tiles)))
        roots = np.zeros(1, _NODE)
        roots["edge"], roots["tiles"] = tiles.index(0), packed.view(np.int64)
        roots["states"], roots["values"], roots["sums"] = states, values, sums
        return roots, max(sums)

    def machine(self, nodes: int) -> Array:
        paths = max(paths for least, paths in MACHINE_PATHS.items() if nodes >= least)
        return pruning_machine(*self.table.goal.size, paths)

    def explore(self, tree: Tree, stop: bytearray) -> tuple[bool, int, int]:
        return _explore(self._patterns, tree, stop)
