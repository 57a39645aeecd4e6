"""The command that makes boards."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ...data.errors import LimitReached
from ...data.puzzle import Puzzle
from ...data.wording import option
from ..answer import UNPROVEN
from ..batch.fields import Request
from ..judges import judge_input
from ..options import SampleOptions, divide
from ..reading.records import Records
from ..service import Service
from ..writing.outputs import FORMATS, asked_format
from .batch import output_of
from .options import UNPROVEN_EXIT, flags, puzzle_argument, search_options, service_of
from .output import NotReplaced, output_file
from .overlap import protect_input

#: `npy` holds the distance alone, and so no board.
_FORMATS = [name for name in FORMATS if name != "npy"]


def _rules_to_record(puzzle: Puzzle[Any], given: dict[str, Any]) -> dict[str, str]:
    """The rules that `batch` would not assume, and so needs in each record."""
    keyword = puzzle.row_option
    rules = {keyword: given[keyword]} if keyword and given[keyword] is not None else {}
    return rules | puzzle.unusual_rules()


def _write_records(
    service: Service,
    boards: Iterator[str],
    drawn_with: dict[str, str],
    sort: str | None,
    output: str | None,
    format_name: str | None,
    fields: str | None,
) -> None:
    """Label the boards as `batch` would. If a limit cuts them short, those found are written."""
    shortfalls: list[LimitReached] = []

    def found() -> Iterator[str]:
        try:
            yield from boards
        except LimitReached as limit:
            shortfalls.append(limit)

    records = Records.of_boards(found(), "sample")
    records.plan = records.plan._replace(drawn_with=drawn_with)
    request = Request(fields=fields, solutions=sort == "solutions", win_chance=sort == "win_chance")
    chosen = output_of(records, output, asked_format(output, format_name))
    labeller = service.labeller(records, request, chosen)
    try:
        with output_file(output, service.settings.path, lambda: bool(shortfalls)) as out:
            labeller.write(out)
            if shortfalls and not labeller.tally.counts.total():
                raise shortfalls[0]  # which leaves no file
    except NotReplaced as kept:
        raise LimitReached(f"{shortfalls[0]}; {kept}") from None
    if shortfalls:
        raise shortfalls[0]
    if unproven := labeller.tally.counts[UNPROVEN]:
        service.puzzle.notify(
            f"unproven: {unproven:,}; to prove more, raise {option('time_limit')}"
        )
        sys.exit(UNPROVEN_EXIT)


@click.command()
@puzzle_argument
@flags(SampleOptions)
@click.option(
    "-o", "--output", type=click.Path(readable=False), help="Write records here, once complete."
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Write records as batch does. Default: by the extension of -o.",
)
@click.option("--fields", metavar="NAME,...", help="Write records of the board and these fields.")
@flags("size", "goal", "metric", "notation", "finish", "symbols")
@search_options
def sample(
    puzzle: str, output: str | None, format_name: str | None, fields: str | None, **given: Any
) -> None:
    """Print distinct random boards, of an exact difficulty if asked.

    For peg, --distance N gives boards that N moves take to one peg. With -o, --format or --fields
    it writes labelled records.

    \b
    Examples:
      puzzlebase sample slide --distance 10-20 --unique --count 5 --seed 1
      puzzlebase sample slide --distance 5-24 --count 60 --sort distance --format json
      puzzlebase sample peg --pegs 8 --count 3 --judge
    """
    request, given = divide(given, SampleOptions)
    writes_records = (output, format_name, fields) != (None, None, None)
    if writes_records and request["judge"]:
        raise click.UsageError("--judge prints the judge's input; drop -o, --format and --fields")
    service = service_of(puzzle, given)
    if (name := request["exclude"]) is not None:
        protect_input(sys.stdin if name == "-" else name, output)
        request["exclude"] = sys.stdin.buffer if name == "-" else Path(name)
    boards = map(service.puzzle.format, service.sample(request))
    if writes_records:
        drawn_with = _rules_to_record(service.puzzle, given)
        labelling = service_of(puzzle, given | {"symbols": None})  # boards print in the usual ones
        _write_records(labelling, boards, drawn_with, request["sort"], output, format_name, fields)
        return
    for line in judge_input(puzzle, list(boards)) if request["judge"] else boards:
        print(line)
