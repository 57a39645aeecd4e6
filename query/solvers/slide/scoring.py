"""How the beam search scores and moves a sliding board.

The score has three parts: each tile's way home, each pair of neighbours that are not as in the
goal, and each pair of tiles that are in their home line but the wrong way round. The weights come
from an evolution strategy that shortened the lines of narrow beams on random boards.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....data.notation import SINGLE
from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, step, version_of
from ....data.slide.moves import STEPS, neighbours
from ....data.tiles.board import Size
from ..tiles import beam
from ..tiles.space import Permutation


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
_STEP = 64
#: Added for every move, so that a long detour for a small gain is not taken for progress.
_MOVE_CHARGE = _STEP // 6
#: Longer lines are not searched for conflicts, which would take most of the time.
_LONGEST_CONFLICT_LINE = 32
#: Most tiles want to go towards the middle, so the score draws the blank into a corner and holds
#: it there, by the square of the board's length. Above this length the beam must level that out.
_BALANCED_SIDE = 7
#: Layers without progress, beyond those that take the blank across the board and back.
_PATIENCE = 30


class SlideRules(NamedTuple):
    """The tables of one shape. Axis 0 is up and down, and a *line* lies across its axis.

    A board has two more entries than cells: a blank that stands for everything beyond the edge,
    and the true blank's cell.
    """

    cells: int  # also the blank's number, and the cell beyond the edge
    longest_run: int
    near: Array  # [cell, direction] -> cell
    travel: Array  # [tile, cell] -> score
    pairs: Array  # [direction, tile, its neighbour in that direction] -> score
    line_of: Array  # [axis, cell, or tile by its home] -> its row or column; -1 for the blank
    lines: Array  # [axis, line] -> its first cell, stride, end, and the score of a conflict
    keys: Array  # [tile, cell]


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
    return (_STEP * scores).astype(np.int32)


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
        scores[direction, :cells, :cells] = _STEP * cost
    return scores


def _line_table(rows: int, columns: int, weights: _Weights) -> Array:
    def conflict(line: int, count: int, length: int) -> int:
        if length > _LONGEST_CONFLICT_LINE:
            return 0
        is_edge = line in (0, count - 1)
        return round(_STEP * (weights.edge_conflict if is_edge else weights.conflict))

    table = np.zeros((2, max(rows, columns), 4), np.int64)
    for row in range(rows):
        table[0, row] = row * columns, 1, (row + 1) * columns, conflict(row, rows, columns)
    for column in range(columns):
        table[1, column] = column, columns, rows * columns, conflict(column, columns, rows)
    return table


@lru_cache(maxsize=4)
def _rules(size: Size, metric: str) -> SlideRules:
    rows, columns = size
    cells = rows * columns
    near = np.array(neighbours(rows, columns))
    row, column = np.divmod(np.arange(cells), columns)
    weights = _SINGLE_WEIGHTS if metric == SINGLE else _MULTI_WEIGHTS
    return SlideRules(
        cells=cells,
        longest_run=1 if metric == SINGLE else max(size),
        near=np.where(near < 0, cells, near).astype(np.uint16),
        travel=_travel_scores(rows, columns, weights),
        pairs=_pair_scores(rows, columns, weights),
        line_of=np.array([[*row, -1], [*column, -1]], np.int16),
        lines=_line_table(rows, columns, weights),
        keys=beam.new_keys(cells),
    )


def beam_start(size: Size, metric: str, order: Permutation) -> beam.Start:
    """A board as the beam search takes it."""
    rules, blank = _rules(size, metric), len(order)
    key = 0
    for cell, tile in enumerate(order):
        if tile != blank:
            key ^= int(rules.keys[tile, cell])
    levelling = max(1 - (_BALANCED_SIDE / max(size)) ** 2, 0.0)
    board = [*order, blank, order.index(blank)]
    return beam.Start(rules, board, key, _PATIENCE + 2 * sum(size), levelling)


@step
def _conflicts(rules: SlideRules, board: Array, axis: int, tile: int, cell: int) -> Word:
    """The score for the conflicts that a tile would have in this cell, within its home line."""
    line = rules.line_of[axis, tile]
    other_cell, stride, end, weight = rules.lines[axis, line]
    count = 0
    while weight and other_cell < end:
        other = board[np.uint64(other_cell)]
        is_reversed = (other_cell < cell) != (other < tile)
        count += (rules.line_of[axis, other] == line) & is_reversed & (other_cell != cell)
        other_cell += stride
    return weight * count


@step
def _step_change(
    rules: SlideRules, board: Array, source: int, target: int, direction: Word, behind: int
) -> Word:
    """What the score gains when the tile in `source` slides to `target`, up against `behind`."""
    tile, axis = board[source], direction >> 1
    change = rules.travel[tile, target] - rules.travel[tile, source]
    change += rules.pairs[direction ^ 1, tile, behind]
    change -= rules.pairs[direction, tile, board[rules.near[source, direction]]]
    for side in (direction ^ 2, direction ^ 3):
        change += rules.pairs[side, tile, board[rules.near[target, side]]]
        change -= rules.pairs[side, tile, board[rules.near[source, side]]]
    is_entering = rules.line_of[axis, tile] == rules.line_of[axis, target]
    if is_entering or rules.line_of[axis, tile] == rules.line_of[axis, source]:
        conflicts = _conflicts(rules, board, axis, tile, target if is_entering else source)
        change += conflicts if is_entering else -conflicts
    return change


@version_of(beam.score_moves, SlideRules)
def _score_moves(
    rules: SlideRules, board: Array, last_move: int, moves: Array, changes: Array
) -> int:
    count = 0
    for direction in range(4):
        is_same_axis = last_move != beam.NO_MOVE and (direction ^ last_move) & 2 == 0
        if is_same_axis and (rules.longest_run > 1 or direction != last_move):
            continue  # it would undo the last move, or be part of it
        target, change = board[rules.cells + 1], _MOVE_CHARGE
        behind = board[rules.near[target, direction ^ 1]]
        for extra_length in range(rules.longest_run):
            source = rules.near[target, direction]
            if source == rules.cells:
                break
            change += _step_change(rules, board, source, target, direction, behind)
            moves[count], changes[count] = 4 * extra_length + direction, change
            count += 1
            target, behind = source, board[source]
    return count


@version_of(beam.key_change, SlideRules)
def _key_change(rules: SlideRules, board: Array, move: int) -> Word:
    target, change = board[rules.cells + 1], 0
    for _ in range(move // 4 + 1):
        source = rules.near[target, move & 3]
        change ^= rules.keys[board[source], source] ^ rules.keys[board[source], target]
        target = source
    return change


@version_of(beam.play, SlideRules)
def _play(rules: SlideRules, board: Array, move: int, child: Array) -> None:
    target = board[rules.cells + 1]
    for _ in range(move // 4 + 1):
        source = rules.near[target, move & 3]
        child[target] = board[source]
        target = source
    child[target], child[rules.cells + 1] = rules.cells, target


@version_of(beam.niche_after, SlideRules)
def _niche_after(rules: SlideRules, board: Array, move: int) -> Word:
    blank = board[rules.cells + 1]
    for _ in range(move // 4 + 1):
        blank = rules.near[blank, move & 3]
    return blank
