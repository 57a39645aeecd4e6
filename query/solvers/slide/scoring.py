"""How the beam search scores and moves a sliding board: `base_score`, plus the learned weights."""

from __future__ import annotations

from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from ....data.notation import SINGLE
from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, step, version_of
from ....data.slide.moves import neighbours
from ....data.tiles.board import Size
from ..tiles import beam
from ..tiles.space import Permutation
from .base_score import STEP, base_tables
from .features import COUNT, WEIGHTS_FILE, Features, features_of
from .windows import code_of, dual_weight, list_windows, weight_around

#: Added for every move, so that a long detour for a small gain is not taken for progress.
MOVE_CHARGE = STEP // 6
#: Most tiles want to go towards the middle, so the score draws the blank into a corner and holds
#: it there, by the square of the board's length. Above this length the beam must level that out.
_BALANCED_SIDE = 7
#: Layers without progress, beyond those that take the blank across the board and back.
_PATIENCE = 30
#: On a board of two lines, the weights gain less than the width that they cost.
_NARROWEST_LEARNED = 3
#: A solution grows as the cells times the board's length. Above this product, which is that of a
#: 4x50, the weights would delay the first beam's line past a second.
_LONGEST_LEARNED = 10_000

#: The score for two tiles, by the side of the first that the second is on.
_SIDES = np.dtype([(side, np.int16) for side in ("up", "down", "left", "right")])


class SlideRules(NamedTuple):
    """The tables of one shape. Axis 0 is up and down, and a *line* lies across its axis.

    A board begins with its tiles by cell, and a blank that stands for everything beyond the edge.
    With windows, its cells by tile follow. Its last entry is the true blank's cell.
    """

    cells: int  # also the blank's number, and the cell beyond the edge
    has_runs: bool
    near: Array  # [cell, direction] -> cell
    travel: Array  # [tile, cell] -> score
    pairs: Array  # [frame, tile, another tile] -> `_SIDES`
    line_of: Array  # [axis, cell, or tile by its home] -> its row or column; -1 for the blank
    lines: Array  # [axis, line] -> its first cell, stride, end, and the score of a conflict
    keys: Array  # [tile, cell]
    has_windows: bool
    features: Features
    weights: Array  # feature -> its score, in units of `beam.WEIGHT_UNIT`


def _by_frame(pairs: Array) -> Array:
    """`SlideRules.pairs`, from the scores by [direction, tile, its neighbour in that direction]."""
    frames = np.stack([pairs, np.roll(pairs, 2, axis=0)]).transpose(0, 2, 3, 1)
    return np.ascontiguousarray(frames).view(_SIDES)[..., 0]


@lru_cache(maxsize=16)
def _base_rules(size: Size, metric: str) -> SlideRules:
    cells = size[0] * size[1]
    near = np.array(neighbours(*size))
    row, column = np.divmod(np.arange(cells), size[1])
    travel, pairs, lines = base_tables(size, metric)
    return SlideRules(
        cells=cells,
        has_runs=metric != SINGLE,
        near=np.where(near < 0, cells, near).astype(np.uint16),
        travel=travel,
        pairs=_by_frame(pairs),
        line_of=np.array([[*row, -1], [*column, -1]], np.int16),
        lines=lines,
        keys=beam.new_keys(cells),
        has_windows=False,
        features=features_of(size),
        weights=np.zeros(COUNT, np.int8),
    )


def rules_for(size: Size, metric: str, weights: Array | None) -> SlideRules:
    """The rules under some learned weights. All but the windows' are added into the base tables."""
    base = _base_rules(size, metric)
    if weights is None:
        return base

    def scores(features: Array) -> Array:
        return beam.WEIGHT_UNIT * weights.take(features).astype(np.int16)

    lines = base.lines.copy()
    lines[..., -1] += scores(base.features.of_conflicts) * (lines[..., -1] > 0)
    return base._replace(
        travel=base.travel + scores(base.features.of_tiles),
        pairs=_by_frame(base_tables(size, metric)[1] + scores(base.features.of_neighbours)),
        lines=lines,
        has_windows=True,
        weights=weights,
    )


