"""Read a sliding board's windows in a kernel: all of them, or those that one step changes.

`near` is a `NEIGHBOURHOOD`. `entries` are a board's tiles by cell, or for dual blocks its cells by
tile. Each window is written out, since loops over tuples would double the time of a step.
"""

from __future__ import annotations

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, step
from .features import SIGNS, WAYS, Features


@step
def code_of(codes: Array, near: Word, place: int, entry: Word) -> Word:
    """Both codes of a place in a neighbourhood, if it held this entry."""
    return np.uint32(codes[np.uint32(near.codes[place] + entry)])


@step
def _code_at(codes: Array, near: Word, entries: Array, place: int) -> Word:
    return code_of(codes, near, place, entries[near.cells[place]])


@step
def _pair(table: Word, first: Word, second: Word) -> Word:
    """The feature of a pair, from its table and its codes."""
    return np.uint32(table + (first >> 8) * WAYS + (second >> 8))


@step
def _half(left: Word, right: Word) -> Word:
    """One row of a block, from its codes."""
    return np.uint32((left & 255) * SIGNS + (right & 255))


@step
def _block(table: Word, upper: Word, lower: Word) -> Word:
    """The feature of a block, from its table and its two `_half`s."""
    return np.uint32(table + upper * (SIGNS * SIGNS) + lower)


@step
def weight_around(
    weights: Array, codes: Array, near: Word, entries: Array, c5: Word, c6: Word
) -> Word:
    """The weight of the pairs and blocks over places 5 and 6, if those had these codes."""
    c0, c1 = _code_at(codes, near, entries, 0), _code_at(codes, near, entries, 1)
    c2, c3 = _code_at(codes, near, entries, 2), _code_at(codes, near, entries, 3)
    c4, c7 = _code_at(codes, near, entries, 4), _code_at(codes, near, entries, 7)
    c8, c9 = _code_at(codes, near, entries, 8), _code_at(codes, near, entries, 9)
    c10, c11 = _code_at(codes, near, entries, 10), _code_at(codes, near, entries, 11)
    left, middle, right = _half(c4, c5), _half(c5, c6), _half(c6, c7)
    return (
        weights[_block(near.blocks[0], _half(c0, c1), left)]
        + weights[_block(near.blocks[1], _half(c1, c2), middle)]
        + weights[_block(near.blocks[2], _half(c2, c3), right)]
        + weights[_block(near.blocks[4], left, _half(c8, c9))]
        + weights[_block(near.blocks[5], middle, _half(c9, c10))]
        + weights[_block(near.blocks[6], right, _half(c10, c11))]
        + weights[_pair(near.pairs_along[4], c4, c5)]
        + weights[_pair(near.pairs_along[5], c5, c6)]
        + weights[_pair(near.pairs_along[6], c6, c7)]
        + weights[_pair(near.pairs_across[1], c1, c5)]
        + weights[_pair(near.pairs_across[2], c2, c6)]
        + weights[_pair(near.pairs_across[5], c5, c9)]
        + weights[_pair(near.pairs_across[6], c6, c10)]
    )


@step
def dual_weight(weights: Array, codes: Array, near: Word, entries: Array, cell: Word) -> Word:
    """The weight of the dual blocks over the home in place 5, if its tile were in this cell."""
    c0, c1 = _code_at(codes, near, entries, 0), _code_at(codes, near, entries, 1)
    c2, c4 = _code_at(codes, near, entries, 2), _code_at(codes, near, entries, 4)
    c5, c6 = code_of(codes, near, 5, cell), _code_at(codes, near, entries, 6)
    c8, c9 = _code_at(codes, near, entries, 8), _code_at(codes, near, entries, 9)
    c10 = _code_at(codes, near, entries, 10)
    left, right = _half(c4, c5), _half(c5, c6)
    return (
        weights[_block(near.dual_blocks[0], _half(c0, c1), left)]
        + weights[_block(near.dual_blocks[1], _half(c1, c2), right)]
        + weights[_block(near.dual_blocks[4], left, _half(c8, c9))]
        + weights[_block(near.dual_blocks[5], right, _half(c9, c10))]
    )


@step
def _list_block(codes: Array, near: Word, entries: Array, table: Word) -> Word:
    upper = _half(_code_at(codes, near, entries, 5), _code_at(codes, near, entries, 6))
    lower = _half(_code_at(codes, near, entries, 9), _code_at(codes, near, entries, 10))
    return _block(table, upper, lower)


@step
def list_windows(features: Features, tiles: Array, cells: Array, listed: Array) -> int:
    """Write the feature of each window of a board, and return their number."""
    codes, count = features.codes, 0
    for near in features.neighbourhoods[0]:
        own = _code_at(codes, near, tiles, 5)
        for table, other in ((near.pairs_along[5], 6), (near.pairs_across[5], 9)):
            listed[count] = _pair(table, own, _code_at(codes, near, tiles, other))
            count += table > 0
        if near.blocks[5]:
            listed[count] = _list_block(codes, near, tiles, near.blocks[5])
            listed[count + 1] = _list_block(codes, near, cells, near.dual_blocks[5])
            count += 2
    return count
