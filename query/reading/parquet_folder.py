"""The files of a folder of Parquet, with the columns that the names of their folders give."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa

from ...data.errors import InvalidInput
from .parquet_parts import Part
from .streams import PARQUET_SIGNATURE

#: The logs of table formats that keep replaced files beside the current ones.
_LOGS = {"_delta_log": "Delta Lake", ".hoodie": "Hudi", "metadata/*.metadata.json": "Iceberg"}
#: A folder's name for a key that is null.
_NULL = "__HIVE_DEFAULT_PARTITION__"


def _refuse_versioned_table(folder: Path) -> None:
    for log, kind in _LOGS.items():
        if any(folder.glob(log)):
            raise InvalidInput(
                f"{folder} is a table of {kind}, whose files may hold deleted and replaced rows; "
                "read it with its own library, and write its rows as plain Parquet"
            )


def _files_in(folder: Path, outer: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The files in and below a folder, but for the hidden. `outer` are the folders it is in."""
    if folder.resolve() in outer:  # a link that leads back up
        return
    _refuse_versioned_table(folder)
    for path in folder.iterdir():
        if not path.name.startswith((".", "_")):
            yield from _files_in(path, outer | {folder.resolve()}) if path.is_dir() else [path]


def _in_natural_order(path: Path) -> list[str | int]:
    """A key by which `part.2` comes before `part.10`."""
    pieces = re.split("([0-9]+)", os.fspath(path))
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)]


def _keys(path: Path) -> dict[str, str | None]:
    """The keys in the names of a file's folders, such as `level=3`."""
    pairs = (name.split("=", 1) for name in path.parent.parts if "=" in name)
    return {unquote(key): None if value == _NULL else unquote(value) for key, value in pairs}


def _key_column(texts: list[str | None]) -> Any:
    """A key's values: numbers, if each is written just as a number prints, and otherwise text."""
    column, given = pa.array(texts, pa.string()), [text for text in texts if text is not None]
    are_numbers = given and all(re.fullmatch("0|-?[1-9][0-9]{0,17}", text) for text in given)
    if not are_numbers:
        return column
    return column.cast(pa.int32() if all(abs(int(text)) < 2**31 for text in given) else pa.int64())


def parts_of_folder(name: str) -> list[Part]:
    """The files in a folder and those below it, but for any whose name begins with `.` or `_`."""
    folder = Path(name)
    try:
        table = folder.resolve()
        while "=" in table.name:  # one partition of a table has its replaced files too
            _refuse_versioned_table(table := table.parent)
        paths = sorted(_files_in(folder), key=_in_natural_order)
        for path in paths:
            with path.open("rb") as file:
                if file.read(len(PARQUET_SIGNATURE)) != PARQUET_SIGNATURE:
                    raise InvalidInput(
                        f"{name} is a folder, but not of Parquet files alone ({path.name} is not "
                        "one); name one file in it"
                    )
    except OSError as error:
        raise InvalidInput(f"can't read {error.filename} ({error.strerror}); mend that") from None
    if not paths:
        raise InvalidInput(f"{name} is a folder with no Parquet files; name a file of boards")
    keys = [_keys(path.relative_to(folder)) for path in paths]
    names = dict.fromkeys(key for own in keys for key in own)
    columns = {key: _key_column([own.get(key) for own in keys]) for key in names}
    return [
        Part(str(path), str(path), {key: column[number] for key, column in columns.items()})
        for number, path in enumerate(paths)
    ]
