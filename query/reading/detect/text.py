"""Plan the reading of plain text: its decoration, its count, and a board a line or grids.

The first lines say which decoration a text has. A clean text is planned without waiting for more.
"""

from __future__ import annotations

import re
from itertools import pairwise

from ....data.errors import InvalidInput
from ....data.text.clean import goal_refusal, labels_goal
from ....data.text.code import has_axis_labels, may_begin_axis_labels
from ....data.wording import option
from ..layouts.layout import HEAD_LINES, Layout
from ..plan import Plan
from ..source import Source
from ..text import DECORATIONS, RUNNING_NUMBER

#: In the first lines of a list, a number of three digits is a row of tiles.
_LONE_NUMBER = r"[0-9]{1,2}"
#: The lines that settle what a text's numbers mean: enough that a few bad ones lose.
_SAMPLE_LINES = 64
#: A number of nine digits or fewer may be a count. No file has more boards than that.
_MOST_COUNT_DIGITS = 9


def _first_line(source: Source, layout: Layout) -> str:
    return "".join(source.first_lines(1, layout.comment)).strip()


def _has_fences(source: Source, layout: Layout) -> bool:
    """Whether a text begins with a code fence, or with a line of words and one."""
    first = _first_line(source, layout)
    may_introduce = first[:1].isalpha() and not layout.puzzle.is_board(first)
    return any(map(layout.is_fence, source.first_lines(1 + may_introduce, layout.comment)))


def _has_label_lines(source: Source, layout: Layout) -> bool:
    """Whether a text begins with a line that only labels a board. It raises if one labels a goal.

    In any other text such a line is more likely a label whose board is missing.
    """
    first = _first_line(source, layout)
    if layout.puzzle.is_board(first) and not layout.has_label(first):
        return False
    for number, line in enumerate(source.head(HEAD_LINES), source.line):
        if labels_goal(layout.content(line)):
            refusal = goal_refusal(layout.puzzle.row_option)
            raise InvalidInput(f"{source.name} line {number}: {refusal}")
    return layout.is_label(first)


def _has_number_lines(source: Source, layout: Layout) -> bool:
    """Whether a text has the lines `1`, `2`, `3` and so on, with a board below each."""
    if layout.content(_first_line(source, layout)) != "1":
        return False

    def is_number(line: str) -> bool:
        return bool(re.fullmatch(_LONE_NUMBER, layout.content(line)))

    lines = source.first_lines(_SAMPLE_LINES, layout.comment)
    numbers = [layout.content(line) for line in lines if is_number(line)]
    counts_up = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
    are_adjacent = any(is_number(line) and is_number(below) for line, below in pairwise(lines))
    return counts_up and not are_adjacent


def _has_running_numbers(source: Source, layout: Layout) -> bool:
    """Whether there is a number before each board, and those numbers count up."""
    first = _first_line(source, layout)
    if not re.match(RUNNING_NUMBER, first) or layout.puzzle.is_board(first):
        return False
    lines = source.first_lines(_SAMPLE_LINES, layout.comment)
    numbered = [found for line in lines if (found := re.match(RUNNING_NUMBER, line))]
    steps = [int(after[1]) - int(before[1]) for before, after in pairwise(numbered)]
    boards = sum(layout.puzzle.is_board(found.string[found.end() :]) for found in numbered)
    counts_up = bool(steps) and 2 * steps.count(1) >= len(steps)  # a list may skip, or begin again
    return counts_up and 2 * boards >= len(lines)


def _has_axis_labels(source: Source, layout: Layout) -> bool:
    """Whether a text begins with a grid of tiles whose rows are labelled."""
    first = _first_line(source, layout)
    if not (may_begin_axis_labels(first) and layout.tile_counts()):
        return False  # without waiting for a second line
    return has_axis_labels(source.first_lines(2, layout.comment))


_TESTS = {
    "code fences": _has_fences,
    "label lines": _has_label_lines,
    "axis labels": _has_axis_labels,
    "number lines": _has_number_lines,
    "running numbers": _has_running_numbers,
}


def _take_off(name: str, sample: Source, plan: Plan, layout: Layout) -> tuple[Source, Plan]:
    """The sample without one kind of decoration, and the plan with it, if the sample has it."""
    if name in plan.decorations or not _TESTS[name](sample, layout):
        return sample, plan
    return DECORATIONS[name](sample, layout), plan._replace(decorations=(*plan.decorations, name))


def without_fences(sample: Source, plan: Plan, layout: Layout) -> tuple[Source, Plan]:
    """A sample of any format without code fences or a grid's labels, and the plan for that."""
    sample, plan = _take_off("code fences", sample, plan, layout)
    if plan.decorations:
        sample, plan = _take_off("label lines", sample, plan, layout)
    return _take_off("axis labels", sample, plan, layout)


def _with_count(sample: Source, plan: Plan, layout: Layout, forced: str | None) -> Plan:
    """The plan with the count that begins a text, if one does. The sample moves past it."""
    first = sample.first_lines(1, layout.comment)
    number = layout.content(first[0]) if first else ""
    if not (number.isascii() and number.isdigit() and len(number) <= _MOST_COUNT_DIGITS):
        return plan
    if not layout.is_count(number, sample, forced):
        return plan
    lines = 1
    while first[0] not in (head := sample.head(lines)):
        lines *= 2
    sample.skip(head.index(first[0]) + 1)
    return plan._replace(stated_count=int(number), count_line=sample.line - 1)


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
            f"give the board's shape with {option('size', '3x4')}"
        )


def plan_text(sample: Source, plan: Plan, layout: Layout, forced: str | None) -> Plan:
    """The plan of a plain text. Its layout may be `forced` to be `lines` or `grids`."""
    sample, plan = without_fences(sample, plan, layout)
    sample, plan = _take_off("label lines", sample, plan, layout)
    sample, plan = _take_off("number lines", sample, plan, layout)
    plan = _with_count(sample, plan, layout, forced)
    sample, plan = _take_off("running numbers", sample, plan, layout)
    refuse_unshaped_tiles(sample, layout)
    chosen = forced or ("lines" if layout.has_lines(sample) else "grids")
    return plan._replace(layout=chosen, first_line=sample.line)
