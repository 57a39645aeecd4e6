"""Grids of tiles in text, with size lines and comments."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from ...data.errors import InvalidBoard
from ...data.tiles import Size, TilePuzzle, split_rows
from ...data.values import RECORD_LIMIT
from .layout import HEAD_LINES, Layout, Line
from .source import Source

_LONE_BRACKETS = frozenset(bracket + end for bracket in "[]{}" for end in ("", ",", ";"))


def _width(row: str) -> int:
    """The tiles in a row of a grid."""
    try:
        words = [word for piece in split_rows(row) for word in piece]
    except InvalidBoard:
        return 0
    return len(words[0]) if len(words) == 1 else len(words)


def _stated_size(row: str) -> Size | None:
    """The size that a line such as `3`, `3 4` or `3x4` would state."""
    found = len(row) < 9 and re.fullmatch(
        r"([1-9][0-9]{0,2})(?:(?: +|[xX,])([1-9][0-9]{0,2}))?", row
    )
    return (int(found[1]), int(found[2] or found[1])) if found else None


class TileLayout(Layout):
    """For the sliding puzzles and the square."""

    comment = "#"
    puzzle: TilePuzzle

    def _is_grid(self, rows: Iterable[str]) -> bool:
        return self.puzzle.is_board("/".join(rows))

    def _rows(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Lines without comments. A gap between grids is an empty text."""
        for number, text in lines:
            row = self.content(text)
            if row or not text.strip():
                yield number, "" if row in _LONE_BRACKETS else row

    def _head(self, source: Source) -> list[str]:
        return [row for _, row in self._rows(enumerate(source.head(HEAD_LINES)))]

    def _is_size(self, size: Size | None, after: Iterable[str], must_be_board: bool) -> bool:
        if size is None or min(size) < 2:
            return False
        rows = list(islice(filter(None, after), size[0]))
        fits = len(rows) == size[0] and all(_width(row) == size[1] for row in rows)
        return fits and (not must_be_board or self._is_grid(rows))

    def is_count(self, number: str, source: Source, forced: str | None) -> bool:
        cells = self.puzzle.size[0] * self.puzzle.size[1] if self.puzzle.size else 9
        if len(number) >= min(cells - 1, 6) and len(set(number)) >= max(len(number) - 2, 3):
            return False  # a board, or a mistyped one
        head = self._head(source)
        rows = head[head.index(number) :]
        if forced == "lines":
            return True
        paragraph = list(takewhile(bool, rows))
        is_row = len(paragraph) > 1 and len(paragraph[1]) == len(number) == _width(paragraph[1]) > 1
        is_size = self._is_size(_stated_size(number), rows[1:], must_be_board=True)
        return not (is_size or (is_row and paragraph[1].isalnum()) or self._is_grid(paragraph))

    def has_lines(self, source: Source) -> bool:
        for count in (1, 2):  # these settle most files without waiting for a pipe
            first = [self.content(line) for line in source.first_lines(count, self.comment)]
            is_whole = count == 2 or all("/" in row or row.isalnum() for row in first)
            if is_whole and all(map(self.puzzle.is_board, first)):
                return True
        head = self._head(source)
        rows = list(filter(None, head))
        as_lines = sum(map(self.puzzle.is_board, rows))
        grids = [grid for _, grid in self.grids(enumerate(head), None) if grid not in rows]
        as_grids = sum(grid.count("/") + 1 for grid in grids if self.puzzle.is_board(grid))
        if as_lines or as_grids:
            return as_lines > as_grids
        return not all(self.resembles_board(row * 4) and _width(row) < 6 for row in rows)

    def _height(self, run: list[str], is_whole: bool) -> int:
        """The rows that each board takes in a run of adjacent lines."""
        width = _width(run[0])
        if len(run) == 1 or (is_whole and len(run) == width < 6 and "/" not in run[0]):
            return len(run)
        if is_whole and self._is_grid(run):
            return len(run)
        usual = self.puzzle.size[0] if self.puzzle.size else max(width, 1)
        for height in (usual, 1, *range(2, 9)):
            pieces = [run[start : start + height] for start in range(0, len(run[:120]), height)]
            fits = height in (usual, 1) or not is_whole or len(run) % height == 0
            if fits and 2 * sum(map(self._is_grid, pieces)) >= len(pieces) + (height != usual):
                return height
        if len(run) % usual == 0 or not is_whole:
            return usual if width < 9 else 1
        return len(run) if width < 9 else 1

    def grids(self, lines: Iterable[Line], count: int | None) -> Iterator[Line]:
        source, ahead = self._rows(lines), deque[Line]()
        height = held = 0

        def run_length(limit: int) -> int:
            """The lines before the next gap, or before a size line among longer rows."""
            for length, (_, row) in enumerate(islice(ahead, 1, limit), 1):
                if not row or (row.isdigit() and len(row) < 3 <= len(ahead[0][1])):
                    return length
            return min(len(ahead), limit)

        def take(length: int) -> list[Line]:
            nonlocal held
            taken = [ahead.popleft() for _ in range(length)]
            held -= sum(len(row) for _, row in taken)
            return taken

        while True:
            while len(ahead) < HEAD_LINES and held <= RECORD_LIMIT and (line := next(source, None)):
                ahead.append(line)
                held += len(line[1])
            if not ahead:
                return
            first = ahead[0][1]
            size = _stated_size(first)
            after = (row for _, row in islice(ahead, 1, None))
            if not first or self._is_size(size, after, must_be_board=not first.isdigit()):
                take(1)
                height = size[0] if size else 0
                continue
            if not height:
                run = [row for _, row in islice(ahead, run_length(HEAD_LINES))]
                height = self._height(run, is_whole=len(run) < HEAD_LINES)
            rows = take(run_length(height))
            yield rows[0][0], "/".join(row for _, row in rows)

    def resembles_board(self, text: str) -> bool:
        digits = sum(map(str.isdigit, text))
        return digits >= 4 and digits > sum(map(str.isalpha, text))

    def tile_counts(self) -> list[int]:
        return [self.puzzle.size[0] * self.puzzle.size[1]] if self.puzzle.size else [16, 9]
