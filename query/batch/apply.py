"""Make one move on each board of an array."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...data.errors import InvalidBoard, InvalidInput
from ...data.runtime.arrays import Array
from ...data.tiles.board import Size, TileBoard
from ...data.tiles.puzzle import TilePuzzle
from .arrays import as_array, parse_row, read_boards


def _are_plain(boards: Any, first: TileBoard) -> bool:
    """Whether each row of an array has just the tiles that the first was read as, in its order."""
    tiles = boards.reshape(len(boards), -1)
    is_as_written = tuple(tiles[0].tolist()) == first.tiles
    return is_as_written and bool((np.sort(tiles, axis=1) == sorted(first.tiles)).all())


def tiles_of(puzzle: TilePuzzle, boards: Any) -> tuple[Array, Size]:
    """Boards of one shape, as an array with a board a row; and that shape."""
    if type(boards) is np.ndarray and boards.dtype.kind in "iu" and boards.ndim > 1 and boards.size:
        first = parse_row(puzzle, 0, boards[0])
        if _are_plain(boards, first):
            return boards, first.size
    parsed = read_boards(puzzle, boards)
    if not isinstance(parsed, list):
        parsed = [parse_row(puzzle, index, row) for index, row in enumerate(parsed)]
    first = parsed[0] if parsed else puzzle.solved_board()
    for index, board in enumerate(parsed):
        if board.size != first.size:
            raise InvalidBoard(f"row {index}: its shape is not row 0's; give one shape at a time")
    tiles = as_array(parsed, max(parsed, key=lambda board: max(board.tiles), default=first))
    is_grids = getattr(boards, "ndim", 0) == len(("boards", "rows", "columns"))
    return tiles.reshape(-1, *first.size) if is_grids else tiles, first.size


def _indexes(moves: Any, boards: int, choices: int) -> Array:
    """A checked index into `move_names` for each board."""
    indexes: Array = np.asarray(moves)
    if indexes.shape not in ((), (boards,)) or (indexes.size and indexes.dtype.kind not in "iu"):
        raise InvalidInput(
            f"give moves as whole numbers that index move_names: one for each of the {boards:,} "
            "boards, or one for all"
        )
    indexes = np.broadcast_to(indexes, boards)
    for row in np.flatnonzero((indexes < 0) | (indexes >= choices))[:1]:
        raise InvalidInput(f"row {row}: move {indexes[row]} is not from 0 to {choices - 1}")
    return indexes.astype(np.intp)


def apply_moves(puzzle: TilePuzzle, boards: Array, size: Size, moves: Any) -> tuple[Array, Array]:
    """The boards of `tiles_of` after a move each, and whether each move was legal."""
    move_set, cells = puzzle.move_set(size), size[0] * size[1]
    tiles = boards.reshape(len(boards), cells)
    # What a move does depends only on where the blank is, so the rules are asked once a pair.
    blanks = tiles.argmin(axis=1) if puzzle.has_blank else 0
    pairs = blanks * len(move_set) + _indexes(moves, len(tiles), len(move_set))
    sources = np.tile(
        np.arange(cells, dtype=np.min_scalar_type(cells)), (pairs.max(initial=0) + 1, 1)
    )
    is_legal = np.zeros(len(sources), np.bool_)
    for pair in np.flatnonzero(np.bincount(pairs)).tolist():
        blank, index = divmod(pair, len(move_set))
        board = TileBoard(*size, tuple((cell - blank) % cells for cell in range(cells)))
        if move_set[index] in puzzle.moves(board):
            after = puzzle.apply(board, move_set[index])
            sources[pair], is_legal[pair] = [(tile + blank) % cells for tile in after.tiles], True
    return np.take_along_axis(tiles, sources[pairs], axis=1).reshape(boards.shape), is_legal[pairs]
