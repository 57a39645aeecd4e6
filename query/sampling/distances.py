"""Read the distances that a sample asks for, and spread its boards over them."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ...data.errors import InvalidInput
from ...data.wording import option, quoted

#: A range is cut to this many distances, as no board that can be proven is so far from its goal.
MOST_DISTANCES = 1000

Item = TypeVar("Item")


def _range_of(given: Any) -> range:
    """The distances in a number, a range, or text such as `12` or `10-20`. Else it is empty."""
    if isinstance(given, str) and (found := re.fullmatch(r" *(\d{1,9})(?:-(\d{1,9}))? *", given)):
        return range(int(found[1]), int(found[2] or found[1]) + 1)
    if isinstance(given, range):
        return given if given.step > 0 else given[::-1]
    if hasattr(given, "__index__") and not getattr(given, "ndim", 0):
        return range(int(given), int(given) + 1)
    return range(0)


def read_distances(given: Any) -> list[range]:
    """The rising ranges in one number or range, in a list of them, or in text such as `4,8-12`."""
    if isinstance(given, str):
        parts = given.split(",")
    elif isinstance(given, Iterable) and not isinstance(given, bytes) and not _range_of(given):
        parts = list(given)
    else:
        parts = [given]
    ranges = [_range_of(part)[:MOST_DISTANCES] for part in parts]
    if not ranges or not all(each and each[0] >= 0 for each in ranges):
        raise InvalidInput(
            f"{option('distance')} {quoted(given)}: give a whole number, 0 or more, a rising "
            "range such as 10-20, a list such as 4,8,12, or max"
        )
    if sum(map(len, ranges)) > MOST_DISTANCES:
        raise InvalidInput(f"{option('distance')}: give at most {MOST_DISTANCES:,} distances")
    return ranges


def spread(items: Sequence[Item], count: int, rng: random.Random) -> list[Item]:
    """At most `count` items, evenly spaced from the first to the last. A lone one is random."""
    if count >= len(items):
        return list(items)
    if count == 1:
        return [rng.choice(items)]
    return [items[round(step * (len(items) - 1) / (count - 1))] for step in range(count)]
