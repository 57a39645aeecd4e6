"""The sliding puzzles, for the searches that work for every size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ....data.notation import SINGLE, Move
from ....data.slide.moves import direction_of, length_of, run, stride
from ....data.storage.schema import Manifest
from ....data.storage.store import Snapshot
from ....data.table_spec import TableSpec
from ....data.tiles.board import Size
from ..tiles.beam import Start
from ..tiles.deepening import Deepening
from ..tiles.space import MoveList, PatternDatabase, Permutation, Space
from .constructive import constructive_stages
from .pattern_search import PatternSearch
from .scoring import beam_start, rules_for, shipped_rules
from .tableless_search import TablelessSearch
from .three_cycles import cycle_home

#: With a larger part of the tiles astray, cycling them home is slow, and no shorter.
_NEARLY_SOLVED = 1 / 2


class SlideSpace(Space):
    """Sliding boards of one shape, with the blank's home in any cell."""

    def __init__(self, size: Size, metric: str) -> None:
        super().__init__(size, metric)
        self.moves = range(4 * max(size))
        # A blank that goes by single steps is on one colour in each layer. On a long board, a beam
        # stalls without a board for most such cells; on a square one, a third of them will do.
        # A blank that can go any distance is not so easily trapped.
        by_steps = min(size[0] * size[1] // 2, max(size) ** 2 // 6 + 1)
        self.first_width = by_steps if metric == SINGLE else 2 * min(size)
        self.restarts_beams = metric == SINGLE or min(size) == 2  # which has too few three-cycles

    def order_of(self, tiles: Sequence[int], goal: Sequence[int]) -> Permutation:
        homes = {tile: cell for cell, tile in enumerate(goal)} | {0: len(goal)}
        return [homes[tile] for tile in tiles]

    def after(self, order: Permutation, line: Iterable[Move]) -> Permutation:
        order, blank = list(order), order.index(len(order))
        strides = [stride(self.size[1], direction) for direction in range(4)]
        for move in line:
            step = strides[direction_of(move)]
            for _ in range(length_of(move)):
                order[blank] = order[blank + step]
                blank += step
        order[blank] = len(order)
        return order

    def inverse(self, move: Move) -> Move:
        return move ^ 1

    def tidied(self, line: Iterable[Move]) -> MoveList:
        runs: list[tuple[int, int]] = []  # each an axis, and how far down or right the blank goes
        for move in line:
            axis, is_forwards = divmod(direction_of(move), 2)
            length = length_of(move) if is_forwards else -length_of(move)
            if runs and runs[-1][0] == axis:
                length += runs.pop()[1]
            if length:
                runs.append((axis, length))
        if self.metric == SINGLE:
            return [2 * axis + (length > 0) for axis, length in runs for _ in range(abs(length))]
        return [run(2 * axis + (length > 0), abs(length)) for axis, length in runs]

    def constructive_stages(self, order: Permutation) -> Iterator[Sequence[Move]]:
        return constructive_stages(self.size, order)

    def finish(self, order: Permutation) -> MoveList:
        astray = sum(home != cell for cell, home in enumerate(order))
        if self.metric == SINGLE or astray > _NEARLY_SOLVED * len(order):
            return super().finish(order)
        steps = cycle_home(self.size, order)
        return self.tidied(steps + super().finish(self.after(order, steps)))

    def beam_start(self, order: Permutation) -> Start:
        if self.weights is None:
            return beam_start(shipped_rules(self.size, self.metric), self.size, order)
        return beam_start(rules_for(self.size, self.metric, self.weights), self.size, order)

    def deepening(self, *orders: Permutation) -> Deepening:
        return TablelessSearch(self, orders)

    @staticmethod
    def read_patterns(table: TableSpec, stored: Snapshot, manifest: Manifest) -> PatternDatabase:
        return PatternSearch(table, stored, manifest)
