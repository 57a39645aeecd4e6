"""Read plain text: a board a line, or grids."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ...data.text.code import without_axis_label
from ...data.wording import counted, option
from .block import NO_RECORD, Block, Column, ListColumn, shown
from .layouts.layout import LONE_BRACKETS, Layout
from .plan import Plan
from .source import Source, count_lines

#: The number before a board in a numbered list.
RUNNING_NUMBER = r"\s*+\(?([0-9]{1,9})[.):]?[ \t]++"


def _without_fences(source: Source, layout: Layout) -> Source:
    return source.changed(lambda line: "" if layout.is_fence(line) else line)


def _without_label_lines(source: Source, layout: Layout) -> Source:
    return source.changed(lambda line: "" if layout.is_label(line) else line)


def _without_number_lines(source: Source, layout: Layout) -> Source:
    wanted = 1

    def unnumbered(line: str) -> str:
        nonlocal wanted
        if layout.content(line) != str(wanted):
            return line
        wanted += 1
        return ""

    return source.changed(unnumbered)


def _without_running_numbers(source: Source, layout: Layout) -> Source:
    def unnumbered(line: str) -> str:
        found = re.match(RUNNING_NUMBER, line)
        return line[found.end() :] if found and layout.content(line[found.end() :]) else line

    return source.changed(unnumbered)


#: What only a whole text shows to be decoration, and how it is taken off. Lines keep their numbers.
DECORATIONS: dict[str, Callable[[Source, Layout], Source]] = {
    "code fences": _without_fences,
    "label lines": _without_label_lines,
    "axis labels": lambda source, layout: source.changed(without_axis_label),
    "number lines": _without_number_lines,
    "running numbers": _without_running_numbers,
}


def at_first_record(source: Source, plan: Plan, layout: Layout) -> Source:
    """A text of any format without its decoration, and without what stands above its records."""
    for name in plan.decorations:
        source = DECORATIONS[name](source, layout)
    source.skip(plan.first_line - source.line)
    return source


class _Lines(Column):
    """A board a line. The lines are taken apart only if one of them needs it."""

    def __init__(self, data: bytes, comment: str | None) -> None:
        self._data, self._comment = data, comment

    @cached_property
    def _lines(self) -> list[bytes]:
        return self._data.split(b"\n")

    def load(self) -> Sequence[object]:
        return list(map(self.value, range(len(self._lines) - 1)))

    def value(self, row: int) -> object:
        text = self._lines[row].decode("utf-8", "replace").rstrip("\r")
        content = text.partition(self._comment)[0] if self._comment else text
        return text if content.strip() and content.strip() not in LONE_BRACKETS else NO_RECORD

    def board_lines(self) -> bytes:
        return self._data


def read(source: Source, plan: Plan, layout: Layout) -> Iterator[Block]:
    """The blocks of a text."""
    if plan.layout == "lines":
        for data in source.blocks():
            lines = range(source.line, source.line + count_lines(data))
            yield Block(lines, _Lines(data, layout.comment))
            source.line = lines.stop
    else:
        grids = layout.grids(source.lines(), plan.stated_count)
        sized = ((line, len(shown(grid)), grid) for line, grid in grids)
        for first_lines, boards in source.in_batches(sized):
            yield Block(first_lines, ListColumn(boards))


def with_count_checked(
    blocks: Iterator[Block], plan: Plan, layout: Layout, complain: Callable[[str], None]
) -> Iterator[Block]:
    """The same blocks, and then a complaint if the text has not as many boards as it says."""
    found = 0
    for block in blocks:
        yield block
        found += block.size
        if plan.layout == "lines" and layout.may_skip(bytes(block.boards.board_lines())):
            found -= block.boards.values.count(NO_RECORD)
    if found != plan.stated_count:
        complain(
            f"{plan.place(plan.count_line)}: the count says {plan.stated_count:,} but the file has "
            f"{counted(found, 'board')}; correct it, or if it is a header give "
            f"{option('header', True)}"
        )
