"""The interface that every puzzle fills in. Hints, checks, batches and pictures use only this."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from .errors import InvalidBoard, counted

Board = TypeVar("Board")
Notify = Callable[[str], None]


def ignore(notice: str) -> None:
    """Drop a notice: the library prints nothing unless asked."""


class Cell(NamedTuple):
    """One place of a board, as a picture needs it."""

    x: float
    y: int
    kind: str  # "tile", "blank", "peg" or "hole"
    label: str = ""
    home: bool = False  # whether this is where the goal wants it


class Puzzle(ABC, Generic[Board]):
    """One puzzle's rules and notation, under the user's options. A move is an opaque integer."""

    name: ClassVar[str]
    #: `tiles` or `pegs`, which decides how boards are laid out in a text.
    pieces: ClassVar[str]
    #: The options that the constructor takes.
    options: ClassVar[tuple[str, ...]] = ()
    #: The option that a table may give row by row, in a column of this name.
    row_option: ClassVar[str | None] = None
    #: The fields that `facts` adds to an answer.
    fact_names: ClassVar[tuple[str, ...]] = ()
    #: The fields that make up a record of the plain format.
    headline: ClassVar[tuple[str, ...]] = ("distance",)
    #: What `cost` counts.
    cost_unit: ClassVar[str] = "move"
    #: The verdict on a finished line that costs more than the best one.
    worse_verdict: ClassVar[str] = "longer"

    def __init__(self, notify: Notify = ignore) -> None:
        self.notify = notify

    @abstractmethod
    def parse(self, value: object) -> Board:
        """Read a board from text or nested sequences, or raise `InvalidBoard`."""

    def mend(self, text: str) -> str | None:
        """The board that a spreadsheet turned into this text, if there is one."""
        return None

    @abstractmethod
    def format(self, board: Board) -> str:
        """Write a board on one line, so that `parse` gives it back."""

    @abstractmethod
    def moves(self, board: Board) -> Iterable[int]:
        """Every legal move, in a fixed order."""

    @abstractmethod
    def apply(self, board: Board, move: int) -> Board:
        """The board after a legal move."""

    @abstractmethod
    def write_move(self, board: Board, move: int) -> str:
        """The name of a legal move."""

    @abstractmethod
    def split_moves(self, text: str) -> list[str]:
        """Cut a move list into words. Text that is no move stays, for `read_move` to refuse."""

    @abstractmethod
    def read_move(self, board: Board, word: str) -> int:
        """The move that a word names, or raise `IllegalMove` with the reason."""

    @abstractmethod
    def is_finished(self, board: Board) -> bool:
        """Whether a solution may end on this board."""

    @abstractmethod
    def cells(self, board: Board) -> list[Cell]:
        """The board's places, in reading order."""

    def cost(self, board: Board, length: int) -> int:
        """What an optimal line makes least, for a line of `length` moves from `board`."""
        return length

    def describe(self, board: Board, length: int) -> str:
        """A line of `length` moves from `board`, in a few words."""
        return counted(length, "move")

    def facts(self, board: Board, distance: int | None) -> dict[str, Any]:
        """The answer's fields that only this puzzle has."""
        return {}

    def advice(self, board: Board) -> str | None:
        """What the user may have meant, where a board is unsolvable."""
        return None

    def other_readings(self) -> list[tuple[str, Puzzle[Board]]]:
        """Notations that are often confused with this one, each with the option that selects it."""
        return []

    def is_board(self, value: object) -> bool:
        """Whether `parse` takes a value. Asking gives no notice."""
        silent = copy.copy(self)
        silent.notify = ignore
        try:
            silent.parse(value)
        except InvalidBoard:
            return False
        return True

    def write_line(self, board: Board, moves: Iterable[int]) -> tuple[str, ...]:
        """The names of moves played one after another."""
        names = []
        for move in moves:
            names.append(self.write_move(board, move))
            board = self.apply(board, move)
        return tuple(names)
