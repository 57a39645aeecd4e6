"""Boards that a table has answered together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from ...data.errors import InvalidBoard
from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ...data.tiles.arrays import NO_TILE, as_bytes
from ...data.tiles.board import Size, TileBoard
from ...data.tiles.puzzle import TilePuzzle
from ...data.tiles.text import BY_COLUMNS, places_by_columns
from ..solvers.bulk_table import NOT_HELD, BulkTable
from ..solvers.solver import Solver

#: How many of a block's rows are tried as examples for the others.
TRIES = 6
#: Multiples of the golden ratio fall evenly between 0 and 1, however few are taken.
_GOLDEN_RATIO = 0.618


def spread_sample(rows: Array, attempt: int) -> int:
    """A row to try. Attempts are far apart, so that a few odd rows can't hide the rest."""
    return int(rows[int(attempt * _GOLDEN_RATIO % 1 * len(rows))])


class BulkLookup(NamedTuple):
    """The bulk table of one shape and goal, with its solver and a sample board."""

    sample: TileBoard
    table: BulkTable
    solver: Solver[Any]

    @classmethod
    def of(cls, solver: Solver[Any], board: TileBoard) -> BulkLookup | None:
        """The lookup for a board's shape, if it has a bulk table."""
        table = solver.bulk_table(board) if max(board.tiles) < NO_TILE else None
        return None if table is None else cls(board, table, solver)

    def look_up(self, rows: Array, tiles: Array) -> Group:
        """The group of some rows, in which a distance may still be `NOT_HELD`."""
        return Group(self, rows, tiles, self.table.distances(tiles))


class Group(NamedTuple):
    """Boards that one table has answered, with their rows in the block and their distances."""

    lookup: BulkLookup
    rows: Array
    tiles: Array
    distances: Array
    verdicts: Mapping[str, int] | None = None  # how many of their move lists got each

    def only(self, is_kept: Array) -> Group | None:
        """Some of the boards, or None if none is kept."""
        if is_kept.all():
            return self
        kept = np.flatnonzero(is_kept)
        group = Group(self.lookup, self.rows[kept], self.tiles[kept], self.distances[kept])
        return group if len(kept) else None


def in_reading_order(puzzle: Puzzle[Any], boards: Array, size: Size) -> Array:
    """Boards of one shape as a row each. Flat lists that go column by column are rearranged."""
    flat = boards.reshape(len(boards), -1)
    is_by_columns = isinstance(puzzle, TilePuzzle) and puzzle.order == BY_COLUMNS
    return flat[:, places_by_columns(size)] if is_by_columns and boards.shape[1:] != size else flat


def renumbered(rows: Array, sample: Array, board: TileBoard) -> Array:
    """Rows of bytes as tiles, if they are numbered as in a sample row, which is this board."""
    numbers = as_bytes(sample).ravel()
    if tuple(numbers.tolist()) == board.tiles:
        return rows
    tile_of = np.full(256, NO_TILE, np.uint8)
    tile_of[numbers] = board.tiles
    tiles: Array = tile_of.take(rows)
    return tiles


def groups_in_numbers(solver: Solver[Any], numbers: Array) -> Iterator[Group]:
    """The groups that can be answered among boards of one shape that are bytes already."""
    left = np.arange(len(numbers))
    tried = set()
    for attempt in range(TRIES):
        if not len(left):
            return
        sample = numbers[row := spread_sample(left, attempt)]
        try:
            board = solver.puzzle.parse(sample)
        except InvalidBoard:
            continue
        numbering = frozenset(sample.ravel().tolist())
        is_new = sample.size == len(board.tiles) and numbering not in tried
        if is_new and (lookup := BulkLookup.of(solver, board)):
            tried.add(numbering)
            flat = in_reading_order(solver.puzzle, numbers, board.size)
            rest = flat if len(left) == len(flat) else flat[left]
            found = lookup.look_up(left, renumbered(rest, flat[row], board))
            if group := found.only(found.distances != NOT_HELD):
                yield group
            left = left[found.distances == NOT_HELD]
