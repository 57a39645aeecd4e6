"""The table of a peg shape: the fewest pegs that each position leaves, or whether it finishes."""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Iterator, Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any

import numpy as np

from ...data.peg.moves import sorted_jumps
from ...data.peg.rules import Peg
from ...data.peg.shape import bits
from ...data.peg.table_arrays import TableArrays, as_nibbles, piece_entries
from ...data.peg.table_index import NO_FINISH, table_index
from ...data.peg.table_pieces import LARGEST_NIBBLE, PIECE, RAW_DEFLATE, Pieces
from ...data.runtime.arrays import Array
from ...data.runtime.pieces import spans
from ...data.runtime.progress import Progress
from ...data.runtime.threads import spread
from ...data.table_spec import TableSpec
from ..recipe import Content, Needs, Parts, Recipe, Row
from .peg_sweep import PegSweep

_PIECES_A_TASK = 512  # some tens of milliseconds
_ROWS_A_BATCH = 1 << 15
_DEFLATE_LEVEL = 4  # zlib's usual 6 takes a third longer, to save a thirtieth
_ENTRIES_A_STORED_BYTE = 4  # at the least; the English board has about six
_BYTES_A_ROW = 60  # beyond its board: the moves, and SQLite's own
_OTHER_MEMORY = 300 << 20  # Python, Numba and its compiler
_ENTRIES_A_MINUTE = 2e9  # on two cores
_ENTRIES_A_ROW = 300  # take about as long as one SQL row


def _deflate(piece: Array) -> bytes:
    stream = zlib.compressobj(_DEFLATE_LEVEL, wbits=RAW_DEFLATE, strategy=zlib.Z_FILTERED)
    return stream.compress(piece.data) + stream.flush()


def _deflated(entries: Array) -> list[bytes]:
    """Some rows of entries as stored pieces."""
    is_wide = (entries.max(axis=1) > LARGEST_NIBBLE).tolist()
    rows = zip(is_wide, entries, as_nibbles(entries), strict=True)
    return [_deflate(whole if wide else packed) for wide, whole, packed in rows]


def _pieces_of(parts: Parts) -> Pieces:
    return Pieces({name: part.data for name, part in parts.items()})


