"""The tables of the sliding puzzles: one for each shape, class of goal and metric."""

from __future__ import annotations

from functools import cache, lru_cache

from ..notation import METRICS, SINGLE
from ..table_spec import MAX_ROW_CELLS, BuildOption, TableSpec
from ..tiles.board import Size, TileBoard
from ..tiles.puzzle import MAX_FULL_CELLS, shapes
from .frames import stored_goal
from .goals import ordered_goal

#: The most cells that fit in a 64-bit word, four bits each, as the exact searches hold a board.
MAX_EXACT_CELLS = 16
#: The shapes above that for which a table pays.
_LARGE_SHAPES = ((5, 5),)
_LARGE_OPTION = BuildOption("large", (False, True), False)


def _kind(size: Size, metric: str) -> str | None:
    cells = size[0] * size[1]
    if cells <= MAX_FULL_CELLS:
        return "full"
    if cells <= MAX_EXACT_CELLS:
        return "patterns" if metric == SINGLE else "relabelled"
    return "placements" if size in _LARGE_SHAPES and metric == SINGLE else None


def _stem(goal: TileBoard) -> str:
    """`slide-3x3` with the blank's home in a corner, else such as `slide-3x3-r2c2`."""
    row, column = divmod(goal.tiles.index(0), goal.columns)
    where = "" if goal.tiles[-1] == 0 else f"-r{row + 1}c{column + 1}"
    return f"slide-{goal.rows}x{goal.columns}{where}"


@lru_cache(maxsize=256)
def slide_table(goal: TileBoard, metric: str) -> TableSpec | None:
    """The table that answers for a goal, if its shape has one."""
    if goal.size == (2, 2):  # where the blank can't go two cells, so the metrics are one
        metric = SINGLE
    if (kind := _kind(goal.size, metric)) is None:
        return None
    goal = stored_goal(goal)
    name = _stem(goal) if metric == SINGLE else f"{_stem(goal)}-{metric}"
    if metric == SINGLE:
        has_rows = kind == "full" and goal.tiles[-1] == 0
    else:
        has_rows = len(goal.tiles) <= MAX_ROW_CELLS
    options = (_LARGE_OPTION,) if (goal.size, metric) == ((4, 4), SINGLE) else ()
    table = TableSpec("slide", goal, metric, kind, name, has_rows, options)
    if kind != "placements":
        return table
    return table._replace(large=table._replace(name=f"{name}-large", is_built_on_use=False))


@cache
def slide_tables() -> dict[str, TableSpec]:
    """Every sliding table, by its name and by its name with the metric spelled out."""
    tables = {}
    for rows, columns in (*shapes(MAX_EXACT_CELLS), *_LARGE_SHAPES):
        for home in reversed(range(rows * columns)):
            for metric in METRICS:
                if table := slide_table(ordered_goal(rows, columns, home), metric):
                    tables[table.name] = tables[f"{_stem(table.goal)}-{metric}"] = table
                    if table.large:
                        tables[table.large.name] = table.large
    return tables
