"""Prove the best lines of some peg positions together, by ever wider sweeps.

A sweep looks for a better line for all of the open claims at once. If it finds one, the line
improves; if it is exhaustive, the bounds rise. The pegs left are settled first, and then, where a
chain is one move, the moves.
"""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from ....data.notation import MULTI
from ....data.peg.rules import Peg
from ....data.peg.shape import Chain, PegBoard
from ....data.runtime.budget import Budget, off_the_clock
from .claims import ByMoves, ByPegs, Claim, Measure
from .game import Aim, Game
from .plain import PlainSweeper
from .sweep import Sweep, Sweeper, Width
from .table import PegTable

#: A board of so few pegs has so few positions that cutting a layer saves nothing.
FEW_PEGS = 10
_NO_LIMIT = sys.maxsize


class Stage(NamedTuple):
    """A sweep of this width, compiled or in plain Python."""

    width: Width
    is_compiled: bool = False


_PLAIN_WHOLE = Stage(Width(_NO_LIMIT))
# These take 5 to 100 ms in all, and mostly meet the bound; loading Numba takes 500.
_PLAIN_BEAMS = [Stage(Width(positions)) for positions in (40, 160, 640)]
_PLAIN_IF_SMALL = Stage(Width(1500, may_cut=False))  # enough for any game on the triangle
_QUICK_BEAMS = [Stage(Width(1 << power), True) for power in (11, 14, 17)]  # 20 ms to a second
# About as wide as the default limits allow; it is exhaustive for most mid-games.
_WIDEST_BEAM = Stage(Width(1 << 22), True)
_COMPILED_WHOLE = Stage(Width(_NO_LIMIT), True)


def _stages(roots: Collection[int], plain: Sequence[Stage]) -> list[Stage]:
    """The sweeps to try for some roots, in order. The last is exhaustive."""
    if max(root.bit_count() for root in roots) <= FEW_PEGS:
        return [_PLAIN_WHOLE]
    return [*plain, *_QUICK_BEAMS, _WIDEST_BEAM, _COMPILED_WHOLE]


