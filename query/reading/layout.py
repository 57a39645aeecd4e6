"""How a kind of puzzle lays its boards out in text."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from ...data.puzzle import Puzzle
from ...data.text.clean import is_fence, label_length, without_labels
from ...data.text.values import narrow
from .source import Source
from .values import Unreadable

#: A line's number and its text.
Line = tuple[int, str]
#: The number of a grid's first line, and its text.
Grid = tuple[int, str | Unreadable]
#: How many lines are looked at to settle a format or a layout: more than any grid has rows.
HEAD_LINES = 512
#: A number of nine digits or fewer may be a count. No file has more boards than that.
_MOST_COUNT_DIGITS = 9


class Layout(ABC):
    """The rules by which lines make boards."""

    comment: ClassVar[str | None] = None

    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self.puzzle = puzzle

    @abstractmethod
    def is_count(self, number: str, source: Source, forced: str | None) -> bool:
        """Whether a lone number on the first line counts the boards."""

    @abstractmethod
    def has_lines(self, source: Source) -> bool:
        """Whether the text has a board a line, rather than grids."""

    @abstractmethod
    def grids(self, lines: Iterable[Line], count: int | None) -> Iterator[Grid]:
        """The text of each grid, with its first line's number."""

    @abstractmethod
    def resembles_board(self, text: str) -> bool:
        """Whether a cell is meant as a board, rightly written or not, rather than as a heading."""

    def tile_counts(self) -> list[int]:
        """How many columns a board may take in a table with one tile a column, most first."""
        return []

    def content(self, text: str) -> str:
        """A line without its comment and margins."""
        return narrow(text.partition(self.comment)[0] if self.comment else text).strip()

    def is_fence(self, line: str) -> bool:
        """Whether a line opens or closes a block of code."""
        return is_fence(line)

    def has_label(self, line: str) -> bool:
        """Whether a line begins with a label."""
        return label_length(narrow(line)) > 0 and bool(self.content(line))

    def is_label(self, line: str) -> bool:
        """Whether a line is a label and no more, as `Puzzle 1:` is."""
        return self.has_label(line) and not self.content(without_labels(narrow(line)))

    def may_skip(self, data: bytes) -> bool:
        """Whether some of these lines may be blank, comments or lone brackets."""
        return bool(re.search(rb"\n[][{}\s#\x80-\xff]", b"\n" + data))

    def take_count(self, source: Source, forced: str | None) -> int | None:
        """Consume the count, if the text begins with one."""
        first = source.first_lines(1, self.comment)
        number = self.content(first[0]) if first else ""
        if not (number.isascii() and number.isdigit() and len(number) <= _MOST_COUNT_DIGITS):
            return None
        if not self.is_count(number, source, forced):
            return None
        lines = 1
        while first[0] not in (head := source.head(lines)):
            lines *= 2
        source.skip(head.index(first[0]) + 1)
        return int(number)
