"""A move list played out on a board, as far as it is legal."""

from __future__ import annotations

from typing import Any, NamedTuple

from .errors import IllegalMove
from .notation import Board, Move
from .puzzle import Puzzle

#: How the fault begins of a reply that has no answer at all.
NO_LIST = "no list of moves was found"


class Span(NamedTuple):
    """A reply's answer, still unread: a list's text or a path of boards; or why it has none."""

    text: str = ""  # which is `NO_SOLUTION` for that claim
    boards: list[Any] | None = None  # after the start
    fault: str | None = None


class Playback(NamedTuple):
    """A move list played out, as far as it is legal."""

    puzzle: Puzzle[Any]
    start: Any
    words: list[str]  # all of them, as they were written
    moves: list[Move]  # one for each legal word
    end: Any
    fault: str | None = None  # why the word after those is illegal
    claims_unsolvable: bool = False
    is_readable: bool = True  # whether the reply has one answer
    marks: tuple[str, ...] = ()  # what a review says of each move, for a picture

    @property
    def is_finished(self) -> bool:
        """Whether the whole list is legal, and ends where a solution may."""
        return self.fault is None and self.puzzle.is_finished(self.end)

    @property
    def complaint(self) -> str:
        """The fault, with its place in the list."""
        return illegal_reason(len(self.moves) + 1, self.fault) if self.words else str(self.fault)

    @property
    def spelled(self) -> tuple[str, ...]:
        """Every word in the notation's own spelling. One that names no move stays as it is."""
        unplayed = self.words[len(self.moves) :]
        names = {word: self.puzzle.notation.respelled(self.start, word) for word in set(unplayed)}
        return (*self.puzzle.write_line(self.start, self.moves), *map(names.__getitem__, unplayed))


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
