"""Every option of a question, declared once. Keywords, flags and HTTP parameters come from here.

The annotations are read at run time, so this module does not postpone them.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypedDict

from ..data.notation import METRICS
from .settings import DEFAULT_MEMORY, DEFAULT_TIME_LIMIT, UNPROVABLE_TIME_LIMIT

#: What a sample can be sorted by.
SORT_FIELDS = ("distance", "solutions", "win_chance")


class Help(NamedTuple):
    """How a front end takes an option from text, and what it says of it."""

    text: str
    metavar: str | None = None  # None for an option that is only on or off
    parse: Callable[[str], object] = str
    choices: Sequence[str] = ()


class RuleOptions(TypedDict, total=False):
    """What the puzzle is, and how its boards and moves are written."""

    size: Annotated[
        str | Sequence[int] | None,
        Help("slide, square: the board's shape, where no rows show it.", "ROWSxCOLS"),
    ]
    goal: Annotated[
        object,
        Help(
            "slide, square: any board, which may have equal tiles, and ? where any "
            "other tile may end. slide also has last (the default), first and snail.",
            "GOAL",
        ),
    ]
    order: Annotated[
        str | None,
        Help(
            "slide, square: how a flat list of tiles fills the board. Default: rows.",
            "rows|columns",
            choices=("rows", "columns"),
        ),
    ]
    metric: Annotated[
        str | None,
        Help(
            "What counts as one move: one tile, place or jump; or any run, shift or chain. "
            "Default: single, but multi for square.",
            "single|multi",
            choices=METRICS,
        ),
    ]
    notation: Annotated[
        str | None,
        Help(
            "How moves are spelled; the first is the default. slide: blank, tile, number. "
            "square: shift, sign, letters, letters1, direction. peg: hole, number, number0, "
            "coordinates. In grading, auto takes the one that gives each list its best verdict.",
            "NAME",
            str.lower,
        ),
    ]
    finish: Annotated[str | int | None, Help("peg: end with one peg, in this hole.", "HOLE")]
    symbols: Annotated[
        str | None, Help("peg: the characters for peg, empty hole and no hole.", "XO-")
    ]


class SearchOptions(TypedDict, total=False):
    """What a question may spend, and what it says meanwhile."""

    no_build: Annotated[bool, Help("Fail on a missing table; don't build it.")]
    jobs: Annotated[int | None, Help("Threads. Default: every core.", "N", int)]
    time_limit: Annotated[
        float | None,
        Help(
            f"Search time for each board; 0 is none. Default: {DEFAULT_TIME_LIMIT:g}, or "
            f"{UNPROVABLE_TIME_LIMIT:g} for a board too large to expect a proof.",
            "SECONDS",
            float,
        ),
    ]
    memory: Annotated[
        int | str,
        Help(f"Cap on a live search's memory, such as 500M. Default: {DEFAULT_MEMORY}.", "SIZE"),
    ]
    quiet: Annotated[bool, Help("No notices or progress.")]
    progress: bool


class Options(RuleOptions, SearchOptions, total=False):
    """What every question takes."""


class ReplyOptions(TypedDict, total=False):
    """How the answer is found in a reply. HTTP takes no regular expression, so none of these."""

    answer_pattern: Annotated[
        str | None,
        Help(
            "In grading: the answer is the last match of this Python regular expression, or its "
            "first group. A reply with no match is unreadable.",
            "REGEX",
        ),
    ]


class GradeOptions(Options, ReplyOptions, total=False):
    """What a question that grades a reply takes."""


class AnswerOptions(Options, total=False):
    """What a question that returns answers takes."""

    solutions: Annotated[bool, Help("Count the optimal move lists.")]
    win_chance: Annotated[
        bool, Help("peg: the chance that random jumps reach the fewest pegs, or the finish.")
    ]


class ReadingOptions(TypedDict, total=False):
    """How a file of boards is read."""

    column: Annotated[
        str | int | None, Help("The board's column, or its first tile's.", "NAME|NUMBER")
    ]
    layout: Annotated[
        str | None,
        Help("Read text as a board a line, or grids.", "lines|grids", choices=("lines", "grids")),
    ]
    header: Annotated[bool | None, Help("Whether a table has a header.")]
    carry: Annotated[
        str | Sequence[str] | None,
        Help("A column that is your own, whatever its name. It may be repeated.", "COLUMN"),
    ]
    encoding: Annotated[str | None, Help("The input's encoding, where it can't be told.", "NAME")]


class FileOptions(AnswerOptions, ReadingOptions, total=False):
    """What a question about a file takes."""


class SampleOptions(TypedDict, total=False):
    """Which boards to draw."""

    distance: Annotated[
        int | Sequence[int] | str | None,
        Help(
            "Boards at exactly this distance, spread evenly over 10-20 or 4,8,12, or the farthest.",
            "N|N-M|N,M|max",
        ),
    ]
    pegs: Annotated[int | None, Help("peg: boards with any N pegs.", "N", int)]
    unsolvable: Annotated[bool, Help("slide, square: boards that can't be solved.")]
    unique: Annotated[bool, Help("Only boards with exactly one solution.")]
    count: Annotated[int | None, Help("How many. Default: 1.", "K", int)]
    all: Annotated[bool, Help("Every such board, where a table holds them.")]
    seed: Annotated[int | str | None, Help("The same seed gives the same boards.", "S")]
    exclude: Annotated[
        object,
        Help(
            "None of this file's boards, nor a symmetric twin. Over HTTP, the boards themselves, "
            "one a line.",
            "FILE",
        ),
    ]
    sort: Annotated[
        str | None,
        Help(
            "From easy to hard: distance rising, or solutions or win_chance falling.",
            "FIELD",
            choices=SORT_FIELDS,
        ),
    ]
    judge: Annotated[bool, Help("Only boards that the judge could ask, in its input format.")]
    shape: Annotated[
        str | None,
        Help(
            "peg: english (the default), european, wiegleb, diamond, 6x6, triangle, judge, "
            "or any board.",
            "NAME|BOARD",
        ),
    ]


def declared(*groups: type) -> dict[str, Help]:
    """The options of some groups that front ends offer, in order."""
    return {
        name: annotation.__metadata__[0]
        for group in groups
        for name, annotation in group.__annotations__.items()
        if hasattr(annotation, "__metadata__")
    }


def divide(options: Mapping[str, Any], group: type) -> tuple[Any, Any]:
    """The options that belong to a group, and the others."""
    inside = {name: value for name, value in options.items() if name in group.__annotations__}
    return inside, {name: value for name, value in options.items() if name not in inside}
