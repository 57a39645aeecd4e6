"""Sweeps in plain Python, which answer most peg boards before Numba could have loaded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import TypeAlias

from ....data.peg.moves import after_jumps, before_moves, jump_between, legal_moves
from .game import Aim, scorer
from .sweep import Found, Sweep, Sweeper, Width

#: Each position, in the order in which it was found, with a position that it came from.
Layer: TypeAlias = dict[int, int]

_BYTES_A_POSITION = 120  # an integer and its entry in a dict
_POSITIONS_A_CHECK = 2048  # some milliseconds of work; one position can have millions of chains


class PlainSweeper(Sweeper[Layer]):
    """Sweeps of up to some thousands of positions a layer. Only a table prunes them."""

    def find_lines(self, roots: Collection[int], aim: Aim, width: Width) -> Found:
        if len(roots) > 1 or aim.has_chains:
            return super().find_lines(roots, aim, width)
        # Every end comes from the one root, so there is no need to find all the winners.
        sweep = Sweep(self.game, aim, roots)
        layers = self._forwards(sweep, width)
        if not layers:
            return Found({}, sweep.is_exhaustive)
        positions = [next(iter(layers[-1]))]
        for parents in reversed(layers[1:]):
            positions.insert(0, parents[positions[0]])
        line = tuple(jump_between(before, after) for before, after in pairwise(positions))
        return Found({positions[0]: line}, sweep.is_exhaustive)

    def _batches(self, positions: Iterable[int]) -> Iterator[list[int]]:
        """The positions in batches, for as long as there is time."""
        source = iter(positions)
        while batch := list(islice(source, _POSITIONS_A_CHECK)):
            self.budget.require()
            yield batch

    def _next_layer(self, layers: list[Layer], roots: Sequence[int], aim: Aim) -> Layer:
        if not layers:
            return dict.fromkeys(roots, 0)
        if aim.has_chains:
            return self._prune_by_table(self._after_chains(layers), aim)
        found = after_jumps(self.game.shape, layers[-1])
        found.update(dict.fromkeys(roots, 0))
        self.budget.require((sum(map(len, layers)) + len(found)) * _BYTES_A_POSITION)
        return self._prune_by_table(found, aim)

    def _prune_by_table(self, layer: Layer, aim: Aim) -> Layer:
        """A layer without the positions that the table, if any, shows to leave too many pegs."""
        if self.table is None:
            return layer
        return {
            pegs: layer[pegs]
            for batch in self._batches(layer)
            for pegs, fewest in zip(batch, self.table.pegs_left(batch), strict=True)
            if fewest <= aim.pegs
        }

    def _after_chains(self, layers: list[Layer]) -> Layer:
        found: Layer = {}
        held = sum(map(len, layers))
        for pegs in layers[-1]:
            for batch in self._batches(
                after for _, after in legal_moves(self.game.shape, pegs, True)
            ):
                found.update(dict.fromkeys(batch, pegs))
                self.budget.require((held + len(found)) * _BYTES_A_POSITION)
        for earlier in layers:  # a position that fewer moves reach is on no best line
            for pegs in earlier.keys() & found.keys():
                del found[pegs]
        return found

    def _ends(self, layer: Layer, aim: Aim) -> Layer:
        if finish := self.game.finish:
            return {finish: layer[finish]} if finish in layer else {}
        return {pegs: parent for pegs, parent in layer.items() if pegs.bit_count() <= aim.pegs}

    def _cut(self, layer: Layer, aim: Aim, width: int) -> Layer:
        best = sorted(layer, key=scorer(self.game.shape))[:width]
        return {pegs: layer[pegs] for pegs in best}

    def _find_winners(self, layers: list[Layer], sweep: Sweep) -> None:
        shape, has_chains = self.game.shape, sweep.aim.has_chains
        ways: list[dict[int, float]] = [dict.fromkeys(layers[-1], 1)]
        for layer in reversed(layers[:-1]):
            earlier: dict[int, float] = defaultdict(int)
            for pegs, count in ways[0].items():
                for batch in self._batches(before_moves(shape, pegs, has_chains)):
                    for before in filter(layer.__contains__, batch):
                        earlier[before] += count
            if sweep.aim.counts_chances:
                for pegs in earlier:
                    earlier[pegs] /= len(after_jumps(shape, [pegs]))
            ways.insert(0, earlier)
        sweep.winners = list(ways)
        for root, depth in sweep.depths.items():
            if depth < len(ways) and root in ways[depth]:
                sweep.counts[root] = ways[depth][root]
