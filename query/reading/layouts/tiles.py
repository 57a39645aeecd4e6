"""Grids of tiles in text, with size lines, labels, rules and comments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from math import isqrt
from typing import NamedTuple

from ....data.text.clean import is_fence, is_rule, with_plain_bars, without_labels
from ....data.text.code import without_constructors
from ....data.text.values import narrow
from ....data.tiles.lines import is_row, lacks_blank, row_width, stated_size
from ....data.tiles.puzzle import MAX_CELLS, TilePuzzle
from ....data.tiles.text import SMALLEST_FLAT_SIDE
from ....data.wording import option
from ..block import Heading, Unreadable, shown
from ..source import Source
from .layout import HEAD_LINES, LONE_BRACKETS, Grid, Layout, Line
from .tile_rows import Lookahead, on_one_line

#: A line with fewer tiles than this can't be a board by itself, unless it shows its rows.
_FEWEST_FLAT_TILES = SMALLEST_FLAT_SIDE**2
#: The widest row of a grid that people write by hand. A wider line that is no board was more
#: likely meant as one than as a row.
_WIDEST_TYPED_ROW = 5
#: The heights that are tried for grids that follow each other with no gap, and on how many lines.
#: Each height from 2 to 6 divides that number.
_OTHER_HEIGHTS, _TRIED_LINES = range(2, 9), 120
#: A number of so many digits, with at most so many of them repeats, is a board and not a count.
_FEWEST_BOARD_DIGITS, _MOST_REPEATED_DIGITS, _FEWEST_DISTINCT_DIGITS = 6, 2, 3


class _Piece(NamedTuple):
    """Some adjacent rows that are taken for one record."""

    line: int
    record: str | Unreadable
    #: Whether it has an unusual shape, which neither an option nor a size line gave.
    is_shape_guessed: bool


def _out_of_place() -> str:
    return (
        "these rows are a board only if the rows beside them are left over; remove any numbers "
        f"above the grid, part grids with blank lines, or give {option('size', '3x4')}"
    )


class TileLayout(Layout):
    """For the sliding puzzles and the square."""

    comment = "#"
    puzzle: TilePuzzle

    def _rows(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Lines without their decoration, but with their indent. A gap between grids is empty."""
        was_rule = False
        for number, line in lines:
            text = with_plain_bars(narrow(line))
            if self.has_label(text):
                yield number, ""
                text = without_constructors(without_labels(text))
            row = text.partition("#")[0].rstrip(" ")
            content = row.strip()
            # Three dashes alone are more often a missing board, or a break between two.
            if is_rule(content) and content != "---":
                if was_rule:  # one frame has closed, and the next opens
                    yield number, ""
                was_rule = True
            elif content in LONE_BRACKETS or is_fence(content):
                yield number, ""
            elif content.strip(",;\t| "):
                was_rule = False
                yield number, row
            elif not text.strip() or (content and "|" not in content):
                yield number, ""

    def _head(self, source: Source) -> list[str]:
        return [row for _, row in self._rows(enumerate(source.head(HEAD_LINES)))]

    def _grid_text(self, rows: Sequence[str]) -> str:
        """Some rows as a board's text: on one line, unless a gap in their columns is the blank."""
        widths = {len(words) if len(words) > 1 else len(words[0]) for words in map(str.split, rows)}
        if len(widths) > 1 and self.puzzle.is_board(drawn := "\n".join(rows)):
            return drawn
        return on_one_line(rows)

    def _is_grid(self, rows: Sequence[str]) -> bool:
        return self.puzzle.is_board(self._grid_text(rows))

    def _is_size(self, line: str, after: Iterable[str], must_be_board: bool) -> bool:
        """Whether a line states the size of the grid in the rows after it."""
        size = stated_size(line)
        if size is None or min(size) < 2:
            return False
        rows = list(islice(filter(None, after), size[0]))
        if len(rows) < size[0]:
            return False
        if line.lstrip().startswith("0"):  # it may be a row itself, if the others are like it
            must_be_board = True
            if rows[0].strip().isdigit() and len(rows[0].strip()) == len(line.strip()):
                return False
        misfits = [width for width in map(row_width, rows) if width != size[1]]
        if misfits == [size[1] - 1]:  # a gap may be the blank
            return self._is_grid(rows)
        return not misfits and (not must_be_board or self._is_grid(rows))

    def _is_meant_as_board(self, number: str) -> bool:
        """Whether a number is a board or a mistyped one."""
        rows, columns = self.puzzle.size or self.puzzle.usual_size
        is_long = len(number) >= min(rows * columns - 1, _FEWEST_BOARD_DIGITS)
        fewest_distinct = max(len(number) - _MOST_REPEATED_DIGITS, _FEWEST_DISTINCT_DIGITS)
        return is_long and len(set(number)) >= fewest_distinct

    def is_count(self, number: str, source: Source, forced: str | None) -> bool:
        if self._is_meant_as_board(number):
            return False
        if forced == "lines":
            return True
        head = self._head(source)
        rows = head[next((n for n, row in enumerate(head) if row), len(head)) :]
        paragraph = list(takewhile(bool, rows))
        second = "".join(paragraph[1:2]).strip()
        is_first_row = second.isalnum() and len(second) == len(number) > 1
        is_size = self._is_size(number, rows[1:], must_be_board=True)
        return not (is_size or is_first_row or self._is_grid(paragraph))

    def _begins_with_boards(self, source: Source) -> bool:
        """Whether the first line or two settle the layout, so that a pipe need not be waited for.

        One line does so if it can't be the first row of a larger grid.
        """
        first = list(map(self.content, source.first_lines(1, self.comment)))
        if all(("/" in row or row.isalnum()) and self.puzzle.is_board(row) for row in first):
            return True
        return all(map(self.puzzle.is_board, source.first_lines(2, self.comment)))

    def has_lines(self, source: Source) -> bool:
        if self._begins_with_boards(source):
            return True
        head = self._head(source)
        rows = [row.strip() for row in head if row]
        in_lines = sum(map(self.puzzle.is_board, rows))
        in_grids = sum(
            len(re.split("[/\n]", grid))
            for _, grid in self._grids(enumerate(head))
            if isinstance(grid, str) and grid not in rows and self.puzzle.is_board(grid)
        )
        if in_lines or in_grids:
            return in_lines > in_grids
        long_word = rf"\w{{{_WIDEST_TYPED_ROW}}}"
        return not all(
            is_row(row) and row_width(row) <= _WIDEST_TYPED_ROW and not re.search(long_word, row)
            for row in rows
        )

    def _height(self, run: list[str]) -> int:
        """The rows that each board takes in a run of adjacent lines."""
        is_whole = len(run) < HEAD_LINES
        width = row_width(run[0])
        second_width = row_width(run[1]) if len(run) > 1 else width
        if second_width != width and self._is_grid(run[:second_width]):
            width = second_width  # the first row has a gap for the blank, or an item's number
        is_square = len(run) == width <= _WIDEST_TYPED_ROW and "/" not in run[0]
        if len(run) == 1 or is_square or (is_whole and self._is_grid(run)):
            return len(run)
        usual = self.puzzle.size[0] if self.puzzle.size else max(width, 1)
        for height in (usual, 1, *_OTHER_HEIGHTS):
            if is_whole and len(run) % height and height != usual:
                continue
            starts = range(0, min(len(run), _TRIED_LINES), height)
            boards = sum(self._is_grid(run[start : start + height]) for start in starts)
            # Half of the pieces must be boards; at an unusual height, more than half.
            if 2 * boards > len(starts) or (2 * boards == len(starts) and height == usual):
                return height
        if width >= _FEWEST_FLAT_TILES:
            return 1
        return usual if len(run) > usual + 1 else len(run)

    def _next_grid(self, run: list[str], height: int) -> int:
        """The rows of a run's first board: fewer than `height` if the next board shows it short."""
        if len(run) <= height or self._is_grid(run[:height]) or self._is_grid(run[height:]):
            return min(len(run), height)
        starts = (n for n in range(1, height) if len(run) >= n + height)
        return next((n for n in starts if self._is_grid(run[n : n + height])), height)

    def _record(self, rows: list[str], height: int, last: list[str]) -> str | Unreadable:
        """The board in some rows, where `height` were expected and `last` were the grid before."""
        text = self._grid_text(rows)
        # Among grids that write their blank, a row that merely ends early has lost a tile.
        if "\n" in text and last and lacks_blank(text) and not lacks_blank("/".join(last)):
            text = text if self.puzzle.is_board("/".join(rows)) else on_one_line(rows)
        # Rows that fall short must not pass for a smaller board, with a tile for its blank.
        if len(rows) < len(last) and row_width(rows[0]) == row_width(last[0]) and lacks_blank(text):
            height = len(last)
        if len(rows) == 1 and not is_row(text) and not self.puzzle.resembles_board(text):
            return text if self.puzzle.is_board(text) else Heading.of(text)
        if len(rows) < height:
            return Unreadable(text, f"this grid has {len(rows)} of its {height} rows")
        return text

    def _pieces(self, all_rows: Iterator[Line]) -> Iterator[_Piece | None]:
        """Each grid or heading, with None for a gap or a size line between two."""
        ahead, height, is_stated = Lookahead(all_rows), 0, False
        last: list[str] = []
        while ahead.fill():
            number, first = ahead.lines[0]
            if not first:
                ahead.drop(1)
                height, is_stated = 0, False
                yield None
                continue
            is_one_number = first.strip().isdigit()
            size = stated_size(first)
            if size and self._is_size(first, ahead.rest(), must_be_board=not is_one_number):
                ahead.drop(1)
                height, last, is_stated = size[0], [], True
                yield None
                continue
            run = ahead.run(2 * height or HEAD_LINES)
            height = height or self._height(run)
            run = run[: 2 * height]  # this grid, and the next
            rows = run[: self._next_grid(run, height)]
            ahead.drop(len(rows))
            record = self._record(rows, height, last)
            is_usual = len(rows) == 1 or SMALLEST_FLAT_SIDE <= len(rows) == row_width(rows[0])
            yield _Piece(number, record, not (is_usual or is_stated or self.puzzle.size))
            if isinstance(record, str) and len(rows) > 1:
                last = rows
            if len(rows) == len(run):
                height = 0

    def _is_out_of_place(self, record: str, beside: list[_Piece | None]) -> bool:
        """Whether a grid is a board only by chance: rows next to it make no board."""
        others = [each.record for each in beside if each and not isinstance(each.record, Heading)]
        has_twin = any(sorted(shown(other)) == sorted(record) for other in others)  # the same tiles
        if has_twin or not others:
            return False
        are_boards = [isinstance(other, str) and self.puzzle.is_board(other) for other in others]
        return not all(are_boards) and self.puzzle.is_board(record)

    def _grids(self, all_rows: Iterator[Line]) -> Iterator[Grid]:
        before = piece = None
        for after in chain(self._pieces(all_rows), [None]):
            if piece:
                record = piece.record
                is_guess = piece.is_shape_guessed and isinstance(record, str)
                if is_guess and self._is_out_of_place(str(record), [before, after]):
                    record = Unreadable(str(record), _out_of_place())
                yield piece.line, record
            before, piece = piece, after

    def grids(self, lines: Iterable[Line], count: int | None) -> Iterator[Grid]:
        return self._grids(self._rows(lines))

    def tile_counts(self) -> list[int]:
        if self.puzzle.size:
            return [self.puzzle.size[0] * self.puzzle.size[1]]
        return [side**2 for side in reversed(range(SMALLEST_FLAT_SIDE, isqrt(MAX_CELLS) + 1))]


LAYOUT = TileLayout
