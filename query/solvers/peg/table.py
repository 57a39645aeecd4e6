"""A stored peg table, as questions use it: a few pieces at first, and whole once that pays."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ....data.peg.moves import legal_moves
from ....data.peg.shape import Chain, Shape
from ....data.peg.table_index import NO_FINISH, TableIndex, table_index
from ....data.peg.table_pieces import Pieces, look_up
from ....data.peg.tables import peg_table
from ....data.runtime.budget import off_the_clock
from ....data.storage.schema import CHUNK_BYTES, Manifest
from ....data.storage.store import Snapshot, StoredPart, snapshot
from ....data.table_spec import TableSpec
from ...settings import Settings
from ..loaded_tables import load_if_stored

if TYPE_CHECKING:
    from ....data.peg.table_arrays import TableArrays

#: A table is read whole once its questions have read this share of it, chunk by chunk. That is
#: after a few hints, so a single one never pays for it.
_SHARE_BEFORE_LOADING = 1 / 8
#: So many positions would read about that share of the largest table.
_POSITIONS_WORTH_LOADING = 500


class _Stored:
    """What a process keeps of one table. Threads share it."""

    def __init__(
        self, spec: TableSpec, stored: Snapshot, manifest: Manifest, is_serving: bool
    ) -> None:
        self._path, self._spec = stored.path, spec
        self._chunks_left = _SHARE_BEFORE_LOADING * sum(manifest.parts.values()) / CHUNK_BYTES
        census = json.loads(stored.read(manifest, "census"))
        #: By their number of pegs: how many positions can leave one.
        self.winners = {row["pegs"]: row["positions"] for row in census if row["pegs_left"] == 1}
        self._lock = threading.RLock()
        self._arrays: TableArrays | None = None
        self._whole: Pieces | None = None
        if is_serving or self._chunks_left < 1:
            self._whole = self._read_whole(stored)

    def _read_whole(self, stored: Snapshot) -> Pieces:
        manifest = stored.manifest(self._spec.name)
        parts = {name: memoryview(bytearray(size)) for name, size in manifest.parts.items()}
        for name, part in parts.items():
            stored.read_into(manifest, name, part)
        return Pieces(parts)

    def whole(self) -> Pieces:
        """The table in memory, still deflated."""
        if self._whole is None:
            with off_the_clock(), self._lock, snapshot(self._path) as stored:
                self._whole = self._whole or self._read_whole(stored)
        return self._whole

    def arrays(self) -> TableArrays:
        """The table for arrays of positions."""
        with off_the_clock(), self._lock:
            from ....data.peg.table_arrays import TableArrays

            self._arrays = self._arrays or TableArrays(table_index(*self._spec.goal), self.whole())
            return self._arrays

    @contextmanager
    def pieces(self, positions: int) -> Iterator[Pieces]:
        """The table for a short question about so many positions, which may hold the file open."""
        if self._whole or self._chunks_left < 0 or positions >= _POSITIONS_WORTH_LOADING:
            yield self.whole()
            return
        with snapshot(self._path) as stored:
            manifest = stored.manifest(self._spec.name)
            parts = {name: StoredPart(stored, manifest, name) for name in manifest.parts}
            yield Pieces(parts)
        self._chunks_left -= sum(len(part.chunks) for part in parts.values())


class PegTable(NamedTuple):
    """The answers for the positions of one shape, which may lie anywhere in its box."""

    stored: _Stored
    layout: TableIndex

    @contextmanager
    def _looking_up(self, positions: int) -> Iterator[Callable[[int], int]]:
        with self.stored.pieces(positions) as pieces:
            yield look_up(self.layout, pieces)

    def pegs_left(self, positions: Sequence[int]) -> list[int]:
        """The fewest pegs that each position can leave, or `NO_FINISH`."""
        with self._looking_up(len(positions)) as pegs_left:
            return list(map(pegs_left, positions))

    def lines(self, positions: Sequence[int]) -> list[tuple[Chain, ...] | None]:
        """For each position its first optimal line of jumps; None if it can't reach the finish."""
        shape, finish = self.layout.shape, self.layout.finish
        known: dict[int, tuple[Chain, ...]] = {}  # the lines of a hint soon meet

        def line_from(pegs: int, fewest: int, losing: list[int]) -> tuple[Chain, ...]:
            """`losing` has the holes of jumps that are known to leave more pegs.

            A jump that loses still does so after any other that touches none of its holes, since
            the two could be made in either order.
            """
            if pegs.bit_count() == fewest:
                return ()
            if pegs in known:
                return known[pegs]
            for jump, after in legal_moves(shape, pegs, has_chains=False):
                if (changed := pegs ^ after) in losing:
                    continue
                if pegs_left(after) == fewest:
                    untouched = [holes for holes in losing if not holes & changed]
                    known[pegs] = (jump, *line_from(after, fewest, untouched))
                    break
                losing.append(changed)
            return known[pegs]

        with self._looking_up(len(positions)) as pegs_left:
            return [
                None if finish and fewest == NO_FINISH else line_from(pegs, fewest, [])
                for pegs, fewest in zip(positions, map(pegs_left, positions), strict=True)
            ]


def stored_peg_table(settings: Settings, shape: Shape, finish: int) -> PegTable | None:
    """The table of a shape and a finish, if the database has it. It is never built on use."""
    spec = peg_table(shape, finish)
    read = partial(_Stored, is_serving=settings.is_serving)
    stored = load_if_stored(settings, spec, read) if spec else None
    return PegTable(stored, table_index(shape, finish)) if stored else None