class PegRecipe(Recipe):
    """Sweeps every position of a shape, and deflates the entries in small pieces."""

    row_columns = MappingProxyType(
        {
            "board": "text primary key",
            "pegs": "integer not null",
            "pegs_left": "integer not null",
            "best_moves": "text not null",
        }
    )

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        super().__init__(table, given)
        self._shape, self._finish = table.goal
        self._index = table_index(self._shape, self._finish)
        self._sweep = PegSweep(self._index)
        self._piece_count = -(-self._sweep.size // PIECE)
        self._empty_board = Peg().format(table.goal._replace(pegs=0))
        self.parameters["shape"] = self._empty_board
        if self._finish:
            self.parameters["finish"] = self._shape.hole_name(*bits(self._finish))

    def needs(self) -> Needs:
        entries = self._piece_count * PIECE
        packed = entries // _ENTRIES_A_STORED_BYTE + self._sweep.keys.patterns.nbytes
        rows = 2 ** len(self._index.places) if self.table.has_rows else 0
        stored = packed + rows * (len(self._empty_board) + _BYTES_A_ROW)
        needs = Needs(entries + packed + stored + _OTHER_MEMORY, stored)
        minutes = (self._sweep.cost + rows * _ENTRIES_A_ROW) / _ENTRIES_A_MINUTE
        if minutes < 1 / 4:
            return needs
        return needs._replace(time="about a minute" if minutes < 2 else f"about {minutes:.0f} min")

    def _swept(self, entries: Array, verb: str, jobs: int, progress: Progress) -> tuple[Array, int]:
        """`PegSweep.fill`, with a bar."""
        positions = 2 ** (len(self._index.places) - self._index.implied_bits)
        with progress.bar(f"{verb} {self.table.name}", positions, "positions") as advance:
            census, changes = self._sweep.fill(entries.ravel(), jobs, advance)
        if self._finish:
            census[:, NO_FINISH] = 0
        return census, changes

    def _content(self, census: Array, pieces: Parts) -> Content:
        """The table with some stored pieces, and the positions counted by [pegs, pegs left]."""
        records = [
            {"pegs": pegs, "pegs_left": left, "positions": int(census[pegs, left])}
            for pegs, left in np.argwhere(census).tolist()
        ]
        parts = {
            "census": np.frombuffer(json.dumps(records).encode(), np.uint8),
            "patterns": self._sweep.keys.patterns.astype("<u4").view(np.uint8),
            **pieces,
        }
        histogram = np.trim_zeros(census.sum(axis=0), "b").tolist()
        return Content(sum(histogram), histogram, parts)

    def make(self, jobs: int, progress: Progress) -> Content:
        entries = np.zeros((self._piece_count, PIECE), np.uint8)
        census, _ = self._swept(entries, "solving", jobs, progress)
        pieces: list[bytes] = []
        batches = [entries[span] for span in spans(len(entries), _PIECES_A_TASK)]
        with progress.bar(f"packing {self.table.name}", len(entries), "pieces") as advance:
            for deflated in spread(_deflated, batches, jobs):
                pieces += deflated
                advance(len(deflated))
        starts = np.array([0, *accumulate(map(len, pieces))], "<u8").view(np.uint8)
        joined = np.frombuffer(b"".join(pieces), np.uint8)
        return self._content(census, {"starts": starts, "pieces": joined})

    def _inflated(self, pieces: Pieces, jobs: int) -> Array:
        entries = np.empty((self._piece_count, PIECE), np.uint8)

        def inflate(span: slice) -> None:
            for number in range(span.start, span.stop):
                entries[number] = piece_entries(pieces.inflate(number))

        list(spread(inflate, spans(len(entries), _PIECES_A_TASK), jobs))
        return entries

    def fault(self, stored: Content, jobs: int, progress: Progress) -> str | None:
        try:
            entries = self._inflated(_pieces_of(stored.parts), jobs)
        except (KeyError, ValueError, struct.error, zlib.error):
            return "its pieces don't inflate to its entries"
        census, changes = self._swept(entries, "proving", jobs, progress)
        if changes:
            return "an entry is not the best of stopping and of the entries one jump on"
        true = self._content(census, {})
        if (true.entries, true.histogram) != (stored.entries, stored.histogram):
            return "its histogram is not that of its entries"
        for name, part in true.parts.items():
            if not np.array_equal(part, stored.parts.get(name, ())):
                return f"its part {name} is untrue"
        return None

    def rows(self, parts: Parts) -> Iterator[list[Row]]:
        table = TableArrays(self._index, _pieces_of(parts))
        holes = np.arange(len(self._index.places))
        for span in spans(2 ** len(holes), _ROWS_A_BATCH):
            # Boards sort as binary numbers do, with the first hole as the highest bit.
            has_peg = np.arange(span.start, span.stop)[:, None] >> holes[::-1] & 1
            words = has_peg @ (1 << holes)
            left = table.pegs_left(words)
            if self._finish:
                has_peg, words, left = (column[left == 1] for column in (has_peg, words, left))
            counts, moves = has_peg.sum(axis=1).tolist(), self._best_moves(table, words, left)
            yield list(zip(self._boards(has_peg), counts, left.tolist(), moves, strict=True))

    def _boards(self, has_peg: Array) -> list[str]:
        """Rows of 0 and 1 as printed boards."""
        empty = np.frombuffer(self._empty_board.encode(), np.uint8)
        text = np.tile(empty, (len(has_peg), 1))
        text[:, empty == ord(".")] = np.where(has_peg, ord("o"), ord("."))
        return list(map(bytes.decode, text.view(f"S{len(empty)}").ravel().tolist()))

    def _best_moves(self, table: TableArrays, words: Array, left: Array) -> list[str]:
        """For each position, the jumps that keep its fewest pegs, with spaces between."""
        notation, listed = Peg().notation, np.full(len(words), "", object)
        for start, landing, *masks in sorted_jumps(self._shape):
            needed, changed = map(self._shape.word_of, masks)
            legal = np.flatnonzero(words & changed == needed)
            best = legal[table.pegs_left(words[legal] ^ changed) == left[legal]]
            listed[best] += " " + notation.write(self.table.goal, (start, landing))
        return list(map(str.lstrip, listed))


RECIPE = PegRecipe
