"""The square, for the searches that work for every size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ....data.notation import SINGLE, Move
from ....data.square.moves import Shift, line_cells, line_length, shifts, shorter_way
from ....data.tiles.board import Size
from ..tiles.beam import Start
from ..tiles.deepening import Deepening
from ..tiles.space import MoveList, Permutation, Space
from .constructive import constructive_stages
from .goal_filter import GoalFilter
from .scoring import LEARNED_COST, beam_start, is_learned, rules_for, shipped_rules
from .tableless_search import TablelessSearch


class SquareSpace(Space):
    """Squares of one shape."""

    first_width = 8

    def __init__(self, size: Size, metric: str) -> None:
        super().__init__(size, metric)
        self.moves = shifts(size, metric)
        self.move_cost = LEARNED_COST if is_learned(size, metric) else 1
        self._filter = GoalFilter(size, metric)

    def order_of(self, tiles: Sequence[int], goal: Sequence[int]) -> Permutation:
        homes = {tile: cell for cell, tile in enumerate(goal)}
        return [homes[tile] for tile in tiles]

    def after(self, order: Permutation, line: Iterable[Move]) -> Permutation:
        order = list(order)
        for move in line:
            cells = line_cells(self.size, move.line)
            tiles = order[cells]
            order[cells] = tiles[-move.steps :] + tiles[: -move.steps]
        return order

    def inverse(self, move: Move) -> Move:
        return Shift(move.line, line_length(self.size, move.line) - move.steps)

    def tidied(self, line: Iterable[Move]) -> MoveList:
        # Parallel moves commute, so each stretch of them comes to one shift for each line.
        stretches: list[tuple[bool, dict[int, int]]] = []
        for move in line:
            is_row = move.line < self.size[0]
            if not stretches or stretches[-1][0] != is_row:
                stretches.append((is_row, {}))
            turned = stretches[-1][1]
            steps = (turned.pop(move.line, 0) + move.steps) % line_length(self.size, move.line)
            if steps:
                turned[move.line] = steps
            elif not turned:
                stretches.pop()
        merged = [Shift(*shift) for _, turned in stretches for shift in turned.items()]
        if self.metric != SINGLE:
            return merged
        singles: MoveList = []
        for move in merged:
            steps, one_step = shorter_way(self.size, move), Shift(move.line, 1)
            singles += [one_step if steps > 0 else self.inverse(one_step)] * abs(steps)
        return singles

    def constructive_stages(self, order: Permutation) -> Iterator[Sequence[Move]]:
        return constructive_stages(self.size, self.metric, order)

    def beam_start(self, order: Permutation) -> Start:
        if self.weights is None:
            return beam_start(shipped_rules(self.size, self.metric), self.size, order)
        return beam_start(rules_for(self.size, self.metric, self.weights), self.size, order)

    def deepening(self, *orders: Permutation) -> Deepening:
        return TablelessSearch(self, orders, self._filter)
