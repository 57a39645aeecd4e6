"""The command that answers the judges' problems."""

from __future__ import annotations

from typing import Any

import click

from ..judges import PROBLEMS, judge_output
from ..reading.source import opened_source
from .options import file_argument, flags, input_file, search_options, service_of
from .overlap import protect_input


@click.command()
@click.argument("problem", type=click.Choice(list(PROBLEMS)))
@file_argument
@flags("encoding")
@search_options
def judge(problem: str, file: str | None, encoding: str | None, **given: Any) -> None:
    """Answer a Baekjoon Online Judge problem, in its own format.

    1525 is the 8-puzzle, 2549 the Rubik square and 9207 peg solitaire. Without FILE it reads
    standard input.

    \b
    Example:
      puzzlebase sample slide --judge | puzzlebase judge 1525
    """
    service, stream = service_of(PROBLEMS[problem].puzzle, given), input_file(file, "FILE")
    protect_input(stream, None)
    with opened_source(stream, encoding, service.puzzle.notify) as source:
        for line in judge_output(PROBLEMS[problem], source, service):
            print(line)
