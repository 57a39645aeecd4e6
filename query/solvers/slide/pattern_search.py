"""The search over additive pattern tables, for the `single` metric on up to 25 cells.

It takes any list of partitions, which may share groups. Where a mirror keeps the blank's home, it
reads each of them through that mirror too. `pattern_kernels` has the inner loops.
"""

from __future__ import annotations

from math import factorial

import numpy as np

from ....data.runtime.arrays import Array
from ....data.slide.frames import symmetries
from ....data.slide.moves import neighbours
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from .machine import pruning_machine
from .pattern_entries import (
    LOOKUP,
    SHARES_OF_A_SIZE,
    SMALL_CELLS,
    VALUE_SHIFT,
    Tables,
    fill_states,
    joined_index,
)
from .pattern_kernels import MAX_VIEWS, Patterns, explore, node_type
from .table_search import TableSearch, read_parts
from .tree_kernels import Tree

#: The nodes made so far -> the paths to make the move machine from. A path costs as much as 15
#: nodes, and each machine saves about a tenth more than the one before, so this is when it pays.
MACHINE_PATHS = {0: 5_000, 1_000_000: 30_000, 20_000_000: 400_000}
#: The groups, counted once in each view, that a node may have room for. Each size is compiled
#: apart, so there are only two: for one partition, and for the large tables of the 5x5.
_NODE_SIZES = (8, 28)
#: See `Deepening.node_cost`: a node takes about twice as long with seven partitions as with one.
_COST_OF_A_NODE, _COST_OF_A_PARTITION = 0.75, 0.15
#: See `Patterns.ample_slack`. Each costs under 5% more nodes than following every partition.
_AMPLE_SLACK, _AMPLE_AMONG_MANY = 3, 2
#: A word of slacks has a byte for each partition.
_MAX_PARTITIONS = 8


