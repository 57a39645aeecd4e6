"""IDA* over the tables of a board of 11 to 16 cells, in either metric, on one thread or many.

The line found is the first of the shortest, in the order of `runs_of_shape`. That holds whatever
the tables prune and however the work is split, so an answer depends on the board alone.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import ClassVar, NamedTuple

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.budget import Budget
from ...data.runtime.threads import spread
from ...data.storage.schema import Manifest
from ...data.storage.spec import TableSpec
from ...data.storage.store import Snapshot
from ..answer import OPTIMAL, UNPROVEN
from ..solving.solver import Result
from .near import SOURCE
from .tree_kernels import ABOVE_ROOT, Tree, new_tree

#: After this many nodes the next length takes over 10 ms, which repays starting threads.
SPLIT_NODES = 100_000
#: Pieces differ much in size, so a thread needs many if all are to end together. But a piece
#: costs about as much as 2,000 nodes, so there is one for so many nodes of the lengths before.
_FEWEST_PIECES_PER_JOB, _MOST_PIECES_PER_JOB = 8, 256
_NODES_PER_PIECE = 4000


class _Piece(NamedTuple):
    """The lines from a root that begin with some edges of the move machine."""

    root: Array
    opening: tuple[int, ...]


class _Outcome(NamedTuple):
    """What came of trying one length. With no line, only a complete try proves anything."""

    line: list[int] | None
    is_complete: bool
    nodes: int


def read_parts(stored: Snapshot, manifest: Manifest) -> tuple[Array, list[int]]:
    """A table's parts end to end, and the byte at which each starts."""
    *starts, size = 0, *accumulate(manifest.parts.values())
    joined = np.empty(size, np.uint8)
    for start, (part, length) in zip(starts, manifest.parts.items(), strict=True):
        stored.read_into(manifest, part, joined[start : start + length].data)
    return joined, starts


def _finer(pieces: list[_Piece], edges: Array) -> Iterator[_Piece]:
    """The same lines in the same order, in pieces whose openings are one move longer."""
    for root, opening in pieces:
        last = edges[opening[-1] if opening else root["edge"]]
        for edge in range(last["first"], last["end"]):
            yield _Piece(root, (*opening, edge))


def _pieces(roots: Array, edges: Array, length: int, jobs: int, nodes: int) -> list[_Piece]:
    """All the lines of a length, in order, in as many pieces as suit the threads."""
    pieces = [_Piece(root, ()) for root in roots]
    if jobs > 1:
        wanted = max(nodes // _NODES_PER_PIECE, jobs * _FEWEST_PIECES_PER_JOB)
        wanted = min(wanted, jobs * _MOST_PIECES_PER_JOB)
        while len(pieces) < wanted and len(pieces[0].opening) < length:
            pieces = list(_finer(pieces, edges))
    return pieces


class TableSearch(ABC):
    """The tables of one shape and goal, in memory. A subclass gives its metric's kernel."""

    #: The gap between the lengths that one board's solutions can have.
    length_step: ClassVar[int]
    table: TableSpec

    @abstractmethod
    def roots(self, tiles: Sequence[int]) -> tuple[Array, int]:
        """The nodes to search from, in order, and the least length that the tables allow."""

    @abstractmethod
    def machine(self, nodes: int) -> Array:
        """The move machine for a search that has made this many nodes so far."""

    @abstractmethod
    def explore(self, tree: Tree, stop: bytearray) -> tuple[bool, int, int]:
        """Walk until the goal, the end or the flag: is it found, the depth, the nodes made."""

    def solve(
        self,
        tiles: Sequence[int],
        budget: Budget,
        *,
        jobs: int = 1,
        shortest: int = 0,
        longest: int | None = None,
    ) -> Result:
        """The result for a solvable board that is known to need `shortest` moves or more.

        It is unproven if the budget ends, or once the lower bound is above `longest`.
        """
        if tuple(tiles) == self.table.goal.tiles:
            return Result(OPTIMAL, SOURCE, 0, [])
        roots, least = self.roots(tiles)
        length, nodes = least, 0
        while length < max(shortest, 1):
            length += self.length_step
        while longest is None or length <= longest:
            threads = jobs if nodes >= SPLIT_NODES else 1
            edges = self.machine(nodes)
            pieces = _pieces(roots, edges, length, threads, nodes)
            outcome = self._try_length(pieces, edges, length, budget, threads)
            nodes += outcome.nodes
            if outcome.line is not None:
                return Result(OPTIMAL, SOURCE, len(outcome.line), outcome.line)
            if not outcome.is_complete:
                break
            length += self.length_step
        return Result(UNPROVEN, SOURCE, lower_bound=length)

    def _try_length(
        self, pieces: list[_Piece], edges: Array, length: int, budget: Budget, jobs: int
    ) -> _Outcome:
        """Look for a line of one length. Outcomes are read in order, so the first line wins."""
        attempt = budget.part() if jobs > 1 else budget

        def walk(piece: _Piece) -> _Outcome:
            tree = new_tree(piece.root, edges, piece.opening, length)
            is_found, depth, made = self.explore(tree, attempt.flag)
            line = tree.line[:depth].tolist() if is_found else None
            return _Outcome(line, depth == ABOVE_ROOT, made)

        nodes = 0
        for outcome in spread(walk, pieces, jobs):
            nodes += outcome.nodes
            if not outcome.is_complete:  # it found a line, or was stopped
                if attempt is not budget:
                    attempt.stop()  # the threads that are in later pieces
                return outcome._replace(nodes=nodes)
        return _Outcome(None, True, nodes)
