"""Find a puzzle's own parts of `query`, in its folder. Each loads only when it is asked for."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ...data.puzzle import Puzzle
from ...data.registry import rules_class
from ..settings import Settings
from .solver import Solver

if TYPE_CHECKING:
    from ..sampling.pools import Sampler


@cache
def _module(folder: str, name: str) -> Any:
    return import_module(f"..{folder}.{name}", __package__)


@cache
def import_parts(name: str) -> None:
    """Import a puzzle's rules and solver now, so that a question about it takes no lock."""
    rules_class(name)
    _module(name, "solver")


def solver_for(puzzle: Puzzle[Any], settings: Settings) -> Solver[Any]:
    """A puzzle's `solver.SOLVER`, under these settings."""
    solver: Solver[Any] = _module(puzzle.name, "solver").SOLVER(puzzle, settings)
    return solver


def arrays_for(puzzle: Puzzle[Any]) -> Any:
    """The module `arrays` of a puzzle whose lines have a leftover."""
    return _module(puzzle.name, "arrays")


def sampler_for(solver: Solver[Any], shape: str | None, judge: bool) -> Sampler[Any]:
    """A puzzle's `sampler.SAMPLER`: for boards of a shape, and fit for the puzzle's judge."""
    sampler: Sampler[Any] = _module(solver.puzzle.name, "sampler").SAMPLER(solver, shape, judge)
    return sampler


def exporter_for(puzzle: Puzzle[Any]) -> Any:
    """A puzzle's module `export`."""
    return _module(puzzle.name, "export")
