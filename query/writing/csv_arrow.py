"""Join a large block's records with PyArrow. Each cell comes out as `cells` would write it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...data.runtime.arrays import Array
from ..reading.arrow import from_numbers
from ..reading.arrow_text import bytes_of, from_buffer, offsets_of, side_by_side
from .cells import FORMULA_STARTS, HARMLESS, QUOTED


def _text_of(cells: Any) -> bytes:
    return bytes(bytes_of(cells))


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


def _written(cells: Any, delimiter: str, guards_formulas: bool) -> Any:
    text = _text_of(cells)
    needs_quotes = _rows_with(cells, text, delimiter + QUOTED, at_start=False)
    if guards_formulas:
        cells = _changed(cells, _rows_with(cells, text, FORMULA_STARTS, at_start=True), _guarded)
    return _changed(cells, needs_quotes, _quoted)


def _joined(columns: Sequence[Any], last: Any, delimiter: str, guards_formulas: bool) -> Any:
    """For each row: its cells as they are written, and then some last text."""
    written = [_written(cells, delimiter, guards_formulas) for cells in columns]
    return side_by_side(*written, last, gap=delimiter)


def _open_lines(lines: bytes, delimiter: str) -> Any:
    """The array of some lines, each with a delimiter in place of its ending."""
    text = np.frombuffer(lines.replace(b"\r", b""), np.uint8).copy()
    newlines = np.flatnonzero(text == ord("\n"))
    text[newlines] = ord(delimiter)
    return from_buffer(text.data, newlines + 1)


def _extended(
    lines: bytes, columns: Sequence[Any], answers: Any, delimiter: str, guards_formulas: bool
) -> Any:
    """`_joined`, but faster: a line with no quote and no formula is repeated as it is."""
    own = _open_lines(lines, delimiter)
    is_odd = _rows_with(own, _text_of(own), '"', at_start=False)
    for cells in columns:
        is_odd |= _rows_with(cells, _text_of(cells), FORMULA_STARTS, at_start=True)
    pieces, count = [own, answers], len(answers)
    # For each row: the places of its own part and of its answer, among all of the pieces.
    places = np.empty((count, 2), np.int32)
    places[:, 0], places[:, 1] = np.arange(count), np.arange(count, 2 * count)
    if len(odd_rows := np.flatnonzero(is_odd)):
        odd_cells = [cells.take(from_numbers(odd_rows)) for cells in columns]
        pieces.append(_joined(odd_cells, "", delimiter, guards_formulas))
        places[odd_rows, 0] = 2 * count + np.arange(len(odd_rows))
    return pc.take(pa.concat_arrays(pieces), from_numbers(places.ravel()), boundscheck=False)


def records(
    columns: Sequence[Any],
    lines: bytes | None,
    rows: Array,
    answers: Any,
    delimiter: str,
    guards_formulas: bool,
) -> memoryview | None:
    """The lines of some rows: the user's cells, and then the answer. None if a cell has a NUL.

    `lines` are the block's `csv_lines`, if it has them with this delimiter.
    """
    if len(rows) < len(columns[0]):
        columns = [column.take(from_numbers(rows)) for column in columns]
    elif lines and np.count_nonzero(np.frombuffer(lines, np.uint8) == ord('"')) < len(rows):
        # So most lines have no quote, since quotes come in pairs.
        return bytes_of(_extended(lines, columns, answers, delimiter, guards_formulas))
    if any(b"\0" in _text_of(cells) for cells in columns):
        return None
    return bytes_of(_joined(columns, answers, delimiter, guards_formulas))
