"""What a tile puzzle provides to the searches that work for every size and need no table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from ....data.notation import Move
from ....data.runtime.arrays import Array
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from ....data.tiles.board import Size
from .beam import Start
from .deepening import Deepening

#: A board as the home cell of the tile in each cell. A blank is the number of cells.
Permutation = list[int]
MoveList = list[Move]


def is_solved(order: Permutation) -> bool:
    """Whether every tile is at home."""
    return all(home in (cell, len(order)) for cell, home in enumerate(order))


def towards(start: Permutation, end: Permutation) -> Permutation:
    """The board whose solutions are the lines from `start` to `end`."""
    blank = len(end)
    cell_at_end = {tile: cell for cell, tile in enumerate(end)} | {blank: blank}
    return [cell_at_end[tile] for tile in start]


class PatternDatabase(Protocol):
    """A stored table that makes the exact search stronger."""

    def deepening(self, boards: Sequence[Sequence[int]]) -> Deepening:
        """An exact search from some boards, as tiles in the frame of the table; not yet begun."""


class Space(ABC):
    """The boards of one shape, and the moves of one metric between them."""

    #: The moves, by the numbers that the kernels give them.
    moves: Sequence[Move]
    #: The narrowest beam that is likely to do better than the constructive method.
    first_width: int
    #: What a beam pays to score a move, in the units of `Deepening.node_cost`.
    move_cost = 1
    #: Whether a stalled beam should go on after a few constructive stages, or `finish` is better.
    restarts_beams = True
    #: While they are trained: the weights that beams are to use in place of the shipped ones.
    weights: Array | None = None

    def __init__(self, size: Size, metric: str) -> None:
        self.size, self.metric = size, metric

    @abstractmethod
    def order_of(self, tiles: Sequence[int], goal: Sequence[int]) -> Permutation:
        """A board, given its tiles and those of its goal."""

    @abstractmethod
    def after(self, order: Permutation, line: Iterable[Move]) -> Permutation:
        """The board that some moves, of either metric, lead to."""

    @abstractmethod
    def inverse(self, move: Move) -> Move:
        """The move that undoes a move."""

    @abstractmethod
    def tidied(self, line: Iterable[Move]) -> MoveList:
        """Moves of either metric as moves of this one, without those that undo each other."""

    @abstractmethod
    def constructive_stages(self, order: Permutation) -> Iterator[Sequence[Move]]:
        """A solution in stages, each of which brings more tiles home for good."""

    @abstractmethod
    def beam_start(self, order: Permutation) -> Start:
        """A board as the beam search takes it."""

    @abstractmethod
    def deepening(self, *orders: Permutation) -> Deepening:
        """An exact search from one or more boards, not yet begun."""

    @staticmethod
    def read_patterns(table: TableSpec, stored: Snapshot, manifest: Manifest) -> PatternDatabase:
        """The table of a shape that has one, although a proof is usually out of reach."""
        raise NotImplementedError

    def backwards(self, line: Sequence[Move]) -> MoveList:
        """The moves that undo a line."""
        return [self.inverse(move) for move in reversed(line)]

    def constructive_solution(self, order: Permutation) -> MoveList:
        """Some solution of a solvable board. It needs no compiled code and can't be stopped."""
        return self.tidied(move for stage in self.constructive_stages(order) for move in stage)

    def finish(self, order: Permutation) -> MoveList:
        """Some solution of a board on which a beam has stalled, so that most tiles may be home."""
        return self.constructive_solution(order)
