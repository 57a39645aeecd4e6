"""Keep a command from writing over what it reads."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ...data.errors import InvalidInput


def _status(file: str | Path | IO[Any]) -> os.stat_result:
    return os.stat(file if isinstance(file, str | Path) else file.fileno())


def is_same_file(first: str | Path | IO[Any], second: str | Path | IO[Any]) -> bool:
    """Whether two names or streams are one ordinary file."""
    with suppress(OSError, ValueError):  # no such file, or a stream with no file behind it
        status = _status(first)
        # Some network drives give every file the number 0, which then tells nothing.
        is_ordinary = stat.S_ISREG(status.st_mode) and status.st_ino != 0
        return is_ordinary and os.path.samestat(status, _status(second))
    return False


def _is_inside(name: str, folder: str) -> bool:
    parents = Path(os.path.realpath(name)).parents
    return os.path.isdir(folder) and Path(os.path.realpath(folder)) in parents


def protect_input(source: str | IO[Any], *outputs: str | None) -> None:
    """Raise if an output, or standard error, is the file that is being read.

    The source is a name or a stream. An output is a name, or None or `-` for standard output.
    """
    written: dict[str, str | IO[Any]] = {"standard error": sys.stderr}
    for name in outputs:
        if name is None or name == "-":
            written["standard output"] = sys.stdout
        else:
            written[name] = name
    for title, output in written.items():
        if is_same_file(source, output):
            raise InvalidInput(
                f"{title} is the input, which would be spoilt; write to another file"
            )
        if isinstance(source, str) and isinstance(output, str) and _is_inside(output, source):
            raise InvalidInput(f"{title} is in the folder that is being read; write it elsewhere")
