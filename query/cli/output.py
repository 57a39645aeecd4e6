"""Where a command writes: to standard output, or to a file only once it is complete."""

from __future__ import annotations

import filecmp
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import IO

from ...data.errors import InvalidInput, PuzzlebaseError
from ...data.storage.connection import names_a_folder
from ..writing.drafts import replacing
from .overlap import is_same_file

#: Names under these stand for a descriptor that is already open.
_OPEN_DESCRIPTORS = ("/dev/std", "/dev/fd/", "/proc/")


class NotReplaced(InvalidInput):
    """An output that fell short, and so was kept beside the file that it was to replace."""


def is_special(name: str) -> bool:
    """Whether a name is a device, a pipe or an open descriptor, none of which can be replaced."""
    is_device = os.path.exists(name) and not os.path.isfile(name)
    return is_device or os.path.abspath(name).startswith(_OPEN_DESCRIPTORS)


def _spare_name(path: Path) -> Path:
    """A free name beside a file: `partial-pack.json`, or else `partial-2-pack.json` and so on."""
    prefixes = chain(["partial"], (f"partial-{number}" for number in count(2)))
    names = (path.with_name(f"{prefix}-{path.name}") for prefix in prefixes)
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def output_file(
    name: str | None, database: Path, is_short: Callable[[], bool] = lambda: False
) -> Iterator[IO[bytes]]:
    """Standard output for no name or `-`; else a draft that takes the name at the end.

    A draft that `is_short`, holding less than was asked for, replaces no other content. It gets
    a name of its own, and that is an error.
    """
    if name is None or name == "-":
        yield sys.stdout.buffer
        return
    if names_a_folder(name):
        raise PuzzlebaseError(f"can't write {name!r}, which names a folder; add a file's name")
    path = Path(os.path.realpath(name))
    if path == database or is_same_file(path, database):
        raise InvalidInput(f"{name} is the database; give the output another name")
    target = path

    def final_name(draft: Path) -> Path:
        nonlocal target
        has_content = path.exists() and path.stat().st_size
        if is_short() and has_content and not filecmp.cmp(draft, path, shallow=False):
            target = _spare_name(path)
        return target

    try:
        with open(name, "ab") if is_special(name) else replacing(path, final_name) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PuzzlebaseError(
            f"can't write {name} ({error.strerror}); mend that, or choose another place"
        ) from None
    if target != path:
        raise NotReplaced(
            f"the result is incomplete, so {name} is left as it was; what there is went to "
            f"{target.name} beside it"
        )
