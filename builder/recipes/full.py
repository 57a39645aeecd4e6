"""Full tables: a breadth-first search from the goal over every position, in any metric."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ...data.notation import SINGLE
from ...data.runtime.arrays import Array
from ...data.runtime.pieces import spans
from ...data.runtime.progress import Progress
from ...data.table_spec import TableSpec
from ...data.tiles.arrays import move_arrays, rearranged
from ...data.tiles.goal import spelled
from ...data.tiles.move_table import finished_positions, move_table
from ...data.tiles.positions import positions_like
from ...data.tiles.ranks import UNREACHABLE, multiset_rank
from ..recipe import Content, Needs, Parts, Recipe, Row

_BATCH = 1 << 15  # boards at a time, so that the arrays of one step stay in the processor's cache


class FullTableRecipe(Recipe):
    """For each position, by rank: a byte of distance, and the set of its best moves."""

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        super().__init__(table, given)
        self._moves = move_table(table)
        self._sources, self._is_legal = move_arrays(self._moves)
        self._set_type = np.dtype(f"<u{self._moves.set_bytes}")
        finished = finished_positions(table)
        self._positions = positions_like(finished[0])
        self._size = self._positions.size
        self._goal_ranks = sorted(map(multiset_rank, finished))
        self.parameters["goal"] = spelled(table.goal)

    def needs(self) -> Needs:
        row_bytes = 18 if self.table.has_rows else 4  # measured, for each position
        return Needs(memory=(100 << 20) + 50 * self._size, disk=(1 << 20) + row_bytes * self._size)

    def _steps(self, boards: Array, chosen: Array) -> Iterator[tuple[int, Array, Array]]:
        """For each move: the ranks among `chosen` that allow it, and the ranks after it."""
        for span in spans(len(chosen), _BATCH):
            batch = boards[chosen[span]]
            anchors = batch.argmin(axis=1)
            for move in range(len(self._moves.moves)):
                rows = np.flatnonzero(self._is_legal[anchors, move])
                after = rearranged(batch[rows], self._sources[:, move].take(anchors[rows], axis=0))
                yield move, chosen[span][rows], self._positions.ranks(after)

    def make(self, jobs: int, progress: Progress) -> Content:
        rules, moves, _ = self._moves
        undoing = [moves.index(rules.inverse(self.table.goal.size, move)) for move in moves]
        boards = self._positions.every()
        distances = np.full(self._size, UNREACHABLE, np.uint8)
        best_moves = np.zeros(self._size, self._set_type)
        distances[self._goal_ranks] = 0
        histogram: list[int] = []
        with progress.bar(self.table.name, None, "boards") as advance:
            while len(layer := np.flatnonzero(distances == len(histogram))):
                histogram.append(len(layer))
                for move, _, reached in self._steps(boards, layer):
                    farther = reached[distances[reached] >= len(histogram)]
                    distances[farther] = len(histogram)
                    best_moves[farther] |= 1 << undoing[move]
                advance(len(layer))
        parts = {"distances": distances, "best_moves": best_moves.view(np.uint8)}
        return Content(sum(histogram), histogram, parts)

    def fault(self, stored: Content, jobs: int, progress: Progress) -> str | None:
        distances, best_moves = stored.parts["distances"], stored.parts["best_moves"]
        if (len(distances), len(best_moves)) != (self._size, self._size * self._moves.set_bytes):
            return "its size is wrong"
        if np.flatnonzero(distances == 0).tolist() != self._goal_ranks:
            return "the boards at distance 0 are not the finished ones"
        boards = self._positions.every()
        held = np.flatnonzero(distances != UNREACHABLE)
        nearer = np.zeros(self._size, self._set_type)
        for move, sources, reached in self._steps(boards, held):
            change = distances[reached].astype(np.int16) - distances[sources]
            if (np.abs(change) > 1).any():
                return "a board is missing, or more than one move from its neighbour"
            nearer[sources[change == -1]] |= 1 << move
        if np.count_nonzero(nearer) != len(held) - len(self._goal_ranks):
            return "a board has no neighbour nearer to the goal"
        if not np.array_equal(nearer.view(np.uint8), best_moves):
            return "a board's best moves are wrong"
        if (stored.entries, stored.histogram) != (len(held), np.bincount(distances[held]).tolist()):
            return "its counts are wrong"
        return None

    def _set_names(self, sets: Array) -> tuple[Array, Array]:
        """For each set of moves, the name of its first move, and the names of all of them."""
        rules, moves, _ = self._moves
        names = [rules.notation.write(self.table.goal, move) for move in moves]
        gap = "" if (self.table.puzzle, self.table.metric) == ("slide", SINGLE) else " "
        distinct, places = np.unique(sets, return_inverse=True)
        listed = [[name for n, name in enumerate(names) if bits >> n & 1] for bits in distinct]
        first = np.array([some[0] if some else None for some in listed], object)
        return first[places], np.array(list(map(gap.join, listed)), object)[places]

    def rows(self, parts: Parts) -> Iterator[list[Row]]:
        cells = self.table.goal.cells
        boards = self._positions.every()
        held = np.flatnonzero(parts["distances"] != UNREACHABLE)
        for span in spans(len(held), _BATCH):
            batch = held[span]
            digits = boards[batch].astype(np.uint32) + ord("0") + min(self.table.goal.tiles)
            names = self._set_names(parts["best_moves"].view(self._set_type)[batch])
            columns = (digits.view(f"U{cells}")[:, 0], parts["distances"][batch], *names)
            yield list(zip(*(column.tolist() for column in columns), strict=True))


RECIPE = FullTableRecipe
