"""IDA* over the pattern tables of the sliding 5x5.

Each tile is in one group and a move shifts one tile, so the sum of the groups' values never
overestimates. The search keeps that sum for the board and its mirror image, and takes the larger.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.budget import Budget
from ...data.runtime.jit import Word, count_ones, is_raised, kernel, prefetch, step
from ...data.slide.frames import symmetries
from ...data.slide.moves import neighbours
from ...data.slide.pattern_kernels import value_change
from ...data.slide.placements import Placements, mask_and_order, placement_number, placements_of
from ...data.storage.schema import Manifest
from ...data.storage.spec import TableSpec
from ...data.storage.store import Snapshot
from ..tiles.deepening import EXHAUSTED, PAUSED, SOLVED, Deepening
from ..tiles.space import MoveList, Permutation

# A group's *state* is its cell mask, above that the rank of its order, and above that its value.
_ORDER_SHIFT, _VALUE_SHIFT = 32, 48
_MASK_BITS, _ORDER_BITS = (1 << _ORDER_SHIFT) - 1, (1 << _VALUE_SHIFT - _ORDER_SHIFT) - 1
#: No group has a higher value. It only ends the walk through a table that is not what it says.
_HIGHEST_VALUE = 255

# A node is the blank's cell, the move that made it and its depth. Then, for each of the two views:
# the sum; the place of the state that the move changed and its entry, which is yet to be read into
# the value and the sum; and the states.
_BLANK, _MOVE, _DEPTH, _SUMS, _CHANGED, _ENTRIES, _STATES = 0, 1, 2, 3, 5, 7, 9
_NO_MOVE = -2


class _Tables(NamedTuple):
    """The stored bits, their index, and the two views of a board."""

    bits: Array  # every group's entries, end to end
    groups: int
    entries: int  # of each group, filled out to whole bytes
    placements: Placements
    near: Array  # [cell, move] -> cell, or -1
    views: Array  # [view, cell] -> the cell as the tables see it


@step
def _slid(tables: _Tables, state: Word, source: Word, target: Word) -> Word:
    """A state after its tile in `source` slides to `target`. The value is not changed."""
    others = state & _MASK_BITS ^ 1 << source
    left, taken = count_ones(others & (1 << source) - 1), count_ones(others & (1 << target) - 1)
    order = tables.placements.reorder[left, taken, state >> _ORDER_SHIFT & _ORDER_BITS]
    value = state >> _VALUE_SHIFT
    return value << _VALUE_SHIFT | np.int64(order) << _ORDER_SHIFT | others | 1 << target


@step
def _entry(tables: _Tables, group: int, state: Word, blank: Word) -> Word:
    placement = placement_number(tables.placements, state & _MASK_BITS, blank)
    orders = tables.placements.reorder.shape[2]
    return group * tables.entries + placement * orders + (state >> _ORDER_SHIFT & _ORDER_BITS)


@step
def _change_at(tables: _Tables, value: Word, entry: Word) -> Word:
    """1 or -1: an entry's value less that of its neighbour, of which only `value % 4` matters."""
    stored_bit = np.int64(tables.bits[entry >> 3]) >> (entry & 7) & 1
    return value_change(value, stored_bit)


@kernel
def _value(tables: _Tables, group: int, state: int, blank: int, home: int, is_odd: int) -> int:
    """A group's value, as the length of a walk downhill to the entry `home`."""
    entry = _entry(tables, group, state, blank)
    remainder = 2 * (tables.bits[entry >> 3] >> (entry & 7) & 1) + is_odd
    for walked in range(_HIGHEST_VALUE):
        if entry == home:
            return walked
        for move in range(tables.near.size):
            target, source = move // 4, tables.near[move // 4, move % 4]
            if source < 0 or state >> target & 1 or not state >> source & 1:
                continue
            after = _slid(tables, state, source, target)
            reached = _entry(tables, group, after, source)
            can_get_there = _entry(tables, group, state, target) == entry
            if can_get_there and _change_at(tables, remainder - walked, reached) < 0:
                state, entry = after, reached
                break
    return 0


@step
def _make_child(tables: _Tables, node: Array, move: int, child: Array) -> None:
    """Make a move, and start fetching the two entries that it leads to."""
    for field in range(len(node)):
        child[field] = node[field]
    child[_BLANK] = tables.near[node[_BLANK], move]
    child[_MOVE], child[_DEPTH] = move, node[_DEPTH] + 1
    for view in range(2):
        source, target = tables.views[view, child[_BLANK]], tables.views[view, node[_BLANK]]
        first, group = _STATES + view * tables.groups, 0
        for other in range(1, tables.groups):
            group += other * (node[first + other] >> source & 1)
        child[first + group] = _slid(tables, node[first + group], source, target)
        child[_CHANGED + view] = first + group
        child[_ENTRIES + view] = _entry(tables, group, child[first + group], source)
        prefetch(tables.bits, child[_ENTRIES + view] >> 3)


