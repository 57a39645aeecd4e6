"""Answer what tables can of a block, with no loop over its boards. Threads may share this."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

import numpy as np

from ...data.errors import InvalidInput
from ...data.runtime.arrays import Array
from ...data.tiles.board import Size
from ...data.tiles.puzzle import TilePuzzle
from ..answer import OPTIMAL, UNSOLVABLE
from ..grading.move_lists import move_text
from ..reading.block import Block, Column, RowRules, shown
from ..solvers.bulk_table import NO_MOVE, NO_SOLUTION
from ..solvers.solver import Result, Solver
from ..solvers.tiles.bulk import FullBulkTable
from ..writing.answers import AnswerColumn, Answers, Boards, Categorical, MoveLists
from .fields import COUNT_FIELDS, VERDICT_FIELDS, Selection
from .grade import grade_lists
from .groups import Group, groups_in_numbers
from .patterns import LinePatterns
from .questions import RowSolver

#: Boards of fewer bytes than this are answered sooner one by one, with no table loaded whole.
_FEWEST_BYTES = 400
#: What is learned is kept for this many goals, which is more than a file's usual few.
_KEPT_GOALS = 64


def _boards(block: Block) -> Array:
    """A block's boards: numbers with a row for each board, or else the bytes of their lines."""
    numbers = block.boards.numbers()
    return np.frombuffer(block.boards.board_lines(), np.uint8) if numbers is None else numbers


def _move_texts(lists: Column) -> list[bytes]:
    return [move_text(moves).encode("utf-8", "replace") for moves in lists.values]


def _rows_by_rules(block: Block) -> dict[RowRules, list[int]]:
    """The rows that set each set of options."""
    rows_of: dict[tuple[str, ...], list[int]] = {}
    cells = zip(*(map(shown, column.values) for column in block.rules.values()), strict=True)
    for row, texts in enumerate(cells):
        rows_of.setdefault(texts, []).append(row)
    found: dict[RowRules, list[int]] = {}
    for rows in rows_of.values():
        found.setdefault(block.rules_of(rows[0]), []).extend(rows)
    return found


def _move_lists(group: Group, name: str) -> MoveLists:
    table, is_null = group.lookup.table, group.distances == NO_SOLUTION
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


def _counts(group: Group, table: FullBulkTable) -> dict[str, AnswerColumn]:
    counts = Categorical.of_numbers(table.count_solutions(group.tiles, group.distances))
    as_text = counts._replace(values=tuple(map(str, counts.values)))
    return {"solutions": counts, "solutions_text": as_text}


class Lookups:
    """The tables' part in labelling one file."""

    def __init__(self, solvers: RowSolver, selection: Selection) -> None:
        self._solvers, self._selection = solvers, selection
        self._patterns = lru_cache(_KEPT_GOALS)(LinePatterns)
        self._by_distance = lru_cache(_KEPT_GOALS)(self._values_by_distance)

    def _groups_of(self, solver: Solver[Any], boards: Array) -> list[Group]:
        if boards.size < _FEWEST_BYTES or solver.puzzle.is_auto:
            return []
        if boards.ndim > 1:
            return list(groups_in_numbers(solver, boards))
        return self._patterns(solver).read(boards)

    def _groups(self, block: Block) -> Iterator[Group]:
        boards = _boards(block)
        if not block.rules:
            yield from self._groups_of(self._solvers.base, boards)
            return
        lines = boards.tobytes().split(b"\n") if boards.ndim == 1 else None
        for rules, listed in _rows_by_rules(block).items():
            if len(listed) * boards.size < _FEWEST_BYTES * block.size:
                continue
            rows = np.sort(listed)
            text = b"\n".join([*map(lines.__getitem__, rows.tolist()), b""]) if lines else None
            own = np.frombuffer(text, np.uint8) if text else boards[rows]
            with suppress(InvalidInput):  # a bad rule, which is reported row by row
                for group in self._groups_of(self._solvers.solver(rules), own):
                    yield group._replace(rows=rows[group.rows])

    def _values_by_distance(
        self, solver: Solver[Any], size: Size, longest: int
    ) -> dict[str, tuple[Any, ...]]:
        """Each field's value for an unsolvable board, and then for a board at each distance."""
        results = [Result(UNSOLVABLE, "parity")]
        results += [Result(OPTIMAL, "table", distance) for distance in range(longest + 1)]
        board, selection = cast(TilePuzzle, solver.puzzle).goal(*size), self._selection
        answers = [solver.answer(board, result).to_dict() for result in results]
        return {name: tuple(selection.column(name, answers)) for name in selection.names}

    def _columns(self, group: Group, known: dict[str, AnswerColumn]) -> dict[str, AnswerColumn]:
        """A group's columns, of which some are known already."""
        codes = group.distances + np.uint8(1)  # in which `NO_SOLUTION` wraps round to 0
        values = self._by_distance(
            group.lookup.solver, group.lookup.sample.size, int(codes.max()) - 1
        )
        columns: dict[str, AnswerColumn] = {}
        for name in self._selection.names:
            if name in known:
                columns[name] = known[name]
            elif name == "board":
                columns[name] = Boards(group.tiles, group.lookup.sample.columns)
            elif name in ("moves", "best_moves"):
                columns[name] = _move_lists(group, name)
            else:
                columns[name] = Categorical(values[name], codes)
        return columns

    def answer(self, block: Block) -> list[tuple[Group, Answers]]:
        """The answers that tables have for a block."""
        puzzle = self._solvers.base.puzzle
        if not isinstance(puzzle, TilePuzzle) or puzzle.is_auto:
            return []
        found, texts, wants = [], None, self._selection.has
        for whole in self._groups(block):
            group: Group | None = whole
            known: dict[str, AnswerColumn] = {}
            table = whole.lookup.table
            if wants(*COUNT_FIELDS) and not isinstance(table, FullBulkTable):
                continue
            if block.move_lists and wants(*VERDICT_FIELDS):
                texts = texts or _move_texts(block.move_lists)
                group, known = grade_lists(
                    whole, [texts[row] for row in whole.rows.tolist()], wants
                )
            if group is None:
                continue
            if wants(*COUNT_FIELDS) and isinstance(table, FullBulkTable):
                known |= _counts(group, table)
            found.append((group, Answers(group.rows, self._columns(group, known))))
        return found
