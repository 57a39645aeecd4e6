"""Open a file of boards, and settle its format."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO, Any, NamedTuple, Unpack

from ...data.errors import InvalidBoard, InvalidInput, PuzzlebaseError
from ...data.puzzle import Puzzle
from ...data.runtime.forks import no_fork
from ...data.storage.connection import PathLike
from ...data.wording import option, quoted
from ..options import ReadingOptions
from ..solving.parts import layout_for
from .delimited import read_table
from .json_records import read_json
from .pasted import without_fences
from .records import FileHints, Records
from .source import Source, opened_source
from .streams import NPY_SIGNATURE, PARQUET_SIGNATURE, ByteStream, damaged, opened_stream
from .text import read_text
from .values import parse_record


class DataSet(NamedTuple):
    """An open file of boards, in any format."""

    records: Records
    stream: ByteStream
    has_mark: bool = False  # whether it is text with a byte order mark


def extension(name: str) -> str:
    """The extension that tells a file's format, in lower case: `csv` for `a.csv` and `a.csv.gz`."""
    return os.path.splitext(name.lower().removesuffix(".gz"))[1][1:]


def _hints(name: str, options: ReadingOptions) -> FileHints:
    column, layout, header = options.get("column"), options.get("layout"), options.get("header")
    if layout not in (None, "lines", "grids"):
        raise InvalidInput(f"{option('layout')} {quoted(layout)}: choose lines or grids")
    if layout and (column is not None or header is not None):
        raise InvalidInput(
            f"{option('layout')} is for text, and {option('column')} and {option('header', True)} "
            "for tables; give one kind"
        )
    return FileHints(None if column is None else str(column), layout, header, extension(name))


def _no_columns(name: str) -> InvalidInput:
    return InvalidInput(f"{option('column')}: {name} is not a table, so it has no columns")


def _text_records(source: Source, puzzle: Puzzle[Any], hints: FileHints) -> Records:
    """Settle the format of a text, from its first lines and the options."""
    if hints.layout is not None:
        return read_text(source, puzzle, hints.layout)
    source = without_fences(source, layout_for(puzzle))
    found = read_json(source, puzzle, hints) or read_table(source, puzzle, hints)
    records = found or read_text(source, puzzle, None)
    if hints.column and records.header is None and source.first_lines(1):
        raise _no_columns(source.name)
    return records


@contextmanager
def opened(
    file: PathLike | IO[Any], puzzle: Puzzle[Any], **options: Unpack[ReadingOptions]
) -> Iterator[tuple[Source, Records]]:
    """A text file's source and its records."""
    with opened_source(file, options.get("encoding"), puzzle.notify) as source:
        yield source, _text_records(source, puzzle, _hints(source.name, options))


@contextmanager
def opened_data_set(
    file: PathLike | IO[Any], puzzle: Puzzle[Any], options: ReadingOptions
) -> Iterator[DataSet]:
    """A file of text, Parquet or NumPy, which its first bytes tell apart."""
    with opened_stream(file) as stream:
        hints = _hints(stream.name, options)
        if stream.start.startswith(PARQUET_SIGNATURE):
            require_pyarrow()
            with no_fork():
                from .array_blocks import seekable
                from .parquet import read_parquet

            with seekable(stream) as whole:
                yield DataSet(read_parquet(whole, stream, puzzle, hints.column), stream)
        elif stream.start.startswith(NPY_SIGNATURE):
            with no_fork():
                from .array_blocks import seekable
                from .npy import read_npy

            if hints.column:
                raise _no_columns(stream.name)
            with seekable(stream) as whole:
                yield DataSet(read_npy(whole, stream), stream)
        else:
            _refuse_missing_signature(stream, hints.extension)
            source = Source(stream, stream.name, options.get("encoding"), puzzle.notify)
            yield DataSet(_text_records(source, puzzle, hints), stream, source.has_mark)


def _refuse_missing_signature(stream: ByteStream, named_format: str) -> None:
    """Raise for a file that is named as Parquet or NumPy, and ends inside that signature."""
    signature = {"parquet": PARQUET_SIGNATURE, "npy": NPY_SIGNATURE}.get(named_format)
    if signature and signature.startswith(stream.start):
        raise damaged(stream.name, f".{named_format}", "it holds no data")


def require_pyarrow() -> None:
    """Raise, with the command that installs it, unless PyArrow is there."""
    try:
        with no_fork():
            import_module("pyarrow.parquet")
    except ImportError:
        raise PuzzlebaseError(
            'Parquet needs PyArrow; install it with: pip install "puzzlebase[parquet]"'
        ) from None


def board_in_lines(puzzle: Puzzle[Any], value: str) -> Any:
    """The one board in some lines of text, which may have a size line or a count."""
    try:
        source = Source(io.StringIO(value, newline=""), "the board")
        _, record, _ = read_text(source, puzzle, None).only(puzzle)
    except InvalidInput as error:
        raise InvalidBoard(str(error)) from None
    return parse_record(puzzle, record)


def records_in(
    boards: Any, puzzle: Puzzle[Any], options: ReadingOptions
) -> Iterator[tuple[object, object]]:
    """Each board of a list, an open file or a path, with its value for the puzzle's row option."""
    if isinstance(boards, str | bytes):
        raise InvalidInput("give solve_many a list of boards, an open file or a Path, not text")
    if isinstance(boards, os.PathLike) or hasattr(boards, "read"):
        return _file_records(boards, puzzle, options)
    if hasattr(boards, "columns"):  # iterating a DataFrame would give its column names
        raise InvalidInput("give solve_many the column of boards, not the whole data frame")
    return ((board, None) for board in boards)


def _file_records(
    file: os.PathLike[str] | IO[Any], puzzle: Puzzle[Any], options: ReadingOptions
) -> Iterator[tuple[object, object]]:
    with opened_data_set(file, puzzle, options) as (records, _, _):
        for _, value, given in records.each(puzzle):
            yield value, given
    if records.complaints:
        raise InvalidInput(records.complaints[0])
