"""Plan the reading of CSV or TSV: its columns' names, and which of them hold the board."""

from __future__ import annotations

import re

from ....data.errors import InvalidInput
from ....data.wording import quoted
from ..columns import Columns, choose
from ..layouts.layout import Layout
from ..plan import NO_DELIMITER, OPTION_COLUMNS, Hints, Plan, find_named, same_name
from ..source import Source
from .header import Head, Row, find_head
from .text import refuse_unshaped_tiles

#: Excel's first line for a table whose delimiter is not its own.
_STATED_DELIMITER = r'(?i)"?sep=([ -!#-~\t])"?[,;]*'
#: The line below the header of a table in Markdown.
_MARKDOWN_RULE = r"\|?(?: ?:?-{3,}+:? ?\|)++(?: ?:?-{3,}+:?)?"
#: How much of the names of a board's columns a notice shows.
_SHOWN_CHARACTERS = 120


def _has_row_names(sample: Source, head: Head, header: Row, layout: Layout, column: str) -> bool:
    """Whether each row begins with a name that the header lacks, as R writes them.

    It raises where the extra cell may as well be the last, so that the board is in doubt.
    """
    names, rows = header.cells, head.rows
    if len(rows) < 2 or any(len(row) != len(names) + 1 or not row[-1] for row in rows):
        return False
    number = next((n for n, name in enumerate(names) if same_name(name, column)), None)
    if number is None or not any(layout.holds_board(row, [number]) for row in rows):
        return True
    # Boards stand under the name as it is. They are another column's if that is the goal's, or
    # if the rows have the quotes that R puts round a row's name.
    is_quoted = sample.head(header.end + 1)[-1].startswith('"')
    if number and (is_quoted or names[number - 1].strip().casefold() in OPTION_COLUMNS):
        return True
    raise InvalidInput(
        f"{sample.name}: its rows have {len(names) + 1} cells but the header has {len(names)}, so "
        f"the board could be in column {number + 1} or {number + 2}; add the missing name"
    )


def _names(sample: Source, head: Head, layout: Layout, column: str) -> list[str]:
    """The header, or made-up names for a table that has none."""
    if head.header is None:
        widths = [len(row) for row in head.rows]
        usual = max(widths, key=widths.count, default=1)
        return [f"column{number + 1}" for number in range(usual)]
    cells = head.header.cells
    return ["", *cells] if _has_row_names(sample, head, head.header, layout, column) else cells


def _pass_header(sample: Source, header: Row, delimiter: str) -> None:
    for number, text in enumerate(sample.head(header.start), sample.line):
        if text.strip(delimiter + ' "'):
            place = f"{sample.name} line {number}"
            sample.notify(f"{place} is above the header, so it is passed over: {quoted(text)}")
    sample.skip(header.end)
    if delimiter == "|" and re.fullmatch(_MARKDOWN_RULE, "".join(sample.head(1)).strip()):
        sample.skip(1)


def _announce_columns(sample: Source, names: list[str], columns: Columns, has_header: bool) -> None:
    """Say where the board was found, unless it is in the column `board` or fills its rows."""
    if has_header:
        is_evident = find_named(names, "board") is not None
        top, labels = f"line {sample.line - 1} is the header", [names[n] for n in columns]
    else:
        is_evident = len(columns) == len(names)
        top, labels = "there is no header", [str(n + 1) for n in columns]
    if not is_evident:
        listed = quoted(", ".join(labels), _SHOWN_CHARACTERS)
        sample.notify(f"{sample.name}: {top}, and the board is in column {listed}")


def plan_table(sample: Source, plan: Plan, layout: Layout, hints: Hints) -> Plan | None:
    """The plan of a table, or None if the text is no table."""
    stated = re.fullmatch(_STATED_DELIMITER, "".join(sample.head(1)))
    if stated:
        sample.skip(1)
    head = find_head(sample, layout, hints, stated[1] if stated else None)
    if head is None:
        return None
    names, delimiter = _names(sample, head, layout, hints.column or "board"), head.dialect.delimiter
    has_header = head.header is not None
    if head.header:
        plan = plan._replace(header_line=sample.line + head.header.start)
        _pass_header(sample, head.header, delimiter)
    refuse_unshaped_tiles(sample, layout)
    columns = choose(layout, names, head.rows, hints, sample.name, has_header)
    names += [""] * (max(columns) + 1 - len(names))  # a header narrower than its rows
    if not has_header and len(columns) == 1:
        names[columns[0]] = "board"
    if hints.column is None:
        _announce_columns(sample, names, columns, has_header)
    is_tabbed = delimiter == "\t" or (delimiter == NO_DELIMITER and hints.extension == "tsv")
    return plan._replace(
        format="tsv" if is_tabbed else "csv",
        first_line=sample.line,
        dialect=head.dialect,
        names=tuple(names),
        board_columns=tuple(columns),
    )
