"""Find ever shorter lines for one board, by beam searches of growing width.

A beam errs most while its goal is far off. So wide beams solve the whole board, and then *windows*
of the best line: from one board on that line to a later one.

The searches come in a fixed order that depends on neither the clock nor the number of threads, and
one that is cut short is dropped. So more time can only give the same line or a shorter one.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ....data.runtime.budget import Budget
from ....data.runtime.threads import spread
from .beam import beam_search, new_beam, widest_beam
from .space import MoveList, Permutation, Space, is_solved, towards

#: Where a window starts and ends, as parts of the line.
Window = tuple[float, float]
_WHOLE: Window = 0, 1
_WINDOWS = (0, 0.7), (0.3, 1), (0.15, 0.85)
#: A window's width over that of the whole board's beam. So the windows together cost as much as it.
_WINDOW_SHARE = 1 / 2
#: A narrower beam gains more from the next width than from windows.
_NARROWEST_FOR_WINDOWS = 300
#: Each width is this many times the last. The beams that a limit cuts short are wasted, so a larger
#: step would waste more, and a smaller one would repeat too much.
_WIDENING = 3
#: The part of the memory limit that each beam of a pair may take. The exact search has the rest.
_MEMORY_SHARE = 1 / 4


def _planned_beams(width: int) -> Iterator[tuple[int, Window, bool]]:
    """The width and the window of each pair of beams, and whether it is the last of its width."""
    while True:
        has_windows = width >= _NARROWEST_FOR_WINDOWS
        yield width, _WHOLE, not has_windows
        for window in _WINDOWS if has_windows else ():
            yield int(width * _WINDOW_SHARE), window, window == _WINDOWS[-1]
        width *= _WIDENING


class Shortening:
    """The best line known for a solvable board, and the next beams to try."""

    def __init__(self, space: Space, order: Permutation, line: MoveList | None = None) -> None:
        self._space, self._order = space, order
        self.line = space.constructive_solution(order) if line is None else line
        #: The moves that the beams have scored.
        self.nodes = 0
        #: Whether the widest beams that fit in memory have been tried.
        self.is_exhausted = False
        self._beams = _planned_beams(space.first_width)

    def offer(self, line: MoveList) -> None:
        """Keep a solution if it is the shortest yet."""
        if len(line) < len(self.line):
            self.line = line

    def try_next_beams(self, budget: Budget, jobs: int = 1) -> None:
        """Run a beam from each end of the next window, and keep the shortest line.

        Their errors are independent, so two cheap beams do as well as one dear one.
        """
        space, line = self._space, self.line
        wanted, window, is_last = next(self._beams)
        widest = widest_beam(len(self._order), len(line), int(budget.memory * _MEMORY_SHARE))
        width = min(wanted, widest)
        self.is_exhausted = width == widest and is_last
        if not width:
            return
        start, end = (round(part * len(line)) for part in window)
        first = space.after(self._order, line[:start])
        last = space.after(first, line[start:end])
        solve = partial(self._solve, to_beat=end - start, width=width, budget=budget)
        orders = towards(first, last), towards(last, first)
        (forwards, nodes), (backwards, more_nodes) = spread(solve, orders, jobs)
        self.nodes += nodes + more_nodes
        if forwards:
            self.offer(space.tidied(line[:start] + forwards + line[end:]))
        if forwards is not None and backwards:  # a single thread would not have come to it
            self.offer(space.tidied(line[:start] + space.backwards(backwards) + line[end:]))

    def _solve(
        self, order: Permutation, to_beat: int, width: int, budget: Budget
    ) -> tuple[MoveList | None, int]:
        """A line from one width of beam, or None if the budget ends; and the moves scored.

        A beam stalls where every short sequence of moves makes the score worse. Then the
        constructive method brings a few more tiles home, and the beam goes on from there. As that
        can do more harm than good, a finish from the first stall is kept in reserve.
        """
        space, stages, nodes = self._space, 0, 0
        line: MoveList = []
        reserve = None
        while not is_solved(order) and (room := to_beat - len(line)) > 0:
            start = space.beam_start(order)
            numbers, scored = beam_search(start, new_beam(start, width, room), budget)
            nodes += scored
            if budget.is_spent():
                return None, nodes
            moves = [space.moves[number] for number in numbers]
            order, line = space.after(order, moves), line + moves
            reserve = reserve or space.tidied(line + space.finish(order))
            if not space.restarts_beams:
                break
            to_beat = min(to_beat, len(reserve))
            moves, stages = self._push(order, stages + 1)
            order, line = space.after(order, moves), line + moves
        if is_solved(order) and reserve:
            return min(space.tidied(line), reserve, key=len), nodes
        return reserve, nodes

    def _push(self, order: Permutation, fewest_stages: int) -> tuple[MoveList, int]:
        """The first constructive stages, up to one that has moves; and how many they are."""
        moves: MoveList = []
        for stages, stage in enumerate(self._space.constructive_stages(order), 1):
            moves += stage
            if moves and stages >= fewest_stages:
                break
        return self._space.tidied(moves), stages
