"""Move machines, which tell a search the moves that are worth trying after those that it has made.

For single moves the machine skips duplicate paths of the blank (Taylor and Korf 1993). A path is a
*duplicate* if a shorter one from the same cell has the same effect, or one as long that the search
tries sooner. The first shortest solution holds no duplicate, since the other path in its place
would give a solution before it.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.slide.moves import neighbours
from ....data.slide.runs import SEARCH_ORDER, axis_of, run_cells, runs_of_shape

#: A machine is an array of edges. Each is a move of the blank, and the range of the edges that may
#: follow it. The first edges are no moves: a search starts from one of them.
EDGE = np.dtype(
    [
        ("first", np.int32),
        ("end", np.int32),
        ("move", np.uint8),
        ("axis", np.uint8),
        ("blank_before", np.uint8),
        ("blank", np.uint8),
    ],
    align=True,
)
#: In the place of a path's number: the blank would leave the board, or ends a duplicate.
_REFUSED = -1
_BLANK = 255
#: An odd number with well-mixed bits, whose powers hash an effect.
_HASH_BASE = 0x9E3779B97F4A7C15


class _Paths(NamedTuple):
    """The paths of one length that hold no duplicate, by starting cell, then in search order."""

    blanks: Array
    effects: Array  # [path, cell] -> the cell that its tile came from, or `_BLANK`
    suffixes: Array  # the path without its first move, as a number among the shorter paths


class _Layer(NamedTuple):
    """The paths of one length, and what one more move makes of them."""

    paths: _Paths
    longer: Array  # [path, move] -> its number among the longer paths, or `_REFUSED`
    can_end_duplicate: Array  # path -> whether some move makes all of it a duplicate


def _moved(effects: Array, blanks: Array, sources: Array) -> Array:
    """The same effects, changed in place: the tile in each source slides to the blank."""
    paths = np.arange(len(effects))
    effects[paths, blanks] = effects[paths, sources]
    effects[paths, sources] = _BLANK
    return effects


def _is_new(older: _Paths, paths: _Paths) -> Array:
    """For each path, whether no earlier path gives the same permutation of the tiles.

    An effect tells the start too: the one cell that no tile came from. A hash finds the first path
    that may be the same, and then the two are compared, so a collision only keeps a duplicate.
    """
    effects = np.concatenate([older.effects, paths.effects])
    weights = np.cumprod(np.full(effects.shape[1], _HASH_BASE, np.uint64))
    hashes = np.einsum("pc,c->p", effects, weights)
    _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    is_new = firsts[kinds] == np.arange(len(effects))
    later = np.flatnonzero(~is_new)
    is_new[later] = (effects[later] != effects[firsts[kinds[later]]]).any(axis=1)
    return np.array(is_new[len(older.effects) :])


def _path_layers(near: Array, most_paths: int) -> list[_Layer]:
    """The paths of each length, up to the length at which they number `most_paths` in all."""
    cells, order = np.arange(len(near)), np.array(SEARCH_ORDER)
    unmoved = np.where(cells[:, None] == cells, _BLANK, cells).astype(np.uint8)
    older = paths = _Paths(cells, unmoved, cells)
    suffixes = near  # a path of one move leaves the empty path at the cell that it reaches
    layers: list[_Layer] = []
    while len(paths.blanks) and most_paths > 0:
        parents, choices = np.nonzero(suffixes[:, order] != _REFUSED)
        moves = order[choices]
        blanks = near[paths.blanks[parents], moves]
        effects = _moved(paths.effects[parents], paths.blanks[parents], blanks)
        tried = _Paths(blanks, effects, suffixes[parents, moves])
        # Each move changes the colour of the blank's cell, so only paths two shorter can match.
        is_new = _is_new(older, tried)
        longer = np.full(suffixes.shape, _REFUSED)
        longer[parents[is_new], moves[is_new]] = np.arange(is_new.sum())
        ends_duplicate = (longer == _REFUSED) & (suffixes != _REFUSED)
        layers.append(_Layer(paths, longer, ends_duplicate.any(axis=1)))
        older, paths = paths, _Paths(*(field[is_new] for field in tried))
        suffixes = longer[paths.suffixes]
        most_paths -= len(paths.blanks)
    no_longer = np.full(suffixes.shape, _REFUSED)
    return [*layers, _Layer(paths, no_longer, np.zeros(len(no_longer), np.bool_))]


def _look_up(values: Array, numbers: Array, refused: int) -> Array:
    """`values[numbers]`, with `refused` where the number is `_REFUSED`."""
    return np.append(values, refused)[numbers]


@lru_cache(maxsize=16)
def pruning_machine(rows: int, columns: int, most_paths: int) -> Array:
    """The finite-state machine that prunes duplicate paths (Taylor and Korf 1993).

    A state is the longest end of the moves so far that begins a duplicate, as in Aho and Corasick's
    string matcher.
    """
    layers = _path_layers(np.array(neighbours(rows, columns)), most_paths)
    is_state = [layer.can_end_duplicate.copy() for layer in layers]
    for length in reversed(range(len(layers) - 1)):
        is_state[length] |= _look_up(is_state[length + 1], layers[length].longer, False).any(axis=1)
    is_state[0][:] = True
    cells = rows * columns
    states, count = np.arange(cells), cells  # the state of each path of the current length
    follow, blanks = [], []
    for length, (layer, onward) in enumerate(pairwise(layers)):
        is_own = is_state[length + 1]  # any other path has the state of its suffix
        states = np.where(is_own, count + np.cumsum(is_own) - 1, states[onward.paths.suffixes])
        count += is_own.sum()
        follow.append(_look_up(states, layer.longer[is_state[length]], _REFUSED))
        blanks.append(layer.paths.blanks[is_state[length]])
    order = np.array(SEARCH_ORDER)
    return _edges(np.concatenate(follow)[:, order], order, np.concatenate(blanks), cells)


def _edges(follow: Array, moves: Array, blanks: Array, starts: int) -> Array:
    """A machine, from [state, number in `moves`] -> state, and each state's cell for the blank."""
    sources, numbers = np.nonzero(follow != _REFUSED)
    targets = np.concatenate([np.arange(starts), follow[sources, numbers]])
    bounds = starts + np.searchsorted(sources, np.arange(len(follow) + 1))
    edges = np.zeros(len(targets), EDGE)
    edges["first"], edges["end"] = bounds[targets], bounds[targets + 1]
    edges["blank"] = blanks[targets]
    edges["move"][starts:] = moves[numbers]
    edges["axis"][starts:] = np.array([axis_of(move) for move in moves])[numbers]
    edges["blank_before"][starts:] = blanks[sources]
    return edges


@lru_cache(maxsize=16)
def alternating_machine(rows: int, columns: int) -> Array:
    """The machine for runs, which change axis each time. It starts from `2 * cell + axis`."""
    runs = runs_of_shape(rows, columns)
    follow = np.full((2 * rows * columns, len(runs)), _REFUSED)
    for blank in range(rows * columns):
        for number, move in enumerate(runs):
            if path := run_cells(rows, columns, blank, move):
                axis = axis_of(move)
                follow[2 * blank + axis, number] = 2 * path[-1] + 1 - axis
    return _edges(follow, np.array(runs), np.arange(len(follow)) // 2, len(follow))
