"""Iterative deepening (IDA*): the one driver of every exact search for tiles.

A search starts from one or more boards, its *roots*, which share a bound. A *pass* tries every line
of `bound` moves, and is cut into *slices* that threads may take. Slices are always counted in their
order, as if one thread had tried them. So neither the line found, nor the point at which a quota of
nodes pauses the search, depends on the number of threads.
"""

from __future__ import annotations

import math
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from ....data.notation import Move
from ....data.runtime.budget import Budget
from ....data.runtime.threads import spread
from ...answer import OPTIMAL, UNPROVEN
from ..solver import Result

#: How a kernel's turn ends: it has more to try, has tried everything, or has found a solution.
PAUSED, EXHAUSTED, SOLVED = 0, 1, 2
UNLIMITED = sys.maxsize
#: After this many nodes the next pass takes over 10 ms, which repays starting threads.
SPLIT_NODES = 100_000
#: A slice costs about as much as 2,000 nodes, so there is one for so many nodes of earlier passes.
_NODES_PER_SLICE = 8000
#: Slices differ much in size, so each thread needs many if all are to end together.
_MOST_SLICES, _SLICES_PER_THREAD = 2048, 128
#: What a pass is taken to cost over the one before, until two passes have shown it.
_USUAL_GROWTH = 10.0
#: The first passes are so small that they may show no growth at all, which never lasts.
_LEAST_GROWTH = 2.0
#: A guess looks no further ahead. That is beyond any computer, and more could overflow a float.
_MOST_PASSES_AHEAD = 50


class Slice(ABC):
    """A subtree of one IDA* iteration (a *pass*). It can pause, and resume on any thread."""

    outcome = PAUSED
    #: The nodes that it has made, and how many of them the driver has counted.
    nodes = counted = 0

    @abstractmethod
    def go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        """Expand about `quota` more nodes. Returns the outcome, and the nodes generated."""

    @abstractmethod
    def solution(self) -> tuple[int, list[Move]]:
        """The number of the root, and the line, on which it ended as `SOLVED`."""


def _advance(quota: int, budget: Budget, part: Slice) -> Slice:
    """Run a slice until it ends, or is more than `quota` nodes ahead of what was counted."""
    while part.outcome == PAUSED and not budget.is_spent():
        room = quota - (part.nodes - part.counted)
        if room < 0:
            break
        part.outcome, nodes = part.go_on(min(room + 1, UNLIMITED), budget)
        part.nodes += nodes
    return part


class Deepening(ABC):
    """IDA* from several solvable roots that share a bound. A subclass gives the slices."""

    #: Whether several threads may run slices at once.
    is_parallel = True
    #: The time of one node, against that of a move which a beam scores.
    node_cost = 1.0

    def __init__(self, lower_bounds: Sequence[int], stride: int) -> None:
        """Each root's solutions are as long as its lower bound, plus a multiple of `stride`."""
        self._lower_bounds, self._root_stride = lower_bounds, stride
        #: It is proven that no root has a shorter solution.
        self.bound = min(lower_bounds)
        #: The step from one bound to the next.
        self.stride = 1 if any((least - self.bound) % stride for least in lower_bounds) else stride
        #: An optimal solution, once one is found, and the number of the root that it solves.
        self.line: list[Move] | None = None
        self.root = 0
        #: The nodes counted, in all and in each finished pass by its bound.
        self.nodes = 0
        self.passes: dict[int, int] = {}
        self._pass_began = 0
        self._unmade: Iterator[Slice] | None = None  # None between two passes
        self._waiting = deque[Slice]()

    @abstractmethod
    def _slices(self, roots: list[int], count: int) -> Iterator[Slice]:
        """The lines of `bound` moves from the roots of these numbers, in about `count` slices."""

    def has_decided(self, longest: int) -> bool:
        """Whether it is known if some root has a solution of up to `longest` moves."""
        return self.line is not None or self.bound > longest

    def run(
        self, budget: Budget, longest: int = UNLIMITED, quota: int = UNLIMITED, jobs: int = 1
    ) -> None:
        """Search until there is a `line`, `bound` is above `longest`, or the allowance is used."""
        may_split = jobs > 1 or quota != UNLIMITED  # a pause must not depend on `jobs`
        threads = jobs if self.is_parallel else 1
        last_node = self.nodes + quota
        while self.nodes < last_node and not (self.has_decided(longest) or budget.is_spent()):
            if self._unmade is None:
                self._unmade = self._begin_pass(may_split)
            room = max(threads * _SLICES_PER_THREAD - len(self._waiting), 0)
            self._waiting += islice(self._unmade, room)
            if self._waiting:
                self._run_waiting(last_node, budget, threads)
            else:
                self.passes[self.bound] = max(self.nodes - self._pass_began, 1)
                self.raise_bound(self.bound + 1)

    def _begin_pass(self, may_split: bool) -> Iterator[Slice]:
        """The slices of the pass for `bound`, from the roots that may have a line that long."""
        self._pass_began = self.nodes
        may_begin = range(self.bound, -1, -self._root_stride)
        roots = [root for root, least in enumerate(self._lower_bounds) if least in may_begin]
        count = 1
        if may_split and self.nodes >= SPLIT_NODES:
            count = min(max(self.nodes // _NODES_PER_SLICE, 2), _MOST_SLICES)
        return self._slices(roots, count) if roots else iter(())

    def _run_waiting(self, last_node: int, budget: Budget, threads: int) -> None:
        """Count the waiting slices in order, up to the first that is not exhausted."""
        attempt = budget.part() if threads > 1 else budget
        advance = partial(_advance, last_node - self.nodes, attempt)
        for part in spread(advance, list(self._waiting), threads):
            nodes = min(part.nodes - part.counted, last_node - self.nodes)
            part.counted += nodes
            self.nodes += nodes
            outcome = part.outcome if part.counted == part.nodes else PAUSED
            if outcome == SOLVED:
                self.root, self.line = part.solution()
            if outcome != EXHAUSTED:
                if attempt is not budget:
                    attempt.stop()  # the threads in later slices, which keep what they have done
                return
            self._waiting.popleft()

    def raise_bound(self, bound: int) -> None:
        """Skip the passes below a bound that is proven."""
        if bound > self.bound:
            self.bound += math.ceil((bound - self.bound) / self.stride) * self.stride
            self._unmade = None
            self._waiting.clear()

    def nodes_to_rule_out(self, longest: int) -> float:
        """An estimate of the nodes left in the passes up to `longest` moves."""
        *earlier, (last_bound, last_pass) = self.passes.items() or [(self.bound - self.stride, 1)]
        growth = _USUAL_GROWTH
        if earlier:
            bound_before, pass_before = earlier[-1]
            steps = (last_bound - bound_before) // self.stride
            growth = max((last_pass / pass_before) ** (1 / steps), _LEAST_GROWTH)
        expected = sum(
            last_pass * growth ** min((bound - last_bound) // self.stride, _MOST_PASSES_AHEAD)
            for bound in range(self.bound, longest + 1, self.stride)[:_MOST_PASSES_AHEAD]
        )
        done = 0 if self._unmade is None else self.nodes - self._pass_began
        return float(max(expected - done, expected / 20))  # a pass may outlast the guess

    def result(self, source: str) -> Result:
        """The optimal line, or else the bound, as a solver's result."""
        if self.line is None:
            return Result(UNPROVEN, source, lower_bound=self.bound)
        return Result(OPTIMAL, source, self.bound, self.line)
