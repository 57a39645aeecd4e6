"""Merson regions: a lower bound on the chains that a peg position needs.

A region is a set of holes such that every jump over one of them starts or lands in the set: a
corner, two holes along an edge, a block of 2x2. While it is full, nothing can land in it, so the
first change to it is a move that starts inside. Full regions that don't overlap each need a move.
"""

from __future__ import annotations

from ....data.peg.shape import Shape, bits

# The size of the smallest region away from any edge: a block, or a hexagon with its centre.
_BLOCK, _HEXAGON = 4, 7


def regions(shape: Shape) -> list[int]:
    """The regions that hold no smaller one, smallest first."""
    largest = _HEXAGON if shape.triangular else _BLOCK
    ends: dict[int, list[int]] = {hole: [] for hole in bits(shape.holes)}
    for start, over, landing in shape.jumps():
        ends[over].append(1 << start | 1 << landing)

    found: list[int] = []
    candidates = {1 << hole for hole in ends}
    for _ in range(largest):
        larger = set()
        for holes in sorted(candidates):
            if any(holes & region == region for region in found):
                continue
            unblocked = [pair for over in bits(holes) for pair in ends[over] if not pair & holes]
            if unblocked:
                larger |= {holes | 1 << end for end in bits(unblocked[0])}
            else:
                found.append(holes)
        candidates = larger
    return found
