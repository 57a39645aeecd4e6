"""Find the boards in a reply, in any form that the puzzle reads."""

from __future__ import annotations

import copy
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Generic

from ....data.errors import InvalidBoard
from ....data.notation import ARROW, Board
from ....data.puzzle import Puzzle, ignore
from ....data.text.clean import is_fence, is_rule, item_number_length, with_plain_bars
from .english import COUNTED

#: Words that belong to a board: rows of pegs, the blank's names, and NumPy's wrapping.
_BOARD_WORD = r"(?:[xo]+|none|null|nan|blank|empty|np|array|tensor|u?int[0-9]+)\b(?! ?[:=])"
#: Any other word ends a board, and takes its own number with it: `Step 2:`, `cost=3`, `3 moves`.
_WORD = (
    rf"(?i)\b(?:[0-9]{{1,4}} (?={COUNTED}))?(?!{_BOARD_WORD})(?:[a-z]{{2}}\w*|[a-z](?= ?[:=]))"
    r"(?:[ #]{1,2}[0-9]{1,4}(?= ?[:)\n]))?[*\"']{0,2}"
    r"(?: ?[:=]\*{0,2}(?: ?[0-9]{1,5}(?:\.[0-9]+)?(?![0-9 ,/|]*[0-9_]))?|[.!]+)?"
)
#: A line of these holds no cell. The `v` is the head of an arrow.
_NO_CELLS = " \t[](){},;:|\"'`>vV"
_ITEM = r"[^\s,;/|\[\](){}\"'`]+"


def contents(puzzle: Puzzle[Board], board: Board) -> list[tuple[str, str]]:
    """What each cell holds. A path's boards are compared by this, since they may omit the shape."""
    return [(cell.kind, cell.label) for cell in puzzle.cells(board) if cell.kind != "axis"]


class BoardFinder(Generic[Board]):
    """Finds boards with as many cells as the start."""

    def __init__(self, puzzle: Puzzle[Board], start: Board, move_pattern: str) -> None:
        self._puzzle = copy.copy(puzzle)
        self._puzzle.notify = ignore
        rows = Counter(cell.y for cell in puzzle.cells(start) if cell.kind != "axis")
        self._row_lengths, self._cells = list(rows.values()), rows.total()
        # A letter such as D is a move only if the text is no board with it.
        self._dividers = (_WORD, move_pattern)

    def take_out(self, text: str) -> tuple[list[Board], str]:
        """The boards of a text, in order, and the text without them."""
        boards: list[Board] = []
        lines = []
        for line in text.split("\n"):  # a board on one line may have letters, or a label of its own
            board = self._parsed(line) if re.search(_WORD, line) else None
            lines.append(line if board is None else self._puzzle.format(board))
        return boards, self._take_out("\n".join(lines), self._dividers, boards)

    def _take_out(self, text: str, dividers: Sequence[str], boards: list[Board]) -> str:
        if not dividers:
            return text
        pieces, end = [], 0
        for divider in re.finditer(f"{dividers[0]}|\\Z", text):
            block, end = text[end : divider.start()], divider.end()
            found = self._boards_of(block)
            boards += found
            pieces += ["\n" if found else self._take_out(block, dividers[1:], boards), divider[0]]
        return "".join(pieces)

    def _parsed(self, text: str) -> Board | None:
        if len(text) < self._cells:
            return None
        try:
            board = self._puzzle.parse(text)
        except InvalidBoard:
            return None
        return board if len(contents(self._puzzle, board)) == self._cells else None

    def _boards_of(self, block: str) -> list[Board]:
        """The boards that make up all of a block of cells; or none."""
        if len(block.strip()) < self._cells:
            return []
        for cut in self._cuts(block):
            boards = []
            for text in cut:
                if (board := self._parsed(text)) is None:
                    break
                boards.append(board)
            else:
                return boards
        return []

    def _cuts(self, block: str) -> Iterator[Iterator[str]]:
        """Each way to cut a block into texts of equal size: by its lines, and then by its items."""
        rows = len(self._row_lengths)
        for lines in _line_choices(block):
            items = re.findall(_ITEM, " ".join(lines))
            for units, size, between in (
                (lines, 1, ""),
                (lines, rows, "\n"),
                (items, 1, ""),
                (items, rows, "/"),
                (items, self._cells, " "),
            ):
                if units and len(units) % size == 0:
                    yield map(between.join, _groups(units, size))
            # A flat list does not show a shape such as 2x3, so it is given the start's.
            for cells in (items, "".join(items)):
                if cells and len(cells) % self._cells == 0:
                    yield map(self._in_rows, _groups(cells, self._cells))

    def _in_rows(self, cells: Sequence[str]) -> str:
        each = iter(cells)
        return "/".join(" ".join(islice(each, length)) for length in self._row_lengths)


def _groups(units: Sequence[str], size: int) -> Iterator[Sequence[str]]:
    return (units[start : start + size] for start in range(0, len(units), size))


def _without_item_number(line: str) -> str:
    length = item_number_length(line)
    return line[length:] if len(line[:length].strip()) <= len("(999)") else line


def _line_choices(block: str) -> Iterator[list[str]]:
    """A block's lines of cells; then the same without a count, or a full stop, at either end."""
    lines = [
        _without_item_number(line)
        for line in re.sub(ARROW, "\n", with_plain_bars(block)).split("\n")
        if line.strip(_NO_CELLS) and not is_rule(line) and not is_fence(line)
    ]
    lines = [line for line in lines if line.strip()]
    if lines:
        yield lines
        if all(line.startswith(("- ", "* ")) for line in lines):
            yield [line[len("- ") :] for line in lines]
        if re.fullmatch(r" *[0-9]{1,3} *", lines[0]):
            yield lines[1:]
        if re.fullmatch(r" *[0-9]{1,3} *", lines[-1]):
            yield lines[:-1]
        if lines[-1].endswith("."):
            yield [*lines[:-1], lines[-1][:-1]]
