"""The fewest pegs for many boards at once, as an array."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ....data.errors import InvalidBoard
from ....data.peg.shape import MAX_HOLES, PegBoard, Shape, bits
from ....data.peg.table_index import NO_FINISH
from ....data.runtime.arrays import Array
from ....data.runtime.pieces import spans
from ....data.runtime.threads import spread
from ....data.wording import option
from ...answer import OPTIMAL, UNSOLVABLE
from .solver import PegSolver

#: In place of a number of pegs: the finish can't be reached; a limit came before the proof.
_UNSOLVABLE, _UNPROVEN = -1, -2
_SEARCHED_AT_ONCE = 4096  # enough for the kernel of small boards to pay
_ROWS_AT_ONCE = 1 << 14  # so that the arrays of one step stay in the processor's cache


class Words(NamedTuple):
    """Boards of one shape, as `Shape.word_of` their pegs."""

    shape: Shape
    words: Array


def _words(rows: Any, shape: Shape, jobs: int) -> Array:
    """Rows of 0 and 1, with a column for each hole, as `Shape.word_of` their pegs."""
    holes = shape.holes.bit_count()
    wanted = f"with {option('shape')}, give an array (n, {holes}) of 0 and 1, in reading order"
    try:
        cells = np.asanyarray(rows)
    except ValueError:
        raise InvalidBoard(f"the rows differ in length; {wanted}") from None
    if cells.shape == (0,):
        return np.empty(0, np.uint64)
    if cells.dtype.kind not in "biuf" or cells.shape[1:] != (holes,):
        raise InvalidBoard(f"the boards are {cells.dtype.name} of shape {cells.shape}; {wanted}")

    def pack(span: slice) -> Array:
        some = cells[span]
        has_peg = np.asarray(some) == 1
        is_bad = np.asarray(some) != has_peg
        if np.ma.is_masked(some):
            is_bad |= np.ma.getmaskarray(some)
        if is_bad.any():
            row = span.start + int(is_bad.any(axis=1).argmax())
            raise InvalidBoard(f"row {row} has a cell that is neither 0 nor 1; {wanted}")
        padded = np.zeros((len(some), MAX_HOLES), np.bool_)
        padded[:, :holes] = has_peg
        return np.packbits(padded, bitorder="little").view("<u8")

    packed = spread(pack, spans(len(cells), _ROWS_AT_ONCE), jobs)
    return np.concatenate([np.empty(0, np.uint64), *packed])


def read_rows(
    solver: PegSolver, boards: Any, shape: str | None, read: Callable[[object], PegBoard]
) -> Words | list[PegBoard]:
    """Boards in any form that `read` takes, or rows of 0 and 1 for the holes of a shape."""
    if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
        raise InvalidBoard("give an array or a list of boards; for one board, use solve")
    if shape is not None:
        found = solver.puzzle.read_shape(shape)
        solver.puzzle.finish_mask(found)
        rows = boards if hasattr(boards, "__array__") else list(boards)
        return Words(found, _words(rows, found, solver.settings.jobs))
    parsed = []
    for row, value in enumerate(boards):
        try:
            parsed.append(read(value))
        except InvalidBoard as error:
            advice = f"; for rows of 0 and 1, give {option('shape')}"
            raise InvalidBoard(
                f"row {row}: {error}{'' if isinstance(value, str) else advice}"
            ) from None
    return parsed


def _solved(solver: PegSolver, boards: Sequence[PegBoard]) -> list[int]:
    results = solver.solve_all(boards, list(map(solver.new_budget, boards)), moves=False)
    return [
        result.leftover
        if result.status == OPTIMAL
        else (_UNSOLVABLE if result.status == UNSOLVABLE else _UNPROVEN)
        for result in results
    ]


def _of_boards(solver: PegSolver, boards: Iterable[PegBoard]) -> Array:
    source, found = iter(boards), []
    while some := list(islice(source, _SEARCHED_AT_ONCE)):
        found += _solved(solver, some)
    return np.array(found, np.int16)


def leftovers(solver: PegSolver, rows: Words | list[PegBoard]) -> Array:
    """The fewest pegs that each board can leave, as `int16`. A table answers words all at once."""
    if isinstance(rows, list):
        return _of_boards(solver, rows)
    shape, words = rows
    table = solver.table(shape)
    if table is None:
        pegs = [1 << hole for hole in bits(shape.holes)]
        positions = (sum(pegs[number] for number in bits(word)) for word in words.tolist())
        return _of_boards(solver, (PegBoard(shape, each) for each in positions))
    found = table.stored.arrays().pegs_left(words, solver.settings.jobs).astype(np.int16)
    if table.layout.finish:
        found[found == NO_FINISH] = _UNSOLVABLE
    return found
