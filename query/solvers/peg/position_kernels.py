"""The compiled work on peg positions: their children, what rules them out, and their promise."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, count_ones, kernel, step
from .hash_set import mixed
from .packing import PLACES
from .pagodas import LANES

_ONE = np.uint64(1)
# A score's terms, in pairs of touching pegs. They were tuned on boards of 33 to 64 holes.
_SPREAD_WEIGHT = 0.1  # of the squared distances from the pegs' centre
_PEG_WEIGHT = 1.5  # of each peg, which with chains is still to be removed
_REGION_WEIGHT = 2.0  # of each full Merson region, which costs a chain
_TIE_BREAK = 1e-3 / 2**64  # of the hash, which so stays below any other term


class Moves(NamedTuple):
    """How the positions of one game move, forwards or backwards. `Packing` numbers the jumps."""

    allowed_jumps: Array  # `Packing.allowed_jumps`
    needed: Array  # [jump]: those of its three holes that must hold pegs
    changed: Array  # [jump, symmetry]: the image of its three holes; the identity is first
    onward: Array  # [jump]: the first jump from its landing hole, and one after the last
    images: Array  # `by_byte`: a position under each symmetry


class Path(NamedTuple):
    """Scratch for the move in hand, with a row for its start and for each jump of it."""

    images: Array  # [row, symmetry]: the position
    next_jump: Array  # [row]: the jump to try next
    stop: Array  # [row]: one after the last jump to try


class ScoreTables(NamedTuple):
    """What a position's score is read from."""

    gaps: Array  # each difference between the numbers of two neighbouring holes
    neighbours: Array  # [gap]: the lower holes of such pairs
    sums: Array  # `by_byte`: of the corner pegs, the rows, the columns, and the squares of both
    regions: Array  # the Merson regions


@step
def byte_of(pegs: Word, place: int) -> Word:
    """Eight holes of a position."""
    return pegs >> np.uint64(8 * place) & np.uint64(255)


@step
def lowest_bit(word: Word) -> int:
    """The number of the lowest set bit."""
    return int(count_ones(~word & word - _ONE))


@step
def legal_jumps(allowed_jumps: Array, pegs: Word, word: int) -> Word:
    """A bit for each legal jump among the 64 from number `64 * word`."""
    legal = allowed_jumps[0, byte_of(pegs, 0), word]
    for place in range(1, PLACES):
        legal &= allowed_jumps[place, byte_of(pegs, place), word]
    return legal


@step
def _start_path(moves: Moves, path: Path, pegs: Word) -> None:
    path.images[0, 0] = pegs
    for turn in range(1, path.images.shape[1]):
        image = np.uint64(0)
        for place in range(PLACES):
            image |= moves.images[place, byte_of(pegs, place), turn]
        path.images[0, turn] = image


@step
def _jump(moves: Moves, path: Path, row: Word, jump: Word) -> Word:
    """Make a jump from a row of the path into the next, and return the least image after it."""
    least = path.images[row + _ONE, 0] = path.images[row, 0] ^ moves.changed[jump, 0]
    for turn in range(_ONE, np.uint64(path.images.shape[1])):
        image = path.images[row + _ONE, turn] = path.images[row, turn] ^ moves.changed[jump, turn]
        least = min(least, image)
    return least


@step
def _add_longer_chains(moves: Moves, path: Path, first: Word, children: Array, count: int) -> int:
    """Add the ends of the chains that go on after a jump, and return the new count; -1 if full."""
    row = _ONE
    jump, stop = moves.onward[first, 0], moves.onward[first, 1]
    while True:
        pegs = path.images[row, 0]
        while jump < stop and pegs & moves.changed[jump, 0] != moves.needed[jump]:
            jump += _ONE
        if jump < stop:
            if count == len(children):
                return -1
            children[count] = _jump(moves, path, row, jump)
            count += 1
            path.next_jump[row], path.stop[row] = jump + _ONE, stop
            row += _ONE
            jump, stop = moves.onward[jump, 0], moves.onward[jump, 1]
        elif row == _ONE:
            return count
        else:
            row -= _ONE
            jump, stop = path.next_jump[row], path.stop[row]


@kernel
def fill_children(
    moves: Moves, has_chains: bool, path: Path, parents: Array, children: Array, fences: Array
) -> int:
    """Write the least image after each move, and return for how many parents there was room.

    Parent `n` gets `children[fences[n] : fences[n + 1]]`.
    """
    count = fences[0] = 0
    for parent in range(len(parents)):
        pegs = parents[parent]
        _start_path(moves, path, pegs)
        for word in range(moves.allowed_jumps.shape[2]):
            legal = legal_jumps(moves.allowed_jumps, pegs, word)
            while legal:
                jump = np.uint64(64 * word + lowest_bit(legal))
                legal &= legal - _ONE
                if count == len(children):
                    return parent
                children[count] = _jump(moves, path, np.uint64(0), jump)
                count += 1
                if has_chains:
                    count = _add_longer_chains(moves, path, jump, children, count)
                    if count < 0:
                        return parent
        fences[parent + 1] = count
    return len(parents)


@step
def _full_regions(regions: Array, pegs: Word) -> int:
    """A number of full Merson regions that don't overlap."""
    count = 0
    for region in regions:
        is_full = pegs & region == region
        pegs ^= region * np.uint64(is_full)
        count += is_full
    return count


@kernel
def keep_in_reach(regions: Array, pegs_left: int, moves_left: int, positions: Array) -> int:
    """Prune by the Merson region bound. Moves the kept positions to the front; counts them.

    The peg that makes the last move is left, so `pegs_left - 1` full regions can stay untouched.
    """
    count = 0
    for pegs in positions:
        positions[count] = pegs
        needed = max(1, _full_regions(regions, pegs) - (pegs_left - 1))
        count += needed <= moves_left or count_ones(pegs) <= pegs_left
    return count


@kernel
def keep_unrefuted(pagodas: Array, positions: Array) -> int:
    """Move to the front the positions that no function of `Pagodas.table` refutes; count them."""
    count = 0
    for pegs in positions:
        signs = np.int16(0)
        for lane in range(LANES):
            total = np.int16(0)
            for place in range(PLACES):
                total = np.int16(total + pagodas[place, byte_of(pegs, place), lane])
            signs = np.int16(signs | total)
        positions[count] = pegs
        count += int(signs >= 0)
    return count


@step
def _scatter(tables: ScoreTables, pegs: Word) -> float:
    """The beam's heuristic: low for pegs that are compact, central and out of the corners."""
    touching = 0
    for gap in range(len(tables.gaps)):
        touching += count_ones(pegs & pegs >> tables.gaps[gap] & tables.neighbours[gap])
    corners = rows = columns = squares = 0
    for place in range(PLACES):
        sums = tables.sums[place, byte_of(pegs, place)]
        corners += sums[0]
        rows += sums[1]
        columns += sums[2]
        squares += sums[3]
    spread = squares - (rows * rows + columns * columns) / count_ones(pegs)
    return float(corners - touching + _SPREAD_WEIGHT * spread)


@kernel
def fill_scores(tables: ScoreTables, has_chains: bool, positions: Array, scores: Array) -> None:
    """Write each position's heuristic value, lower being better. Its hash breaks ties."""
    for number in range(len(positions)):
        pegs = positions[number]
        score = _scatter(tables, pegs) + _TIE_BREAK * mixed(pegs)
        if has_chains:
            score += _PEG_WEIGHT * count_ones(pegs)
            score += _REGION_WEIGHT * _full_regions(tables.regions, pegs)
        scores[number] = score
