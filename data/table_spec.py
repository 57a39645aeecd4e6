"""What identifies a table. Each puzzle makes its own specs, and nothing takes a name apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

#: The largest square, or sliding board in `multi`, with SQL rows. At 10 cells they pass 100 MB.
MAX_ROW_CELLS = 9


class BuildOption(NamedTuple):
    """A parameter that the user may choose when a table is built."""

    name: str
    choices: Sequence[Any]
    default: Any


class TableSpec(NamedTuple):
    """One table: of a puzzle, a shape and class of goal, and a metric."""

    puzzle: str
    goal: Any  # a hashable board that stands for its class. Only its own puzzle looks inside.
    metric: str
    kind: str  # the module of `builder.recipes` that makes it
    name: str
    has_rows: bool  # whether plain SQL rows repeat it
    options: tuple[BuildOption, ...] = ()
    is_built_on_use: bool = True  # or only on request, and until then its boards are searched
    large: TableSpec | None = None  # a stronger table, which `build --large` stores beside this one

    @property
    def sql_name(self) -> str | None:
        """The name of its plain SQL rows, if it has them."""
        return self.name.replace("-", "_") if self.has_rows else None

    def option(self, name: str) -> BuildOption | None:
        """Its build option of this name, if it has one."""
        return next((found for found in self.options if found.name == name), None)
