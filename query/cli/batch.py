"""The command that labels a file."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from typing import Any

import click

from ...data.errors import InvalidBoard, InvalidInput
from ..answer import INVALID, UNPROVEN
from ..batch.fields import Request
from ..options import ReadingOptions, RuleOptions, divide
from ..reading.decoding import codec_named
from ..reading.inputs import opened
from ..reading.records import Records
from ..writing.outputs import FORMATS, asked_format, is_gzip, output_format
from ..writing.writer import Output
from .options import (
    UNPROVEN_EXIT,
    file_argument,
    flags,
    given_options,
    input_file,
    puzzle_argument,
    search_options,
    service_of,
)
from .output import is_special, output_file
from .overlap import protect_input


def output_of(
    records: Records, name: str | None, asked: str | None, encoding: str | None = None
) -> Output:
    """How records are written to the file of this name, given what `asked_format` returned."""
    is_terminal = name in (None, "-") and sys.stdout.isatty()
    chosen = output_format(asked, records.plan, is_terminal, is_gzip(name))
    if encoding is not None:
        encoding = codec_named("output_encoding", encoding)
        if chosen not in ("csv", "tsv") and encoding != "utf-8":
            raise InvalidInput(f"--output-encoding is for CSV and TSV, and the output is {chosen}")
    elif is_terminal:
        encoding = codec_named("output_encoding", sys.stdout.encoding)
    return Output(chosen, is_gzip(name), is_terminal, encoding)


def _given_once(context: click.Context, flag: click.Parameter, values: tuple[str, ...]) -> object:
    if len(values) > 1:
        raise click.UsageError(f"{flag.opts[0]} grades one column; run batch once for each")
    return values[0] if values else None


@click.command()
@puzzle_argument
@file_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(readable=False),
    help="Write here, once complete. A name that ends in .gz is packed.",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Default: by the extension of -o, else as the input.",
)
@click.option("--output-encoding", metavar="NAME", help="For CSV and TSV. Default: the input's.")
@click.option("--moves", is_flag=True, help="Add an optimal move list.")
@click.option("--best-moves", is_flag=True, help="Add every optimal first move.")
@click.option(
    "--check",
    metavar="COLUMN",
    multiple=True,
    callback=_given_once,
    help="Grade the move list in this column.",
)
@click.option("--board", metavar="BOARD", help="With --check: the one board of every row.")
@click.option(
    "--fields",
    metavar="NAME,...",
    help="Add only these fields, in this order. Without status, distance and pegs_left are -1 "
    "for unsolvable, -2 for unproven and -3 for invalid, and unproven moves are left out.",
)
@click.option(
    "--no-formula-guard",
    is_flag=True,
    help="Write CSV and TSV cells exactly, even those that a spreadsheet would run.",
)
@click.option(
    "--resume",
    is_flag=True,
    help="Keep each searched answer in a journal beside the -o file, and reuse those in it.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask cluster's workers.")
@click.option("--explain", is_flag=True, help="Print how the file will be read, and stop.")
@flags("answer_pattern", "solutions", "win_chance", ReadingOptions, RuleOptions)
@search_options
def batch(
    puzzle: str,
    file: str | None,
    output: str | None,
    format_name: str | None,
    output_encoding: str | None,
    board: str | None,
    no_formula_guard: bool,
    resume: bool,
    scheduler: str | None,
    explain: bool,
    **given: Any,
) -> None:
    """Answer every board in a file of text, CSV, TSV, JSON, Parquet or NumPy.

    It writes one record for each board, in order, and keeps the file's own columns. In the plain
    format -1 is unsolvable, ? unproven and ! invalid. Without FILE it reads standard input.

    \b
    Examples:
      puzzlebase sample slide --count 5 | puzzlebase batch slide --moves
      puzzlebase batch slide levels.csv -o labelled.csv --best-moves
      puzzlebase batch slide levels.csv -o labelled.csv.gz --fields distance,moves
    """
    asked = asked_format(output, format_name)
    if resume and (output in (None, "-") or is_special(str(output))):
        raise InvalidInput("--resume keeps its journal beside the output; name a file with -o FILE")
    reading, given = divide(given, ReadingOptions)
    request = Request(**{name: given.pop(name) for name in Request._fields})
    service, source = service_of(puzzle, given), input_file(file, "FILE")
    protect_input(source, output)
    if board is not None:
        try:
            board = service.puzzle.format(service.read(board))
        except InvalidBoard as error:
            raise InvalidBoard(f"--board: {error}") from None
    with opened(source, service.puzzle, reading, request.check, board) as records:
        if explain:
            click.echo(records.explained(service.puzzle))
            return
        chosen = output_of(records, output, asked, output_encoding)
        chosen = chosen._replace(guards_formulas=not no_formula_guard)
        labeller = service.labeller(records, request, chosen)
        tally = labeller.tally

        def is_short() -> bool:
            """Whether the input was cut short, or had no board at all."""
            return bool(records.complaints) or tally.counts.total() == tally.counts[INVALID]

        with ExitStack() as stack:
            out = stack.enter_context(output_file(output, service.settings.path, is_short))
            if resume or scheduler is not None:
                from ..batch.long_batch import long_batch

                resumed, options = output if resume else None, given_options(given)
                stack.enter_context(long_batch(labeller, options, resumed, scheduler))
            labeller.write(out)
            out.flush()
            tally.sum_up(records.complaints)
    if tally.counts[INVALID] or records.complaints:
        sys.exit(InvalidInput.exit_code)
    sys.exit(UNPROVEN_EXIT if tally.counts[UNPROVEN] else 0)
