"""Answer the questions about peg solitaire, from a table if there is one, and by a `Prover`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ....data.errors import LimitReached
from ....data.notation import MULTI
from ....data.peg.moves import legal_moves
from ....data.peg.rules import Peg
from ....data.peg.shape import Chain, PegBoard, Shape
from ....data.puzzle import Value
from ....data.runtime.budget import Budget, OutOfBudget, off_the_clock
from ....data.wording import option
from ...answer import OPTIMAL, UNPROVEN
from ...settings import Settings
from ..loaded_tables import is_in_memory
from ..solver import Result, Solver
from .claims import Claim
from .game import Aim
from .proof import FEW_PEGS, Prover
from .results import result_of_jumps, table_results, unsolvable
from .table import PegTable, stored_peg_table

#: Plain Python solves this many small boards in about half the time that Numba takes to load.
_BOARDS_WORTH_LOADING = 2000
#: And this many in the time that a kernel's tables take to set up.
_BOARDS_WORTH_A_KERNEL = 32
#: A board may have millions of chains. Merely to list this many takes about a second.
_MOST_OPTIONS = 10_000


def _hand_down(claim: Claim, moves: Sequence[Chain], options: Sequence[Claim]) -> None:
    """Give a line's suffix to the child position that its first move reaches."""
    if claim.line:
        options[moves.index(claim.line[0])].line = claim.line[1:]


