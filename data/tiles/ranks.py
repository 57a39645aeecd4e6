"""A position's rank in dictionary order, which is its index in a full table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from math import factorial, prod

#: The entry of a full table for a board that can't reach the goal.
UNREACHABLE = 255


def rank(tiles: Sequence[int]) -> int:
    """How many permutations of 0..n-1 come before this one."""
    total, left, unused = 0, len(tiles), -1
    for tile in tiles:
        bit = 1 << tile
        total = total * left + (unused & (bit - 1)).bit_count()
        unused ^= bit
        left -= 1
    return total


def unrank(number: int, length: int) -> list[int]:
    """The permutation of 0..length-1 with this rank."""
    digits = []
    for base in range(1, length + 1):
        number, digit = divmod(number, base)
        digits.append(digit)
    unused = list(range(length))
    return [unused.pop(digit) for digit in reversed(digits)]


def count_arrangements(counts: Collection[int]) -> int:
    """In how many orders some tiles can stand, given how many there are of each kind."""
    return factorial(sum(counts)) // prod(map(factorial, counts))


def multiset_rank(tiles: Sequence[int]) -> int:
    """How many arrangements of these tiles, of which some may be equal, come before this one."""
    total, arrangements, counts = 0, 1, [0] * len(tiles)
    for length, tile in enumerate(reversed(tiles), 1):
        counts[tile] += 1
        arrangements = arrangements * length // counts[tile]  # of the last `length` tiles
        total += arrangements * sum(counts[:tile]) // length  # those that begin with a lower tile
    return total


def multiset_unrank(number: int, tiles: Sequence[int]) -> list[int]:
    """The arrangement of some tiles that has this `multiset_rank`."""
    unused, found = sorted(tiles), []
    arrangements = count_arrangements(Counter(tiles).values())
    while unused:
        # Each unused tile begins an equal share of the arrangements.
        tile = unused[number * len(unused) // arrangements]
        number -= arrangements * unused.index(tile) // len(unused)
        arrangements = arrangements * unused.count(tile) // len(unused)
        unused.remove(tile)
        found.append(tile)
    return found
