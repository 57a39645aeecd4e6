"""How the beam search scores and moves a square.

The base score has three parts: each tile's squared distance from home on the torus, each pair of
neighbours that are not as in the goal, and a charge for the wrong parity. Their sizes come from an
evolution strategy that shortened the lines of a beam of width 200 on random 5x5 boards. In `single`
the learned weights of `features` are added. In `multi` they gain under 5% in the same time.

Parity matters where a side is even. If every tile goes home the short way, that fixes how far the
rows and the columns turn in all, and so whether the moves make an odd permutation. Where that
disagrees with the board, some tile must go the long way round, which is cheapest while it is far.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....data.notation import SINGLE
from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, step, version_of
from ....data.square.moves import line_cells, line_length, shifts
from ....data.tiles.board import Size, is_odd
from ..tiles import beam
from ..tiles.space import Permutation
from .features import COUNT, WEIGHTS_FILE, Features, features_of, list_grid, set_way

#: The score of a tile that is one step from home. The sizes below are in these units.
_UNIT = 96
#: For neighbours whose homes are in neighbouring lines, but not side by side.
_ASKEW = 0.3
#: For neighbours whose homes are not, and for each line that is wrong between them.
_STRANGERS, _APART = 1.3, 1.2
#: Neighbours count for more where a line can go any distance in one move.
_MULTI_FACTOR = 1.5
#: On larger boards they count for less, as blocks of tiles would set hard before they got home.
_FULL_PAIRS_CELLS = 36
#: For the wrong parity, by each cell of the shortest even side.
_WRONG_PARITY = 3.5
#: Layers without progress, beyond the length of the shorter side. Cycling three tiles takes four.
_PATIENCE = 10
#: The sides of the boards that have learned weights. In a shorter line, a cell has one neighbour on
#: both sides. On a longer one, the width that they cost gains more than they do.
_LEARNED_SIDES = range(3, 9)
#: They make a move so many times dearer.
LEARNED_COST = 6


class SquareRules(NamedTuple):
    """The tables of one shape.

    A board begins with its tiles by cell. With windows, its two grids of ways follow. Its last
    entry is 1 for the wrong parity.
    """

    rows: int
    wrong_parity: int  # its score
    shifts: Array  # move -> its line and its steps
    lengths: Array  # line -> its number of cells
    rings: Array  # [line, place] -> cell, twice round
    sides: Array  # [line, place] -> the cells before and after it, across the line
    travel: Array  # [tile, cell] -> score
    pairs: Array  # [0 one above the other or 1 side by side, first tile, second tile] -> score
    wraps: Array  # [tile, cell] -> the parity of the ends of even lines on its short way home
    keys: Array  # [tile, cell]
    has_windows: bool
    features: Features
    weights: Array  # feature -> its score, in units of `beam.WEIGHT_UNIT`


def ring_distance(offsets: Array, length: int) -> Array:
    """How many places each offset is, the shorter way round a line of this length."""
    distances: Array = np.minimum(offsets % length, -offsets % length)
    return distances


def ring_table(size: Size) -> Array:
    """The cells of each line, twice over, so that a place plus a shift needs no remainder."""
    rings = np.zeros((sum(size), 2 * max(size)), np.uint16)
    for line in range(sum(size)):
        cells = np.arange(size[0] * size[1])[line_cells(size, line)]
        rings[line, : 2 * len(cells)] = np.tile(cells, 2)
    return rings


def _pair_scores(along: Array, across: Array) -> Array:
    """The score of each pair, from how far the second tile's home is off in each direction."""
    return np.where(along > 0, _STRANGERS + _APART * along, _ASKEW * (across > 0))


@lru_cache(maxsize=16)
def _base_rules(size: Size, metric: str) -> SquareRules:
    rows, columns = size
    row, column = np.divmod(np.arange(rows * columns), columns)
    down, right = row - row[:, None], column - column[:, None]
    rows_apart, columns_apart = ring_distance(down, rows), ring_distance(right, columns)
    pairs = [
        _pair_scores(ring_distance(down - 1, rows), columns_apart),
        _pair_scores(ring_distance(right - 1, columns), rows_apart),
    ]
    pair_unit = _UNIT * min(_FULL_PAIRS_CELLS / (rows * columns), 1)
    pair_unit *= 1 if metric == SINGLE else _MULTI_FACTOR
    wraps = np.zeros(down.shape, np.uint8)
    for offsets, length in (down, rows), (right, columns):
        if length % 2 == 0:
            wraps ^= 2 * abs(offsets) > length
    rings = ring_table(size)
    sides = [
        np.concatenate([np.roll(rings[:rows], turn, 0), np.roll(rings[rows:], turn, 0)])
        for turn in (1, -1)
    ]
    shortest_even = min((length for length in size if length % 2 == 0), default=0)
    return SquareRules(
        rows=rows,
        wrong_parity=round(_UNIT * _WRONG_PARITY * shortest_even),
        shifts=np.array(shifts(size, metric), np.uint16),
        lengths=np.array([line_length(size, line) for line in range(sum(size))], np.uint16),
        rings=rings,
        sides=np.stack(sides, axis=-1),
        travel=(_UNIT * (rows_apart**2 + columns_apart**2)).astype(np.int32),
        pairs=(pair_unit * np.array(pairs)).astype(np.int16),
        wraps=wraps,
        keys=beam.new_keys(rows * columns),
        has_windows=False,
        features=features_of(size),
        weights=np.zeros(COUNT, np.int8),
    )


def rules_for(size: Size, metric: str, weights: Array) -> SquareRules:
    """The rules under some learned weights."""
    return _base_rules(size, metric)._replace(has_windows=True, weights=weights)


