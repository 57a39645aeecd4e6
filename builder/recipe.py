"""What every kind of table provides to the builder."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from ..data.runtime.arrays import Array
from ..data.runtime.progress import Progress
from ..data.table_spec import TableSpec

Parts = Mapping[str, Array]
Row = tuple[str | int | None, ...]


class Content(NamedTuple):
    """A finished table, not yet stored. Its parts are arrays of bytes."""

    entries: int
    histogram: list[int]
    parts: Parts


class Needs(NamedTuple):
    """What a build takes: bytes, rounded up, and its time in words."""

    memory: int
    disk: int
    time: str = "a few seconds"


def content_checksum(parts: Parts) -> str:
    """The SHA-256 of the parts, one after another."""
    digest = hashlib.sha256()
    for part in parts.values():
        digest.update(part.data)
    return digest.hexdigest()


class Recipe(ABC):
    """How to make one table, and how to prove it right."""

    #: The columns of `rows`, with their SQL definitions. The first is the board.
    row_columns: ClassVar[Mapping[str, str]] = MappingProxyType(
        {
            "board": "text primary key",
            "distance": "integer not null",
            "move": "text",
            "best_moves": "text not null",
        }
    )

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        """`given` has a value for each build option. For a stored table it is the manifest's."""
        self.table = table
        #: What the manifest records of how the table was made.
        self.parameters: dict[str, Any] = {"kind": table.kind}

    @abstractmethod
    def needs(self) -> Needs:
        """The memory and disk that `make` and storing its result take."""

    @abstractmethod
    def make(self, jobs: int, progress: Progress) -> Content:
        """Search, and return the table. The result does not depend on `jobs`."""

    @abstractmethod
    def fault(self, stored: Content, jobs: int, progress: Progress) -> str | None:
        """What is untrue in a stored table, or None once all of it is proven."""

    def rows(self, parts: Parts) -> Iterator[list[Row]]:
        """The rows of the plain SQL table, in batches, sorted by board."""
        return iter(())
