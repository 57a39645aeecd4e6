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

from ....data.notation import Move
from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from ....data.runtime.jit import Word
from ....data.runtime.watchdog import watched
from ....data.square.kernels import words_of
from ....data.square.word_moves import play
from ....data.tiles.board import TileBoard, is_odd
from ...answer import OPTIMAL
from ..bulk_table import NOT_HELD
from ..solver import Result
from ..tiles.deepening import EXHAUSTED, SOLVED, UNLIMITED, Deepening, Slice
from .layers import Layers
from .ordering import FORBIDDEN, START, ordering_of
from .outward_kernels import MAX_LENGTH, NO_PATH, Target, first_path, new_scratch, unpack_path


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

    def __init__(self, search: OutwardSearch, root: int, opening: _Opening) -> None:
        self._search, self._root, self._opening = search, root, opening
        #: The moves from the opening to the table, and the board where they end.
        self._path: list[int] = []
        self._end = opening.word

    def go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        layers, (moves, word, state) = self._search.layers, self._opening
        rest = self._search.bound - layers.depth - len(moves)
        if rest <= 0:
            return SOLVED, 0  # the table holds the root, or its bound would be higher
        target = Target(layers.moves, self._search.ordering, layers.keys[-1], layers.sieve())
        path, self._end, nodes = first_path(target, _OWN.scratch, word, state, rest)
        if path == NO_PATH:
            return EXHAUSTED, nodes
        self._path = unpack_path(path, rest)
        return SOLVED, nodes

    def solution(self) -> tuple[int, list[Move]]:
        return self._root, self._search.whole_line([*self._opening.moves, *self._path], self._end)


class OutwardSearch(Deepening):
    """The search from some boards, given as rows of tiles. The table may hold any of them."""

    def __init__(self, layers: Layers, boards: Array) -> None:
        self.layers, self.ordering = layers, ordering_of(layers.shifts)
        self._words, distances = self._looked_up(boards)
        # A shift by one place either way is a cycle of four tiles, which is an odd permutation.
        stride = 2 if all(shift.steps % 2 for shift in layers.shifts) else 1
        lower_bounds = [layers.depth + 1 if one == NOT_HELD else one for one in distances]
        if stride == 2:
            for root, tiles in enumerate((boards - 1).tolist()):
                lower_bounds[root] += (lower_bounds[root] - is_odd(tiles)) % 2
        super().__init__(lower_bounds, stride)

    def _looked_up(self, boards: Array) -> tuple[Array, list[int]]:
        """Each root as a word, and its distance in the table or `NOT_HELD`."""
        words = words_of(boards)
        return words, self.layers.distances(words).tolist()

    def whole_line(self, numbers: list[int], end: Word) -> list[Move]:
        """A solution, given the numbers of its moves up to a board that the table holds."""
        left = np.array([self.bound - len(numbers)], np.uint8)
        [ending] = self.layers.lines(np.array([end], np.uint64), left).tolist()
        return [self.layers.shifts[number] for number in numbers + ending]

    def _openings(self, start: _Opening, length: int) -> Iterator[_Opening]:
        """Every way to add so many moves to an opening, in order."""
        if length == 0:
            yield start
            return
        for move, state in enumerate(self.ordering.next_state[start.state].tolist()):
            if state != FORBIDDEN:
                word = play(self.layers.moves, start.word, move)
                yield from self._openings(_Opening((*start.moves, move), word, state), length - 1)

    def _slices(self, roots: list[int], count: int) -> Iterator[Slice]:
        length = max(self.bound - self.layers.depth - MAX_LENGTH, 0)
        for root in roots:
            for opening in self._openings(_Opening((), self._words[root], START), length):
                yield _Lines(self, root, opening)


class _SearchToTable(OutwardSearch):
    """The search for a board of a batch, which looks up all its boards and their ends at once.

    So the board is known to be beyond the table, and its line stops there, at `end`.
    """

    def __init__(self, layers: Layers, boards: Array, words: Array) -> None:
        self._words = words
        super().__init__(layers, boards)

    def _looked_up(self, boards: Array) -> tuple[Array, list[int]]:
        return self._words, [NOT_HELD]

    def whole_line(self, numbers: list[int], end: Word) -> list[Move]:
        self.end = end
        return [self.layers.shifts[number] for number in numbers]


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
    results = [Result(OPTIMAL, "table", distance, ()) for distance in distances.tolist()]
    beyond = np.flatnonzero(distances == NOT_HELD).tolist()

    def solve(row: int, budget: Budget) -> None:
        search = _SearchToTable(layers, tiles[row : row + 1], words[row : row + 1])
        threads = max(jobs // len(beyond), 1)
        search.run(budget, UNLIMITED if longest is None else longest, jobs=threads)
        results[row], distances[row] = search.result("table+search"), 0
        if search.line is not None:
            words[row], distances[row] = search.end, layers.depth

    if beyond:
        watched(solve, beyond, [budgets[row] for row in beyond], jobs)
    if not moves:
        return [result._replace(line=None) for result in results]
    endings = layers.lines(words, distances).tolist()
    return [_completed(layers, *pair) for pair in zip(results, endings, strict=True)]


def _completed(layers: Layers, result: Result, ending: list[int]) -> Result:
    """A result with its whole line: its way to the table, and then the table's way."""
    if result.line is None or result.distance is None:
        return result
    rest = ending[: result.distance - len(result.line)]
    return result._replace(line=[*result.line, *(layers.shifts[number] for number in rest)])
