"""The square's tables: every board of a small shape, and the symmetry classes of the 4x4."""

from __future__ import annotations

from functools import cache, lru_cache

from ..notation import MULTI, SINGLE
from ..table_spec import MAX_ROW_CELLS, BuildOption, TableSpec
from ..tiles.board import Size, TileBoard
from ..tiles.puzzle import MAX_FULL_CELLS, shapes

#: The shape of the judge's problem, and the only one above 10 cells that has a table.
FOUR_BY_FOUR = (4, 4)
#: The default depths hold about a million classes, and the greatest 10 to 20 million.
_DEPTHS = {MULTI: BuildOption("depth", range(9), 7), SINGLE: BuildOption("depth", range(10), 8)}
#: On a line of three or fewer, every shift is by one place one way or the other.
_LONGEST_LINE_OF_ONE_METRIC = 3


@lru_cache(maxsize=64)
def solved_square(rows: int, columns: int) -> TileBoard:
    """The tiles in reading order, from 1."""
    return TileBoard(rows, columns, tuple(range(1, rows * columns + 1)))


@lru_cache(maxsize=2)
def class_table(metric: str) -> TableSpec:
    """The table of the 4x4's symmetry classes that are near the goal."""
    return TableSpec(
        puzzle="square",
        goal=solved_square(*FOUR_BY_FOUR),
        metric=metric,
        kind="classes",
        name="square" if metric == MULTI else f"square-{metric}",
        has_rows=False,
        options=(_DEPTHS[metric],),
    )


@lru_cache(maxsize=64)
def square_table(size: Size, metric: str) -> TableSpec | None:
    """The table of a shape, if it has one."""
    if size == FOUR_BY_FOUR:
        return class_table(metric)
    if max(size) <= _LONGEST_LINE_OF_ONE_METRIC:
        metric = MULTI
    goal, suffix = solved_square(*size), "" if metric == MULTI else f"-{metric}"
    if len(goal.tiles) > MAX_FULL_CELLS:
        return None
    name, has_rows = f"square-{size[0]}x{size[1]}{suffix}", len(goal.tiles) <= MAX_ROW_CELLS
    return TableSpec("square", goal, metric, "full", name, has_rows)


@cache
def square_tables() -> dict[str, TableSpec]:
    """Every table of the square, by its name and with its shape or its metric spelled out."""
    tables = {}
    for rows, columns in (FOUR_BY_FOUR, *shapes(MAX_FULL_CELLS)):
        for metric in (MULTI, SINGLE):
            if table := square_table((rows, columns), metric):
                stem = f"square-{rows}x{columns}"
                tables[table.name] = tables[f"{stem}-{metric}"] = table
                tables.setdefault(stem, table)
    return tables
