"""Parquet, through PyArrow. A board is text, a list, rows, a tensor, or a column a tile."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from ...data.errors import InvalidInput
from ...data.puzzle import Puzzle
from ...data.wording import quoted
from .arrow import ArrowColumn
from .block import Block, BoardColumns, Column, InnerColumn, table_block
from .parquet_parts import DataSet
from .plan import Plan, find_named


def _columns(batch: Any, name: str) -> list[Column]:
    named = zip(batch.schema.names, batch.columns, strict=True)
    return [ArrowColumn(array, f"{name}: column {quoted(title)}") for title, array in named]


def sample(data: DataSet, name: str, count: int) -> list[list[object]]:
    """The values in the first few rows. A column that Python can't hold is all None."""
    batch = next(data.batches(), None)
    if batch is None:
        return []
    rows, columns = min(count, len(batch)), []
    for column in _columns(batch.slice(0, rows), name):
        try:
            columns.append(column.values)
        except InvalidInput:
            columns.append([None] * rows)
    return list(map(list, zip(*columns, strict=True)))


def _board_column(array: Any, plan: Plan) -> Column:
    """The column, or the values inside it that the plan's path leads to."""
    place = f"{plan.name}: the board's column"
    for depth, key in enumerate(plan.board_path):
        if not pa.types.is_struct(array.type):  # but lists, which go row by row
            return InnerColumn(ArrowColumn(array, place), plan.board_path[depth:])
        if (number := find_named([field.name for field in array.type], key)) is None:
            raise InvalidInput(f"{plan.name} has no field {quoted(plan.board_names[0])}")
        array = array.flatten()[number]
    return ArrowColumn(array, place)


def read(data: DataSet, plan: Plan, puzzle: Puzzle[Any]) -> Iterator[Block]:
    """The blocks of a data set."""
    done = 0
    for batch in data.batches():
        columns = [_board_column(batch.column(number), plan) for number in plan.board_columns]
        boards, rows = BoardColumns(columns, len(batch)), range(done, done + len(batch))
        yield table_block(plan, puzzle, rows, boards, _columns(batch, plan.name))
        done = rows.stop
