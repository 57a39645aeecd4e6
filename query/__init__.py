"""Provably optimal answers for sliding puzzles, the Rubik square and peg solitaire."""

from ..data.errors import (
    DamagedDatabase,
    InvalidBoard,
    InvalidInput,
    LimitReached,
    MissingTable,
    PuzzlebaseError,
)
from .answer import Answer, Verdict
from .database import Database

__all__ = [
    "Answer",
    "DamagedDatabase",
    "Database",
    "InvalidBoard",
    "InvalidInput",
    "LimitReached",
    "MissingTable",
    "PuzzlebaseError",
    "Verdict",
]
