"""Distances and best moves for arrays of boards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

import numpy as np

from ...data.errors import InvalidBoard, LimitReached
from ...data.puzzle import Puzzle
from ...data.runtime.arrays import Array
from ...data.runtime.pieces import spans
from ...data.runtime.threads import spread
from ...data.tiles.arrays import NO_TILE, are_permutations, as_bytes
from ...data.tiles.board import TileBoard
from ...data.tiles.puzzle import TilePuzzle
from ..answer import INVALID, UNSOLVABLE
from ..reading.block import parse_record
from ..reading.inputs import arrow_values, is_arrow
from ..settings import more_budget
from ..solvers.analysis import best_move_names
from ..solvers.bulk_table import NO_MOVE, NOT_HELD, BulkTable
from ..solvers.solver import Solver
from ..solvers.tiles.bulk import FullBulkTable
from .fields import DISTANCE_CODES
from .groups import in_reading_order, renumbered
from .questions import Question, RowSolver, Solved
from .search import follow_up

_BLOCK = 1 << 15  # rows at a time, so that the arrays of one step stay in the processor's cache
_FEWEST_BLOCKS_FOR_THREADS = 8  # on fewer, they cost more than they save
_SEARCHED_AT_ONCE = 1024  # enough to keep every thread busy
_MOST_TABLE_CELLS = 16  # no table answers arrays of larger boards
#: Writes a table's answers for the tiles of some rows. It returns those that the table lacks.
Fill = Callable[[BulkTable, Array, slice], Array]


def parse_row(puzzle: Puzzle[Any], index: int, value: object) -> Any:
    """The board in one row; or raise `InvalidBoard` with the row's index."""
    try:
        return parse_record(puzzle, value)
    except InvalidBoard as error:
        raise InvalidBoard(f"row {index}: {error}") from None


def _refuse_masked(rows: Any) -> None:
    """Raise if a masked array, or a list of them, hides a cell."""
    if isinstance(rows, np.ndarray):
        has_mask = hasattr(rows, "mask") and np.ma.is_masked(rows)
        hidden = np.nonzero(np.ma.getmaskarray(rows))[0][:1].tolist() if has_mask else []
    else:
        has_mask = any(hasattr(kind, "mask") for kind in set(map(type, rows)))
        hidden = [n for n, row in enumerate(rows) if np.ma.is_masked(row)] if has_mask else []
    if hidden:
        raise InvalidBoard(f"row {hidden[0]} has a masked cell; fill it in, or leave the row out")


def _with_zero_blanks(numbers: Array) -> Array:
    """The boards with 0 for the blank, if the first of them has -1 or NaN for it."""
    if NO_TILE not in as_bytes(numbers[0]):
        return numbers
    is_blank = (numbers == -1) | np.isnan(numbers)
    if 0 not in numbers[0]:
        return np.where(is_blank, 0, numbers)
    counts_from_zero = is_blank.reshape(len(numbers), -1).any(axis=1)
    return np.where(is_blank, 0, (numbers.T + counts_from_zero).T)


def _fits_table(board: TileBoard) -> bool:
    """Whether a table may answer arrays of boards like this one, which it takes as bytes."""
    return board.cells <= _MOST_TABLE_CELLS and max(board.tiles) < NO_TILE


def read_boards(puzzle: Puzzle[Any], boards: Any) -> Array | list[Any]:
    """An array of tile numbers, where the boards make one; otherwise each board, parsed."""
    if is_arrow(boards):  # NumPy would flatten a tensor, and so lose the boards' shape
        boards = list(arrow_values(boards))
    is_array = hasattr(boards, "__array__") or isinstance(boards, memoryview)
    if isinstance(boards, str | bytes) or not (is_array or isinstance(boards, Iterable)):
        raise InvalidBoard("give an array or a list of boards; for one board, use solve")
    rows: Any = np.asanyarray(boards) if is_array else list(boards)
    if is_array and rows.ndim == 0:
        raise InvalidBoard("give an array with a row for each board")
    if is_array and rows.ndim == 1 and rows.dtype == object:  # such as a column of lists
        rows = rows.tolist()
    _refuse_masked(rows)
    rows = rows if isinstance(rows, list) else np.asarray(rows)
    try:
        numbers = np.asarray(rows) if len(rows) and not isinstance(rows[0], str) else np.empty(0)
    except ValueError:  # rows of different lengths
        numbers = np.empty(0)
    if numbers.dtype.kind in "iuf" and numbers.ndim in (2, 3):
        first = parse_row(puzzle, 0, numbers[0])
        if isinstance(first, TileBoard) and numbers[0].size == first.cells and _fits_table(first):
            return _with_zero_blanks(numbers)
    return [parse_row(puzzle, index, row) for index, row in enumerate(rows)]


