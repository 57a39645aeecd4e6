"""The files of a Parquet data set, as batches of rows that all have one schema."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...data.errors import InvalidInput
from ...data.wording import quoted
from .arrow import MISFITS, from_numbers, with_leaves_changed
from .streams import Extent, damaged

#: A block has at most so many rows, and about so many bytes. A few blocks are held at once.
_BLOCK_ROWS, _BLOCK_BYTES = 1 << 16, 1 << 23
#: Reading through a buffer keeps a huge row group out of memory.
_BUFFER_BYTES = 1 << 20
#: Small row groups are joined into blocks. Each takes some kilobytes, however few rows it has.
_MOST_JOINED_GROUPS = 256


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Turn what PyArrow raises for a bad file into our own error."""
    try:
        yield
    except InvalidInput:
        raise
    except pa.ArrowNotImplementedError as error:
        raise InvalidInput(
            f"{name} has a type or an encoding that PyArrow can't read ({quoted(error, 120)}); "
            "write it again with such a column as text, or as a narrower number"
        ) from None
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(name, "Parquet", error) from None


def _with_wide_indexes(kind: Any) -> Any:
    """A dictionary type with room for the categories of all row groups together."""
    if pa.types.is_dictionary(kind) and kind.index_type.bit_width < pa.int32().bit_width:
        return pa.dictionary(pa.int32(), kind.value_type, kind.ordered)
    return kind


def _open(file: IO[bytes] | str, **options: str) -> Any:
    return pq.ParquetFile(
        file,
        buffer_size=_BUFFER_BYTES,
        pre_buffer=False,
        page_checksum_verification=True,
        **options,
    )


def _open_without_wrapping(file: IO[bytes] | str) -> Any:
    """A file whose INT96 times are read in microseconds, if nanoseconds can't reach them all."""
    exact = _open(file)
    paths = [column.path for column in exact.schema if column.physical_type == "INT96"]
    if not paths:
        return exact
    coarse = _open(file, coerce_int96_timestamp_unit="us")
    for batch in coarse.iter_batches(_BLOCK_ROWS, columns=paths):
        try:
            for column in batch.columns:
                column.cast(with_leaves_changed(column.type, _in_nanoseconds))
        except pa.ArrowInvalid:
            return coarse
    return exact


def _in_nanoseconds(kind: Any) -> Any:
    return pa.timestamp("ns", kind.tz) if pa.types.is_timestamp(kind) else kind


def _range_index(schema: Any) -> dict[str, Any] | None:
    """The index that pandas stored as a name and a range, in place of a column; if it did."""
    match (schema.pandas_metadata or {}).get("index_columns"):
        case [{"kind": "range", "name": str(name), "start": int(), "step": int()} as index]:
            return None if name in schema.names else dict(index)
    return None


def _with_index_column(schema: Any, name: str) -> Any:
    """A schema with a column for pandas' range index, which its metadata then points to."""
    described = schema.pandas_metadata
    column = {"name": name, "field_name": name, "pandas_type": "int64", "numpy_type": "int64"}
    described["columns"] = [*described.get("columns", ()), column | {"metadata": None}]
    described["index_columns"] = [name]
    metadata = schema.metadata | {b"pandas": json.dumps(described)}
    return schema.append(pa.field(name, pa.int64())).with_metadata(metadata)


def _runs(metadata: Any) -> Iterator[list[int]]:
    """The numbers of the row groups: those that fit in one block together, and each other alone."""
    run: list[int] = []
    rows = size = 0
    for number in range(metadata.num_row_groups):
        group = metadata.row_group(number)
        rows, size = rows + group.num_rows, size + group.total_byte_size
        if run and (rows > _BLOCK_ROWS or size > _BLOCK_BYTES or len(run) == _MOST_JOINED_GROUPS):
            yield run
            run, rows, size = [], group.num_rows, group.total_byte_size
        run.append(number)
    if run:
        yield run


class Part(NamedTuple):
    """One file of a data set. `keys` has the values in its folders' names, as in `level=3`."""

    file: IO[bytes] | str
    name: str
    keys: dict[str, Any]


