"""Read JSON Lines, and JSON arrays of any length."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from ...data.puzzle import Puzzle
from ...data.text.values import TOO_DEEP
from ...data.wording import option
from .block import Block, Column, ListColumn, Unreadable, board_in_row, shown, value_under
from .json_stream import JsonRecord, JsonStream, Sized, cause_of
from .json_wrapper import Wrapper
from .layouts.layout import Layout
from .plan import Plan, same_name
from .source import Source

if TYPE_CHECKING:
    pass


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


def values_in(source: Source, plan: Plan, layout: Layout) -> Iterator[Sized]:
    """The JSON value of each record."""
    if plan.layout == "lines":
        return _line_records(source)
    stream = JsonStream(source.texts(), source.name, source.line)
    if plan.array_path:
        board_key = "".join(plan.board_names[:1]) or "board"
        return Wrapper(layout, board_key).records(stream, plan.array_path)
    return stream.items() if plan.layout == "array" else stream.values()


class _Key(Column):
    """The values that some objects have under one key."""

    def __init__(self, objects: Sequence[dict[str, object]], key: str) -> None:
        self._objects, self._key = objects, key

    def load(self) -> Sequence[object]:
        return [each.get(self._key) for each in self._objects]

    @cached_property
    def missing(self) -> Collection[int]:  # type: ignore[override]
        return {row for row, each in enumerate(self._objects) if self._key not in each}


def _board(record: object, keys: Sequence[str], path: Sequence[str]) -> object:
    """The board under some keys of an object. Any other value is a board itself."""
    if not isinstance(record, dict):
        return record
    if len(keys) == 1 and not path and isinstance(usual := record.get(keys[0]), str | list):
        return usual
    values = [value_under(record, key, *path) for key in keys]
    if all(value is None for value in values):
        return Unreadable("", f"the record has no {'.'.join([keys[0], *path])!r}")
    if isinstance(values[0], dict):
        inner = option("column", ".".join([keys[0], *path, "KEY"]))
        remedy = f"name a key in it with {inner}, or from pandas write orient='records'"
        return Unreadable("", f"the board is an object; {remedy}")
    return board_in_row(values, range(len(keys)))


def _block(lines: list[int], records: list[JsonRecord], plan: Plan, puzzle: Puzzle[Any]) -> Block:
    planned = plan.names or ()
    keys = [planned[column] for column in plan.board_columns] or ["board"]
    boards = ListColumn([_board(value, keys, plan.board_path) for _, value in records])
    if plan.shared_board is not None:  # so a missing reply is no fault of the record's
        boards = ListColumn([None if isinstance(value, dict) else value for _, value in records])
    # A record that is a bare board is written as an object too, so that it can take more keys.
    objects: list[dict[str, object]] = [
        value if isinstance(value, dict) else {keys[0]: shown(value)} for _, value in records
    ]
    pairs = zip(records, objects, strict=True)
    texts = [text if value is made else json.dumps(made) for (text, value), made in pairs]
    names = list(dict.fromkeys(chain(planned, *objects)))

    def column(key: str, *path: str) -> Column:
        return ListColumn([value_under(each, key, *path) for each in objects])

    present = [rule for rule in plan.rule_columns(puzzle) if any(same_name(n, rule) for n in names)]
    rules = {rule: column(rule) for rule in present}
    move_lists = None
    if plan.moves_column is not None:
        move_lists = column(planned[plan.moves_column], *plan.moves_path)
    cells = [_Key(objects, name) for name in names]
    return Block(lines, boards, names, cells, rules, move_lists, ListColumn(texts))


def read(source: Source, plan: Plan, layout: Layout) -> Iterator[Block]:
    """The blocks of a JSON text. A block has a column for any key that is new in it."""
    for lines, records in source.in_batches(values_in(source, plan, layout)):
        yield _block(lines, records, plan, layout.puzzle)
