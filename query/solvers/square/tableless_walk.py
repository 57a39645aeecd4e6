"""A depth-first walk over squares of any size, in which each line of moves has one spelling."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....data.notation import SINGLE
from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, step
from ....data.square.moves import Shift, line_length, shifts
from ....data.tiles.board import Size, is_odd
from ..tiles.beam import new_keys
from ..tiles.space import Permutation
from .scoring import ring_distance, ring_table

# A node: the move that makes it, how often in a row that was made, its depth, its board's key, and
# whether its board is an odd permutation.
MOVE, REPEATS, DEPTH, KEY, IS_ODD, NODE_WIDTH = range(6)
_NO_MOVE = -1


class Torus(NamedTuple):
    """The tables of one shape and metric. Axis 0 is that of the row moves."""

    is_single: bool
    rows: int
    lengths: Array  # axis -> the number of cells in each of its lines
    shifts: Array  # move -> its line, its steps, and how often it may be made in a row
    rings: Array  # [line, place] -> cell, twice round
    places: Array  # [axis, cell] -> where it is in its line
    apart: Array  # [axis, tile, place] -> how far that is from the tile's home place
    keys: Array  # [tile, cell]


class Walk(NamedTuple):
    """A depth-first walk."""

    stack: Array  # the nodes still to visit
    boards: Array  # depth -> the board on the way to the current node
    path: Array  # depth -> the move that led to that board
    travel: Array  # axis -> the sum of `apart` on the current board
    foreign: Array  # [axis, place] -> how many tiles there have another home place
    needed: Array  # axis -> the bound on its moves


@lru_cache(maxsize=4)
def torus_of(size: Size, metric: str) -> Torus:
    """The tables of a shape and a metric."""

    def most_repeats(move: Shift) -> int:
        """Half way round is left to the moves rightwards and downwards."""
        length = line_length(size, move.line)
        return 1 if metric != SINGLE else (length - (move.steps != 1)) // 2

    rows, columns = size
    row, column = np.divmod(np.arange(rows * columns), columns)
    places = np.arange(max(size))
    apart = [
        ring_distance(column[:, None] - places, columns),
        ring_distance(row[:, None] - places, rows),
    ]
    return Torus(
        is_single=metric == SINGLE,
        rows=rows,
        lengths=np.array([columns, rows]),
        shifts=np.array([(*move, most_repeats(move)) for move in shifts(size, metric)]),
        rings=ring_table(size),
        places=np.array([column, row], np.uint8),
        apart=np.array(apart, np.uint8),
        keys=new_keys(rows * columns),
    )


@step
def axis_of(torus: Torus, move: Word) -> Word:
    """0 for a row move, and 1 for a column move."""
    return np.uint8(torus.shifts[move, 0] >= torus.rows)


@step
def may_follow(torus: Torus, node: Array, move: int) -> bool:
    """Whether a move keeps a line canonical. Parallel moves commute, so they are sorted."""
    last = node[MOVE]
    if last == _NO_MOVE or axis_of(torus, last) != axis_of(torus, move):
        return True
    if move == last:
        return bool(node[REPEATS] < torus.shifts[move, 2])
    return bool(torus.shifts[move, 0] > torus.shifts[last, 0])


@step
def enter(torus: Torus, walk: Walk, node: Array) -> None:
    """Make a node's board from its parent's."""
    depth, move = node[DEPTH], node[MOVE]
    board = walk.boards[depth]
    if depth:
        parent, line, steps = walk.boards[depth - 1], torus.shifts[move, 0], torus.shifts[move, 1]
        for cell in range(len(board)):
            board[cell] = parent[cell]
        for place in range(torus.lengths[axis_of(torus, move)]):
            board[torus.rings[line, np.uint16(place + steps)]] = parent[torus.rings[line, place]]
        walk.path[depth] = move


@step
def make_child(torus: Torus, board: Array, node: Array, move: int, child: Array) -> None:
    """Fill in the node for a move from `node`, whose board is `board`."""
    line, steps = torus.shifts[move, 0], torus.shifts[move, 1]
    length, key = torus.lengths[axis_of(torus, move)], node[KEY]
    for place in range(length):
        source, target = torus.rings[line, place], torus.rings[line, np.uint16(place + steps)]
        key ^= torus.keys[board[source], source] ^ torus.keys[board[source], target]
    child[MOVE], child[DEPTH], child[KEY] = move, node[DEPTH] + 1, key
    child[REPEATS] = node[REPEATS] + 1 if move == node[MOVE] else 1
    child[IS_ODD] = node[IS_ODD] ^ (length - 1) * steps & 1


def new_walk(torus: Torus, order: Permutation, depth: int) -> Walk:
    """A walk of up to `depth` moves, with a board's node on its stack."""
    walk = Walk(
        stack=np.empty((depth * len(torus.shifts) + 3, NODE_WIDTH), np.int64),
        boards=np.empty((depth + 1, len(order)), np.uint16),
        path=np.empty(depth + 1, np.int64),
        travel=np.empty(2, np.int64),
        foreign=np.empty((2, torus.lengths.max()), np.int64),
        needed=np.empty(2, np.int64),
    )
    key = np.bitwise_xor.reduce(torus.keys[order, np.arange(len(order))])
    walk.stack[0], walk.boards[0] = (_NO_MOVE, 0, 0, key, is_odd(order)), order
    return walk
