"""Parquet, through PyArrow. A board is text, a list, rows, a tensor, or a column a tile."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

import pyarrow as pa

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ...data.wording import option, quoted
from .answers import Answers, merged_rows
from .arrow import MISFITS, ArrowColumn, from_answers, from_numbers, from_texts, type_of
from .block import Block, BoardColumns, Column, table_block
from .parquet_parts import DataSet
from .plan import Plan, find_named
from .row_groups import RowGroups
from .writer import Field, Output, Writer, added_names, distinct_names

#: The types that a column from JSON may keep.
_SIMPLE_TYPES = (pa.int64(), pa.float64(), pa.bool_(), pa.string())


def _columns(batch: Any, name: str) -> list[Column]:
    named = zip(batch.schema.names, batch.columns, strict=True)
    return [ArrowColumn(array, f"{name}: column {quoted(title)}") for title, array in named]


def sample(data: DataSet, name: str, count: int) -> list[list[object]]:
    """The values in the first few rows. A column that Python can't hold is all None."""
    batch = next(data.batches(), None)
    if batch is None:
        return []
    rows, columns = min(count, len(batch)), []
    for column in _columns(batch.slice(0, rows), name):
        try:
            columns.append(column.values)
        except InvalidInput:
            columns.append([None] * rows)
    return list(map(list, zip(*columns, strict=True)))


def _inner_field(array: Any, plan: Plan) -> Any:
    """The field of a column of structs that holds the board."""
    for key in plan.board_path:
        is_struct = pa.types.is_struct(array.type)
        number = find_named([field.name for field in array.type], key) if is_struct else None
        if number is None:
            raise InvalidInput(f"{plan.name} has no field {quoted(plan.board_names[0])}")
        array = array.flatten()[number]
    return array


def read(data: DataSet, plan: Plan, puzzle: Puzzle[Any]) -> Iterator[Block]:
    """The blocks of a data set."""
    done, place = 0, f"{plan.name}: the board's column"
    for batch in data.batches():
        arrays = [_inner_field(batch.column(number), plan) for number in plan.board_columns]
        boards = BoardColumns([ArrowColumn(array, place) for array in arrays], len(batch))
        rows = range(done, done + len(batch))
        yield table_block(plan, puzzle, rows, boards, _columns(batch, plan.name))
        done = rows.stop


def _metadata_for_more_columns(schema: Any) -> dict[bytes, Any] | None:
    """A schema's metadata, without any claim of pandas' that all names are numbers or tuples."""
    with suppress(ValueError):  # metadata that is not JSON is not pandas'
        match schema.pandas_metadata:
            case {"column_indexes": [{"pandas_type": "unicode" | "string" | "object"}]}:
                pass
            case {"column_indexes": [_, *_]} as described:
                return {
                    **schema.metadata,
                    b"pandas": json.dumps(described | {"column_indexes": []}),
                }
    metadata: dict[bytes, Any] | None = schema.metadata
    return metadata


def _chained(columns: list[Any]) -> Any:
    """Columns as one. Only the last, of the boards that were searched, can be of a wider type."""
    return pa.concat_arrays([column.cast(columns[-1].type) for column in columns])


def _json_type(values: Sequence[object]) -> Any:
    """The type of some values from JSON, if it is simple or a list of such; or else text."""
    try:
        kind = pa.array(values).type
    except MISFITS:
        return pa.string()
    return kind if _item_type(kind) in _SIMPLE_TYPES else pa.string()


def _item_type(kind: Any) -> Any:
    """A type, without any lists round it."""
    return _item_type(kind.value_type) if pa.types.is_list(kind) else kind


def _as_type(values: Sequence[object], kind: Any) -> Any:
    """The user's values as a column of a type; or None, if that would change any."""
    if kind == pa.string():
        return from_texts(values)
    with suppress(*MISFITS):
        column = pa.array(values)
        found, wanted = _item_type(column.type), _item_type(kind)
        if found in (wanted, pa.null()) or {found, wanted} == {pa.int64(), pa.float64()}:
            return column.cast(kind)  # which refuses to round
    return None


class ParquetWriter(Writer):
    """The user's columns with their types, and then ours."""

    def __init__(
        self, plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output
    ) -> None:
        super().__init__(plan, puzzle, fields, output)
        self._own_names = distinct_names(plan.names or ())
        #: The user's columns. Those of JSON get their types from the first records.
        self._own_schema = plan.schema
        self._metadata = None if plan.schema is None else _metadata_for_more_columns(plan.schema)
        self._types = {field.name: type_of(field) for field in fields}

    def _schema(self, types: Iterable[Any]) -> Any:
        """The user's columns, and then ours with these types."""
        schema = self._own_schema or pa.schema([(name, pa.string()) for name in self._own_names])
        added = map(pa.field, added_names(self.field_names, schema.names), types)
        return pa.schema([*schema, *added], self._metadata)

    def _own_columns(self, block: Block, rows: Array) -> list[Any]:
        if self.plan.schema is not None:  # so every row is a record
            return [column.arrow().slice(rows[0], len(rows)) for column in block.cells]
        if not self._own_names:
            return []
        self.require_planned_columns(block)
        if self._own_schema is None:
            types = [_json_type(column.values) for column in block.cells]
            self._own_schema = pa.schema(zip(self._own_names, types, strict=True))
        columns, numbers = [], rows.tolist()
        for column, field in zip(block.cells, self._own_schema, strict=True):
            columns.append(_as_type(list(map(column.values.__getitem__, numbers)), field.type))
            if columns[-1] is None:
                raise InvalidInput(
                    f"{self.plan.place(block.lines[rows[0]])} or soon after: key "
                    f"{quoted(field.name)} has a value that is not of type {field.type}, as its "
                    f"first ones are; correct it, or use {option('format', 'jsonl')}"
                )
        return columns

    def encode(self, block: Block, parts: Sequence[Answers]) -> Any:
        rows, order = merged_rows(parts)
        own, added = self._own_columns(block, rows), []
        for name, kind in self._types.items():
            each = [from_answers(part.columns[name], kind) for part in parts]
            added.append(each[0] if order is None else _chained(each).take(from_numbers(order)))
        schema = self._schema(column.type for column in added)
        return pa.RecordBatch.from_arrays([*own, *added], schema=schema)

    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        groups = RowGroups(out)
        try:
            yield groups.add
            groups.finish(self._schema(self._types.values()))
        finally:
            groups.abandon()
