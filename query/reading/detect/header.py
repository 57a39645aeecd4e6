"""Tell whether a text is a table, and find its delimiter and its header."""

from __future__ import annotations

import re
from collections import deque
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from ....data.errors import InvalidInput
from ....data.wording import option
from ..block import board_in_row, shown
from ..columns import (
    SAMPLE_ROWS,
    SEARCHED_COLUMNS,
    Columns,
    are_cell_names,
    candidates,
    counting_places,
    has_tile_names,
)
from ..csv_rows import RowTooLong, parse_rows
from ..layouts.layout import HEAD_LINES, Layout
from ..plan import NO_DELIMITER, OPTION_COLUMNS, Dialect, Hints, same_name
from ..source import Source

_DELIMITERS = ",\t;|"
#: A row that counts 1, 2, 3 or a, b, c may be a header, although a board.
_NEXT = r'"?[,;\t]"?'
_COUNTS_UP = rf'(?i)(^|[,;\t])"?(1{_NEXT}2{_NEXT}3|a{_NEXT}b{_NEXT}c){_NEXT}'
#: So may one that counts as text is sorted: 1, 10, 11, 12; or with more tiles 1, 10, 100, 101.
_SPACED_NEXT = r'"?[,;\t| ] {0,4}"?'
_COUNTS_AS_TEXT = r"(?<![0-9])" + _SPACED_NEXT.join(["1", "10", "(11|100)", "(12|101|11)", "[0-9]"])
#: With so many numbers or fewer, their order as text is their order as numbers.
_ONE_DIGIT_NUMBERS = 9
_SHOWN_CHOICES = 3


class Row(NamedTuple):
    """A row that is not empty, and the lines that it takes, from 0."""

    start: int
    end: int
    cells: list[str]
    filled: int  # its cells that hold text; an empty first one counts, as above an index


class Head(NamedTuple):
    """The top of a table."""

    dialect: Dialect
    header: Row | None
    rows: list[list[str]]  # the first few below the header


def _dialect(lines: list[str], delimiter: str) -> Dialect:
    """The dialect of a table that begins with these lines."""
    outside_quotes = "\n".join(lines).split('"')[:-1:2]
    has_spaced_quotes = any(piece.endswith(delimiter + " ") for piece in outside_quotes)
    return Dialect(delimiter, has_spaced_quotes or delimiter == " ")


class _Reading:
    """The first lines of a text, as one delimiter would split them."""

    def __init__(self, lines: list[str], delimiter: str) -> None:
        self.dialect = _dialect(lines, delimiter)
        self.rows: list[Row] = []
        waiting = deque(line.replace("\r", " ") + "\n" for line in lines)
        start = 0
        with suppress(RowTooLong):  # the rows before it still tell
            for row in parse_rows(waiting, self.dialect):
                end = start + len(row.lines)
                if "".join(row.cells).strip():
                    filled = 1 + sum(bool(cell.strip()) for cell in row.cells[1:])
                    self.rows.append(Row(start, end, row.cells, filled))
                start = end

    def head(self, header: Row | None) -> Head:
        """The head of the table, if this row is its header."""
        below = [row.cells for row in self.rows if header is None or row.start > header.start]
        return Head(self.dialect, header, below)

    def named_header(self, layout: Layout, name: str) -> Row | None:
        """The row that has the board's column by name. A title may have that name too."""
        header = None
        for row in self.rows:
            is_fuller = header is None or header.filled < row.filled
            if is_fuller and any(same_name(cell, name) for cell in row.cells):
                header = row
            elif header or any(layout.holds_board([cell], [0]) for cell in row.cells if cell):
                break
        return header

    def begins_with_cell_names(self, layout: Layout) -> bool:
        """Whether the first row names tiles below it, and is no record."""
        if len(self.rows) < 2 or len(self.rows[0].cells) != len(self.rows[1].cells):
            return False
        first, below = self.rows[0].cells, self.rows[1].cells
        if are_cell_names(first, below):
            return True
        return has_tile_names(first) and not any(layout.holds_board([c], [0]) for c in first)

    def boards(self, layout: Layout) -> _Boards:
        """The rows that hold a board, and where the first of them has it."""
        cells = [row.cells for row in self.rows]
        runs = candidates(layout, [], cells) or candidates(layout, cells[0] if cells else [], cells)
        held = [row for row in self.rows if any(layout.holds_board(row.cells, run) for run in runs)]
        own = (run for row in held for run in runs if layout.holds_board(row.cells, run))
        return _Boards(self, held, next(own, [0]))


