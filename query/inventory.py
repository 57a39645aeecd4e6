"""What a database holds, and whether it is sound."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..data.errors import DamagedDatabase, MissingTable, PuzzlebaseError
from ..data.registry import stored_table
from ..data.storage.connection import command
from ..data.storage.store import Snapshot, snapshot
from .settings import Settings
from .solvers.loaded_tables import recover

#: The kinds of table whose histogram counts boards by distance. The others count entries by value.
KINDS_OF_DISTANCES = ("full", "classes")


def _facts(stored: Snapshot, name: str) -> dict[str, Any]:
    manifest = stored.manifest(name)
    facts = {
        "name": manifest.name,
        "parameters": manifest.parameters,
        "entries": manifest.entries,
        "bytes": sum(manifest.parts.values()),
        "checksum": manifest.checksum,
        "histogram": manifest.histogram,
    }
    if "census" in manifest.parts and stored_table(name):
        facts["census"] = json.loads(stored.read(manifest, "census"))
    return facts


def database_facts(path: Path, table: str | None = None) -> dict[str, Any]:
    """What `info --json` prints: the file, and each table or the one that is named."""
    recover(path)
    with snapshot(path) as stored:
        version = stored.connection.execute("pragma user_version").fetchone()[0]
        names = [stored.name_of(table)] if table else stored.names
        tables = [_facts(stored, name) for name in names]
        size = path.stat().st_size
    return {"path": str(path), "format_version": version, "bytes": size, "tables": tables}


def verify_tables(
    settings: Settings, tables: Sequence[str], deep: bool
) -> Iterator[str | PuzzlebaseError]:
    """For each table that is named, or else every one: a line saying it is sound, or its error."""
    from ..builder.verifying import verify_file, verify_table

    path = settings.path
    recover(path)
    with snapshot(path) as stored:
        wanted = [stored.name_of(table) for table in tables]
    names = verify_file(path)
    if not wanted and not names:
        raise MissingTable(f"{path} holds no tables; run: {command(path, 'build')}")
    for name in wanted or names:
        try:
            manifest = verify_table(path, name, deep, settings.jobs, settings.progress)
        except (DamagedDatabase, MissingTable) as error:
            yield error
            continue
        outcome = "proven" if deep else "checked"
        if stored_table(name) is None:
            outcome = "checked; a later release made it, and only that can prove it"
        yield f"{name}: ok, {manifest.entries:,} entries {outcome}"
