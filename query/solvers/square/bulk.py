"""Answer arrays of 4x4 squares from the class table."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ....data.runtime.arrays import Array
from ....data.square.kernels import words_of
from ....data.tiles.arrays import are_permutations
from ..bulk_table import NO_MOVE, NOT_HELD
from .layers import Layers


class ClassBulkTable:
    """A `BulkTable` of the boards within the table's depth."""

    def __init__(self, layers: Layers, move_names: Sequence[str]) -> None:
        self._layers, self.move_names = layers, move_names

    def distances(self, tiles: Array) -> Array:
        distances = self._layers.distances(words_of(tiles))
        distances[~are_permutations(tiles, 1)] = NOT_HELD
        return distances

    def lines(self, tiles: Array, distances: Array) -> Array:
        return self._layers.lines(words_of(tiles), distances)

    def best_moves(self, tiles: Array, distances: Array) -> Array:
        words, moves = words_of(tiles), np.arange(len(self.move_names))
        best = np.full((len(tiles), len(moves)), NO_MOVE, np.uint8)
        for distance in range(1, self._layers.depth + 1):
            rows = np.flatnonzero(distances == distance)
            is_nearer = self._layers.leads_nearer(words[rows], distance, moves)
            best[rows] = np.where(is_nearer.T, moves, NO_MOVE)
        return best
