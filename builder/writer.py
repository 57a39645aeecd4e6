"""Store a table so that a kill at any moment leaves the old one or the new one, whole.

Chunks go in under an unused generation, in short transactions that keep readers waiting only
briefly. One last transaction switches the manifest row and the plain SQL rows together.
"""

from __future__ import annotations

import itertools
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import sqlite_utils

from ..data.errors import PuzzlebaseError
from ..data.puzzle import Notify, ignore
from ..data.registry import stored_table
from ..data.runtime.arrays import Array
from ..data.runtime.pieces import spans
from ..data.runtime.progress import Progress
from ..data.storage import schema
from ..data.storage.connection import (
    LOCK_PATIENCE,
    attempt,
    begin_reading,
    connect,
    is_busy,
    patiently,
)
from ..data.storage.schema import CHUNK_BYTES, GENERATION_SHIFT, MAIN, Manifest, Store
from ..data.storage.store import Snapshot, is_blank, manifest_rows, stores_in
from ..data.wording import option
from .recipe import Content, Recipe, content_checksum

_CHUNKS_PER_COMMIT = 256  # 16 MB, which keeps readers waiting for a few hundredths of a second
_PAGE_BYTES = 8192  # twice SQLite's default, which halves the pages that a chunk is read from
_OUR_ROWS = "/* puzzlebase */"  # marks the definition of SQL rows that a build may replace
#: A writer shuts queries out while it asks for its lock, so it rests this many seconds, three
#: times as long as it asks, between tries.
_WRITER_PAUSE = 0.3


def _chunk_row(manifest: Manifest, chunk_id: int, data: bytes) -> dict[str, object]:
    return {"id": chunk_id, "crc": manifest.chunk_crc(chunk_id, data), "data": data}