def is_learned(size: Size, metric: str) -> bool:
    """Whether the package's weights pay on a shape."""
    return metric == SINGLE and all(side in _LEARNED_SIDES for side in size)


@lru_cache(maxsize=4)
def shipped_rules(size: Size, metric: str) -> SquareRules:
    """The rules of a shape and a metric, with the package's weights wherever those pay."""
    if not is_learned(size, metric):
        return _base_rules(size, metric)
    with np.load(WEIGHTS_FILE) as shipped:
        return rules_for(size, metric, shipped[metric])


def beam_start(rules: SquareRules, size: Size, order: Permutation) -> beam.Start:
    """A board as the beam search takes it."""
    cells, ways = np.arange(len(order)), rules.features.ways
    grids = [*ways[cells, order], *ways[cells, np.argsort(order)]] if rules.has_windows else []
    key = int(np.bitwise_xor.reduce(rules.keys[order, cells]))
    is_parity_wrong = (is_odd(order) + int(rules.wraps[order, cells].sum())) % 2
    return beam.Start(rules, [*order, *grids, is_parity_wrong], key, _PATIENCE + min(size))


@step
def _line_score(rules: SquareRules, board: Array, line: Word, steps: Word) -> Word:
    """The part of the score that depends on how a line is turned, after so many steps."""
    pairs = rules.pairs[np.uint8(line >= rules.rows)]
    score = 0
    for place in range(np.uint64(rules.lengths[line])):
        tile, target = board[rules.rings[line, place]], place + steps
        score += rules.travel[tile, rules.rings[line, target]]
        score += pairs[board[rules.sides[line, target, 0]], tile]
        score += pairs[tile, board[rules.sides[line, target, 1]]]
    return score


@step
def _flips_parity(rules: SquareRules, board: Array, line: Word, steps: Word) -> Word:
    """1 if a move turns the right parity into the wrong one, or back; else 0."""
    if rules.lengths[line] % 2:
        return 0
    flips = np.int64(steps)
    for place in range(np.uint64(rules.lengths[line])):
        source, target = rules.rings[line, place], rules.rings[line, place + steps]
        flips ^= rules.wraps[board[source], source] ^ rules.wraps[board[source], target]
    return flips & 1


@step
def _turn_ways(rules: SquareRules, board: Array, line: Word, steps: Word) -> Word:
    """Write the ways that a move leads to, but move no tile. Returns what their weights gain."""
    features, weights, cells, gain = rules.features, rules.weights, len(rules.keys), 0
    by_cell, by_home = board[cells:], board[2 * cells :]
    for place in range(np.uint64(rules.lengths[line])):
        tile, target = board[rules.rings[line, place]], rules.rings[line, place + steps]
        gain += set_way(features, weights, by_cell, target, features.ways[target, tile])
        gain += set_way(features, weights, by_home, tile, features.ways[tile, target])
    return gain


@step
def _write_ways(rules: SquareRules, board: Array, line: Word) -> None:
    """Make the ways of a line agree with its tiles."""
    cells, ways = np.uint64(len(rules.keys)), rules.features.ways
    for place in range(np.uint64(rules.lengths[line])):
        cell = rules.rings[line, place]
        board[cells + cell] = ways[cell, board[cell]]
        board[cells + cells + board[cell]] = ways[board[cell], cell]


@version_of(beam.score_moves, SquareRules)
def _score_moves(
    rules: SquareRules, board: Array, last_move: int, moves: Array, changes: Array
) -> int:
    flip = -rules.wrong_parity if board[-1] else rules.wrong_parity
    before = 0
    for move in range(len(rules.shifts)):
        line, steps = rules.shifts[move, 0], rules.shifts[move, 1]
        if steps == 1:  # the first move of its line
            before = _line_score(rules, board, line, np.uint16(0))
        change = _line_score(rules, board, line, steps) - before
        if rules.has_windows:
            change += beam.WEIGHT_UNIT * _turn_ways(rules, board, line, steps)
            _write_ways(rules, board, line)
        moves[move], changes[move] = move, change + flip * _flips_parity(rules, board, line, steps)
    return len(rules.shifts)


@version_of(beam.key_change, SquareRules)
def _key_change(rules: SquareRules, board: Array, move: int) -> Word:
    line, steps = rules.shifts[move, 0], rules.shifts[move, 1]
    change = 0
    for place in range(np.uint64(rules.lengths[line])):
        source, target = rules.rings[line, place], rules.rings[line, place + steps]
        change ^= rules.keys[board[source], source] ^ rules.keys[board[source], target]
    return change


@version_of(beam.play, SquareRules)
def _play(rules: SquareRules, board: Array, move: int, child: Array) -> None:
    line, steps = rules.shifts[move, 0], rules.shifts[move, 1]
    for place in range(np.uint64(rules.lengths[line])):
        child[rules.rings[line, place + steps]] = board[rules.rings[line, place]]
    if rules.has_windows:
        _write_ways(rules, child, line)
    child[-1] ^= _flips_parity(rules, board, line, steps)


@version_of(beam.niche_after, SquareRules)
def _niche_after(rules: SquareRules, board: Array, move: int) -> Word:
    return board[-1] ^ _flips_parity(rules, board, rules.shifts[move, 0], rules.shifts[move, 1])


@version_of(beam.list_features, SquareRules)
def _list_features(rules: SquareRules, board: Array, listed: Array) -> int:
    cells = len(rules.keys)
    count = list_grid(rules.features, board[cells:], listed)
    return count + list_grid(rules.features, board[2 * cells :], listed[count:])
