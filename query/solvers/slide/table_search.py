"""The search over a sliding puzzle's tables, in either metric, as slices for `tiles.deepening`.

The line found is the first of the shortest, in the order of `runs_of_shape`. That holds whatever
the tables prune and however the work is split, so an answer depends on the board alone.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import ClassVar

import numpy as np

from ....data.notation import Move
from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.runtime.pieces import spans
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from ..tiles.deepening import EXHAUSTED, SOLVED, Deepening, Slice
from .tree_kernels import Tree, new_tree, solution_of

Opening = tuple[int, ...]  # the first edges of the move machine that some lines take


def read_parts(stored: Snapshot, manifest: Manifest) -> tuple[Array, list[int]]:
    """A table's parts end to end, and the byte at which each starts."""
    *starts, size = 0, *accumulate(manifest.parts.values())
    joined = np.empty(size, np.uint8)
    for start, (part, length) in zip(starts, manifest.parts.items(), strict=True):
        stored.read_into(manifest, part, joined[start : start + length].data)
    return joined, starts


class TableSearch(ABC):
    """The tables of one shape and goal, in memory. A subclass gives its metric's kernel."""

    #: The gap between the lengths that one board's solutions can have.
    length_step: ClassVar[int]
    #: See `Deepening.node_cost`.
    node_cost = 1.0
    table: TableSpec

    @abstractmethod
    def roots(self, boards: Array) -> tuple[Array, Array]:
        """For each board, a row of nodes to search from, and the least length that it may need."""

    @abstractmethod
    def machine(self, nodes: int) -> Array:
        """The move machine for a search that has made this many nodes so far."""

    @abstractmethod
    def explore(self, tree: Tree, quota: int, stop: bytearray) -> tuple[int, int]:
        """Walk on for about `quota` nodes. Returns how that ended, and the nodes made."""

    def deepening(self, boards: Sequence[Sequence[int]] | Array) -> Deepening:
        """An exact search from some solvable boards in the frame of the table, not yet begun."""
        return _TableDeepening(self, *self.roots(np.array(boards, np.uint8)))

    def separate_searches(self, boards: Sequence[Sequence[int]]) -> list[Callable[[], Deepening]]:
        """For each board, the function that makes its search, whose tree need not outlive its use.

        The roots are made at once, which takes far less time than one by one.
        """
        roots, bounds = self.roots(np.array(boards, np.uint8))
        singly = spans(len(boards), 1)
        return [partial(_TableDeepening, self, roots[one], bounds[one]) for one in singly]


class _TreeSlice(Slice):
    """The lines of one length that begin with one opening, from each of some roots in turn."""

    def __init__(
        self, tables: TableSearch, edges: Array, length: int, roots: Array, opening: Opening
    ) -> None:
        self._tables, self._edges, self._length = tables, edges, length
        self._roots, self._opening = roots, opening
        self._tree: Tree | None = None  # made late, as many slices wait at once

    def go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        if self._length == 0:
            return SOLVED, 0  # only the goal has the lower bound 0
        self._tree = self._tree or new_tree(self._roots, self._edges, self._opening, self._length)
        outcome, nodes = self._tables.explore(self._tree, quota, budget.flag)
        if outcome == EXHAUSTED:
            self._tree = None
        return outcome, nodes

    def solution(self) -> tuple[int, list[Move]]:
        root, line = (0, []) if self._tree is None else solution_of(self._tree)
        return int(self._roots[root]["parent"]), line


def _openings(roots: Array, edges: Array, count: int, longest: int) -> list[tuple[int, Opening]]:
    """The lines from some roots, in order, as about `count` pairs of a root and an opening."""
    paths: list[tuple[int, ...]] = list(enumerate(roots["edge"].tolist()))  # root, then edges
    firsts, ends = edges["first"], edges["end"]
    while 0 < len(paths) < count and len(paths[0]) - 2 < longest:
        paths = [(*p, edge) for p in paths for edge in range(firsts[p[-1]], ends[p[-1]])]
    return [(path[0], path[2:]) for path in paths]


class _TableDeepening(Deepening):
    """The search from some boards."""

    def __init__(self, tables: TableSearch, roots: Array, lower_bounds: Array) -> None:
        super().__init__(lower_bounds.tolist(), tables.length_step)
        self._tables, self._roots, self.node_cost = tables, roots, tables.node_cost
        roots["parent"] = np.arange(len(roots))[:, None]  # a root has none, so it names its board

    def _slices(self, roots: list[int], count: int) -> Iterator[Slice]:
        nodes = self._roots if len(roots) == len(self._roots) else self._roots[roots]
        nodes = nodes.reshape(-1)
        edges = self._tables.machine(self.nodes)
        new_slice = partial(_TreeSlice, self._tables, edges, self.bound)
        if len(nodes) >= count:
            return (new_slice(nodes[span], ()) for span in spans(len(nodes), len(nodes) // count))
        openings = _openings(nodes, edges, count, self.bound)
        return (new_slice(nodes[root : root + 1], opening) for root, opening in openings)