@lru_cache(maxsize=4)
def shipped_rules(size: Size, metric: str) -> SlideRules:
    """The rules of a shape and a metric, with the package's weights wherever those pay."""
    if min(size) < _NARROWEST_LEARNED or prod(size) * max(size) > _LONGEST_LEARNED:
        return rules_for(size, metric, None)
    with np.load(WEIGHTS_FILE) as shipped:
        return rules_for(size, metric, shipped[metric])


def beam_start(rules: SlideRules, size: Size, order: Permutation) -> beam.Start:
    """A board as the beam search takes it."""
    blank, key = len(order), 0
    cells = [blank] * (blank + 1)
    for cell, tile in enumerate(order):
        if tile != blank:
            key ^= int(rules.keys[tile, cell])
            cells[tile] = cell
    levelling = max(1 - (_BALANCED_SIDE / max(size)) ** 2, 0.0)
    board = [*order, blank, *(cells if rules.has_windows else ()), order.index(blank)]
    return beam.Start(rules, board, key, _PATIENCE + 2 * sum(size), levelling)


@step
def _conflicts(rules: SlideRules, board: Array, axis: Word, tile: Word, cell: Word) -> Word:
    """The number of linear conflicts that a tile would have in this cell of its home line."""
    line = rules.line_of[axis, tile]
    other_cell, stride, end, weight = rules.lines[axis, np.uint64(line)]
    count = 0
    while weight and other_cell < end:
        other = board[np.uint64(other_cell)]
        is_reversed = (other_cell < cell) != (other < tile)
        count += (rules.line_of[axis, other] == line) & is_reversed & (other_cell != cell)
        other_cell += stride
    return count


@step
def _step_change(
    rules: SlideRules, board: Array, source: Word, target: Word, direction: Word
) -> Word:
    """What the score gains when the tile in `source` slides to the blank in `target`."""
    tile, axis = board[source], np.uint64(direction >> 1)
    change = rules.travel[tile, target] - rules.travel[tile, source]
    line = rules.line_of[axis, tile]
    is_entering = line == rules.line_of[axis, target]
    if is_entering or line == rules.line_of[axis, source]:
        conflicts = _conflicts(rules, board, axis, tile, target if is_entering else source)
        change += rules.lines[axis, np.uint64(line), 3] * (conflicts if is_entering else -conflicts)
    frame = np.uint64(axis == 0)
    codes, near = rules.features.codes, rules.features.neighbourhoods[frame, min(source, target)]
    # What the tile scores in place 5 of the neighbourhood, less what it scores in place 6.
    pairs = rules.pairs[frame, tile]
    lead = pairs[board[near.cells[4]]].left - pairs[board[near.cells[7]]].right
    lead += pairs[board[near.cells[1]]].up - pairs[board[near.cells[2]]].up
    lead += pairs[board[near.cells[9]]].down - pairs[board[near.cells[10]]].down
    if rules.has_windows:
        weights, blank = rules.weights, rules.cells
        in_5 = code_of(codes, near, 5, tile), code_of(codes, near, 6, blank)
        in_6 = code_of(codes, near, 5, blank), code_of(codes, near, 6, tile)
        lead += beam.WEIGHT_UNIT * (
            weight_around(weights, codes, near, board, *in_5)
            - weight_around(weights, codes, near, board, *in_6)
        )
        home, cells = rules.features.neighbourhoods[0, tile], board[np.uint64(blank + 1) :]
        change += beam.WEIGHT_UNIT * (
            dual_weight(weights, codes, home, cells, target)
            - dual_weight(weights, codes, home, cells, source)
        )
    return change + (lead if direction & 1 else -lead)


