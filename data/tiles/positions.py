"""The positions of a full table in NumPy arrays, one to a row: all of them, and their ranks."""

from __future__ import annotations

from functools import cache
from itertools import product

import numpy as np

from ..runtime.arrays import Array
from .arrays import arrangements, ranks
from .ranks import count_arrangements


class Positions:
    """The arrangements of `counts[0]` zeros, `counts[1]` ones and so on, in dictionary order.

    A row is ranked a cell at a time. The *state* is how many of each class are still to come.
    """

    def __init__(self, counts: tuple[int, ...]) -> None:
        self.size = count_arrangements(counts)
        self._cells, self._classes = sum(counts), len(counts)
        self._are_distinct = self._classes == self._cells
        if self._are_distinct:  # for which `arrays` has a faster way
            return
        states = list(product(*(range(count, -1, -1) for count in counts)))
        number_of = {state: number for number, state in enumerate(states)}
        # [state, tile]. The last column is for every tile that is of no class.
        shape = len(states), self._classes + 1
        self.next_state = np.zeros(shape, np.intp)
        self.skipped = np.full(shape, self.size, np.uint32)  # the arrangements that come before
        for number, state in enumerate(states):
            skipped = 0
            for tile in np.flatnonzero(state).tolist():
                rest = (*state[:tile], state[tile] - 1, *state[tile + 1 :])
                self.next_state[number, tile], self.skipped[number, tile] = number_of[rest], skipped
                skipped += count_arrangements(rest)

    def every(self) -> Array:
        """All the positions, by rank."""
        if self._are_distinct:
            return arrangements(self._cells, self._cells)
        rows, states = np.zeros((1, self._cells), np.uint8), np.zeros(1, np.intp)
        may_follow = self.skipped < self.size
        for cell in range(self._cells):
            parents, tiles = np.nonzero(may_follow[states])
            rows, states = rows.take(parents, axis=0), self.next_state[states[parents], tiles]
            rows[:, cell] = tiles
        return rows

    def ranks(self, tiles: Array) -> Array:
        """The rank of each row of bytes; `size` or more where a row is no position."""
        if self._are_distinct:
            return ranks(tiles)
        total, entries = np.zeros(len(tiles), np.uint32), np.zeros(len(tiles), np.intp)
        next_entries = self.next_state * (self._classes + 1)
        for column in np.minimum(tiles, self._classes).T:
            entries += column
            total += self.skipped.take(entries)
            entries = next_entries.take(entries)
        return total


@cache
def positions_like(position: tuple[int, ...]) -> Positions:
    """The arrangements of the tiles of one position."""
    return Positions(tuple(np.bincount(position).tolist()))