class _Boards(NamedTuple):
    """The boards that one delimiter finds."""

    reading: _Reading
    rows: list[Row]
    columns: Columns  # of the first of them

    @property
    def width(self) -> int:
        """The cells in the first row that holds a board."""
        return len(self.rows[0].cells) if self.rows else 0


def _counting_place(rows: list[Row], layout: Layout, is_table: bool) -> int | None:
    """Where the first row counts up through as many cells as a board has, if it may be a header.

    In plain text `1,2,...,16` is a solved board, unless the next row shows that 0 is the blank.
    """
    cells = rows[0].cells[:SEARCHED_COLUMNS]
    may_count_from_one = is_table or "0" in map(str.strip, rows[1].cells)
    sizes = [size for size in layout.tile_counts() if size <= len(cells)]
    countings = [(size, 0, False) for size in sizes]
    countings += [(size, 1, False) for size in sizes if may_count_from_one]
    countings += [(size, n, True) for size in sizes if size > _ONE_DIGIT_NUMBERS for n in (0, 1)]
    return next((place for how in countings for place in counting_places(cells, *how)), None)


def _is_counting_header(rows: list[Row], layout: Layout, is_table: bool, place: str) -> bool:
    """Whether the first row is surely a header, although a board. Where it may be, ask."""
    found = _counting_place(rows, layout, is_table) if len(rows) > 1 else None
    if found is None:
        return False
    if found == 1 and not rows[0].cells[0].strip():  # pandas leaves the cell above its index empty
        return True
    raise InvalidInput(
        f"{place} could be a header or a board; say which with {option('header', True)} or "
        f"{option('header', False)}"
    )


def _names_cells(row: Row, below: Row, columns: Columns) -> bool:
    """Whether a row has headings such as t1 to t16 above the tiles of another."""
    if max(columns) >= min(len(row.cells), len(below.cells)):
        return False
    return are_cell_names([row.cells[n] for n in columns], [below.cells[n] for n in columns])


def _header_choices(boards: _Boards, layout: Layout) -> list[Row]:
    """The fullest rows above the first board that are neither titles nor records gone wrong."""
    first, columns = boards.rows[0], set(boards.columns)
    numeric = [n for n, cell in enumerate(first.cells) if cell.isdigit() and n not in columns]

    def is_record(row: Row) -> bool:
        if _names_cells(row, first, boards.columns):
            return False
        has_numbers = all(n < len(row.cells) and row.cells[n].isdigit() for n in numeric)
        return bool(numeric and has_numbers) or layout.puzzle.resembles_board(board_text(row))

    def board_text(row: Row) -> str:
        return shown(board_in_row(row.cells, boards.columns))

    def merit(row: Row) -> tuple[bool, int]:
        return any(cell.strip().casefold() in OPTION_COLUMNS for cell in row.cells), row.filled

    above = [row for row in boards.reading.rows if row.start < first.start]
    not_titles = [row for row in above if 2 * row.filled > first.filled]
    not_records = takewhile(lambda row: not is_record(row), not_titles)
    choices = [row for row in not_records if board_text(row).strip()]
    best = max(map(merit, choices), default=None)
    return [row for row in choices if merit(row) == best]


def _is_plain_text(source: Source, layout: Layout) -> bool:
    """Whether a text begins with a board that can't be a header, or with a ruled grid."""
    first = layout.content("".join(source.first_lines(1, layout.comment)))
    if not first or layout.puzzle.is_board(first):
        return not (re.search(_COUNTS_UP, first) or re.search(_COUNTS_AS_TEXT, first))
    lines = "\n".join(source.head(HEAD_LINES)).strip("\n").partition("\n\n")[0]
    return "|" in lines and layout.puzzle.is_board(lines)


