"""JSON Lines, and JSON arrays of any length."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.text.values import TOO_DEEP
from ..solving.parts import layout_for
from .columns import SAMPLE_ROWS, SEARCHED_COLUMNS, board_in_row, choose
from .json_stream import JsonRecord, JsonStream, Sized, cause_of
from .json_wrapper import Wrapper, is_whole_board
from .layout import HEAD_LINES, Layout
from .records import FileHints, ListBlock, Records, in_batches, same_name
from .source import Source
from .values import Unreadable

#: The values at the start of a text that tell what it holds. A few of them may be bad.
_TELLING_VALUES = 8
#: The lines in which JSON is looked for, where the first is none.
_TELLING_LINES = 4


def _lookup(record: object, name: str) -> object:
    """A record's value under a key, in any case."""
    if not isinstance(record, dict):
        return None
    if name in record:
        return record[name]
    return next((value for key, value in record.items() if same_name(key, name)), None)


class JsonBlock(ListBlock):
    """Objects with the board under some keys, or values that are boards themselves."""

    def __init__(self, lines: Sequence[int], rows: list[JsonRecord], keys: list[str]) -> None:
        super().__init__(lines, [self._board(row, keys) for row in rows])
        self.rows: list[JsonRecord] = rows

    @staticmethod
    def _board(row: JsonRecord, keys: list[str]) -> object:
        if not isinstance(row.value, dict):
            return row.value
        values = [_lookup(row.value, key) for key in keys]
        if all(value is None for value in values):
            return Unreadable("", f"the record has no {keys[0]!r}")
        if isinstance(values[0], dict):
            return Unreadable("", "the board is an object; from pandas, write orient='records'")
        return board_in_row(values, range(len(keys)))

    def column(self, name: str) -> Sequence[object] | None:
        keys = {key for row in self.rows if isinstance(row.value, dict) for key in row.value}
        if not any(same_name(key, name) for key in keys):
            return None
        return [_lookup(row.value, name) for row in self.rows]


def _line_records(source: Source) -> Iterator[Sized]:
    for number, line in source.lines():
        if text := line.strip().lstrip("\ufeff"):
            try:
                value = json.loads(text)
            except RecursionError:
                value = Unreadable(text, TOO_DEEP)
            except ValueError as error:
                remedy = "put one record on each line"
                value = Unreadable(text, f"this is not JSON ({cause_of(error)}); {remedy}")
            yield number, len(text), JsonRecord(text, value)


def _leading(text: str, of: Callable[[JsonStream], Iterator[Sized]]) -> list[object]:
    """The first few values or items of a text, as far as they are JSON."""
    values = []
    with suppress(InvalidInput):
        for _, _, record in islice(of(JsonStream(iter([text]))), _TELLING_VALUES):
            values.append(record.value)
    return values


def _head(source: Source) -> str:
    return "\n".join(source.head(HEAD_LINES))


def _object_records(
    source: Source, stream: JsonStream, first: str, wrapper: Wrapper
) -> Iterator[Sized] | None:
    """After `{`: an object a line, or objects laid out freely. A board in C's braces is neither."""
    on_line = len(_leading(first, JsonStream.values))
    opens_key = re.match(r'\{\s*"', first)
    is_opening = first == "{" and source.first_lines(2)[-1].lstrip().startswith('"')
    if not (on_line or opens_key or is_opening):
        return None
    head = first if on_line else _head(source)
    if path := wrapper.find_list(head, source.name):
        return wrapper.records(stream, path)
    if on_line == 1 or not (is_opening or _leading(head, JsonStream.values)):
        return _line_records(source)  # whose first line may be bad
    return stream.values()


def _array_records(
    source: Source, stream: JsonStream, first: str, layout: Layout
) -> Iterator[Sized] | None:
    """After `[`: an array of records, or boards spread over lines. A board a line is text."""
    if first.endswith("]") and layout.puzzle.is_board(first) and "/" not in first:
        return None
    head = _head(source)
    values = _leading(head, JsonStream.values)
    if any(is_whole_board(value, layout) for value in values):
        return None if first.endswith("]") else stream.values()
    items = _leading(head, JsonStream.items)
    has_records = any(isinstance(item, dict) or layout.puzzle.is_board(item) for item in items)
    is_array = has_records or values == [[]] or re.match(r'\s*\[\s*\{\s*"', head)
    return stream.items() if is_array else None


def _find_records(source: Source, layout: Layout, hints: FileHints) -> Iterator[Sized] | None:
    first = "".join(source.first_lines(1)).strip()
    stream = JsonStream(source.texts(), source.name, source.line)
    if first.startswith("{"):
        return _object_records(source, stream, first, Wrapper(layout, hints.column or "board"))
    if hints.extension in ("jsonl", "ndjson") and not re.match(r"\[\s*(\{|$)", first):
        return _line_records(source)
    if first.startswith("["):
        return _array_records(source, stream, first, layout)
    below = [] if layout.puzzle.is_board(first) else source.first_lines(_TELLING_LINES)
    return _line_records(source) if any(re.fullmatch(r'\{".*\}', line) for line in below) else None


def _board_keys(
    objects: list[dict[str, object]],
    names: list[str],
    layout: Layout,
    column: str | None,
    place: str,
) -> list[str]:
    """The key of the board, or of each of its tiles, among the names that some objects have."""
    if not column and any(same_name(name, "board") for name in names):
        return ["board"]
    searched = names[:SEARCHED_COLUMNS]
    rows = [list(map(record.get, searched)) for record in objects[:SAMPLE_ROWS]]
    return [names[number] for number in choose(layout, names, rows, column, place, True)]


def read_json(source: Source, puzzle: Puzzle[Any], hints: FileHints) -> Records | None:
    """The records of a JSON text, or None if it is something else."""
    layout = layout_for(puzzle)
    found = _find_records(source, layout, hints)
    if found is None:
        return None
    batches = in_batches(found, source)
    first = list(islice(batches, 1))
    objects = [row.value for _, rows in first for row in rows if isinstance(row.value, dict)]
    records = Records(source.name, "jsonl")
    keys = [hints.column or "board"]
    if names := list(dict.fromkeys(key for record in objects for key in record)):
        keys = _board_keys(objects, names, layout, hints.column, source.name)
        records.header, records.board_columns = names, keys
    records.blocks = (JsonBlock(lines, batch, keys) for lines, batch in chain(first, batches))
    return records
