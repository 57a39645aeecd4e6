"""Additive pattern tables for the sliding 5x5: four groups of six tiles, at one bit an entry."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .patterns import SlidePatterns

#: The group of the tile with its home in each cell. Compact groups see the most conflicts.
#: The blank's home in every stored goal is one of the seven cells of group D.
_LAYOUT = (
    "AAABB",
    "AAABB",
    "CCDBB",
    "CCDDD",
    "CCDDD",
)


class SlidePlacements(SlidePatterns):
    """One part for each group of tiles."""

    def choices(self, given: Mapping[str, Any]) -> dict[str, Any]:
        lettered = list(zip(self.table.goal.tiles, "".join(_LAYOUT), strict=True))
        groups = [[tile for tile, own in lettered if tile and own == letter] for letter in "ABCD"]
        return {"groups": given.get("groups") or groups}

    def build_time(self) -> str:
        return "about 20 seconds"


RECIPE = SlidePlacements
