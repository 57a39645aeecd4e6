"""Grids of pegs in text. `#` is a cell here, never a comment."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from ...data.errors import InvalidInput
from ...data.values import RECORD_LIMIT
from .layout import HEAD_LINES, Layout, Line
from .source import Source

if TYPE_CHECKING:
    from ...data.peg import Peg


def _is_whole(text: str) -> bool:
    """Whether a line is a board by itself: it has several rows, or a name."""
    return "/" in text or (":" in text and "triangular:" not in text.lower())


def _paragraphs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    paragraph: list[Line] = []
    size = 0
    for number, text in chain(lines, [(0, "")]):
        if paragraph and (not text.strip() or "/" in text or ":" in text):
            yield paragraph
            paragraph, size = [], 0
        if _is_whole(text):
            yield [(number, text)]
        elif text.strip():
            paragraph.append((number, text))
            size += len(text) + 1
        if size > RECORD_LIMIT:
            raise InvalidInput(
                f"the grid from line {paragraph[0][0]} is over 1 MB; put a blank line between "
                "boards, or give --layout lines for a board a line"
            )


class PegLayout(Layout):
    """Adjacent lines are one grid, unless a count says that they are more."""

    puzzle: Peg

    def is_count(self, number: str, source: Source, forced: str | None) -> bool:
        if not self.puzzle.is_board(number):
            return True
        lines = [line.replace(" ", "") for line in source.first_lines(2)]  # digits are --symbols
        return len(lines) == 2 and len(number) < min(len(lines[1]), 3)

    def has_lines(self, source: Source) -> bool:
        if all(map(_is_whole, source.first_lines(1))):
            return True
        head = [line for line in source.head(HEAD_LINES) if line.strip()]
        return 2 * sum(map(_is_whole, head)) >= len(head)

    def grids(self, lines: Iterable[Line], count: int | None) -> Iterator[Line]:
        paragraphs = _paragraphs(lines)
        held: list[list[Line]] = []
        size = 0
        while count and len(held) < count and size <= RECORD_LIMIT:
            if (paragraph := next(paragraphs, None)) is None:
                height, left_over = divmod(sum(map(len, held)), count)
                if height and not left_over and not any(len(rows) % height for rows in held):
                    held = [
                        rows[start : start + height]
                        for rows in held
                        for start in range(0, len(rows), height)
                    ]
                break
            held.append(paragraph)
            size += sum(len(text) + 1 for _, text in paragraph)
        for rows in chain(held, paragraphs):
            yield rows[0][0], "\n".join(text for _, text in rows)

    def resembles_board(self, text: str) -> bool:
        cells = sum(char in self.puzzle.symbols or char == "/" for char in text)
        return ":" in text.strip()[:-1] or 2 * cells > len(text) >= 3
