"""Columns of answers as Arrow's arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from ..reading.arrow import (
    from_numbers,
    validity,
)
from ..reading.arrow_text import from_bytes
from ..solvers.bulk_table import NO_MOVE
from .answers import AnswerColumn, Boards, Categorical, MoveLists, board_pieces, joined
from .writer import Field, own_text

_WORD = pa.dictionary(pa.int32(), pa.string())
_TEXT_TYPES = {"word": _WORD, "text": pa.string(), "moves": pa.list_(pa.string())}


def type_of(field: Field) -> Any:
    """The Arrow type of a column of answers."""
    return _TEXT_TYPES[field.type] if field.type in _TEXT_TYPES else pa.type_for_alias(field.type)


def from_texts(values: Sequence[object]) -> Any:
    """An Arrow array of the text of some values."""
    texts = [own_text(value).encode("utf-8", "replace") for value in values]
    return from_bytes(texts, validity(np.array([value is None for value in values], np.bool_)))


def _from_categorical(column: Categorical, kind: Any) -> Any:
    values, codes = column
    is_null = np.array([value is None for value in values]).take(codes)
    if pa.types.is_boolean(kind):
        flags = np.array([bool(value) for value in values], np.uint8)
        return from_numbers(flags.take(codes), is_null).cast(kind)
    if pa.types.is_floating(kind):
        return from_numbers(np.array([value or 0 for value in values], float).take(codes), is_null)
    if pa.types.is_integer(kind):
        numbers = np.array([value or 0 for value in values], np.int32)
        if numbers.max() <= np.iinfo(str(kind)).max:  # unlike a line for a long, thin board
            numbers = numbers.astype(str(kind))
        return from_numbers(numbers.take(codes), is_null)
    # A null's word is never read. It must be one that is there anyway, or pandas would list it.
    spare = next((value for value in values if value is not None), "")
    words = Categorical.of([spare if value is None else value for value in values])
    places = from_numbers(words.codes.astype(np.int32).take(codes), is_null)
    if kind == _WORD:
        return pa.DictionaryArray.from_arrays(places, from_texts(words.values))
    return from_texts(words.values).take(places)


def from_answers(column: AnswerColumn, kind: Any) -> Any:
    """One of our columns as Arrow's, of a given type."""
    if isinstance(column, MoveLists):
        is_move = column.moves != NO_MOVE
        offsets = np.append(0, is_move.sum(axis=1).cumsum()).astype(np.int32)
        names = from_texts(column.names).take(from_numbers(column.moves[is_move]))
        buffers = [validity(column.is_null), pa.py_buffer(offsets)]
        return pa.Array.from_buffers(kind, len(is_move), buffers, children=[names])
    if isinstance(column, Boards):
        count, text = len(column.tiles), joined(board_pieces(column))
        offsets = np.arange(count + 1, dtype=np.int32) * (len(text) // count)  # all are as long
        return pa.Array.from_buffers(kind, count, [None, pa.py_buffer(offsets), pa.py_buffer(text)])
    if pa.types.is_list(kind):
        return pa.array(column, kind)
    return _from_categorical(
        column if isinstance(column, Categorical) else Categorical.of(column), kind
    )
