"""A table of every position of a shape, in memory, on the light path."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from operator import itemgetter

from ....data.notation import Move
from ....data.puzzle import Value
from ....data.runtime.budget import Budget
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from ....data.tiles.board import TileBoard
from ....data.tiles.goal import Frame
from ....data.tiles.move_table import finished_positions, move_table
from ....data.tiles.puzzle import TilePuzzle
from ....data.tiles.ranks import multiset_rank, multiset_unrank, rank, unrank
from ...answer import OPTIMAL
from ...settings import Settings
from ..solver import Result, Solver

#: The most lines that a table keeps: 4 MB of them, which are the 8-puzzle's last 16 moves.
_MOST_KEPT_LINES = 12_000


class FullTable:
    """Answers for solvable boards, given as stored tiles, in stored moves."""

    PARTS = ("distances", "best_moves")

    @classmethod
    def read(cls, table: TableSpec, stored: Snapshot, manifest: Manifest) -> FullTable:
        """A table of the database."""
        distances, best_sets = (stored.read(manifest, part) for part in cls.PARTS)
        return cls(table, distances, best_sets, manifest.histogram)

    def __init__(
        self, table: TableSpec, distances: bytes, best_sets: bytes, histogram: list[int]
    ) -> None:
        self.spec, self.move_table = table, move_table(table)
        #: The positions at distance 0. Every other is an arrangement of the same tiles.
        self.finished = finished_positions(table)
        self._are_distinct = len(set(self.finished[0])) == table.goal.cells
        #: A position's index in `distances`: its place among them in dictionary order.
        self.rank = rank if self._are_distinct else multiset_rank
        self.distances, self.best_sets = distances, best_sets
        self._set_bytes = self.move_table.set_bytes
        #: [the cell of tile 0][move]: the function that gives the tiles after a legal move.
        self._players = [
            {number: itemgetter(*cells) for number, cells in enumerate(moves) if cells}
            for moves in self.move_table.sources
        ]
        #: The lines found so far for the boards within `_near` moves, in which every line ends.
        self._kept_lines: dict[tuple[int, ...], list[Move]] = {}
        within = accumulate(histogram)
        self._near = sum(boards <= _MOST_KEPT_LINES for boards in within) - 1

    def position(self, place: int) -> list[int]:
        """The position of a rank."""
        tiles = self.finished[0]
        return unrank(place, len(tiles)) if self._are_distinct else multiset_unrank(place, tiles)

    def _best_set(self, place: int) -> int:
        """The numbers of the best moves of the board of this rank, as bits."""
        width = self._set_bytes
        if width == 1:
            return self.best_sets[place]
        return int.from_bytes(self.best_sets[place * width : (place + 1) * width], "little")

    def _best_numbers(self, place: int) -> list[int]:
        best = self._best_set(place)
        return [number for number in range(best.bit_length()) if best >> number & 1]

    def _after(self, tiles: list[int], number: int) -> list[int]:
        return list(self._players[tiles.index(0)][number](tiles))

    def _walk(self, tiles: tuple[int, ...], length: int) -> tuple[list[Move], tuple[int, ...]]:
        """So many moves, each the first of the best, and the tiles after them."""
        line = []
        for _ in range(length):
            best = self._best_set(self.rank(tiles))
            lowest = (best & -best).bit_length() - 1
            line.append(self.move_table.moves[lowest])
            tiles = self._players[tiles.index(0)][lowest](tiles)
        return line, tiles

    def look_up(self, tiles: list[int], moves: bool) -> Result:
        """A board's result. Its line takes the first best move at each step."""
        distance = self.distances[self.rank(tiles)]
        if not moves:
            return Result(OPTIMAL, "table", distance)
        ending_length = min(distance, self._near)
        opening, near = self._walk(tuple(tiles), distance - ending_length)
        if near not in self._kept_lines:
            self._kept_lines[near], _ = self._walk(near, ending_length)
        return Result(OPTIMAL, "table", distance, opening + self._kept_lines[near])

    def best_moves(self, tiles: list[int]) -> list[Move]:
        """The moves that lead one nearer to the goal."""
        return [self.move_table.moves[number] for number in self._best_numbers(self.rank(tiles))]

    @cached_property
    def _counts(self) -> memoryview:
        """The number of solutions of each rank, or 0 until it is first needed."""
        return memoryview(bytearray(8 * len(self.distances))).cast("Q")

    def count_solutions(self, tiles: list[int]) -> int:
        """The number of optimal lines: the sum over the best moves, and 1 at the goal."""
        place = self.rank(tiles)
        if not self._counts[place]:
            nearer = [self._after(tiles, number) for number in self._best_numbers(place)]
            self._counts[place] = sum(map(self.count_solutions, nearer)) if nearer else 1
        return self._counts[place]


class FullTableSolver(Solver[TileBoard]):
    """Solvable boards of the shape of a full table."""

    def __init__(self, puzzle: TilePuzzle, settings: Settings, table: FullTable) -> None:
        super().__init__(puzzle, settings)
        self._table, size = table, table.spec.goal.size
        self._frame, self._move_set = puzzle.frame(size), puzzle.move_set(size)

    def solve_all(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        found = [self._table.look_up(self._frame.stored(board.tiles), moves) for board in boards]
        return [restored(result, self._frame) for result in found]

    def best_moves(self, board: TileBoard, value: Value, budget: Budget) -> list[Move]:
        best = self._frame.restored_line(self._table.best_moves(self._frame.stored(board.tiles)))
        return [move for move in self._move_set if move in best]

    def count_solutions(self, board: TileBoard, value: Value, budget: Budget) -> int:
        return self._table.count_solutions(self._frame.stored(board.tiles))


def restored(result: Result, frame: Frame) -> Result:
    """A result for a stored board, with its line as moves on the user's board."""
    return result._replace(line=frame.restored_line(result.line)) if result.line else result
