"""Write distances as NumPy's `.npy` file."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy_format

from ...data.runtime.arrays import Array
from ..reading.block import Block
from .answers import AnswerColumn, Answers, Categorical, merged_rows
from .writer import Writer

_DISTANCE_TYPE = np.dtype("<i2")


def _distances(column: AnswerColumn) -> Array:
    if isinstance(column, Categorical):
        return np.array(column.values, _DISTANCE_TYPE).take(column.codes)
    return np.array(column, _DISTANCE_TYPE)


class NpyWriter(Writer):
    """One array, as `Database.distances` returns it, with -3 for a record that is no board."""

    def encode(self, block: Block, parts: Sequence[Answers]) -> Array:
        distances = np.concatenate([_distances(part.columns["distance"]) for part in parts])
        _, order = merged_rows(parts)
        return distances if order is None else distances[order]

    @contextmanager
    def writing(self, out: IO[bytes]) -> Iterator[Callable[[Any], object]]:
        # The header holds the number of rows, so the rows wait in a file until that is known.
        with tempfile.TemporaryFile() as rows:
            yield rows.write
            shape = (rows.tell() // _DISTANCE_TYPE.itemsize,)
            header = {"descr": _DISTANCE_TYPE.str, "fortran_order": False, "shape": shape}
            npy_format.write_array_header_1_0(out, header)
            rows.seek(0)
            shutil.copyfileobj(rows, out)
