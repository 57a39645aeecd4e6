"""The jumps and chains of a peg position, forwards and backwards, in plain Python.

A position is a set of pegs, as an integer with the bits of `Shape`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from .shape import Chain, Shape, bits


class Jump(NamedTuple):
    """One jump that a shape allows."""

    start: int
    landing: int
    needed: int  # the two holes that must hold pegs
    changed: int  # those and the landing hole


def all_jumps(shape: Shape) -> list[Jump]:
    """The jumps of a shape, in the order of `Shape.jumps`."""
    return [
        Jump(start, landing, 1 << start | 1 << over, 1 << start | 1 << over | 1 << landing)
        for start, over, landing in shape.jumps()
    ]


@lru_cache(maxsize=64)
def sorted_jumps(shape: Shape) -> list[Jump]:
    """The jumps of a shape, in order of start and then of landing."""
    return sorted(all_jumps(shape))


@lru_cache(maxsize=64)
def jumps_from(shape: Shape) -> dict[int, list[Jump]]:
    """`sorted_jumps`, under their starts."""
    return {start: list(jumps) for start, jumps in groupby(sorted_jumps(shape), itemgetter(0))}


def _longer_chains(shape: Shape, chain: Chain, pegs: int) -> Iterator[tuple[Chain, int]]:
    """Each chain that goes on from one that left these pegs, with the position after it."""
    for _, landing, needed, changed in jumps_from(shape)[chain[-1]]:
        if pegs & changed == needed:
            longer, after = (*chain, landing), pegs ^ changed
            yield longer, after
            yield from _longer_chains(shape, longer, after)


def legal_moves(shape: Shape, pegs: int, has_chains: bool) -> Iterator[tuple[Chain, int]]:
    """Each legal move, in sorted order, with the position after it."""
    for start, landing, needed, changed in sorted_jumps(shape):
        if pegs & changed == needed:
            yield (start, landing), pegs ^ changed
            if has_chains:
                yield from _longer_chains(shape, (start, landing), pegs ^ changed)


def before_moves(shape: Shape, pegs: int, has_chains: bool) -> Iterator[int]:
    """The position before each move that could have led to this one."""
    jumps = jumps_from(shape)

    def going_back(hole: int, after: int) -> Iterator[int]:
        for _, source, _, changed in jumps[hole]:
            if after & changed == 1 << hole:
                yield after ^ changed
                if has_chains:
                    yield from going_back(source, after ^ changed)

    for hole in jumps:
        if pegs >> hole & 1:
            yield from going_back(hole, pegs)


def after_jumps(shape: Shape, layer: Iterable[int]) -> dict[int, int]:
    """The positions one jump on from a layer, each with the last position that it came from.

    It takes the jumps in the order of `Shape.jumps`, and is several times as fast as `legal_moves`.
    """
    found = {}
    steps = [(step, 2 * step, 1 | 1 << step | 1 << 2 * step) for step in shape.steps]
    for pegs in layer:
        empty = shape.holes ^ pegs
        for step, leap, three_in_line in steps:
            # The lowest hole of every three in line that hold peg, peg, empty, either way round.
            jumps = pegs >> step & (pegs & empty >> leap | empty & pegs >> leap)
            while jumps:
                lowest = jumps & -jumps
                jumps ^= lowest
                found[pegs ^ lowest * three_in_line] = pegs
    return found


def jump_between(before: int, after: int) -> Chain:
    """The jump that takes one set of pegs to another."""
    low, _, high = bits(before ^ after)
    return (low, high) if before >> low & 1 else (high, low)
