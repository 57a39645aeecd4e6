"""The interface of a notation. It only reads and writes moves; the rules decide what they do."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

Board = TypeVar("Board")
#: A move means nothing outside its puzzle's folders. It can be compared and hashed.
Move: TypeAlias = Any

#: The two ways to count moves. `Puzzle.metric` is one of them.
SINGLE, MULTI = METRICS = ("single", "multi")
#: In place of a notation: grade each list in the one that gives it the best verdict.
AUTO = "auto"
#: In place of a move list: the board has no solution.
NO_SOLUTION = "-1"

#: A pattern for a word that is no move. It stays in the list, so that `read` can refuse it.
OTHER_WORD = r'[^\s,;|/\[\](){}"]+'
#: A pattern for an arrow, in ASCII or not, where it only stands between two things.
ARROW = "(?:[-=]{0,3}>|[\u2190-\u21ff\u2794\u27a1\u27f6\u2b05-\u2b07])"
#: A pair of single quotes. One that follows a word or a closing bracket opens none: it is a prime.
_QUOTED = r"(?<![\w')\]}])'([^'\n]*+)'(?![\w'])"


class Notation(ABC, Generic[Board]):
    """One way to spell moves, under one metric."""

    #: Whether a move is named by the piece that it moves, so that its name depends on the position.
    names_pieces: ClassVar[bool] = False
    #: A pattern for one move, by which a list is found in prose. Bare numbers need none.
    move_pattern: ClassVar[str | None] = None
    #: Whether bare numbers can make up a list.
    reads_numbers: ClassVar[bool] = False

    def __init__(self, metric: str) -> None:
        self.metric = metric

    @classmethod
    def rephrased(cls, text: str) -> str:
        """Prose in which phrases such as `right twice` are made into moves that `split` reads."""
        return text

    @abstractmethod
    def split(self, board: Board, text: str) -> list[str]:
        """The words of a move list, one for each move as it was written."""

    @abstractmethod
    def read(self, board: Board, word: str) -> Move:
        """The move that a word names, in either metric; or raise `IllegalMove` with the reason."""

    @abstractmethod
    def write(self, board: Board, move: Move) -> str:
        """The name of a legal move."""

    def respelled(self, board: Board, word: str) -> str:
        """A word of `split` as `write` spells it, legal or not. Only the board's shape is used."""
        return word


def without_quotes(text: str) -> str:
    """The text with `"` for each paired `'`, so that any `'` that remains is a prime."""
    return re.sub(_QUOTED, r'"\1"', text) if "'" in text else text


def any_move(notations: Iterable[type[Notation[Any]]]) -> str:
    """A pattern for one move in any of some notations."""
    return "|".join(dict.fromkeys(each.move_pattern for each in notations if each.move_pattern))


def whole_words(move_pattern: str) -> str:
    """A pattern for a word that is nothing but moves, as `DRD` is and `Result` is not."""
    return rf"(?<!\w)(?:{move_pattern})++(?!\w)"
