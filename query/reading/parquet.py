"""Parquet files, through PyArrow, a part of a row group at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ...data.tiles.arrays import NO_TILE, as_bytes
from ..batch.byte_strings import NEWLINE, Strings
from ..solving.parts import layout_for
from .array_blocks import ArrayBlock, NumberedRows, board_lines
from .columns import Columns, board_in_row, choose, find_named
from .records import Block, ListBlock, Records
from .streams import ByteStream, damaged

#: A block has at most so many rows, and about so many bytes. A few blocks are held at once.
_BLOCK_ROWS, _BLOCK_BYTES = 1 << 16, 1 << 23
#: Reading through a buffer keeps a huge row group out of memory.
_BUFFER_BYTES = 1 << 20
_SAMPLE_ROWS = 64  # that are looked at to find the board's column


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Turn what PyArrow raises for a bad file into our own error."""
    try:
        yield
    except InvalidInput:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(name, "Parquet", error) from None


def _is_list(kind: Any) -> bool:
    types = pa.types
    return bool(types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind))


def _is_number(kind: Any) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def _holds_numbers(kind: Any) -> bool:
    return _holds_numbers(kind.value_type) if _is_list(kind) else _is_number(kind)


def _numbers(column: Any) -> Array:
    """A column of numbers, or of lists of them, as one array of bytes.

    A null, and all of a list that does not have the usual length, is `NO_TILE`.
    """
    if not _is_list(column.type):
        return as_bytes(column.to_numpy(zero_copy_only=False))
    lengths = column.value_lengths().fill_null(0).to_numpy()
    usual = int(np.sort(lengths)[len(lengths) // 2]) if len(lengths) else 0
    fits = lengths == usual
    items = _numbers((column if fits.all() else column.filter(pa.array(fits))).flatten())
    numbers = np.full((len(column), usual, *items.shape[1:]), NO_TILE, np.uint8)
    if items.size:
        numbers[fits] = items.reshape(-1, *numbers.shape[1:])
    return numbers


def _strings(column: Any) -> Strings | None:
    """A column of text or of whole numbers, as strings. A null is empty."""
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if not (pa.types.is_integer(kind) or "string" in str(kind).split("_")):
        return None
    if column.type not in (pa.string(), pa.large_string()):
        column = column.cast(pa.large_string())
    if column.null_count:
        column = column.fill_null("")
    _, offsets, data = column.buffers()
    width = np.int32 if column.type == pa.string() else np.int64
    ends = np.frombuffer(offsets, width)[column.offset :][: len(column) + 1].astype(np.intp)
    return Strings(np.frombuffer(data or b"", np.uint8), ends[:-1], np.diff(ends))


def _all_strings(columns: Sequence[Any]) -> list[Strings] | None:
    found = [strings for column in columns if (strings := _strings(column))]
    return found if len(found) == len(columns) else None


def _values(column: Any) -> list[Any]:
    """A column as Python's values. Times are text, since Python's own lack nanoseconds."""
    is_time = pa.types.is_temporal(column.type) and not pa.types.is_duration(column.type)
    values: list[Any] = (column.cast(pa.string()) if is_time else column).to_pylist()
    return values


class ArrowBlock(ArrayBlock):
    """Rows as PyArrow holds them. They become Python's values only if those are needed."""

    def __init__(self, batch: Any, first_row: int, name: str, board_columns: Columns) -> None:
        super().__init__(first_row, batch.num_rows)
        self.batch, self._name = batch, name
        self._board_columns = [batch.column(number) for number in board_columns]

    @cached_property
    def rows(self) -> list[tuple[Any, ...]]:  # type: ignore[override]
        with _reading(self._name):
            return list(zip(*map(_values, self.batch.columns), strict=True))

    def board(self, index: int) -> object:
        with _reading(self._name):
            cells = [column[index].as_py() for column in self._board_columns]
        return board_in_row(cells, range(len(cells)))

    def column(self, name: str) -> Sequence[object] | None:
        number = find_named(self.batch.schema.names, name)
        with _reading(self._name):
            return None if number is None else _values(self.batch.column(number))

    def numbers(self) -> Array | None:
        first, *others = columns = self._board_columns
        if others and all(_is_number(column.type) for column in columns):
            return np.stack(list(map(_numbers, columns)), axis=1)
        is_listed = not others and _is_list(first.type) and _holds_numbers(first.type)
        return _numbers(first) if is_listed else None

    def cell_texts(self) -> list[Strings] | None:
        return _all_strings(self.batch.columns)

    def packed(self) -> bytes:
        if cells := _all_strings(self._board_columns):
            lines = board_lines(cells)
            if np.count_nonzero(lines == NEWLINE) == self.count:  # no cell has several lines
                return lines.tobytes()
        return ListBlock((), list(map(self.board, range(self.count)))).packed()


class ArrowRecords(NumberedRows):
    """The records of a Parquet file, and the types of its columns."""

    schema: Any


def _batches(table: Any, name: str) -> Iterator[Any]:
    """The rows of every row group, in batches that are not empty."""
    with _reading(name):
        for number in range(table.num_row_groups):
            group = table.metadata.row_group(number)
            fitting = _BLOCK_BYTES * group.num_rows // max(group.total_byte_size, 1)
            size, found = min(max(fitting, 1), _BLOCK_ROWS), 0
            for batch in table.iter_batches(size, [number], use_threads=False):
                batch.validate()
                found += batch.num_rows
                if batch.num_rows:
                    yield batch
            if found != group.num_rows:
                raise damaged(name, "Parquet", f"row group {number} lacks some of its rows")


def read_parquet(
    file: IO[bytes], stream: ByteStream, puzzle: Puzzle[Any], column: str | None
) -> Records:
    """The records of a table. A board is text, a list, a list of rows, or a column a tile."""
    name = stream.name
    records = ArrowRecords(name, "parquet")
    with _reading(name):
        table = pq.ParquetFile(
            file, buffer_size=_BUFFER_BYTES, pre_buffer=False, page_checksum_verification=True
        )
        records.schema = table.schema_arrow
        records.header = names = records.schema.names
    batches = _batches(table, name)
    first = list(islice(batches, 1))
    sample = ArrowBlock(first[0].slice(0, _SAMPLE_ROWS), 0, name, []).rows if first else []
    columns = choose(layout_for(puzzle), names, sample, column, name, True)
    records.board_columns = [names[number] for number in columns]

    def blocks() -> Iterator[Block]:
        done = 0
        for batch in chain(first, batches):
            yield ArrowBlock(batch, done, name, columns)
            done += batch.num_rows
            stream.position = (stream.size or 0) * done // max(table.metadata.num_rows, 1)

    records.blocks = blocks()
    return records
