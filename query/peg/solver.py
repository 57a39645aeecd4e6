"""Answer the questions about peg solitaire, all by the sweeps that a `Prover` makes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice

from ...data.errors import LimitReached
from ...data.notation import MULTI
from ...data.peg.moves import legal_moves
from ...data.peg.rules import Peg
from ...data.peg.shape import Chain, PegBoard, Shape
from ...data.puzzle import Value
from ...data.runtime.budget import Budget, OutOfBudget, off_the_clock
from ...data.wording import option
from ..answer import OPTIMAL, UNPROVEN, UNSOLVABLE
from ..settings import Settings
from ..solving.solver import Result, Solver
from .claims import Claim
from .game import Aim, Game, may_leave_one
from .proof import FEW_PEGS, Prover

#: Plain Python solves this many small boards in about half the time that Numba takes to load.
_BOARDS_WORTH_LOADING = 2000
#: And this many in the time that a kernel's tables take to set up.
_BOARDS_WORTH_A_KERNEL = 32
#: A board may have millions of chains. Merely to list this many takes about a second.
_MOST_OPTIONS = 10_000


def _unsolvable(game: Game) -> Result:
    return Result(UNSOLVABLE, "search" if may_leave_one(game) else "parity")


@cache
def _without_line(jumps: int, pegs: int) -> Result:
    return Result(OPTIMAL, "search", jumps, leftover=pegs)


def _hand_down(claim: Claim, moves: Sequence[Chain], options: Sequence[Claim]) -> None:
    """Give the rest of a claim's line to the option that the line begins with."""
    if claim.line:
        options[moves.index(claim.line[0])].line = claim.line[1:]


