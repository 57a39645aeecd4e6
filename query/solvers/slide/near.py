"""A search from both ends in plain Python, which solves an easy board before NumPy could load.

It gives the line that the search over tables would: the first of the shortest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter

from ....data.notation import MULTI
from ....data.slide.moves import length_of
from ....data.slide.runs import run_cells, runs_of_shape
from ....data.table_spec import TableSpec
from ...answer import OPTIMAL, UNPROVEN
from ..solver import Result

Tiles = tuple[int, ...]
Layer = dict[Tiles, tuple[int, ...]]  # each board at one distance, and the first line to it

#: What an answer says of itself, whichever search found it.
SOURCE = "table+search"
#: A side goes a layer further while it has met fewer boards than this. On a 4x4 the two sides
#: then span 19 single moves, or 12 runs, in about 10 ms.
_SIDE_BOARDS = 1500
#: Tiles that are further from home than this in all are seldom within that span.
_MAX_DISPLACEMENT = 24
#: Meeting this many boards takes as long as loading the tables, which are faster from then on.
_BOARDS_PER_LOAD = 300_000


class NearSearch:
    """Bidirectional breadth-first search, for the boards near one stored goal."""

    def __init__(self, table: TableSpec) -> None:
        self._goal = table.goal
        self._boards_met = 0
        runs = runs_of_shape(*table.goal.size)
        moves = runs if table.metric == MULTI else [run for run in runs if length_of(run) == 1]
        self._moves = [dict(self._shifts(blank, moves)) for blank in range(table.goal.cells)]
        self._distances: dict[Tiles, int] = {}

    def _shifts(
        self, blank: int, moves: list[int]
    ) -> Iterator[tuple[int, Callable[[Tiles], Tiles]]]:
        """Each legal move from a cell, with the function that makes it."""
        for move in moves:
            if path := run_cells(self._goal.rows, self._goal.columns, blank, move):
                sources = dict(pairwise([*path, blank]))
                yield move, itemgetter(*(sources.get(c, c) for c in range(len(self._goal.tiles))))

    def _layers(self, start: Tiles) -> Iterator[Layer]:
        """The boards at each distance from one, in the order of their lines."""
        layer: Layer = {start: ()}
        seen = {start}
        yield layer
        while layer and len(seen) < _SIDE_BOARDS:
            older, layer = layer, {}
            for tiles, line in older.items():
                for move, shift in self._moves[tiles.index(0)].items():
                    if (after := shift(tiles)) not in seen:
                        seen.add(after)
                        layer[after] = (*line, move)
            self._boards_met += len(layer)
            yield layer

    def _manhattan(self, tiles: Sequence[int]) -> int:
        """A board's Manhattan distance."""
        total = 0
        for home, tile in enumerate(self._goal.tiles):
            if tile:
                row, column = divmod(tiles.index(tile), self._goal.columns)
                home_row, home_column = divmod(home, self._goal.columns)
                total += abs(row - home_row) + abs(column - home_column)
        return total

    def _line_home(self, tiles: Tiles) -> Iterator[int]:
        """The first shortest line from a board whose distance is known."""
        for left in reversed(range(self._distances[tiles])):
            for move, shift in self._moves[tiles.index(0)].items():
                if self._distances.get(after := shift(tiles)) == left:
                    tiles = after
                    yield move
                    break

    def solve(self, tiles: Sequence[int], longest: int | None) -> Result | None:
        """A board's line, or a bound above `longest`; None if the tables are the better way."""
        if self._boards_met > _BOARDS_PER_LOAD or self._manhattan(tiles) > _MAX_DISPLACEMENT:
            return None
        if not self._distances:
            layers = enumerate(self._layers(self._goal.tiles))
            self._distances = {board: distance for distance, layer in layers for board in layer}
        radius = next(reversed(self._distances.values()))
        for depth, layer in enumerate(self._layers(tuple(tiles))):
            for board, opening in layer.items():
                if board in self._distances:
                    line = [*opening, *self._line_home(board)]
                    return Result(OPTIMAL, SOURCE, len(line), line)
            if longest is not None and depth + radius >= longest:
                return Result(UNPROVEN, SOURCE, lower_bound=depth + radius + 1)
        return None


@lru_cache(maxsize=16)
def near_search(table: TableSpec) -> NearSearch:
    """The search for a table's goal and metric. It keeps the goal's side between boards."""
    return NearSearch(table)
