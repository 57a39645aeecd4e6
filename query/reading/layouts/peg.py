"""Grids of pegs in text. `#` is a cell here, never a comment."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ....data.errors import InvalidInput
from ....data.peg.rows import TRIANGULAR
from ....data.peg.rules import Peg
from ....data.peg.text import HOLES_OF_A_JUMP, has_prefix, names_lattice
from ....data.text.board import is_words
from ....data.text.clean import is_fence, is_rule
from ....data.text.values import RECORD_LIMIT
from ....data.wording import option
from ..source import Source
from .layout import Layout, Line

#: The first line's number, and the lines.
Paragraph = tuple[int, list[str]]
#: A grid has three symbols, a space and one slip, whichever they are. Text with more is no grid.
_MOST_GRID_CHARACTERS = 5


def _too_long(first_line: int) -> InvalidInput:
    return InvalidInput(
        f"the grid from line {first_line} is over 1 MB; put a blank line between "
        f"boards, or give {option('layout', 'lines')} for a board a line"
    )


def _divided_evenly(paragraphs: list[Paragraph], count: int) -> list[Paragraph]:
    """The paragraphs cut into `count` grids of one height, if they can be."""
    height, left_over = divmod(sum(len(rows) for _, rows in paragraphs), count)
    if not height or left_over or any(len(rows) % height for _, rows in paragraphs):
        return paragraphs
    return [
        (first + start, rows[start : start + height])
        for first, rows in paragraphs
        for start in range(0, len(rows), height)
    ]


def _counted(paragraphs: Iterator[Paragraph], count: int) -> Iterator[Paragraph]:
    """The paragraphs, divided if there are fewer than `count` of them."""
    held, size = [], 0
    for paragraph in paragraphs:
        held.append(paragraph)
        size += sum(map(len, paragraph[1])) + len(paragraph[1])
        if len(held) == count or size > RECORD_LIMIT:
            return chain(held, paragraphs)
    return iter(_divided_evenly(held, count))


class PegLayout(Layout):
    """Adjacent lines are one grid, unless a count says that they are more."""

    puzzle: Peg

    def is_fence(self, line: str) -> bool:
        return is_fence(line, self.puzzle.symbols)

    def has_label(self, line: str) -> bool:
        is_cells = set(line) <= {*self.puzzle.symbols, *" /\r"}
        if is_cells or has_prefix(line) or not super().has_label(line):
            return False
        return not names_lattice(line)  # which must reach the parser, with its rows

    def is_count(self, number: str, source: Source, forced: str | None) -> bool:
        following = "".join(source.first_lines(2)[1:]).replace(" ", "")
        if not following:
            return number == "0"
        if following.isdigit():  # a board in digits, whose first row this may be
            return len(number) < min(len(following), HOLES_OF_A_JUMP)
        return not self.puzzle.is_board(number)

    def has_lines(self, source: Source) -> bool:
        return False  # a line that is a whole board is told apart where it stands

    def _paragraphs(self, lines: Iterable[Line]) -> Iterator[Paragraph]:
        """The runs of adjacent lines. One with several rows, or with a name, stands alone."""
        first, size = 0, 0
        rows: list[str] = []
        for number, text in lines:
            begins_board = "/" in text or (":" in text and not is_rule(text))
            is_blank = not text or text.isspace()
            if rows and (begins_board or is_blank):
                yield first, rows
                rows, size = [], 0
            if begins_board and ("/" in text or not self._has_rows_below(text)):
                yield number, [text]
            elif not is_blank:
                if not rows:
                    first = number
                rows.append(text)
                size += len(text) + 1
                if size > RECORD_LIMIT:
                    raise _too_long(first)
        if rows:
            yield first, rows

    def _has_rows_below(self, text: str) -> bool:
        """Whether a line with a colon begins a grid, rather than naming a whole board."""
        is_named = has_prefix(text) or has_prefix(text.partition(":")[2])
        has_label = self.has_label(text) or names_lattice(text)
        return TRIANGULAR in text.lower() or (has_label and not is_named)

    def grids(self, lines: Iterable[Line], count: int | None) -> Iterator[Line]:
        paragraphs = self._paragraphs(lines)
        for first, rows in _counted(paragraphs, count) if count else paragraphs:
            text = "\n".join(rows)
            if len(rows) > 1 and self._ends_in_words(rows):
                yield first, "\n".join(rows[:-1])
                yield first + len(rows) - 1, rows[-1]
            elif len(rows) == 1 or self._is_meant_as_grid(text, rows):
                yield first, text
            else:
                yield from enumerate(rows, first)

    def _ends_in_words(self, rows: list[str]) -> bool:
        """Whether some lines are a board, and then a closing line that is no row of it."""
        return is_words(self.puzzle, rows[-1]) and self.puzzle.is_board("\n".join(rows[:-1]))

    def _is_meant_as_grid(self, text: str, rows: list[str]) -> bool:
        """Whether adjacent lines are rows of one board, rather than other text or a board each."""
        is_ruled = "|" in text and "|" not in self.puzzle.symbols
        if is_ruled or len(set(text)) <= _MOST_GRID_CHARACTERS + len("\n"):
            return True
        if any(map(self.puzzle.resembles_board, rows)):
            return True
        return self.puzzle.is_board(text) and not self.puzzle.is_board(rows[0])


LAYOUT = PegLayout
