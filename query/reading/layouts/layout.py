"""What the layout of every family of puzzles provides."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any, ClassVar

from ....data.puzzle import Puzzle
from ....data.runtime.forks import no_fork
from ....data.text.clean import is_fence, label_length, without_labels
from ....data.text.values import narrow
from ..block import Unreadable, board_in_row, shown
from ..source import Source

#: A line's number and its text.
Line = tuple[int, str]
#: The number of a grid's first line, and its text.
Grid = tuple[int, str | Unreadable]
#: How many lines are looked at to settle a format or a layout: more than any grid has rows.
HEAD_LINES = 512
#: Lines that only open or close a list of boards or of rows.
LONE_BRACKETS = frozenset(bracket + end for bracket in "[]{}" for end in ("", ",", ";"))
#: NumPy's `savetxt` writes a tile in 24 characters, and quotes may go round it.
_LONGEST_TILE = 26
#: The three cells of one jump. A shorter text is some other value of the user's.
_SHORTEST_BOARD = 3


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

    def holds_board(self, row: Sequence[object], columns: Sequence[int]) -> bool:
        """Whether a row has a board in these columns."""
        if max(columns) >= len(row):
            return False
        if len(columns) > 1 and any(len(shown(row[column])) > _LONGEST_TILE for column in columns):
            return False
        value, puzzle = board_in_row(row, columns), self.puzzle
        text = shown(value).strip()
        return len(text) >= _SHORTEST_BOARD and (puzzle.is_board(value) or bool(puzzle.mend(text)))


def layout_for(puzzle: Puzzle[Any]) -> Layout:
    """The `LAYOUT` in the module that is named after a puzzle's family."""
    with no_fork():
        layout: Layout = import_module(f".{puzzle.family}", __package__).LAYOUT(puzzle)
    return layout
