"""The hand-made score of a sliding board, to which the learned weights are added.

It has three parts: each tile's way home, each pair of neighbours that are not as in the goal, and
each linear conflict. Unlike the learned features they are not clipped, and so guide a beam at any
size. Their weights come from an evolution strategy that shortened the lines of narrow beams.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....data.notation import SINGLE
from ....data.runtime.arrays import Array
from ....data.slide.moves import STEPS
from ....data.tiles.board import Size


class _Weights(NamedTuple):
    """What each part of the score counts for, in steps of one tile."""

    #: On the squares of a tile's distances, so that far tiles set out first.
    spread: float
    #: Taken off for any tile away from home: while others pass, next to home is nearly as good.
    nearly_home: float
    #: The rim is solved first, as a tile in the middle is in everybody's way. A tile with its home
    #: in a corner weighs e to this power times one with its home in the centre.
    home_on_rim: float
    #: How much more each step of a tile counts while it stands in a corner than in the centre.
    now_on_rim: float
    #: For neighbours that are not as in the goal, and on top of that if their homes do not touch.
    strangers: float
    far_apart: float
    #: For neighbours of which one must draw level with the other; or pass it, and by each cell.
    level: float
    crossed: float
    crossed_by: float
    #: For two tiles that are reversed in their home line. At the edge they have less room to pass.
    conflict: float
    edge_conflict: float


#: Tuned on 7x7 boards in the `single` metric.
_SINGLE_WEIGHTS = _Weights(
    spread=0.56,
    nearly_home=1.2,
    home_on_rim=1.1,
    now_on_rim=1.4,
    strangers=0.25,
    far_apart=0.3,
    level=0.7,
    crossed=0.8,
    crossed_by=0.4,
    conflict=4.2,
    edge_conflict=7.4,
)
#: Tuned on 20x20 boards in `multi`. One run carries many tiles, so their order counts for more.
_MULTI_WEIGHTS = _Weights(
    spread=1.0,
    nearly_home=1.0,
    home_on_rim=0.8,
    now_on_rim=1.4,
    strangers=0.0,
    far_apart=0.5,
    level=1.6,
    crossed=1.3,
    crossed_by=2.5,
    conflict=4.7,
    edge_conflict=9.0,
)
#: The score of one step of one tile.
STEP = 64
#: Longer lines are not searched for conflicts, which would take most of the time.
_LONGEST_CONFLICT_LINE = 32


def _travel_scores(rows: int, columns: int, weights: _Weights) -> Array:
    row, column = np.divmod(np.arange(rows * columns), columns)
    down, across = abs(row[:, None] - row), abs(column[:, None] - column)
    steps = down + across
    # From -1/2 for a cell in the centre to 1/2 for one in a corner.
    rim = ((2 * row / (rows - 1) - 1) ** 2 + (2 * column / (columns - 1) - 1) ** 2 - 1) / 2
    way = steps + weights.spread * (down**2 + down * across + across**2)
    way -= weights.nearly_home * (steps > 0)
    way *= np.exp(weights.home_on_rim * rim[:, None])
    scores: Array = way + weights.now_on_rim * rim * steps
    return (STEP * scores).astype(np.int32)


def _pair_scores(rows: int, columns: int, weights: _Weights) -> Array:
    cells = rows * columns
    row, column = np.divmod(np.arange(cells), columns)
    down, across = row - row[:, None], column - column[:, None]  # between two tiles' homes
    scores = np.zeros((4, cells + 1, cells + 1), np.int16)
    for direction, (step_down, step_across) in enumerate(STEPS):
        ahead = down * step_down + across * step_across
        cost = weights.strangers * ((down != step_down) | (across != step_across))
        cost += weights.far_apart * (abs(down) + abs(across) > 1)
        cost += weights.level * (ahead == 0)
        cost += (weights.crossed - weights.crossed_by * ahead) * (ahead < 0)
        scores[direction, :cells, :cells] = STEP * cost
    return scores


def _line_table(rows: int, columns: int, weights: _Weights) -> Array:
    def conflict(line: int, count: int, length: int) -> int:
        if length > _LONGEST_CONFLICT_LINE:
            return 0
        is_edge = line in (0, count - 1)
        return round(STEP * (weights.edge_conflict if is_edge else weights.conflict))

    table = np.zeros((2, max(rows, columns), 4), np.int64)
    for row in range(rows):
        table[0, row] = row * columns, 1, (row + 1) * columns, conflict(row, rows, columns)
    for column in range(columns):
        table[1, column] = column, columns, rows * columns, conflict(column, columns, rows)
    return table


@lru_cache(maxsize=16)
def base_tables(size: Size, metric: str) -> tuple[Array, Array, Array]:
    """The `travel`, `pairs` and `lines` of `SlideRules`, before anything is learned."""
    weights = _SINGLE_WEIGHTS if metric == SINGLE else _MULTI_WEIGHTS
    return _travel_scores(*size, weights), _pair_scores(*size, weights), _line_table(*size, weights)
