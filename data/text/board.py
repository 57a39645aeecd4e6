"""The one way in for a board that a user gives as a value: an argument, a cell or a list."""

from __future__ import annotations

import re
from typing import Any

from ..errors import InvalidBoard
from ..notation import Board
from ..puzzle import Puzzle
from ..wording import for_several_boards, option, quoted
from .clean import is_fence, labels_goal, without_labels
from .values import RECORD_LIMIT, narrow

#: The first is too short for a board in letters, and one has a letter that nobody takes for a peg.
_WORDS = r"(?i)(?=.*[c-np-wyz])(?=.*[a-z]{3})[a-z]{1,8}(?: [a-z]{1,12})*+[.!]?"
#: A second board is looked for after a first of up to this many rows, which is a 20x20.
_MOST_ROWS = 20


def read_board(puzzle: Puzzle[Board], value: object) -> Board:
    """The board in a value. A grid may have a size line and headings above, and words below."""
    if not isinstance(value, str) or "\n" not in value.strip() or len(value) > RECORD_LIMIT:
        return puzzle.parse(value)
    try:
        return puzzle.parse(puzzle.without_size_line(value))
    except InvalidBoard:
        if labels_goal(value):
            raise
    # Only now may a line be passed over, since a row of letters looks like a heading.
    lines = [line.rstrip("\r") for line in narrow(value).split("\n")]
    first = next((n for n, line in enumerate(lines) if not _is_above_grid(puzzle, line)), 0)
    end = len(lines)
    while end > first + 1 and (_is_margin(lines[end - 1]) or is_words(puzzle, lines[end - 1])):
        end -= 1
    grid = puzzle.without_size_line("\n".join(lines[first:end]))
    if not puzzle.is_board(grid) and _has_second_board(puzzle, lines[first:end]):
        raise InvalidBoard(second_board(puzzle))
    board = puzzle.parse(grid)
    for number, line in enumerate(lines[end:], end + 1):
        if not _is_margin(line):
            puzzle.notify(passed_over(f"line {number}", line))
    return board


def _is_margin(line: str) -> bool:
    return not line.strip() or is_fence(line)


def _is_above_grid(puzzle: Puzzle[Any], line: str) -> bool:
    """Whether a line is a heading, a lone label, or the count of a text with one board."""
    is_count = line.strip() == "1" and not puzzle.is_board(line)
    is_label = not (without_labels(line).strip() or puzzle.resembles_board(line))
    return _is_margin(line) or is_count or is_label or puzzle.is_heading(line)


def _has_second_board(puzzle: Puzzle[Any], lines: list[str]) -> bool:
    """Whether some lines begin with two boards of the same height."""
    rows = [line for line in lines if line.strip() and not _is_above_grid(puzzle, line)]
    return any(
        len(rows) % height == 0
        and all(_is_whole(puzzle, rows[top : top + height]) for top in (0, height))
        for height in range(1, min(len(rows) // 2, _MOST_ROWS) + 1)
    )


def _is_whole(puzzle: Puzzle[Any], rows: list[str]) -> bool:
    """Whether some lines are a board that can't be part of a taller one, as rows of pegs can."""
    return puzzle.is_board("\n".join(rows)) and not puzzle.is_board("\n".join(rows + rows))


def is_words(puzzle: Puzzle[Any], line: str) -> bool:
    """Whether a line is words alone, as `END OF FILE` is, and can't be a mistyped board."""
    if not re.fullmatch(_WORDS, line.strip()):
        return False
    is_meant = any(map(puzzle.resembles_board, (line.lower(), line.upper())))
    return not (is_meant or puzzle.is_board(line))


def passed_over(place: str, line: str) -> str:
    """The notice for words after the one board of a question."""
    return f"{place} is not a board, so it is passed over: {quoted(line)}"


def second_board(puzzle: Puzzle[Any]) -> str:
    """What to say of a second board, where one was expected."""
    as_goal = f", or if it is the goal give it with {option('goal')}"
    remedy = for_several_boards() + (as_goal if "goal" in puzzle.options else "")
    return f"more follows the first board; {remedy}"
