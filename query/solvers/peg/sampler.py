"""Random peg boards."""

from __future__ import annotations

import random
from collections.abc import Iterator
from functools import cache, cached_property, partial, reduce
from itertools import combinations, islice, repeat
from math import comb

from ....data.errors import InvalidInput
from ....data.peg.moves import after_jumps, before_moves
from ....data.peg.shape import PegBoard, bits
from ....data.peg.text import named_shape
from ....data.wording import option
from ...answer import OPTIMAL, UNPROVEN
from ..pools import Pool, Sampler, listed
from .game import scorer
from .solver import PegSolver
from .table import PegTable

_LARGEST_EXTENDED = 20_000  # the layer after one this large takes about half a second to list
_MOST_CHAINS = 50_000  # and so do this many positions that are found by chains
_LARGEST_CENSUS = 1_000  # boards that can all be solved in a few seconds
_BEAM_WIDTH = 60  # enough to last to a full board, in about 50 ms
_DRAWS_APART = 6  # one board is drawn from so many of a beam, whose neighbours are much alike
_CARE_STEP = 0.02  # fifty beams that die out make the score count for as much as chance
_JUMPS_A_CHAIN = 2  # about the mean in an optimal line
_BOARDS_A_LOOKUP = 64  # enough to be worth opening the file for
_JUDGE_PEGS = 8  # the most that problem 9207 has


