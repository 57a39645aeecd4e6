"""The one search of peg solitaire: a sweep through the positions, a layer for each move.

A sweep goes forwards from one root or several until it has the best ends that it can reach. Then
it goes backwards, and keeps only the winners: the positions that lead to those ends, each with its
number of lines, which is the sum of its children's. For the chance that random play wins, that sum
is divided by the number of legal jumps. A layer that is too wide is cut to the most promising. A
sweep that cut none is exhaustive, so no root has a better line, and its counts are exact.

`Sweeper` holds the algorithm. `PlainSweeper` keeps its layers in dicts, for the light path, and
`CompiledSweeper` keeps them in arrays.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterator, Sequence, Sized
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from ....data.peg.moves import legal_moves
from ....data.peg.shape import Chain
from ....data.runtime.budget import Budget
from .game import Aim, Game
from .table import PegTable

Layer = TypeVar("Layer", bound=Sized)

_REMEMBERED_POSITIONS = 1 << 12  # a few megabytes of best moves, while lines are listed


class Width(NamedTuple):
    """The most positions that a layer may hold."""

    positions: int
    #: Whether a larger layer is cut to size. If not, the sweep gives up there.
    may_cut: bool = True


class Found(NamedTuple):
    """A line for each root that reaches a sweep's best ends, and whether it was exhaustive."""

    lines: dict[int, Sequence[Chain]]
    is_exhaustive: bool


class Sweep:
    """What a sweep found. The winners of layer `n + 1` are one move on from those of layer `n`."""

    def __init__(self, game: Game, aim: Aim, roots: Collection[int]) -> None:
        self.game, self.aim = game, aim
        most_pegs = max(root.bit_count() for root in roots)
        #: The layer at which each root enters. With jumps, a layer has one number of pegs.
        self.depths = {
            root: 0 if aim.has_chains else most_pegs - root.bit_count() for root in roots
        }
        self.is_exhaustive = True
        self.winners: list[Container[int]] = []
        #: The number of lines found, or their chance, for each root that has one.
        self.counts: dict[int, float] = {}

    def roots_at(self, depth: int) -> list[int]:
        """The roots that enter at a layer."""
        return [root for root, entry in self.depths.items() if entry == depth]

    def lines(
        self, root: int, budget: Budget, earlier: Sequence[Sweep] = ()
    ) -> Iterator[tuple[Chain, ...]]:
        """The lines from a root that is in `counts`, in sorted order.

        It omits the lines of `earlier` sweeps, whose layers must match this one's.
        """
        shape, has_chains, winners = self.game.shape, self.aim.has_chains, self.winners

        @lru_cache(maxsize=_REMEMBERED_POSITIONS)
        def best_moves(pegs: int, depth: int) -> list[tuple[Chain, int, set[Sweep]]]:
            """Each best move, the position after it, and the earlier sweeps that hold that."""
            found = []
            for move, after in legal_moves(shape, pegs, has_chains):
                budget.require()
                if after in winners[depth + 1]:
                    holding = {sweep for sweep in earlier if after in sweep.winners[depth + 1]}
                    found.append((move, after, holding))
            return found

        # Each entry: a line so far, where it leads, and the earlier sweeps that have it too.
        stack: list[tuple[tuple[Chain, ...], int, set[Sweep]]] = [((), root, set(earlier))]
        while stack:
            line, pegs, sharing = stack.pop()
            depth = self.depths[root] + len(line)
            if depth < len(winners) - 1:
                for move, after, holding in reversed(best_moves(pegs, depth)):
                    stack.append(((*line, move), after, sharing & holding))
            elif not sharing:
                yield line


class Sweeper(ABC, Generic[Layer]):
    """Breadth-first or beam searches (*sweeps*) of one game. A limit raises `OutOfBudget`.

    With a table, it drops every position that would leave more pegs than the aim allows.
    """

    def __init__(self, game: Game, budget: Budget, table: PegTable | None) -> None:
        self.game, self.budget, self.table = game, budget, table

    def sweep(self, roots: Collection[int], aim: Aim, width: Width) -> Sweep:
        """The winners and the counts of a search from some roots."""
        sweep = Sweep(self.game, aim, roots)
        if layers := self._forwards(sweep, width):
            self._find_winners(layers, sweep)
        return sweep

    def find_lines(self, roots: Collection[int], aim: Aim, width: Width) -> Found:
        """The best lines of a search from some roots."""
        sweep = self.sweep(roots, aim, width)
        return Found(
            {root: next(sweep.lines(root, self.budget)) for root in sweep.counts},
            sweep.is_exhaustive,
        )

    def _forwards(self, sweep: Sweep, width: Width) -> list[Layer]:
        """The layers as far as the best ends, which are the last layer; none if there is no end."""
        aim, last_entry = sweep.aim, max(sweep.depths.values())
        layers: list[Layer] = []
        while aim.moves is None or len(layers) <= aim.moves:
            layer = self._next_layer(layers, sweep.roots_at(len(layers)), aim)
            if not len(layer) and len(layers) > last_entry:
                break
            if aim.has_chains and len(ends := self._ends(layer, aim)):
                return [*layers, ends]
            if len(layer) > width.positions:
                sweep.is_exhaustive = False
                if not width.may_cut:
                    return []
                layer = self._cut(layer, aim, width.positions)
            layers.append(layer)
        while layers and not len(layers[-1]):
            layers.pop()
        if layers and len(ends := self._ends(layers[-1], aim)):
            return [*layers[:-1], ends]
        return []

    @abstractmethod
    def _next_layer(self, layers: list[Layer], roots: Sequence[int], aim: Aim) -> Layer:
        """The roots and the last layer's children. It may omit those that can't meet the aim."""

    @abstractmethod
    def _ends(self, layer: Layer, aim: Aim) -> Layer:
        """The positions of a layer at which a line meets the aim."""

    @abstractmethod
    def _cut(self, layer: Layer, aim: Aim, width: int) -> Layer:
        """The beam cut: about `width` positions of a layer, those with the best heuristic."""

    @abstractmethod
    def _find_winners(self, layers: list[Layer], sweep: Sweep) -> None:
        """Fill in `winners` and `counts`, backwards from the last layer, which holds only ends."""
