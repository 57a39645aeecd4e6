"""A metric's moves as rearrangements of cells, which is all that a full table knows of a puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, cast

from ..notation import Move
from ..registry import make_rules
from ..storage.spec import TableSpec
from .board import TileBoard
from .puzzle import TilePuzzle


class MoveTable(NamedTuple):
    """The moves of one full table. A move's number is its bit in the table's sets of best moves."""

    rules: TilePuzzle
    moves: Sequence[Move]
    #: [the cell of stored tile 0][move]: where each cell's tile comes from; None if it is illegal.
    sources: list[list[tuple[int, ...] | None]]

    @property
    def set_bytes(self) -> int:
        """The bytes that a set of these moves takes."""
        return (len(self.moves) + 7) // 8


@cache
def move_table(table: TableSpec) -> MoveTable:
    """The moves of a table, learned by playing each one with tile 0 in each cell."""
    rules = cast(TilePuzzle, make_rules(table.puzzle, {"metric": table.metric}))
    moves, sources = rules.move_set(table.goal.size), []
    for cell in range(table.goal.cells):
        board = TileBoard(
            table.goal.rows,
            table.goal.columns,
            (*range(1, cell + 1), 0, *range(cell + 1, table.goal.cells)),
        )
        legal = {
            move: tuple(map(board.tiles.index, rules.apply(board, move).tiles))
            for move in rules.moves(board)
        }
        sources.append([legal.get(move) for move in moves])
    return MoveTable(rules, moves, sources)
