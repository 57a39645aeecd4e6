"""What is known of a peg position, and the two measures by which its line is judged."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ....data.peg.shape import Chain
from ....data.peg.table_index import NO_FINISH
from .game import Aim, Game, jumps_in, may_leave_one


class Claim:
    """A position's best known line (an upper bound) and its lower bounds. Proven when they meet."""

    def __init__(self, game: Game, root: int) -> None:
        self.root = root
        #: None while no line is known to reach the finish.
        self.line: Sequence[Chain] | None = () if game.finish in (0, root) else None
        #: No line leaves fewer pegs.
        self.pegs_bound = min(1 if may_leave_one(game) else 2, self.pegs_left)
        #: No line to the fewest pegs has fewer chains.
        self.moves_bound = 0

    @property
    def pegs_left(self) -> int:
        return NO_FINISH if self.line is None else self.root.bit_count() - jumps_in(self.line)


class ByPegs:
    """The cost function that counts the pegs left."""

    def aim(self, cost: int) -> Aim:
        """The search target for lines within a cost bound."""
        return Aim(cost)

    def cost(self, claim: Claim) -> int:
        return claim.pegs_left

    def bound(self, claim: Claim) -> int:
        return claim.pegs_bound

    def raise_bound(self, claim: Claim, bound: int) -> None:
        claim.pegs_bound = max(claim.pegs_bound, bound)


class ByMoves(NamedTuple):
    """The cost function that counts chains, among the lines that leave the fewest `pegs`."""

    pegs: int

    def aim(self, cost: int) -> Aim:
        """The search target for lines within a cost bound."""
        return Aim(self.pegs, cost)

    def cost(self, claim: Claim) -> int:
        return len(claim.line or ())

    def bound(self, claim: Claim) -> int:
        return claim.moves_bound

    def raise_bound(self, claim: Claim, bound: int) -> None:
        claim.moves_bound = max(claim.moves_bound, bound)


Measure: TypeAlias = ByPegs | ByMoves