@step
def _read_entries(tables: _Tables, node: Array) -> None:
    for view in range(2):
        changed = node[_CHANGED + view]
        change = _change_at(tables, node[changed] >> _VALUE_SHIFT, node[_ENTRIES + view])
        node[changed] += change << _VALUE_SHIFT
        node[_SUMS + view] += change


@kernel
def _explore(
    tables: _Tables, stack: Array, path: Array, top: int, quota: int, flag: Any
) -> tuple[int, int, int]:
    """Go on with the `top` nodes of the stack. Returns the outcome, the new top and the nodes."""
    nodes, bound, node = 0, len(path) - 1, stack[-1]
    while top and nodes < quota and not is_raised(flag):
        top -= 1
        nodes += 1
        latest = stack[top]
        if latest[_DEPTH]:
            _read_entries(tables, latest)
        if latest[_DEPTH] + max(latest[_SUMS], latest[_SUMS + 1]) > bound:
            continue
        for field in range(len(node)):
            node[field] = latest[field]
        path[node[_DEPTH]] = node[_MOVE]
        if node[_SUMS] == 0:
            return SOLVED, top, nodes
        for move in range(4):
            if tables.near[node[_BLANK], move] >= 0 and move ^ 1 != node[_MOVE]:
                _make_child(tables, node, move, stack[top])
                top += 1
    return PAUSED if top else EXHAUSTED, top, nodes


class _PlacementSearch(Deepening):
    """The search for one board."""

    def __init__(self, tables: _Tables, root: Array) -> None:
        super().__init__(int(root[_SUMS:_CHANGED].max()), stride=2)
        self._tables, self._root = tables, root

    def _begin_pass(self, budget: Budget) -> None:
        # Each depth leaves at most three nodes waiting, and the last row is scratch.
        self._stack = np.empty((3 * self.bound + 3, len(self._root)), np.int64)
        self._path = np.empty(self.bound + 1, np.int64)
        self._stack[0], self._top = self._root, 1

    def _go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        outcome, self._top, nodes = _explore(
            self._tables, self._stack, self._path, self._top, quota, budget.flag
        )
        return outcome, nodes

    def _solution(self) -> MoveList:
        return list(self._path[1:].tolist())


class PlacementTables:
    """The pattern tables of one goal, in memory."""

    def __init__(self, table: TableSpec, stored: Snapshot, manifest: Manifest) -> None:
        goal, self._columns = table.goal.tiles, table.goal.columns
        self._home = goal.index(0)
        self._groups = [list(map(goal.index, group)) for group in manifest.parameters["groups"]]
        bits = np.empty((len(self._groups), manifest.parts["group0"]), np.uint8)
        for part, row in zip(manifest.parts, bits, strict=True):
            stored.read_into(manifest, part, row.data)
        # The second view is a mirror that keeps the blank's home, or else the board again.
        keeping = [
            cells for cells in symmetries(*table.goal.size) if cells[self._home] == self._home
        ]
        self._views = keeping[0], keeping[-1]
        self._tables = _Tables(
            bits=bits.reshape(-1),
            groups=len(self._groups),
            entries=8 * bits.shape[1],
            placements=placements_of(table.goal.size, len(self._groups[0])),
            near=np.array(neighbours(*table.goal.size)),
            views=np.array(self._views),
        )

    def _valued_state(self, group: int, cell_of: dict[int, int], blank: int) -> int:
        """A group's state, given the cell of each tile by its home."""
        homes = self._groups[group]
        cells = [cell_of[home] for home in homes]
        home = _entry(self._tables, group, _state(homes), self._home)
        # Each move takes one tile to a cell of the other colour.
        is_odd = sum(sum(divmod(cell, self._columns)) for cell in cells + homes) % 2
        value = _value(self._tables, group, _state(cells), blank, int(home), is_odd)
        return value << _VALUE_SHIFT | _state(cells)

    def deepening(self, order: Permutation) -> Deepening:
        """An exact search for a board, not yet begun."""
        blank, groups = order.index(len(order)), range(len(self._groups))
        root = [0] * _STATES
        root[_BLANK], root[_MOVE] = blank, _NO_MOVE
        for number, view in enumerate(self._views):
            cell_of = {view[home]: view[cell] for cell, home in enumerate(order) if cell != blank}
            states = [self._valued_state(group, cell_of, view[blank]) for group in groups]
            root[_SUMS + number] = sum(state >> _VALUE_SHIFT for state in states)
            root += states
        return _PlacementSearch(self._tables, np.array(root, np.int64))


def _state(cells: list[int]) -> int:
    mask, order = mask_and_order(cells)
    return order << _ORDER_SHIFT | mask
