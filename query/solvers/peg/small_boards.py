"""Solve many peg boards of few pegs at once, in a kernel on every core.

Each board gets the search that `PlainSweeper.find_lines` makes when it cuts no layer, with the
jumps in the same order, and so the same line.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ....data.peg.moves import all_jumps
from ....data.peg.shape import Chain, Shape
from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, count_ones, kernel, step
from ....data.runtime.pieces import spans
from ....data.runtime.threads import spread
from .hash_set import mixed
from .packing import Packing
from .position_kernels import legal_jumps, lowest_bit
from .proof import FEW_PEGS

#: In place of a length: the finish can't be reached; the board is left to the plain search.
NO_LINE, TOO_LARGE = -1, -2

_BOARDS_A_TASK = 512  # a millisecond of work for usual boards, and under a second for the richest
_MOST_POSITIONS = 1 << 14  # more than nearly any board of few pegs has


class Rules(NamedTuple):
    """The jumps of a shape, as `Packing` gives them, and the packed finish or 0."""

    allowed_jumps: Array
    changed: Array
    finish: Word


class Positions(NamedTuple):
    """Scratch: the positions of one board, numbered in the order in which they are found."""

    positions: Array
    parents: Array  # [number]: the last position that led to it
    jumps: Array  # [number]: and by which jump
    numbers: Array  # a hash table of the numbers, a power of two in size
    owners: Array  # [slot]: the board that it is filled for


@step
def _slot_of(tree: Positions, board: int, pegs: Word) -> Word:
    """The slot that holds a position, or the free one where it belongs."""
    last = np.uint64(len(tree.numbers) - 1)
    slot = mixed(pegs) >> np.uint64(32) & last
    while tree.owners[slot] == board and tree.positions[tree.numbers[slot]] != pegs:
        slot = slot + np.uint64(1) & last
    return slot


@step
def _best_end(rules: Rules, tree: Positions, board: int) -> int:
    """Grow the tree from position 0, and return the number of the finish or of the first best."""
    number, count, best = 0, 1, NO_LINE if rules.finish else 0
    while number < count:
        pegs = tree.positions[number]
        if pegs == rules.finish:
            return number
        if not rules.finish and count_ones(pegs) < count_ones(tree.positions[best]):
            best = number
        for word in range(rules.allowed_jumps.shape[2]):
            legal = legal_jumps(rules.allowed_jumps, pegs, word)
            while legal:
                jump = 64 * word + lowest_bit(legal)
                legal &= legal - np.uint64(1)
                child = pegs ^ rules.changed[jump]
                slot = _slot_of(tree, board, child)
                if tree.owners[slot] != board:
                    if count == len(tree.positions):
                        return TOO_LARGE
                    tree.owners[slot], tree.numbers[slot] = board, count
                    tree.positions[count] = child
                    count += 1
                tree.parents[tree.numbers[slot]], tree.jumps[tree.numbers[slot]] = number, jump
        number += 1
    return best


@kernel
def _fill_lines(rules: Rules, tree: Positions, boards: Array, lengths: Array, lines: Array) -> None:
    for board in range(len(boards)):
        tree.positions[0] = boards[board]
        number = _best_end(rules, tree, board)
        if number < 0:
            lengths[board] = number
            continue
        lengths[board] = count_ones(boards[board]) - count_ones(tree.positions[number])
        for place in range(lengths[board] - 1, -1, -1):
            lines[board, place] = tree.jumps[number]
            number = tree.parents[number]


def _new_tree() -> Positions:
    return Positions(
        positions=np.empty(_MOST_POSITIONS, np.uint64),
        parents=np.empty(_MOST_POSITIONS, np.int32),
        jumps=np.empty(_MOST_POSITIONS, np.int32),
        numbers=np.empty(2 * _MOST_POSITIONS, np.int32),
        owners=np.full(2 * _MOST_POSITIONS, -1, np.int32),
    )


class SmallBoards:
    """The optimal lines of jumps of some positions of one shape, of up to `FEW_PEGS` pegs each."""

    def __init__(self, shape: Shape, finish: int, positions: Sequence[int], jobs: int) -> None:
        self._packing = packing = Packing(shape, all_jumps(shape))
        allowed = packing.allowed_jumps(packing.needed)
        rules = Rules(allowed, packing.changed, np.uint64(packing.pack(finish)))
        boards = packing.pack_all(positions)
        #: For each position: its line's length, `NO_LINE` or `TOO_LARGE`.
        self.lengths = np.empty(len(boards), np.int8)
        self._lines = np.empty((len(boards), FEW_PEGS), np.int16)

        def solve(span: slice) -> None:
            _fill_lines(rules, _new_tree(), boards[span], self.lengths[span], self._lines[span])

        list(spread(solve, spans(len(boards), _BOARDS_A_TASK), jobs))

    def lines(self) -> list[tuple[Chain, ...]]:
        """The line of each position; empty where it has none."""
        chains = [(jump.start, jump.landing) for jump in self._packing.jumps]
        played = self._lines[np.arange(FEW_PEGS) < self.lengths[:, None]]
        jumps = map(chains.__getitem__, played.tolist())
        return [tuple(islice(jumps, length)) for length in self.lengths.clip(0).tolist()]
