"""Write a file as a hidden draft beside it, which takes its name once it is complete.

A command that is killed outright can't remove its draft, so the next one to write that file does.
"""

from __future__ import annotations

import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_SUFFIX = ".part"
#: How much of the file's name a draft repeats. At 4 bytes a character, it still fits in 255.
_NAME_CHARACTERS = 50

if sys.platform == "win32":

    def _claim(file: IO[bytes]) -> None:
        """Nothing: Windows itself refuses to remove a file that is open."""

else:
    import fcntl

    def _claim(file: IO[bytes]) -> None:
        """Mark a draft as in use until it is closed, or raise `OSError` if it is in use already."""
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _prefix(path: Path) -> str:
    """How the names of this file's drafts begin, and those of no other file."""
    return f".{path.name[:_NAME_CHARACTERS]}.{zlib.crc32(os.fsencode(path.name)):08x}."


def _remove_abandoned_drafts(path: Path) -> None:
    prefix = _prefix(path)
    with suppress(OSError):  # a folder that can be written but not listed
        for name in os.listdir(path.parent):
            if name.startswith(prefix) and name.endswith(_SUFFIX):
                _remove_unless_in_use(path.with_name(name))


def _remove_unless_in_use(draft: Path) -> None:
    with suppress(OSError):
        with draft.open("r+b") as file:
            _claim(file)
        draft.unlink()


@contextmanager
def replacing(path: Path, final_name: Callable[[Path], Path] | None = None) -> Iterator[IO[bytes]]:
    """A draft to write to. It replaces the file, with its permissions, unless the block fails.

    `final_name` may look at the finished draft, and choose another name for it.
    """
    _remove_abandoned_drafts(path)
    draft = path.with_name(_prefix(path) + os.urandom(4).hex() + _SUFFIX)
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # with no locks, no draft is ever taken for abandoned
                _claim(file)
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
        draft.replace(final_name(draft) if final_name else path)
    finally:
        with suppress(OSError):
            draft.unlink()
