"""Join a large block's records with PyArrow. Each cell comes out as `cells` would write it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow.compute as pc

from ...data.runtime.arrays import Array
from ..reading.arrow import from_numbers
from ..reading.arrow_text import bytes_of, offsets_of, side_by_side
from .cells import FORMULA_STARTS, HARMLESS, QUOTED


def _rows_with(cells: Any, text: bytes, characters: str, at_start: bool) -> Array:
    """Whether each cell has one of some characters, anywhere or as its first. `text` is theirs."""
    has_one = np.zeros(len(cells), np.bool_)
    for byte in filter(text.__contains__, characters.encode()):  # which is far the quickest test
        offsets = offsets_of(cells) - offsets_of(cells)[0]
        places = np.flatnonzero(np.frombuffer(text, np.uint8) == byte)
        rows = offsets.searchsorted(places.astype(np.int32), "right") - 1
        has_one[rows[offsets[rows] == places] if at_start else rows] = True
    return has_one


def _changed(cells: Any, is_chosen: Array, change: Any) -> Any:
    """Some cells, of which a function changes those that are chosen."""
    if not is_chosen.any():
        return cells
    mask = from_numbers(is_chosen.view(np.uint8)).cast("bool")
    return pc.replace_with_mask(cells, mask, change(cells.filter(mask)))


def _guarded(cells: Any) -> Any:
    is_harmless = pc.match_substring_regex(cells, f"^(?:{HARMLESS})$")
    return pc.if_else(is_harmless, cells, side_by_side("'", cells))


def _quoted(cells: Any) -> Any:
    return side_by_side('"', pc.replace_substring(cells, '"', '""'), '"')


def records(
    columns: Sequence[Any], rows: Array, answers: Any, delimiter: str, guards_formulas: bool
) -> memoryview | None:
    """The lines of some rows: the user's cells, and then the answer. None if a cell has a NUL."""
    written = []
    for column in columns:
        cells = column if len(rows) == len(column) else column.take(from_numbers(rows))
        if b"\0" in (text := bytes(bytes_of(cells))):
            return None
        needs_quotes = _rows_with(cells, text, delimiter + QUOTED, at_start=False)
        if guards_formulas:
            cells = _changed(
                cells, _rows_with(cells, text, FORMULA_STARTS, at_start=True), _guarded
            )
        written.append(_changed(cells, needs_quotes, _quoted))
    return bytes_of(side_by_side(*written, answers, gap=delimiter))
