"""Text files: a board a line or grids, after an optional count."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...data.puzzle import Puzzle
from ...data.wording import counted, option
from ..solving.parts import layout_for
from .layout import Layout
from .pasted import (
    refuse_unshaped_tiles,
    without_fences,
    without_label_lines,
    without_number_lines,
    without_running_numbers,
)
from .records import NO_RECORD, Block, LineBlock, ListBlock, Records, in_batches
from .source import Source
from .values import shown


def read_text(source: Source, puzzle: Puzzle[Any], forced: str | None) -> Records:
    """Settle a text's layout, unless it is `forced` to be `lines` or `grids`."""
    layout = layout_for(puzzle)
    source = without_label_lines(without_fences(source, layout), layout)
    source = without_number_lines(source, layout)
    count, count_line = layout.take_count(source, forced), source.line - 1
    source = without_running_numbers(source, layout)
    refuse_unshaped_tiles(source, layout)
    has_lines = forced == "lines" if forced else layout.has_lines(source)
    blocks = _lines(source, layout) if has_lines else _grids(source, layout, count)
    records = Records(source.name, "plain", blocks)

    def with_count_checked() -> Iterator[Block]:
        found = 0
        for block in blocks:
            yield block
            found += block.count
            if has_lines and layout.may_skip(block.packed()):
                found -= sum(block.board(index) is NO_RECORD for index in range(block.count))
        if found != count:
            records.complaints.append(
                f"{source.name} line {count_line}: the count says {count:,} but the file has "
                f"{counted(found, 'board')}; correct it, or if it is a header give "
                f"{option('header', True)}"
            )

    if count is not None:
        records.blocks, records.stated_count = with_count_checked(), count
    return records


def _lines(source: Source, layout: Layout) -> Iterator[Block]:
    for data in source.blocks():
        block = LineBlock(data, source.line, layout.comment)
        yield block
        source.line += block.count


def _grids(source: Source, layout: Layout, count: int | None) -> Iterator[Block]:
    sized = ((line, len(shown(grid)), grid) for line, grid in layout.grids(source.lines(), count))
    for lines, boards in in_batches(sized, source):
        yield ListBlock(lines, boards)
