"""Read CSV and TSV: large blocks with PyArrow, and small or odd ones with `csv_rows`."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.forks import no_fork
from ...data.text.values import TOO_LONG
from ...data.wording import counted, quoted
from .block import (
    Block,
    ListColumn,
    Part,
    Unreadable,
    board_in_row,
    table_block,
)
from .csv_rows import RowTooLong, parse_rows
from .layouts.layout import Layout
from .plan import Plan
from .source import Source, count_lines

#: Python parses this many bytes in the time that PyArrow takes to load.
_BYTES_BEFORE_PYARROW = 1 << 18
#: Python parses this many in the time that it takes to try PyArrow, and to answer one more block.
_FEWEST_ARROW_BYTES = 1 << 13
#: Each call of PyArrow hands the interpreter lock over. Blocks of half this take a fifth longer.
_WANTED_BYTES = 1_000_000
#: PyArrow takes longer over each column of a block than Python does over a few hundred cells.
_MOST_ARROW_COLUMNS = 1000


def _parsed_block(
    lines: list[int], rows: list[list[str]], plan: Plan, puzzle: Puzzle[Any]
) -> Block:
    """The block of rows that the parser took apart. Each is made as wide as the header."""
    boards, width, delimiter = [], len(plan.names or ()), plan.dialect.delimiter
    for row in rows:
        board = board_in_row(row, plan.board_columns)
        if len(row) != width:
            if any(cell.strip() for cell in row[width:]):
                board = Unreadable(
                    str(board),
                    f"the row has {counted(len(row), 'cell')} but the table has {width}; put "
                    f"quotes round any cell that holds {quoted(delimiter)}",
                )
                row[width - 1 :] = [delimiter.join(row[width - 1 :])]
            row[:] = (row + [""] * width)[:width]
        boards.append(board)
    cells = list(map(ListColumn, zip(*rows, strict=True)))
    return table_block(plan, puzzle, lines, ListColumn(boards), cells)


def _lines_of(data: bytes) -> Iterable[str]:
    return io.StringIO(data.decode("utf-8", "replace"), newline="")


def _is_record(plan: Plan, layout: Layout, line: str) -> bool:
    """Whether a line, with its quotes as text, is a whole row with a board in its place."""
    cells = line.rstrip("\r\n").split(plan.dialect.delimiter)
    return len(cells) == len(plan.names or ()) > 1 and layout.holds_board(cells, plan.board_columns)


def _parse(
    source: Source, blocks: Iterator[bytes], data: bytes, plan: Plan, layout: Layout
) -> Iterator[Any]:
    """The rows of a block that are not empty, each with its line and size."""
    has_warned = False
    try:
        waiting = deque(_lines_of(data))
        for row in parse_rows(
            waiting,
            plan.dialect,
            lambda: _lines_of(next(blocks, b"")),
            partial(_is_record, plan, layout),
        ):
            if row.has_stray_quote and not has_warned:
                has_warned = True
                source.notify(f"{source.name} line {source.line} has a stray quote, kept as text")
            text = "".join(row.lines)
            # In a table of one column, `""` is how a missing value is written.
            if "".join(row.cells).strip() or (len(plan.names or ()) == 1 and '"' in text):
                yield source.line, len(text), row.cells
            source.line += text.count("\n")
    except RowTooLong:
        raise InvalidInput(
            f"{source.name} line {source.line} {TOO_LONG}, and close every quote"
        ) from None


def _python_blocks(
    source: Source, pieces: Iterator[bytes], data: bytes, plan: Plan, layout: Layout
) -> Iterator[Block]:
    for lines, rows in source.in_batches(_parse(source, pieces, data, plan, layout)):
        yield _parsed_block(lines, rows, plan, layout.puzzle)


def _halves(data: bytes) -> tuple[bytes, bytes] | None:
    """Some lines in two runs, if they are worth PyArrow and lie on both sides of the middle."""
    middle = data.rfind(b"\n", 0, len(data) // 2) + 1
    return (data[:middle], data[middle:]) if middle and len(data) >= _FEWEST_ARROW_BYTES else None


def _blocks_of_whole_rows(data: bytes, line: int, plan: Plan, layout: Layout) -> Iterator[Block]:
    """The blocks of some lines that need no others. Any thread may go through them."""
    from .csv_arrow import parsed_block

    if block := parsed_block(data, line, plan, layout.puzzle):
        yield block
    elif halves := _halves(data):
        for half in halves:
            yield from _blocks_of_whole_rows(half, line, plan, layout)
            line += count_lines(half)
    else:
        alone = Source((), plan.name)
        alone.line = line
        yield from _python_blocks(alone, iter(()), data, plan, layout)


class _Pieces(Iterator[bytes]):
    """The rest of a source in runs of whole lines. Those in `put_back` come first, from its end."""

    def __init__(self, source: Source) -> None:
        self._blocks, self.put_back = source.blocks(_WANTED_BYTES), list[bytes]()
        self.bytes_read = 0

    def __next__(self) -> bytes:
        if self.put_back:
            return self.put_back.pop()
        data = next(self._blocks)
        self.bytes_read += len(data)
        return data


def read(source: Source, plan: Plan, layout: Layout) -> Iterator[Part]:
    """The parts of a table. One that PyArrow can't take is halved, so odd rows slow few others."""
    pieces = _Pieces(source)
    suits_arrow = len(plan.names or ()) <= _MOST_ARROW_COLUMNS and not plan.dialect.skips_spaces
    for data in pieces:
        is_large = pieces.bytes_read >= _BYTES_BEFORE_PYARROW and len(data) >= _FEWEST_ARROW_BYTES
        if suits_arrow and is_large:
            with no_fork():
                from .csv_arrow import are_whole_rows

            if are_whole_rows(data, plan):
                yield _blocks_of_whole_rows(data, source.line, plan, layout)
                source.line += count_lines(data)
                continue
            if halves := _halves(data):
                pieces.put_back += reversed(halves)
                continue
        yield from _python_blocks(source, pieces, data, plan, layout)
