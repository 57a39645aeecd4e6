"""Close in on a board's distance from both sides: a shorter line above, and a proven bound below.

The two searches take turns. A turn's size is counted in boards and never in seconds, so a longer
run repeats a shorter one and then goes on.
"""

from __future__ import annotations

from ...data.runtime.budget import Budget
from ..answer import OPTIMAL, UNPROVEN
from ..solving.solver import Result
from .deepening import Deepening
from .shortening import Shortening
from .space import MoveList, Permutation, Space

#: The exact search looks at this many boards even with no time left: a third of a millisecond.
_FREE_NODES = 5000
#: The exact search's turn over the beam's. While a proof is far off, it only lifts the bound.
_HOPEFUL_SHARE, _HOPELESS_SHARE = 4.0, 0.1
#: A proof is in sight if it is expected to take less than this many times the nodes so far.
_IN_SIGHT = 20
#: The exact search's turn once the beams are exhausted: about a tenth of a second.
_TURN_ALONE = 2_000_000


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
        self._exact_quota = _FREE_NODES  # of the next turn, or 0 where that is a beam's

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

    def take_turn(self, budget: Budget, jobs: int = 1) -> None:
        """Try two beams; or, if that was done last, search exactly for a time in proportion."""
        exact, lines, longest = self._exact, self._lines, len(self.line) - 1
        if self._exact_quota or lines.is_exhausted:
            exact.run(budget, longest, self._exact_quota or _TURN_ALONE)
            self.learn(exact.line)
            self._exact_quota = 0
            return
        nodes_before = lines.nodes
        lines.try_next_beam(budget, jobs)
        is_hopeful = exact.nodes_to_rule_out(len(self.line) - 1) <= _IN_SIGHT * self.nodes
        share = _HOPEFUL_SHARE if is_hopeful else _HOPELESS_SHARE
        self._exact_quota = int(share * (lines.nodes - nodes_before)) + _FREE_NODES

    def result(self) -> Result:
        """What is known, as a solver's result."""
        status, bound = (OPTIMAL, None) if self.is_closed else (UNPROVEN, self.bound)
        source = "table+search" if self.has_table else "search"
        return Result(status, source, len(self.line), self.line, bound)
