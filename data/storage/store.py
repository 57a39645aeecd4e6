"""Read tables from the database, checking every byte against its checksum."""

from __future__ import annotations

import json
import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import DamagedDatabase, MissingTable
from ..registry import stored_table, table_named
from .connection import begin_reading, beyond_repair, command, connect, explained, has_content
from .schema import ANNEX, CHUNK_BYTES, CHUNK_COLUMNS, MAIN, MANIFEST_COLUMNS, Manifest, Store

_SQL_TYPES = {str: "text", int: "integer", bytes: "blob"}


def is_blank(connection: sqlite3.Connection) -> bool:
    """Whether the file has got no further than its header."""
    return bool(connection.execute("pragma page_count").fetchone()[0] <= 1)


def stores_in(connection: sqlite3.Connection) -> list[Store]:
    """The main store, and the annex if the file has any part of it."""
    query = "select 1 from sqlite_master where name in (?, ?)"
    return [MAIN, ANNEX] if connection.execute(query, ANNEX).fetchall() else [MAIN]


def manifest_rows(connection: sqlite3.Connection, store: Store) -> list[Any]:
    """Every row of a store's manifest, sound or not."""
    columns = ", ".join(MANIFEST_COLUMNS)
    return connection.execute(f"select {columns} from {store.manifest} not indexed").fetchall()


def _has_columns(connection: sqlite3.Connection, table: str, columns: dict[str, Any]) -> bool:
    """Whether a table has just these columns, with the first as its primary key."""
    query = "select name, lower(type), pk from pragma_table_info(?)"
    key = next(iter(columns))
    expected = [(name, _SQL_TYPES[kind], name == key) for name, kind in columns.items()]
    return connection.execute(query, [table]).fetchall() == expected


def structural_fault(connection: sqlite3.Connection) -> str | None:
    """What is wrong with the file's pages or with our schema, if anything."""
    checks = ["quick_check(1)"]
    for store in stores_in(connection):
        for table, columns in zip(store, (MANIFEST_COLUMNS, CHUNK_COLUMNS), strict=True):
            if not _has_columns(connection, table, columns):
                return f"the definition of {table} has changed"
        checks += [f"integrity_check({store.manifest})", f"quick_check({store.chunks})"]
    connection.execute("pragma ignore_check_constraints = on")  # the user's own are not our affair
    for check in checks:
        try:
            verdict: str = connection.execute(f"pragma {check}").fetchone()[0]
        except sqlite3.OperationalError:
            continue  # a user's table needs a collation or a function that only they have
        if verdict != "ok":
            return verdict.splitlines()[-1]
    return None


class Snapshot:
    """The database as it stands at one moment, whatever a builder does meanwhile."""

    def __init__(self, path: Path, connection: sqlite3.Connection | None = None) -> None:
        self.path = path
        self._connection = connection
        self._rows: dict[str, tuple[Store, Any]] = {}
        for store in stores_in(connection) if connection else ():
            for row in manifest_rows(self.connection, store):
                self._rows[str(row[0])] = store, row

    @property
    def exists(self) -> bool:
        return self._connection is not None

    @property
    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            raise MissingTable(
                f"there is no database at {self.path}; run: {command(self.path, 'build')}"
            )
        return self._connection

    @property
    def names(self) -> list[str]:
        """The tables that the manifest lists, sound or not."""
        return sorted(self._rows)

    def name_of(self, text: str) -> str:
        """The name of the table that a user means, which may be one of a later release."""
        return text if text in self._rows else table_named(text).name

    def manifest(self, name: str) -> Manifest:
        """A table's manifest row, once its seal is checked."""
        if name not in self._rows:
            raise MissingTable(
                f"table {name} is not in {self.path}; run: {command(self.path, f'build {name}')}"
            )
        manifest = Manifest.from_row(*self._rows[name])
        if manifest is None:
            raise self.damage(name, "manifest checksum")
        return manifest

    def claimed_parameters(self, name: str) -> dict[str, Any]:
        """What a table's manifest row says that it was built with, even if the seal is broken."""
        with suppress(KeyError, TypeError, ValueError):
            _, (_, _, parameters, *_) = self._rows[name]
            return dict(json.loads(parameters))
        return {}

    def damage(self, name: str, cause: str) -> DamagedDatabase:
        """The error for a damaged table, with a remedy that will work on this file."""
        if fault := structural_fault(self.connection):
            return beyond_repair(self.path, fault)
        if stored_table(name):
            remedy = f"run: {command(self.path, f'build {name} --force')}"
        elif Manifest.from_row(*self._rows[name]):
            remedy = "a later release made it, so rebuild it with that release"
        else:
            remedy = f"run: {command(self.path, 'build')}"
        shown = name if name.isprintable() else repr(name)
        return DamagedDatabase(f"table {shown} in {self.path} is damaged ({cause}); {remedy}")

    def chunk(self, manifest: Manifest, chunk_id: int) -> bytes:
        """One checked chunk."""
        query = f"select crc, data from {manifest.store.chunks} where id = ?"
        row = self.connection.execute(query, (chunk_id,)).fetchone()
        if row is None:
            raise self.damage(manifest.name, "a chunk is missing")
        crc, data = row
        if not isinstance(data, bytes) or manifest.chunk_crc(chunk_id, data) != crc:
            raise self.damage(manifest.name, "checksum")
        return data

    def read(self, manifest: Manifest, part: str) -> bytes:
        """A whole part."""
        return b"".join([self.chunk(manifest, number) for number in manifest.chunk_ids(part)])

    def read_into(self, manifest: Manifest, part: str, buffer: memoryview) -> None:
        """Fill a buffer of the part's size, without a second copy of it in memory."""
        target = buffer.cast("B")
        for number, chunk_id in enumerate(manifest.chunk_ids(part)):
            start = number * CHUNK_BYTES
            target[start : start + CHUNK_BYTES] = self.chunk(manifest, chunk_id)


class StoredPart:
    """A part that can be sliced like bytes while its snapshot is open. Each chunk is read once."""

    def __init__(self, stored: Snapshot, manifest: Manifest, part: str) -> None:
        self._stored, self._manifest = stored, manifest
        self._ids, self._size = manifest.chunk_ids(part), manifest.parts[part]
        #: The chunks that have been read, by their numbers in the part.
        self.chunks: dict[int, bytes] = {}

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, span: slice) -> bytes:
        start, stop, _ = span.indices(self._size)
        cuts = []
        for number in range(start // CHUNK_BYTES, math.ceil(stop / CHUNK_BYTES)):
            if number not in self.chunks:
                self.chunks[number] = self._stored.chunk(self._manifest, self._ids[number])
            first = number * CHUNK_BYTES
            cuts.append(self.chunks[number][max(start - first, 0) : stop - first])
        return b"".join(cuts)


@contextmanager
def snapshot(path: Path) -> Iterator[Snapshot]:
    """Open the database for one read transaction. No connection outlives it, so forks are safe."""
    with explained(path):
        if not has_content(path):
            yield Snapshot(path)
            return
        # `rw` lets SQLite roll back after a killed build, and still opens a read-only file.
        with closing(connect(path, "mode=rw")) as connection:
            connection.execute("pragma query_only = on")
            begin_reading(path, connection)
            yield Snapshot(path, None if is_blank(connection) else connection)
