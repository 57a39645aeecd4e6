"""Open any input: plan it, and hand it to its format's reader."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.runtime.forks import no_fork
from ...data.storage.connection import PathLike
from ..options import ReadingOptions
from . import csv, json, text
from .block import RowRules
from .columns import SAMPLE_ROWS, with_board_columns
from .detect.planner import binary_format, completed, hints_of, plan_source
from .detect.text import plan_text
from .layouts.layout import Layout, layout_for
from .plan import Hints, Plan
from .records import Records
from .source import Source, text_of
from .streams import ByteStream, Extent, opened_stream

_TEXT_READERS = {"plain": text.read, "csv": csv.read, "tsv": csv.read, "jsonl": json.read}


def _read_text(source: Source, plan: Plan, layout: Layout, extent: Extent | None = None) -> Records:
    for notice in plan.notices:
        source.notify(notice)
    parts = _TEXT_READERS[plan.format](text.at_first_record(source, plan, layout), plan, layout)
    records = Records(plan, parts, extent)
    if plan.stated_count is not None:
        records.parts = text.with_count_checked(
            records.blocks, plan, layout, records.complaints.append
        )
    return records


def _text_records(stream: ByteStream, puzzle: Puzzle[Any], hints: Hints) -> Records:
    decoded, layout = text_of(stream, hints.encoding, puzzle.notify), layout_for(puzzle)
    source = Source(decoded.chunks(), stream.name, puzzle.notify, stream.may_wait)
    plan = plan_source(source, layout, hints)
    plan = plan._replace(encoding=decoded.encoding or "ascii, so far", is_gzip=stream.is_gzip)
    plan = plan._replace(decoded=decoded)
    return _read_text(source, plan, layout, stream)


def _parquet_records(
    file: IO[bytes] | None, plan: Plan, puzzle: Puzzle[Any], hints: Hints
) -> Records:
    """The records of a file; or with no file, of the folder that the plan names."""
    with no_fork():
        from . import parquet
        from .parquet_folder import parts_of_folder
        from .parquet_parts import DataSet, Part

    data = DataSet([Part(file, plan.name, {})] if file else parts_of_folder(plan.name))
    plan = plan._replace(names=tuple(data.schema.names), schema=data.schema)
    sample = parquet.sample(data, plan.name, SAMPLE_ROWS)
    plan = completed(with_board_columns(plan, layout_for(puzzle), sample, hints), hints)
    return Records(plan, parquet.read(data, plan, puzzle), data.extent)


def _npy_records(file: IO[bytes], plan: Plan, extent: Extent, hints: Hints) -> Records:
    with no_fork():
        from . import npy

    return Records(completed(plan, hints), npy.read(file, plan.name, extent), extent)


@contextmanager
def opened(
    file: PathLike | IO[Any],
    puzzle: Puzzle[Any],
    options: ReadingOptions,
    check: str | None = None,
    board: object = None,
) -> Iterator[Records]:
    """The records of a path, a folder of Parquet or an open file.

    `check` names the column of move lists, and `board` is the one board of them all.
    """
    if isinstance(file, str | os.PathLike) and os.path.isdir(name := os.fspath(file)):
        yield _parquet_records(
            None, Plan(name, "parquet"), puzzle, hints_of(name, options, check, board)
        )
        return
    with opened_stream(file) as stream:
        hints = hints_of(stream.name, options, check, board)
        binary = binary_format(stream, hints)
        if binary is None:
            yield _text_records(stream, puzzle, hints)
            return
        plan = Plan(stream.name, binary, stream.is_gzip)
        with stream.seekable() as whole:
            if binary == "parquet":
                yield _parquet_records(whole, plan, puzzle, hints)
            else:
                yield _npy_records(whole, plan, stream, hints)


def plain_records(source: Source, puzzle: Puzzle[Any]) -> Records:
    """The records of a text that can only be plain."""
    layout = layout_for(puzzle)
    plan = plan_text(source.sample(source.notify), Plan(source.name), layout, None)
    return _read_text(source, plan, layout)


def is_arrow(boards: object) -> bool:
    """Whether a caller's boards are a column of PyArrow's, or one of pandas that wraps such."""
    is_wrapped = hasattr(getattr(boards, "dtype", None), "pyarrow_dtype")
    return is_wrapped or (hasattr(boards, "to_pylist") and hasattr(boards, "type"))


def arrow_values(boards: object) -> Iterator[object]:
    """Python's values for boards of which `is_arrow` holds. A tensor keeps its shape."""
    with no_fork():
        from .arrow import values_of

    return values_of(boards)


def records_in(
    boards: Any, puzzle: Puzzle[Any], options: ReadingOptions
) -> Iterator[tuple[object, RowRules]]:
    """Each board of a list, an open file or a path, with the options that its row sets."""
    if isinstance(boards, str | bytes):
        raise InvalidInput("give solve_many a list of boards, an open file or a Path, not text")
    if isinstance(boards, os.PathLike) or hasattr(boards, "read"):
        return _file_records(boards, puzzle, options)
    if hasattr(boards, "columns"):  # iterating a DataFrame would give its column names
        raise InvalidInput("give solve_many the column of boards, not the whole data frame")
    return ((board, ()) for board in (arrow_values(boards) if is_arrow(boards) else boards))


def _file_records(
    file: os.PathLike[str] | IO[Any], puzzle: Puzzle[Any], options: ReadingOptions
) -> Iterator[tuple[object, RowRules]]:
    with opened(file, puzzle, options) as records:
        for _, board, rules in records:
            yield board, rules
    if records.complaints:
        raise InvalidInput(records.complaints[0])
