"""Solve any solvable square a row at a time, by cycling three tiles at once.

Shifting a column and a row, and then both back, cycles three tiles and leaves the others alone.
The result is far from the shortest, but it is quick and can't fail.
"""

from __future__ import annotations

from collections.abc import Iterator

from ....data.notation import SINGLE
from ....data.square.moves import Shift, line_cells, line_length
from ....data.tiles.board import Size, is_odd
from ..tiles.space import Permutation

#: A move that restores a row must save more than this many moves of single tiles. Less than
#: that happens by chance on a random board.
_WORTH_RESTORING = 3


class _Construction:
    """A board that is being solved constructively, and its moves since the last stage."""

    def __init__(self, size: Size, metric: str, order: Permutation) -> None:
        self.size, self.metric, self.order = size, metric, list(order)
        self.rows, self.columns = size
        self.moves: list[Shift] = []

    def shift(self, line: int, steps: int) -> None:
        """Shift a line by any number of steps, either way."""
        if steps := steps % line_length(self.size, line):
            cells = line_cells(self.size, line)
            tiles = self.order[cells]
            self.order[cells] = tiles[-steps:] + tiles[:-steps]
            self.moves.append(Shift(line, steps))

    def shift_column(self, column: int, steps: int) -> None:
        self.shift(self.rows + column, steps)

    def restore(self, row: int, steps: int) -> None:
        """Shift an unsolved row back, if it was so near to home that this is worth the moves."""
        tiles = self.order[line_cells(self.size, row)]

        def moves_apart(offset: int) -> int:
            places = min(offset % self.columns, -offset % self.columns)
            return places if self.metric == SINGLE else min(places, 1)

        def distance(steps: int) -> int:
            return sum(moves_apart(column + steps - tile) for column, tile in enumerate(tiles))

        if distance(0) - distance(steps) > _WORTH_RESTORING * moves_apart(steps):
            self.shift(row, steps)

    def place(self, tile: int) -> None:
        """Bring a tile home, above the last row. Only the rows below its home are disturbed."""
        home_row, home_column = divmod(tile, self.columns)
        row, column = divmod(self.order.index(tile), self.columns)
        if row == home_row:  # the tile is lowered into the next row, and its home after it
            self.shift_column(column, 1)
            self.shift_column(home_column, 1)
            self.shift(row + 1, home_column - column)
            self.shift_column(column, -1)
            self.shift_column(home_column, -1)
            self.restore(row + 1, column - home_column)
            return
        aside = int(column == home_column)  # the tile must stay while its home comes down
        self.shift(row, aside)
        self.shift_column(home_column, row - home_row)
        self.shift(row, home_column - column - aside)
        self.shift_column(home_column, home_row - row)
        self.restore(row, column - home_column)

    def cycle_in_last_row(self, target: int, source: int, third: int) -> None:
        """Cycle the tiles of three columns: `source` to `target` to `third` to `source`."""
        last = self.rows - 1
        self.shift_column(third, -1)  # the third tile goes up, and across to above the source
        self.shift(last - 1, source - third)
        self.shift_column(source, 1)
        self.shift(last, source - target)
        self.shift_column(source, -1)
        self.shift(last, target - source)
        self.shift(last - 1, third - source)
        self.shift_column(third, 1)

    def solve_last_row(self) -> None:
        """Sort the last row. If it needs an odd permutation, its length must be even."""
        first = len(self.order) - self.columns
        self.shift(self.rows - 1, int(is_odd(self.order)))
        for target in range(self.columns):
            homes = [tile - first for tile in self.order[first:]]
            if homes[target] != target:
                source = homes.index(target)
                astray = [column for column, home in enumerate(homes) if home != column]
                third = homes[target] if homes[target] != source else None
                if third is None:  # two tiles want each other's place, so another pair does too
                    third = next(column for column in astray if column not in (target, source))
                self.cycle_in_last_row(target, source, third)


def _stages(size: Size, metric: str, order: Permutation) -> Iterator[list[Shift]]:
    hand = _Construction(size, metric, order)
    for row in range(hand.rows - 1):
        for tile in range(row * hand.columns, (row + 1) * hand.columns):
            if hand.order[tile] != tile:
                hand.place(tile)
        yield hand.moves
        hand.moves = []
    hand.solve_last_row()
    yield hand.moves


def constructive_stages(size: Size, metric: str, order: Permutation) -> Iterator[list[Shift]]:
    """The shifts that solve a solvable board, a row or column at a time."""
    rows, columns = size
    # The last line is dear, so it had better be short. But only an even one can mend the parity.
    if (columns % 2, columns) <= (rows % 2, rows):
        yield from _stages(size, metric, order)
        return
    cells = [row * columns + column for column in range(columns) for row in range(rows)]
    transposed = [order[cell] % columns * rows + order[cell] // columns for cell in cells]
    for stage in _stages((columns, rows), metric, transposed):
        yield [Shift((line + rows) % (rows + columns), steps) for line, steps in stage]
