"""Judge what a program printed. Where many outputs are right, any of them passes."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import NamedTuple

from ...data.playback import NO_LIST
from ...data.wording import counted, quoted
from ..answer import OPTIMAL, UNSOLVABLE
from ..judges import fewest_moves
from .cases import Case, Target
from .running import Run

#: The output that a failure keeps, so that a great many failures still fit in memory.
#: The longest right output of a judge has 400 characters.
_KEPT_CHARACTERS = 2000


class Failure(NamedTuple):
    """A failed input, one right output for it, what the program printed, and why that fails."""

    input: str
    expected: str
    got: str
    reason: str


def _expected_lines(target: Target, case: Case) -> list[str]:
    """One right output."""
    if target.problem:
        return [line for answer in case.answers for line in target.problem.output(answer)]
    [answer] = case.answers
    if target.wants_length:
        return fewest_moves(answer)
    return [UNSOLVABLE if answer.moves is None else " ".join(answer.moves)]


def _difference(lines: list[str], expected: list[str]) -> str | None:
    """How an output differs from the only right one, if it does."""
    for number, (line, wanted) in enumerate(zip_longest(lines, expected), 1):
        if line is None:
            return f"line {number} is missing; it should be {wanted}"
        if wanted is None:
            return f"{quoted(line)} follows the answer; print nothing more"
        if line != wanted:
            return f"line {number} is {quoted(line)}, but should be {wanted}"
    return None


def _reply_fault(target: Target, case: Case, reply: str) -> str | None:
    """The grader's verdict and reason, unless the reply is optimal."""
    verdict, _ = target.service.check(case.boards[0], reply)
    if verdict.distance == 0 and verdict.reason.startswith(NO_LIST):
        return None  # the words that the program prints round its moves, of which there are none
    return None if verdict.verdict == OPTIMAL else f"{verdict.verdict}: {verdict.reason}"


def _move_list_fault(target: Target, case: Case, lines: list[str]) -> str | None:
    """What is wrong with an output that must be the fewest moves, and then a line for each.

    The grader alone would be too kind: it passes over words, and joins a move that is split in two.
    """
    if fault := _difference(lines[:1], fewest_moves(case.answers[0])):
        return fault
    for number, line in enumerate(lines[1:], 2):
        if not re.fullmatch("[0-9]+ [0-9]+ [0-9]+", line):
            return f"line {number} is {quoted(line)}, which is not the three numbers of a move"
    if len(lines) - 1 != case.answers[0].distance:
        return f"line 1 says {lines[0]}, but the list has {counted(len(lines) - 1, 'move')}"
    return _reply_fault(target, case, "\n".join(lines))


def _fault(target: Target, case: Case, output: str) -> str | None:
    """What is wrong with the output of a run that ended well. Spacing never is."""
    if not (target.problem or target.wants_length):
        return _reply_fault(target, case, output)
    lines = [" ".join(words) for line in output.split("\n") if (words := line.split())]
    if target.problem and target.problem.lists_moves:
        return _move_list_fault(target, case, lines)
    return _difference(lines, _expected_lines(target, case))


def failure_of(target: Target, case: Case, run: Run) -> Failure | None:
    """How a run fails its case, or None if it passes."""
    if (reason := run.fault or _fault(target, case, run.output)) is None:
        return None
    got = run.output[:_KEPT_CHARACTERS] + ("..." if len(run.output) > _KEPT_CHARACTERS else "")
    return Failure(case.text, "\n".join(_expected_lines(target, case)) + "\n", got, reason)