def _look_up(solver: Solver[Any], boards: Array | list[Any], fill: Fill) -> dict[int, Any]:
    """Fill in what a table holds. Return the other boards by row, once all are known as such."""
    if isinstance(boards, list):
        return dict(enumerate(boards))
    first = parse_row(solver.puzzle, 0, boards[0])
    flat = in_reading_order(solver.puzzle, boards, first.size)
    table = solver.bulk_table(first, len(flat))
    is_usual = cast(TilePuzzle, solver.puzzle).goal_of(first.size).has_usual_tiles

    def look_up(span: slice) -> Array:
        tiles = renumbered(as_bytes(flat[span]), flat[0], first)
        left: Array = fill(table, tiles, span) if table else np.arange(len(tiles))
        if (
            is_usual
            and len(left)
            and len(bad := left[~are_permutations(tiles[left], min(first.tiles))])
        ):
            index = span.start + int(bad[0])
            parse_row(solver.puzzle, index, boards[index])
            raise InvalidBoard(f"row {index}: its tiles are numbered differently from row 0's")
        left += span.start
        return left

    blocks = spans(len(flat), _BLOCK)
    jobs = solver.settings.jobs if len(blocks) > _FEWEST_BLOCKS_FOR_THREADS else 1
    left = np.concatenate(list(spread(look_up, blocks, jobs))).tolist()
    return {index: parse_row(solver.puzzle, index, boards[index]) for index in left}


def _solved(solvers: RowSolver, boards: dict[int, Any]) -> Iterator[tuple[list[int], list[Solved]]]:
    """The rows of some of the boards, and their outcomes; then those of some more."""
    indexes = list(boards)
    for span in spans(len(indexes), _SEARCHED_AT_ONCE):
        questions = [Question(solvers.base, boards[index]) for index in indexes[span]]
        outcomes = solvers.solve(questions, moves=False)
        for index, solved in zip(indexes[span], outcomes, strict=True):
            if solved.result.status == INVALID:
                raise InvalidBoard(f"row {index}: {solved.result.error}")
        yield indexes[span], outcomes


def distances_of(solvers: RowSolver, rows: Array | list[Any]) -> Array:
    """The distance of each of `read_boards`: -1 where it is unsolvable, -2 where it is unproven."""
    distances = np.empty(len(rows), np.int16)

    def fill(table: BulkTable, tiles: Array, span: slice) -> Array:
        found = table.distances(tiles)
        distances[span] = found.view(np.int8)  # `NO_SOLUTION` becomes -1
        return np.flatnonzero(found == NOT_HELD)

    for indexes, outcomes in _solved(solvers, _look_up(solvers.base, rows, fill)):
        results = [solved.result for solved in outcomes]
        distances[indexes] = np.array([DISTANCE_CODES.get(r.status, r.distance) for r in results])
    return distances


def _of_one_shape(boards: list[TileBoard]) -> Array | list[TileBoard]:
    """Parsed boards as an array, where a table may answer that. It raises unless they are alike."""
    for index, board in enumerate(boards):
        if board.size != boards[0].size:
            raise InvalidBoard(f"row {index}: its shape is not row 0's; give one shape at a time")
    if len(boards) < 2 or not all(map(_fits_table, boards)):
        return boards
    return np.array([board.tiles for board in boards], np.uint8).reshape(-1, *boards[0].size)


def _best_names(number: int, solved: Solved) -> list[str] | None:
    (solver, board, _, _), result, budget = solved
    return [] if result.status == UNSOLVABLE else best_move_names(solver, board, result, budget)


def best_moves_of(solvers: RowSolver, puzzle: TilePuzzle, rows: Array | list[Any]) -> Array:
    """For each of `read_boards`, whether each move of its shape begins an optimal line."""
    if isinstance(rows, list):
        size, rows = rows[0].size if rows else puzzle.default_size(), _of_one_shape(rows)
    else:
        size = parse_row(puzzle, 0, rows[0]).size
    names = puzzle.write_line(puzzle.goal(*size), puzzle.move_set(size))
    flags = np.zeros((len(rows), len(names)), np.bool_)

    def fill(table: BulkTable, tiles: Array, span: slice) -> Array:
        if isinstance(table, FullBulkTable):
            return table.best_move_flags(tiles, flags[span])
        distances = table.distances(tiles)
        held = distances < NOT_HELD
        flags[span][held] = table.best_moves(tiles[held], distances[held]) != NO_MOVE
        return np.flatnonzero(distances == NOT_HELD)

    for indexes, outcomes in _solved(solvers, _look_up(solvers.base, rows, fill)):
        found = follow_up(_best_names, outcomes, solvers.base.settings.jobs)
        for index, best in zip(indexes, found, strict=True):
            if best is None:
                raise LimitReached(f"row {index}: a limit came before the proof; {more_budget()}")
            flags[index] = [name in best for name in names]
    return flags


def as_array(boards: Iterable[TileBoard], goal: TileBoard) -> Array:
    """Boards shaped like a goal as rows of tiles, in the smallest type that holds them."""
    kind = np.min_scalar_type(max(goal.tiles))
    return np.fromiter((board.tiles for board in boards), (kind, len(goal.tiles)))
