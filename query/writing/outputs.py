"""The output formats: which one is asked for, and its writer."""

from __future__ import annotations

import gzip
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.wording import option
from ..reading.plan import BINARY_FORMATS, Plan, extension
from .csv import CsvWriter
from .json import JsonArrayWriter, JsonLinesWriter
from .plain import PlainWriter
from .writer import Field, Output, Writer

FORMATS = ("plain", "csv", "tsv", "jsonl", "json", "parquet", "npy")
#: The format that each extension asks for.
FORMAT_OF = {
    "txt": "plain",
    "csv": "csv",
    "tsv": "tsv",
    "json": "json",
    **dict.fromkeys(("jsonl", "ndjson"), "jsonl"),
    **dict.fromkeys(("parquet", "parq", "pq"), "parquet"),
    "npy": "npy",
}
#: Extensions that promise what is not written, and what to say of each kind.
_NOT_WRITTEN = {
    "a spreadsheet can't be written; name it .csv": "xlsx xls xlsm xlsb ods numbers",
    "only gzip is written; name it .csv.gz or the like": (
        "zst zstd bz2 xz lz lz4 lzma br snappy sz z gzip zip 7z rar tar tgz"
    ),
    "that format can't be written; name it .parquet, .npy, .csv or .jsonl": (
        "h5 hdf hdf5 nc zarr npz pkl pickle joblib feather arrow arrows ipc orc avro msgpack bson "
        "pt pth safetensors tfrecord tfrecords mat rds rda rdata sav dta sas7bdat db sqlite "
        "sqlite3 duckdb xml html htm yaml yml toml pdf doc docx png svg"
    ),
}
#: It packs these files within a tenth of the usual level 6, several times as fast.
_GZIP_LEVEL = 3
_TEXT_WRITERS: dict[str, Callable[..., Writer]] = {
    "plain": PlainWriter,
    "csv": CsvWriter,
    "tsv": CsvWriter,
    "jsonl": JsonLinesWriter,
    "json": JsonArrayWriter,
}


def is_gzip(output: str | None) -> bool:
    """Whether an output's name asks for gzip."""
    return (output or "").lower().endswith(".gz")


def asked_format(output: str | None, format_name: str | None) -> str | None:
    """The format that the option or the output's name asks for, if either does.

    It raises unless the file will be what its name promises.
    """
    ending = extension(output or "")
    for remedy, endings in _NOT_WRITTEN.items():
        if ending in endings.split():
            raise InvalidInput(f"-o {output}: {remedy}")
    promised = FORMAT_OF.get(ending)
    chosen = format_name or promised
    if promised in BINARY_FORMATS and chosen != promised:
        raise InvalidInput(
            f"-o {output} would not be {promised} with {option('format', chosen)}; change one"
        )
    if chosen in BINARY_FORMATS and is_gzip(output):
        raise InvalidInput(f"-o {output}: gzip is only for the text formats; drop the .gz")
    return chosen


def output_format(asked: str | None, plan: Plan, is_terminal: bool, is_packed: bool) -> str:
    """The format that was asked for; else the input's, or text where binary data can't go."""
    if asked in BINARY_FORMATS and is_terminal:
        raise InvalidInput(f"{option('format', asked)} is not for a terminal; name a file with -o")
    if asked:
        return asked
    if plan.format in BINARY_FORMATS and (is_terminal or is_packed):
        return "csv" if plan.names else "plain"
    named = (FORMAT_OF | {"json": "jsonl"}).get(extension(plan.name))  # as for any JSON input
    is_named_text = plan.format == "plain" and named not in (None, *BINARY_FORMATS)
    return str(named) if is_named_text else plan.format


def writer_for(plan: Plan, puzzle: Puzzle[Any], fields: Sequence[Field], output: Output) -> Writer:
    """The writer of the output's format."""
    if output.format == "parquet":
        from .parquet import ParquetWriter

        return ParquetWriter(plan, puzzle, fields, output)
    if output.format == "npy":
        from .npy import NpyWriter

        return NpyWriter(plan, puzzle, fields, output)
    return _TEXT_WRITERS[output.format](plan, puzzle, fields, output)


@contextmanager
def packed(out: IO[bytes], output: Output) -> Iterator[IO[bytes]]:
    """The file to write to: one that packs its bytes into `out`, if the output is gzip."""
    if not output.is_gzip:
        yield out
        return
    packing: Any = gzip.GzipFile("", "wb", _GZIP_LEVEL, out, mtime=0)
    # A flush that reached gzip would leave a mark, and the file's bytes would depend on timing.
    with io.BufferedWriter(packing) as buffered:
        yield buffered
