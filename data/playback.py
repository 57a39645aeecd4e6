"""A move list played out on a board, as far as it is legal."""

from __future__ import annotations

from typing import Any, NamedTuple

from .errors import IllegalMove
from .notation import Board, Move
from .puzzle import Puzzle


class Playback(NamedTuple):
    """A move list played out, as far as it is legal."""

    puzzle: Puzzle[Any]
    start: Any
    words: list[str]  # all of them, as they were written
    moves: list[Move]  # one for each legal word
    end: Any
    fault: str | None = None  # why the word after those is illegal
    claims_unsolvable: bool = False
    is_readable: bool = True  # whether a list was found at all
    marks: tuple[str, ...] = ()  # what a review says of each move, for a picture

    @property
    def is_finished(self) -> bool:
        """Whether the whole list is legal, and ends where a solution may."""
        return self.fault is None and self.puzzle.is_finished(self.end)

    @property
    def complaint(self) -> str:
        """The fault, with its place in the list."""
        return illegal_reason(len(self.moves) + 1, self.fault) if self.words else str(self.fault)


def illegal_reason(number: int, fault: str | None) -> str:
    """The words for an illegal move, by its place in the list from 1."""
    return f"move {number} is illegal: {fault}"


def play_list(puzzle: Puzzle[Board], board: Board, text: str) -> Playback:
    """What comes of a text that is only a list of moves."""
    words: list[str] = []
    moves, end = [], board
    read, apply = puzzle.notation.read, puzzle.apply
    try:
        words = puzzle.notation.split(board, text)
        for word in words:
            move = read(end, word)
            moves.append(move)
            end = apply(end, move)
    except IllegalMove as error:
        return Playback(puzzle, board, words, moves, end, str(error))
    return Playback(puzzle, board, words, moves, end)
