"""Which adjacent lines of a text are rows of tiles."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from ....data.text.values import RECORD_LIMIT
from ....data.tiles.lines import (
    is_row,
)
from .layout import HEAD_LINES, Line

#: A line of one or two digits among longer rows states a size.
_MOST_SIZE_DIGITS = 2
_LETTER_ROW = r"[A-Z_*.-]{2,13}|[a-z_*.-]{2,13}"


def _are_letter_rows(row: str, other: str) -> bool:
    """Whether two lines are rows such as `PQRST` and `UVWXY`, of which one alone is a word."""
    row, other = row.strip(), other.strip()
    return len(row) == len(other) and all(re.fullmatch(_LETTER_ROW, text) for text in (row, other))


def on_one_line(rows: Iterable[str]) -> str:
    """Rows with slashes between."""
    return "/".join(map(str.strip, rows))


class Lookahead:
    """The next few hundred lines."""

    def __init__(self, source: Iterator[Line]) -> None:
        self._source, self._size = source, 0
        self.lines = deque[Line]()

    def fill(self) -> bool:
        """Read ahead, and say whether any line is left."""
        while len(self.lines) < HEAD_LINES and self._size <= RECORD_LIMIT:
            if (line := next(self._source, None)) is None:
                break
            self.lines.append(line)
            self._size += len(line[1])
        return bool(self.lines)

    def drop(self, count: int) -> None:
        """Pass over some lines."""
        for _ in range(count):
            self._size -= len(self.lines.popleft()[1])

    def rest(self) -> Iterator[str]:
        """The rows after the first."""
        return (row for _, row in islice(self.lines, 1, None))

    def run(self, limit: int) -> list[str]:
        """The rows before the next gap, heading or size line. A heading is a run by itself."""
        first = self.lines[0][1]
        is_long = len(first.strip()) > _MOST_SIZE_DIGITS

        def continues(row: str) -> bool:
            if is_long and row.isdigit() and len(row) <= _MOST_SIZE_DIGITS:
                return False
            return is_row(row) or _are_letter_rows(first, row)

        if not (is_row(first) or _are_letter_rows(first, next(self.rest(), ""))):
            return [first]
        return [first, *takewhile(continues, islice(self.rest(), limit - 1))]
