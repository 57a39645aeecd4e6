"""Plan the reading of JSON: how its records are laid out, and under which keys the board is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from ....data.errors import InvalidInput
from ..columns import SAMPLE_ROWS, SEARCHED_COLUMNS, require_moves_path, with_board_columns
from ..json import values_in
from ..json_stream import JsonStream, Sized
from ..json_wrapper import Wrapper, is_whole_board
from ..layouts.layout import HEAD_LINES, Layout
from ..plan import Hints, Plan, same_name
from ..source import Source

#: The values at the start of a text that tell what it holds. A few of them may be bad.
_TELLING_VALUES = 8
#: The lines in which JSON is looked for, where the first is none.
_TELLING_LINES = 4


def _leading(text: str, of: Callable[[JsonStream], Iterator[Sized]]) -> list[object]:
    """The first few values or items of a text, as far as they are JSON."""
    values = []
    with suppress(InvalidInput):
        for _, _, record in islice(of(JsonStream(iter([text]))), _TELLING_VALUES):
            values.append(record.value)
    return values


def _head(source: Source) -> str:
    return "\n".join(source.head(HEAD_LINES))


def _plan_objects(sample: Source, plan: Plan, first: str, wrapper: Wrapper) -> Plan | None:
    """After `{`: an object a line, or objects laid out freely. A board in C's braces is neither."""
    on_line = len(_leading(first, JsonStream.values))
    opens_key = re.match(r'\{\s*"', first)
    is_opening = first == "{" and sample.first_lines(2)[-1].lstrip().startswith('"')
    if not (on_line or opens_key or is_opening):
        return None
    head = first if on_line else _head(sample)
    if path := wrapper.find_list(head, sample.name):
        return plan._replace(layout="wrapped array", array_path=path)
    if on_line == 1 or not (is_opening or _leading(head, JsonStream.values)):
        return plan._replace(layout="lines")  # of which the first may be bad
    return plan._replace(layout="values")


def _plan_arrays(sample: Source, plan: Plan, first: str, layout: Layout) -> Plan | None:
    """After `[`: an array of records, or boards spread over lines. A board a line is text."""
    if first.endswith("]") and layout.puzzle.is_board(first) and "/" not in first:
        return None
    head = _head(sample)
    values = _leading(head, JsonStream.values)
    if any(is_whole_board(value, layout) for value in values):
        return None if first.endswith("]") else plan._replace(layout="values")
    items = _leading(head, JsonStream.items)
    has_records = any(isinstance(item, dict) or layout.puzzle.is_board(item) for item in items)
    is_array = has_records or values == [[]] or re.match(r'\s*\[\s*\{\s*"', head)
    return plan._replace(layout="array") if is_array else None


def _plan_layout(sample: Source, plan: Plan, layout: Layout, hints: Hints) -> Plan | None:
    first = "".join(sample.first_lines(1)).strip()
    if first.startswith("{"):
        return _plan_objects(sample, plan, first, Wrapper(layout, hints.column or "board"))
    if hints.extension in ("jsonl", "ndjson") and not re.match(r"\[\s*(\{|$)", first):
        return plan._replace(layout="lines")
    if first.startswith("["):
        return _plan_arrays(sample, plan, first, layout)
    below = [] if layout.puzzle.is_board(first) else sample.first_lines(_TELLING_LINES)
    has_objects = any(re.fullmatch(r'\{".*\}', line) for line in below)
    return plan._replace(layout="lines") if has_objects else None


def plan_json(sample: Source, plan: Plan, layout: Layout, hints: Hints) -> Plan | None:
    """The plan of a JSON text, or None if it is something else. Its first block gives the keys."""
    found = _plan_layout(sample, plan._replace(format="jsonl"), layout, hints)
    if found is None:
        return None
    _, records = next(sample.in_batches(values_in(sample, found, layout)), ([], []))
    objects = [record.value for record in records if isinstance(record.value, dict)]
    names = tuple(dict.fromkeys(key for each in objects for key in each))
    if not names:
        return found
    found = found._replace(names=names)
    rows = [list(map(each.get, names[:SEARCHED_COLUMNS])) for each in objects[:SAMPLE_ROWS]]
    boards = [name for name in names if same_name(name, "board")]
    if boards and not hints.column and not set(boards) & set(hints.own_names(names)):
        require_moves_path(found, rows, hints)
        return found._replace(
            board_columns=(names.index("board" if "board" in names else boards[0]),)
        )
    return with_board_columns(found, layout, rows, hints)
