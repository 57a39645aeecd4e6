"""Write a file so that it appears only when complete."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ...data.errors import InvalidInput, PuzzlebaseError


def is_same_file(first: str | Path, second: str | Path | int) -> bool:
    """Whether two names, or a name and a file descriptor, are one ordinary file."""
    with suppress(OSError, ValueError):
        status = os.stat(first)
        return stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.stat(second))
    return False


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def output_file(name: str | None, database: Path) -> Iterator[IO[bytes]]:
    """Standard output for no name or `-`; else a draft that takes the name at the end."""
    if name is None or name == "-":
        yield sys.stdout.buffer
        return
    path = Path(os.path.realpath(name))
    if path == database or is_same_file(path, database):
        raise InvalidInput(f"{name} is the database; give the output another name")
    try:
        # A device, a pipe or a descriptor that is already open is written to, never replaced.
        is_special = os.path.exists(name) and not os.path.isfile(name)
        is_special |= os.path.abspath(name).startswith(("/dev/std", "/dev/fd/", "/proc/"))
        with open(name, "ab") if is_special else _replacing(path) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PuzzlebaseError(
            f"can't write {name} ({error.strerror}); mend that, or choose another place"
        ) from None
