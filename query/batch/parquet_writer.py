"""Write Parquet, through PyArrow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

import numpy as np
import pyarrow as pa

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ...data.wording import option, quoted
from ..reading.parquet import ArrowBlock, ArrowRecords
from ..reading.records import Block, Records
from ..solving.bulk_table import NO_MOVE
from .byte_strings import Strings
from .columns import Answers, Boards, Coded, Column, MoveLists, merged_rows
from .fields import Selection
from .row_groups import RowGroups
from .text_formats import own_rows, own_text
from .text_writer import board_pieces, joined
from .writer import Writer, added_names, distinct_names

_WORD = pa.dictionary(pa.int32(), pa.string())
#: The type of each field. The rest are words that repeat. A user's list may be of any length.
_TYPES = {
    **dict.fromkeys(("distance", "lower_bound", "moves_lower_bound", "remaining"), pa.int16()),
    **dict.fromkeys(("length", "first_bad_move"), pa.int32()),
    **dict.fromkeys(("board", "reason", "error", "solutions", "solutions_text"), pa.string()),
    **dict.fromkeys(("moves", "best_moves"), pa.list_(pa.string())),
    "pegs_left": pa.int8(),
}
#: The types that a column from JSON may keep, and what PyArrow raises for values that have none.
_SIMPLE_TYPES = (pa.int64(), pa.float64(), pa.bool_(), pa.string())
_MISFITS = (pa.ArrowException, ValueError, OverflowError)


def _validity(is_null: Array) -> Any:
    return pa.py_buffer(np.packbits(~is_null, bitorder="little")) if is_null.any() else None


# `pa.array` would make these too, but it first imports pandas, which takes longer than most files.
def _numbers(values: Array, is_null: Array | None = None) -> Any:
    buffers = [None if is_null is None else _validity(is_null), pa.py_buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def _strings(values: Sequence[object]) -> Any:
    texts = Strings.of([own_text(value).encode("utf-8", "replace") for value in values])
    offsets = np.append(texts.starts, len(texts.data)).astype(np.int32)
    validity = _validity(np.array([value is None for value in values], np.bool_))
    buffers = [validity, pa.py_buffer(offsets), pa.py_buffer(texts.data)]
    return pa.Array.from_buffers(pa.string(), len(values), buffers)


def _from_coded(column: Coded, kind: Any) -> Any:
    values, codes = column
    is_null = np.array([value is None for value in values]).take(codes)
    if pa.types.is_integer(kind):
        numbers = np.array([value or 0 for value in values], np.int32)
        if numbers.max() <= np.iinfo(str(kind)).max:  # unlike a line for a long, thin board
            numbers = numbers.astype(str(kind))
        return _numbers(numbers.take(codes), is_null)
    # A null's word is never read. It must be one that is there anyway, or pandas would list it.
    spare = next((value for value in values if value is not None), "")
    words = Coded.of([spare if value is None else value for value in values])
    places = _numbers(words.codes.astype(np.int32).take(codes), is_null)
    if kind == _WORD:
        return pa.DictionaryArray.from_arrays(places, _strings(words.values))
    return _strings(words.values).take(places)


def _from_column(column: Column, kind: Any) -> Any:
    """One of our columns as Arrow's, of a given type."""
    if isinstance(column, MoveLists):
        is_move = column.moves != NO_MOVE
        offsets = np.append(0, is_move.sum(axis=1).cumsum()).astype(np.int32)
        names = _strings(column.names).take(_numbers(column.moves[is_move]))
        buffers = [_validity(column.is_null), pa.py_buffer(offsets)]
        return pa.Array.from_buffers(kind, len(is_move), buffers, children=[names])
    if isinstance(column, Boards):
        count, text = len(column.tiles), joined(board_pieces(column))
        offsets = np.arange(count + 1, dtype=np.int32) * (len(text) // count)  # all are as long
        return pa.Array.from_buffers(kind, count, [None, pa.py_buffer(offsets), pa.py_buffer(text)])
    if pa.types.is_list(kind):
        return pa.array(column, kind)
    return _from_coded(column if isinstance(column, Coded) else Coded.of(column), kind)


def _chained(columns: list[Any]) -> Any:
    """Columns as one. Only the last, of the boards that were searched, can be of a wider type."""
    return pa.concat_arrays([column.cast(columns[-1].type) for column in columns])


def _type_of(values: Sequence[object]) -> Any:
    """The type of some values from JSON, if it is simple or a list of such; or else text."""
    try:
        kind = pa.array(values).type
    except _MISFITS:
        return pa.string()
    return kind if _item_type(kind) in _SIMPLE_TYPES else pa.string()


def _item_type(kind: Any) -> Any:
    """A type, without any lists round it."""
    return _item_type(kind.value_type) if pa.types.is_list(kind) else kind


def _as_type(values: Sequence[object], kind: Any) -> Any:
    """The user's values as a column of a type; or None, if that would change any."""
    if kind == pa.string():
        return _strings(values)
    with suppress(*_MISFITS):
        column = pa.array(values)
        found, wanted = _item_type(column.type), _item_type(kind)
        if found in (wanted, pa.null()) or {found, wanted} == {pa.int64(), pa.float64()}:
            return column.cast(kind)  # which refuses to round
    return None


class ParquetWriter(Writer):
    """The user's columns with their types, and then ours."""

    def __init__(self, records: Records, puzzle: Puzzle[Any], selection: Selection) -> None:
        super().__init__(records, puzzle, selection)
        self._own_names = distinct_names(records.header or [])
        #: The user's columns. Those of JSON get their types from the first records.
        self._own_schema = records.schema if isinstance(records, ArrowRecords) else None
        self._types = {name: _TYPES.get(name, _WORD) for name in selection.names}

    def _schema(self, types: Iterable[Any]) -> Any:
        """The user's columns, and then ours with these types."""
        schema = self._own_schema or pa.schema([(name, pa.string()) for name in self._own_names])
        added = map(pa.field, added_names(list(self._types), schema.names), types)
        return pa.schema([*schema, *added], schema.metadata)

    def _own_columns(self, block: Block, rows: Array) -> list[Any]:
        if isinstance(block, ArrowBlock):  # every row of which is a record
            return list(block.batch.slice(rows[0], len(rows)).columns)
        if not self._own_names:
            return []
        if self._own_schema is None:
            every = zip(*own_rows(self.records, block, np.arange(block.count)), strict=True)
            self._own_schema = pa.schema(zip(self._own_names, map(_type_of, every), strict=True))
        values = zip(*own_rows(self.records, block, rows), strict=True)
        columns = list(map(_as_type, values, self._own_schema.types))
        for column, field in zip(columns, self._own_schema, strict=True):
            if column is None:
                raise InvalidInput(
                    f"{self.records.place(block, rows[0])} or soon after: key {quoted(field.name)} "
                    f"has a value that is not of type {field.type}, as its first ones are; "
                    f"correct it, or use {option('format', 'jsonl')}"
                )
        return columns

    def encode(self, block: Block, parts: Sequence[Answers]) -> Any:
        rows, order = merged_rows(parts)
        own, added = self._own_columns(block, rows), []
        for name, kind in self._types.items():
            each = [_from_column(part.columns[name], kind) for part in parts]
            added.append(each[0] if order is None else _chained(each).take(_numbers(order)))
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
