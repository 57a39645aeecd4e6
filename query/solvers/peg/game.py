"""The terms that the peg searches share.

A position is a set of pegs, as an integer with the bits of `Shape`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....data.peg.shape import Chain, PegBoard, Shape, bits


class Game(NamedTuple):
    """The invariants of a search: the shape, the finish and the position class."""

    shape: Shape
    #: The hole that must hold the last peg, as a set; empty where any pegs may be left.
    finish: int
    #: The invariant of `Shape.position_class`.
    position_class: int

    @classmethod
    def of(cls, board: PegBoard, finish: int) -> Game:
        """The game of a board."""
        return cls(board.shape, finish, board.shape.position_class(board.pegs))


class Aim(NamedTuple):
    """A search's target: lines that leave at most `pegs` pegs.

    Without `moves`, a move is a jump, and the fewer pegs the better. With it, a move is a chain,
    a line has at most so many, and the fewer moves the better.
    """

    pegs: int
    moves: int | None = None
    #: Whether a line counts as its chance in random play, and not as 1.
    counts_chances: bool = False

    @property
    def has_chains(self) -> bool:
        return self.moves is not None


@lru_cache(maxsize=1024)
def may_leave_one(game: Game) -> bool:
    """Whether the position class allows a single last peg, in the finish if there is one."""
    shape = game.shape
    last_holes = bits(game.finish or shape.holes)
    return any(shape.position_class(1 << hole) == game.position_class for hole in last_holes)


def scorer(shape: Shape) -> Callable[[int], int]:
    """The beam's heuristic, lower being better: the pegs' perimeter, plus 2 a corner peg."""
    stride, corners = shape.stride, shape.corners

    def score(pegs: int) -> int:
        border = (pegs ^ pegs << 1).bit_count() + (pegs ^ pegs << stride).bit_count()
        return border + 2 * (pegs & corners).bit_count()

    return score


def jumps_in(line: Sequence[Chain]) -> int:
    """The number of jumps in a line, which is the number of pegs that it removes."""
    return sum(map(len, line)) - len(line)
