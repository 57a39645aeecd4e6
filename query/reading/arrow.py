"""Arrow's arrays as columns of a block."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from ...data.errors import InvalidInput
from ...data.runtime.arrays import Array
from ...data.runtime.pieces import spans
from ...data.tiles.arrays import NO_TILE, as_bytes
from ...data.wording import option, quoted
from .arrow_text import scalar
from .block import Column

#: What PyArrow raises for values that it can't convert.
MISFITS = (pa.ArrowException, ValueError, OverflowError)
#: Converting this many values one by one takes about as long as converting a block's together.
_FEW_ROWS = 1000
#: A caller's column is converted in pieces of this many rows, so that memory stays small.
_CONVERTED_AT_ONCE = 4096
_NANOSECONDS_A_SECOND, _SECONDS_A_DAY = 10**9, 24 * 60 * 60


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


def _is_text(kind: Any) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def with_leaves_changed(kind: Any, change: Callable[[Any], Any]) -> Any:
    """A type in which each type that is not a list or a struct is changed by a function."""

    def changed(field: Any) -> Any:
        return field.with_type(with_leaves_changed(field.type, change))

    if pa.types.is_struct(kind):
        return pa.struct(list(map(changed, kind)))
    if pa.types.is_list(kind):
        return pa.list_(changed(kind.value_field))
    if pa.types.is_large_list(kind):
        return pa.large_list(changed(kind.value_field))
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(changed(kind.value_field), kind.list_size)
    if pa.types.is_map(kind):
        return pa.map_(changed(kind.key_field), changed(kind.item_field), kind.keys_sorted)
    return change(kind)


def _tensors_as_lists(column: Any) -> Any:
    """A column of tensors as nested lists, which show their shape. Any other stays as it is."""
    if not isinstance(column.type, pa.FixedShapeTensorType):
        return column
    storage, shape = column.storage, column.type.shape
    axes = column.type.permutation or range(len(shape))
    places = np.arange(storage.type.list_size).reshape(shape).transpose(tuple(axes))
    firsts = (storage.offset + np.arange(len(column))) * places.size
    lists = storage.values.take(from_numbers(np.add.outer(firsts, places).ravel()))
    for length in reversed(places.shape):
        lists = pa.FixedSizeListArray.from_arrays(lists, length)
    is_null = column.is_null().to_numpy(zero_copy_only=False)
    return lists.take(from_numbers(np.arange(len(column)), is_null)) if is_null.any() else lists


def _duration_text(nanoseconds: int | None) -> str | None:
    """A duration as pandas prints it, such as `1 days 02:03:04.500000`."""
    if nanoseconds is None:
        return None
    seconds, fraction = divmod(nanoseconds, _NANOSECONDS_A_SECOND)
    days, seconds = divmod(seconds, _SECONDS_A_DAY)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    decimals = f".{fraction:09}".removesuffix("000") if fraction else ""
    return f"{days} days {'+' if days < 0 else ''}{clock}{decimals}"


def _as_text_if_in_nanoseconds(kind: Any) -> Any:
    return pa.string() if getattr(kind, "unit", None) == "ns" else kind


def _in_utc(kind: Any) -> Any:
    return pa.timestamp(kind.unit, "UTC") if getattr(kind, "tz", None) else kind


def _values(column: Any) -> list[Any]:
    """A column as Python's values. Times are text, since Python's own lack nanoseconds."""
    kind = column.type
    if kind == pa.duration("ns"):
        return list(map(_duration_text, column.cast(pa.int64()).to_pylist()))
    is_time = pa.types.is_temporal(kind) and not pa.types.is_duration(kind)
    wanted = pa.string() if is_time else with_leaves_changed(kind, _as_text_if_in_nanoseconds)
    try:
        column = column if wanted == kind else column.cast(wanted)
    except pa.ArrowInvalid:  # older versions of PyArrow know no zone such as `+02:00`
        column = column.cast(with_leaves_changed(kind, _in_utc)).cast(wanted)
    values: list[Any] = column.to_pylist()
    return values


class ArrowColumn(Column):
    """Values as PyArrow holds them. `place` names the column in a message."""

    def __init__(self, array: Any, place: str) -> None:
        self._array, self._place = array, place
        self._converted_alone = 0

    def _converted(self, array: Any) -> list[Any]:
        try:
            return _values(_tensors_as_lists(array))
        except MISFITS as error:
            raise InvalidInput(
                f"{self._place} has a value that can't be made text ({quoted(error, 120)}); "
                f"drop the column, or use {option('format', 'parquet')}"
            ) from None

    def load(self) -> Sequence[object]:
        return self._converted(self._array)

    def numbers(self) -> Array | None:
        array = _tensors_as_lists(self._array)
        return _numbers(array) if _holds_numbers(array.type) else None

    def texts(self) -> Any:
        column = self._array
        kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
        if not (pa.types.is_integer(kind) or _is_text(kind)):
            return None
        column = column if column.type == pa.string() else column.cast(pa.string())
        return column.fill_null(scalar("")) if column.null_count else column

    def arrow(self) -> Any:
        return self._array

    def value(self, row: int) -> object:
        # A few odd rows are converted alone. Once they prove many, the rest are done together.
        self._converted_alone += 1
        if self._converted_alone > _FEW_ROWS:
            return self.values[row]
        return self._converted(self._array.slice(row, 1))[0]


def values_of(column: Any) -> Iterator[object]:
    """Python's values for a caller's Arrow array, chunked array, or pandas column of such."""
    if not hasattr(column, "to_pylist"):
        column = pa.array(column)
    for chunk in getattr(column, "chunks", [column]):
        for span in spans(len(chunk), _CONVERTED_AT_ONCE):
            yield from ArrowColumn(chunk[span], "the column of boards").values


def validity(is_null: Array) -> Any:
    return pa.py_buffer(np.packbits(~is_null, bitorder="little")) if is_null.any() else None


# `pa.array` would make these too, but it first imports pandas, which takes longer than most files.
def from_numbers(values: Array, is_null: Array | None = None) -> Any:
    """An Arrow array of some numbers."""
    buffers = [None if is_null is None else validity(is_null), pa.py_buffer(values)]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)
