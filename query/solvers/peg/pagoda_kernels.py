"""Find a pagoda function that refutes a position, by linear programming.

If a position can reach an end, then it is that end plus some number of each jump's effect. Let
those numbers be fractions, and the end a blend of ends, and this is a linear program. Where it has
no solution, its dual prices are a pagoda function under which the position is lighter than any end.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, kernel, step

CLASSES = 16  # of positions, by `Shape.position_class`

_ZERO = 1e-7  # anything smaller is rounding
_NUDGE = 1e-6  # makes the rows unequal, so that the simplex method does not cycle
_SOLVED = 1e-2  # a shortfall below this is the nudges' own, or too slight to survive rounding
_PIVOTS_A_ROW = 12  # about 2 are usual; giving up only prunes less


class Ends(NamedTuple):
    """The positions at which a line may end: 1 to `len(weight) - 1` pegs, of one class."""

    holes: Array  # those that may hold a peg at the end
    classes: Array  # the class of one peg in each of those
    wanted: int  # the class of an end
    weight: Array  # scratch, [pegs, class]: the least weight of such a set
    pegs: Array  # scratch, [pegs, class]: the set that has it


class Program(NamedTuple):
    """A simplex tableau. There is a row for each hole, and a last one for the blend's total."""

    jump_holes: Array  # [jump]: start, over, landing
    inverse: Array  # [column, row] of the basis's inverse
    amounts: Array  # [row]: the value of its basic variable
    is_slack: Array  # [row]: whether that is still the shortfall, which is to be driven to 0
    weights: Array  # [row]: the dual prices, negated
    entering: Array  # [row]: the column that enters, in terms of the basis


@kernel
def lightest_end(ends: Ends, weights: Array) -> tuple[float, Word]:
    """The least weight of any end, and that end. The weight is infinite if there is none."""
    most = len(ends.weight) - 1
    for count in range(most + 1):
        for kind in range(CLASSES):
            ends.weight[count, kind] = np.inf
    ends.weight[0, 0], ends.pegs[0, 0] = 0.0, 0
    for number in range(len(ends.holes)):
        hole = ends.holes[number]
        for count in range(most, 0, -1):
            for kind in range(CLASSES):
                without = kind ^ ends.classes[number]
                weight = ends.weight[count - 1, without] + weights[hole]
                if weight < ends.weight[count, kind]:
                    ends.weight[count, kind] = weight
                    ends.pegs[count, kind] = ends.pegs[count - 1, without] | np.uint64(1) << hole
    best = 1
    for count in range(2, most + 1):
        if ends.weight[count, ends.wanted] < ends.weight[best, ends.wanted]:
            best = count
    return ends.weight[best, ends.wanted], ends.pegs[best, ends.wanted]


@step
def _has_peg(pegs: Word, hole: int) -> bool:
    return bool(pegs >> np.uint64(hole) & np.uint64(1))


@step
def _start(program: Program, pegs: Word) -> None:
    """Set up the initial basis, in which the slack variables hold the whole position."""
    rows = len(program.amounts)
    for row in range(rows):
        is_one = row == rows - 1 or _has_peg(pegs, row)
        program.amounts[row] = is_one + _NUDGE * (1 + row * row % 61)
        program.is_slack[row] = True
        program.weights[row] = -1.0
        for column in range(rows):
            program.inverse[column, row] = row == column


@step
def _choose_column(program: Program, ends: Ends) -> float:
    """Pricing: put the most violated jump or end in `entering`, and return its violation."""
    weights, inverse, last = program.weights, program.inverse, len(program.weights) - 1
    worst, worst_jump = 0.0, 0
    for jump in range(len(program.jump_holes)):
        holes = program.jump_holes[jump]
        gain = weights[holes[2]] - weights[holes[0]] - weights[holes[1]]
        if gain > worst:
            worst, worst_jump = gain, jump
    if worst > _ZERO:
        holes = program.jump_holes[worst_jump]
        start, over, landing = inverse[holes[0]], inverse[holes[1]], inverse[holes[2]]
        for row in range(last + 1):
            program.entering[row] = start[row] + over[row] - landing[row]
        return worst
    weight, end = lightest_end(ends, weights)
    for row in range(last + 1):
        program.entering[row] = inverse[last, row]
    for hole in range(last):
        if _has_peg(end, hole):
            for row in range(last + 1):
                program.entering[row] += inverse[hole, row]
    return float(-weights[last] - weight)


@step
def _leaving_row(program: Program) -> int:
    """The simplex ratio test: the row of the leaving variable; -1 if there is none."""
    leaving, least = -1, np.inf
    for row in range(len(program.amounts)):
        if program.entering[row] > _ZERO and program.amounts[row] < least * program.entering[row]:
            leaving, least = row, program.amounts[row] / program.entering[row]
    return leaving


@step
def _eliminate(values: Array, entering: Array, leaving: int) -> float:
    """Pivot a column into the next basis, and return its entry in the leaving row."""
    share = values[leaving] / entering[leaving]
    if share != 0:
        for row in range(len(values)):
            values[row] -= share * entering[row]
        values[leaving] = share
    return float(share)


@kernel
def refute(program: Program, ends: Ends, pegs: Word) -> bool:
    """Whether the linear program is infeasible. If so, `weights` is nearly a pagoda function."""
    rows = len(program.amounts)
    _start(program, pegs)
    for _ in range(_PIVOTS_A_ROW * rows):
        gain = _choose_column(program, ends)
        if gain <= _ZERO:
            return True
        leaving = _leaving_row(program)
        if leaving < 0:
            return False
        for column in range(rows):
            share = _eliminate(program.inverse[column], program.entering, leaving)
            program.weights[column] += gain * share
        _eliminate(program.amounts, program.entering, leaving)
        program.is_slack[leaving] = False
        shortfall = 0.0
        for row in range(rows):
            shortfall += program.amounts[row] * program.is_slack[row]
        if shortfall < _SOLVED:
            return False
    return False
