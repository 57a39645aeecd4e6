"""Provably optimal answers for sliding puzzles, the Rubik square and peg solitaire."""

from ..data.errors import (
    DamagedDatabase,
    InvalidBoard,
    InvalidInput,
    LimitReached,
    MissingTable,
    PuzzlebaseError,
)

TYPE_CHECKING = False  # as `typing` has it, without the cost of importing that
if TYPE_CHECKING:
    from .answer import Answer, Verdict
    from .database import Database
del TYPE_CHECKING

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


def __getattr__(name: str) -> object:
    """Import the classes on first use, so that the command starts with as little as it can."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import database

    return getattr(database, name)


def __dir__() -> list[str]:
    return __all__
