"""Iterative deepening (IDA*) that can pause, so that it can take turns with other work."""

from __future__ import annotations

import math
import sys
from abc import ABC, abstractmethod

from ...data.notation import Move
from ...data.runtime.budget import Budget

#: How a kernel's turn ends: it has more to try, has tried everything, or has found a solution.
PAUSED, EXHAUSTED, SOLVED = 0, 1, 2
#: What a pass is taken to cost over the one before, until two passes have shown it.
_USUAL_GROWTH = 10.0
#: The first passes are so small that they may show no growth at all, which never lasts.
_LEAST_GROWTH = 2.0


class Deepening(ABC):
    """The search for one solvable board. Each *pass* tries every line of `bound` moves."""

    def __init__(self, bound: int, stride: int) -> None:
        #: It is proven that no solution is shorter.
        self.bound = bound
        #: The lengths of two solutions differ by a multiple of this.
        self.stride = stride
        #: An optimal solution, once one is found.
        self.line: list[Move] | None = None
        #: The boards looked at, in all and in each finished pass.
        self.nodes = 0
        self.passes: list[int] = []
        self._pass_began: int | None = None

    @abstractmethod
    def _begin_pass(self, budget: Budget) -> None:
        """Prepare to try the lines of `bound` moves."""

    @abstractmethod
    def _go_on(self, quota: int, budget: Budget) -> tuple[int, int]:
        """Continue the pass for about `quota` boards. Returns how that ended, and the boards."""

    @abstractmethod
    def _solution(self) -> list[Move]:
        """The line on which the pass has stopped."""

    def has_decided(self, longest: int) -> bool:
        """Whether it is known if the board has a solution of up to `longest` moves."""
        return self.line is not None or self.bound > longest

    def run(self, budget: Budget, longest: int = sys.maxsize, quota: int = sys.maxsize) -> None:
        """Search until there is a `line`, `bound` is above `longest`, or the allowance is used."""
        while quota > 0 and not (self.has_decided(longest) or budget.is_spent()):
            if self._pass_began is None:
                self._begin_pass(budget)
                self._pass_began = self.nodes
            outcome, nodes = self._go_on(quota, budget)
            self.nodes += nodes
            quota -= nodes
            if outcome == SOLVED:
                self.line = self._solution()
            elif outcome == EXHAUSTED:
                self.passes.append(max(self.nodes - self._pass_began, 1))
                self._pass_began = None
                self.bound += self.stride

    def raise_bound(self, bound: int) -> None:
        """Skip the passes below a bound that was proven in another way."""
        if bound > self.bound:
            self.bound += math.ceil((bound - self.bound) / self.stride) * self.stride
            self._pass_began = None

    def could_rule_out(self, longest: int, nodes: int) -> bool:
        """A guess at whether the pass for `longest` moves would take less than `nodes` boards."""
        last_pass = self.passes[-1] if self.passes else 1
        growth = _USUAL_GROWTH
        if len(self.passes) > 1:
            growth = max(last_pass / self.passes[-2], _LEAST_GROWTH)
        passes_left = (longest - self.bound) // self.stride + 1
        return passes_left <= math.log(nodes / last_pass, growth)
