"""Write Parquet, through PyArrow."""

from __future__ import annotations

import io
import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ...data.wording import option, quoted
from ..reading.arrow import MISFITS, from_numbers
from ..reading.block import Block, all_texts
from ..reading.plan import Plan
from .answers import Answers, merged_rows
from .arrow import from_answers, from_texts, type_of
from .writer import Field, Output, Writer, added_names, distinct_names

#: The types that a column from JSON may keep.
_SIMPLE_TYPES = (pa.int64(), pa.float64(), pa.bool_(), pa.string())
#: A row group is written once it has this many rows or bytes. Smaller ones are slow to read.
_GROUP_ROWS, _GROUP_BYTES = 1 << 17, 1 << 25
#: A column that has more distinct values than fit in this is written without a dictionary.
_DICTIONARY_BYTES = 1 << 16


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
        if self._own_schema is None and self.plan.format != "jsonl":
            self._own_schema = pa.schema([(name, pa.string()) for name in self._own_names])
        if texts := all_texts(block.cells):  # of CSV
            return [column.take(from_numbers(rows)) for column in texts]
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
        groups = _RowGroups(out)
        try:
            yield groups.add
            groups.finish(self._schema(self._types.values()))
        finally:
            groups.abandon()


class _Sink(io.RawIOBase):
    """A file that takes no more once it is cut off, so that a failed run gets no valid ending."""

    def __init__(self, out: IO[bytes]) -> None:
        self.out: IO[bytes] | None = out

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return self.out.write(data) if self.out else len(data)


def _is_rising(column: Any) -> bool:
    """Whether a column is of wide whole numbers that only rise, as ids are."""
    if column.type not in (pa.int32(), pa.int64()) or column.null_count:
        return False
    kind = np.dtype(str(column.type))
    chunks = [np.frombuffer(c.buffers()[1], kind)[c.offset :][: len(c)] for c in column.chunks]
    values = np.concatenate(chunks)
    return bool((values[1:] > values[:-1]).all())


def _id_columns(table: Any) -> list[str]:
    """The names of the rising columns. One that shares its name can't be given an encoding."""
    names = table.column_names
    uses = Counter(names)
    columns = zip(names, table.columns, strict=True)
    return [name for name, column in columns if uses[name] == 1 and _is_rising(column)]


def _leaf_paths(schema: Any) -> list[str]:
    """Parquet's own names for the columns of a schema, such as `moves.list.element`."""
    empty = pa.BufferOutputStream()
    pq.write_metadata(schema, empty)
    return [column.path for column in pq.read_metadata(pa.BufferReader(empty.getvalue())).schema]


def _with_whole_dictionaries(table: Any) -> Any:
    """A table whose words have one dictionary a column, however its rows came in batches."""
    for number, field in enumerate(table.schema):
        if field.type == pa.dictionary(pa.int32(), pa.string()):
            table = table.set_column(number, field, table.column(number).combine_chunks())
    return table


class _RowGroups:
    """A Parquet file. Its types are the widest that the batches of its first group have."""

    def __init__(self, out: IO[bytes]) -> None:
        self._sink, self._file = _Sink(out), None
        self._waiting: list[Any] = []
        self._rows = self._bytes = 0

    def _open(self, schema: Any, ids: Collection[str] = ()) -> Any:
        """Begin the file. Ids are stored as differences, which is smaller and a third faster."""
        self._file = pq.ParquetWriter(
            self._sink,
            schema,
            use_dictionary=[path for path in _leaf_paths(schema) if path not in ids],
            column_encoding=dict.fromkeys(ids, "DELTA_BINARY_PACKED"),
            dictionary_pagesize_limit=_DICTIONARY_BYTES,
            # The least and greatest of a text would cost half as much again as writing it.
            write_statistics=[field.name for field in schema if pa.types.is_primitive(field.type)],
        )
        return self._file

    def _write_group(self) -> None:
        tables = [pa.Table.from_batches([batch]) for batch in self._waiting]
        is_alike = all(table.schema == tables[0].schema for table in tables)
        group = pa.concat_tables(tables, promote_options="none" if is_alike else "permissive")
        if group.num_rows < _GROUP_ROWS:  # so that a searched file's bytes don't depend on timing
            group = _with_whole_dictionaries(group)
        file = self._file or self._open(group.schema, _id_columns(group))
        try:
            group = group if group.schema == file.schema else group.cast(file.schema)
        except pa.ArrowInvalid:
            raise InvalidInput(
                "a line is too long for the type that the first rows gave its length; put the "
                f"largest boards first, or use {option('format', 'csv')}"
            ) from None
        file.write_table(group)
        self._waiting, self._rows, self._bytes = [], 0, 0

    def add(self, batch: Any) -> None:
        """Write some rows, soon."""
        self._waiting.append(batch)
        self._rows += batch.num_rows
        self._bytes += batch.nbytes
        if self._rows >= _GROUP_ROWS or self._bytes >= _GROUP_BYTES:
            self._write_group()

    def finish(self, schema: Any) -> None:
        """Complete the file, which has this schema if it has no rows."""
        if self._waiting:
            self._write_group()
        (self._file or self._open(schema)).close()

    def abandon(self) -> None:
        """Let go of the file, and write no more."""
        self._sink.out = None
        if self._file:
            self._file.close()