@step
def _slide(rules: SlideRules, board: Array, source: Word, target: Word) -> None:
    """Slide the tile in `source` to the blank in `target`. The last entry is left as it is."""
    tile = board[source]
    board[target], board[source] = tile, rules.cells
    if rules.has_windows:
        board[np.uint64(rules.cells + 1 + tile)] = target


@step
def _score_steps(
    rules: SlideRules, board: Array, last_move: int, moves: Array, changes: Array
) -> int:
    """`score_moves` in `single`. The moves are listed without a branch, which would mispredict."""
    count, blank = 0, board[len(board) - 1]
    for direction in range(4):
        moves[count] = direction
        count += (rules.near[blank, direction] != rules.cells) & (direction != last_move ^ 1)
    for number in range(np.uint64(count)):
        source = rules.near[blank, np.uint64(moves[number])]
        changes[number] = MOVE_CHARGE + _step_change(rules, board, source, blank, moves[number])
    return count


@step
def _score_runs(
    rules: SlideRules, board: Array, last_move: int, moves: Array, changes: Array
) -> int:
    """`score_moves` in `multi`. Each run is played on the board, and then taken back."""
    count, blank = 0, np.uint16(board[len(board) - 1])
    for direction in range(4):
        if last_move != beam.NO_MOVE and (direction ^ last_move) & 2 == 0:
            continue  # it would be part of the last move
        target, change, move = blank, MOVE_CHARGE, direction
        while rules.near[target, direction] != rules.cells:
            source = rules.near[target, direction]
            change += _step_change(rules, board, source, target, direction)
            _slide(rules, board, source, target)
            moves[count], changes[count] = move, change
            count, target, move = count + 1, source, move + 4
        while target != blank:
            source = rules.near[target, direction ^ 1]
            _slide(rules, board, source, target)
            target = source
    return count


@version_of(beam.score_moves, SlideRules)
def _score_moves(
    rules: SlideRules, board: Array, last_move: int, moves: Array, changes: Array
) -> int:
    if rules.has_runs:
        return _score_runs(rules, board, last_move, moves, changes)
    return _score_steps(rules, board, last_move, moves, changes)


@version_of(beam.key_change, SlideRules)
def _key_change(rules: SlideRules, board: Array, move: int) -> Word:
    target, change = board[len(board) - 1], 0
    for _ in range(move // 4 + 1):
        source = rules.near[target, move & 3]
        change ^= rules.keys[board[source], source] ^ rules.keys[board[source], target]
        target = source
    return change


@version_of(beam.play, SlideRules)
def _play(rules: SlideRules, board: Array, move: int, child: Array) -> None:
    target = board[len(board) - 1]
    for _ in range(move // 4 + 1):
        source = rules.near[target, move & 3]
        _slide(rules, child, source, target)
        target = source
    child[len(child) - 1] = target


@version_of(beam.niche_after, SlideRules)
def _niche_after(rules: SlideRules, board: Array, move: int) -> Word:
    blank = board[len(board) - 1]
    for _ in range(move // 4 + 1):
        blank = rules.near[blank, move & 3]
    return blank


@version_of(beam.list_features, SlideRules)
def _list_features(rules: SlideRules, board: Array, listed: Array) -> int:
    features, count = (
        rules.features,
        list_windows(rules.features, board, board[rules.cells + 1 :], listed),
    )
    for cell in range(rules.cells):
        tile = board[cell]
        if tile == rules.cells:
            continue
        listed[count] = features.of_tiles[tile, cell]
        count += 1
        for axis in range(2):
            neighbour = board[rules.near[cell, 2 * axis + 1]]
            listed[count] = features.of_neighbours[2 * axis + 1, tile, neighbour]
            count += neighbour != rules.cells
            line = rules.line_of[axis, tile]
            _, stride, end, weight = rules.lines[axis, line]
            if weight and line == rules.line_of[axis, cell]:
                for later in range(cell + stride, end, stride):
                    listed[count] = features.of_conflicts[axis, line]
                    count += board[later] < tile and rules.line_of[axis, board[later]] == line
    return count
