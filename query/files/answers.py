"""Answers as columns: what the labeller makes of a block of boards, and what a writer takes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...data.runtime.arrays import Array


class Categorical(NamedTuple):
    """A column of few values. Row `n` has `values[codes[n]]`."""

    values: tuple[Any, ...]
    codes: Array

    @classmethod
    def of(cls, values: Sequence[Hashable]) -> Categorical:
        """The column of any values."""
        code_of = {value: code for code, value in enumerate(dict.fromkeys(values))}
        return cls(tuple(code_of), np.fromiter(map(code_of.get, values), np.intp, len(values)))

    @classmethod
    def of_numbers(cls, numbers: Array) -> Categorical:
        """The column of some whole numbers, in which one below 0 is None."""
        values, codes = np.unique(numbers, return_inverse=True)
        return cls(tuple(None if value < 0 else value for value in values.tolist()), codes)

    def part(self, rows: slice | Array) -> Categorical:
        return self._replace(codes=self.codes[rows])


class MoveLists(NamedTuple):
    """A column of lists of moves. A row of `moves` numbers some `names`, and then has `NO_MOVE`."""

    names: Sequence[str]
    moves: Array
    is_null: Array

    def part(self, rows: slice) -> MoveLists:
        return MoveLists(self.names, self.moves[rows], self.is_null[rows])


class Boards(NamedTuple):
    """A column of boards that are `width` tiles wide."""

    tiles: Array
    width: int

    def part(self, rows: slice) -> Boards:
        return self._replace(tiles=self.tiles[rows])


#: A table's answers are columns of the first three kinds. Those found one by one are plain lists.
AnswerColumn: TypeAlias = Categorical | MoveLists | Boards | list[Any]


class Answers(NamedTuple):
    """The answers for some rows of a block, which rise: a column for each field."""

    rows: Array
    columns: dict[str, AnswerColumn]

    def between(self, start: int, end: int) -> Answers:
        """Those for the block's rows from `start` to before `end`."""
        kept = slice(*self.rows.searchsorted([start, end]))
        columns = {
            name: column[kept] if isinstance(column, list) else column.part(kept)
            for name, column in self.columns.items()
        }
        return Answers(self.rows[kept], columns)


def merged_rows(parts: Sequence[Answers]) -> tuple[Array, Array | None]:
    """The rows of several parts, rising; and the order that puts their answers so, if any does."""
    if len(parts) == 1:
        return parts[0].rows, None
    rows = np.concatenate([part.rows for part in parts])
    order = rows.argsort(kind="stable")
    return rows[order], order
