"""Bidirectional breadth-first search over positions, for a goal with many alike tiles.

One side spreads from the board and the other from the goal, a whole layer at a time. Until their
last layers share a position, every solution is longer than their two depths together. The goal's
side is kept, so the more boards are asked about, the deeper it is and the less each one costs.

With tables of lower bounds, the board's side drops what can't lie on a line of the length that is
being tried, and begins again for the next length (breadth-first iterative deepening).
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import compress, count, pairwise
from typing import TYPE_CHECKING

import numpy as np

from ....data.notation import Move
from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget, OutOfBudget
from ....data.runtime.pieces import spans
from ....data.tiles.board import Size
from ....data.tiles.puzzle import TilePuzzle
from ...answer import OPTIMAL, UNPROVEN
from ..solver import Result
from .position_keys import keys_for

if TYPE_CHECKING:
    from .coarse_tables import CoarseTable

#: The bytes of new keys that are made and sorted at a time: some hundredths of a second's work.
_BYTES_AT_ONCE = 1 << 22
#: A layer that is being made is held about this many times over: in pieces, joined, and thinned.
_COPIES = 3
#: The goal's side stays in memory between questions, so it stops growing at this many bytes.
_MOST_KEPT_BYTES = 400 << 20
#: Making a smaller layer than this again costs more, in calls to NumPy, than thinning it saves.
_LARGEST_WHOLE_LAYER = 300
#: How often a search that waits for another thread to deepen the goal's side looks at its budget.
_POLL_SECONDS = 0.01


def _distinct(keys: Array) -> Array:
    """The keys once each, sorted. This sorts its argument, and is faster than `np.unique`."""
    keys.sort()
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    return keys.compress(is_first)


def _are_in(layer: Array, keys: Array) -> Array:
    """Whether a sorted layer holds each of some keys."""
    are_held: Array = layer.take(layer.searchsorted(keys), mode="clip") == keys
    return are_held


def _shared(first: Array, second: Array) -> Array:
    """The keys that are in both of two sorted layers."""
    small, large = sorted((first, second), key=len)
    return small.compress(_are_in(large, small))


def _within(keys: Array, moves: int, tables: Sequence[CoarseTable]) -> Array:
    """Prune keys by the coarse tables: keep those whose lower bound is within a limit."""
    for table in tables:
        keys = keys.compress(table.bounds(keys) <= moves)
    return keys


def _bytes(layers: Sequence[Array]) -> int:
    return sum(layer.nbytes for layer in layers)


class TwoWaySearch:
    """Bidirectional breadth-first search, for one stored goal and metric. Thread-safe."""

    def __init__(self, puzzle: TilePuzzle, size: Size) -> None:
        self._moves, self._keys = puzzle.move_set(size), keys_for(puzzle, size)
        frame, goal = puzzle.frame(size), puzzle.goal_of(size)
        finished = self._keys.of([frame.stored(board.tiles) for board in goal.boards])
        #: The positions at each distance from the goal, sorted.
        self._goal_side = [_distinct(finished)]
        #: The positions that the boards' sides have expanded since the goal's side last grew.
        #: Thinned layers don't count: they have nearly died out by the time they reach it.
        self._expanded = 0
        self._lock = threading.Lock()

    def _neighbours(self, layer: Array) -> Iterator[Array]:
        """The positions one move from a layer, in sorted pieces that may overlap."""
        at_once = max(_BYTES_AT_ONCE // (layer.itemsize * len(self._moves)), 1)
        for span in spans(len(layer), at_once):
            after = self._keys.after_moves(layer[span])
            yield _distinct(after[after != layer[span]])

    def _next_layer(
        self, side: list[Array], budget: Budget, wanted: Callable[[Array], Array] = np.asarray
    ) -> Array:
        """The next frontier of one side, filtered by `wanted`."""
        pieces, held = [], _bytes(self._goal_side) + _bytes(side) * (side is not self._goal_side)
        for piece in self._neighbours(side[-1]):
            for older in side[-2:]:  # moves can be undone, so none leads further back than this
                piece = piece.compress(~_are_in(older, piece))
            pieces.append(wanted(piece))
            held += _COPIES * pieces[-1].nbytes
            budget.require(held)
        return _distinct(np.concatenate(pieces))

    def _is_goal_side_due(self, own_layer: Array, budget: Budget) -> bool:
        """Whether to deepen the goal's side: once the boards' sides would have cost as much."""
        last = self._goal_side[-1]
        growth = len(last) / len(self._goal_side[-2:][0])
        expected = _bytes(self._goal_side) + growth * last.nbytes
        has_room = expected <= min(_MOST_KEPT_BYTES, budget.memory / (2 * _COPIES))
        return has_room and len(last) <= self._expanded + len(own_layer)

    @contextmanager
    def _alone(self, budget: Budget) -> Iterator[None]:
        while not self._lock.acquire(timeout=_POLL_SECONDS):
            budget.require()
        try:
            yield
        finally:
            self._lock.release()

    def _deepen_goal_side(self, budget: Budget) -> None:
        """Add a layer, unless another thread does."""
        side, layers = self._goal_side, len(self._goal_side)
        with self._alone(budget):
            if len(side) == layers:
                side.append(self._next_layer(side, budget))
                self._expanded = 0

    def _steps(
        self, side: list[Array], budget: Budget, tables: Sequence[CoarseTable]
    ) -> Iterator[Array]:
        """For each length from 0: the positions where the two frontiers meet at that length."""
        whole = 1  # how many of the side's layers have dropped nothing, and so suit every length
        for length in count():
            del side[whole:]
            while len(side[-1]) and (left := length - len(side) + 1) >= len(self._goal_side):
                if self._is_goal_side_due(side[-1], budget):
                    self._deepen_goal_side(budget)
                elif len(side) == whole and not (tables and len(side[-1]) > _LARGEST_WHOLE_LAYER):
                    self._expanded += len(side[-1])
                    side.append(self._next_layer(side, budget))
                    whole += 1
                else:
                    wanted = partial(_within, moves=left - 1, tables=tables)
                    side.append(self._next_layer(side, budget, wanted))
            yield _shared(side[-1], self._goal_side[left]) if len(side[-1]) else side[-1]

    def _through(self, middle: Array, layers: Sequence[Array]) -> Iterator[Array]:
        """The descendants of some positions in each of a side's layers, down to its root."""
        for layer in reversed(layers):
            pieces = [_shared(piece, layer) for piece in self._neighbours(middle)]
            middle = _distinct(np.concatenate(pieces))
            yield middle

    def _corridor(self, side: list[Array], middle: Array, length: int) -> list[Array]:
        """For each depth, the positions on shortest lines, given where the frontiers meet."""
        before = list(self._through(middle, side[:-1]))
        after = self._through(middle, self._goal_side[: length - len(before)])
        return [*reversed(before), middle, *after]

    def _shortest_lines(
        self, position: Sequence[int], tables: Sequence[CoarseTable], budget: Budget
    ) -> list[Array]:
        """The `_corridor` of a position; or raise `OutOfBudget`."""
        side = [self._keys.of([position])]
        with budget.running():
            steps = enumerate(self._steps(side, budget, tables))
            length, middle = next((length, met) for length, met in steps if len(met))
            return self._corridor(side, middle, length)

    def _first_line(self, corridor: list[Array]) -> list[Move]:
        """The first shortest line in the order of the moves, however deep each side went."""
        key, line = corridor[0], []
        for layer in corridor[1:]:
            after = self._keys.after_moves(key)[:, 0]
            number = int(_are_in(layer, after).argmax())
            key = after[number : number + 1].copy()
            line.append(self._moves[number])
        return line

    def solve(
        self,
        position: Sequence[int],
        tables: Sequence[CoarseTable],
        budget: Budget,
        longest: int | None = None,
    ) -> Result:
        """A position's result. It is unproven if the budget ends or the bound passes `longest`."""
        side, bound = [self._keys.of([position])], 0
        with suppress(OutOfBudget):
            for middle in self._steps(side, budget, tables):
                if len(middle):
                    line = self._first_line(self._corridor(side, middle, bound))
                    return Result(OPTIMAL, "search", bound, line)
                bound += 1
                if longest is not None and bound > longest:
                    break
        return Result(UNPROVEN, "search", lower_bound=bound)

    def best_moves(
        self, position: Sequence[int], tables: Sequence[CoarseTable], budget: Budget
    ) -> list[Move]:
        """The moves that begin a shortest line; or raise `OutOfBudget`."""
        start, *later = self._shortest_lines(position, tables, budget)
        after = self._keys.after_moves(start)[:, 0]
        return list(compress(self._moves, _are_in(later[0], after))) if later else []

    def count_solutions(
        self, position: Sequence[int], tables: Sequence[CoarseTable], budget: Budget
    ) -> int:
        """The number of shortest lines; or raise `OutOfBudget`."""
        corridor = self._shortest_lines(position, tables, budget)
        ways = np.ones(len(corridor[-1]), object)  # Python's integers, which have no limit
        for nearer, layer in pairwise(reversed(corridor)):
            after = self._keys.after_moves(layer)
            onward = ways.take(nearer.searchsorted(after), mode="clip")
            ways = np.where(_are_in(nearer, after), onward, 0).sum(axis=0)
        return int(ways[0])
