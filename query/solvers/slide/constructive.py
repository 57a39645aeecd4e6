"""Solve any solvable sliding board the way that people do: one outer row or column at a time.

Each line is taken from the end of the unsolved rectangle that is farther from the blank's home,
until a 2x2 is left. The result is several times too long, but it is quick and can't fail.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from ....data.slide.moves import neighbours
from ....data.tiles.board import Size
from ..tiles.space import Permutation

Cells = tuple[int, ...]


def outer_lines(size: Size, home: int) -> Iterator[tuple[Sequence[int], int]]:
    """The cells of each line in turn, with what a step inwards from it adds to a cell."""
    width = size[1]
    home_row, home_column = divmod(home, width)
    rows, columns = range(size[0]), range(width)

    def far_end_first(lines: range, home_line: int) -> range:
        return lines if abs(lines[0] - home_line) >= abs(lines[-1] - home_line) else lines[::-1]

    while len(rows) > 2 or len(columns) > 2:
        rows, columns = far_end_first(rows, home_row), far_end_first(columns, home_column)
        if len(rows) >= len(columns):
            yield [rows[0] * width + column for column in columns], rows.step * width
            rows = rows[1:]
        else:
            yield [row * width + columns[0] for row in rows], columns.step
            columns = columns[1:]


@lru_cache(maxsize=4096)
def _shuffle(size: Size, window: Cells, start: Cells, end: Cells) -> Cells:
    """The shortest path of the blank, within a window, that takes some tiles from start to end.

    `start` has the blank's cell last. So has `end`, unless the blank may finish anywhere.
    """
    near = neighbours(*size)
    paths: dict[Cells, Cells] = {start: ()}
    queue = deque([start])
    while (state := queue.popleft())[: len(end)] != end:
        *tiles, blank = state
        for cell in near[blank]:
            after = (*(blank if tile == cell else tile for tile in tiles), cell)
            if cell in window and after not in paths:
                paths[after] = (*paths[state], cell)
                queue.append(after)
    return paths[state]


class _Construction:
    """A board that is being solved constructively, and its moves since the last stage."""

    def __init__(self, size: Size, order: Permutation) -> None:
        self.size, self.near = size, neighbours(*size)
        self.order, self.blank = list(order), order.index(len(order))
        self.fixed = {-1}  # the cells that the blank keeps out of, and what lies beyond the edge
        self.moves: list[int] = []

    def walk(self, path: Sequence[int]) -> None:
        """Take the blank through some cells."""
        order, blank = self.order, self.blank
        for cell in path:
            self.moves.append(self.near[blank].index(cell))
            order[blank], order[cell] = order[cell], order[blank]
            blank = cell
        self.blank = blank

    def fetch_blank(self, targets: Container[int], around: int) -> None:
        """Take the blank to the nearest of some cells, without passing through `around`."""
        came_from = {self.blank: -1, around: -1}
        queue = deque([self.blank])
        while (cell := queue.popleft()) not in targets:
            for other in self.near[cell]:
                if other not in came_from and other not in self.fixed:
                    came_from[other] = cell
                    queue.append(other)
        path = []
        while cell != self.blank:
            path.append(cell)
            cell = came_from[cell]
        self.walk(path[::-1])

    def bring(self, tile: int, target: int) -> None:
        """Take a tile to a cell, by whichever step towards it the blank can prepare soonest."""
        columns = self.size[1]
        target_row, target_column = divmod(target, columns)
        cell = self.order.index(tile)
        while cell != target:
            row, column = divmod(cell, columns)
            up, down, left, right = self.near[cell]
            nearer = set()
            if row != target_row:
                nearer.add(up if row > target_row else down)
            if column != target_column:
                nearer.add(left if column > target_column else right)
            self.fetch_blank(nearer, around=cell)
            reached = self.blank
            self.walk([cell])
            cell = reached

    def settle(self, tiles: Cells, window: Cells, end: Cells) -> None:
        """Take tiles that are in a window, like the blank, to the cells `end`."""
        start = (*map(self.order.index, tiles), self.blank)
        self.walk(_shuffle(self.size, window, start, end))

    def solve_line(self, cells: Sequence[int], inwards: int) -> None:
        """Bring the tiles of an outer line home, and fix them there."""
        *others, last = cells
        for home in others:
            self.bring(home, home)
            self.fixed.add(home)
        if self.order[last] != last:
            # The last cell is a dead end, so its tile goes in together with the one before it.
            pair = others[-1], last
            window = tuple(cell + depth * inwards for cell in pair for depth in range(3))
            self.bring(last, last + inwards)
            self.fetch_blank(window, around=last + inwards)
            self.settle(pair, window, pair)
        self.fixed.add(last)


def constructive_stages(size: Size, order: Permutation) -> Iterator[list[int]]:
    """The steps of the blank that solve a solvable board, a row or column at a time."""
    hand = _Construction(size, order)
    [home] = set(range(len(order))) - set(order)
    for cells, inwards in outer_lines(size, home):
        hand.solve_line(cells, inwards)
        yield hand.moves
        hand.moves = []
    window = tuple(cell for cell in range(len(order)) if cell not in hand.fixed)
    tiles = tuple(cell for cell in window if cell != home)
    hand.settle(tiles, window, tiles)
    yield hand.moves
