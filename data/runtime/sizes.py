"""Amounts of memory and disk, as people write them."""

from __future__ import annotations

import re
from functools import lru_cache

from ..errors import InvalidInput
from ..wording import option, quoted

_UNITS = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}
#: A number, short enough to be a finite float, and a unit: `2G`, `2 GB` or `2GiB`.
_SIZE = r"([0-9]{1,18}(?:\.[0-9]{1,9})?) ?([KMGT]?)I?B?"


@lru_cache(maxsize=16)  # each call of the library reads the same few
def _bytes_in(text: str) -> int:
    found = re.fullmatch(_SIZE, text.strip().upper())
    return int(float(found[1]) * _UNITS[found[2]]) if found else 0


def read_bytes(size: int | str) -> int:
    """The bytes in `500M`, `1.5G` or a plain number. K, M, G and T are powers of 1024."""
    count = _bytes_in(str(size))
    if count < 1:
        raise InvalidInput(f"{option('memory')} {quoted(size)}: give a size such as 500M or 2G")
    return count


def show_size(count: int) -> str:
    """`726 kB`, `11.0 MB` or `1.7 GB`."""
    if count >= 1e9:
        return f"{count / 1e9:.1f} GB"
    if count >= 1e6:
        return f"{count / 1e6:.1f} MB"
    if count >= 1e3:
        return f"{count / 1e3:.0f} kB"
    return f"{count} B"
