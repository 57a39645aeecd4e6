"""Relabelled tables, for the larger sliding puzzles in `multi`. `line_kernels` defines the entries.

A run moves tiles of several groups at once, so the tables' values can't be added. Each pattern
covers all the tiles instead, and the search takes the highest value.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate, pairwise
from math import atan2
from typing import Any

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.jit import kernel
from ...data.runtime.pieces import spans
from ...data.runtime.progress import Advance
from ...data.runtime.threads import spread
from ...data.slide.line_kernels import (
    Ranks,
    all_sequences,
    group_sizes,
    line_axis,
    lines_of,
    rank_of,
    ranks_of,
    sequence_of,
    shuffled,
    shuffles_of,
)
from ...data.slide.rules import Slide
from ...data.table_spec import TableSpec
from ..recipe import Needs
from .bounds import BoundTables, Part

Pattern = list[list[int]]

_UNSEEN = 255
#: Entries that a thread expands in one go. Their sequences fit in the processor's cache.
_SLICE_ENTRIES = 1 << 19
#: A group has four tiles at most, so this many turns part every tile from both its neighbours.
_TURNS = 4


def choose_patterns(table: TableSpec) -> list[Pattern]:
    """Five ways to group the tiles: four turns of a pinwheel, and bands across the long side.

    Several small tables that differ prune much more than one of their joint size. No two tiles
    share a group in every turn, so only the goal's line has the value 0 in all the tables.
    """
    rows, columns, tiles = table.goal

    def angle(cell: int) -> float:
        row, column = divmod(cell, columns)
        return atan2((2 * row + 1 - rows) * columns, (2 * column + 1 - columns) * rows)

    cells = sorted(range(rows * columns), key=angle)
    home = cells.index(tiles.index(0))
    ring = [tiles[cell] for cell in cells[home + 1 :] + cells[:home]]
    orders = [ring[turn:] + ring[:turn] for turn in range(_TURNS)]
    bands = list(range(len(tiles)))
    if columns > rows:
        bands.sort(key=lambda cell: cell % columns)
    orders.append([tiles[cell] for cell in bands if tiles[cell]])
    bounds = list(pairwise([0, *accumulate(group_sizes(len(tiles)))]))
    return [[sorted(order[start:end]) for start, end in bounds] for order in orders]


@kernel
def _reach(ranks: Ranks, shuffles: Array, sequences: Array, values: Array, value: int) -> None:
    """Lower to `value` the entries that these moves lead to from these sequences.

    Threads may write one entry together, but then all write the same number.
    """
    for number in range(len(shuffles)):
        shuffle = shuffles[number]
        line = values[shuffle["start"] :]
        for sequence in sequences:
            rank = np.uint32(rank_of(ranks, shuffled(shuffle, sequence)))
            line[rank] = min(line[rank], value)


def search_pattern(
    table: TableSpec, pattern: Pattern, sequences: Array, jobs: int, advance: Advance
) -> tuple[Array, list[int]]:
    """The value of each entry of a pattern's table, and the number of entries of each value."""
    axis = line_axis(*table.goal.size)
    lines, ranks = lines_of(table.goal.rows, table.goal.columns, axis), ranks_of(table.goal.cells)
    shuffles = shuffles_of(table.goal.rows, table.goal.columns, axis)
    values = np.full((len(lines), ranks.sequences), _UNSEEN, np.uint8)

    def leaving(cells: list[int]) -> Array:
        """The moves across the lines that start from some cells."""
        moves = shuffles[cells].ravel()
        return np.extract(moves["start"] >= 0, moves)

    exits = [leaving(line) for line in lines]

    def expand(value: int, piece: tuple[int, slice]) -> int:
        line, span = piece
        found = sequences[span].take(np.flatnonzero(values[line, span] == value))
        if len(found):  # a move along the line, then one across
            _reach(ranks, exits[line], found, values.ravel(), value + 2)
        return len(found)

    group_of = {tile: number for number, group in enumerate(pattern) for tile in group}
    goal_tiles = [table.goal.tiles[cell] for line in lines for cell in line]
    goal = sequence_of(group_of[tile] for tile in goal_tiles if tile)
    values[goal_tiles.index(0) // len(lines[0]), rank_of(ranks, goal)] = 0
    # The goal alone is left by a move across, with no move along the line before it.
    _reach(
        ranks, leaving([table.goal.tiles.index(0)]), np.array([goal], np.int32), values.ravel(), 1
    )

    slices = spans(ranks.sequences, _SLICE_ENTRIES)
    pieces = [(line, span) for line in range(len(lines)) for span in slices]
    histogram: list[int] = []
    while histogram[-2:] != [0, 0]:  # steps are of two, so one empty layer is not yet the end
        histogram.append(sum(spread(partial(expand, len(histogram)), pieces, jobs)))
        advance(histogram[-1])
    return values.ravel(), histogram[:-2]


def _pack(values: Array) -> Array:
    """Every value modulo 16, two to a byte, the first in the low half."""
    packed: Array = values[0::2] & 15
    packed[: len(values) // 2] |= values[1::2] << 4
    return packed


class SlideRelabelled(BoundTables):
    """One part for each pattern, with four bits an entry."""

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        super().__init__(table, given)
        self.patterns: list[Pattern] = given.get("patterns") or choose_patterns(table)
        self.parameters |= {"goal": Slide().format(table.goal), "patterns": self.patterns}

    def sizes(self) -> list[int]:
        lines = min(self.table.goal.size)
        return [lines * ranks_of(self.table.goal.cells).sequences] * len(self.patterns)

    def needs(self) -> Needs:
        sizes = self.sizes()
        stored = sum(sizes) // 2
        # Beside the process and the packed parts: the sequences, the values and their halves.
        needs = Needs(memory=(250 << 20) + stored + 4 * max(sizes), disk=stored * 8 // 7)
        is_4x4 = self.table.goal.cells == 16  # the largest shape, with far the most entries
        return needs._replace(time="about 20 seconds") if is_4x4 else needs

    def search(self, jobs: int, advance: Advance) -> Iterator[Part]:
        sequences = all_sequences(self.table.goal.cells)
        for number, pattern in enumerate(self.patterns):
            values, histogram = search_pattern(self.table, pattern, sequences, jobs, advance)
            yield Part(f"pattern{number}", _pack(values), histogram)
            del values  # before the next search takes as much again


RECIPE = SlideRelabelled
