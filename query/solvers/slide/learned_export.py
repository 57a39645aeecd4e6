"""Export the beam's score for one shape, as tables that a reader adds up knowing no formula."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

import numpy as np

from ....data.notation import SINGLE
from ....data.puzzle import Fields
from ....data.tiles.board import Size
from ..tiles.beam import WEIGHT_UNIT
from .constructive import outer_lines
from .features import SIGNS, TILES, WAYS
from .scoring import MOVE_CHARGE, SlideRules, beam_start, shipped_rules

#: The width of the reader's beam, for each cell. More would take a 5x5's first hint past 100 ms,
#: and much less would leave its line over 3% too long.
_WIDTH_A_CELL = 24
#: The numbers of the codings: a tile as itself, as in a pair, and as in a block.
_PLAIN, _IN_PAIR, _IN_BLOCK = range(3)


def learned_tables(size: Size, home: int) -> tuple[Fields, bytes]:
    """The header's own fields and the data of the kind `learned`, for a home of the blank."""
    rules, cells = shipped_rules(size, SINGLE), prod(size)
    # Only the windows' weights are needed. The later sections are in the rules' other tables.
    weights = rules.weights[: TILES.min() if rules.has_windows else 0].astype(np.int8)
    codes = rules.features.codes.reshape(2, cells + 1, cells + 1)[0, :cells]
    codings = [
        (cells + 1, np.indices(codes.shape)[1]),
        (WAYS, codes >> 8),
        (SIGNS, codes & 255),
    ]
    goal = [cells if cell == home else cell for cell in range(cells)]
    start = beam_start(rules, size, goal)
    header = {
        "travel": rules.travel.tolist(),
        "conflicts": [
            {"cells": list(range(first, end, stride)), "score": score}
            for first, stride, end, score in rules.lines.reshape(-1, 4).tolist()
            if score
        ],
        "unit": WEIGHT_UNIT,
        "scores": np.stack([rules.pairs[0]["right"], rules.pairs[0]["down"]]).ravel().tolist(),
        "codings": [{"radix": radix, "codes": table.tolist()} for radix, table in codings],
        "windows": list(_windows(rules, len(weights))),
        "beam": {
            "width": _WIDTH_A_CELL * cells,
            "patience": start.patience,
            "charge": MOVE_CHARGE,
            "levelling": start.levelling,
        },
        "stages": _stages(size, home),
    }
    return header, weights.tobytes()


def _windows(rules: SlideRules, first_score: int) -> Iterator[Fields]:
    """Every window that lies on the board. The neighbours' two tables begin at `first_score`."""
    for near in rules.features.neighbourhoods[0]:
        own, right, below, diagonal = near["cells"][[5, 6, 9, 10]].tolist()
        block = [own, right, below, diagonal]
        neighbours = [
            ([own, right], False, _PLAIN, first_score),
            ([own, below], False, _PLAIN, first_score + (rules.cells + 1) ** 2),
        ]
        learned = [
            ([own, right], False, _IN_PAIR, near["pairs_along"][5]),
            ([own, below], False, _IN_PAIR, near["pairs_across"][5]),
            (block, False, _IN_BLOCK, near["blocks"][5]),
            (block, True, _IN_BLOCK, near["dual_blocks"][5]),
        ]
        for places, is_dual, coding, table in neighbours + (learned if rules.has_windows else []):
            if rules.cells not in places:
                yield {"places": places, "isDual": is_dual, "coding": coding, "table": int(table)}


def _stages(size: Size, home: int) -> list[list[list[int]]]:
    """For each outer line and then the last 2x2, the groups of tiles that go home together."""
    lines = [list(cells) for cells, _ in outer_lines(size, home)]
    last = sorted(set(range(prod(size))).difference([home], *lines))
    # A line's last cell is a dead end, so its tile goes in together with the one before it.
    return [[[cell] for cell in line[:-2]] + [line[-2:]] for line in lines] + [[last]]