class _OpenPart:
    """One file, with the columns that its rows lack: pandas' range index, and the folders' keys."""

    def __init__(self, part: Part) -> None:
        self._name, self._file = part.name, _open_without_wrapping(part.file)
        self.rows: int = self._file.metadata.num_rows
        stored = self._file.schema_arrow
        fields = [f.with_type(with_leaves_changed(f.type, _with_wide_indexes)) for f in stored]
        self._stored = self.schema = pa.schema(fields, stored.metadata)
        self._index = _range_index(stored)
        if self._index:
            self.schema = _with_index_column(self.schema, self._index["name"])
        self._keys = {key: value for key, value in part.keys.items() if key not in stored.names}
        for key, value in self._keys.items():
            self.schema = self.schema.append(pa.field(key, value.type))

    def _stored_batches(self, run: list[int]) -> Iterator[Any]:
        if len(run) > 1:
            groups = [self._file.read_row_group(number, use_threads=False) for number in run]
            joined = pa.concat_tables(groups)
            joined.validate()
            yield from _cast(joined, self._stored).combine_chunks().to_batches()
            return
        group = self._file.metadata.row_group(run[0])
        fitting = _BLOCK_BYTES * group.num_rows // max(group.total_byte_size, 1)
        size = min(max(fitting, 1), _BLOCK_ROWS)
        for batch in self._file.iter_batches(size, run, use_threads=False):
            batch.validate()
            yield _cast(batch, self._stored)

    def batches(self) -> Iterator[Any]:
        """The rows, in batches that are not empty."""
        done = 0
        for run in _runs(self._file.metadata):
            for batch in filter(len, self._stored_batches(run)):
                columns, rows = batch.columns, np.arange(done, done + len(batch))
                if self._index:
                    columns.append(from_numbers(self._index["start"] + self._index["step"] * rows))
                columns += [pa.repeat(value, len(batch)) for value in self._keys.values()]
                yield pa.RecordBatch.from_arrays(columns, schema=self.schema)
                done += len(batch)
        if done != self.rows:
            raise damaged(self._name, "Parquet", "it lacks some of its rows")


def _cast(rows: Any, schema: Any) -> Any:
    return rows if rows.schema == schema else rows.cast(schema)


def _plain(kind: Any) -> Any:
    """The type of the same values, without the dictionary or the views that hold them."""
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return {pa.string_view(): pa.string(), pa.binary_view(): pa.binary()}.get(kind, kind)


def _with_plain_types(schema: Any, other: Any) -> Any:
    """A schema with `_plain` types for the columns whose types differ in another."""
    fields = [
        field if field.type == kind else field.with_type(with_leaves_changed(field.type, _plain))
        for field, kind in zip(schema, other.types, strict=True)
    ]
    return pa.schema(fields, schema.metadata)


class DataSet:
    """Some Parquet files that have the same columns."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts, schemas, rows = parts, [], 0
        for part in parts:
            with _reading(part.name):
                opened = _OpenPart(part)
            schemas.append(opened.schema)
            rows += opened.rows
        self.extent = Extent(rows, "rows")
        self.schema = schemas[0]
        for part, schema in zip(parts, schemas, strict=True):
            self._admit(part, schema)

    def _admit(self, part: Part, schema: Any) -> None:
        """Widen the data set's types to hold those of a file; or raise."""
        if schema == self.schema:
            return
        if sorted(schema.names) == sorted(self.schema.names):
            with suppress(KeyError, *MISFITS):  # a `KeyError` is for a name that repeats
                if schema.names != self.schema.names:
                    schema = pa.schema(map(schema.field, self.schema.names))
                both = (
                    _with_plain_types(self.schema, schema),
                    _with_plain_types(schema, self.schema),
                )
                self.schema = pa.unify_schemas(both, promote_options="permissive")
                return
        raise InvalidInput(
            f"{part.name} has other columns or types than {self._parts[0].name}; "
            "give the files one at a time"
        )

    def batches(self) -> Iterator[Any]:
        """The rows of every file, in batches that are not empty."""
        self.extent.position = 0
        for part in self._parts:
            with _reading(part.name):
                for batch in _OpenPart(part).batches():
                    self.extent.position += len(batch)
                    if batch.schema.names != self.schema.names:
                        batch = batch.select(self.schema.names)
                    yield _cast(batch, self.schema)
