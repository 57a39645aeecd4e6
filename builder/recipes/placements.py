"""Additive pattern tables for the sliding 5x5: groups of six tiles, at one bit an entry."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from ...data.runtime.arrays import Array
from ...data.runtime.progress import Advance
from ...data.runtime.threads import spread
from ...data.slide.placements import Placements, placements_of
from ..recipe import Needs
from .bounds import Part
from .group_search import graph_of
from .joint_search import pack_group, search_groups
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


def _colours(index: Placements, columns: int) -> Array:
    """For each placement, the parity of its number of tiles on dark cells."""
    cells = range(index.regions.shape[1])
    dark_cells = sum(sum(divmod(cell, columns)) % 2 << cell for cell in cells)
    return np.repeat(np.bitwise_count(index.masks & dark_cells) % 2, np.diff(index.firsts))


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
        word_bytes = (len(sizes) + 7) // 8
        # Beside the process and the graph: two words an entry, and then one and the parts.
        memory = (350 << 20) + 2 * word_bytes * max(sizes) + sum(sizes) // 8
        return Needs(memory, disk=sum(sizes) // 7, time="about 20 seconds")

    def search(self, jobs: int, advance: Advance) -> Iterator[Part]:
        size = self.table.goal.size
        index = placements_of(size, len(self.groups[0]))
        graph, homes = graph_of(size, index), list(map(self.home_of, self.groups))
        stored, histogram = search_groups(graph, _colours(index, size[1]), homes, jobs, advance)
        for number, packed in enumerate(
            spread(partial(pack_group, stored), range(len(homes)), jobs)
        ):
            # The search counts all the groups together, so the first part has their histogram.
            yield Part(f"group{number}", packed, [] if number else histogram)


RECIPE = SlidePlacements
