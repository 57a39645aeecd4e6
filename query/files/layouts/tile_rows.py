"""What one line of a grid of tiles looks like, and which lines run together."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from ....data.errors import InvalidBoard
from ....data.text.grids import row_texts, spaced, tile_rows, words_in
from ....data.text.values import RECORD_LIMIT
from ....data.text.words import BLANKS, has_blank
from ....data.tiles.board import Size
from .layout import HEAD_LINES, Line

#: A line of one or two digits among longer rows states a size.
_MOST_SIZE_DIGITS = 2
#: A word this short that begins a line is taken for a mistyped tile, not for a heading.
_LONGEST_MISTYPED_TILE = 2

_WORD = r"[^\s,;|/()\[\]{}\"'`>]+"
#: A number or a blank; a row of hex digits or of letters to P; a letter; a 5x5; a row with a dash.
_TILES = (
    r"[0-9xX_*.]+([eE][+-]?[0-9]+)?|[0-9A-P_]+|[0-9a-p_]+|[A-Za-z]|[A-Z]{25}|[a-z]{25}"
    r"|(?=.*[0-9])[0-9]{0,3}-[0-9]{0,3}"
)
_LETTER_ROW = r"[A-Z_*.-]{2,13}|[a-z_*.-]{2,13}"
_SIZE_LINE = r"(0{0,2}[1-9][0-9]{0,2})(?:(?: {1,6}|[xX,])(0{0,2}[1-9][0-9]{0,2}))?"


def is_row(text: str) -> bool:
    """Whether a line is meant as tiles, rightly written or not, rather than as a heading."""
    if text.isascii() and text.replace(" ", "").replace(",", "").isdigit():
        return True
    words = re.findall(_WORD, re.sub(r"^\s*+(np\.|numpy\.)?array", "", spaced(text)))
    are_tiles = [bool(re.fullmatch(_TILES, word)) or word.lower() in BLANKS for word in words]
    if not words or not (are_tiles[0] or len(words[0]) <= _LONGEST_MISTYPED_TILE):
        return False
    return 2 * sum(are_tiles) >= len(words)


def _are_letter_rows(row: str, other: str) -> bool:
    """Whether two lines are rows such as `PQRST` and `UVWXY`, of which one alone is a word."""
    row, other = row.strip(), other.strip()
    return len(row) == len(other) and all(re.fullmatch(_LETTER_ROW, text) for text in (row, other))


def row_width(row: str) -> int:
    """The tiles in a row of a grid."""
    try:
        words = [word for piece in row_texts(row) for word in words_in(piece)]
    except InvalidBoard:
        return 0
    return len(words[0]) if len(words) == 1 else len(words)


def lacks_blank(grid: str) -> bool:
    """Whether a text has tiles, and nothing is written in it for the blank."""
    try:
        return not has_blank([word for row in tile_rows(row_texts(grid)) for word in row])
    except InvalidBoard:
        return False


def stated_size(row: str) -> Size | None:
    """The size that a line such as `3`, `04`, `3 4` or `3x4` would state."""
    found = re.fullmatch(_SIZE_LINE, row.strip())
    return (int(found[1]), int(found[2] or found[1])) if found else None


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
