"""Compiled sweeps on every core, pruned by symmetry, Merson regions, and a table or pagodas.

A layer is an array of keys, in nearly the order of their hashes. Threads change that order a
little, so nothing here may depend on it: the answer is the same for any number of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.budget import Budget
from .compiled_game import CompiledGame
from .game import Aim, Game
from .hash_set import PROBES, add_ways, find, gather, insert, keep_held, mixed, remove
from .packing import least_images
from .pagodas import Pagodas
from .position_kernels import Moves, fill_children, fill_scores, keep_in_reach, keep_unrefuted
from .sweep import Sweep, Sweeper
from .table import PegTable
from .workspace import BATCH, Workspace

_PARENTS_A_TASK = 1 << 12  # about a millisecond of work
_SAMPLE = 2048  # positions that stand for a layer; they place a cut to within a tenth or so
_POSITIONS_AN_ATTEMPT = 8000  # so that the linear programs take a tenth of the time at most
_MOST_ATTEMPTS = 100  # a layer; more find hardly any better pagoda functions
_USUAL_GROWTH = 8  # the distinct positions one move from a position, where nothing tells better
_DIGIT_BITS = 32  # a count is a row of digits, lowest first, that can be added in 64 bits


def _sample(layer: Array) -> Array:
    """The positions of a layer that have the lowest hashes."""
    first = layer[: _SAMPLE + PROBES]
    return first[np.argsort(mixed(first))[:_SAMPLE]]


def _carry(digits: Array) -> None:
    """Propagate the carries in each row, which is the digits of a big integer."""
    for place in range(digits.shape[1] - 1):
        digits[:, place + 1] += digits[:, place] >> _DIGIT_BITS
        digits[:, place] &= 2**_DIGIT_BITS - 1


def _slots(table: Array, keys: Array) -> Array:
    slots = np.empty(len(keys), np.int64)
    find(table, keys, slots)
    return slots


@dataclass(frozen=True)
class Winners:
    """The positions of one layer from which a best end can be reached, as a hash set."""

    game: CompiledGame
    table: Array

    def __contains__(self, pegs: object) -> bool:
        assert isinstance(pegs, int)
        return bool(_slots(self.table, self.game.keys([pegs]))[0] >= 0)

    def holds(self, positions: Array) -> Array:
        """Whether each of some packed positions is a winner."""
        return _slots(self.table, least_images(self.game.forwards.images, positions)) >= 0


class CompiledSweeper(Sweeper[Array]):
    """Sweeps of many millions of positions. A root must have a peg and an empty hole."""

    def __init__(self, game: Game, budget: Budget, table: PegTable | None, jobs: int) -> None:
        super().__init__(game, budget, table)
        self._compiled = CompiledGame(game)
        self._workspace = Workspace(budget, jobs)
        self._pagodas: dict[int, Pagodas] = {}  # by the pegs that an aim may leave
        self._growth = float(_USUAL_GROWTH)  # from the last layer to its children

    def _children(self, moves: Moves, aim: Aim, parents: Array) -> Iterator[tuple[Array, Array]]:
        """The keys one move from the parents, in batches, each with `fill_children`'s fences."""
        children, fences = np.empty(BATCH, np.uint64), np.empty(BATCH + 1, np.int64)
        path = self._compiled.new_path()
        while len(parents):
            self.budget.require(0)
            done = fill_children(moves, aim.has_chains, path, parents[:BATCH], children, fences)
            if done:
                yield children[: fences[done]], fences[: done + 1]
                parents = parents[done:]
            else:  # one position has more chains than a batch
                children = self._workspace.empty(2 * len(children))

    def _reached(
        self, moves: Moves, aim: Aim, parents: Array, roots: Array, growth: float
    ) -> Array:
        """A hash table of the roots and of all that is one move from the parents."""

        def fill(table: Array) -> bool:
            def add_children(span: slice) -> bool:
                batches = self._children(moves, aim, parents[span])
                return all(insert(table, children) for children, _ in batches)

            outcomes = self._workspace.each(add_children, len(parents), _PARENTS_A_TASK)
            return all(outcomes) and insert(table, roots)

        return self._workspace.table(fill, int(len(parents) * growth) + len(roots))

    def _next_layer(self, layers: list[Array], roots: Sequence[int], aim: Aim) -> Array:
        workspace, keys = self._workspace, self._compiled.keys(roots)
        parents = layers[-1] if layers else keys[:0]
        growth = self._growth if len(parents) > _SAMPLE else _USUAL_GROWTH
        table = self._reached(self._compiled.forwards, aim, parents, keys, growth)
        if aim.has_chains:  # a position that fewer moves reach is on no best line
            for earlier in layers:
                self._remove(table, earlier)
        layer = workspace.sift(gather, table)
        self._growth = len(layer) / max(1, len(parents))
        if aim.moves is not None:
            regions, moves_left = self._compiled.score_tables.regions, aim.moves - len(layers)
            layer = workspace.sift(partial(keep_in_reach, regions, aim.pegs, moves_left), layer)
        if self.table is None:
            return workspace.copy(self._unrefuted(layer, aim.pegs))
        fewest_of = self.table.stored.arrays().pegs_left
        return self._chosen(layer, lambda positions: fewest_of(positions) <= aim.pegs)

    def _chosen(self, layer: Array, is_kept: Callable[[Array], Array]) -> Array:
        """Filter a layer by a test, into a new array. The old one is overwritten."""

        def keep(positions: Array) -> int:
            kept = positions.compress(is_kept(positions))
            positions[: len(kept)] = kept
            return len(kept)

        return self._workspace.copy(self._workspace.sift(keep, layer))

    def _remove(self, table: Array, positions: Array) -> None:
        self._workspace.each(lambda span: remove(table, positions[span]), len(positions))

    def _unrefuted(self, layer: Array, pegs: int) -> Array:
        """Prune a layer by pagoda functions, after learning new ones from a sample of it."""
        if pegs not in self._pagodas:
            self._pagodas[pegs] = Pagodas(self.game, self._compiled.packing, pegs)
        pagodas = self._pagodas[pegs]
        if attempts := min(len(layer) // _POSITIONS_AN_ATTEMPT, _MOST_ATTEMPTS):
            pagodas.learn(_sample(layer), attempts)
        if not pagodas.known:
            return layer
        return self._workspace.sift(partial(keep_unrefuted, pagodas.table), layer)

    def _ends(self, layer: Array, aim: Aim) -> Array:
        finish = self._compiled.packing.pack(self.game.finish)

        def ends_among(span: slice) -> Array:
            keys = layer[span]
            return keys.compress(keys == finish if finish else np.bitwise_count(keys) <= aim.pegs)

        return np.concatenate([layer[:0], *self._workspace.each(ends_among, len(layer))])

    def _cut(self, layer: Array, aim: Aim, width: int) -> Array:
        def scores(positions: Array) -> Array:
            found = np.empty(len(positions))
            fill_scores(self._compiled.score_tables, aim.has_chains, positions, found)
            return found

        ranked = np.sort(scores(_sample(layer)))
        worst_kept = ranked[(len(ranked) * width - 1) // len(layer)]
        return self._chosen(layer, lambda positions: scores(positions) <= worst_kept)

    def _find_winners(self, layers: list[Array], sweep: Sweep) -> None:
        winners = layers.pop()
        ways = self._workspace.empty(
            (len(winners), 1), float if sweep.aim.counts_chances else np.uint64
        )
        ways.fill(1)
        while True:
            table, ways = self._by_slot(winners, ways)
            sweep.winners.insert(0, Winners(self._compiled, table))
            roots = sweep.roots_at(len(layers))
            for root, slot in zip(roots, _slots(table, self._compiled.keys(roots)), strict=True):
                if slot >= 0:
                    digits = enumerate(ways[slot].tolist())
                    sweep.counts[root] = sum(digit * 2 ** (_DIGIT_BITS * n) for n, digit in digits)
            if not layers:
                return
            winners = self._leading_to(winners, layers.pop(), sweep.aim)
            ways = self._summed_ways(winners, sweep.aim, table, ways)

    def _by_slot(self, winners: Array, ways: Array) -> tuple[Array, Array]:
        """A hash table of the winners, and their counts in the order of its slots."""
        workspace, count = self._workspace, len(winners)

        def fill(table: Array) -> bool:
            return all(workspace.each(lambda span: insert(table, winners[span]), count))

        table = workspace.table(fill, count)
        kind = np.uint32 if ways.dtype == np.uint64 else ways.dtype  # a digit, or a chance
        placed = workspace.empty((len(table), ways.shape[1]), kind)

        def place(span: slice) -> None:
            placed[_slots(table, winners[span])] = ways[span]

        workspace.each(place, count)
        return table, placed

    def _leading_to(self, winners: Array, layer: Array, aim: Aim) -> Array:
        """The positions of a layer that have a move to one of the winners."""
        before = self._reached(
            self._compiled.backwards, aim, winners, winners[:0], _USUAL_GROWTH / 2
        )
        return self._workspace.sift(partial(keep_held, before), layer)

    def _summed_ways(self, parents: Array, aim: Aim, table: Array, ways: Array) -> Array:
        """For each parent, the sum of its children's counts in a table, or their mean chance."""
        if aim.counts_chances:
            totals = self._workspace.zeros((len(parents), 1), float)
        else:
            totals = self._workspace.zeros((len(parents), ways.shape[1] + 1))

        def add_up(span: slice) -> None:
            rows = totals[span]
            for children, fences in self._children(self._compiled.forwards, aim, parents[span]):
                batch, rows = np.split(rows, [len(fences) - 1])
                add_ways(table, ways, children, fences, batch)
                if aim.counts_chances:
                    batch[:, 0] /= np.diff(fences)
            _carry(totals[span])

        self._workspace.each(add_up, len(parents), _PARENTS_A_TASK)
        return totals if totals[:, -1].any() else totals[:, :-1]
