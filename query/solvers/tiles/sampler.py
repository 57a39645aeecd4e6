"""Random boards of either tile puzzle."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import permutations
from math import factorial
from typing import ClassVar

from ....data.errors import InvalidInput
from ....data.runtime.budget import Budget
from ....data.tiles.board import TileBoard
from ....data.tiles.puzzle import MAX_CELLS, MAX_FULL_CELLS
from ....data.tiles.ranks import UNREACHABLE, multiset_unrank
from ....data.wording import option
from ..pools import Pool, Sampler, listed
from .solver import TileSolver
from .symmetries import Symmetries
from .walks import NearLayers, walked_pool


class TileSampler(Sampler[TileBoard]):
    """Boards of the size and goal that the options give, one for each position.

    The tiles that a goal does not name have the lowest unused numbers, in reading order.
    """

    solver: TileSolver
    #: The goal of the puzzle's problem on the judge, and the same in words.
    judge_goal: ClassVar[tuple[TileBoard, str]]
    #: Whether the board is a torus, so that shifting all of it is a symmetry.
    wraps: ClassVar[bool] = False

    def __init__(self, solver: TileSolver, shape: str | None, judge: bool) -> None:
        self.goal = solver.puzzle.solved_board()
        self._goal = goal = solver.puzzle.goal_of(self.goal.size)
        finished = [self._board(goal.frame.stored(board.tiles)) for board in goal.boards]
        self._near = NearLayers(solver.puzzle, finished)
        self.noun = f"{self.goal.rows}x{self.goal.columns} board"
        super().__init__(solver, shape, judge)
        if shape is not None:
            raise InvalidInput(f"{option('shape')} is for pegs; for tiles give {option('size')}")
        if judge and goal.pattern != self.judge_goal[0]:
            raise InvalidInput(f"{option('judge')} is for problem {self.judge_goal[1]}")

    def new_budget(self) -> Budget:
        return self.solver.new_budget(self.goal)

    @cached_property
    def _symmetries(self) -> Symmetries:
        return Symmetries(self._goal, self.wraps)

    def twins(self, board: TileBoard) -> Iterator[tuple[int, ...]]:
        return self._symmetries.twins(board.tiles) if board.size == self.goal.size else iter(())

    def _has_unsolvable_boards(self) -> bool:
        """Whether half of the boards are unsolvable. Otherwise none is."""
        first, second = sorted(self.goal.tiles)[-2:]
        swapped = tuple({first: second, second: first}.get(tile, tile) for tile in self.goal.tiles)
        return not self.solver.puzzle.is_solvable(self.goal._replace(tiles=swapped))

    def _board(self, tiles: Sequence[int]) -> TileBoard:
        return TileBoard(*self.goal.size, tuple(tiles))

    def _board_of(self, position: Sequence[int]) -> TileBoard:
        return self._board(self._goal.frame.restored(position))

    def _tidied(self, board: TileBoard) -> TileBoard:
        """The board that stands for all those with the same position."""
        if self._goal.is_exact:
            return board
        return self._board_of(self._goal.frame.stored(board.tiles))

    def _every_board(self) -> Iterator[TileBoard]:
        if self._goal.is_exact:
            return map(self._board, permutations(sorted(self.goal.tiles)))
        tiles = self._goal.frame.stored(self.goal.tiles)
        return (self._board_of(multiset_unrank(n, tiles)) for n in range(self._goal.positions))

    def _any(self, is_solvable: bool) -> Pool:
        puzzle, tiles = self.solver.puzzle, sorted(self.goal.tiles)

        def draws(rng: random.Random) -> Iterator[TileBoard]:
            while True:
                board = self._board(rng.sample(tiles, len(tiles)))
                if puzzle.is_solvable(board) == is_solvable:
                    yield self._tidied(board)

        def every() -> Iterator[TileBoard]:
            return (one for one in self._every_board() if puzzle.is_solvable(one) == is_solvable)

        if len(tiles) > MAX_CELLS:
            return Pool(draws)
        positions = self._goal.positions
        size = positions // (2 if self._has_unsolvable_boards() else 1)
        return Pool(draws, size, every if positions <= factorial(MAX_FULL_CELLS) else None)

    def solvable(self) -> Pool:
        return self._any(True)

    def unsolvable(self) -> Pool:
        return self._any(False) if self._has_unsolvable_boards() else super().unsolvable()

    def at_distance(self, distance: int) -> Pool:
        size, cells = self.goal.size, len(self.goal.tiles)
        if cells > MAX_CELLS:
            raise InvalidInput(f"{option('distance')} needs a board of at most {MAX_CELLS} cells")
        if (table := self.solver.full_table(size)) is None:
            layer = self._near.at(distance)
            if layer is not None:
                return listed(layer, lambda position: self._board_of(position.tiles))
            is_hard_to_prove = self._goal.is_exact and not self.solver.puzzle.expects_proof(size)
            walked = walked_pool(
                self, self.goal, distance, is_hard_to_prove and not self.wraps
            ).draws
            return Pool(lambda rng: (board and self._tidied(board) for board in walked(rng)))
        frame, places, place = self.solver.puzzle.frame(size), [], -1
        while distance < UNREACHABLE and (place := table.distances.find(distance, place + 1)) >= 0:
            places.append(place)
        return listed(places, lambda place: self._board(frame.restored(table.position(place))))
