"""The tables that this process has loaded. Each is read once, and again only if it is replaced."""

from __future__ import annotations

import os
import sqlite3
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from ...data.errors import PuzzlebaseError
from ...data.runtime.budget import off_the_clock
from ...data.storage.lock import is_writable, lock_file, try_lock
from ...data.storage.schema import Manifest
from ...data.storage.store import Snapshot, snapshot
from ...data.table_spec import TableSpec
from ..settings import Settings

Table = TypeVar("Table")
Reader = Callable[[TableSpec, Snapshot, Manifest], Table]


class _Loaded(NamedTuple):
    stamp: object  # of the file, when the table was last known to be current
    checksum: str
    table: Any


class _Slot:
    """The place of one table of one file."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.loaded: _Loaded | None = None
        #: An owner that is dropped without closing leaves the table here for the next one. So a
        #: worker that unpickles a new `Database` for each task still loads a table once.
        self.owners = weakref.WeakSet[object]()


_SLOTS: dict[tuple[Path, str], _Slot] = {}


class NotBuiltYet(Exception):
    """A table that may be built, which a server leaves to another process."""

    def __init__(self, table: TableSpec) -> None:
        super().__init__(table.name)
        self.table = table


def _stamp(path: Path) -> object:
    """A value that changes whenever the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def recover(path: Path) -> None:
    """Tidy up after a build that was cut short. Answers never depend on this succeeding."""
    with suppress(PuzzlebaseError, OSError, sqlite3.Error):
        if lock_file(path).exists() and is_writable(path):
            with try_lock(path) as is_abandoned:
                if is_abandoned:
                    from ...builder.building import tidy

                    tidy(path)


def read_or_build_table(settings: Settings, table: TableSpec, read: Reader[Table]) -> Table:
    """Read a table with `read`, inside a snapshot. A missing one is built first, if allowed."""
    with off_the_clock():
        recover(settings.path)
        with snapshot(settings.path) as stored:
            if table.name in stored.names or settings.no_build:
                return read(table, stored, stored.manifest(table.name))
        if settings.is_serving:
            raise NotBuiltYet(table)
        from ...builder.building import build_missing

        build_missing(settings.path, table, settings.jobs, settings.progress)
        with snapshot(settings.path) as stored:
            return read(table, stored, stored.manifest(table.name))


def load_table(settings: Settings, table: TableSpec, read: Reader[Table]) -> Table:
    """As `read_or_build_table`, but keep the result for every later caller in this process."""
    key = settings.path, table.name
    slot = _SLOTS.get(key) or _SLOTS.setdefault(key, _Slot())
    if settings.owner is not None:
        slot.owners.add(settings.owner)
    if settings.is_serving and (loaded := slot.loaded):
        return cast(Table, loaded.table)
    stamp = _stamp(settings.path)

    def read_if_new(table: TableSpec, stored: Snapshot, manifest: Manifest) -> _Loaded:
        known = slot.loaded
        if known and known.checksum == manifest.checksum:
            return known._replace(stamp=stamp)
        return _Loaded(stamp, manifest.checksum, read(table, stored, manifest))

    loaded = slot.loaded
    if loaded is None or loaded.stamp != stamp:
        with off_the_clock(), slot.lock:
            loaded = slot.loaded = read_or_build_table(settings, table, read_if_new)
    return cast(Table, loaded.table)


@lru_cache(maxsize=16)
def _stored_names(path: Path, stamp: object) -> Sequence[str]:
    """The tables in a file, as it is while it has this stamp; none if it can't be read."""
    with off_the_clock(), suppress(PuzzlebaseError), snapshot(path) as stored:
        return stored.names
    return ()


def is_stored(path: Path, table: TableSpec) -> bool:
    """Whether a file has a table. The file is opened only if it has changed."""
    return table.name in _stored_names(path, _stamp(path))


def load_if_stored(settings: Settings, table: TableSpec, read: Reader[Table]) -> Table | None:
    """As `load_table`, for a table that is never built on use; None if the file lacks it."""
    path = settings.path
    is_kept = settings.is_serving and is_in_memory(path, table)
    return load_table(settings, table, read) if is_kept or is_stored(path, table) else None


def is_in_memory(path: Path, table: TableSpec) -> bool:
    """Whether `load_table` holds this table."""
    slot = _SLOTS.get((path, table.name))
    return slot is not None and slot.loaded is not None


def should_load_whole(settings: Settings, table: TableSpec) -> bool:
    """Whether to use `load_table` even for one lookup: it is in memory, or this is a server."""
    return settings.is_serving or is_in_memory(settings.path, table)


def unload(path: Path, table: TableSpec) -> None:
    """Free one table, whoever owns it. The next question that needs it loads it again."""
    _SLOTS.pop((path, table.name), None)


def release(path: Path, owner: object) -> None:
    """Let go of an owner's tables, and free those of the file that no other owner uses."""
    for (file, _), slot in _SLOTS.copy().items():
        if file == path:
            slot.owners.discard(owner)
            if not slot.owners:
                slot.loaded = None
