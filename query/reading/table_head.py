"""Tell whether a text is a table, and find its delimiter and its header."""

from __future__ import annotations

import csv
from typing import NamedTuple

from ...data.errors import InvalidInput
from .columns import board_in_row, candidates, holds_board
from .layout import Layout
from .records import Options, same_name, shown
from .source import Source

#: The delimiter of a table with a single column: no text holds it.
NO_DELIMITER = "\0"
_DELIMITERS = ",\t;|"
_HEAD_LINES = 64


class Row(NamedTuple):
    """A row that is not empty, and the lines that it takes, from 0."""

    start: int
    end: int
    cells: list[str]


class Head(NamedTuple):
    """The top of a table."""

    delimiter: str
    header: Row | None
    rows: list[list[str]]  # the first few below the header


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    rows, start = [], 0
    parsed = csv.reader([line.replace("\r", " ") + "\n" for line in lines], delimiter=delimiter)
    try:
        for cells in parsed:
            if any(cell.strip() for cell in cells):
                rows.append(Row(start, parsed.line_num, cells))
            start = parsed.line_num
    except csv.Error:
        pass  # the rows before it still tell
    return rows


def _counting_run(cells: list[str], layout: Layout, starts: tuple[int, ...]) -> int | None:
    """Where a row counts up through as many cells as a board has, as a header of pandas does."""
    words = [cell.strip() for cell in cells]
    for size in layout.tile_counts():
        for first in starts:
            wanted = [str(number) for number in range(first, first + size)]
            for place in range(len(words) - size + 1):
                if words[place : place + size] == wanted:
                    return place
    return None


def _below(rows: list[Row], header: Row | None) -> list[list[str]]:
    return [row.cells for row in rows if header is None or row.start > header.start]


def _named_head(tables: dict[str, list[Row]], layout: Layout, name: str) -> Head | None:
    """The table whose header has the board's column by name."""
    heads = []
    for delimiter, rows in tables.items():
        header = None
        for row in rows:
            is_title = header is None or sum(map(bool, header.cells)) < sum(map(bool, row.cells))
            if is_title and any(same_name(cell, name) for cell in row.cells):
                header = row
            elif header or any(holds_board(layout, [cell], range(1)) for cell in row.cells):
                break
        if header:
            heads.append((len(header.cells), Head(delimiter, header, _below(rows, header))))
    if not heads:
        return None
    width, head = max(heads, key=lambda pair: pair[0])
    if width > 1 or head.header is None:
        return head
    return Head(NO_DELIMITER, head.header, _below(tables[NO_DELIMITER], head.header))


def _header_above(rows: list[Row], layout: Layout, columns: range, is_stated: bool) -> Row | None:
    """The topmost row that is about as full as the first one with a board, and no board itself."""
    first = next((row for row in rows if holds_board(layout, row.cells, columns)), rows[-1])
    filled = sum(bool(cell.strip()) for cell in first.cells)
    for row in rows:
        if 2 * sum(bool(cell.strip()) for cell in row.cells) > filled or row is first:
            text = shown(board_in_row(row.cells, columns))
            is_data = row is first or not text.strip() or layout.resembles_board(text)
            return row if is_stated or not is_data else None
    return None


def find_head(source: Source, layout: Layout, options: Options, stated: str | None) -> Head | None:
    """The head of the table, or None for plain text. `stated` is the delimiter of a `sep=` line."""
    is_table = bool(stated or options.column or options.header is not None)
    is_table |= options.extension in ("csv", "tsv")
    first = [layout.content(line) for line in source.first_lines(1, layout.comment)]
    is_board = all(map(layout.puzzle.is_board, first))
    if (
        is_board
        and not is_table
        and not any(line.startswith(("0,1,", "0;1;", "0\t1\t")) for line in first)
    ):
        return None
    lines = source.head(_HEAD_LINES)
    delimiters = [stated] if stated else [d for d in _DELIMITERS if any(d in s for s in lines)]
    tables = {delimiter: _rows(lines, delimiter) for delimiter in (*delimiters, NO_DELIMITER)}
    name = options.column or "board"
    may_be_named = options.header is not False and not name.isdigit()
    if may_be_named and (head := _named_head(tables, layout, name)):
        return head

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [row.cells for row in tables[delimiter]]
        found = candidates(layout, [], rows)
        held = [row for row in rows if any(holds_board(layout, row, run) for run in found)]
        return len(held), len(held[0]) if held else 0

    merits = {delimiter: merit(delimiter) for delimiter in tables}
    delimiter = max(merits, key=merits.__getitem__)
    rows, (held, width) = tables[delimiter], merits[delimiter]
    if not rows:
        return None
    if not held:
        if not is_table or not any(char.isalpha() for char in "".join(rows[0].cells)):
            return None
        header = None if options.header is False else rows[0]
        return Head(delimiter, header, _below(rows, header))
    starts = (0, 1) if is_table else (0,)
    place = _counting_run(rows[0].cells, layout, starts) if len(rows) > 1 else None
    if place is not None and options.header is None:
        if place == 1 and not rows[0].cells[0].strip():  # the empty corner above an index
            return Head(delimiter, rows[0], _below(rows, rows[0]))
        raise InvalidInput(
            f"{source.name} line {source.line + rows[0].start} could be a header or a board; "
            "say which with --header or --no-header"
        )
    columns = candidates(layout, [], [row.cells for row in rows])[0]
    header = None
    if options.header is not False:
        header = _header_above(rows, layout, columns, bool(options.header))
    if not is_table:
        has_others = width > len(columns) and held > merits[NO_DELIMITER][0]
        has_names = header is not None and len(header.cells) >= width > 1
        is_lone_run = len(columns) > 1 and held < 2  # more likely a board with a tile too many
        if not has_names and (is_lone_run or not has_others):
            return None
    return Head(delimiter, header, _below(rows, header))
