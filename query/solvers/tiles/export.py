"""Export a full table as each distance modulo 3 or 4, which is enough to find the way down."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from ....data.errors import InvalidInput
from ....data.notation import SINGLE
from ....data.puzzle import Fields
from ....data.runtime.arrays import Array
from ....data.tiles.goal import ANY
from ....data.tiles.puzzle import MAX_ALIKE_FULL_CELLS, MAX_FULL_CELLS, MAX_FULL_WORK, TilePuzzle
from ....data.tiles.ranks import UNREACHABLE
from ....data.wording import option
from ...export.hints_file import Level, Work, packed, refusal
from .solver import TileSolver


def plan(solver: TileSolver, levels: Sequence[Level]) -> Work:
    """The export of every board of the puzzle's shape; or raise `InvalidInput`."""
    require_no_levels(levels)
    if not has_full_table(solver.puzzle):
        rows, columns = solver.puzzle.default_size()
        most = MAX_FULL_WORK // len(solver.puzzle.move_set((rows, columns)))
        raise refusal(
            f"a {rows}x{columns} {solver.puzzle.name} with this goal and metric has too many "
            f"boards to export: the limit is {MAX_FULL_CELLS} cells, or {MAX_ALIKE_FULL_CELLS} "
            f"where equal tiles or ? leave at most {most:,} positions"
        )
    return partial(_full_table, solver)


def has_full_table(puzzle: TilePuzzle) -> bool:
    """Whether one table holds every position of the puzzle's shape."""
    table = puzzle.default_table()
    return table is not None and table.kind == "full"


def require_no_levels(levels: Sequence[Level]) -> None:
    """Refuse levels, which would change nothing."""
    if levels:
        raise InvalidInput(
            "an export of a tile puzzle answers every board, so it takes no levels; "
            f"choose the puzzle with {option('size')} or {option('goal')}"
        )


def tile_header(puzzle: TilePuzzle) -> Fields:
    """The shape, the goal and the moves, all as the user sees them."""
    rows, columns = size = puzzle.default_size()
    finished = puzzle.solved_board()
    blanks = range(finished.cells) if puzzle.has_blank else [None]
    return {
        "rows": rows,
        "columns": columns,
        "goal": [None if tile == ANY else tile for tile in puzzle.goal_of(size).pattern.tiles],
        "finished": finished.tiles,
        "moves": [
            {"name": puzzle.notation.write(finished, move), "blank": blank, "sources": sources}
            for blank in blanks
            for move, sources in puzzle.sources(size, blank or 0).items()
        ],
    }


def _full_table(solver: TileSolver) -> bytes:
    puzzle, size = solver.puzzle, solver.puzzle.default_size()
    table, frame = solver.full_table(size), puzzle.frame(size)
    assert table is not None
    distances = np.frombuffer(table.distances, np.uint8)
    is_solvable = distances != UNREACHABLE
    farthest = int(distances[is_solvable].max())
    if not is_solvable.all():
        # The reader knows an unsolvable board by its walk's failure, so its entry may be anything.
        # A copy of the entry beside it compresses best.
        distances = np.where(is_solvable, distances, distances.reshape(-1, 2)[:, ::-1].ravel())
    # Where each move takes the blank one step, its way home gives the distance's lowest bit.
    bits: Array
    if puzzle.has_blank and puzzle.metric == SINGLE and len(table.finished) == 1:
        bits = (distances >> 1 & 1)[:, np.newaxis]
    else:
        bits = np.unpackbits(distances[:, np.newaxis] % 3, axis=1, count=2, bitorder="little")
    header = {
        "kind": "full",
        **tile_header(puzzle),
        "order": frame.sources,
        "classes": [[None if tile == ANY else tile, name] for tile, name in frame.names.items()],
        "bits": bits.shape[1],
        "farthest": farthest,
    }
    return packed(puzzle, header, np.packbits(bits, bitorder="little").tobytes())
