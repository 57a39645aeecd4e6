"""Cut the drawn boards out of a reply, and read them as a path."""

from __future__ import annotations

import copy
import re
from collections import Counter
from functools import cache
from itertools import groupby, islice
from typing import Generic

from ....data.errors import InvalidBoard
from ....data.notation import ARROW, Board
from ....data.puzzle import Puzzle, ignore
from ....data.text.clean import is_rule, labels_goal, with_plain_bars
from .markup import BOARD

#: What a drawing may hold: anything but control characters and words, except for rows of pegs,
#: tiles that are capitals, and the blank's names.
_DRAWN = r"[^A-Za-z\x01-\x07]|(?<![A-Za-z])(?:[xo]++|[A-Z]++|b|None|null)(?![A-Za-z])"
_ROW_END = rf"([\n:=]|{ARROW})"
_CELL = r"[^\s,;/|\[\](){}\"]+"


class Drawings(Generic[Board]):
    """The boards of a text that are the size of the start. `rest` has `BOARD` in their place."""

    def __init__(self, puzzle: Puzzle[Board], start: Board, text: str) -> None:
        self._puzzle, self._start = copy.copy(puzzle), start
        self._puzzle.notify = ignore
        rows = Counter(cell.y for cell in puzzle.cells(start) if cell.kind != "axis")
        self._row_lengths, self._size = list(rows.values()), rows.total()
        self._longest = len(puzzle.format(start))
        self._parsed = cache(self._parse)
        self._drawn: list[str] = []
        rest = re.sub(f"(?:{_DRAWN})++", self._cut, with_plain_bars(text))
        self.rest = re.sub(rf"{BOARD}[\s|v]*+(?:{ARROW}\s*+)?(?={BOARD})", f"{BOARD}\n", rest)

    def _parse(self, text: str) -> Board | None:
        try:
            board = self._puzzle.parse(text)
        except InvalidBoard:
            return None
        return board if len(self._puzzle.contents(board)) == self._size else None

    def _cut(self, block: re.Match[str]) -> str:
        """A stretch without words, with `BOARD` for each of its boards."""
        if len(block[0]) < self._size:
            return block[0]
        pieces = re.split(_ROW_END, block[0])
        cells = {n: re.findall(_CELL, pieces[n]) for n in range(0, len(pieces), 2)}
        rows = [n for n in cells if cells[n] and not is_rule(pieces[n])]
        place = 0
        while place < len(rows):
            used = rows[place : place + len(self._row_lengths)]
            if boards := self._on_one_line(pieces[used[0]], cells[used[0]]):
                used = used[:1]
            else:
                boards = self._grid([pieces[n] for n in used], [cells[n] for n in used])
            if boards:
                self._drawn += boards
                pieces[used[0] : used[-1] + 1] = [BOARD] + [""] * (used[-1] - used[0])
            place += len(used) if boards else 1
        return "".join(pieces)

    def _on_one_line(self, line: str, cells: list[str]) -> list[str]:
        """The boards that make up a line. They must be valid, or the line may be a move list."""
        length = sum(map(len, cells))
        if length < self._size:
            return []
        if length <= self._longest and self._parsed(line):
            return [line]
        bare = re.findall(_CELL, line.rstrip().removesuffix("."))  # which may be a full stop
        for units in (cells, "".join(cells), bare, "".join(bare)):
            if units and len(units) % self._size == 0:
                each = iter(units)
                boards = [
                    "/".join(" ".join(islice(each, length)) for length in self._row_lengths)
                    for _ in range(len(units) // self._size)
                ]
                if all(map(self._parsed, boards)):
                    return boards
        return []

    def _grid(self, lines: list[str], cells: list[list[str]]) -> list[str]:
        """The board that has these lines as its rows, as a list of one; or none."""
        text, flat = "\n".join(lines), [cell for row in cells for cell in row]
        # A grid of mostly distinct tiles is a drawing even if it is wrong, as models' often are.
        tiles = set(filter(str.isdigit, flat))
        if list(map(len, cells)) == self._row_lengths and 2 * len(tiles) > self._size:
            return [text]
        # The blank may be drawn as a gap, so a row may be one cell short.
        lengths = zip(cells, self._row_lengths, strict=False)
        is_full = all(len("".join(row)) >= length - 1 for row, length in lengths)
        return [text] if is_full and len(lines) > 1 and self._parsed(text) else []

    def path(self, has_prose: bool) -> list[Board] | None:
        """The boards after the start. None if one is invalid, or they only repeat the question."""
        puzzle, boards = self._puzzle, []
        for text in self._drawn:
            if (board := self._parsed(text)) is None:
                return None
            boards.append(board)
        path = [board for board, _ in groupby(boards)]  # a board that is shown twice is no move
        has_start = bool(path) and puzzle.contents(path[0]) == puzzle.contents(self._start)
        path = path[has_start:]
        if path and labels_goal(self.rest) and puzzle.is_finished(path[0]) and path[0] in path[1:]:
            path = path[1:]  # the goal was stated first, and then perhaps the start again
            path = path[puzzle.contents(path[0]) == puzzle.contents(self._start) :]
        elif len(path) == 1 and (labels_goal(self.rest) or (has_prose and not has_start)):
            return None
        is_solved_start = has_start and puzzle.is_finished(self._start) and not has_prose
        return path if path or is_solved_start else None
