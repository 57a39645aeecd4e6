"""Find a puzzle's solver, sampler and export, in its folder. Each loads on first use."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...data.puzzle import Puzzle
from ...data.registry import make_rules, rules_class
from ..options import ReplyOptions, SearchOptions, divide
from ..settings import Settings
from .solver import Solver

if TYPE_CHECKING:
    from .pools import Sampler


@cache
def _module(folder: str, name: str) -> Any:
    return import_module(f".{folder}.{name}", __package__)


@cache
def import_parts(name: str) -> None:
    """Import a puzzle's rules and solver now, so that a question about it takes no lock."""
    rules_class(name)
    _module(name, "solver")


def solver_for(puzzle: Puzzle[Any], settings: Settings) -> Solver[Any]:
    """A puzzle's `solver.SOLVER`, under these settings."""
    solver: Solver[Any] = _module(puzzle.name, "solver").SOLVER(puzzle, settings)
    return solver


def solver_under(
    name: str, path: Path, options: Mapping[str, Any], **caller: Any
) -> tuple[Solver[Any], dict[str, Any]]:
    """A puzzle's solver under a question's options, and those of them that make its rules.

    `caller` has the `Settings` that are no option.
    """
    search, rules = divide(options, SearchOptions)
    reply, rules = divide(rules, ReplyOptions)
    settings = Settings(path, **caller, **search, **reply)
    return solver_for(make_rules(name, rules, settings.progress.notice), settings), rules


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
