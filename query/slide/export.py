"""Export a sliding puzzle: its full table, or for the 4x4 small pattern tables to search with.

These tables ignore the blank, unlike the stored ones. That makes them smaller and simpler to read,
and a move still changes their estimate by exactly one, which keeps the reader's hints from cycling.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...builder.recipes.group_search import graph_of, search_group
from ...data.notation import SINGLE
from ...data.runtime.arrays import Array
from ...data.slide.placements import placements_of
from ...data.tiles.arrays import arrangements
from ...data.wording import option
from ..export.hints_file import Level, Work, packed, refusal
from ..tiles import export as tiles
from ..tiles.solver import TileSolver

_SIDE = 4
_SIZE, _CELLS = (_SIDE, _SIDE), _SIDE * _SIDE


def plan(solver: TileSolver, levels: Sequence[Level]) -> Work:
    """The export of every board of the puzzle's shape; or raise `InvalidInput`."""
    puzzle = solver.puzzle
    if puzzle.default_size() != _SIZE or not puzzle.goal_of(_SIZE).is_exact:
        return tiles.plan(solver, levels)
    tiles.require_no_levels(levels)
    if puzzle.metric != SINGLE:
        raise refusal(f"the 4x4 can be exported only with {option('metric', SINGLE)}")
    return partial(_pattern_tables, solver)


def _partition(grid: Array, blank: int) -> list[list[int]]:
    """Groups of home cells: the outer row of a grid nearer the blank, and two blocks of six."""
    if blank in grid[: _SIDE // 2]:
        grid = grid[::-1]
    blocks = grid[:-1, : _SIDE // 2], grid[:-1, _SIDE // 2 :], grid[-1]
    return [sorted(set(block.ravel().tolist()) - {blank}) for block in blocks]


def _pattern_tables(solver: TileSolver) -> bytes:
    blank, grid = solver.puzzle.solved_board().tiles.index(0), np.arange(_CELLS).reshape(_SIZE)
    data, partitions = bytearray(), []
    for groups in (_partition(grid, blank), _partition(grid.T, blank)):
        patterns = []
        for homes in groups:
            patterns.append({"homes": homes, "offset": len(data)})
            counts = detours(homes, solver.settings.jobs)
            data += (counts[0::2] | counts[1::2] << 4).tobytes()
        partitions.append(patterns)
    header = {"kind": "patterns", **tiles.tile_header(solver.puzzle), "partitions": partitions}
    return packed(solver.puzzle, header, bytes(data))


def detours(homes: list[int], jobs: int) -> Array:
    """Half the moves that some tiles alone need beyond their Manhattan distance.

    There is an entry for each tuple of cells that they may be in, in dictionary order.
    """
    count = len(homes)
    index = placements_of(_SIZE, count)
    masks = index.masks
    graph = graph_of(_SIZE, masks, index.reorder, lambda some, blank: masks.searchsorted(some))
    home = int(masks.searchsorted(sum(1 << cell for cell in homes)))
    moves, _ = search_group(graph, (home, 0), jobs, lambda done: None)

    # `moves` has a row for each set of cells, and a column for each order of the tiles in them.
    cells_in = np.nonzero(masks[:, np.newaxis] >> np.arange(_CELLS) & 1)[1].reshape(-1, count)
    slots = np.argsort(arrangements(count, count), axis=1)  # [order, tile]
    tuples = np.zeros(moves.shape, np.int32)  # as numbers with a digit for each tile's cell
    for tile, home in enumerate(homes):
        cells = cells_in.astype(np.int8)[:, slots[:, tile]]
        tuples = tuples * _CELLS + cells
        manhattan = abs(cells // _SIDE - home // _SIDE) + abs(cells % _SIDE - home % _SIDE)
        moves -= manhattan.astype(np.uint8)
    by_tuple = np.full(_CELLS**count, -1, np.int8)
    by_tuple[tuples] = moves // 2
    counts: Array = by_tuple[by_tuple >= 0].astype(np.uint8)
    return counts
