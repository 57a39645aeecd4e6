"""The 4x4 square's class table in memory: distances, and the way to the goal, for many words."""

from __future__ import annotations

import threading
from itertools import pairwise

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import off_the_clock
from ....data.square.kernels import class_keys, find_places
from ....data.square.moves import shifts
from ....data.square.word_moves import play, word_moves
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from ....data.tiles.board import TileBoard
from ...answer import OPTIMAL
from ..bulk_table import NO_MOVE, NOT_HELD
from ..solver import Result
from .lookup_kernels import look_up
from .sieve import Sieve, sieve_of

#: A round of NumPy calls costs about as much as looking up this many boards. So few boards try all
#: their moves in one round, and many take a move a round and stop at the first that is nearer.
_BOARDS_PER_ROUND = 2048
_KEY = np.dtype("<u8")


class Layers:
    """The sorted class keys at each distance. Moves are numbered by their place in `shifts`."""

    def __init__(self, table: TableSpec, stored: Snapshot, manifest: Manifest) -> None:
        self.shifts = shifts(table.goal.size, table.metric)
        self.moves = word_moves(self.shifts)
        self.histogram = manifest.histogram
        #: Every layer, end to end, and where each begins.
        self._starts = np.cumsum([0, *manifest.parts.values()]) // _KEY.itemsize
        self._table = np.empty(self._starts[-1], _KEY)
        self.keys = [self._table[start:end] for start, end in pairwise(self._starts)]
        for part, layer in zip(manifest.parts, self.keys, strict=True):
            stored.read_into(manifest, part, layer.view(np.uint8).data)
        self.depth = len(self.keys) - 1
        self._sieve: Sieve | None = None
        self._sieve_lock = threading.Lock()

    def sieve(self) -> Sieve:
        """The sieve of the last layer. Only a search needs it, so it is made on first use."""
        if self._sieve is None:
            with off_the_clock(), self._sieve_lock:
                self._sieve = self._sieve or sieve_of(self.keys[-1])
        return self._sieve

    def look_up(self, board: TileBoard, moves: bool) -> Result | None:
        """The result for one board, or None if it is beyond the table."""
        scratch = np.empty(3 * len(self.shifts), np.uint64)
        line = np.empty(self.depth if moves else 0, np.uint8)
        distance = look_up(self._table, self._starts, self.moves, bytes(board.tiles), scratch, line)
        if distance < 0:
            return None
        played = [self.shifts[number] for number in line[:distance].tolist()]
        return Result(OPTIMAL, "table", distance, played if moves else None)

    def _holds(self, distance: int, keys: Array) -> Array:
        """Whether each of some classes is at a distance."""
        layer, places = self.keys[distance], np.empty(len(keys), np.uint64)
        find_places(layer, keys, places)
        is_held: Array = layer.take(places.view(np.int64)) == keys
        return is_held

    def distances(self, words: Array) -> Array:
        """Each board's distance, or `NOT_HELD`."""
        distances = np.full(len(words), NOT_HELD, np.uint8)
        rows, keys = np.arange(len(words)), class_keys(words)
        for distance in reversed(range(self.depth + 1)):  # the largest layers first
            is_held = self._holds(distance, keys)
            distances[rows[is_held]] = distance
            rows, keys = rows[~is_held], keys[~is_held]
        return distances

    def leads_nearer(self, words: Array, distance: int, moves: Array) -> Array:
        """For boards at one distance: whether each move (a row) takes each (a column) nearer."""
        after = play(self.moves, words, moves[:, np.newaxis])
        return self._holds(distance - 1, class_keys(after.ravel())).reshape(after.shape)

    def _first_best_moves(self, words: Array, distance: int) -> Array:
        """For boards at one distance: the first move of each that takes it nearer."""
        best = np.zeros(len(words), np.intp)
        rows, untried = np.arange(len(words)), np.arange(len(self.shifts))
        while len(rows) and len(untried):
            count = max(_BOARDS_PER_ROUND // len(rows), 1)
            moves, untried = untried[:count], untried[count:]
            is_nearer = self.leads_nearer(words[rows], distance, moves)
            is_found = is_nearer.any(axis=0)
            best[rows[is_found]] = moves[is_nearer[:, is_found].argmax(axis=0)]
            rows = rows[~is_found]
        return best

    def lines(self, words: Array, distances: Array) -> Array:
        """For boards in the table: a row of moves to the goal each, filled out with `NO_MOVE`."""
        words, longest = words.copy(), int(distances.max(initial=0))
        lines = np.full((len(words), longest), NO_MOVE, np.uint8)
        for distance in range(longest, 0, -1):
            rows = np.flatnonzero(distances >= distance)
            moves = self._first_best_moves(words[rows], distance)
            lines[rows, distances[rows] - distance] = moves
            words[rows] = play(self.moves, words[rows], moves)
        return lines
