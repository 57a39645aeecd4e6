"""The interface of a sampler: each puzzle says what its pools of boards are."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, Generic, NamedTuple

from ...data.errors import InvalidInput
from ...data.notation import Board
from ...data.runtime.budget import Budget
from ...data.wording import option
from .solver import Solver


class Pool(NamedTuple):
    """The boards of one kind."""

    #: Endless random draws. They may repeat, and None is an attempt that found nothing.
    draws: Callable[[random.Random], Iterator[Any]]
    #: How many boards there are, where that is known. Such a pool is drawn from without search.
    size: int | None = None
    #: All of them, where they can be listed.
    every: Callable[[], Iterator[Any]] | None = None
    #: Where there are few enough candidates to solve them all: their number, and the exact pool.
    census: tuple[int, Callable[[], Pool]] | None = None


def listed(items: Sequence[Any], board_of: Callable[[Any], Any] = lambda item: item) -> Pool:
    """The pool with a board for each item."""

    def draws(rng: random.Random) -> Iterator[Any]:
        while True:
            yield board_of(rng.choice(items))

    return Pool(draws, len(items), lambda: map(board_of, items))


class Sampler(ABC, Generic[Board]):
    """One puzzle's pools. A puzzle refuses the kinds that it does not have."""

    #: What a message calls one of its boards.
    noun = "board of this shape"

    def __init__(self, solver: Solver[Board], shape: str | None, judge: bool) -> None:
        """The boards have a `shape`, if one is given, and with `judge` are fit for the judge."""
        self.solver = solver
        #: What the next board may cost. Pools draw on it, and it is renewed after each board.
        self.budget = self.new_budget()

    def new_budget(self) -> Budget:
        """The budget for finding one board."""
        return self.solver.settings.new_budget()

    @abstractmethod
    def solvable(self) -> Pool:
        """Every solvable board."""

    @abstractmethod
    def at_distance(self, distance: int) -> Pool:
        """The boards whose optimal line has this many moves."""

    @abstractmethod
    def twins(self, board: Board) -> Iterator[Hashable]:
        """A key for a board, then one for each symmetric twin that keeps the goal.

        A board of another shape has none.
        """

    def unsolvable(self) -> Pool:
        """Every unsolvable board."""
        raise InvalidInput(
            f"{option('unsolvable')}: every such {self.solver.puzzle.name} board has an answer"
        )

    def with_pegs(self, pegs: int) -> Pool:
        """The boards with this many pegs."""
        raise InvalidInput(f"{option('pegs')} is not an option of {self.solver.puzzle.name}")
