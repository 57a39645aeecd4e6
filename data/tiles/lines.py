"""What one line of text is to a grid of tiles: a row, a size, or neither."""

from __future__ import annotations

import re

from ..errors import InvalidBoard
from ..text.grids import row_texts, spaced, tile_rows, words_in
from ..text.words import BLANKS, has_blank
from .board import Size

#: A word this short that begins a line is taken for a mistyped tile, not for a heading.
_LONGEST_MISTYPED_TILE = 2
#: The smallest board has four digits. A 4x4 in letters has 16, of which two may have been lost.
_FEWEST_DIGITS, _FEWEST_LETTERS = 4, 14

_WORD = r"[^\s,;|/()\[\]{}\"'`>]+"
#: A number or a blank; a row of hex digits or of letters to P; a letter; a 5x5; a row with a dash.
_TILES = (
    r"[0-9xX_*.]+([eE][+-]?[0-9]+)?|[0-9A-P_]+|[0-9a-p_]+|[A-Za-z]|[A-Z]{25}|[a-z]{25}"
    r"|(?=.*[0-9])[0-9]{0,3}-[0-9]{0,3}"
)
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


def resembles_board(text: str) -> bool:
    """Whether a text is meant as a whole board, rightly written or not."""
    digits, letters = sum(map(str.isdigit, text)), sum(map(str.isalpha, text))
    if digits >= _FEWEST_DIGITS and digits > letters:
        return True
    return letters >= _FEWEST_LETTERS and is_row(text)
