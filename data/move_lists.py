"""Move lists as people write them: take the decoration off, and play what is left."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .errors import IllegalMove
from .notation import Board, Move
from .puzzle import Puzzle
from .text.values import narrow

#: Replies that claim that a board has no solution.
_NO_SOLUTION = ("unsolvable", "impossible", "no solution", "-1")
_APOSTROPHES = str.maketrans("\u2018\u2019\u2032\u2212\u2013", "'" * 3 + "--", "\ufe0f")

# Patterns stay text: `re` compiles each on first use.
# The name of a language after an opening fence is in lower case. Anything else there is a move.
_FENCE = r"\A\s*(?:```|~~~)[a-z][a-z+]{0,20}[ \t]*\r?\n(?=\s*[^\s`~])"
_EMPHASIS = r"`+|~~~|\*\*"
_HEADING = r"(?i)^(?:final )?(?:answer|moves|solution) ?[:=]"
_BULLET = r"(?m)^[ \t]{0,8}[-*+\u2022\u2023\u25e6][ \t]+"
# An item's number has its item on the same line. At the end of a line it is a move and a full stop.
_ITEM_NUMBER = r"(?i)(?<![^\s;])(?:step |move |\()?([0-9]{1,6})[.):](?![0-9]|[ \t\r]{0,8}(?:\n|$))"
_FULL_STOP = r"[.!\u3002](?![\w.])"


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


def move_text(moves: object) -> str:
    """A move list as plain text, whether it came as text, as bytes or as a sequence of moves."""
    if isinstance(moves, bytes):
        moves = moves.decode("utf-8", "replace")
    if isinstance(moves, Iterable) and not isinstance(moves, str):
        moves = " ".join(map(str, moves))
    text = "" if moves is None else str(moves)
    return text if text.isascii() else narrow(text.translate(_APOSTROPHES))


def _without_numbering(text: str) -> str:
    """The items of `1. U 2. L`. Numbers are labels only if they count up, each before an item."""
    before, *pieces = re.split(_ITEM_NUMBER, text)
    numbers, items = list(map(int, pieces[0::2])), pieces[1::2]
    if before.strip() or not items or numbers[0] > 1:
        return text
    counts_up = numbers == list(range(numbers[0], numbers[0] + len(items)))
    return (
        "\n".join(items) if counts_up and all(item.strip(" \t\r\n,;") for item in items) else text
    )


def undecorated(text: str) -> str:
    """The text without its code fence, heading, bullets, numbering and full stops."""
    if text.replace(" ", "").isalnum():
        return text
    text = re.sub(_EMPHASIS, " ", re.sub(_FENCE, "", text)).strip()
    text = re.sub(_BULLET, "", re.sub(_HEADING, "", text))
    return re.sub(_FULL_STOP, " ", _without_numbering(text))


def play(puzzle: Puzzle[Board], board: Board, written: object) -> Playback:
    """What comes of a move list, given as text or as a sequence of moves."""
    text = undecorated(move_text(written))
    if " ".join(text.split()).strip(" [](){}\"'").casefold() in _NO_SOLUTION:
        return Playback(puzzle, board, [], [], board, claims_unsolvable=True)
    words: list[str] = []
    moves, end = [], board
    try:
        words = puzzle.notation.split(board, text)
        for word in words:
            moves.append(puzzle.notation.read(end, word))
            end = puzzle.apply(end, moves[-1])
    except IllegalMove as error:
        return Playback(puzzle, board, words, moves, end, str(error))
    return Playback(puzzle, board, words, moves, end)


def other_readings(puzzle: Puzzle[Board], board: Board, text: str) -> Iterator[Playback]:
    """What comes of a list in each other notation in which all of it is legal."""
    for name in puzzle.notations:
        if name != puzzle.notation_name:
            played = play(puzzle.in_notation(name), board, text)
            if played.fault is None and played.moves:
                yield played
