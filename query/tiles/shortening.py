"""Find ever shorter lines for one board, by beam searches of growing width.

The searches come in a fixed order that does not depend on the clock, and one that is cut short is
dropped. So more time can only give the same line or a shorter one.
"""

from __future__ import annotations

from ...data.runtime.budget import Budget
from .beam import beam_search, widest_beam
from .space import MoveList, Permutation, Space, is_solved, towards

#: Each beam is this much wider than the last. They run from the board and from the goal in turn,
#: which makes their errors independent, so two cheap ones do better than one dear one.
_WIDENING = 1.5
#: The part of the memory limit that a beam may take. The exact search has the rest.
_MEMORY_SHARE = 1 / 2


class Shortening:
    """The best line known for a solvable board, and the next beam to try."""

    def __init__(self, space: Space, order: Permutation, line: MoveList | None = None) -> None:
        self._space, self._order = space, order
        self.line = space.constructive_solution(order) if line is None else line
        #: The moves that the beams have scored.
        self.nodes = 0
        #: Whether the widest beam that fits in memory has been tried, both ways.
        self.is_exhausted = False
        self._width, self._is_backwards = float(space.first_width), False

    def offer(self, line: MoveList) -> None:
        """Keep a solution if it is the shortest yet."""
        if len(line) < len(self.line):
            self.line = line

    def try_next_beam(self, budget: Budget) -> None:
        """Run one beam search, and keep its line if that is shorter."""
        space, memory = self._space, int(budget.memory * _MEMORY_SHARE)
        widest = widest_beam(len(self._order), len(self.line), memory)
        width, is_backwards = min(int(self._width), widest), self._is_backwards
        self.is_exhausted = width == 0 or (width == widest and is_backwards)
        self._width, self._is_backwards = self._width * _WIDENING, not is_backwards
        start = self._order
        if is_backwards:
            start = towards(space.after(start, self.line), start)
        if width and (line := self._solve(start, width, budget)) is not None:
            self.offer(space.backwards(line) if is_backwards else line)

    def _solve(self, order: Permutation, width: int, budget: Budget) -> MoveList | None:
        """A line from one width of beam, unless it gets too long or the budget ends.

        A beam stalls where every short sequence of moves makes the score worse. Then the
        constructive method brings a few more tiles home, and the beam goes on from there. As that
        can do more harm than good, that method's own finish from the first stall is held back.
        """
        space, stages = self._space, 0
        line: MoveList = []
        reserve, to_beat = None, len(self.line)
        while not is_solved(order) and (room := to_beat - len(line)) > 0:
            numbers, nodes = beam_search(space.beam_start(order), width, room, budget)
            self.nodes += nodes
            if budget.is_spent():
                return None
            moves = [space.moves[number] for number in numbers]
            order, line = space.after(order, moves), line + moves
            reserve = reserve or space.tidied(line + space.constructive_solution(order))
            to_beat = min(to_beat, len(reserve))
            moves, stages = self._push(order, stages + 1)
            order, line = space.after(order, moves), line + moves
        if is_solved(order) and reserve:
            return min(space.tidied(line), reserve, key=len)
        return reserve

    def _push(self, order: Permutation, fewest_stages: int) -> tuple[MoveList, int]:
        """The first constructive stages, up to one that has moves; and how many they are."""
        moves: MoveList = []
        for stages, stage in enumerate(self._space.constructive_stages(order), 1):
            moves += stage
            if moves and stages >= fewest_stages:
                break
        return self._space.tidied(moves), stages
