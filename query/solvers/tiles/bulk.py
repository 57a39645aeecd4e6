"""Look up whole arrays of boards in a full table, with NumPy alone."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from ....data.runtime.arrays import Array
from ....data.tiles.arrays import NO_TILE, move_arrays, rearranged
from ....data.tiles.goal import ANY
from ....data.tiles.positions import positions_like
from ....data.tiles.puzzle import TilePuzzle
from ..bulk_table import NO_MOVE, NO_SOLUTION, NOT_HELD
from .full_table import FullTable

#: A line is remembered in legs of this many moves, since their bytes make one word to fetch.
_LEG = 8
#: With up to so many moves, the flags of every set of them are listed, in a megabyte at most.
_MOST_LISTED_MOVES = 16


def _lowest_bits(sets: Array) -> Array:
    """The number of the lowest bit of each set that is not empty."""
    numbers: Array = np.bitwise_count(~sets & (sets - 1))
    return numbers


class _TableArrays:
    """A full table as arrays. A board's line and its count are worked out when first needed."""

    def __init__(self, full: FullTable) -> None:
        self.cells = full.spec.goal.cells
        self.positions = positions_like(full.finished[0])
        self.ranks = self.positions.ranks
        # After the distances comes the entry for every rank that is too high.
        self.distances = np.frombuffer(full.distances + bytes([NOT_HELD]), np.uint8)
        self.best_sets = np.frombuffer(full.best_sets, f"<u{full.move_table.set_bytes}")
        self.sources, _ = move_arrays(full.move_table)
        #: [the cell of tile 0, move]: the cell that it goes to, whose tile a player would tap.
        anchors = np.arange(self.cells)[:, None, None]
        self.tapped_cells = (self.sources == anchors).argmax(axis=2)
        # By rank. Threads may share these, since they would all write the same values.
        size = len(self.best_sets)
        self.leg_moves, self.leg_tiles = np.zeros(size, np.uint64), np.zeros(size, np.uint64)
        self._leg_ends = np.zeros(size, np.uint32)  # one higher, so that 0 is "not yet known"
        self._counts = np.zeros(size, np.uint64)

    @cached_property
    def _boards(self) -> Array:
        return self.positions.every()

    def _after(self, boards: Array, moves: Array) -> Array:
        return rearranged(boards, self.sources[boards.argmin(axis=1), moves])

    def _learn_legs(self, starts: Array) -> None:
        moves, tiles = np.full((2, len(starts), _LEG), NO_MOVE, np.uint8)
        places = starts.copy()
        for step in range(_LEG):
            rows = np.flatnonzero(self.best_sets[places])
            boards, chosen = self._boards[places[rows]], _lowest_bits(self.best_sets[places[rows]])
            tapped = self.tapped_cells[boards.argmin(axis=1), chosen]
            moves[rows, step], tiles[rows, step] = chosen, boards[np.arange(len(rows)), tapped]
            places[rows] = self.ranks(self._after(boards, chosen))
        self.leg_moves[starts] = moves.view(np.uint64)[:, 0]
        self.leg_tiles[starts] = tiles.view(np.uint64)[:, 0]
        self._leg_ends[starts] = places + 1

    def leg_ends(self, places: Array) -> Array:
        """The rank after each board's first leg, which is then in `leg_moves` and `leg_tiles`."""
        found: Array = self._leg_ends.take(places)
        if not found.all():
            self._learn_legs(np.unique(places[found == 0]))
            found = self._leg_ends.take(places)
        found -= 1
        return found

    def counts(self, places: Array) -> Array:
        """The number of solutions of each solvable rank: the sum over its best moves."""
        if len(new := np.unique(places[self._counts.take(places) == 0])):
            move_numbers = np.arange(self.sources.shape[1])
            rows, moves = np.nonzero(self.best_sets[new][:, None] >> move_numbers & 1)
            sums = (self.distances[new] == 0).astype(np.uint64)
            nearer = self.ranks(self._after(self._boards[new[rows]], moves))
            np.add.at(sums, rows, self.counts(nearer))
            self._counts[new] = sums
        return self._counts.take(places)


