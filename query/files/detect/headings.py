"""Headings that number a board's cells, and so give the order of its columns."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

#: The cells of the smallest board.
_FEWEST_TILES = 4
#: So many numbered columns are meant as a board, even if no row has one. Fewer may be scores.
SURELY_TILES = 8
#: A heading begins with a letter, as no number does.
_NAME = r"[\W_]*+[^\W\d_]"
#: In `x1y2` and `c1r2`, with 0 for each number, the column's number comes first.
_COLUMN_FIRST = r"(x|c|col|column)\W?_?0.?(y|r|row)\W?_?0"


def numbered_runs(names: Sequence[str]) -> list[list[int]]:
    """Each set of columns that are named alike but for numbers, such as t1 to t9, by number."""
    alike: dict[str, list[tuple[list[int], int]]] = {}
    for column, name in enumerate(names):
        if name and (numbers := list(map(int, re.findall("[0-9]{1,9}", name)))):
            stem = re.sub("[0-9]+", "0", name.strip().casefold())
            if re.search(_COLUMN_FIRST, stem):
                numbers.reverse()
            alike.setdefault(stem, []).append((numbers, column))
    runs = [sorted(run) for run in alike.values() if len(run) >= _FEWEST_TILES]
    return [[column for _, column in run] for run in runs]


def are_cell_names(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Whether some cells name the tiles `below` them, as `t1,t2,...` and `a,b,...` do."""
    names = [cell.strip(' "').lower() for cell in cells]
    if len(names) < _FEWEST_TILES:
        return False
    if "".join(names) == ascii_lowercase[: len(names)]:
        return any(map(str.isdigit, "".join(below)))
    has_stems = all(re.match(_NAME, name) for name in names)
    return has_stems and list(map(len, numbered_runs(names))) == [len(names)]


def has_tile_names(cells: Sequence[str]) -> bool:
    """Whether a row has headings such as t1 to t9 among its cells."""
    runs = (run for run in numbered_runs(cells) if len(run) >= SURELY_TILES)
    return any(re.match(_NAME, cells[run[0]]) for run in runs)


def counting_places(cells: Sequence[str], size: int, first: int, as_text: bool) -> Iterator[int]:
    """Where a row counts `size` numbers up from `first`, as the header that pandas writes does.

    With `as_text` they are sorted as text, which is 1, 10, 11 and later 2.
    """
    words = [cell.strip(' "') for cell in cells]
    wanted = [str(number) for number in range(first, first + size)]
    if as_text:
        wanted.sort()
    for place, word in enumerate(words):
        if word == wanted[0] and words[place : place + size] == wanted:
            yield place
