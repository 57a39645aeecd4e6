"""Solve any 4x4 square: search outward, a length at a time, until a line meets the class table.

A board beyond the table can't reach the goal without passing through the table's last layer. So
the first line that ends in that layer begins an optimal solution, and each length that has no such
line raises the lower bound.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...data.notation import Move
from ...data.runtime.arrays import Array
from ...data.runtime.budget import Budget
from ...data.runtime.jit import Word
from ...data.runtime.watchdog import watched
from ...data.square.kernels import words_of
from ...data.square.word_moves import play
from ...data.tiles.board import TileBoard
from ..answer import OPTIMAL
from ..solving.bulk_table import NOT_HELD
from ..solving.solver import Result
from ..tiles.deepening import EXHAUSTED, SOLVED, UNLIMITED, Deepening, Slice
from .layers import Layers
from .ordering import FORBIDDEN, START, ordering_of
from .outward_kernels import MAX_LENGTH, NO_PATH, Target, first_path, new_scratch, unpack_path

#: Every two cells, as the earlier ones and the later ones.
_PAIRS = np.triu_indices(16, 1)


class _Opening(NamedTuple):
    """The first moves of some lines, whose last few the kernel tries."""

    moves: tuple[int, ...]
    word: Word  # the board after them
    state: int  # of the ordering


class _PerThread(threading.local):
    """The working arrays that each thread keeps from one slice to the next."""

    def __init__(self) -> None:
        self.scratch = new_scratch()


_OWN = _PerThread()


class _Lines(Slice):
    """The lines of one length that have one opening. They take too little time to pause."""

    def __init__(self, layers: Layers, root: int, opening: _Opening, distance: int) -> None:
        self._layers, self._root, self._opening, self._distance = layers, root, opening, distance
        #: The moves from the opening to the table, and the board where they end.
        self._path: list[int] = []
        self._end = opening.word

    def go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        layers, (moves, word, state) = self._layers, self._opening
        rest = self._distance - layers.depth - len(moves)
        if rest <= 0:
            return SOLVED, 0  # the table holds the root, or its bound would be higher
        target = Target(layers.moves, ordering_of(layers.shifts), layers.keys[-1], layers.sieve())
        path, self._end, nodes = first_path(target, _OWN.scratch, word, state, rest)
        if path == NO_PATH:
            return EXHAUSTED, nodes
        self._path = unpack_path(path, rest)
        return SOLVED, nodes

    def solution(self) -> tuple[int, list[Move]]:
        layers, left = self._layers, min(self._distance, self._layers.depth)
        [ending] = layers.lines(np.array([self._end], np.uint64), np.array([left], np.uint8))
        numbers = [*self._opening.moves, *self._path, *ending[:left].tolist()]
        return self._root, [layers.shifts[number] for number in numbers]


def _are_odd(boards: Array) -> Array:
    """1 for each board that is an odd permutation, else 0."""
    earlier, later = _PAIRS
    parities: Array = (boards[:, earlier] > boards[:, later]).sum(axis=1) % 2
    return parities


class OutwardSearch(Deepening):
    """The search from some boards, given as rows of tiles. The table may hold any of them."""

    def __init__(self, layers: Layers, boards: Array) -> None:
        self._layers, self._words = layers, words_of(boards)
        self._next_states = ordering_of(layers.shifts).next_state
        # A shift by one place either way is a cycle of four tiles, which is an odd permutation.
        has_only_odd_moves = all(shift.steps % 2 for shift in layers.shifts)
        beyond = np.full(len(boards), layers.depth + 1)
        if has_only_odd_moves:
            beyond += (beyond - _are_odd(boards)) % 2
        distances = layers.distances(self._words)
        lower_bounds = np.where(distances == NOT_HELD, beyond, distances)
        super().__init__(lower_bounds, 2 if has_only_odd_moves else 1)

    def _openings(self, start: _Opening, length: int) -> Iterator[_Opening]:
        """Every way to add so many moves to an opening, in order."""
        if length == 0:
            yield start
            return
        for move, state in enumerate(self._next_states[start.state].tolist()):
            if state != FORBIDDEN:
                word = play(self._layers.moves, start.word, move)
                yield from self._openings(_Opening((*start.moves, move), word, state), length - 1)

    def _slices(self, roots: Array, count: int) -> Iterator[Slice]:
        length = max(self.bound - self._layers.depth - MAX_LENGTH, 0)
        for root in roots.tolist():
            for opening in self._openings(_Opening((), self._words[root], START), length):
                yield _Lines(self._layers, root, opening, self.bound)


def solve_boards(
    layers: Layers,
    boards: Sequence[TileBoard],
    budgets: Sequence[Budget],
    moves: bool,
    longest: int | None,
    jobs: int,
) -> list[Result]:
    """The results that `TileSolver.search` asks for, from the table or by a search."""
    tiles = np.array([board.tiles for board in boards], np.uint8)
    words = words_of(tiles)
    distances = layers.distances(words)
    beyond = np.flatnonzero(distances == NOT_HELD).tolist()
    distances[beyond] = 0
    results = [Result(OPTIMAL, "table", distance) for distance in distances.tolist()]
    if moves:
        for row, numbers in enumerate(layers.lines(words, distances).tolist()):
            line = [layers.shifts[number] for number in numbers[: results[row].distance]]
            results[row] = results[row]._replace(line=line)

    def solve(row: int, budget: Budget) -> Result:
        search = OutwardSearch(layers, tiles[row : row + 1])
        threads = max(jobs // len(beyond), 1)
        search.run(budget, UNLIMITED if longest is None else longest, jobs=threads)
        result = search.result("table+search")
        return result if moves else result._replace(line=None)

    if beyond:
        searched = watched(solve, beyond, [budgets[row] for row in beyond], jobs)
        for row, result in zip(beyond, searched, strict=True):
            results[row] = result
    return results
