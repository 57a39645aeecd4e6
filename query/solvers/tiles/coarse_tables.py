"""Lower bounds for a goal with too many positions, from the full tables of coarser goals.

A coarser goal names only some of the goal's tiles, and has `?` for the rest. Whatever meets the
goal meets that too, so no board is farther from it. Its table is a pattern database.
"""

from __future__ import annotations

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import kernel
from ....data.tiles.goal import ANY, Frame
from ....data.tiles.positions import positions_like
from .full_table import FullTable


@kernel
def _rank_words(words: Array, cells: int, skipped: Array, next_state: Array, ranks: Array) -> None:
    """`Positions.ranks` for positions that are words of four bits a cell."""
    for number, word in enumerate(words):
        state = total = 0
        for cell in range(cells):
            tile = word >> np.uint64(4 * cell) & np.uint64(15)
            total += skipped[state, tile]
            state = next_state[state, tile]
        ranks[number] = total


class CoarseTable:
    """The table of a coarser goal, whose frame only renames the classes of a stored goal."""

    def __init__(self, table: FullTable, frame: Frame) -> None:
        self._cells, positions = len(frame.sources), positions_like(table.finished[0])
        names = [frame.names.get(name, frame.names[ANY]) for name in range(self._cells)]
        self._skipped = positions.skipped.take(names, axis=1)
        self._next_state = positions.next_state.take(names, axis=1)
        self._distances = np.frombuffer(table.distances, np.uint8)

    def bounds(self, words: Array) -> Array:
        """For each key of `WordKeys`, a length that no solution is shorter than."""
        ranks = np.empty(len(words), np.intp)
        _rank_words(words, self._cells, self._skipped, self._next_state, ranks)
        return self._distances.take(ranks)
