"""JSON Lines, and JSON arrays of any length."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

from ...data.puzzle import Puzzle
from ...data.text.values import TOO_DEEP
from ...data.wording import option
from .block import Block, Column, ListColumn, Unreadable, board_in_row, shown, value_under
from .detect.json_wrapper import Wrapper
from .json_stream import JsonRecord, JsonStream, Sized, cause_of
from .layouts.layout import Layout
from .plan import Plan, same_name
from .source import Source
from .writer import Field, Output, TextWriter, distinct_names, free_name, jsonable

if TYPE_CHECKING:
    from ...data.runtime.arrays import Array
    from .byte_strings import Strings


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
    # A record that is a bare board is written as an object too, so that it can take more keys.
    objects: list[dict[str, object]] = [
        value if isinstance(value, dict) else {keys[0]: shown(value)} for _, value in records
    ]
    pairs = zip(records, objects, strict=True)
    texts = [text if value is made else json.dumps(made) for (text, value), made in pairs]
    names = list(dict.fromkeys(chain(planned, *objects)))

    def column(key: str | None) -> Column | None:
        if key is None or not any(same_name(name, key) for name in names):
            return None
        return ListColumn([value_under(each, key) for each in objects])

    goals = column(puzzle.row_option)
    move_lists = None if plan.moves_column is None else column(planned[plan.moves_column])
    cells = [_Key(objects, name) for name in names]
    return Block(lines, boards, names, cells, goals, move_lists, ListColumn(texts))


def read(source: Source, plan: Plan, layout: Layout) -> Iterator[Block]:
    """The blocks of a JSON text. A block has a column for any key that is new in it."""
    for lines, records in source.in_batches(values_in(source, plan, layout)):
        yield _block(lines, records, plan, layout.puzzle)


def _opening(text: str) -> bytes:
    """An object without its closing brace, ready for more keys."""
    members = text[:-1].rstrip()
    return (members if members == "{" else members + ", ").encode("utf-8", "backslashreplace")


class JsonLinesWriter(TextWriter):
    """An object a line. The user's own JSON is repeated as it was written."""

    line_end = "}\n"

    def __init__(
        self, plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output
    ) -> None:
        super().__init__(plan, puzzle, fields, output)
        self._own_keys = distinct_names(plan.names or ())
        self._optional = {field.name for field in fields if field.is_optional}
        # In JSON each record has keys of its own, so a name is made free record by record.
        taken = set() if plan.format == "jsonl" else set(self._own_keys)
        self._keys = {name: free_name(name, taken) for name in self.field_names}

    def cell(self, name: str, value: object) -> str:
        if value is None and name in self._optional:
            return ""
        is_first = name == self.field_names[0]
        before = ", " if not is_first else "" if self.has_own_part else "{"
        return f'{before}"{self._keys[name]}": {json.dumps(value, ensure_ascii=False)}'

    def _with_free_keys(self, block: Block, rows: list[int], answers: list[bytes]) -> list[bytes]:
        """The text of some answers, with our prefix on each key that its record has already."""
        ours = tuple(self.field_names)
        columns = zip(block.names, block.cells, strict=True)
        rivals = {name: column.missing for name, column in columns if name.endswith(ours)}

        def renamed(row: int, answer: bytes) -> bytes:
            keys = [name for name, missing in rivals.items() if row not in missing]
            for name in keys:
                if name in self._keys:
                    free = free_name(name, keys)
                    answer = answer.replace(f'"{name}": '.encode(), f'"{free}": '.encode(), 1)
            return answer

        return list(map(renamed, rows, answers))

    def records(self, block: Block, rows: Array, answers: Strings) -> list[Strings]:
        from .byte_strings import Strings

        numbers = rows.tolist()
        if self.plan.format == "jsonl" and block.verbatim:
            texts = map(str, map(block.verbatim.values.__getitem__, numbers))
            if not self._keys.keys().isdisjoint(block.names):
                answers = Strings.of(self._with_free_keys(block, numbers, answers.tolist()))
        else:
            values: Iterator[Any] = block.rows(numbers)
            if self.plan.format == "parquet":
                values = map(jsonable, values)
            objects = (dict(zip(self._own_keys, row, strict=True)) for row in values)
            texts = map(json.JSONEncoder(ensure_ascii=False).encode, objects)
        return [Strings.of(list(map(_opening, texts))), answers]


class JsonArrayWriter(JsonLinesWriter):
    """The same objects, as one array."""

    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        before = b"\n"

        def write(lines: bytes) -> None:
            nonlocal before
            out.write(before + bytes(lines[:-1]).replace(b"\n", b",\n"))
            out.flush()
            before = b",\n"

        out.write(b"[")
        yield write
        out.write(b"\n]\n")
