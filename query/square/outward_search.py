"""Solve any 4x4 square: search outward, a length at a time, until a line meets the class table.

A board beyond the table can't reach the goal without passing through the table's last layer. So
the first line that ends in that layer begins an optimal solution, and each length that has no such
line raises the lower bound.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from ...data.runtime.budget import Budget
from ...data.runtime.jit import Word
from ...data.runtime.threads import spread
from ...data.runtime.watchdog import watched
from ...data.square.kernels import words_of
from ...data.square.word_moves import play
from ...data.tiles.board import TileBoard, is_odd
from ..answer import OPTIMAL, UNPROVEN
from ..solving.bulk_table import NOT_HELD
from ..solving.solver import Result
from .layers import Layers
from .ordering import FORBIDDEN, START, ordering_of
from .outward_kernels import MAX_LENGTH, NO_PATH, Target, first_path, new_scratch, unpack_path

#: Threads take this many openings at a time: a good part of a second's work, in little memory.
_OPENINGS_AT_ONCE = 256
_SOURCE = "table+search"


class _Opening(NamedTuple):
    """The first moves of some lines, whose last few the kernel tries."""

    moves: tuple[int, ...]
    word: Word  # the board after them
    state: int  # of the ordering


class _Attempt(NamedTuple):
    """The outcome of trying all the lines that have one opening."""

    line: list[int] | None  # the first that ends in the last layer
    end: Word  # the board where it does
    nodes: int


class _PerThread(threading.local):
    """What each thread keeps from one attempt to the next."""

    def __init__(self) -> None:
        self.scratch = new_scratch()


class _Outward:
    """The searches of one call. With `longest`, they try no solution longer than that."""

    def __init__(self, layers: Layers, longest: int | None, jobs_per_board: int) -> None:
        self._layers, self._longest, self._jobs = layers, longest, jobs_per_board
        self._ordering, self._own = ordering_of(layers.shifts), _PerThread()
        # A shift by one place either way is a cycle of four tiles, which is an odd permutation.
        self._has_only_odd_moves = all(shift.steps % 2 for shift in layers.shifts)

    def _possible_distances(self, board: TileBoard) -> Iterator[int]:
        """The distances that a board beyond the table may have, rising without end."""
        nearest = self._layers.depth + 1
        if not self._has_only_odd_moves:
            return count(nearest)
        parity = is_odd([tile - 1 for tile in board.tiles])
        return count(nearest + (nearest - parity) % 2, 2)

    def _openings(self, start: _Opening, length: int) -> Iterator[_Opening]:
        """Every way to add so many moves to an opening, in order."""
        if length == 0:
            yield start
            return
        for move, state in enumerate(self._ordering.next_state[start.state].tolist()):
            if state != FORBIDDEN:
                word = play(self._layers.moves, start.word, move)
                yield from self._openings(_Opening((*start.moves, move), word, state), length - 1)

    def _attempt(self, length: int, opening: _Opening) -> _Attempt:
        layers, rest = self._layers, length - len(opening.moves)
        target = Target(layers.moves, self._ordering, layers.keys[-1], layers.sieve())
        path, end, nodes = first_path(target, self._own.scratch, opening.word, opening.state, rest)
        line = None if path == NO_PATH else [*opening.moves, *unpack_path(path, rest)]
        return _Attempt(line, np.uint64(end), nodes)

    def _attempts(self, word: Word, length: int) -> Iterator[_Attempt]:
        """Try every line of a length. The attempts come in one order, on any number of threads."""
        openings = self._openings(_Opening((), word, START), max(length - MAX_LENGTH, 0))
        attempt = partial(self._attempt, length)
        while group := list(islice(openings, _OPENINGS_AT_ONCE)):
            yield from spread(attempt, group, self._jobs)

    def meet(self, start: tuple[TileBoard, Word], budget: Budget) -> tuple[Result, Word]:
        """A board's result, with its line as far as the last layer, and the board where it ends."""
        board, word = start
        for distance in self._possible_distances(board):
            if budget.is_spent() or (self._longest is not None and distance > self._longest):
                break
            for attempt in self._attempts(word, distance - self._layers.depth):
                if attempt.line is not None:
                    found = Result(OPTIMAL, _SOURCE, distance, attempt.line)
                    return found, attempt.end
                if budget.is_spent():
                    return Result(UNPROVEN, _SOURCE, lower_bound=distance), word
        return Result(UNPROVEN, _SOURCE, lower_bound=distance), word


def solve_boards(
    layers: Layers,
    boards: Sequence[TileBoard],
    budgets: Sequence[Budget],
    moves: bool,
    longest: int | None,
    jobs: int,
) -> list[Result]:
    """The results that `TileSolver.search` asks for, from the table or by a search."""
    words = words_of(np.array([board.tiles for board in boards], np.uint8))
    distances = layers.distances(words)
    results = [Result(OPTIMAL, "table", distance, ()) for distance in distances.tolist()]

    if beyond := np.flatnonzero(distances == NOT_HELD).tolist():
        outward = _Outward(layers, longest, jobs_per_board=max(jobs // len(beyond), 1))
        starts = [(boards[row], words[row]) for row in beyond]
        meetings = watched(outward.meet, starts, [budgets[row] for row in beyond], jobs)
        for row, (result, end) in zip(beyond, meetings, strict=True):
            results[row], words[row] = result, end
            distances[row] = layers.depth if result.status == OPTIMAL else 0

    if not moves:
        return [result._replace(line=None) for result in results]
    endings = layers.lines(words, distances).tolist()
    return [_completed(layers, *pair) for pair in zip(results, endings, strict=True)]


def _completed(layers: Layers, result: Result, ending: list[int]) -> Result:
    """A result with its whole line, as shifts: its way to the table, and then the table's way."""
    if result.line is None:
        return result
    numbers = [*result.line, *ending][: result.distance]
    return result._replace(line=[layers.shifts[number] for number in numbers])
