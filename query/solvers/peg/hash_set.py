"""A hash set of peg positions that several threads fill at once.

A slot holds a position, `EMPTY` or `REMOVED`. A position lies within `PROBES` slots after its home,
and the homes are in order of hash, so the table never wraps round and is nearly sorted by hash.
"""

from __future__ import annotations

from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, kernel, prefetch, step

# A move leaves at least one peg and one empty hole, so neither of these comes after one.
EMPTY, REMOVED = np.uint64(0), np.uint64(2**64 - 1)
#: A table is full when a position finds no slot so near its home: at a load of about 0.8.
PROBES = 512
_AHEAD = 32  # the lookups that are under way at once
_ODD_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
_HALF = np.uint64(32)


@intrinsic  # type: ignore[untyped-decorator]
def _claim(typing: Any, table: Any, slot: Any, pegs: Any) -> Any:
    """Compare-and-swap `pegs` into an empty slot. Returns what the slot held before."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(table)(context, builder, arguments[0]).data
        address, empty = builder.gep(data, [arguments[1]]), arguments[2].type(0)
        return builder.extract_value(builder.cmpxchg(address, empty, arguments[2], "monotonic"), 0)

    return numba.uint64(table, slot, pegs), emit


@step
def mixed(pegs: Word) -> Word:
    """The hash of a position, or of each in an array. It is a bijection."""
    once = pegs * _ODD_MIXER
    return (once ^ once >> _HALF) * _ODD_MIXER


@step
def _home(table: Array, pegs: Word) -> Word:
    return (mixed(pegs) >> _HALF) * np.uint64(len(table) - PROBES) >> _HALF


@step
def _fetch_ahead(table: Array, positions: Array, number: int) -> None:
    if number + _AHEAD < len(positions):
        prefetch(table, _home(table, positions[number + _AHEAD]))


@step
def _slot_of(table: Array, pegs: Word) -> Word:
    """The slot that holds a position; -1 if none does."""
    home = _home(table, pegs)
    for slot in range(home, home + np.uint64(PROBES)):
        if table[slot] == pegs:
            return np.int64(slot)
        if table[slot] == EMPTY:
            break
    return -1


@kernel
def insert(table: Array, positions: Array) -> bool:
    """Add positions to a table, and return whether all found room."""
    for number in range(len(positions)):
        _fetch_ahead(table, positions, number)
        pegs = positions[number]
        home = _home(table, pegs)
        for slot in range(home, home + np.uint64(PROBES)):
            held = table[slot]
            if held == EMPTY:
                held = _claim(table, slot, pegs)
                if held == EMPTY:
                    break
            if held == pegs:
                break
        else:
            return False
    return True


@kernel
def find(table: Array, positions: Array, slots: Array) -> None:
    """Write the slot of each position; -1 for one that the table does not hold."""
    for number in range(len(positions)):
        _fetch_ahead(table, positions, number)
        slots[number] = _slot_of(table, positions[number])


@kernel
def keep_held(table: Array, positions: Array) -> int:
    """Move to the front the positions that a table holds, and return how many there are."""
    count = 0
    for number in range(len(positions)):
        _fetch_ahead(table, positions, number)
        positions[count] = positions[number]
        count += _slot_of(table, positions[number]) >= 0
    return count


@kernel
def remove(table: Array, positions: Array) -> None:
    """Take out those of the positions that a table holds."""
    for number in range(len(positions)):
        _fetch_ahead(table, positions, number)
        slot = _slot_of(table, positions[number])
        if slot >= 0:
            table[slot] = REMOVED


@kernel
def gather(slots: Array) -> int:
    """Move the positions in some slots to the front of them, and return how many there are."""
    count = 0
    for pegs in slots:
        slots[count] = pegs
        count += (pegs != EMPTY) & (pegs != REMOVED)
    return count


@kernel
def add_ways(table: Array, ways: Array, children: Array, fences: Array, totals: Array) -> None:
    """Add to each parent's row of `totals` the `ways[slot]` of its children that a table holds.

    Parent `n` has `children[fences[n] : fences[n + 1]]`.
    """
    for parent in range(len(totals)):
        for child in range(fences[parent], fences[parent + 1]):
            _fetch_ahead(table, children, child)
            slot = _slot_of(table, children[child])
            if slot >= 0:
                for digit in range(ways.shape[1]):
                    totals[parent, digit] += ways[slot, digit]
