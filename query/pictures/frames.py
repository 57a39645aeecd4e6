"""A move list as a series of boards, for either kind of picture."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...data.playback import Playback
from ...data.puzzle import Cell, Puzzle

#: A picture of more cells than this is megabytes that nobody reads, so it skips to the last board.
_MOST_CELLS = 60_000


class Picture(NamedTuple):
    """The board at the start, or after one move."""

    number: int
    move: str
    cells: list[Cell]
    changed: frozenset[int]  # the places in `cells` that the move changed
    mark: str = ""  # what a review says of the move

    @property
    def caption(self) -> str:
        return f"{self.number}. {self.move} {self.mark}".rstrip() if self.number else "start"


def _cells(puzzle: Puzzle[Any], board: Any) -> list[Cell]:
    """A board's cells, moved clear of any coordinates to the left of it."""
    cells = puzzle.cells(board)
    left = min(cell.x for cell in cells)
    return [cell._replace(x=cell.x - left) for cell in cells]


def pictures(played: Playback) -> list[Picture]:
    """The start, and the board after each legal move as it was written."""
    puzzle, board = played.puzzle, played.start
    drawn = [Picture(0, "", _cells(puzzle, board), frozenset())]
    most = _MOST_CELLS // len(drawn[0].cells)
    for number, move in enumerate(played.moves, 1):
        before, board = board, puzzle.apply(board, move)
        if number < most or number == len(played.moves):
            follows_last_drawn = drawn[-1].number == number - 1
            old = drawn[-1].cells if follows_last_drawn else _cells(puzzle, before)
            new = _cells(puzzle, board)
            changed = {place for place, cell in enumerate(new) if cell != old[place]}
            # A tile that takes the place of an equal one has moved too.
            changed.update(path[-1] for path in puzzle.paths(before, move))
            mark = played.marks[number - 1] if played.marks else ""
            drawn.append(Picture(number, played.words[number - 1], new, frozenset(changed), mark))
    return drawn
