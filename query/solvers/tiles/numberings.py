"""Numberings: the ways to give each of some alike tiles a home of its own.

A numbered board is an ordinary one, and a board's distance is the least of its numberings'.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.tiles.board import Size, TileBoard, is_odd
from ....data.tiles.puzzle import TilePuzzle


class Matching(NamedTuple):
    """A least-cost assignment of tiles to homes, and a lower bound for every numbering."""

    ordinary: TilePuzzle  # the rules under which `board` is to be solved
    board: TileBoard
    bound: int  # no numbering has a shorter solution


def least_cost_matching(costs: Array) -> Array:
    """For each row a different column, at the least total cost (the Hungarian method).

    Rows come in one at a time, each by the cheapest path that ends in a free column. Prices keep
    every cost that is in use at 0 and no other below it, so Dijkstra's search finds that path.
    """
    rows, columns = costs.shape
    row_prices, column_prices = np.zeros(rows), np.zeros(columns)
    row_of, column_of = np.full(columns, -1), np.full(rows, -1)
    for new in range(rows):
        cheapest, came_from = np.full(columns, np.inf), np.zeros(columns, np.intp)
        is_settled, row, cost = np.zeros(columns, np.bool_), new, 0.0
        while row >= 0:
            through_row = cost + costs[row] - row_prices[row] - column_prices
            is_cheaper = (through_row < cheapest) & ~is_settled
            cheapest[is_cheaper], came_from[is_cheaper] = through_row[is_cheaper], row
            # Costs are whole numbers, so the half only makes a free column win a tie.
            column = np.where(is_settled, np.inf, cheapest + (row_of >= 0) / 2).argmin()
            is_settled[column], row, cost = True, row_of[column], cheapest[column]
        row_prices[new] += cost
        is_passed = is_settled & (row_of >= 0)
        row_prices[row_of[is_passed]] += cost - cheapest[is_passed]
        column_prices[is_settled] -= cost - cheapest[is_settled]
        while column >= 0:
            row = row_of[column] = came_from[column]
            column, column_of[row] = column_of[row], column
    return column_of


class Numberings:
    """The numberings of the boards of one shape. A tile's number is its home's cell, plus 1."""

    def __init__(self, puzzle: TilePuzzle, size: Size) -> None:
        self.size = size
        self._puzzle, self._goal = puzzle, puzzle.goal_of(size)
        #: The ordinary rules for each cell that the blank may end in.
        self.ordinary = [puzzle.with_goal(self._goal.numbered(end)) for end in self._goal.boards]
        vertical, horizontal = (
            np.array([[puzzle.apart(side, a, b) for b in range(side)] for a in range(side)])
            for side in size
        )
        row, column = np.divmod(np.arange(size[0] * size[1]), size[1])
        #: [cell, cell]: the steps between them.
        self._steps = vertical[np.ix_(row, row)] + horizontal[np.ix_(column, column)]
        #: The most steps that one move takes tiles in all. A blank has most room in a corner.
        corner = TileBoard(*size, tuple(range(len(row))))
        self._steps_per_move = max(
            sum(self._steps[start, end] for start, end in puzzle.paths(corner, move))
            for move in puzzle.moves(corner)
        )

    def _cells_by_class(self, board: TileBoard) -> list[Array]:
        """The cells of the tiles of each class, without the blank's."""
        frame = self._goal.frame
        position = np.array(frame.stored(board.tiles))
        names = range(self._puzzle.has_blank, len(frame.names))
        return [np.flatnonzero(position == name) for name in names]

    def solvable(self, board: TileBoard, number: int) -> Array:
        """Every numbering, a row each, that is solvable under one of the `ordinary` rules."""
        tiles = np.zeros((1, board.cells), np.min_scalar_type(board.cells))
        parities = np.zeros(1, np.bool_)  # against the first numbering
        homes_by_class = self._cells_by_class(self._goal.boards[number])
        for cells, homes in zip(self._cells_by_class(board), homes_by_class, strict=True):
            orders, are_odd = _orders(len(cells))
            tiles = np.repeat(tiles[:, None], len(orders), axis=1)
            tiles[:, :, cells] = homes[orders] + 1
            tiles, parities = tiles.reshape(-1, board.cells), (parities[:, None] ^ are_odd).ravel()
        keeps = np.zeros(len(tiles), np.bool_)
        for first in np.unique(parities, return_index=True)[1]:  # all of one parity fare alike
            if self.ordinary[number].is_solvable(_with(board, tiles[first])):
                keeps |= parities == parities[first]
        return tiles.compress(keeps, axis=0)

    def bounds(self, numberings: Array) -> Array:
        """For each numbering, a lower bound from its Manhattan distance."""
        steps = self._steps[np.arange(numberings.shape[1]), numberings.astype(np.intp) - 1]
        moves: Array = -(-(steps * (numberings > 0)).sum(axis=1) // self._steps_per_move)
        return moves

    def matched(self, board: TileBoard) -> Matching:
        """The solvable numbering in which tiles are nearest to their homes, or nearly that."""
        pattern = self._goal.pattern
        # Of equal totals, that of short ways is preferred: its tiles need not pass each other.
        costs = self._steps * board.cells * self._steps.max() ** 2 + self._steps**2
        tiles, classes = np.zeros(board.cells, np.intp), self._cells_by_class(board)
        for cells, homes in zip(classes, self._cells_by_class(pattern), strict=True):
            tiles[cells] = homes[least_cost_matching(costs[np.ix_(cells, homes)])] + 1
        bound = int(self.bounds(tiles[None])[0])
        if not self._goal.has_alike_pair:  # so only the blank's home can mend the parity
            for number, ordinary in enumerate(self.ordinary):
                for only in self.solvable(board, number):
                    return Matching(ordinary, _with(board, only), bound)
        used = set(tiles.tolist())
        ordinary = next(rules for rules in self.ordinary if {*rules.solved_board().tiles} == used)
        if not ordinary.is_solvable(_with(board, tiles)):
            pairs = np.array([pair for cells in classes for pair in combinations(cells, 2)])
            homes = tiles[pairs] - 1
            added = (costs[pairs, homes[:, ::-1]] - costs[pairs, homes]).sum(axis=1)
            pair = pairs[added.argmin()]
            tiles[pair] = tiles[pair[::-1]]
        return Matching(ordinary, _with(board, tiles), bound)


def _with(board: TileBoard, tiles: Array) -> TileBoard:
    return board._replace(tiles=tuple(tiles.tolist()))


@cache
def _orders(count: int) -> tuple[Array, Array]:
    """Every order of so many things, a row each, and whether each is odd."""
    orders = list(permutations(range(count)))
    return np.array(orders, np.intp), np.array(list(map(is_odd, orders)))
