"""Answer what tables can of a block, with no loop over its boards. Threads may share this."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

import numpy as np

from ...data.errors import InvalidInput
from ...data.move_lists import move_text
from ...data.runtime.arrays import Array
from ...data.tiles.board import Size
from ...data.tiles.puzzle import TilePuzzle
from ..answer import OPTIMAL, UNSOLVABLE
from ..reading.array_blocks import ArrayBlock, board_lines
from ..reading.columns import find_named
from ..reading.delimited import PlainRowBlock
from ..reading.records import Block, Records
from ..reading.values import shown
from ..solving.bulk_table import NO_MOVE, NO_SOLUTION
from ..solving.solver import Result, Solver
from ..tiles.bulk import FullBulkTable
from .byte_strings import Strings, side_by_side
from .cells import cells
from .checks import grade_lists
from .columns import Answers, Boards, Coded, Column, MoveLists
from .fields import COUNT_FIELDS, VERDICT_FIELDS, Selection
from .groups import Group, groups_in_numbers
from .line_patterns import LinePatterns
from .questions import RowSolver

#: Boards of fewer bytes than this are answered sooner one by one, with no table loaded whole.
_FEWEST_BYTES = 400
#: What is learned is kept for this many goals, which is more than a file's usual few.
_KEPT_GOALS = 64


def _boards(block: Block) -> Array:
    """A block's boards: numbers with a row for each board, or else the bytes of their lines."""
    if isinstance(block, ArrayBlock) and (numbers := block.numbers()) is not None:
        return numbers
    if isinstance(block, PlainRowBlock) and block.width > 1:
        return board_lines([cells(block, column, column) for column in block.board_columns])
    return np.frombuffer(block.packed(), np.uint8)


def _move_lists(group: Group, name: str) -> MoveLists:
    table, is_null = group.kind.table, group.distances == NO_SOLUTION
    solvable = np.flatnonzero(~is_null) if is_null.any() else slice(None)
    boards = group.tiles[solvable], group.distances[solvable]
    if name == "moves":
        found = table.lines(*boards)
    else:
        found = table.best_moves(*boards)
        found = np.take_along_axis(found, np.argsort(found == NO_MOVE, kind="stable"), axis=1)
    moves = np.full((len(is_null), max(found.shape[1], 1)), NO_MOVE, np.uint8)
    moves[solvable, : found.shape[1]] = found
    return MoveLists(table.move_names, moves, is_null)


def _counts(group: Group, table: FullBulkTable) -> dict[str, Column]:
    counts = Coded.of_numbers(table.count_solutions(group.tiles, group.distances))
    as_text = counts._replace(values=tuple(map(str, counts.values)))
    return {"solutions": counts, "solutions_text": as_text}


class Lookups:
    """The tables' part in labelling one file. `check` is the column of move lists."""

    def __init__(
        self, records: Records, solvers: RowSolver, selection: Selection, check: str | None
    ) -> None:
        self._records, self._solvers = records, solvers
        self._selection, self._check = selection, check
        self._patterns = lru_cache(_KEPT_GOALS)(LinePatterns)
        self._by_distance = lru_cache(_KEPT_GOALS)(self._values_by_distance)

    def _groups_of(self, solver: Solver[Any], boards: Array) -> tuple[list[Group], int | None]:
        """The groups among some boards; and their number, if it was found on the way."""
        if boards.size < _FEWEST_BYTES:
            return [], None
        if boards.ndim > 1:
            return list(groups_in_numbers(solver, boards)), None
        return self._patterns(solver).read(boards)

    def _groups(self, block: Block, given: Sequence[object] | None) -> Iterator[Group]:
        boards = _boards(block)
        if given is None:
            groups, count = self._groups_of(self._solvers.base, boards)
            block.count = count or block.count  # which saves counting the lines again
            yield from groups
            return
        rows_of: dict[str, list[int]] = {}
        for row, value in enumerate(given):
            rows_of.setdefault(shown(value), []).append(row)
        lines = Strings.of_lines(boards.tobytes()) if boards.ndim == 1 else None
        for value, listed in rows_of.items():
            if len(listed) * boards.size < _FEWEST_BYTES * len(given):
                continue
            rows = np.array(listed)
            own = side_by_side([lines.take(rows)]) if lines else boards[rows]
            with suppress(InvalidInput):  # a bad goal, which is reported row by row
                for group in self._groups_of(self._solvers.solver(value), own)[0]:
                    yield group._replace(rows=rows[group.rows])

    def _move_texts(self, block: Block, name: str) -> Strings:
        if isinstance(block, PlainRowBlock):
            column = find_named(self._records.header or [], name) or 0
            return cells(block, column, column)
        lists = block.column(name) or [None] * block.count
        return Strings.of([move_text(moves).encode("utf-8", "replace") for moves in lists])

    def _values_by_distance(
        self, solver: Solver[Any], size: Size, longest: int
    ) -> dict[str, tuple[Any, ...]]:
        """Each field's value for an unsolvable board, and then for a board at each distance."""
        results = [Result(UNSOLVABLE, "parity")]
        results += [Result(OPTIMAL, "table", distance) for distance in range(longest + 1)]
        board, selection = cast(TilePuzzle, solver.puzzle).goal(*size), self._selection
        answers = [solver.answer(board, result).to_dict() for result in results]
        return {name: tuple(selection.column(name, answers)) for name in selection.names}

    def _columns(self, group: Group, known: dict[str, Column]) -> dict[str, Column]:
        """A group's columns, of which some are known already."""
        codes = group.distances + np.uint8(1)  # in which `NO_SOLUTION` wraps round to 0
        values = self._by_distance(group.kind.solver, group.kind.sample.size, int(codes.max()) - 1)
        columns: dict[str, Column] = {}
        for name in self._selection.names:
            if name in known:
                columns[name] = known[name]
            elif name == "board":
                columns[name] = Boards(group.tiles, group.kind.sample.columns)
            elif name in ("moves", "best_moves"):
                columns[name] = _move_lists(group, name)
            else:
                columns[name] = Coded(values[name], codes)
        return columns

    def answer(self, block: Block, given: Sequence[object] | None) -> list[tuple[Group, Answers]]:
        """The answers that tables have for a block, in which each row may be `given` a goal."""
        if not isinstance(self._solvers.base.puzzle, TilePuzzle):
            return []
        found, texts, wants = [], None, self._selection.has
        for whole in self._groups(block, given):
            group: Group | None = whole
            known: dict[str, Column] = {}
            table = whole.kind.table
            if wants(*COUNT_FIELDS) and not isinstance(table, FullBulkTable):
                continue
            if self._check and wants(*VERDICT_FIELDS):
                texts = texts or self._move_texts(block, self._check)
                group, known = grade_lists(whole, texts.take(whole.rows), wants("remaining"))
            if group is None:
                continue
            if wants(*COUNT_FIELDS) and isinstance(table, FullBulkTable):
                known |= _counts(group, table)
            found.append((group, Answers(group.rows, self._columns(group, known))))
        return found