class PegSolver(Solver[PegBoard]):
    """Live search, with no database."""

    puzzle: Peg

    def __init__(self, puzzle: Peg, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self.has_chains = puzzle.metric == MULTI
        self._small_boards_seen = 0

    def _prover(self, board: PegBoard, budget: Budget) -> Prover:
        return Prover(self.puzzle, board, budget, self.settings.jobs)

    def _aim(self, value: Value) -> Aim:
        return Aim(value.leftover, value.moves if self.has_chains else None)

    def _result(self, game: Game, claim: Claim) -> Result:
        """What a claim comes to: optimal or unsolvable if it is settled, else its bounds."""
        line, is_proven = claim.line, claim.pegs_left == claim.pegs_bound
        if line is None:
            if is_proven:
                return _unsolvable(game)
            result = Result(OPTIMAL, "search")
        else:
            result = Result(OPTIMAL, "search", len(line), line, leftover=claim.pegs_left)
        jumps = claim.root.bit_count() - claim.pegs_bound
        fewest_moves = max(claim.moves_bound, min(jumps, 1)) if self.has_chains else jumps
        if is_proven and result.distance == fewest_moves:
            return result
        return result._replace(
            status=UNPROVEN, lower_bound=fewest_moves, leftover_bound=claim.pegs_bound
        )

    def solve_all(
        self, boards: Sequence[PegBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        # The rest go one at a time, so that each has all of the memory and all of the threads.
        together = self._solve_small_boards(boards, moves)
        return [
            result or self._solve(boards[number], budgets[number])
            for number, result in enumerate(together)
        ]

    def _solve(self, board: PegBoard, budget: Budget) -> Result:
        prover = self._prover(board, budget)
        claim = Claim(prover.game, board.pegs)
        with budget.running(), suppress(OutOfBudget):
            prover.find_first_lines([claim])
            prover.prove_pegs([claim])
            prover.prove_moves([claim])
        return self._result(prover.game, claim)

    def _solve_small_boards(self, boards: Sequence[PegBoard], moves: bool) -> list[Result | None]:
        """The results of the boards that are best solved together in a kernel; None for others."""
        results: list[Result | None] = [None] * len(boards)
        if self.has_chains or len(boards) < _BOARDS_WORTH_A_KERNEL:
            return results
        numbers_of: dict[Shape, list[int]] = defaultdict(list)
        for number, (shape, pegs) in enumerate(boards):
            if pegs.bit_count() <= FEW_PEGS:
                numbers_of[shape].append(number)
        self._small_boards_seen += sum(map(len, numbers_of.values()))
        if self._small_boards_seen < _BOARDS_WORTH_LOADING:
            return results
        for shape, numbers in numbers_of.items():
            if len(numbers) >= _BOARDS_WORTH_A_KERNEL:
                found = self._solve_alike(shape, [boards[n].pegs for n in numbers], moves)
                for number, result in zip(numbers, found, strict=True):
                    results[number] = result
        return results

    def _solve_alike(
        self, shape: Shape, positions: list[int], moves: bool
    ) -> Iterator[Result | None]:
        with off_the_clock():
            from .small_boards import NO_LINE, TOO_LARGE, SmallBoards

        finish = self.puzzle.finish_mask(shape)
        solved = SmallBoards(shape, finish, positions, self.settings.jobs)
        lines = solved.lines() if moves else [()] * len(positions)
        for pegs, length, line in zip(positions, solved.lengths.tolist(), lines, strict=True):
            if length == TOO_LARGE:
                yield None
            elif length == NO_LINE:
                yield _unsolvable(Game.of(PegBoard(shape, pegs), finish))
            elif not moves:
                yield _without_line(length, pegs.bit_count() - length)
            else:
                yield Result(OPTIMAL, "search", length, line, leftover=pegs.bit_count() - length)

    def moves_to_try(self, board: PegBoard) -> Sequence[Chain]:
        every = legal_moves(board.shape, board.pegs, self.has_chains)
        moves = [move for move, _ in islice(every, _MOST_OPTIONS + 1)]
        if len(moves) > _MOST_OPTIONS:
            raise OutOfBudget
        return moves

    def solve_with_options(self, board: PegBoard, budget: Budget) -> tuple[Result, list[Result]]:
        try:
            moves = self.moves_to_try(board)
        except OutOfBudget:
            raise LimitReached(
                f"the board has more than {_MOST_OPTIONS:,} chains, which is too many for a hint; "
                f"solve it, or ask with {option('metric', 'single')}"
            ) from None
        prover = self._prover(board, budget)
        own = Claim(prover.game, board.pegs)
        options = [Claim(prover.game, self.puzzle.apply(board, move).pegs) for move in moves]
        with budget.running(), suppress(OutOfBudget):
            prover.find_first_lines([own, *options])
            prover.prove_pegs([own])
            # No option does better than the board itself.
            for claim in options:
                claim.pegs_bound = max(claim.pegs_bound, own.pegs_bound)
            prover.prove_moves([own])
            _hand_down(own, moves, options)
            prover.prove_pegs(options)
            for claim in options:
                if claim.pegs_left == own.pegs_left:
                    claim.moves_bound = max(own.moves_bound - 1, 0)
            prover.prove_moves(options)
        for move, claim in zip(moves, options, strict=True):
            self._offer(board, own, move, claim)
        _hand_down(own, moves, options)  # in case a limit came before that
        return self._result(prover.game, own), [self._result(prover.game, c) for c in options]

    def _offer(self, board: PegBoard, claim: Claim, move: Chain, after: Claim) -> None:
        """Give a claim the line through one of its options, if a limit left that the better."""
        if after.line is None:
            return
        line = self.puzzle.measured(board, [move, *after.line])
        if (after.pegs_left, len(line)) < (claim.pegs_left, len(claim.line or ())):
            claim.line = line

    def meet(self, boards: Sequence[PegBoard], value: Value, budget: Budget) -> list[bool]:
        if not boards:
            return []
        prover = self._prover(boards[0], budget)  # they all come from one board
        claims = [Claim(prover.game, board.pegs) for board in boards]
        for claim in claims:
            claim.pegs_bound = max(claim.pegs_bound, value.leftover)
            claim.moves_bound = value.moves
        with budget.running():
            prover.find_first_lines(claims)
            prover.prove_pegs(claims, value.leftover)
            prover.prove_moves([c for c in claims if c.pegs_left == value.leftover], value.moves)
        return [c.line is not None and Value(c.pegs_left, len(c.line)) == value for c in claims]

    def count_solutions(self, board: PegBoard, value: Value, budget: Budget) -> int:
        [count] = self.count_each([board], [value], budget)
        if count is None:
            raise OutOfBudget
        return count

    def count_each(
        self, boards: Sequence[PegBoard], values: Sequence[Value], budget: Budget
    ) -> list[int | None]:
        counts: dict[int, int] = {}
        roots_of: dict[Aim, list[int]] = defaultdict(list)
        for board, value in zip(boards, values, strict=True):
            if value.moves:
                roots_of[self._aim(value)].append(board.pegs)
            else:
                counts[board.pegs] = 1
        if roots_of:
            prover = self._prover(boards[0], budget)
            for aim, roots in roots_of.items():
                with budget.running(), suppress(OutOfBudget):
                    counts |= prover.counts(roots, aim)
        return [counts.get(board.pegs) for board in boards]

    def solutions(
        self, board: PegBoard, value: Value, budget: Budget
    ) -> Iterator[tuple[Chain, ...]]:
        if not value.moves:
            yield ()
            return
        lines = self._prover(board, budget).lines(board.pegs, self._aim(value))
        while True:
            with budget.running():
                budget.require()
                line = next(lines, None)
            if line is None:
                return
            yield line


SOLVER = PegSolver
