"""Find the blank where nothing is written for it: an empty item, or a gap in a grid.

This is only for a board that shows no blank. On any other, an empty item is mere punctuation.
"""

from __future__ import annotations

import re
from itertools import pairwise
from math import isqrt

from ..text.grids import Rows, is_compact, words_in
from .board import Size

#: What stands for an empty text among the items of a list.
EMPTY_ITEM = "''"
_QUOTED_NOTHING = r"""(?<![^\s,\[(])(?:' ?'|" ?")(?![^\s,\])])"""
_BRACKETED_NOTHING = r"\[ {1,3}\]"
_DELIMITERS = ",;|\t"
_BLANK = "_"
#: A space for the blank, with one on each side of it.
_WIDE_GAP = r"(?<=\S) {3,}+(?=\S)"
#: So few numbers on one line fall into two rows by chance, as `12 / 3` does.
_CHANCE_TILES = 3

Span = tuple[int, int]


def with_enclosed_gap_filled(text: str) -> str:
    """The text with a blank in place of `""`, `" "` or `[ ]`, if it has one such item."""
    if len(re.findall(_BRACKETED_NOTHING, text)) == 1:
        return re.sub(_BRACKETED_NOTHING, f"[{_BLANK}]", text)
    if len(re.findall(_QUOTED_NOTHING, text)) != 1:
        return text
    are_others_quoted = text.count("'") + text.count('"') > len(EMPTY_ITEM)
    return re.sub(_QUOTED_NOTHING, f"'{_BLANK}'" if are_others_quoted else _BLANK, text)


def _items(row: str, delimiter: str) -> list[str]:
    return [item.strip() for item in row.split(delimiter)]


def _gap_in_flat_list(row: str, size: Size | None) -> int | None:
    """The place of a flat list's one empty item.

    A last comma, an indent or an outer bar is such an item only where the list is a tile short.
    """
    count = len(words_in(row))
    is_short = count + 1 == (size[0] * size[1] if size else isqrt(count + 1) ** 2)
    for delimiter in _DELIMITERS:
        items = _items(row, delimiter)
        if len(items) - items.count("") != count or count == 1:
            continue
        if delimiter == "|" and not items[0] and not items[-1]:
            items = items[1:-1]
        while len(items) > count + is_short and not items[-1]:
            items.pop()
        is_indent = delimiter in "|\t" and not items[0] and not is_short
        if len(items) == count + 1 and not is_indent:
            return items.index("")
    return None


def _empty_item(short: str, full: list[str]) -> int | None:
    """The place of the empty item in a row, apart from any margin that the full rows have too."""
    width = len(words_in(full[0]))
    for delimiter in _DELIMITERS:
        items, others = _items(short, delimiter), [_items(row, delimiter) for row in full]
        if items and not items[0] and any(not other[0] for other in others):
            items = items[1:]
        if items and not items[-1] and any(not other[-1] for other in others):
            items = items[:-1]
        if len(items) == width and items.count("") == 1:
            return items.index("")
    return None


def _spans(row: str) -> list[Span]:
    return [word.span() for word in re.finditer(r"[^\s|]+", row.expandtabs())]


def _empty_column(short: str, full: list[str]) -> int | None:
    """The column in which a row has nothing, if the other rows line up."""
    columns = [
        (min(start for start, _ in spans), max(end for _, end in spans))
        for spans in zip(*map(_spans, full), strict=True)
    ]
    if any(left[1] >= right[0] for left, right in pairwise(columns)):
        return None

    def is_in(word: Span, column: Span) -> bool:
        return word[0] < column[1] and column[0] < word[1]

    words = _spans(short)
    gap = next((n for n, word in enumerate(words) if not is_in(word, columns[n])), len(words))
    if not all(map(is_in, words[gap:], columns[gap + 1 :])):
        return None
    is_drawn = len(short.expandtabs()) > columns[gap][0]
    return gap if is_drawn else None


def _wide_gap(short: str, full: list[str]) -> int | None:
    """The place of the one wide gap in a row, if no other row has any."""
    pieces = re.split(_WIDE_GAP, short)
    if len(pieces) != 2 or any("  " in row.strip() for row in full):
        return None
    return len(words_in(pieces[0]))


def _spread_out(texts: list[str]) -> list[str]:
    """Rows such as `1 3`, `425` and `786` with a space after each place. Others are left alone."""
    tight = ["".join(words_in(row)) for row in texts]
    width = max(map(len, tight))
    full = [row for row, tiles in zip(texts, tight, strict=True) if len(tiles) == width]
    is_tight = all(len(words_in(row)) == 1 for row in full) and len(full) == len(texts) - 1
    if not is_tight or not is_compact(tight, one_per_row=True):
        return texts
    return [" ".join(row.replace("|", " ")) for row in texts]


def _short_row(rows: Rows) -> int | None:
    """The number of the one row that has a tile fewer than all the others."""
    counts = list(map(len, rows))
    is_one_short = len(rows) > 1 and counts.count(min(counts) + 1) == len(rows) - 1
    return counts.index(min(counts)) if is_one_short else None


def with_gap_filled(texts: list[str], size: Size | None, are_lines: bool) -> Rows | None:
    """The rows with a blank in their one gap; or None, if they have no gap that is plain to see."""
    if len(texts) == 1:
        rows, number, gap = [words_in(texts[0])], 0, _gap_in_flat_list(texts[0], size)
    else:
        texts = _spread_out(texts)
        rows = list(map(words_in, texts))
        short = _short_row(rows)
        if short is None or (sum(map(len, rows)) <= _CHANCE_TILES and not are_lines):
            return None
        number, gap = short, _gap_in_row(texts[short], texts[:short] + texts[short + 1 :])
    if gap is None:
        return None
    rows[number].insert(gap, _BLANK)
    return rows


def _gap_in_row(short: str, full: list[str]) -> int | None:
    """Where the blank is in a row that has one tile fewer than the full ones."""
    gap = _empty_item(short, full)
    if gap is not None or _have_commas([short, *full]):
        return gap
    gap = _empty_column(short, full)
    return _wide_gap(short, full) if gap is None else gap


def _have_commas(texts: list[str]) -> bool:
    return any("," in row or ";" in row for row in texts)


def with_short_row_filled(texts: list[str]) -> Rows | None:
    """The rows with a blank after the one line that ends a tile early; or None if none does.

    That is a guess: an editor may have trimmed the spaces that stood for the blank.
    """
    texts = _spread_out(texts)
    rows = list(map(words_in, texts))
    if (short := _short_row(rows)) is None or _have_commas(texts):
        return None
    full = texts[:short] + texts[short + 1 :]
    padded = texts[short].ljust(max(len(row.expandtabs()) for row in full))
    ends_in_column = _empty_column(padded, full) == len(rows[short])
    # Tiles of one and two digits with single spaces between them make no columns to go by. Then
    # only the last cell, which is the blank's usual home, is likely enough.
    margins = {len(row) - len(row.lstrip()) for row in texts}
    is_unaligned = len(margins) == 1 and all(row.strip() == " ".join(row.split()) for row in texts)
    if not (ends_in_column or (is_unaligned and short == len(rows) - 1)):
        return None
    rows[short].append(_BLANK)
    return rows
