"""Boards at an exact distance beyond any table, for a puzzle whose moves can be undone."""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import reduce

from ....data.puzzle import Puzzle
from ....data.tiles.board import TileBoard
from ....data.tiles.puzzle import TilePuzzle
from ...answer import OPTIMAL
from ..pools import Pool, Sampler

_MOST_NEIGHBOURS = 40_000  # of one layer: plain Python lists that many in about a tenth of a second
_WALKS_AT_ONCE = 4  # enough to keep a few threads busy; fixed, so that a seed suits any `jobs`
_LONGEST_WALK = 400  # by then a board that can be proven is as good as random
#: So that a level is not solved by only moving tiles nearer home. Each makes a proof dearer.
_FREE_INWARD_MOVES = 2


class NearLayers:
    """The boards near a goal by their distance, from a breadth-first search that runs once."""

    def __init__(self, puzzle: TilePuzzle, finished: list[TileBoard]) -> None:
        self._puzzle, self._move_count = puzzle, len(puzzle.move_set(finished[0].size))
        self._layers, self._seen = [finished], set(finished)

    def at(self, distance: int) -> list[TileBoard] | None:
        """Every board at a distance, unless there are too many."""
        puzzle = self._puzzle
        while distance >= len(self._layers):
            last = self._layers[-1]
            if len(last) * self._move_count > _MOST_NEIGHBOURS:
                return None
            reached = (puzzle.apply(board, move) for board in last for move in puzzle.moves(board))
            self._layers.append([new for new in dict.fromkeys(reached) if new not in self._seen])
            self._seen.update(self._layers[-1])
        return self._layers[distance]


def _walk(
    puzzle: Puzzle[TileBoard], goal: TileBoard, length: int, rng: random.Random, is_outward: bool
) -> TileBoard:
    """The board after random moves, none of which undoes the one before.

    An *outward* walk raises the Manhattan distance wherever it can, once its free moves are used.
    """
    previous = board = goal
    free_moves = _FREE_INWARD_MOVES
    for _ in range(length):
        moves = puzzle.moves(board)
        for move in rng.sample(moves, len(moves)):
            if (option := puzzle.apply(board, move)) != previous:
                after = option
                is_inward = is_outward and _manhattan(after, goal) <= _manhattan(board, goal)
                if free_moves > 0 or not is_inward:
                    break
        free_moves -= is_inward
        previous, board = board, after
    return board


def _manhattan(board: TileBoard, goal: TileBoard) -> int:
    """The sum of the rows and columns between each of some distinct sliding tiles and its home."""
    homes = {tile: divmod(cell, goal.columns) for cell, tile in enumerate(goal.tiles)}
    return sum(
        abs(cell // goal.columns - homes[tile][0]) + abs(cell % goal.columns - homes[tile][1])
        for cell, tile in enumerate(board.tiles)
        if tile
    )


def walked_pool(
    sampler: Sampler[TileBoard], goal: TileBoard, distance: int, is_outward: bool = False
) -> Pool:
    """Walk away from the goal, solve, and follow the optimal line back to the wanted distance.

    A proof's work grows exponentially with the distance's excess over the Manhattan distance.
    Outward walks keep that excess small.
    """
    solver, puzzle = sampler.solver, sampler.solver.puzzle

    def draws(rng: random.Random) -> Iterator[TileBoard | None]:
        length = min(distance, _LONGEST_WALK)
        while True:
            boards = [_walk(puzzle, goal, length, rng, is_outward) for _ in range(_WALKS_AT_ONCE)]
            results = solver.solve_all(boards, [sampler.budget] * len(boards))
            lines = [result.line or () if result.status == OPTIMAL else () for result in results]
            for board, line in zip(boards, lines, strict=True):
                if (spare := len(line) - distance) >= 0:
                    yield reduce(puzzle.apply, line[:spare], board)
            if max(map(len, lines)) < distance:  # an eighth longer, so few boards are too hard
                length = min(length + 1 + length // 8, _LONGEST_WALK)
                yield None

    return Pool(draws)
