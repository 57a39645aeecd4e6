"""Export a sliding puzzle: its full table, pattern tables for the 4x4, or the learned score."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import prod

import numpy as np

from ....builder.recipes.group_search import search_groups
from ....builder.recipes.placement_graph import graph_of
from ....data.notation import SINGLE
from ....data.puzzle import Fields
from ....data.runtime.arrays import Array
from ....data.slide.frames import symmetries
from ....data.slide.placements import mask_and_order, placement_number, placements_of
from ....data.tiles.arrays import arrangements
from ....data.wording import option
from ...export.hints_file import Level, Work, packed, refusal
from ..tiles import export as tiles
from ..tiles.solver import TileSolver
from .learned_export import learned_tables

_SIDE = 4
_SIZE, _CELLS = (_SIDE, _SIDE), _SIDE * _SIDE
#: The score is trained on boards up to the 7x7, where a first hint takes some tenths of a second.
_MOST_LEARNED_CELLS = 49


def plan(solver: TileSolver, levels: Sequence[Level]) -> Work:
    """The export of every board of the puzzle's shape; or raise `InvalidInput`."""
    puzzle, size = solver.puzzle, solver.puzzle.default_size()
    if tiles.has_full_table(puzzle) or not puzzle.goal_of(size).is_exact:
        return tiles.plan(solver, levels)
    tiles.require_no_levels(levels)
    shape = f"a {size[0]}x{size[1]}"
    if prod(size) > _MOST_LEARNED_CELLS:
        raise refusal(
            f"{shape} has {prod(size)} cells, and an export may have {_MOST_LEARNED_CELLS}"
        )
    if puzzle.metric != SINGLE:
        raise refusal(f"{shape} can be exported only with {option('metric', SINGLE)}")
    return partial(_pattern_tables if size == _SIZE else _learned_score, solver)


def _learned_score(solver: TileSolver) -> bytes:
    puzzle = solver.puzzle
    fields, data = learned_tables(puzzle.default_size(), puzzle.solved_board().tiles.index(0))
    return packed(puzzle, {"kind": "learned", **tiles.tile_header(puzzle), **fields}, data)


def _partition(grid: Array, blank: int) -> list[list[int]]:
    """Groups of home cells: the outer row of a grid nearer the blank, and two blocks of six."""
    if blank in grid[: _SIDE // 2]:
        grid = grid[::-1]
    blocks = grid[:-1, : _SIDE // 2], grid[:-1, _SIDE // 2 :], grid[-1]
    return [sorted(set(block.ravel().tolist()) - {blank}) for block in blocks]


def _pattern_tables(solver: TileSolver) -> bytes:
    blank, grid = solver.puzzle.solved_board().tiles.index(0), np.arange(_CELLS).reshape(_SIZE)
    data, offsets = bytearray(), dict[tuple[int, ...], int]()

    def described(homes: list[int]) -> Fields:
        """A group's place in the data. Groups that a turn or mirror makes alike share a table."""
        cells = min(symmetries(*_SIZE), key=lambda cells: sorted(cells[home] for home in homes))
        turned = tuple(sorted(cells[home] for home in homes))
        if turned not in offsets:  # each group leaves one region, so the blank's home is no matter
            offsets[turned] = len(data)
            counts = _detours(turned, cells[blank], solver.settings.jobs)
            data.extend((counts[0::2] | counts[1::2] << 4).tobytes())
        return {"homes": list(map(cells.index, turned)), "cells": cells, "offset": offsets[turned]}

    partitions = [list(map(described, _partition(view, blank))) for view in (grid, grid.T)]
    header = {"kind": "patterns", **tiles.tile_header(solver.puzzle), "partitions": partitions}
    return packed(solver.puzzle, header, bytes(data))


def _detours(homes: Sequence[int], blank: int, jobs: int) -> Array:
    """For each entry of a group's pattern table, half its excess over the Manhattan distance.

    The entries are those of `placements`, but an order says which slot each tile is in.
    """
    count = len(homes)
    index = placements_of(_SIZE, count)
    mask, order = mask_and_order(homes)
    goal = placement_number(index, mask, blank), order
    # A whole byte holds each distance, but for its lowest bit, which the halving drops anyway.
    moves, _ = search_groups(graph_of(_SIZE, index), [goal], 8, jobs, lambda done: None)
    slots = arrangements(count, count)  # [order, tile]
    moves = moves[:, [mask_and_order(order)[1] for order in slots.tolist()]]

    masks = np.repeat(index.masks, np.diff(index.firsts))
    cells = np.nonzero(masks[:, np.newaxis] >> np.arange(_CELLS) & 1)[1].reshape(-1, count)
    for tile, home in enumerate(homes):
        manhattan = abs(cells // _SIDE - home // _SIDE) + abs(cells % _SIDE - home % _SIDE)
        moves -= manhattan.astype(np.uint8)[:, slots[:, tile]]
    halves: Array = moves.ravel() // 2
    return halves
