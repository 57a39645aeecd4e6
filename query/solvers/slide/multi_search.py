"""The search over relabelled tables, for the `multi` metric on 11 to 16 cells.

A shortest line changes axis at every move. After a move across a table's lines, the next must go
along one, so a board then needs one move more than the table's value, unless it is the goal.
Where the goal is its own mirror image about the diagonal, each table also serves the other axis.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, is_raised, kernel, prefetch, step
from ....data.slide.line_kernels import (
    Ranks,
    line_axis,
    lines_of,
    rank_of,
    ranks_of,
    shuffled,
    shuffles_of,
)
from ....data.slide.runs import ALONG_COLUMN, ALONG_ROW
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from ..tiles.deepening import SOLVED
from .machine import alternating_machine
from .table_search import TableSearch, read_parts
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

#: Five patterns, each along two axes.
MAX_VIEWS = 10

_NODE = np.dtype(
    [*NODE_FIELDS, ("sequences", np.int32, (MAX_VIEWS,)), ("values", np.uint8, (MAX_VIEWS,))],
    align=True,
)


class _View(NamedTuple):
    """One table, read along one axis."""

    axis: int
    start: int  # the table's first entry
    group_of: Array  # tile -> group


class _Lines(NamedTuple):
    """The tables, and the views of a board."""

    nibbles: Array  # every pattern's entries, end to end
    ranks: Ranks
    shuffles: Array  # [axis of the lines, blank's cell, move]
    starts: Array  # view -> its table's first entry
    axes: Array  # view -> the axis of its lines
    home: int


@step
def _nibble(lines: _Lines, entry: Word) -> Word:
    """An entry's value modulo 16."""
    return np.int64(lines.nibbles[unsigned(entry >> 1)] >> 4 * (entry & 1) & 15)


@step
def nibble_change(value: Word, nibble: Word) -> Word:
    """From -2 to 2: the step from a value to the one near it that is `nibble` modulo 16."""
    return (nibble - value + 2 & 15) - 2


@step
def _value(lines: _Lines, view: int, cells: Array, line: int, sequence: int) -> int:
    """A view's full heuristic value, by descending the table. `cells` is [line, place].

    An entry has a neighbour two lower, or else the goal's entry one lower, or is the goal's.
    """
    shuffles, start = lines.shuffles[lines.axes[view]], lines.starts[view]
    total = 0
    while True:
        here = _nibble(lines, start + line * lines.ranks.sequences + rank_of(lines.ranks, sequence))
        steepest, lower_line, lower_sequence = 0, line, sequence
        for blank in cells[line]:
            for move in range(shuffles.shape[1]):
                shuffle = shuffles[blank, move]
                if shuffle["start"] < 0:
                    continue
                after = shuffled(shuffle, sequence)
                there = _nibble(lines, start + shuffle["start"] + rank_of(lines.ranks, after))
                if nibble_change(here, there) < steepest:
                    steepest = nibble_change(here, there)
                    lower_line, lower_sequence = shuffle["start"] // lines.ranks.sequences, after
        if steepest == 0:
            return total
        total, line, sequence = total - steepest, lower_line, lower_sequence


@kernel
def _fill_values(lines: _Lines, cells: Array, view: int, blank_lines: Array, roots: Array) -> None:
    """Fill in one view's value for each root, given the line that its blank is in."""
    for number in range(len(roots)):
        root = roots[number]
        sequence: Word = np.int64(root["sequences"][view])
        root["values"][view] = _value(lines, view, cells, blank_lines[number], sequence)


@step
def _request_entries(lines: _Lines, tree: Tree, view: int, children: Array, slots: Array) -> None:
    """Make each child's move in one view, and start to fetch its entry."""
    shuffles, start = lines.shuffles[lines.axes[view]], lines.starts[view]
    for slot in slots:
        child = children[slot]
        edge = tree.edges[child["edge"]]
        shuffle = shuffles[edge["blank_before"], edge["move"]]
        sequence = shuffled(shuffle, child["sequences"][view])
        child["sequences"][view] = sequence
        entry = start + shuffle["start"] + rank_of(lines.ranks, sequence)
        tree.entries[slot] = entry
        prefetch(lines.nibbles, entry >> 1)


@step
def _keep_within(
    lines: _Lines, tree: Tree, view: int, children: Array, slots: Array, highest: int
) -> int:
    """Update one view's values, and move those of at most `highest` to the front; count them."""
    kept = 0
    for slot in slots:
        value = np.int64(children[slot]["values"][view])
        value += nibble_change(value, _nibble(lines, tree.entries[slot]))
        children[slot]["values"][view] = value
        slots[unsigned(kept)] = slot
        kept += value <= highest  # a branch here would often be mispredicted
    return kept


