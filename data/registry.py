"""The only list of the puzzles. Each has a folder in `data` and in `query.solvers`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, cast

from .errors import InvalidInput
from .puzzle import Notify, Puzzle, ignore
from .table_spec import TableSpec
from .wording import option, quoted

PUZZLES = ("slide", "square", "peg")


@cache
def _imported_rules(name: str) -> type[Puzzle[Any]]:
    found: type[Puzzle[Any]] = import_module(f"{__package__}.{name}.rules").RULES
    return found


def rules_class(name: str) -> type[Puzzle[Any]]:
    """The `RULES` in a puzzle's `rules` module, which loads only when it is asked for."""
    if name not in PUZZLES:
        raise InvalidInput(f"no puzzle is called {quoted(name)}; choose {', '.join(PUZZLES)}")
    return _imported_rules(name)


def make_rules(name: str, options: Mapping[str, object], notify: Notify = ignore) -> Puzzle[Any]:
    """A puzzle's rules under the user's options, of which those that are None are unset."""
    rules = rules_class(name)
    given = {keyword: value for keyword, value in options.items() if value is not None}
    for keyword in given:
        if keyword not in rules.options:
            takes = ", ".join(map(option, rules.options))
            raise InvalidInput(f"{option(keyword)} is not an option of {name}, which takes {takes}")
    return cast("Callable[..., Puzzle[Any]]", rules)(notify, **given)


def all_tables() -> Mapping[str, TableSpec]:
    """The tables that the puzzles list, under each name that they have."""
    return {name: table for p in PUZZLES for name, table in rules_class(p).tables().items()}


def _find_table(name: str) -> TableSpec | None:
    """The table of this name. Every name begins with its puzzle's."""
    puzzle = name.partition("-")[0]
    return rules_class(puzzle).table_named(name) if puzzle in PUZZLES else None


def table_named(text: object) -> TableSpec:
    """The table that a user means by a name, in any case and with - or _."""
    table = _find_table(str(text).strip().lower().replace("_", "-"))
    if table is None:
        raise InvalidInput(
            f"no table can be called {quoted(text)}; give a puzzle, a shape that has a table and "
            "perhaps a metric, such as slide-3x4, slide-3x3-multi, square or square-3x3; or a peg "
            "board of up to 33 holes, such as peg-english"
        )
    return table


def stored_table(name: object) -> TableSpec | None:
    """The table that is stored under exactly this name, unless it is a later release's."""
    table = _find_table(str(name))
    return table if table and table.name == name else None
