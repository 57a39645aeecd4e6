"""Permutations of up to 10 tiles in NumPy arrays, one to a row: listing, ranking and moving."""

from __future__ import annotations

from functools import cache
from math import factorial

import numpy as np

from ..runtime.arrays import Array
from .move_table import MoveTable

#: In an array of bytes: a value that is no tile of any table.
NO_TILE = 255
_WORD_BYTES = 8
_INDEX_BITS = 20  # of half a board: five tiles, four bits each
_RANK_BITS = 22  # 10! is below 2**22, which leaves 10 bits of 32 for the set of tiles
_HIGH_NIBBLES = np.uint64(0xF0F0F0F0F0F0F0F0)


def as_bytes(numbers: Array) -> Array:
    """Numbers as `uint8`, with `NO_TILE` for any that is not a whole number in that range."""
    if numbers.dtype == np.uint8:
        return numbers
    with np.errstate(invalid="ignore"):
        small = numbers.astype(np.uint8, order="C")
    small[small != numbers] = NO_TILE
    return small


def arrangements(count: int, length: int) -> Array:
    """Every sequence of `length` different values below `count`, in dictionary order."""
    rows = np.zeros((1, 0), np.uint8)
    for taken in range(length):
        # Put each first value before the shorter sequences, renumbered to step over it.
        firsts = np.arange(count - length + taken + 1, dtype=np.uint8)[:, None, None]
        grown = np.empty((len(firsts), len(rows), taken + 1), np.uint8)
        grown[:, :, :1] = firsts
        grown[:, :, 1:] = rows + (rows >= firsts)
        rows = grown.reshape(-1, taken + 1)
    return rows


def head_ranks(count: int, length: int) -> Array:
    """What each of `arrangements(count, length)` adds to the rank of a permutation it begins."""
    return np.arange(0, factorial(count), factorial(count - length))


def tail_ranks(tails: Array) -> Array:
    """What each row adds to the rank of a permutation it ends: the rank of its own order."""
    length = tails.shape[1]
    total = np.zeros(len(tails), np.int64)
    for place in range(length):
        total = total * (length - place) + (tails[:, place + 1 :] < tails[:, place, None]).sum(1)
    return total


def _words(tiles: Array, start: int) -> Array:
    """Eight neighbouring tiles of each row as one little-endian word, without a copy."""
    return tiles[:, start : start + _WORD_BYTES].view("<u8")[:, 0]


def _squeeze(words: Array) -> Array:
    """Fold up to five bytes below 16 into one 20-bit index, in place, with one multiplication."""
    # The top 20 bits get bytes 0, 1 and the low half of 2; and between those, bytes 3 and 4.
    words *= np.uint64(1 << 64 - _INDEX_BITS | 1 << 64 - 2 * _INDEX_BITS)
    words >>= np.uint64(64 - _INDEX_BITS)
    return words.view(np.int64)


def _wide(tiles: Array) -> Array:
    """The rows with at least eight columns, next to each other in memory."""
    if tiles.shape[1] < _WORD_BYTES:
        tiles = np.pad(tiles, ((0, 0), (0, _WORD_BYTES - tiles.shape[1])))
    return tiles if tiles.strides[1] == 1 else np.ascontiguousarray(tiles)


@cache
def _half_tables(cells: int) -> tuple[Array, Array]:
    """For each half of a board: its share of the rank, and above it the set of its tiles."""
    tables = []
    for is_head, length in ((True, cells // 2), (False, cells - cells // 2)):
        halves = arrangements(cells, length)
        shares = head_ranks(cells, length) if is_head else tail_ranks(halves)
        sets = (1 << halves.astype(np.int64)).sum(1)
        table = np.zeros(1 << _INDEX_BITS, np.uint32)
        # The head holds the tiles that it lacks, so the two sets cancel exactly on a permutation.
        wanted = sets ^ ((1 << cells) - 1) if is_head else -sets
        indexes = _squeeze(_words(_wide(halves), 0).copy())
        # One less here, and one more in `ranks`: two halves that are in no table don't add up to 0.
        table[indexes] = shares + ((wanted - is_head) << _RANK_BITS)
        tables.append(table)
    return tables[0], tables[1]


def ranks(tiles: Array) -> Array:
    """The rank of each row of bytes; n! or more where a row is no permutation of 0..n-1."""
    cells = tiles.shape[1]
    half = cells // 2
    head_table, tail_table = _half_tables(cells)
    tiles = _wide(tiles)
    start = tiles.shape[1] - _WORD_BYTES
    heads = _words(tiles, 0) & np.uint64((1 << 8 * half) - 1)
    tails = _words(tiles, start) >> np.uint64(8 * (half - start))
    too_big = None
    if (np.bitwise_or.reduce(heads) | np.bitwise_or.reduce(tails)) & _HIGH_NIBBLES:
        too_big = (heads | tails) & _HIGH_NIBBLES != 0
    found: Array = head_table.take(_squeeze(heads), mode="clip")
    found += tail_table.take(_squeeze(tails), mode="clip")
    found += np.uint32(1 << _RANK_BITS)
    if too_big is not None:
        found[too_big] = 1 << _RANK_BITS
    return found


def move_arrays(table: MoveTable) -> tuple[Array, Array]:
    """A move table's `sources`, in which an illegal move changes nothing, and which are legal."""
    unmoved = range(len(table.sources))
    sources = [[cells or unmoved for cells in moves] for moves in table.sources]
    is_legal = [[cells is not None for cells in moves] for moves in table.sources]
    return np.array(sources, np.uint8), np.array(is_legal)


def rearranged(tiles: Array, sources: Array) -> Array:
    """Each row with its tiles taken from the cells that the same row of `sources` names."""
    starts = np.arange(0, tiles.size, tiles.shape[1])
    after: Array = tiles.take(starts[:, None] + sources)
    return after


def are_permutations(tiles: Array, lowest: int = 0) -> Array:
    """Whether each row holds `lowest`, `lowest + 1`, ... once each. For up to 16 columns."""
    seen = np.zeros(len(tiles), np.uint32)
    for column in tiles.T:
        seen |= np.uint32(1) << column  # NumPy gives 0 for a shift past the width
    result: Array = seen == ((1 << tiles.shape[1]) - 1) << lowest
    return result


def windows(data: Array, width: int) -> Array:
    """A view whose item `n` is the `width` bytes from `data[n]`, which NumPy copies in one step."""
    return np.ndarray(len(data) - width + 1, f"V{width}", data, strides=(1,))
