"""Close in on a board's distance from both sides: a shorter line above, and a proven bound below.

The two searches take turns. A turn's size is counted in boards and never in seconds, so a longer
run repeats a shorter one and then goes on.
"""

from __future__ import annotations

from ....data.runtime.budget import Budget
from ....data.wording import counted, rough_time
from ...answer import OPTIMAL, UNPROVEN
from ..solver import Result
from .deepening import Deepening
from .shortening import Shortening
from .space import MoveList, Permutation, Space

#: The exact search looks at this many boards even with no time left: a third of a millisecond.
_FREE_NODES = 5000
#: Beams may take this part of what the proof of their line is expected to. Where the line is
#: optimal that is wasted; where it is not, the proof looks several times dearer, so they go on.
_BEAM_SHARE = 1 / 25
#: The exact search's turn over the beams' last one. While a proof is far off, it only lifts the
#: bound. Nearer, it must also learn what the proof will cost.
_FAR_SHARE, _NEAR_SHARE = 0.1, 1.0
#: A proof is near if it is expected to take less than this many times what the beams have.
_NEAR = 100
#: The exact search's turn once the beams have had their share: about a tenth of a second. Turns
#: grow with the search, so that its threads seldom wait, up to about half a second.
_SHORTEST_TURN, _LONGEST_TURN = 2_000_000, 10_000_000
#: The speed of a shorter search says more about its start than about its nodes.
_SECONDS_TO_TELL_SPEED = 0.02


class Bracket:
    """What is known about one solvable board, and the searches that can learn more."""

    def __init__(self, space: Space, order: Permutation, line: MoveList | None = None) -> None:
        """Without a `line` to start from, an easy board is solved here and now."""
        self._space, self.order, self.has_table = space, order, False
        self._exact = space.deepening(order)
        if line is None:
            self._exact.run(Budget(), quota=_FREE_NODES)
            line = self._exact.line
        self._lines = Shortening(space, order, line)
        self._exact_quota = _FREE_NODES  # of the next turn, or 0 where that is yet to be chosen
        #: The nodes and the seconds of the exact search's turns. They only serve the user.
        self._timed_nodes, self._timed_seconds = 0, 0.0

    @property
    def line(self) -> MoveList:
        """The shortest solution found."""
        return self._lines.line

    @property
    def bound(self) -> int:
        """A length that no solution is shorter than."""
        return self._exact.bound

    @property
    def is_closed(self) -> bool:
        """Whether `line` is proven to be optimal."""
        return len(self.line) == self.bound

    @property
    def nodes(self) -> int:
        return self._exact.nodes + self._lines.nodes

    def learn(self, line: MoveList | None = None, bound: int = 0) -> None:
        """Take in a solution or a bound that was found in another way."""
        if line is not None:
            self._lines.offer(line)
        self._exact.raise_bound(bound)

    def use_table(self, exact: Deepening) -> None:
        """Go on with a stronger exact search for the same board."""
        exact.raise_bound(self.bound)
        exact.nodes += self._exact.nodes
        self._exact, self.has_table = exact, True
        self._timed_nodes, self._timed_seconds = 0, 0.0

    def _proof_cost(self) -> float:
        """A guess at all that the exact search needs to prove `line`, in moves of a plain beam."""
        exact = self._exact
        return exact.node_cost * (exact.nodes + exact.nodes_to_rule_out(len(self.line) - 1))

    def _beam_cost(self) -> int:
        """All that the beams have taken, in the same units."""
        return self._space.move_cost * self._lines.nodes

    def take_turn(self, budget: Budget, jobs: int = 1) -> None:
        """Try two beams, if they have earned it and did not go last; or else search exactly."""
        lines, spent = self._lines, self._beam_cost()
        if self._exact_quota:
            self._search_exactly(self._exact_quota, budget, jobs)
        elif lines.is_exhausted or spent > _BEAM_SHARE * self._proof_cost():
            # The guess may be far too low, so a turn is at most as long as all the earlier ones.
            turn = min(max(self._exact.nodes // 20, _SHORTEST_TURN), _LONGEST_TURN)
            self._search_exactly(min(turn, self.nodes), budget, jobs)
        else:
            lines.try_next_beams(budget, jobs)
            share = _NEAR_SHARE if self._proof_cost() < _NEAR * self._beam_cost() else _FAR_SHARE
            cost = share * (self._beam_cost() - spent)
            self._exact_quota = int(cost / self._exact.node_cost) + _FREE_NODES

    def _search_exactly(self, quota: int, budget: Budget, jobs: int) -> None:
        """Go on with the passes below the length of `line`. No higher one is ever needed."""
        exact, nodes_before, started = self._exact, self._exact.nodes, budget.seconds_used
        exact.run(budget, len(self.line) - 1, quota, jobs)
        self._timed_nodes += exact.nodes - nodes_before
        self._timed_seconds += budget.seconds_used - started
        self.learn(exact.line)
        self._exact_quota = 0

    def time_left(self) -> str | None:
        """Roughly how long the proof of `line` will still take, once the search can tell."""
        if len(self._exact.passes) < 2 or self._timed_seconds < _SECONDS_TO_TELL_SPEED:
            return None
        nodes = self._exact.nodes_to_rule_out(len(self.line) - 1)
        return rough_time(nodes * self._timed_seconds / max(self._timed_nodes, 1))

    def status(self) -> str:
        """A line for the terminal: the best length, the bound, the speed and the time left."""
        text = f"{counted(len(self.line), 'move')}; none is shorter than {self.bound:,}"
        if (left := self.time_left()) is None:
            return text
        speed = self._timed_nodes / self._timed_seconds / 1e6
        return f"{text}; {speed:.1f}M nodes/s; {left} left"

    def result(self) -> Result:
        """What is known, as a solver's result."""
        status, bound = (OPTIMAL, None) if self.is_closed else (UNPROVEN, self.bound)
        source = "table+search" if self.has_table else "search"
        return Result(status, source, len(self.line), self.line, bound)
