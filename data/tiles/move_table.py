"""A metric's moves as rearrangements of cells, which is all that a full table knows of a puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from ..notation import Move
from ..registry import make_rules
from ..table_spec import TableSpec
from .goal import goal_like
from .puzzle import TilePuzzle


class MoveTable(NamedTuple):
    """The moves of one full table. A move's number is its bit in the table's sets of best moves."""

    rules: TilePuzzle
    moves: Sequence[Move]
    #: [the cell of stored tile 0][move]: where each cell's tile comes from; None if it is illegal.
    sources: list[list[tuple[int, ...] | None]]

    @property
    def set_bytes(self) -> int:
        """The bytes that a set of these moves takes: 1, 2 or 4."""
        return next(width for width in (1, 2, 4) if len(self.moves) <= 8 * width)


@lru_cache(maxsize=256)
def move_table(table: TableSpec) -> MoveTable:
    """The moves of a table, learned by playing each one with tile 0 in each cell."""
    rules = cast(TilePuzzle, make_rules(table.puzzle, {"metric": table.metric}))
    moves = rules.move_set(table.goal.size)
    legal = (rules.sources(table.goal.size, cell) for cell in range(table.goal.cells))
    return MoveTable(rules, moves, [list(map(sources.get, moves)) for sources in legal])


def finished_positions(table: TableSpec) -> list[tuple[int, ...]]:
    """The positions at distance 0 in a full table: one, unless the blank may end in any `?`."""
    goal = goal_like(table.goal, move_table(table).rules.has_blank)
    return [tuple(goal.frame.stored(board.tiles)) for board in goal.boards]
