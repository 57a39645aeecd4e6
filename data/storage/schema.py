"""Format 1 of the database file: its tables, and what each checksum covers.

A table is a few named *parts*, each a string of bytes cut into chunks. The chunks of one build
share a generation number, and a table exists once its manifest row names that generation.
"""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

APPLICATION_ID = 0x505A4C42  # "PZLB"
FORMAT_VERSION = 1
CHUNK_BYTES = 1 << 16
GENERATION_SHIFT = 32  # a chunk's id is its generation, shifted, plus its number


class Store(NamedTuple):
    """A pair of SQL tables that hold ours."""

    manifest: str
    chunks: str


MAIN = Store("puzzlebase_tables", "puzzlebase_chunks")
#: Files that releases 1.1.0 and 1.2.0 wrote have some tables here. Every build writes to `MAIN`.
ANNEX = Store("puzzlebase_annex_tables", "puzzlebase_annex_chunks")

MANIFEST_COLUMNS: dict[str, Any] = {
    "name": str,
    "generation": int,
    "parameters": str,
    "entries": int,
    "histogram": str,
    "parts": str,
    "checksum": str,
    "seal": int,
}
CHUNK_COLUMNS: dict[str, Any] = {"id": int, "crc": int, "data": bytes}


def _seal(values: Sequence[object]) -> int:
    return zlib.crc32("\n".join(map(str, values)).encode())


class Manifest(NamedTuple):
    """One table's row in the manifest."""

    name: str
    generation: int
    parameters: dict[str, Any]
    entries: int
    histogram: list[int]
    parts: dict[str, int]  # the size of each part in bytes, in stored order
    checksum: str  # SHA-256 of the parts
    store: Store  # where the row is, which is no column of it

    def to_row(self) -> dict[str, object]:
        """The row to store, sealed with a CRC of its other columns."""
        *columns, _ = self
        values = [json.dumps(item) if isinstance(item, dict | list) else item for item in columns]
        return dict(zip(MANIFEST_COLUMNS, [*values, _seal(values)], strict=True))

    @classmethod
    def from_row(cls, store: Store, row: Sequence[Any]) -> Manifest | None:
        """The manifest in a stored row, or None if the seal is broken."""
        name, generation, parameters, entries, histogram, parts, checksum, seal = row
        if _seal(row[:-1]) != seal or not isinstance(generation, int):
            return None
        parameters, histogram, parts = map(json.loads, (parameters, histogram, parts))
        return cls(name, generation, parameters, entries, histogram, parts, checksum, store)

    def chunk_ids(self, part: str) -> range:
        """The ids of a part's chunks. Each part begins a new chunk."""
        first = self.generation << GENERATION_SHIFT
        for name, size in self.parts.items():
            count = math.ceil(size / CHUNK_BYTES)
            if name == part:
                return range(first, first + count)
            first += count
        raise KeyError(part)

    def chunk_crc(self, chunk_id: int, data: bytes) -> int:
        """A CRC that ties a chunk's bytes to its table and its place in it."""
        number = chunk_id - (self.generation << GENERATION_SHIFT)
        return zlib.crc32(data, zlib.crc32(f"{self.checksum} {number}".encode()))
