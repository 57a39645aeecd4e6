"""Read the entries of a peg table, inflating only the pieces that hold them.

| part | content |
| --- | --- |
| `patterns` | 32 bits for each pattern of `TableIndex`: its stored number, and the symmetry |
| `starts` | 64 bits for each piece, and one more: where it begins in `pieces` |
| `pieces` | raw deflate streams of `PIECE` entries each, of four bits if all fit, or else eight |
| `census` | JSON: the number of positions for each number of pegs and of pegs left |

Numbers are little-endian, and of two entries in a byte the first is in the low bits.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import getitem

from ..storage.store import StoredPart
from .table_index import NO_FINISH, SYMMETRY_BITS, TableIndex, subset_sums

#: The entries of a piece. A lookup inflates one, and smaller ones would make a table much larger.
PIECE = 4096
#: The largest entry that four bits hold.
LARGEST_NIBBLE = 15
#: For zlib: no header or checksum, since the chunks are checked; and a window of one piece.
RAW_DEFLATE = -12
_KEPT_PIECES = 4096  # 8 MB; the lines of a hint often come back to a piece


class Pieces:
    """A table's parts, which are in memory or are read as they are sliced."""

    def __init__(self, parts: Mapping[str, memoryview | StoredPart]) -> None:
        #: The whole of the part `patterns`.
        self.patterns = parts["patterns"][:]
        self._starts, self._pieces = parts["starts"], parts["pieces"]
        self.count = len(self._starts) // 8 - 1
        self._kept: dict[int, bytes] = {}

    def inflate(self, number: int) -> bytes:
        """A piece's bytes: `PIECE` of them, or half as many."""
        start, stop = struct.unpack("<2Q", self._starts[8 * number : 8 * number + 16])
        return zlib.decompress(self._pieces[start:stop], RAW_DEFLATE, PIECE)

    def value(self, entry: int) -> int:
        """What an entry holds."""
        number, place = divmod(entry, PIECE)
        if (piece := self._kept.get(number)) is None:
            if len(self._kept) >= _KEPT_PIECES:
                self._kept.clear()
            piece = self._kept[number] = self.inflate(number)
        if len(piece) == PIECE:
            return piece[place]
        return piece[place // 2] >> place % 2 * 4 & LARGEST_NIBBLE


@lru_cache(maxsize=16)
def _numbers_by_byte(index: TableIndex) -> list[list[list[int]]]:
    """[symmetry][which byte of a set of pegs][that byte]: its share of the position's number."""
    starts = range(0, index.shape.holes.bit_length(), 8)
    return [
        [subset_sums(index.place_values(turn, range(start, start + 8))) for start in starts]
        for turn in index.symmetries
    ]


def look_up(index: TableIndex, pieces: Pieces) -> Callable[[int], int]:
    """The function that gives the fewest pegs that a position can leave, or `NO_FINISH`."""
    numbers = _numbers_by_byte(index)

    def pegs_left(pegs: int) -> int:
        if index.finish and index.shape.position_class(pegs) != index.finish_class:
            return NO_FINISH
        as_bytes = pegs.to_bytes(len(numbers[0]), "little")
        pattern = sum(map(getitem, numbers[0], as_bytes)) >> index.lower_bits
        [listed] = struct.unpack_from("<I", pieces.patterns, 4 * pattern)
        pattern_number, symmetry = divmod(listed, 1 << SYMMETRY_BITS)
        turned = sum(map(getitem, numbers[symmetry], as_bytes))
        return pieces.value(index.entry(pattern_number, turned))

    return pegs_left
