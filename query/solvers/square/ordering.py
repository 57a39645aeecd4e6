"""Which move may follow which, so that a search tries one of the lines that are plainly alike.

Rows commute, and so do columns, so a run of either is played in rising order. And each net shift
of a line is played in one shortest way: in `single`, by two is +1 +1 and never -1 -1. Every
solution can be rewritten to obey both rules without growing longer.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.square.key import SIDE
from ....data.square.moves import Shift

#: The state before any move, and the entry for a move that may not follow.
START, FORBIDDEN = 0, -1


class Ordering(NamedTuple):
    """A move-pruning state machine. A state is the line last shifted, and its shifts so far."""

    next_state: Array  # (state, move) -> the state after it, or FORBIDDEN
    last_moves: Array  # axis -> its moves, in the order that they are tried at the end of a line


def _spellings(step_sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """One shortest sequence of steps for each net shift of a line, by breadth-first search."""
    spellings: list[tuple[int, ...]] = [()]
    net_shifts = {0}
    for spelling in spellings:
        for steps in step_sizes:
            net_shift = (sum(spelling) + steps) % SIDE
            if net_shift not in net_shifts:
                net_shifts.add(net_shift)
                spellings.append((*spelling, steps))
    return spellings[1:]


@cache
def ordering_of(shifts: tuple[Shift, ...]) -> Ordering:
    """The ordering for a move set."""
    spellings = _spellings([steps for line, steps in shifts if line == 0])
    states: list[tuple[int, tuple[int, ...]]] = [(-1, ())]
    states += [(line, spelling) for line in range(2 * SIDE) for spelling in spellings]
    next_state = np.full((len(states), len(shifts)), FORBIDDEN, np.int8)
    for state, (last_line, spelled) in enumerate(states):
        for move, (line, steps) in enumerate(shifts):
            is_falling = line < last_line and line // SIDE == last_line // SIDE
            after = (line, (*spelled, steps) if line == last_line else (steps,))
            if after in states and not is_falling:
                next_state[state, move] = states.index(after)
    # This order decides which optimal line a board gets, and so which boards a seed samples.
    by_steps = sorted(range(len(shifts)), key=lambda move: shifts[move].steps)
    row_moves = [move for move in by_steps if shifts[move].line < SIDE]
    column_moves = [move for move in by_steps if shifts[move].line >= SIDE]
    return Ordering(next_state, np.array([row_moves, column_moves], np.int64))