class Writer:
    """The one connection that changes a database. Its user holds the build lock.

    sqlite-utils takes its exception classes from `pysqlite3` where that is installed, while this
    connection is always the standard library's. So nothing here relies on it to catch an error.
    """

    def __init__(
        self, path: Path, connection: sqlite3.Connection, notify: Notify, patience: float
    ) -> None:
        self._path, self._notify, self._patience = path, notify, patience
        self._connection = connection
        self._db = sqlite_utils.Database(
            connection, recursive_triggers=False, execute_plugins=False
        )

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._connection:
            begin_reading(self._path, self._connection)
            yield self._connection

    def _transact(self, change: Callable[[], object]) -> None:
        """Make a change in one transaction. It may be called twice, but takes effect once.

        A commit that waits for a reader shuts out every new one. So if it can't be made at once,
        the change is undone, and made again when the file is free.
        """
        connection = self._connection
        with connection:  # rolls back on any error
            if attempt(connection, "begin immediate"):
                change()
                if attempt(connection, "commit"):
                    return
                connection.rollback()
            self._notify(f"waiting for another program's transaction on {self._path}")
            patiently(self._path, connection, "begin exclusive", self._patience, _WRITER_PAUSE)
            change()

    def prepare(self) -> None:
        """Give an empty file our name, then our schema. A file of one page counts as empty."""
        with self._reading() as connection:
            is_new = is_blank(connection)
        self._db.execute("pragma secure_delete = off")
        # With no spilling, a transaction shuts readers out only while it commits.
        self._db.execute("pragma cache_spill = off")
        if is_new:
            self._db.execute(f"pragma page_size = {_PAGE_BYTES}")
            self._transact(self._sign)
            self._transact(self._create)

    def _create(self) -> None:
        self._db.table(MAIN.manifest).create(schema.MANIFEST_COLUMNS, pk="name")
        self._db.table(MAIN.chunks).create(schema.CHUNK_COLUMNS, pk="id")

    def _sign(self) -> None:
        self._db.execute(f"pragma application_id = {schema.APPLICATION_ID}")
        self._db.execute(f"pragma user_version = {schema.FORMAT_VERSION}")

    def _stores(self) -> list[Store]:
        with self._reading() as connection:
            return stores_in(connection)

    def _rows(self, store: Store) -> list[tuple[object, Manifest | None]]:
        """The name in each row of a manifest, with the row if its seal is whole."""
        with self._reading() as connection:
            rows = manifest_rows(connection, store)
        return [(row[0], Manifest.from_row(store, row)) for row in rows]

    def sweep(self) -> None:
        """Remove what no table uses: replaced chunks, and whatever a killed build left."""
        if self._path.with_name(self._path.name + "-journal").exists():
            self._transact(self._sign)  # SQLite removes an idle journal only when it next writes
        for store in self._stores():
            self._sweep_store(store)

    def _sweep_store(self, store: Store) -> None:
        rows = self._rows(store)
        live = {manifest.generation for _, manifest in rows if manifest}
        # A sealed row stays whatever its name, for a later release may have made it. A broken
        # one stays only if a build of that name can replace it.
        kept = [name for name, manifest in rows if manifest or stored_table(name)]
        if len(kept) < len(rows):
            marks = ", ".join("?" * len(kept))
            others = f"delete from {store.manifest} where ifnull(name, '') not in ({marks})"
            self._transact(partial(self._connection.execute, others, kept))
        with self._reading() as connection:
            ids = [row[0] for row in connection.execute(f"select id from {store.chunks}")]
        dead = [(chunk_id,) for chunk_id in ids if chunk_id >> GENERATION_SHIFT not in live]
        delete = f"delete from {store.chunks} where id = ?"
        for span in spans(len(dead), _CHUNKS_PER_COMMIT):
            self._transact(partial(self._connection.executemany, delete, dead[span]))

    def store(self, recipe: Recipe, content: Content, progress: Progress) -> None:
        """Add a table, or replace the one of its name."""
        table = recipe.table
        used = {manifest.generation for _, manifest in self._rows(MAIN) if manifest}
        manifest = Manifest(
            name=table.name,
            generation=next(number for number in itertools.count(1) if number not in used),
            parameters=recipe.parameters,
            entries=content.entries,
            histogram=content.histogram,
            parts={name: len(part) for name, part in content.parts.items()},
            checksum=content_checksum(content.parts),
            store=MAIN,
        )

        def switch() -> None:
            if table.sql_name:
                self._write_rows(table.sql_name, manifest, recipe, content)
            self._unlist(table.name)
            self._db.table(MAIN.manifest).insert(manifest.to_row())

        try:
            self._write_chunks(manifest, content, progress)
            self._transact(switch)
        except Exception as error:
            if not is_busy(error):  # or the sweep would only wait as long again
                with suppress(sqlite3.Error):  # on a full disk even this may fail
                    self.sweep()
            raise
        self.sweep()

    def remove(self, names: Sequence[str]) -> None:
        """Delete some tables and their SQL rows in one transaction, and shrink the file."""

        def delete() -> None:
            for name in names:
                self._unlist(name)
                if (table := stored_table(name)) and table.sql_name:
                    self._db.execute(f"drop table if exists {table.sql_name}")

        self._transact(delete)
        self.sweep()
        try:
            patiently(self._path, self._connection, "vacuum", self._patience, _WRITER_PAUSE)
        except sqlite3.OperationalError as error:  # a full disk, or a collation of the user's own
            self._notify(f"{self._path} keeps its size ({error}); later builds reuse the space")

    def _unlist(self, name: str) -> None:
        """Delete a table's manifest row, which leaves its chunks to the next sweep."""
        for store in stores_in(self._connection):
            self._db.execute(f"delete from {store.manifest} where name = ?", [name])

    def _write_chunks(self, manifest: Manifest, content: Content, progress: Progress) -> None:
        pieces: list[tuple[int, Array]] = []
        for name, part in content.parts.items():
            cuts = [part[span] for span in spans(len(part), CHUNK_BYTES)]
            pieces += zip(manifest.chunk_ids(name), cuts, strict=True)
        table = self._db.table(manifest.store.chunks)
        with progress.bar(f"writing {manifest.name}", len(pieces), "chunks") as advance:
            for span in spans(len(pieces), _CHUNKS_PER_COMMIT):
                rows = [
                    _chunk_row(manifest, chunk_id, cut.tobytes()) for chunk_id, cut in pieces[span]
                ]
                self._transact(partial(table.insert_all, rows))
                advance(len(rows))

    def _write_rows(self, name: str, manifest: Manifest, recipe: Recipe, content: Content) -> None:
        query = "select type, sql from sqlite_master where ? in (lower(name), lower(tbl_name))"
        existing = [(kind, sql) for kind, sql in self._db.execute(query, [name]) if sql]
        additions = [sql for kind, sql in existing if kind != "table"]
        is_listed = manifest.name in Snapshot(self._path, self._connection).names
        is_ours = any(kind == "table" and (is_listed or _OUR_ROWS in sql) for kind, sql in existing)
        if existing and not is_ours:
            raise PuzzlebaseError(
                f"{self._path} has something called {name} that puzzlebase did not make; "
                f"rename it, or choose another place with {option('path')}"
            )
        self._db.execute(f"drop table if exists {name}")
        columns = ", ".join(f"{column} {kind}" for column, kind in recipe.row_columns.items())
        self._db.execute(f"create table {name} ({_OUR_ROWS} {columns}) without rowid")
        marks = ", ".join("?" * len(recipe.row_columns))
        for batch in recipe.rows(content.parts):
            self._connection.executemany(f"insert into {name} values ({marks})", batch)
        for sql in additions:  # the user's indexes and triggers, unless they can't be made here
            with suppress(sqlite3.OperationalError):
                self._db.execute(sql)


@contextmanager
def writing(
    path: Path, notify: Notify = ignore, patience: float = LOCK_PATIENCE
) -> Iterator[Writer]:
    """A writer on a database that has our schema. It waits `patience` seconds for readers."""
    with closing(connect(path, "mode=rwc")) as connection:
        writer = Writer(path, connection, notify, patience)
        writer.prepare()
        yield writer