def _delimiters(lines: list[str]) -> list[str]:
    """The characters that may part the columns. A space does so only below names for the tiles."""
    found = [delimiter for delimiter in _DELIMITERS if any(delimiter in line for line in lines)]
    if found or len(lines) < 2:
        return found
    has_names = are_cell_names(lines[0].split(), lines[1:2]) or re.search(_COUNTS_AS_TEXT, lines[0])
    return [" "] if has_names and "/" not in lines[0] else []


def find_head(source: Source, layout: Layout, hints: Hints, stated: str | None) -> Head | None:
    """The head of the table, or None for plain text. `stated` is the delimiter of a `sep=` line."""
    is_table = bool(stated or hints.column or hints.header is not None)
    is_table |= hints.extension in ("csv", "tsv")
    if not is_table and _is_plain_text(source, layout):
        return None
    lines = source.head(SAMPLE_ROWS)
    delimiters = [stated] if stated else _delimiters(lines)
    readings = [_Reading(lines, delimiter) for delimiter in (*delimiters, NO_DELIMITER)]
    name = hints.column or "board"
    if hints.header is not False and not name.isdigit():
        named = [
            (reading, row) for reading in readings if (row := reading.named_header(layout, name))
        ]
        if named:
            reading, row = max(named, key=lambda pair: len(pair[1].cells))
            return (reading if len(row.cells) > 1 else readings[-1]).head(row)
    return _unnamed_head(source, layout, hints.header, readings, is_table)


def _head_without_boards(reading: _Reading, layout: Layout, has_header: bool | None) -> Head | None:
    """The head of a table with no board in sight, if its first row reads as names."""
    if not reading.rows:
        return None
    top = "".join(reading.rows[0].cells)
    if not any(map(str.isalpha, top)) or layout.puzzle.resembles_board(top):
        return None
    return reading.head(None if has_header is False else reading.rows[0])


def _has_other_columns(boards: _Boards, as_lines: _Boards) -> bool:
    """Whether the boards of a text with no header stand beside other values.

    One row of tile columns and one more may as well be a board with a tile too many.
    """
    is_better = boards.width > len(boards.columns) and len(boards.rows) > len(as_lines.rows)
    return is_better and (len(boards.columns) == 1 or len(boards.rows) > 1)


def _unnamed_head(
    source: Source,
    layout: Layout,
    has_header: bool | None,
    readings: list[_Reading],
    is_table: bool,
) -> Head | None:
    """The head of a table that is known by the boards in it. The last reading has no delimiter."""
    if has_header is not False and layout.tile_counts():
        for reading in readings:
            if reading.begins_with_cell_names(layout):
                return reading.head(reading.rows[0])
    found = [reading.boards(layout) for reading in readings]
    boards = max(found, key=lambda boards: (len(boards.rows), boards.width))
    reading, rows = boards.reading, boards.reading.rows
    if not boards.rows:
        # Below a column of goals, a board may be one only under its own row's goal.
        names, goal = rows[0].cells if rows else [], str(layout.puzzle.row_option)
        is_table |= len(names) > 1 and any(same_name(name, goal) for name in names)
        return _head_without_boards(reading, layout, has_header) if is_table else None
    if has_header is None and len(rows) > 1:
        place = f"{source.name} line {source.line + rows[0].start}"
        if _is_counting_header(rows, layout, is_table, place):
            return reading.head(rows[0])
        if rows[0] == boards.rows[0] and _names_cells(rows[0], rows[1], boards.columns):
            return reading.head(rows[0])
    choices = [] if has_header is False else _header_choices(boards, layout)
    has_wide_header = bool(choices) and len(choices[0].cells) >= boards.width > 1
    if not (is_table or has_wide_header or _has_other_columns(boards, as_lines=found[-1])):
        return None
    if len(choices) > 1:
        numbers = " or ".join(str(source.line + row.start) for row in choices[:_SHOWN_CHOICES])
        raise InvalidInput(
            f"{source.name}: the header could be line {numbers}; "
            f"name the board's column with {option('column', 'NAME')}"
        )
    if choices:
        return reading.head(choices[0])
    return reading.head(rows[0] if has_header else None)
