"""The commands that ask about one board: solve, hint, check and apply."""

from __future__ import annotations

import json
import os
import sys
from typing import TYPE_CHECKING, Any

import click

from ...data.wording import counted
from ..answer import OPTIMAL, UNPROVEN, UNSOLVABLE, Answer, headline, playback_of
from ..options import RuleOptions
from ..service import Service, is_goal
from ..settings import more_budget
from .arguments import BoardCommand, board_argument, moves_argument
from .options import (
    NOT_OPTIMAL_EXIT,
    UNPROVEN_EXIT,
    Given,
    db_option,
    flags,
    json_option,
    puzzle_argument,
    search_options,
    service_of,
    together,
)
from .overlap import protect_input

if TYPE_CHECKING:
    from ...data.playback import Playback
    from ..grading.verdict import Verdict

_shared_options = together(json_option, flags(RuleOptions, "encoding"), search_options)
_picture_options = together(
    click.option("--show", is_flag=True, help="Draw the moves step by step."),
    click.option(
        "--svg", type=click.Path(readable=False), help="Write the steps as an SVG filmstrip."
    ),
)


class _Report:
    """Prints one outcome as words or JSON, and draws its moves, as the flags ask."""

    def __init__(self, given: Given) -> None:
        self._as_json, self._show, self._svg = map(given.pop, ("as_json", "show", "svg"))
        if self._as_json + self._show + (self._svg == "-") > 1:
            raise click.UsageError(
                "only one of --json, --show and --svg - can have standard output"
            )
        protect_input(sys.stdin, None, self._svg)
        self.draws = self._show or self._svg is not None

    def print(self, fields: object, *lines: str) -> None:
        """Print the fields as JSON, or else those of the lines that are not empty."""
        if self._as_json:
            click.echo(json.dumps(fields))
        elif self._svg != "-":
            click.echo("\n".join(filter(None, lines)))

    def draw(self, service: Service, played: Playback, title: str) -> None:
        """Draw the steps in the terminal, in a file, or in both."""
        if self._show:
            from ..pictures.terminal import steps

            colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
            click.echo("\n" + steps(played, colour))
        if self._svg is not None:
            from ..pictures.svg import filmstrip
            from .output import output_file

            with output_file(self._svg, service.settings.path) as file:
                file.write(filmstrip(played, f"{service.puzzle.name}: {title}").encode())


def _finish(service: Service, board: Any, answers: list[Answer]) -> None:
    """Give any advice on a board's answers, and exit with their code."""
    if answers[0].status == UNSOLVABLE and (advice := service.puzzle.advice(board)):
        service.puzzle.notify(f"this board is {advice}")
    if any(answer.status == UNPROVEN for answer in answers):
        if not service.settings.was_interrupted:
            service.puzzle.notify(
                f"a limit came before the proof; for a better line or bound, {more_budget()}"
            )
        sys.exit(UNPROVEN_EXIT)


@click.command(cls=BoardCommand)
@puzzle_argument
@click.argument("board", required=False)
@click.option("--all", "lists_all", is_flag=True, help="Print every optimal move list, one a line.")
@flags("solutions", "win_chance")
@_picture_options
@_shared_options
def solve(
    puzzle: str, board: str | None, lists_all: bool, encoding: str | None, **given: Any
) -> None:
    """Give a proven best solution for one board, or the best found and a bound.

    BOARD has its rows split by / or line breaks. Without it, or for -, it is read from standard
    input.

    \b
    Examples:
      puzzlebase solve slide 867254301 --metric multi --solutions
      puzzlebase solve square "1 2 15 4/7 8 3 6/9 10 5 12/13 14 11 16" --json
      puzzlebase solve peg triangle:a1 --show
    """
    report = _Report(given)
    if lists_all and (report.draws or given["solutions"] or given["win_chance"]):
        raise click.UsageError(
            "--all prints move lists alone; drop --show, --svg, --solutions and --win-chance"
        )
    service = service_of(puzzle, given)
    service, position = board_argument(service, board, encoding)
    if lists_all:
        service.write_solutions(position, lambda line: report.print(list(line), " ".join(line)))
        return
    service.settings.answers_if_interrupted = True
    answer = service.solve(position)
    report.print(answer.to_dict(), headline(answer), " ".join(answer.moves or ()))
    if report.draws:
        report.draw(service, playback_of(answer), headline(answer))
    _finish(service, position, [answer])


