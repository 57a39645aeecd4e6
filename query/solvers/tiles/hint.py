"""Make the results of a hint agree, where a limit has left some of them unproven.

Every move can be undone, so a board and an option are never more than one move apart: a line or a
bound for either is also one for the other.
"""

from __future__ import annotations

from collections.abc import Mapping

from ....data.notation import Move
from ...answer import OPTIMAL, UNPROVEN
from ..analysis import Detour
from ..solver import Result
from .space import MoveList, Space

#: A move that is put before a line is tidied with so many of its moves. All would take too long.
_TIDIED_MOVES = 50


def way_back(space: Space, move: Move, line: MoveList) -> Detour:
    """A solution for the board after a move, from the solution `line` for the board before it."""
    if line[:1] == [move]:
        return Detour([], line, 1)
    return Detour(space.tidied([space.inverse(move), *line[:_TIDIED_MOVES]]), line, _TIDIED_MOVES)


def _bound(result: Result) -> int:
    """A result's lower bound, which is its distance if it is optimal."""
    return (result.distance if result.status == OPTIMAL else result.lower_bound) or 0


def _with(result: Result, line: MoveList | Detour, bound: int) -> Result:
    """A result with another line and bound. It is optimal if they meet."""
    status, lower_bound = (OPTIMAL, None) if len(line) == bound else (UNPROVEN, bound)
    return result._replace(status=status, distance=len(line), line=line, lower_bound=lower_bound)


def reconciled(
    space: Space, own: Result, options: Mapping[Move, Result]
) -> tuple[Result, list[Result]]:
    """Propagate lines and bounds between a board's result and its children's.

    The board must have a line, and an option need not. Afterwards, the option with which the
    board's line begins has the rest of it, and no option has a shorter one.
    """
    line = list(own.line or ())
    for move, option in options.items():
        if option.line is not None and len(option.line) <= len(line):
            line = min(line, space.tidied([move, *option.line]), key=len)
    bound = max(_bound(own), min(map(_bound, options.values())) + 1) if line else 0
    results = []
    for move, option in options.items():
        best: MoveList | Detour = way_back(space, move, line)
        if option.line is not None and len(option.line) < len(best):
            best = list(option.line)
        results.append(_with(option, best, max(_bound(option), bound - 1)))
    return _with(own, line, bound), results
