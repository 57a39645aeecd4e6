"""Additive pattern tables for the larger sliding puzzles. `pattern_kernels` has the entries."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate
from math import factorial
from typing import Any

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.progress import Advance
from ...data.slide.pattern_kernels import (
    ORDER_SHIFT,
    move_slot,
    order_rank,
    order_table,
    pack_orders,
    placement_of,
    region_table,
    state_of,
)
from ...data.slide.rules import Slide
from ...data.storage.spec import TableSpec
from ...data.tiles.arrays import arrangements
from ..recipe import Needs
from .bounds import BoundTables, Part
from .group_search import Graph, graph_of, pack, search_group

#: On 16 cells a group of seven tiles takes 17 MB, and one of eight ten times as much.
_DEFAULT_GROUP_TILES = 7


def choose_groups(table: TableSpec, large: bool) -> list[list[int]]:
    """Split the tiles into compact groups: bands across the long side, from the blank's end."""
    count = table.goal.cells - 1
    sizes = [count // 2, count - count // 2]
    if sizes[1] > _DEFAULT_GROUP_TILES and not large:
        sizes = [_DEFAULT_GROUP_TILES, count - 2 * _DEFAULT_GROUP_TILES, _DEFAULT_GROUP_TILES]
    cells = list(range(table.goal.cells))
    if table.goal.columns > table.goal.rows:
        cells.sort(key=lambda cell: cell % table.goal.columns)
    tiles = [tile for cell in reversed(cells) if (tile := table.goal.tiles[cell])]
    ends = list(accumulate(sizes))
    return [sorted(tiles[end - size : end]) for size, end in zip(sizes, ends, strict=True)]


def _masks(table: TableSpec, size: int) -> Array:
    """Every set of `size` cells, in rising order."""
    return np.flatnonzero(np.bitwise_count(np.arange(1 << table.goal.cells)) == size)


def _graph(table: TableSpec, size: int) -> Graph:
    """The graph for a group of `size` tiles."""
    orders, shares = pack_orders(arrangements(size, size)), order_table(size)
    reorder = np.empty((size, size, len(orders)), np.uint16)
    for source, target in np.ndindex(size, size):
        moved = move_slot(orders, source, target)
        reorder[source, target] = order_rank(shares, moved << ORDER_SHIFT)
    placement = partial(placement_of, region_table(*table.goal.size))
    return graph_of(table.goal.size, _masks(table, size), reorder, placement)


def _entries(table: TableSpec, size: int) -> int:
    """The number of entries for a group of `size` tiles."""
    # The highest cells come last, and leave the others in one region.
    last_placement = placement_of(region_table(*table.goal.size), _masks(table, size)[-1], 0)
    return (int(last_placement) + 1) * factorial(size)


class SlidePatterns(BoundTables):
    """One part for each group of tiles, with one bit an entry."""

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        super().__init__(table, given)
        large = given.get("large", False)
        self.groups = list(given.get("groups") or choose_groups(table, large))
        self.parameters |= {
            "goal": Slide().format(table.goal),
            "groups": self.groups,
            "large": large,
        }

    def sizes(self) -> list[int]:
        return [_entries(self.table, len(group)) for group in self.groups]

    def needs(self) -> Needs:
        sizes = self.sizes()
        # Beside the process: a byte an entry for the group in hand, and the packed parts twice.
        needs = Needs(memory=(250 << 20) + max(sizes) + sum(sizes) // 4, disk=sum(sizes) // 7)
        return needs._replace(time="about a minute") if self.parameters["large"] else needs

    def search(self, jobs: int, advance: Advance) -> Iterator[Part]:
        goal, regions = self.table.goal.tiles, region_table(*self.table.goal.size)
        for number, group in enumerate(self.groups):
            state, shares = state_of(goal, group), order_table(len(group))
            home = placement_of(regions, state, goal.index(0)), order_rank(shares, state)
            values, histogram = search_group(_graph(self.table, len(group)), home, jobs, advance)
            yield Part(f"group{number}", pack(values), histogram)
            del values  # before the next search takes as much again


RECIPE = SlidePatterns
