"""Cut a board of tiles into rows of words."""

from __future__ import annotations

import re
from itertools import chain

from ..errors import InvalidBoard
from .clean import bare_grid
from .code import has_axis_labels, without_axis_label, without_constructors
from .values import TOO_DEEP
from .words import number_in

Rows = list[list[str]]

#: Digits and letters can name 26 tiles with a character each; digits and A to F, 16 and a slip.
_MOST_COMPACT_LETTERS, _MOST_COMPACT_DIGITS = 27, 17
#: Nine words or more are the tiles of a flat list, never rows.
_MOST_COMPACT_ROWS = 8
#: NumPy breaks its lines at 75 characters, of which `array([` and a number may take a few.
_SHORTEST_WRAPPED_LINE = 60

_PLAIN = frozenset("0123456789 /")
#: The characters of a list of numbers, in which there is nothing to take off.
_LISTED = _PLAIN | frozenset("[],\n")
#: One level more than `array([[[`, with which NumPy begins a stack of grids.
_TOO_MANY_BRACKETS = r"([\[({]\s*+){5}"
_ROW_BREAK = r"[/\n\r\[\](){}\"']+"
#: A run of tiles and signs with nothing else between them.
_JOINED_WORD = r"[\w*.?-]+"
#: A board has one blank, so a sign that stands between tiles this often in one word parts them.
_FEWEST_JOINTS = 2


def words_in(row: str) -> list[str]:
    """The words of one row."""
    return row.replace(",", " ").replace(";", " ").replace("|", " ").split()


def _unjoined(word: re.Match[str]) -> str:
    text = word[0]
    for sign in "-_":
        parted, joints = re.subn(f"(?<=[^ {sign}]){sign}(?=[^ {sign}])", " ", text)
        text = parted if joints >= _FEWEST_JOINTS else text
    return text


def spaced(text: str) -> str:
    """The text with spaces where `-` or `_` parts tiles or rows, as in `2-3-6` or `412_x83_765`."""
    if text.count("-") < _FEWEST_JOINTS and text.count("_") < _FEWEST_JOINTS:
        return text
    return re.sub(_JOINED_WORD, _unjoined, text)


def _is_wrapped_list(text: str, rows: list[str]) -> bool:
    """Whether some rows are only the lines over which NumPy has spread one long list."""
    if len(rows) < 2 or len(rows[0]) < _SHORTEST_WRAPPED_LINE or "[" not in text:
        return False
    is_one_list = "[" not in text.partition("]")[2] and "/" not in text
    return is_one_list and len(words_in(rows[-1])) < len(words_in(rows[0])) - 1


def row_texts(text: str) -> list[str]:
    """The text of each row. Brackets, quotes and line breaks end a row as a slash does."""
    if _PLAIN.issuperset(text):
        return [row for row in text.split("/") if row.strip()]
    if not _LISTED.issuperset(text):
        text = bare_grid(without_constructors(text))
        if has_axis_labels(lines := [line for line in text.splitlines() if line.strip()]):
            text = "\n".join(map(without_axis_label, lines))
        text = spaced(text)
    if re.search(_TOO_MANY_BRACKETS, text):
        raise InvalidBoard(TOO_DEEP)
    rows = [row for row in re.split(_ROW_BREAK, text) if words_in(row)]
    if _is_wrapped_list(text, rows):
        return [" ".join(rows)]
    if len(rows) == 1 and (";" in text or "|" in text):
        # In `1 2 3; 4 5 6` the semicolon ends a row; in `1;2;3` it ends a tile.
        pieces = [piece for piece in re.split("[;|]", rows[0]) if words_in(piece)]
        if all(len(words_in(piece)) > 1 for piece in pieces):
            return pieces
    return rows


def is_compact(words: list[str], one_per_row: bool) -> bool:
    """Whether each word is a row of one-character tiles, as in `103/425/786`."""
    if len(words) == 1:
        return True
    lengths = set(map(len, words))
    if len(words) > _MOST_COMPACT_ROWS or lengths == {1} or (len(lengths) > 1 and not one_per_row):
        return False
    numbers = [number_in(word) for word in words]
    if all(number is not None and number <= len(words) for number in numbers):
        return False  # zero-padded tiles, or floats
    characters = "".join(words)
    if (
        one_per_row
        and len(lengths) == 1
        and len(words) > 2
        and characters.replace("?", "").isdigit()
    ):
        return True  # however many tiles, since they may be equal
    has_digits = any(digit in characters for digit in "123456789")
    return len(characters) <= (_MOST_COMPACT_DIGITS if has_digits else _MOST_COMPACT_LETTERS)


def tile_rows(texts: list[str], cells: int | None = None) -> Rows:
    """A word for each tile, row by row. A flat list is one row, however its lines break.

    Where the number of `cells` is known, so many words are a tile each.
    """
    rows = list(map(words_in, texts))
    words = list(chain.from_iterable(rows))
    one_per_row = len(words) == len(rows)
    if len(rows) > 1 and not one_per_row:
        return rows
    if len(words) != cells and is_compact(words, one_per_row):
        return [list(word) for word in words]
    return [words]