class PegSolver(Solver[PegBoard]):
    """Live search, unless the database has the table of the board's shape and finish."""

    puzzle: Peg

    def __init__(self, puzzle: Peg, settings: Settings) -> None:
        super().__init__(puzzle, settings)
        self.has_chains = puzzle.metric == MULTI
        self._small_boards_seen = 0

    def table(self, shape: Shape) -> PegTable | None:
        """The table of a shape under these rules, if the database has it."""
        return stored_peg_table(self.settings, shape, self.puzzle.finish_mask(shape))

    def is_lookup(self, board: PegBoard, onward: bool) -> bool:
        spec = self.puzzle.table_of(board)
        return bool(spec and not self.has_chains and is_in_memory(self.settings.path, spec))

    def _prover(self, board: PegBoard, table: PegTable | None, budget: Budget) -> Prover:
        return Prover(self.puzzle, board, table, budget, self.settings.jobs)

    def _aim(self, value: Value) -> Aim:
        return Aim(value.leftover, value.moves if self.has_chains else None)

    def _result(self, prover: Prover, claim: Claim) -> Result:
        """A claim as a result: optimal or unsolvable if its bounds meet, else unproven."""
        line, is_proven = claim.line, claim.pegs_left == claim.pegs_bound
        if line is None:
            if is_proven:
                return unsolvable(prover.game, "table" if prover.table else "search")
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
        numbers_of: dict[Shape, list[int]] = defaultdict(list)
        for number, board in enumerate(boards):
            numbers_of[board.shape].append(number)
        results: dict[int, Result] = {}
        for shape, numbers in numbers_of.items():
            table, positions = self.table(shape), [boards[number].pegs for number in numbers]
            together = self._solve_together(shape, table, positions, moves)
            # The rest go one at a time, so that each has all of the memory and all of the threads.
            for number, pegs in zip(numbers, positions, strict=True):
                results[number] = together.get(pegs) or self._solve(
                    boards[number], table, budgets[number]
                )
        return [results[number] for number in range(len(boards))]

    def _solve(self, board: PegBoard, table: PegTable | None, budget: Budget) -> Result:
        prover = self._prover(board, table, budget)
        claim = Claim(prover.game, board.pegs)
        with budget.running(), suppress(OutOfBudget):
            prover.find_first_lines([claim])
            prover.prove_pegs([claim])
            prover.prove_moves([claim])
        return self._result(prover, claim)

    def _solve_together(
        self, shape: Shape, table: PegTable | None, positions: list[int], moves: bool
    ) -> dict[int, Result]:
        """The results of those positions that a table has, or that are best solved in a kernel."""
        if self.has_chains:
            return {}
        if table:
            return dict(zip(positions, table_results(table, positions, moves), strict=True))
        small = [pegs for pegs in positions if pegs.bit_count() <= FEW_PEGS]
        if len(small) < _BOARDS_WORTH_A_KERNEL:
            return {}
        self._small_boards_seen += len(small)
        if self._small_boards_seen < _BOARDS_WORTH_LOADING:
            return {}
        return self._solve_small(shape, small, moves)

    def _solve_small(self, shape: Shape, positions: list[int], moves: bool) -> dict[int, Result]:
        with off_the_clock():
            from .small_boards import NO_LINE, TOO_LARGE, SmallBoards

        finish, results = self.puzzle.finish_mask(shape), {}
        solved = SmallBoards(shape, finish, positions, self.settings.jobs)
        lines = solved.lines() if moves else [None] * len(positions)
        for pegs, length, line in zip(positions, solved.lengths.tolist(), lines, strict=True):
            if length != TOO_LARGE:
                jumps = None if length == NO_LINE else length
                results[pegs] = result_of_jumps("search", shape, finish, pegs, jumps, line)
        return results

    def moves_to_try(self, board: PegBoard) -> Sequence[Chain]:
        every = legal_moves(board.shape, board.pegs, self.has_chains)
        moves = [move for move, _ in islice(every, _MOST_OPTIONS + 1)]
        if len(moves) > _MOST_OPTIONS:
            raise OutOfBudget
        return moves

    def solve_with_options(self, board: PegBoard, budget: Budget) -> tuple[Result, list[Result]]:
        table = self.table(board.shape)
        if table and not self.has_chains:
            jumps = legal_moves(board.shape, board.pegs, has_chains=False)
            result, *results = table_results(
                table, [board.pegs, *(after for _, after in jumps)], True
            )
            return result, results
        try:
            moves = self.moves_to_try(board)
        except OutOfBudget:
            raise LimitReached(
                f"the board has more than {_MOST_OPTIONS:,} chains, which is too many for a hint; "
                f"solve it, or ask with {option('metric', 'single')}"
            ) from None
        prover = self._prover(board, table, budget)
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
        return self._result(prover, own), [self._result(prover, claim) for claim in options]

    def _offer(self, board: PegBoard, claim: Claim, move: Chain, after: Claim) -> None:
        """Improve a claim by the line through a child position, if that is better."""
        if after.line is None:
            return
        line = self.puzzle.measured(board, [move, *after.line])
        if (after.pegs_left, len(line)) < (claim.pegs_left, len(claim.line or ())):
            claim.line = line

    def attains(self, boards: Sequence[PegBoard], value: Value, budget: Budget) -> list[bool]:
        if not boards:
            return []
        table = self.table(boards[0].shape)  # they all come from one board
        if table and not self.has_chains:
            return super().attains(boards, value, budget)
        prover = self._prover(boards[0], table, budget)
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
        counts = self._add_up_lines(boards, values, self._aim, budget)
        return [None if count is None else int(count) for count in counts]

    def win_chances(
        self, boards: Sequence[PegBoard], values: Sequence[Value], budget: Budget
    ) -> list[float | None]:
        def aim(value: Value) -> Aim:
            return Aim(value.leftover, counts_chances=True)  # by jumps, whatever the metric

        chances = self._add_up_lines(boards, values, aim, budget)
        return [None if chance is None else float(chance) for chance in chances]

    def _add_up_lines(
        self,
        boards: Sequence[PegBoard],
        values: Sequence[Value],
        aim_of: Callable[[Value], Aim],
        budget: Budget,
    ) -> list[float | None]:
        """`Prover.counts` for a board and boards that it leads to; None past the limit."""
        counts: dict[int, float] = {}
        roots_of: dict[Aim, list[int]] = defaultdict(list)
        for board, value in zip(boards, values, strict=True):
            if value.moves:
                roots_of[aim_of(value)].append(board.pegs)
            else:
                counts[board.pegs] = 1
        if roots_of:
            prover = self._prover(boards[0], self.table(boards[0].shape), budget)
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
        lines = self._prover(board, self.table(board.shape), budget).lines(
            board.pegs, self._aim(value)
        )
        while True:
            with budget.running():
                budget.require()
                line = next(lines, None)
            if line is None:
                return
            yield line


SOLVER = PegSolver
