"""The command that makes boards."""

from __future__ import annotations

from typing import Any

import click

from ..options import SampleOptions, divide
from .judges import judge_input
from .options import (
    flags,
    puzzle_argument,
    search_options,
    service_of,
)


@click.command()
@puzzle_argument
@flags(SampleOptions, "size", "goal", "metric", "finish", "symbols")
@search_options
def sample(puzzle: str, **given: Any) -> None:
    """Print distinct random boards, of an exact difficulty if asked.

    For peg, --distance N gives boards that N moves take to one peg.

    \b
    Examples:
      puzzlebase sample slide --distance 10-20 --unique --count 5 --seed 1
      puzzlebase sample peg --pegs 8 --count 3 --judge
    """
    request, given = divide(given, SampleOptions)
    service = service_of(puzzle, given)
    boards = map(service.puzzle.format, service.sample(request))
    for line in judge_input(puzzle, list(boards)) if request["judge"] else boards:
        print(line)