_ARRAYS = WeakKeyDictionary[FullTable, _TableArrays]()


class FullBulkTable:
    """A `BulkTable` for one goal, metric and notation. It can count solutions too."""

    move_names: Sequence[str]

    def __init__(self, full: FullTable, puzzle: TilePuzzle) -> None:
        self._table = _ARRAYS.get(full) or _ARRAYS.setdefault(full, _TableArrays(full))
        goal = puzzle.goal(*full.spec.goal.size)
        self._frame = puzzle.frame(goal.size)
        names = self._frame.names
        stored_tiles = [names.get(tile, names.get(ANY, NO_TILE)) for tile in range(NO_TILE)]
        self._stored_tile = np.array([*stored_tiles, NO_TILE], np.uint8)
        self._is_stored_as_given = [*names] == [*self._frame.sources] == [*range(goal.cells)]
        moves = self._frame.restored_line(full.move_table.moves)
        #: The table's numbers of the moves, in the order in which the user's rules list them.
        self._order = np.array([moves.index(move) for move in puzzle.move_set(goal.size)])
        self._names_tiles = puzzle.notation.names_pieces
        if self._names_tiles:
            self.move_names = list(map(str, names))
        else:
            self.move_names = [puzzle.notation.write(goal, move) for move in moves]

    def _stored(self, tiles: Array) -> Array:
        if self._is_stored_as_given:
            return tiles
        return self._stored_tile.take(tiles[:, self._frame.sources], mode="clip")

    def _ranks(self, tiles: Array) -> Array:
        return self._table.ranks(self._stored(tiles))

    def _flags(self, sets: Array) -> Array:
        """For each set of the table's moves: whether it holds each of the user's moves."""
        flags: Array = (sets[:, None] >> self._order & 1).astype(np.bool_)
        return flags

    @cached_property
    def _flags_of_sets(self) -> Array:
        return self._flags(np.arange(1 << len(self._order)))

    def distances(self, tiles: Array) -> Array:
        return self._table.distances.take(self._ranks(tiles), mode="clip")

    def lines(self, tiles: Array, distances: Array) -> Array:
        longest = int(distances.max(initial=0))
        known = self._table.leg_tiles if self._names_tiles else self._table.leg_moves
        legs = np.empty((len(tiles), (longest + _LEG - 1) // _LEG), np.uint64)
        places = self._ranks(tiles)
        for leg in legs.T:
            ends = self._table.leg_ends(places)
            leg[:], places = known.take(places), ends
        return legs.view(np.uint8)[:, :longest]

    def best_move_flags(self, tiles: Array, flags: Array) -> Array:
        """Write whether each move of each row is a best one. Return the rows that are no board."""
        places, sets = self._ranks(tiles), self._table.best_sets
        best = sets.take(places, mode="clip")
        if len(self._order) <= _MOST_LISTED_MOVES:
            self._flags_of_sets.take(best, axis=0, out=flags, mode="clip")
        else:
            flags[:] = self._flags(best)
        return np.flatnonzero(places >= len(sets))

    def best_moves(self, tiles: Array, distances: Array) -> Array:
        is_best, codes = np.empty((len(tiles), len(self._order)), np.bool_), self._order
        self.best_move_flags(tiles, is_best)
        if self._names_tiles:
            boards = self._stored(tiles)
            cells = self._table.tapped_cells[boards.argmin(axis=1)][:, self._order]
            codes = np.take_along_axis(boards, cells, axis=1)
        return np.where(is_best, codes.astype(np.uint8), np.uint8(NO_MOVE))

    def count_solutions(self, tiles: Array, distances: Array) -> Array:
        """For boards with a distance or with `NO_SOLUTION`: the number of optimal lines."""
        counts, is_solvable = np.zeros(len(tiles), np.uint64), distances != NO_SOLUTION
        counts[is_solvable] = self._table.counts(self._ranks(tiles[is_solvable]))
        return counts
