"""The results of peg positions whose jumps are known, from a table or a kernel."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ....data.peg.shape import Chain, PegBoard, Shape
from ....data.peg.table_index import NO_FINISH
from ...answer import OPTIMAL, UNSOLVABLE
from ..solver import Result
from .game import Game, may_leave_one
from .table import PegTable


def unsolvable(game: Game, source: str) -> Result:
    """The result of a position that can't reach the finish, which its class may already show."""
    return Result(UNSOLVABLE, source if may_leave_one(game) else "parity")


@cache
def _without_line(source: str, jumps: int, pegs: int) -> Result:
    return Result(OPTIMAL, source, jumps, leftover=pegs)


def result_of_jumps(
    source: str,
    shape: Shape,
    finish: int,
    pegs: int,
    jumps: int | None,
    line: Sequence[Chain] | None,
) -> Result:
    """The result of a position whose optimal line has so many jumps; None if there is no line."""
    if jumps is None:
        return unsolvable(Game.of(PegBoard(shape, pegs), finish), source)
    pegs_left = pegs.bit_count() - jumps
    if line is None:
        return _without_line(source, jumps, pegs_left)
    return Result(OPTIMAL, source, jumps, line, leftover=pegs_left)


def table_results(table: PegTable, positions: Sequence[int], moves: bool) -> list[Result]:
    """The results that a table gives, where a move is a jump."""
    shape, finish = table.layout.shape, table.layout.finish
    if moves:
        lines = table.lines(positions)
        lengths = [None if line is None else len(line) for line in lines]
    else:
        lines = [None] * len(positions)
        lengths = [
            None if finish and left == NO_FINISH else pegs.bit_count() - left
            for pegs, left in zip(positions, table.pegs_left(positions), strict=True)
        ]
    return [
        result_of_jumps("table", shape, finish, pegs, length, line)
        for pegs, length, line in zip(positions, lengths, lines, strict=True)
    ]