class PatternSearch(TableSearch):
    """One goal's additive pattern tables. A *state* is one of their groups in one view."""

    length_step = 2

    def __init__(self, table: TableSpec, stored: Snapshot, manifest: Manifest) -> None:
        self.table, goal = table, table.goal
        groups: list[list[int]] = manifest.parameters["groups"]
        partitions = manifest.parameters.get("partitions", [range(len(groups))])
        #: [group, partition] -> 1 if the partition has the group
        self._members = np.array([[n in p for p in partitions] for n in range(len(groups))], int)
        home = goal.tiles.index(0)
        identity, *mirrors = (cells for cells in symmetries(*goal.size) if cells[home] == home)
        #: [view, cell] -> that cell as the tables see it
        self._views = np.array([identity, *mirrors[-1:]])
        homes = [[goal.tiles.index(tile) for tile in group] for group in groups]
        #: state -> its tiles: those whose homes the view takes to the homes of the group
        self._tiles = [
            [goal.tiles[view.index(cell)] for cell in cells]
            for view in self._views.tolist()
            for cells in homes
        ]
        #: [state, tile] -> 1 if the state has the tile
        self._has_tile = np.array([np.isin(range(goal.cells), own) for own in self._tiles], int)
        #: state -> 0 for the blank, then its tiles, filled out with -1
        longest = max(map(len, groups))
        self._blank_and_tiles = np.array(
            [[0, *tiles] + [-1] * (longest - len(tiles)) for tiles in self._tiles]
        )
        #: The colour on a chessboard of each cell, and of each tile's home.
        self._colours = np.add(*np.divmod(np.arange(goal.cells), goal.columns)) % 2
        self._home_colours = self._colours[np.argsort(goal.tiles)]
        self._node = node_type(min(size for size in _NODE_SIZES if size >= len(self._tiles)))

        bits, starts = read_parts(stored, manifest)
        group_sizes = sorted(set(map(len, groups)))
        self._lookups = np.zeros(len(self._tiles), LOOKUP)
        for state, lookup in enumerate(self._lookups):
            view, group = divmod(state, len(groups))
            kind = group_sizes.index(len(groups[group]))
            lookup["start"], lookup["view"] = 8 * starts[group], view
            lookup["partitions"] = sum(1 << 8 * n for n, p in enumerate(partitions) if group in p)
            lookup["orders"] = factorial(len(groups[group]))
            lookup["size"], lookup["first_share"] = kind, kind * SHARES_OF_A_SIZE
            lookup["cells"][: goal.cells] = self._views[view]
        states_of_tile = (1 << np.arange(len(self._tiles))) @ self._has_tile
        self.node_cost = _COST_OF_A_NODE + _COST_OF_A_PARTITION * len(partitions)
        index, near = joined_index(goal.size, group_sizes), np.array(neighbours(*goal.size))
        is_small = len(partitions) == 1 and goal.cells <= SMALL_CELLS
        self._patterns = Patterns(
            tables=Tables(bits, index, self._lookups, near),
            states_of_tile=np.array(states_of_tile, np.uint32),
            states_of_partitions=self._states_of_partitions(),
            ample_slack=_AMPLE_AMONG_MANY if len(partitions) > 1 else _AMPLE_SLACK,
            state_in_view=self._state_in_view() if is_small else np.zeros((0, 0), np.uint8),
        )

    def _state_in_view(self) -> Array:
        """[view, tile] -> the state that has the tile, where there is only one partition."""
        views, groups = len(self._views), len(self._members)
        group_in_view = self._has_tile.reshape(views, groups, -1).argmax(axis=1)
        return np.array(group_in_view + groups * np.arange(views)[:, None], np.uint8)

    def _states_of_partitions(self) -> Array:
        """[view, a set of partitions] -> the set of their states. Both sets are bit masks."""
        groups, partitions = self._members.shape
        is_in_set = np.arange(1 << _MAX_PARTITIONS)[:, None] >> np.arange(partitions) & 1
        group_sets = (is_in_set @ self._members.T > 0) @ (1 << np.arange(groups))
        states = np.zeros((MAX_VIEWS, len(group_sets)), np.uint32)
        for view in range(len(self._views)):
            states[view] = group_sets << view * groups
        return states

    def _cells(self, boards: Array) -> Array:
        """The boards as `fill_states` takes them."""
        cell_of = boards.argsort(axis=1)  # [board, tile]
        # Each move takes one tile to a cell of the other colour.
        parities = (self._colours[cell_of] ^ self._home_colours) @ self._has_tile.T % 2
        seen = self._views[self._lookups["view"][:, None], cell_of[:, self._blank_and_tiles]]
        cells = np.where(self._blank_and_tiles < 0, -1, seen)
        return np.concatenate((parities[:, :, None], cells), axis=2).astype(np.int8, order="C")

    def roots(self, boards: Array) -> tuple[Array, Array]:
        count, states = len(boards), len(self._tiles)
        found = np.empty((count, states), np.int64)
        fill_states(self._patterns.tables, self._cells(boards), found)
        roots = np.zeros(count, self._node)
        roots["edge"], roots["tiles"][:, : boards.shape[1]] = boards.argmin(axis=1), boards
        roots["states"][:, :states], roots["followed"] = found, (1 << states) - 1
        sums = (found >> VALUE_SHIFT).reshape(count, len(self._views), -1) @ self._members
        highest = sums.max(axis=(1, 2))
        # A byte that no partition uses never falls, so it cuts nothing.
        halves = np.zeros((count, MAX_VIEWS, _MAX_PARTITIONS), np.uint8)
        halves[:, : sums.shape[1], : sums.shape[2]] = sums // 2
        roots["slacks"] = halves.view("<u8")[:, :, 0]
        return roots[:, None], highest

    def machine(self, nodes: int) -> Array:
        paths = max(
            paths for least, paths in MACHINE_PATHS.items() if nodes * self.node_cost >= least
        )
        return pruning_machine(*self.table.goal.size, paths)

    def explore(self, tree: Tree, quota: int, stop: bytearray) -> tuple[int, int]:
        return explore(self._patterns, tree, quota, stop)
