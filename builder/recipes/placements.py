"""Additive pattern tables for the sliding 5x5: four groups of six tiles, at one bit an entry."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from math import factorial
from typing import Any

from ...data.runtime.progress import Advance
from ...data.slide.placements import Placements, mask_and_order, placement_number, placements_of
from ...data.slide.rules import Slide
from ...data.storage.spec import TableSpec
from ..recipe import Needs
from .bounds import BoundTables, Part
from .group_search import graph_of, pack, search_group

#: The group of the tile with its home in each cell. Compact groups see the most conflicts.
#: The blank's home in every stored goal is one of the seven cells of group D.
_LAYOUT = (
    "AAABB",
    "AAABB",
    "CCDBB",
    "CCDDD",
    "CCDDD",
)


class SlidePlacements(BoundTables):
    """One part for each group of tiles. All groups are of one size."""

    def __init__(self, table: TableSpec, given: Mapping[str, Any]) -> None:
        super().__init__(table, given)
        lettered = list(zip(table.goal.tiles, "".join(_LAYOUT), strict=True))
        self.groups: list[list[int]] = given.get("groups") or [
            [tile for tile, letter in lettered if tile and letter == group] for group in "ABCD"
        ]
        self.parameters |= {"goal": Slide().format(table.goal), "groups": self.groups}

    @cached_property
    def _placements(self) -> Placements:
        return placements_of(self.table.goal.size, len(self.groups[0]))

    def sizes(self) -> list[int]:
        placements = int(self._placements.numbers.max()) + 1
        return [placements * factorial(len(group)) for group in self.groups]

    def needs(self) -> Needs:
        sizes = self.sizes()
        # Beside the process and the graph: a byte an entry for one group, and the parts twice.
        memory = (300 << 20) + max(sizes) + sum(sizes) // 4
        return Needs(memory, disk=sum(sizes) // 7, time="about 20 seconds")

    def search(self, jobs: int, advance: Advance) -> Iterator[Part]:
        placements, goal = self._placements, self.table.goal.tiles
        number_of = partial(placement_number, placements)
        graph = graph_of(self.table.goal.size, placements.masks, placements.reorder, number_of)
        for number, group in enumerate(self.groups):
            mask, order = mask_and_order([goal.index(tile) for tile in group])
            home = number_of(mask, goal.index(0)), order
            values, histogram = search_group(graph, home, jobs, advance)
            yield Part(f"group{number}", pack(values), histogram)
            del values  # before the next search takes as much again


RECIPE = SlidePlacements
