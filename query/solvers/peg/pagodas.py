"""Learn pagoda functions from the positions of a search, for any shape of board.

A pagoda function weighs the holes so that `from + over >= to` for every jump. No jump then raises
the weight of the pegs, so a position that is lighter than every end can reach none. Floating point
only proposes the weights: they are rounded to integers, and then the rule is checked exactly.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ....data.peg.shape import bits
from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word
from .game import Game
from .packing import Packing, by_byte, words
from .pagoda_kernels import CLASSES, Ends, Program, lightest_end, refute

#: The functions that a kernel applies at once, as the 16-bit lanes of a few vectors.
LANES = 64
_HEAVIEST = 240  # so that a weight less an end's, of 64 holes each, fits in 16 bits


class Pagoda(NamedTuple):
    """A pagoda function, and the least weight that any end has under it."""

    weights: Array
    least: int

    def refutes(self, rows: Array) -> Array:
        """For each of `Packing.rows`, whether it is lighter than any end."""
        is_lighter: Array = np.einsum("ph,h->p", rows, self.weights) < self.least
        return is_lighter


class Pagodas:
    """The functions known so far that refute lines to at most `pegs` pegs."""

    def __init__(self, game: Game, packing: Packing, pegs: int) -> None:
        self._packing = packing
        shape, rows = game.shape, len(packing.holes) + 1
        may_hold = list(bits(game.finish or shape.holes))
        self._ends = Ends(
            words([packing.numbers[hole] for hole in may_hold]),
            np.array([shape.position_class(1 << hole) for hole in may_hold], np.int64),
            game.position_class,
            np.zeros((pegs + 1, CLASSES)),
            np.zeros((pegs + 1, CLASSES), np.uint64),
        )
        self._program = Program(
            packing.jump_holes,
            inverse=np.zeros((rows, rows)),
            amounts=np.zeros(rows),
            is_slack=np.zeros(rows, np.bool_),
            weights=np.zeros(rows),
            entering=np.zeros(rows),
        )
        self.known: list[Pagoda] = []
        #: The same, `by_byte`. A position is refuted if a lane's sum is negative.
        self.table = self._table([])

    def refuting(self, pegs: Word) -> Pagoda | None:
        """A function that refutes a position, or nearly does, if one is found."""
        if not refute(self._program, self._ends, pegs):
            return None
        proposed = self._program.weights[:-1]
        weights = np.rint(proposed * _HEAVIEST / max(np.abs(proposed).max(), 1))
        if not self._obeys_the_rule(weights):
            weights += 1  # which makes up for three roundings
        least, _ = lightest_end(self._ends, weights)
        if not self._obeys_the_rule(weights) or least == np.inf:
            return None
        return Pagoda(weights.astype(np.int16), int(least))

    def _obeys_the_rule(self, weights: Array) -> bool:
        start, over, landing = weights[self._packing.jump_holes.T]
        return bool((start + over >= landing).all())

    def learn(self, sample: Array, attempts: int) -> None:
        """Try to refute some of a sample's positions, and keep the functions that refute most."""
        rows = self._packing.rows(sample).astype(np.int16)
        known = list(self.known)
        refuted = [pagoda.refutes(rows) for pagoda in known]
        is_settled = np.any([np.zeros(len(sample), np.bool_), *refuted], axis=0)
        for _ in range(attempts):
            if is_settled.all():
                break
            chosen = is_settled.argmin()
            is_settled[chosen] = True
            if pagoda := self.refuting(sample[chosen]):
                known.append(pagoda)
                refuted.append(pagoda.refutes(rows))
                is_settled |= refuted[-1]
        if len(known) == len(self.known):
            return
        if len(known) > LANES:
            known = [known[number] for number in _best_cover(np.array(refuted))]
        self.known, self.table = known, self._table(known)

    def _table(self, chosen: list[Pagoda]) -> Array:
        weights = np.zeros((len(self._packing.holes), LANES), np.int16)
        least = np.zeros(LANES, np.int16)
        for lane, pagoda in enumerate(chosen):
            weights[:, lane], least[lane] = pagoda
        table = by_byte(weights)
        table[0] -= least
        return table


def _best_cover(refuted: Array) -> list[int]:
    """Greedy set cover: the `LANES` rows of `refuted[function, position]` that cover most."""
    left = np.packbits(refuted, axis=1)
    chosen: list[int] = []
    for _ in range(LANES):
        gains = np.bitwise_count(left).sum(axis=1, dtype=np.int32)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        left &= ~left[chosen[-1]]
    return chosen
