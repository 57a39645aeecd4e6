"""Gather batches of rows into the row groups of a Parquet file."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Collection
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...data.errors import InvalidInput
from ...data.wording import option

#: A row group is written once it has this many rows or bytes. Smaller ones are slow to read.
_GROUP_ROWS, _GROUP_BYTES = 1 << 17, 1 << 25
#: A column that has more distinct values than fit in this is written without a dictionary.
_DICTIONARY_BYTES = 1 << 16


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


class RowGroups:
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
