"""What a question gets back."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from ..data.move_lists import Playback, move_text, other_readings, play
from ..data.puzzle import Puzzle
from ..data.registry import make_rules, rules_class
from ..data.wording import counted

OPTIMAL, UNSOLVABLE, UNPROVEN, INVALID = STATUSES = ("optimal", "unsolvable", "unproven", "invalid")
_ALWAYS_GIVEN = ("puzzle", "board", "status", "distance", "moves", "source")
_NEVER_GIVEN = ("notation", "is_counted", "has_win_chance")


@dataclass(frozen=True)
class Answer:
    """The answer for one board.

    `status` is `optimal` or `unsolvable`, both proven; `unproven` where a limit came first; or, in
    a batch, `invalid`. `distance` counts the `moves` in the `metric`, and both are None where there
    is no line. `solutions` counts the optimal lines, where that was asked for and found in time.
    Likewise `win_chance` is the chance that random peg jumps do as well as an optimal line.
    """

    puzzle: str
    board: str | None
    status: str
    distance: int | None = None
    moves: tuple[str, ...] | None = None
    source: str | None = None
    goal: str | None = None
    pegs_left: int | None = None
    lower_bound: int | None = None
    error: str | None = None
    moves_lower_bound: int | None = None
    solutions: int | None = None
    # How the question was put. Equality ignores these, which a pickled answer may lack.
    metric: str | None = field(default=None, compare=False)
    notation: str | None = field(default=None, compare=False, repr=False)
    is_counted: bool = field(default=False, compare=False, repr=False)
    win_chance: float | None = None
    has_win_chance: bool = field(default=False, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields as `solve --json` prints them: without those that don't apply."""
        rules = rules_class(self.puzzle)
        kept = (*_ALWAYS_GIVEN, *rules.fact_names)
        found = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if name in kept or (value is not None and name not in _NEVER_GIVEN)
        }
        found["metric"] = self.metric or rules.metrics[0]
        if self.is_counted:  # as text too, since JavaScript would round a large number
            found["solutions"] = self.solutions
            found["solutions_text"] = None if self.solutions is None else str(self.solutions)
        if self.has_win_chance:
            found["win_chance"] = self.win_chance
        return found

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows."""
        if self.status == INVALID:
            return None
        from .pictures.svg import filmstrip

        return filmstrip(playback_of(self), f"{self.puzzle}: {headline(self)}")


def _rules_of(answer: Answer) -> Puzzle[Any]:
    options = {"goal": answer.goal, "metric": answer.metric, "notation": answer.notation}
    return make_rules(answer.puzzle, options)


def playback_of(answer: Answer) -> Playback:
    """A valid board's line, played out."""
    puzzle = _rules_of(answer)
    board = puzzle.parse(answer.board)
    played = play(puzzle, board, answer.moves)
    if answer.notation is not None or played.is_finished:
        return played
    # An answer that was made by hand, or pickled by release 1.0.0, does not say how it is spelled.
    readings = other_readings(puzzle, board, move_text(answer.moves))
    return next((other for other in readings if other.is_finished), played)


def headline(answer: Answer) -> str:
    """A valid board's answer in a few words."""
    if answer.status == UNSOLVABLE:
        return UNSOLVABLE
    puzzle, facts = _rules_of(answer), answer.to_dict()
    words = answer.status
    if answer.distance is not None:
        words = f"{puzzle.describe(puzzle.value_in(facts))}, {words}"
    if answer.status == UNPROVEN:
        words += f"; {puzzle.describe_bound(facts)}"
    if answer.is_counted:
        is_known = answer.solutions is not None
        words += f"; {counted(answer.solutions or 0, 'solution')}" if is_known else "; not counted"
    if answer.has_win_chance:
        chance = answer.win_chance
        words += f"; win chance {'unknown' if chance is None else f'{100 * chance:.3g}%'}"
    return words


class HintOption(NamedTuple):
    """A legal move, the answer for the board after it, and whether the move is proven best."""

    move: str
    answer: Answer
    is_best: bool


class Hint(NamedTuple):
    """A board's answer, and its legal moves, best first."""

    answer: Answer
    options: list[HintOption]

    def to_dict(self) -> dict[str, Any]:
        """The fields as `hint --json` prints them."""
        listed = [
            {"move": move, **after.to_dict(), "is_best": is_best}
            for move, after, is_best in self.options
        ]
        return {**self.answer.to_dict(), "options": listed}


@dataclass(frozen=True)
class Verdict:
    """The grade of a move list.

    `verdict` is `optimal`, `longer`, `unfinished`, `illegal` or `unproven`. `length` counts the
    list's moves in the metric, and `distance` those of an optimal one. `first_bad_move`, from 1 and
    as the moves were written, is the illegal move, or in a legal list the first that no optimal
    line makes. `reason` says it in words. `remaining` is the proven distance from the last board
    that the list legally reaches. `readable` is false where the reply holds no one list, and
    `notation` is the one in which the list was read.
    """

    verdict: str
    length: int
    distance: int | None
    first_bad_move: int | None
    reason: str
    remaining: int | None = field(default=None, compare=False)
    readable: bool = field(default=True, compare=False)
    notation: str | None = field(default=None, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields as `check --json` prints them."""
        return {each.name: getattr(self, each.name) for each in fields(self)}
