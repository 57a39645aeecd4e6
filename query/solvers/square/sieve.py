"""A Bloom filter that tells when no row move, or no column move, can take a board into a layer.

A board's *row mark* is a hash that no row move changes, nor any shift or mirror of the torus. Its
*column mark* is the row mark of its transpose. The sieve holds both marks of every board of the
layer. So one probe speaks for all the moves of an axis at once: if a board's row mark is missing,
none of its row moves reaches the layer. A mark that is present proves nothing.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, kernel, prefetch, step
from ....data.square.kernels import (
    FIRST_ROW,
    ONE_DOWN,
    ONE_RIGHT,
    add_fields,
    invert,
    mirror_across,
    negate_fields,
    shift_right,
    transpose,
)

#: 2**64 over the golden ratio. A product with it spreads each bit over all the higher ones.
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_ONE, _SIX_BITS = np.uint64(1), np.uint64(63)
#: At this load about one absent mark in a hundred passes. A larger sieve misses the cache more.
_CLASSES_PER_BUCKET = 4
#: A class has the row marks of its board, of the inverse, and of the transposes of those two.
_MARKS_PER_CLASS = 4
#: Enough for vector instructions, and for the buckets to arrive before they are written.
_CLASSES_AT_ONCE = 64


class Sieve(NamedTuple):
    """A Bloom filter of one layer's *marks*: hashes that no row move changes."""

    row_codes: Array  # the 16 bits of a row -> its share of a mark
    buckets: Array  # 64-bit words; a mark sets four bits in one of them


def row_codes() -> Array:
    """A random-looking number for each 16-bit row, the same after its moves, shifts and mirrors."""
    rows = np.arange(1 << 16, dtype=np.uint64)
    # Every change that must keep the code is a product of some of these, in this order.
    images = (
        shift_right(rows),
        shift_right(shift_right(rows)),
        add_fields(rows, ONE_RIGHT),
        add_fields(rows, ONE_RIGHT + ONE_RIGHT),
        mirror_across(rows),
        negate_fields(rows, ONE_DOWN),
    )
    least = rows
    for image in images:
        least = np.minimum(least, least.take(image.astype(np.uint16)))
    mixed = (least + _ONE) * _SCRAMBLE
    codes: Array = ((mixed ^ mixed >> 29) * _SCRAMBLE >> 32).astype(np.uint32)
    return codes


@step
def row_mark(codes: Array, word: Word) -> Word:
    """A board's row mark. Shifts and mirrors keep opposite rows opposite, so those are paired."""
    even = np.uint64(codes[word & FIRST_ROW]) + np.uint64(codes[word >> 32 & FIRST_ROW])
    odd = np.uint64(codes[word >> 16 & FIRST_ROW]) + np.uint64(codes[word >> 48])
    mixed = (even + odd) * _SCRAMBLE + even * odd
    return mixed ^ mixed >> 32


@step
def _bucket(sieve: Sieve, mark: Word) -> Word:
    """The place of a mark's bucket: its high half, scaled to the number of buckets."""
    return (mark >> 32) * np.uint64(len(sieve.buckets)) >> 32


@step
def _bits(mark: Word) -> Word:
    """The bits that a mark sets in its bucket, named by its four lowest groups of six bits."""
    low = _ONE << (mark & _SIX_BITS) | _ONE << (mark >> 6 & _SIX_BITS)
    return low | _ONE << (mark >> 12 & _SIX_BITS) | _ONE << (mark >> 18 & _SIX_BITS)


@step
def fetch_mark(sieve: Sieve, word: Word) -> Word:
    """A board's row mark. Its bucket starts to load, so test it after some other work."""
    mark = row_mark(sieve.row_codes, word)
    prefetch(sieve.buckets, _bucket(sieve, mark))
    return mark


@step
def passes(sieve: Sieve, mark: Word) -> bool:
    """Whether the Bloom filter may hold a mark."""
    bits = _bits(mark)
    return bool(sieve.buckets[_bucket(sieve, mark)] & bits == bits)


@step
def _fill_images(keys: Array, images: Array) -> None:
    """Write the boards whose row marks are the marks of some classes."""
    count = len(keys)
    inverses, transposes = images[count:], images[2 * count :]
    for i in range(count):
        images[i] = keys[i]
    for i in range(count):
        inverses[i] = invert(keys[i])
    for i in range(2 * count):
        transposes[i] = transpose(images[i])


@kernel
def _admit(sieve: Sieve, keys: Array, scratch: Array) -> None:
    """Add the marks of some classes. Each stage has its own loop, so that most are vectorised."""
    images, marks, places, bits = scratch[0], scratch[1], scratch[2], scratch[3]
    for start in range(0, len(keys), _CLASSES_AT_ONCE):
        group = keys[start : start + _CLASSES_AT_ONCE]
        _fill_images(group, images)
        count = _MARKS_PER_CLASS * len(group)
        for i in range(count):
            marks[i] = fetch_mark(sieve, images[i])
        for i in range(count):
            places[i], bits[i] = _bucket(sieve, marks[i]), _bits(marks[i])
        for i in range(count):
            sieve.buckets[places[i]] |= bits[i]


def sieve_of(layer: Array) -> Sieve:
    """The sieve for a layer of class keys."""
    buckets = np.zeros(len(layer) // _CLASSES_PER_BUCKET + 1, np.uint64)
    sieve = Sieve(row_codes(), buckets)
    scratch = np.empty((4, _MARKS_PER_CLASS * _CLASSES_AT_ONCE), np.uint64)
    _admit(sieve, layer, scratch)
    return sieve
