"""Answer for the shapes in which a proof may be out of reach: always a line, and always a bound."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from ....data.notation import Move
from ....data.puzzle import Value, ignore
from ....data.runtime.budget import Budget
from ....data.runtime.watchdog import watched
from ....data.tiles.board import Size, TileBoard
from ....data.tiles.puzzle import TilePuzzle
from ...answer import OPTIMAL, UNPROVEN
from ...settings import Settings
from ..solver import Result, Solver
from .bracket import Bracket
from .hint import reconciled, way_back
from .optional_table import WORTH_LOADING, OptionalTable
from .shortening import Shortening
from .space import Permutation, Space

#: The part of a hint's time that its own board may take. Its options share what is left.
_OWN_SHARE = 0.6
#: Kept back from a hint's search for spelling and writing each option, and each move of its line.
#: JSON takes about this long, and a hint can have 800 options or millions of moves.
_SECONDS_AN_OPTION, _SECONDS_A_MOVE = 3e-4, 1e-7
#: The options that get a bound of their own even with no time left: all those of a 5x5 square.
_FREE_OPTIONS = 40
#: Beams shorten the line of an exact search that timed out, for this part of its time limit again,
#: within these bounds in seconds.
_OVERTIME_SHARE, _LEAST_OVERTIME, _MOST_OVERTIME = 0.02, 0.02, 1.0

Show = Callable[[str], object]
#: A board, the result of an exact search that did not finish, and the seconds that it had.
Unproven = tuple[TileBoard, Result, float]


class AnySize(Solver[TileBoard]):
    """The searches for solvable boards of one shape, under one call's options."""

    def __init__(
        self, puzzle: TilePuzzle, settings: Settings, size: Size, space_class: type[Space]
    ) -> None:
        super().__init__(puzzle, settings)
        self._size, self._space_class = size, space_class
        self._frame = puzzle.frame(size)
        self._goal = self._frame.stored(puzzle.goal(*size).tiles)
        self._space = self._new_space()
        self._table = OptionalTable(settings, puzzle.table_for(size), self._space.read_patterns)

    def _new_space(self) -> Space:
        """Searches in one space share what they learn, so each thread needs its own."""
        return self._space_class(self._size, self.puzzle.metric)

    def _order(self, board: TileBoard) -> Permutation:
        return self._space.order_of(self._frame.stored(board.tiles), self._goal)

    def _tiles(self, order: Permutation) -> list[int]:
        """A board as a table takes it."""
        tile_of = [*self._goal, 0]
        return [tile_of[home] for home in order]

    def _restored(self, result: Result) -> Result:
        """A result with its line as the user's moves."""
        if not self._frame.moves:
            return result
        return result._replace(line=self._frame.restored_line(result.line or ()))

    def _narrow(self, brackets: list[Bracket], budget: Budget, show: Show, jobs: int) -> None:
        """Take turns on some boards until all are closed, time is up, or one wants the table."""
        patterns = self._table.patterns
        while brackets := [bracket for bracket in brackets if not bracket.is_closed]:
            for bracket in brackets:
                if budget.is_spent() or self._table.is_wanted(bracket.nodes):
                    return
                if patterns is not None and not bracket.has_table:
                    bracket.use_table(patterns.deepening([self._tiles(bracket.order)]))
                bracket.take_turn(budget, jobs)
                show(bracket.status())

    @contextmanager
    def _until_interrupted(self, budget: Budget) -> Iterator[None]:
        """Let Ctrl-C end a question's budget, where the user wants the best so far."""
        try:
            yield
        except KeyboardInterrupt:
            if not self.settings.answers_if_interrupted:
                raise
            self.settings.was_interrupted = True
            budget.stop()

    def _explain_stop(self, bracket: Bracket) -> None:
        """Say how far off the proof is that a limit has stopped, and what would bring it nearer."""
        progress = self.settings.progress
        if bracket.is_closed or not progress.enabled:
            return
        if left := bracket.time_left():
            progress.notice(f"at this speed, the rest of the proof would take {left}")
        if advice := self._table.advice():
            progress.notice(advice)

    def _narrow_to_the_end(self, brackets: list[Bracket], budget: Budget, show: Show) -> None:
        """`_narrow` under the watchdog, and again with the table if that was wanted."""
        narrow = partial(self._narrow, show=show, jobs=self.settings.jobs)
        watched(narrow, [brackets], [budget], 1)
        if not (budget.is_spent() or all(bracket.is_closed for bracket in brackets)):
            self._table.fetch()
            watched(narrow, [brackets], [budget], 1)

    def solve_all(
        self, boards: Sequence[TileBoard], budgets: Sequence[Budget], moves: bool = True
    ) -> list[Result]:
        """The best line and bound that each board's budget gives."""
        if len(boards) == 1:
            return [self._restored(self._solve_alone(boards[0], budgets[0], budgets[0]).result())]
        results: dict[int, Result] = {}
        paused: dict[int, Bracket] = {}
        jobs = self.settings.jobs

        def work_on(number: int, budget: Budget) -> None:
            bracket = paused.pop(number, None)
            bracket = bracket or Bracket(self._new_space(), self._order(boards[number]))
            self._narrow([bracket], budget, ignore, max(jobs // len(boards), 1))
            if bracket.is_closed or budget.is_spent():
                results[number] = self._restored(bracket.result())
            else:
                paused[number] = bracket

        watched(work_on, range(len(boards)), budgets, jobs)
        if numbers := sorted(paused):
            self._table.fetch()
            watched(work_on, numbers, [budgets[n] for n in numbers], jobs)
        return [results[number] for number in range(len(boards))]

    def solve_quietly(self, board: TileBoard, budget: Budget) -> Result:
        """One board's result with no word of its progress, as it is not the user's own board."""
        with budget.running():
            bracket = Bracket(self._space, self._order(board))
            with self._until_interrupted(budget):
                self._narrow_to_the_end([bracket], budget, ignore)
        return self._restored(bracket.result())

    def _solve_alone(self, board: TileBoard, budget: Budget, question: Budget) -> Bracket:
        """Narrow one board on every thread, with its progress on the terminal.

        `budget` is its part of the budget of the whole `question`.
        """
        with budget.running():
            bracket = Bracket(self._space, self._order(board))
            with self._until_interrupted(question), self.settings.progress.status() as show:
                self._narrow_to_the_end([bracket], budget, show)
        self._explain_stop(bracket)
        return bracket

    def solve_with_options(self, board: TileBoard, budget: Budget) -> tuple[Result, list[Result]]:
        """The result for a board and for the board after each move. They inform each other."""
        moves = self.puzzle.moves(board)
        with budget.running():
            own = self._solve_alone(board, budget.part(_OWN_SHARE * budget.seconds_left), budget)
            writing = len(moves) * (_SECONDS_AN_OPTION + _SECONDS_A_MOVE * len(own.line))
            options = self._search_options(own, moves, budget.part(budget.seconds_left - writing))
        return self.reconciled(self._restored(own.result()), options)

    def _search_options(
        self, own: Bracket, moves: Sequence[Move], budget: Budget
    ) -> dict[Move, Result]:
        """A result after each move. It has a line only if that beats going back to the board."""
        stored_move = {users: stored for stored, users in self._frame.moves.items()}
        brackets, lengths_at_first = dict[Move, Bracket](), {}
        for move in moves:
            if len(brackets) >= _FREE_OPTIONS and budget.is_spent():
                break
            stored = stored_move.get(move, move)
            line = list(way_back(self._space, stored, own.line))
            brackets[move] = Bracket(self._space, self._space.after(own.order, [stored]), line)
            brackets[move].learn(bound=own.bound - 1)
            lengths_at_first[move] = len(line)
        with self._until_interrupted(budget):
            self._narrow_to_the_end(list(brackets.values()), budget, ignore)
        results = dict.fromkeys(moves, Result(UNPROVEN, "search"))
        for move, bracket in brackets.items():
            result = bracket.result()
            is_shorter = len(bracket.line) < lengths_at_first[move]
            results[move] = self._restored(result) if is_shorter else result._replace(line=None)
        return results

    def reconciled(
        self, own: Result, options: Mapping[Move, Result]
    ) -> tuple[Result, list[Result]]:
        """The results of a hint, in the user's moves, once they agree with each other."""
        return reconciled(self._space, own, options)

    def attains(self, boards: Sequence[TileBoard], value: Value, budget: Budget) -> list[bool]:
        with budget.running():
            return [self._is_within(self._order(board), value.moves, budget) for board in boards]

    def _is_within(self, order: Permutation, longest: int, budget: Budget) -> bool:
        search = self._space.deepening(order)
        search.run(budget, longest, WORTH_LOADING)  # too brief to need the watchdog
        while not search.has_decided(longest):
            budget.require()
            if self._table.is_wanted(search.nodes):
                self._table.fetch()
            quota = int(min(self._table.threshold(), sys.maxsize))
            if self._table.patterns is not None:
                search, quota = self._table.patterns.deepening([self._tiles(order)]), sys.maxsize
            run = partial(search.run, longest=longest, quota=quota, jobs=self.settings.jobs)
            watched(lambda run, budget: run(budget), [run], [budget], 1)
        return search.line is not None

    def with_lines(self, unproven: Sequence[Unproven]) -> list[Result]:
        """The results of a puzzle's own exact search, which ran out of time, each with a line."""

        def give_line(one: Unproven, overtime: Budget) -> Result:
            board, result, _ = one
            lines, bound = Shortening(self._space, self._order(board)), result.lower_bound or 0
            while len(lines.line) > bound and not (lines.is_exhausted or overtime.is_spent()):
                lines.try_next_beams(overtime)
            if result.line is None or len(lines.line) < len(result.line):
                result = self._restored(result._replace(line=lines.line))
            length = len(result.line or ())
            status, lower_bound = (OPTIMAL, None) if length == bound else (UNPROVEN, bound)
            return result._replace(status=status, distance=length, lower_bound=lower_bound)

        def overtime(seconds: float) -> Budget:
            extra = min(max(_OVERTIME_SHARE * seconds, _LEAST_OVERTIME), _MOST_OVERTIME)
            return self.settings.new_budget().part(extra)

        overtimes = [overtime(seconds) for _, _, seconds in unproven]
        return watched(give_line, unproven, overtimes, self.settings.jobs)