class PegSampler(Sampler[PegBoard]):
    """Boards of one shape. With `judge`, boards of no stated kind keep to the judge's 8 pegs."""

    solver: PegSolver

    def __init__(self, solver: PegSolver, shape: str | None, judge: bool) -> None:
        super().__init__(solver, shape, judge)
        self._shape = solver.puzzle.read_shape(shape or ("judge" if judge else "english"))
        if judge and self._shape != named_shape("judge"):
            raise InvalidInput(
                f"{option('judge')} is for problem 9207, whose board is {option('shape', 'judge')}"
            )
        self._judge = judge
        self._pegs = [1 << hole for hole in bits(self._shape.holes)]
        # The positions that are each number of jumps, or of chains, from a last peg; so far.
        self._by_jumps: list[list[int]] = []
        self._by_chains: list[list[int]] = []
        self._has_too_many = False  # in the next layer by chains

    @cached_property
    def _symmetries(self) -> list[dict[int, int]]:
        """The turns and mirrors of the shape that leave the finish where it is."""
        finish = list(bits(self.solver.puzzle.finish_mask(self._shape)))
        return [each for each in self._shape.symmetries() if all(each[n] == n for n in finish)]

    def twins(self, board: PegBoard) -> Iterator[int]:
        for symmetry in self._symmetries if board.shape == self._shape else ():
            yield sum(1 << symmetry[hole] for hole in bits(board.pegs))

    def _refuse_finish(self) -> None:
        if self.solver.puzzle.finish is not None:
            raise InvalidInput(
                f"{option('finish')} needs {option('distance')}, which gives boards that can "
                "finish there"
            )

    def solvable(self) -> Pool:
        self._refuse_finish()
        most = _JUDGE_PEGS if self._judge else len(self._pegs)
        counts = range(1, most + 1)
        sizes = [comb(len(self._pegs), count) for count in counts]

        def draws(rng: random.Random) -> Iterator[PegBoard]:
            while True:
                [count] = rng.choices(counts, sizes)
                yield PegBoard(self._shape, sum(rng.sample(self._pegs, count)))

        return Pool(draws, sum(sizes))

    def with_pegs(self, pegs: int) -> Pool:
        self._refuse_finish()
        size = comb(len(self._pegs), pegs)
        return Pool(partial(self._random_boards, pegs), size, partial(self._every_board, pegs))

    def _random_boards(self, pegs: int, rng: random.Random) -> Iterator[PegBoard]:
        while True:
            yield PegBoard(self._shape, sum(rng.sample(self._pegs, pegs)))

    def _every_board(self, pegs: int) -> Iterator[PegBoard]:
        chosen = combinations(self._pegs, min(pegs, len(self._pegs) + 1))
        return (PegBoard(self._shape, sum(some)) for some in chosen)

    def _board(self, pegs: int) -> PegBoard:
        return PegBoard(self._shape, pegs)

    def _last_pegs(self) -> list[int]:
        finish = self.solver.puzzle.finish_mask(self._shape)
        return [finish] if finish else self._pegs

    def _jumps_back(self, layer: list[int]) -> list[int]:
        """The positions one jump before a layer. To undo a jump is to make it with the gaps."""
        holes = self._shape.holes
        return [holes ^ gaps for gaps in after_jumps(self._shape, [holes ^ pegs for pegs in layer])]

    def _add_chain_layer(self) -> None:
        """List the positions that are one more chain from a last peg, unless they are too many."""
        found: dict[int, None] = {}
        for pegs in self._by_chains[-1]:
            self.budget.require()
            earlier = before_moves(self._shape, pegs, has_chains=True)
            found.update(dict.fromkeys(islice(earlier, _MOST_CHAINS)))
            if len(found) > _MOST_CHAINS or next(earlier, None):
                self._has_too_many = True
                return
        nearer = {pegs for layer in self._by_chains for pegs in layer}
        self._by_chains.append([pegs for pegs in found if pegs not in nearer])

    def at_distance(self, distance: int) -> Pool:
        """The boards that this many moves, and no fewer, take to one peg."""
        if distance >= len(self._pegs) - 1:
            return listed([])
        return self._at_chains(distance) if self.solver.has_chains else self._at_jumps(distance)

    def _at_jumps(self, jumps: int) -> Pool:
        layers = self._by_jumps = self._by_jumps or [self._last_pegs()]
        while len(layers) <= jumps and len(layers[-1]) <= _LARGEST_EXTENDED:
            self.budget.require()
            layers.append(self._jumps_back(layers[-1]))
        if jumps < len(layers):
            return listed(layers[jumps], self._board)
        if table := self.solver.table(self._shape):
            return self._winners_in(table, jumps + 1)

        def draws(rng: random.Random) -> Iterator[PegBoard | None]:
            return self._played_back(layers[-1], jumps - (len(layers) - 1), rng)

        def census() -> Pool:
            boards = list(self._every_board(jumps + 1))
            results = self.solver.solve_all(boards, [self.budget] * len(boards))
            if any(result.status == UNPROVEN for result in results):
                return Pool(draws)
            pairs = zip(boards, results, strict=True)
            return listed([board for board, result in pairs if result.distance == jumps])

        candidates = comb(len(self._pegs), jumps + 1)
        return Pool(draws, census=(candidates, census) if candidates <= _LARGEST_CENSUS else None)

    def _winners_in(self, table: PegTable, pegs: int) -> Pool:
        """The boards of so many pegs that a table lets leave one, all equally likely."""

        def draws(rng: random.Random) -> Iterator[PegBoard]:
            candidates = self._random_boards(pegs, rng)
            while some := list(islice(candidates, _BOARDS_A_LOOKUP)):
                fewest = table.pegs_left([board.pegs for board in some])
                yield from (board for board, left in zip(some, fewest, strict=True) if left == 1)

        def every() -> Iterator[PegBoard]:
            for word in table.stored.arrays().winners(pegs):
                yield self._board(sum(self._pegs[number] for number in bits(word)))

        return Pool(draws, table.stored.winners.get(pegs, 0), every)

    def _played_back(
        self, layer: list[int], jumps: int, rng: random.Random
    ) -> Iterator[PegBoard | None]:
        """Boards from random beams that go so many jumps back from a layer."""
        holes, score = self._shape.holes, scorer(self._shape)
        care = 0.0  # how much a beam favours positions that last; it rises when beams die out
        while True:
            beam = rng.sample(layer, _BEAM_WIDTH)
            for _ in range(jumps):
                earlier = self._jumps_back(beam)
                ranks = {pegs: care * score(holes ^ pegs) + rng.random() for pegs in earlier}
                beam = sorted(ranks, key=ranks.__getitem__)[:_BEAM_WIDTH]
            if beam:
                yield from map(self._board, beam[::_DRAWS_APART])
            else:
                care += _CARE_STEP
                yield None

    def _at_chains(self, chains: int) -> Pool:
        layers = self._by_chains = self._by_chains or [self._last_pegs()]
        while len(layers) <= chains and not self._has_too_many:
            self._add_chain_layer()
        if chains < len(layers):
            return listed(layers[chains], self._board)
        return Pool(lambda rng: self._along_best_lines(chains, rng))

    def _along_best_lines(self, chains: int, rng: random.Random) -> Iterator[PegBoard | None]:
        """Boards that are so many chains from the end of an optimal line of a random board."""

        @cache
        def boards_at(jumps: int) -> Iterator[PegBoard | None]:
            pool = self._at_jumps(jumps)
            return repeat(None) if pool.size == 0 else pool.draws(rng)

        most_jumps = len(self._pegs) - 2
        jumps = min(_JUMPS_A_CHAIN * chains, most_jumps)  # it rises while boards need too few
        while True:
            if (board := next(boards_at(jumps))) is None:
                jumps = max(jumps - 1, chains)
                yield None
                continue
            result = self.solver.solve(board, self.budget)
            line = result.line or ()
            if len(line) < chains:
                jumps = min(jumps + chains - len(line), most_jumps)
            if len(line) >= chains and result.status == OPTIMAL:
                yield reduce(self.solver.puzzle.apply, line[: len(line) - chains], board)
            else:
                yield None


SAMPLER = PegSampler
