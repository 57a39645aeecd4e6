"""Check stored tables: against their checksums, and deeply against the rules of the puzzle."""

from __future__ import annotations

import sqlite3
from pathlib import Path

import numpy as np

from ..data.registry import stored_table
from ..data.runtime.progress import Progress
from ..data.storage.connection import beyond_repair
from ..data.storage.schema import Manifest
from ..data.storage.store import Snapshot, snapshot, structural_fault
from .catalogue import recipe_for
from .recipe import Content, content_checksum


def _read(stored: Snapshot, manifest: Manifest) -> Content:
    parts = {name: np.empty(size, np.uint8) for name, size in manifest.parts.items()}
    for name, part in parts.items():
        stored.read_into(manifest, name, part.data)
    return Content(manifest.entries, manifest.histogram, parts)


def _rows_agree(stored: Snapshot, manifest: Manifest, content: Content) -> bool:
    table = stored_table(manifest.name)
    if table is None or table.sql_name is None:
        return True
    recipe = recipe_for(table, manifest.parameters)
    try:
        query = f"select {', '.join(recipe.row_columns)} from {table.sql_name} order by board"
        cursor = stored.connection.execute(query)
    except sqlite3.OperationalError:  # the table, or a column, is gone
        return False
    batches = filter(None, recipe.rows(content.parts))  # to fetch no rows would fetch them all
    has_all = all(cursor.fetchmany(len(batch)) == batch for batch in batches)
    return has_all and cursor.fetchone() is None


def verify_file(path: Path) -> list[str]:
    """The names of a database's tables, once SQLite finds its pages in order."""
    with snapshot(path) as stored:
        if fault := structural_fault(stored.connection):
            raise beyond_repair(path, fault)
        return stored.names


def verify_table(path: Path, name: str, deep: bool, jobs: int, progress: Progress) -> Manifest:
    """A table's manifest if the table is sound; else raise, with the remedy.

    A later release's table is checked against its checksums alone, even with `deep`.
    """
    with snapshot(path) as stored:
        manifest = stored.manifest(name)
        content = _read(stored, manifest)
        if content_checksum(content.parts) != manifest.checksum:
            raise stored.damage(name, "content checksum")
        if not _rows_agree(stored, manifest, content):
            raise stored.damage(name, "its SQL rows differ from the packed data")
    table = stored_table(name)
    if not deep or table is None:
        return manifest
    # The proof can be long, so it runs outside the snapshot, where it holds no builder up.
    if fault := recipe_for(table, manifest.parameters).fault(content, jobs, progress):
        with snapshot(path) as stored:
            raise stored.damage(name, fault)
    return manifest
