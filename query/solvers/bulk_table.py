"""The interface of a table that answers whole arrays of boards. It loads nothing heavy itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from ...data.tiles.ranks import UNREACHABLE

if TYPE_CHECKING:
    from ...data.runtime.arrays import Array

#: Entries of a `BulkTable`'s results that are no distance and no move.
NOT_HELD, NO_SOLUTION, NO_MOVE = 254, UNREACHABLE, 255


class BulkTable(Protocol):
    """Answers for many boards of one shape at once. A board is a row of `uint8` tiles."""

    #: The names of the moves that `lines` and `best_moves` give by number.
    move_names: Sequence[str]

    def distances(self, tiles: Array) -> Array:
        """Each distance; `NO_SOLUTION` by parity; `NOT_HELD` if beyond the table or no board."""

    def lines(self, tiles: Array, distances: Array) -> Array:
        """For boards with a distance: a row of moves each, filled out with `NO_MOVE`."""

    def best_moves(self, tiles: Array, distances: Array) -> Array:
        """For boards with a distance: a row each, of the optimal first moves and `NO_MOVE`."""
