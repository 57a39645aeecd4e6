"""The command that tests a user's program."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from ...data.registry import PUZZLES
from ...data.wording import counted, option
from ..judges import PROBLEMS
from ..options import SampleOptions, divide
from ..testing.cases import Target, choose_cases
from ..testing.judging import Failure, failure_of
from ..testing.running import run_each
from .options import NOT_OPTIMAL_EXIT, flags, json_option, search_options, service_of

_DEFAULT_COUNT = 100
_RULE_OPTIONS = ("size", "goal", "metric", "notation", "finish", "answer_pattern")
#: The options that would change a problem, and so are only for the puzzles' own targets.
_FORMAT_OPTIONS = (*_RULE_OPTIONS, "size_line", "length")
#: The lines of output that are shown beyond as many as were expected, so that all fits a screen.
_EXTRA_LINES = 5
_SEEDS = 10**6  # few enough digits to type again


def _printable(text: str) -> str:
    """A program's text with an escape for each character that a terminal might obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _failure_lines(failure: Failure) -> Iterator[str]:
    yield f"failed: {_printable(failure.reason)}"
    got, most = failure.got.rstrip("\n").split("\n"), failure.expected.count("\n") + _EXTRA_LINES
    sections = {
        "input": failure.input.splitlines(),
        "expected": failure.expected.splitlines(),
        "got": got if len(got) <= most else [*got[:most], "..."],
    }
    for title, lines in sections.items():
        if any(lines):
            yield f"{title}:"
            yield from (f"  {_printable(line)}".rstrip() for line in lines)
        else:
            yield f"{title}: nothing"


def _target(name: str, given: dict[str, Any]) -> Target:
    problem = PROBLEMS.get(name)
    for keyword in _FORMAT_OPTIONS:
        if problem and given[keyword]:
            raise click.UsageError(
                f"problem {name} has its own rules and format; drop {option(keyword)}, or test the "
                f"target {problem.puzzle}"
            )
    has_size_line, wants_length = given.pop("size_line"), given.pop("length")
    service = service_of(problem.puzzle if problem else name, given)
    return Target(service, problem, has_size_line, wants_length)


@click.command()
@click.argument(
    "target", type=click.Choice([*PROBLEMS, *PUZZLES], case_sensitive=False), metavar="TARGET"
)
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--count",
    type=click.IntRange(0),
    metavar="K",
    help=f"How many boards, besides the edge cases. Default: {_DEFAULT_COUNT}.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=10,
    metavar="SECONDS",
    help="The time for one run. Default: 10.",
)
@click.option("--keep-going", is_flag=True, help="Don't stop at the first failure.")
@click.option("--size-line", is_flag=True, help="Put the board's size on a line above it.")
@click.option("--length", is_flag=True, help="The program prints only the fewest moves, or -1.")
@json_option
@flags("distance", "pegs", "unsolvable", "unique", "all", "seed", "exclude", "shape")
@flags(*_RULE_OPTIONS)
@search_options
def test(
    target: str,
    command: tuple[str, ...],
    timeout: float,
    keep_going: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Run your program on many inputs, and show the easiest that it fails.

    TARGET is 1525, 2549 or 9207, for that judge's format. Or it is slide, square or peg: the
    program reads a board, a row a line, and prints any reply that check reads. COMMAND, such as
    python mine.py, runs once for each input, with no shell, and --jobs at a time. The exit code is
    0 if all pass, and 4 if any fails.

    \b
    Example:
      puzzlebase test 1525 --count 0 -- puzzlebase judge 1525
    """
    request, given = divide(given, SampleOptions)
    tested = _target(target, given)
    settings = tested.service.settings
    if request["count"] is None and not request["all"]:
        request["count"] = _DEFAULT_COUNT
    if (name := request["exclude"]) is not None:
        request["exclude"] = sys.stdin.buffer if name == "-" else Path(name)
    if request["seed"] is None:
        request["seed"] = str(random.randrange(_SEEDS))
        settings.progress.notice(f"{option('seed', request['seed'])} repeats this test")
    cases = choose_cases(tested, request)

    passed, failures = 0, list[Failure]()
    runs = run_each(command, (case.text for case in cases), timeout, settings.jobs)
    with closing(runs), settings.progress.bar("testing", len(cases), "runs") as advance:
        for case, run in zip(cases, runs, strict=True):
            advance(1)
            if (failure := failure_of(tested, case, run)) is None:
                passed += 1
                continue
            failures.append(failure)
            if not keep_going:
                break

    if as_json:
        print(json.dumps({"passed": passed, "failures": [each._asdict() for each in failures]}))
    else:
        for failure in failures:
            print(*_failure_lines(failure), sep="\n", end="\n\n" if keep_going else "\n")
        summary = f"passed {passed:,} of {counted(len(cases), 'input')}"
        untried = len(cases) - passed - len(failures)
        print(summary + (f"; --keep-going tries the other {untried:,}" if untried else ""))
    sys.exit(NOT_OPTIMAL_EXIT if failures else 0)
