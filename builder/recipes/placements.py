"""Additive pattern tables for the sliding 5x5: groups of six tiles, at one bit an entry."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..recipe import Needs
from .patterns import SlidePatterns

# A partition is drawn as the group of the tile with its home in each cell. The dot is the blank's
# home in the usual goal. Where its home is another cell, the dot's tile joins that cell's group.

#: Compact groups see the most conflicts. Every stored goal has the blank's home in D or the dot.
_DEFAULT_PARTITIONS = ["AAABB/AAABB/CCDBB/CCDDD/CCDD."]
#: Seven partitions that share 14 groups, as Robert Clausecker chose them for his 24-puzzle solver.
_LARGE_PARTITIONS = [
    "CCDDD/CCDDD/CCAAA/BBBAA/BBBA.",
    "CCDDD/CCDDD/CCFEE/FFFEE/FFEE.",
    "HHHHH/HGGGG/GGAAA/BBBAA/BBBA.",
    "HHHHH/HGGGG/GGFEE/FFFEE/FFEE.",
    "CCJJI/CCJJI/CCJJI/BBBII/BBBI.",
    "KLDDD/KLDDD/KLLEE/KLLEE/KKEE.",
    "NNNNI/NMMMI/NMMMI/BBBII/BBBI.",
]


class SlidePlacements(SlidePatterns):
    """One part for each group of tiles. All groups are of one size."""

    def choices(self, given: Mapping[str, Any]) -> dict[str, Any]:
        if "groups" in given:
            return {key: given[key] for key in ("groups", "partitions") if key in given}
        tiles, is_large = self.table.goal.tiles, not self.table.is_built_on_use
        groups, partitions = {}, []
        for drawing in _LARGE_PARTITIONS if is_large else _DEFAULT_PARTITIONS:
            letters = drawing.replace("/", "")
            lettered = list(zip(tiles, letters.replace(".", letters[tiles.index(0)]), strict=True))
            partitions.append(sorted(set(letters) - {"."}))
            for letter in partitions[-1]:
                groups[letter] = [tile for tile, own in lettered if tile and own == letter]
        names = sorted(groups)
        choices: dict[str, Any] = {"groups": [groups[name] for name in names]}
        if is_large:
            choices["partitions"] = [list(map(names.index, letters)) for letters in partitions]
        return choices

    def needs(self) -> Needs:
        sizes = self.sizes()
        # Beside the process and the graph: two bits an entry for each group, and the parts.
        memory = (350 << 20) + (len(sizes) + 3) // 4 * max(sizes) + sum(sizes) // 8
        return Needs(memory, disk=sum(sizes) // 7, time="about 20 seconds")


RECIPE = SlidePlacements
