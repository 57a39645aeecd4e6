"""Turn whatever a caller passes as a board into text, so that one parser reads every form."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import InvalidBoard

#: The longest board or record, in characters. It bounds the memory that any input can take.
RECORD_LIMIT = 1_000_000
TOO_LONG = "is over 1 MB, more than any board needs; put one board or record on each line"
TOO_DEEP = "the lists are nested deeper than a board needs; give a list of tiles or of rows"

#: What goes between the items of a list, and of a list inside it.
_SEPARATORS = ("\n", " ")
#: A board in digits has at most 16 of them, and Python refuses to print a huge integer.
_MOST_INTEGER_BITS = 128

_FULL_WIDTH, _FULL_WIDTH_OFFSET = range(0xFF01, 0xFF5F), 0xFEE0
_ODD_SPACES = (0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000)
_INVISIBLE = (0x200B, 0xFEFF)
_CURLY_QUOTES = (0x2018, 0x2019, 0x201C, 0x201D)
_TO_ASCII = {
    **{wide: wide - _FULL_WIDTH_OFFSET for wide in _FULL_WIDTH},
    **dict.fromkeys(_ODD_SPACES, ord(" ")),
    **dict.fromkeys(_INVISIBLE),
    **dict.fromkeys(_CURLY_QUOTES, ord('"')),
}


def narrow(text: str) -> str:
    """Replace full-width characters, curly quotes and unusual spaces by their ASCII forms."""
    return text if text.isascii() else text.translate(_TO_ASCII)


def board_text(value: object, empty_item: str | None = None) -> str:
    """A board as text: a list's items go on lines, and an inner list's between spaces.

    `empty_item` is written for an item that is only spaces, which would otherwise not show.
    """
    return _text(value, empty_item, depth=0)


def _text(value: object, empty_item: str | None, depth: int) -> str:
    text = value if isinstance(value, str) else _other_text(value, empty_item, depth)
    if len(text) > RECORD_LIMIT:
        raise InvalidBoard(f"the board {TOO_LONG}")
    if depth and empty_item and not text.strip():
        return empty_item
    return narrow(str(text))


def _other_text(value: object, empty_item: str | None, depth: int) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bytes | bytearray):
        return value.decode("utf-8", "replace")
    if isinstance(value, Sequence) and not isinstance(value, str):
        if depth == len(_SEPARATORS):
            raise InvalidBoard(TOO_DEEP)
        if len(value) > RECORD_LIMIT:
            raise InvalidBoard(f"the board {TOO_LONG}")
        return _SEPARATORS[depth].join([_text(item, empty_item, depth + 1) for item in value])
    if value is None:
        return "_" if depth else ""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise InvalidBoard(f"a board is text or a list, not {type(value).__name__}")
    if isinstance(value, int) and value.bit_length() > _MOST_INTEGER_BITS:
        raise InvalidBoard("this number is too long for a board; give the board as text")
    return str(value)