class Prover:
    """Works on the positions of one game. After `OutOfBudget`, claims hold what was found."""

    def __init__(
        self, puzzle: Peg, board: PegBoard, table: PegTable | None, budget: Budget, jobs: int
    ) -> None:
        self.game = game = Game.of(board, puzzle.finish_mask(board.shape))
        self._has_chains, self._budget, self._jobs = puzzle.metric == MULTI, budget, jobs
        self._measured = partial(puzzle.measured, board)
        self.table = table
        self._plain = PlainSweeper(game, budget, table)
        # The quick beam that last proved something in each kind of measure. The claims are alike,
        # so narrower ones would only waste time.
        self._sufficed: dict[type[Measure], Stage] = {}

    @cached_property
    def _compiled(self) -> Sweeper[Any]:
        with off_the_clock():
            from .compiled import CompiledSweeper
        return CompiledSweeper(self.game, self._budget, self.table, self._jobs)

    def _sweeper(self, stage: Stage) -> Sweeper[Any]:
        return self._compiled if stage.is_compiled else self._plain

    def find_first_lines(self, claims: Sequence[Claim]) -> None:
        """Take each claim's line from the table, which proves its pegs; or from a narrow beam.

        Each has a beam of its own, since one for all may serve only a few.
        """
        if self.table is not None:
            lines = self.table.lines([claim.root for claim in claims])
            for claim, line in zip(claims, lines, strict=True):
                claim.line = self._measured(line) if line and self._has_chains else line
                claim.pegs_bound = claim.pegs_left
        for claim in claims:
            if claim.pegs_left > claim.pegs_bound:
                stage = _stages([claim.root], _PLAIN_BEAMS)[0]
                self._attempt([claim], ByPegs(), claim.pegs_left - 1, stage)

    def prove_pegs(self, claims: Sequence[Claim], ceiling: int = _NO_LIMIT) -> None:
        """Prove the fewest pegs of each claim, or that they are more than a ceiling."""
        self._settle(claims, ByPegs(), _PLAIN_BEAMS[1:], ceiling)

    def prove_moves(self, claims: Sequence[Claim], ceiling: int = _NO_LIMIT) -> None:
        """The same for the fewest chains, of claims whose pegs are proven."""
        with_lines = [claim for claim in claims if claim.line and self._has_chains]
        for claim in with_lines:
            claim.moves_bound = max(claim.moves_bound, 1)
        for pegs in sorted({claim.pegs_left for claim in with_lines}):
            alike = [claim for claim in with_lines if claim.pegs_left == pegs]
            self._settle(alike, ByMoves(pegs), [_PLAIN_IF_SMALL], ceiling)

    def _settle(
        self, claims: Sequence[Claim], measure: Measure, plain: Sequence[Stage], ceiling: int
    ) -> None:
        """Widen the beam until each claim's upper and lower bounds meet, best claims first."""

        def wanted(claim: Claim) -> int:
            return min(measure.cost(claim) - 1, ceiling)

        number = 0
        while in_doubt := [claim for claim in claims if measure.bound(claim) <= wanted(claim)]:
            stages = _stages([claim.root for claim in claims], plain)
            if (sufficed := self._sufficed.get(type(measure))) in stages:
                number = max(number, stages.index(sufficed))
            stage = stages[number]
            if self._attempt(in_doubt, measure, min(map(wanted, in_doubt)), stage):
                if stage in _QUICK_BEAMS:
                    self._sufficed[type(measure)] = stage
                number = min(number, len(plain))  # the next step may be easy again
                continue
            if stage.is_compiled and isinstance(measure, ByMoves):
                self._raise_floor(in_doubt, measure, min(map(wanted, in_doubt)), stage)
            number += 1

    def _raise_floor(
        self, claims: Sequence[Claim], measure: Measure, target: int, stage: Stage
    ) -> None:
        """Raise the lower bound one cost at a time, so that a limit leaves a good one."""
        uncut = stage._replace(width=stage.width._replace(may_cut=False))
        for cost in range(min(map(measure.bound, claims)), target):
            in_doubt = [claim for claim in claims if measure.bound(claim) < measure.cost(claim)]
            if not self._attempt(in_doubt, measure, cost, uncut):
                return

    def _attempt(
        self, claims: Sequence[Claim], measure: Measure, target: int, stage: Stage
    ) -> bool:
        """Sweep for lines that cost at most `target`; return whether that proved anything."""
        claims = [claim for claim in claims if measure.bound(claim) <= target]
        if not claims:
            return False
        roots = dict.fromkeys(claim.root for claim in claims)
        found = self._sweeper(stage).find_lines(roots, measure.aim(target), stage.width)
        winners = [claim for claim in claims if claim.root in found.lines]
        for claim in winners:
            line = found.lines[claim.root]
            claim.line = self._measured(line) if self._has_chains else line
        if not found.is_exhaustive:
            return any(measure.cost(claim) == measure.bound(claim) for claim in winners)
        best = measure.cost(winners[0]) if winners else target
        for claim in claims:
            measure.raise_bound(claim, best if claim.root in found.lines else best + 1)
        return True

    def counts(self, roots: Collection[int], aim: Aim) -> dict[int, float]:
        """The number of optimal lines, or the win chance, of roots whose optimum is the aim."""
        first = _stages(roots, [_PLAIN_IF_SMALL])[0]
        sweep = self._sweeper(first).sweep(roots, aim, first.width)
        if not sweep.is_exhaustive:
            sweep = self._compiled.sweep(roots, aim, _COMPILED_WHOLE.width)
        return sweep.counts

    def lines(self, root: int, aim: Aim) -> Iterator[tuple[Chain, ...]]:
        """Every optimal line of a root whose optimum is the aim. Narrow sweeps give the first."""
        earlier: list[Sweep] = []
        beams = [] if aim.has_chains else _PLAIN_BEAMS
        for stage in _stages([root], [*beams, _PLAIN_IF_SMALL]):
            sweep = self._sweeper(stage).sweep([root], aim, stage.width)
            if root in sweep.counts:
                yield from sweep.lines(root, self._budget, earlier)
                earlier.append(sweep)
            if sweep.is_exhaustive:
                return
