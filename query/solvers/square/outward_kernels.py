"""Try every line of a few moves from a 4x4 square, for the first that ends in a given layer.

The search goes depth first, but a batch of boards at a time, so that its cache misses overlap.
Last moves are seldom played: the sieve rules out an axis of them with one probe. The few that are
played must pass the sieve on the other axis too, and only then is a class key made and looked up.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, kernel, step
from ....data.square.kernels import fill_keys, find_places, transpose
from ....data.square.word_moves import WordMoves, play
from .ordering import FORBIDDEN, Ordering
from .sieve import Sieve, fetch_mark, passes

#: The longest lines that one call tries. It then takes a few milliseconds at most.
MAX_LENGTH = 5
NO_PATH = -1

_MOVE_BITS = 5
_MOST_MOVES = 24
#: Enough boards for the first bucket to have arrived when the last is asked for.
_BATCH = 128
_ROWS, _COLUMNS = 0, 1


class Target(NamedTuple):
    """What every search towards one layer shares."""

    moves: WordMoves
    ordering: Ordering
    layer: Array
    sieve: Sieve


class Scratch(NamedTuple):
    """The working arrays of one search. A *level* holds a batch of boards so many moves out."""

    words: Array  # (level, place) -> a board
    paths: Array  # (level, place) -> the moves that led to it, packed with the first highest
    states: Array  # (level, place) -> the ordering's state there
    filled: Array  # level -> how many boards it holds
    expanded: Array  # level -> how many of them have had their moves played
    marks: Array  # the row mark and the column mark of each board that is one move short
    ends: Array  # the boards at the ends of lines, which may be in the layer
    end_paths: Array
    end_marks: Array  # on the axis that their last move was not on
    end_images: Array  # room to make their keys
    end_keys: Array
    end_places: Array  # of those keys in the layer


def new_scratch() -> Scratch:
    """Working arrays, which one thread may use for any number of searches."""
    width = _BATCH + _MOST_MOVES
    most_ends = width * _MOST_MOVES
    return Scratch(
        words=np.empty((MAX_LENGTH, width), np.uint64),
        paths=np.empty((MAX_LENGTH, width), np.int64),
        states=np.empty((MAX_LENGTH, width), np.int8),
        filled=np.empty(MAX_LENGTH, np.int64),
        expanded=np.empty(MAX_LENGTH, np.int64),
        marks=np.empty((width, 2), np.uint64),
        ends=np.empty(most_ends, np.uint64),
        end_paths=np.empty(most_ends, np.int64),
        end_marks=np.empty(most_ends, np.uint64),
        end_images=np.empty(most_ends, np.uint64),
        end_keys=np.empty(most_ends, np.uint64),
        end_places=np.empty(most_ends, np.uint64),
    )


def unpack_path(path: int, length: int) -> list[int]:
    """The moves of a packed path, first to last."""
    mask = (1 << _MOVE_BITS) - 1
    return [path >> _MOVE_BITS * later & mask for later in reversed(range(length))]


@step
def _fill_next_level(target: Target, scratch: Scratch, level: int) -> None:
    """Replace the next level by a batch of the boards one move on from this level's next few."""
    words, paths = scratch.words[level + 1], scratch.paths[level + 1]
    states = scratch.states[level + 1]
    place = scratch.expanded[level]
    count = np.uint64(0)  # an unsigned index needs no test for being negative
    while place < scratch.filled[level] and count < np.uint64(_BATCH):
        word, path = scratch.words[level, place], scratch.paths[level, place]
        next_states = target.ordering.next_state[scratch.states[level, place]]
        for move in range(len(next_states)):
            # A forbidden move is written too, and then overwritten: a branch would cost more.
            words[count] = play(target.moves, word, move)
            paths[count] = path << _MOVE_BITS | move
            states[count] = next_states[move]
            count += np.uint64(next_states[move] != FORBIDDEN)
        place += 1
    scratch.expanded[level] = place
    scratch.filled[level + 1] = count
    scratch.expanded[level + 1] = 0


@step
def _play_last_moves(target: Target, scratch: Scratch, level: int) -> int:
    """Fill `ends` with the moves from a level that the sieve allows, and return their number."""
    words, sieve = scratch.words[level], target.sieve
    for place in range(scratch.filled[level]):
        scratch.marks[place, _ROWS] = fetch_mark(sieve, words[place])
        scratch.marks[place, _COLUMNS] = fetch_mark(sieve, transpose(words[place]))
    count = 0
    for place in range(scratch.filled[level]):
        for axis in range(2):
            if not passes(sieve, scratch.marks[place, axis]):
                continue
            next_states = target.ordering.next_state[scratch.states[level, place]]
            for move in target.ordering.last_moves[axis]:
                if next_states[move] != FORBIDDEN:
                    end = play(target.moves, words[place], move)
                    crossways = transpose(end) if axis == _ROWS else end
                    scratch.ends[count] = end
                    scratch.end_paths[count] = scratch.paths[level, place] << _MOVE_BITS | move
                    scratch.end_marks[count] = fetch_mark(sieve, crossways)
                    count += 1
    return count


@step
def _sift_ends(target: Target, scratch: Scratch, count: int) -> int:
    """Keep the ends whose other mark passes the sieve too, and return their number."""
    kept = 0
    for i in range(count):
        scratch.ends[kept] = scratch.ends[i]
        scratch.end_paths[kept] = scratch.end_paths[i]
        kept += passes(target.sieve, scratch.end_marks[i])
    return kept


@step
def _first_in_layer(target: Target, scratch: Scratch, count: int) -> int:
    """The number of the first end that the layer holds, or `count` if it holds none."""
    keys, places = scratch.end_keys[:count], scratch.end_places[:count]
    for i in range(count):
        scratch.end_images[i] = scratch.ends[i]
    fill_keys(scratch.end_images[:count], keys)
    find_places(target.layer, keys, places)
    for i in range(count):
        if target.layer[places[i]] == keys[i]:
            return i
    return count


@kernel
def first_path(
    target: Target, scratch: Scratch, word: Word, state: int, length: int
) -> tuple[int, Word, int]:
    """The first line of `length` moves that ends in the layer, packed, or `NO_PATH`.

    The lines start from a board and a state of the ordering. Also returns the board where the
    line ends, and how many boards were probed.
    """
    scratch.words[0, 0], scratch.paths[0, 0], scratch.states[0, 0] = word, 0, state
    scratch.filled[0], scratch.expanded[0] = 1, 0
    level = probed = 0
    while level >= 0:
        if level == length - 1:
            probed += scratch.filled[level]
            count = _sift_ends(target, scratch, _play_last_moves(target, scratch, level))
            first = _first_in_layer(target, scratch, count)
            if first < count:
                return scratch.end_paths[first], scratch.ends[first], probed
            level -= 1
        elif scratch.expanded[level] < scratch.filled[level]:
            _fill_next_level(target, scratch, level)
            level += 1
        else:
            level -= 1
    return NO_PATH, word, probed
