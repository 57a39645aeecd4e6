"""Look one 4x4 square up in the class table, where a round of NumPy calls would cost the most."""

from __future__ import annotations

import numpy as np

from ....data.runtime.arrays import Array
from ....data.runtime.jit import Word, kernel, step
from ....data.square.kernels import (
    CELL_NUMBERS,
    LOW_BITS,
    add_fields,
    fill_keys,
    find_places,
    negate_fields,
)
from ....data.square.word_moves import WordMoves, play


@step
def _word_of(tiles: bytes) -> Word:
    """The word of a board of tiles 1..16."""
    homes = np.uint64(0)
    for cell in range(16):
        homes |= np.uint64(tiles[cell] - 1) << 4 * cell
    return add_fields(CELL_NUMBERS, negate_fields(homes, LOW_BITS))


@step
def _first_held(layer: Array, keys: Array, places: Array) -> int:
    """The index of the first of some keys that a layer holds, or -1."""
    find_places(layer, keys, places)
    for index in range(len(keys)):
        if layer[places[index]] == keys[index]:
            return index
    return -1


@kernel
def look_up(
    table: Array, starts: Array, moves: WordMoves, tiles: bytes, scratch: Array, line: Array
) -> int:
    """Return a board's distance, or -1 if it is beyond the table, and write its moves to `line`.

    The layer at distance d is `table[starts[d] : starts[d + 1]]`. Each step takes the first move
    that leads nearer, and an empty `line` asks for none. `scratch` has three words for each move.
    """
    count = len(moves.gain)
    words, keys, places = scratch[:count], scratch[count : 2 * count], scratch[2 * count :]
    word = words[0] = _word_of(tiles)
    fill_keys(words[:1], keys[:1])
    for distance in range(len(starts) - 1):
        if _first_held(table[starts[distance] : starts[distance + 1]], keys[:1], places[:1]) == 0:
            break
    else:
        return -1
    for played in range(min(distance, len(line))):
        for move in range(count):
            words[move] = play(moves, word, move)
        fill_keys(words, keys)
        nearer = distance - played - 1
        line[played] = _first_held(table[starts[nearer] : starts[nearer + 1]], keys, places)
        word = play(moves, word, line[played])
    return distance