@step
def _is_goal(lines: _Lines, tree: Tree, node: Word) -> bool:
    """Whether the blank is home, and every table has the tiles in the goal's sequence."""
    for view in range(len(lines.axes)):
        if node["values"][view] != 0:
            return False
    return bool(tree.edges[node["edge"]]["blank"] == lines.home)


@kernel
def _explore(lines: _Lines, tree: Tree, quota: int, stop: bytearray) -> tuple[int, int]:
    """See `TableSearch.explore`. A child is looked up in a view only if those before it allow."""
    depth, made = resume(tree), 0
    while depth != ABOVE_ROOT and made < quota and not is_raised(stop):
        count = make_children(tree, depth)
        made += count
        children, slots = tree.nodes[depth + 1], tree.alive[depth + 1]
        highest = max(moves_left(tree, depth + 1) - 1, 0)
        axis = tree.edges[children[0]["edge"]]["axis"]  # all the moves to one depth share it
        for view in range(len(lines.axes)):
            if lines.axes[view] != axis:
                _request_entries(lines, tree, view, children, slots[:count])
                count = _keep_within(lines, tree, view, children, slots[:count], highest)
        for slot in slots[:count]:
            if _is_goal(lines, tree, children[slot]):
                trace_line(tree, depth + 1, slot)
                return SOLVED, made
        depth = next_depth(tree, depth, count)
    return pause(tree, depth), made


class MultiSearch(TableSearch):
    """One shape's relabelled tables."""

    length_step = 1

    def __init__(self, table: TableSpec, stored: Snapshot, manifest: Manifest) -> None:
        self.table = table
        rows, columns, goal = table.goal
        home, both_axes = goal.index(0), (ALONG_COLUMN, ALONG_ROW)
        self._cells = [np.array(lines_of(rows, columns, axis)) for axis in both_axes]
        stored_axis = line_axis(rows, columns)
        is_symmetric = rows == columns and home // columns == home % columns
        nibbles, starts = read_parts(stored, manifest)
        #: What a tile's group is multiplied by at each place of a sequence.
        self._place_values = 4 ** np.arange(len(goal) - 1)
        self._views = []
        for axis in both_axes if is_symmetric else (stored_axis,):
            # A tile takes the part of the one at its own place in the table's reading of the goal.
            tile_of = dict(zip(self._read(goal, stored_axis), self._read(goal, axis), strict=True))
            for pattern, start in zip(manifest.parameters["patterns"], starts, strict=True):
                group_of = np.zeros(len(goal), np.int64)
                for number, group in enumerate(pattern):
                    group_of[[tile_of[tile] for tile in group]] = number
                self._views.append(_View(axis, 2 * start, group_of))
        self._lines = _Lines(
            nibbles=nibbles,
            ranks=ranks_of(table.goal.cells),
            shuffles=np.array([shuffles_of(rows, columns, axis) for axis in both_axes]),
            starts=np.array([view.start for view in self._views]),
            axes=np.array([view.axis for view in self._views]),
            home=home,
        )

    def _read(self, tiles: Sequence[int], axis: int) -> list[int]:
        """A board's tiles and blank, line by line along an axis."""
        return [tiles[cell] for cell in self._cells[axis].ravel().tolist()]

    def roots(self, boards: Array) -> tuple[Array, Array]:
        roots = np.zeros(len(boards), _NODE)
        for number, view in enumerate(self._views):
            cells = self._cells[view.axis]
            read = boards[:, cells.ravel()]
            groups = view.group_of[read[read != 0]].reshape(len(boards), -1)
            roots["sequences"][:, number] = groups @ self._place_values
            blank_lines = read.argmin(axis=1) // cells.shape[1]
            _fill_values(self._lines, cells, number, blank_lines, roots)
        is_unsolved = (boards != self.table.goal.tiles).any(axis=1)
        lower_bounds = np.maximum(roots["values"].max(axis=1), is_unsolved).astype(np.int64)
        roots = np.stack([roots, roots], axis=1)  # for a first move along each axis
        roots["edge"] = 2 * boards.argmin(axis=1)[:, None] + (ALONG_ROW, ALONG_COLUMN)
        return roots, lower_bounds

    def machine(self, nodes: int) -> Array:
        return alternating_machine(*self.table.goal.size)

    def explore(self, tree: Tree, quota: int, stop: bytearray) -> tuple[int, int]:
        return _explore(self._lines, tree, quota, stop)
