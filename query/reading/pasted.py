"""Take off the decoration that only a whole text shows: fences, label lines and running numbers.

The first lines say which of them a text has. A clean text is passed on untouched, and without
waiting for more of it. Every line keeps its number.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from ...data.errors import InvalidInput
from ...data.text.clean import goal_refusal, labels_goal
from ...data.wording import option
from .layout import HEAD_LINES, Layout
from .source import Source

_RUNNING_NUMBER = r"\s*+\(?([0-9]{1,9})[.):]?[ \t]++"
#: In the first lines of a list, a number of three digits is a row of tiles.
_LONE_NUMBER = r"[0-9]{1,2}"
#: The lines that settle what a text's numbers mean: enough that a few bad ones lose.
_SAMPLE_LINES = 64


class _ChangedLines:
    """A binary file of a source's lines, each changed by a function."""

    def __init__(self, source: Source, change: Callable[[str], str]) -> None:
        self._source, self._blocks, self._change = source, source.blocks(), change

    def read(self, size: int) -> bytes:
        lines = next(self._blocks, b"").decode("utf-8", "replace").split("\n")[:-1]
        self._source.line += len(lines)
        return "".join(self._change(line) + "\n" for line in lines).encode()


def _changed(source: Source, change: Callable[[str], str]) -> Source:
    first_line = source.line
    changed = Source(_ChangedLines(source, change), source.name, "utf-8", source.notify)  # type: ignore[arg-type]
    changed.line = first_line
    return changed


def _first_line(source: Source, layout: Layout) -> str:
    return "".join(source.first_lines(1, layout.comment)).strip()


def without_fences(source: Source, layout: Layout) -> Source:
    """The text without its code fences, if it begins with one, or with a line of words and one."""
    first = _first_line(source, layout)
    may_introduce = first[:1].isalpha() and not layout.puzzle.is_board(first)
    if not any(map(layout.is_fence, source.first_lines(1 + may_introduce, layout.comment))):
        return source
    source = _changed(source, lambda line: "" if layout.is_fence(line) else line)
    return without_label_lines(source, layout)


def without_label_lines(source: Source, layout: Layout) -> Source:
    """The text without the lines that only label a board, if it begins with one such.

    In any other text such a line is more likely a label whose board is missing.
    """
    first = _first_line(source, layout)
    if layout.puzzle.is_board(first) and not layout.has_label(first):
        return source
    _refuse_labelled_goal(source, layout)
    if not layout.is_label(first):
        return source
    return _changed(source, lambda line: "" if layout.is_label(line) else line)


def _refuse_labelled_goal(source: Source, layout: Layout) -> None:
    for number, line in enumerate(source.head(HEAD_LINES), source.line):
        if labels_goal(layout.content(line)):
            raise InvalidInput(
                f"{source.name} line {number}: {goal_refusal(layout.puzzle.row_option)}"
            )


def without_running_numbers(source: Source, layout: Layout) -> Source:
    """The text without the number before each board, if those numbers count up."""
    first = _first_line(source, layout)
    if not re.match(_RUNNING_NUMBER, first) or layout.puzzle.is_board(first):
        return source
    lines = source.first_lines(_SAMPLE_LINES, layout.comment)
    numbered = [found for line in lines if (found := re.match(_RUNNING_NUMBER, line))]
    steps = [int(after[1]) - int(before[1]) for before, after in pairwise(numbered)]
    boards = sum(layout.puzzle.is_board(found.string[found.end() :]) for found in numbered)
    counts_up = steps and 2 * steps.count(1) >= len(steps)  # a list may have gaps, or begin again
    if not counts_up or 2 * boards < len(lines):
        return source

    def unnumbered(line: str) -> str:
        found = re.match(_RUNNING_NUMBER, line)
        return line[found.end() :] if found and layout.content(line[found.end() :]) else line

    return _changed(source, unnumbered)


def without_number_lines(source: Source, layout: Layout) -> Source:
    """The text without the lines `1`, `2`, `3` and so on, if a board stands below each."""
    if layout.content(_first_line(source, layout)) != "1":
        return source

    def is_number(line: str) -> bool:
        return bool(re.fullmatch(_LONE_NUMBER, layout.content(line)))

    lines = source.first_lines(_SAMPLE_LINES, layout.comment)
    numbers = [layout.content(line) for line in lines if is_number(line)]
    counts_up = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    are_adjacent = any(is_number(line) and is_number(below) for line, below in pairwise(lines))
    if not counts_up or are_adjacent:
        return source
    wanted = 1

    def unnumbered(line: str) -> str:
        nonlocal wanted
        if layout.content(line) != str(wanted):
            return line
        wanted += 1
        return ""

    return _changed(source, unnumbered)


def refuse_unshaped_tiles(source: Source, layout: Layout) -> None:
    """Raise if the lines are boards that are not square, with an empty item for the blank.

    A line whose last item is the empty one would pass for a smaller board and a comma.
    """
    first = "".join(source.first_lines(1, layout.comment))
    delimiter = max(",;\t", key=first.count)
    count = first.count(delimiter)  # of the tiles, without the blank
    if count not in layout.tile_counts():
        return
    tiles = sorted(["", *map(str, range(1, count + 1))])

    def items(line: str) -> list[str]:
        return [item.strip() for item in line.split(delimiter)]

    if sorted(items(first)) != tiles:
        return
    rows = list(map(items, source.first_lines(_SAMPLE_LINES, layout.comment)))
    whole = [row for row in rows if sorted(row) == tiles]
    # Empty items that are all last, or first before a tab, are only trailing commas or indents.
    are_margins = not any(row[-1] and (row[0] or delimiter != "\t") for row in whole)
    if 2 * len(whole) > len(rows) and not are_margins:
        raise InvalidInput(
            f"{source.name} has {count + 1} tiles a line, with an empty one for the blank; "
            f"give the board's shape with {option('size', 'ROWSxCOLS')}"
        )
