"""Additive pattern tables for the sliding puzzles. `data.slide.placements` defines the entries."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate
from math import factorial
from typing import Any

from ...data.runtime.progress import Advance
from ...data.runtime.threads import spread
from ...data.slide.placements import mask_and_order, placement_number, placements_of
from ...data.slide.rules import Slide
from ...data.table_spec import TableSpec
from ..recipe import Needs
from .bounds import BoundTables, Part
from .group_search import STORED_FIELD_BITS, pack_group, search_groups
from .placement_graph import graph_of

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


class SlidePatterns(BoundTables):
    """One part for each group of tiles, with one bit an entry."""

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        super().__init__(table, given)
        self.parameters |= {"goal": Slide().format(table.goal), **self.choices(given)}
        self.groups: list[list[int]] = self.parameters["groups"]

    def choices(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The groups, and whatever else the manifest records of how they were chosen."""
        large = given.get("large", False)
        return {"groups": given.get("groups") or choose_groups(self.table, large), "large": large}

    def sizes(self) -> list[int]:
        size = self.table.goal.size
        return [placements_of(size, len(g)).total * factorial(len(g)) for g in self.groups]

    def home_of(self, group: list[int]) -> tuple[int, int]:
        """The placement and the order of a group in the goal."""
        goal = self.table.goal
        mask, order = mask_and_order([goal.tiles.index(tile) for tile in group])
        index = placements_of(goal.size, len(group))
        return int(placement_number(index, mask, goal.tiles.index(0))), order

    def needs(self) -> Needs:
        sizes = self.sizes()
        # Beside the process and the graph: a byte an entry for one group, and the parts twice.
        memory = (250 << 20) + max(sizes) + sum(sizes) // 4
        needs = Needs(memory, disk=sum(sizes) // 7)
        return needs._replace(time="about a minute") if self.parameters["large"] else needs

    def search(self, jobs: int, advance: Advance) -> Iterator[Part]:
        size, parts = self.table.goal.size, {}
        for tiles in sorted(set(map(len, self.groups)), reverse=True):
            numbers = [n for n, group in enumerate(self.groups) if len(group) == tiles]
            graph = graph_of(size, placements_of(size, tiles))
            homes = [self.home_of(self.groups[number]) for number in numbers]
            words, histogram = search_groups(graph, homes, STORED_FIELD_BITS, jobs, advance)
            packed = spread(partial(pack_group, words), range(len(numbers)), jobs)
            for number, part in zip(numbers, packed, strict=True):
                parts[number] = Part(f"group{number}", part, histogram)
                histogram = []  # which counts all the groups of one search
            del words, packed  # before the next search takes as much again
        return (parts[number] for number in sorted(parts))


RECIPE = SlidePatterns
