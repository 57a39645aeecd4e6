"""Provably optimal answers for sliding puzzles, the Rubik square and peg solitaire."""

from importlib import import_module

from ..data.errors import (
    DamagedDatabase,
    InvalidBoard,
    InvalidInput,
    LimitReached,
    MissingTable,
    PuzzlebaseError,
)

__all__ = [
    "Answer",
    "Audit",
    "DamagedDatabase",
    "Database",
    "InvalidBoard",
    "InvalidInput",
    "LimitReached",
    "MissingTable",
    "PuzzlebaseError",
    "Review",
    "Verdict",
]

TYPE_CHECKING = False  # as `typing` has it, without the cost of importing that
if TYPE_CHECKING:
    from .answer import Answer
    from .audit import Audit
    from .database import Database
    from .grading.steps import Review
    from .grading.verdict import Verdict
else:  # a type checker that saw `__getattr__` would accept any name

    def __getattr__(name):
        """Import the classes on first use, so that the command has Ctrl-C in hand at once."""
        modules = {"Review": "grading.steps", "Verdict": "grading.verdict"}
        module = modules.get(name, name.lower())
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{module}"), name)

    def __dir__():
        return __all__


del TYPE_CHECKING