@click.command(cls=BoardCommand)
@puzzle_argument
@click.argument("board", required=False)
@flags("solutions", "win_chance")
@_shared_options
def hint(puzzle: str, board: str | None, as_json: bool, encoding: str | None, **given: Any) -> None:
    """List every legal move with the value after it, best first.

    A star marks the moves that are proven to keep to a best line.

    \b
    Examples:
      puzzlebase hint slide "1 0 3/4 2 5/7 8 6"
      puzzlebase hint peg triangle:a1 --json
    """
    protect_input(sys.stdin, None)
    service = service_of(puzzle, given)
    service, position = board_argument(service, board, encoding)
    service.settings.answers_if_interrupted = True
    found = service.hint(position)
    if as_json:
        click.echo(json.dumps(found.to_dict()))
    else:
        click.echo(headline(found.answer))
        width = max((len(move) for move, _, _ in found.options), default=0)
        for move, after, is_best in found.options:
            click.echo(f"{'*' if is_best else ' '} {move:{width}}  then {headline(after)}")
    _finish(service, position, [found.answer, *(after for _, after, _ in found.options)])


@click.command(cls=BoardCommand)
@puzzle_argument
@click.argument("board")
@click.argument("moves", required=False)
@click.option("--review", is_flag=True, help="Show what each move cost, and what was best there.")
@flags("answer_pattern")
@_picture_options
@_shared_options
def check(
    puzzle: str, board: str, moves: str | None, review: bool, encoding: str | None, **given: Any
) -> None:
    """Replay a move list and grade it.

    The verdict is optimal, longer, unfinished, illegal or unproven; or unreadable, for a reply
    with no one answer. Without MOVES they are read from standard input, which for square may be
    the output of a solution of problem 2549. The exit code is 0 for optimal, 3 for unproven, and
    otherwise 4.

    \b
    Examples:
      puzzlebase check slide 103425786 DRD
      puzzlebase check slide 103425786 "Plan: 2 5 6" --notation auto --review
      puzzlebase check square "1 2 15 4/7 8 3 6/9 10 5 12/13 14 11 16" "C3+3 R2+2"
    """
    report = _Report(given)
    service = service_of(puzzle, given)
    service, position = board_argument(service, board, encoding)
    reply = moves_argument(board, moves, encoding)
    verdict: Verdict
    if review:
        from ..grading.table import review_lines

        verdict, played = service.review(position, reply)
        table = list(review_lines(verdict))
    else:
        verdict, played = service.check(position, reply)
        table = []
    lines = [f"{verdict.verdict}: {verdict.reason}"]
    if service.puzzle.is_auto and played.words:
        lines.append(f"notation: {verdict.notation}")
    report.print(verdict.to_dict(), *lines, *table)
    report.draw(service, played, f"{counted(verdict.length, 'move')}, {verdict.verdict}")
    sys.exit({OPTIMAL: 0, UNPROVEN: UNPROVEN_EXIT}.get(verdict.verdict, NOT_OPTIMAL_EXIT))


@click.command(cls=BoardCommand)
@puzzle_argument
@click.argument("board")
@click.argument("moves", required=False)
@_picture_options
@json_option
@flags(RuleOptions, "encoding", "quiet")
@db_option
def apply(puzzle: str, board: str, moves: str | None, encoding: str | None, **given: Any) -> None:
    """Print the board after some moves.

    BOARD may be goal, so that the moves scramble it. Without MOVES they are read from standard
    input, unless that is a terminal. An illegal move is bad input.

    \b
    Examples:
      puzzlebase apply slide goal "U L2 U" --show
      puzzlebase apply square goal "R1+1 C2-1" --size 3x3
    """
    report = _Report(given)
    service = service_of(puzzle, given)
    if is_goal(board):
        start = service.puzzle.solved_board()
    else:
        service, start = board_argument(service, board, encoding)
    has_none = moves is None and (board == "-" or sys.stdin.isatty())
    played = service.apply(start, "" if has_none else moves_argument(board, moves, encoding))
    reached = service.puzzle.format(played.end)
    report.print({"board": reached}, reached)
    report.draw(service, played, counted(len(played.moves), "move"))
