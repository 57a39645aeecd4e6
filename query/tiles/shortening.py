"""Find ever shorter lines for one board, by beam searches of growing width.

The searches come in a fixed order that depends on neither the clock nor the number of threads, and
one that is cut short is dropped. So more time can only give the same line or a shorter one.
"""

from __future__ import annotations

from functools import partial

from ...data.runtime.budget import Budget
from ...data.runtime.threads import spread
from .beam import beam_search, widest_beam
from .space import MoveList, Permutation, Space, is_solved, towards

#: Each pair of beams is this much wider than the last. The pair that a limit cuts short is wasted,
#: so a larger step would waste more, and a smaller one would repeat too much.
_WIDENING = 2
#: The part of the memory limit that each beam of a pair may take. The exact search has the rest.
_MEMORY_SHARE = 1 / 4


class Shortening:
    """The best line known for a solvable board, and the next beams to try."""

    def __init__(self, space: Space, order: Permutation, line: MoveList | None = None) -> None:
        self._space, self._order = space, order
        self.line = space.constructive_solution(order) if line is None else line
        #: The moves that the beams have scored.
        self.nodes = 0
        #: Whether the widest beams that fit in memory have been tried.
        self.is_exhausted = False
        self._width = space.first_width

    def offer(self, line: MoveList) -> None:
        """Keep a solution if it is the shortest yet."""
        if len(line) < len(self.line):
            self.line = line

    def try_next_beams(self, budget: Budget, jobs: int = 1) -> None:
        """Run a beam from the board and one from the goal, and keep the shortest line.

        Their errors are independent, so two cheap beams do as well as one dear one.
        """
        memory = int(budget.memory * _MEMORY_SHARE)
        widest = widest_beam(len(self._order), len(self.line), memory)
        width = min(self._width, widest)
        self.is_exhausted, self._width = width == widest, width * _WIDENING
        if not width:
            return
        solve = partial(self._solve, width=width, budget=budget)
        starts = self._order, towards(self._space.after(self._order, self.line), self._order)
        (forwards, nodes), (backwards, more_nodes) = spread(solve, starts, jobs)
        self.nodes += nodes + more_nodes
        if forwards:
            self.offer(forwards)
        if forwards is not None and backwards:  # a single thread would not have come to it
            self.offer(self._space.backwards(backwards))

    def _solve(self, order: Permutation, width: int, budget: Budget) -> tuple[MoveList | None, int]:
        """A line from one width of beam, or None if the budget ends; and the moves scored.

        A beam stalls where every short sequence of moves makes the score worse. Then the
        constructive method brings a few more tiles home, and the beam goes on from there. As that
        can do more harm than good, a finish from the first stall is kept in reserve.
        """
        space, stages, nodes = self._space, 0, 0
        line: MoveList = []
        reserve, to_beat = None, len(self.line)
        while not is_solved(order) and (room := to_beat - len(line)) > 0:
            numbers, scored = beam_search(space.beam_start(order), width, room, budget)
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
