"""What a question gets back.

Each field is declared here, or in `grading.verdict`, and nowhere else. The columns of a batch and
the schemas of the HTTP API are made from these annotations.
"""

from __future__ import annotations

from dataclasses import MISSING, dataclass, field, fields
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from ..data.puzzle import Puzzle
from ..data.registry import make_rules, rules_class
from ..data.wording import counted

if TYPE_CHECKING:
    from ..data.playback import Playback

OPTIMAL, UNSOLVABLE, UNPROVEN, INVALID = STATUSES = ("optimal", "unsolvable", "unproven", "invalid")
LONGER, UNFINISHED, ILLEGAL, UNREADABLE = "longer", "unfinished", "illegal", "unreadable"
#: From the best to the worst.
VERDICTS = (OPTIMAL, UNPROVEN, LONGER, UNFINISHED, ILLEGAL, UNREADABLE)

# Groups of the formats of a batch.
JSON = ("jsonl", "json")
TYPED = (*JSON, "parquet")
TABLES = (*TYPED, "csv", "tsv")
EVERY_FORMAT = (*TABLES, "plain", "npy")


class Declared(NamedTuple):
    """A field's type as a column, and when a batch writes it without being told in `--fields`."""

    #: `word` for text that repeats, `text`, `moves` for a list of them, or a NumPy type's name.
    type: str
    #: The option that asks for it; or None, if it comes unasked.
    asked_by: str | None = None
    #: Programs count on the columns of plain, CSV and TSV, so those have the fewest fields.
    formats: tuple[str, ...] = TABLES
    #: Whether only the puzzles that have it among their `fact_names` or `asked_facts` have it.
    is_fact: bool = False
    #: Whether JSON leaves it out where it is null.
    is_optional: bool = False
    #: The words that it may be, if they are few.
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The answer for one board.

    `status` is `optimal` or `unsolvable`, both proven; `unproven` where a limit came first; or, in
    a batch, `invalid`. `distance` counts the `moves` in the `metric`, and both are None where there
    is no line. `solutions` counts the optimal lines, where that was asked for and found in time.
    Likewise `win_chance` is the chance that random peg jumps do as well as an optimal line.
    """

    puzzle: Annotated[str, Declared("word")]
    board: Annotated[str | None, Declared("text")]
    status: Annotated[str, Declared("word", choices=STATUSES)]
    distance: Annotated[int | None, Declared("int16", formats=(*TABLES, "npy"))]
    moves: Annotated[tuple[str, ...] | None, Declared("moves", "moves", EVERY_FORMAT)]
    source: Annotated[str | None, Declared("word")]
    goal: Annotated[str | None, Declared("word", is_fact=True)] = None
    pegs_left: Annotated[int | None, Declared("int8", is_fact=True)] = None
    lower_bound: Annotated[int | None, Declared("int16", is_optional=True)] = None
    error: Annotated[str | None, Declared("text", is_optional=True)] = None
    moves_lower_bound: Annotated[int | None, Declared("int16", is_optional=True)] = None
    metric: Annotated[str, Declared("word", formats=TYPED)]
    # A count may outgrow any integer type. So Parquet has it as text, and JSON both ways.
    solutions: Annotated[int | None, Declared("text", "solutions", EVERY_FORMAT)] = None
    solutions_text: Annotated[str | None, Declared("text", "solutions", JSON)] = None
    win_chance: Annotated[
        float | None, Declared("float64", "win_chance", EVERY_FORMAT, is_fact=True)
    ] = None
    #: How `moves` are spelled.
    notation: str | None = field(default=None, compare=False, repr=False)
    #: The counts that were asked for, which the JSON has even if a limit left them null.
    asked: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields as `solve --json` prints them: without those that don't apply."""
        kept = (*_REQUIRED, *rules_class(self.puzzle).fact_names, *self.asked)
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if name in kept or (value is not None and name not in HIDDEN_FIELDS)
        }

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows."""
        if self.status == INVALID:
            return None
        from .pictures.svg import filmstrip

        return filmstrip(playback_of(self), f"{self.puzzle}: {headline(self)}")


_REQUIRED = [each.name for each in fields(Answer) if each.default is MISSING]
HIDDEN_FIELDS = [each.name for each in fields(Answer) if not each.repr]


def _rules_of(answer: Answer) -> Puzzle[Any]:
    options = {"goal": answer.goal, "metric": answer.metric, "notation": answer.notation}
    return make_rules(answer.puzzle, options)


def playback_of(answer: Answer) -> Playback:
    """A valid board's line, played out."""
    from ..data.playback import play_list

    puzzle = _rules_of(answer)
    return play_list(puzzle, puzzle.parse(answer.board), " ".join(answer.moves or ()))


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
    if "solutions" in answer.asked:
        is_known = answer.solutions is not None
        words += f"; {counted(answer.solutions or 0, 'solution')}" if is_known else "; not counted"
    if "win_chance" in answer.asked:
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
