"""What one word of a board stands for: a number, a letter or the blank."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..errors import InvalidBoard
from ..wording import quoted

#: The ways to write the blank other than 0, in lower case. Doubled ones fill a two-digit column.
BLANKS = frozenset(
    {"x", "_", "*", ".", "-", "xx", "__", "**", "..", "--"}
    | {"-1", "-1.", "-1.0", "none", "null", "nan", "blank", "empty"}
    | {"\u25a1", "\u25a0", "\u00b7", "\u2013", "\u2014", "\u22121"}  # squares, dot, dashes, minus
)
#: No tile is longer in plain digits, and `int` is slow on a very long word.
_MOST_DIGITS = 9
_DECIMAL = r"\d{1,9}(\.\d*([eE][+-]?\d\d?)?|[eE]\+\d\d)?"
_HEX_DIGITS = {letter: int(letter, 16) for letter in "abcdef"}
_LETTER_TILES = {letter: number for number, letter in enumerate("abcdefghijklmnopqrstuvwxyz", 1)}


def number_in(word: str) -> int | None:
    """The value of `7`, `07`, `7.` or `7.0e+00`; None for anything else."""
    if not word.isascii():
        return None
    if len(word) <= _MOST_DIGITS and word.isdigit():
        return int(word)
    if re.fullmatch(_DECIMAL, word) and float(word).is_integer():
        return int(float(word))
    return None


def _blanks_among(words: Sequence[str]) -> frozenset[str]:
    """The words that mean the blank on a board of these words, which are in lower case."""
    if "w" in words:  # the letters run so far that X is the next tile
        return BLANKS - {"x"}
    if "b" not in words or _are_letters(words, BLANKS):
        return BLANKS
    eleven = _HEX_DIGITS["b"]
    is_b_needed = len(words) > eleven and eleven not in map(number_in, words)
    return BLANKS if is_b_needed else BLANKS | {"b"}


def _are_letters(words: Sequence[str], blanks: frozenset[str]) -> bool:
    """Whether every tile is a letter."""
    return all(word in _LETTER_TILES or word in blanks or word == "0" for word in words)


def has_blank(words: Sequence[str]) -> bool:
    """Whether one of the words is 0, or another way to write the blank."""
    if "0" in words or "_" in words:
        return True
    lower = [word.lower() for word in words]
    return not _blanks_among(lower).isdisjoint(lower) or 0 in map(number_in, words)


def tile_numbers(words: Sequence[str], allows_blank: bool) -> list[int]:
    """The tiles' numbers, with 0 for the blank.

    Letters alone count from A as 1. Among digits, A to F stand for 10 to 15.
    """
    characters = "".join(words)
    if characters.isascii() and characters.isdigit() and max(map(len, words)) <= _MOST_DIGITS:
        return list(map(int, words))
    lower = [word.lower() for word in words]
    blanks = _blanks_among(lower) if allows_blank else frozenset()
    if allows_blank:  # which must show, or the headings `a,b,...,i` would be a board
        are_letters = _are_letters(lower, blanks) and has_blank(words)
    else:
        are_letters = all(word in _LETTER_TILES for word in lower)
    letters = _LETTER_TILES if are_letters else _HEX_DIGITS
    tiles = []
    for word, key in zip(words, lower, strict=True):
        tile = 0 if key in blanks else letters.get(key) or number_in(word)
        if tile is None:
            remedy = "write tiles as whole numbers"
            if allows_blank and _are_letters(lower, blanks):
                remedy = "among letters, write the blank as _"
            elif allows_blank and not has_blank(words):
                remedy = "if it is the blank, write that as 0 or _"
            raise InvalidBoard(f"{quoted(word)} is not a tile; {remedy}")
        tiles.append(tile)
    return tiles


def counts_from_zero(words: Sequence[str], tiles: Sequence[int]) -> bool:
    """Whether the tiles run from 0, because the blank has a sign of its own, such as -1."""
    if tiles.count(0) != 2 or sorted(tiles)[1:] != list(range(len(tiles) - 1)):
        return False
    return [number_in(word) for word in words].count(0) == 1
