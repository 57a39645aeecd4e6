"""The square's bit tricks, each against the obvious version of it."""

import numpy as np
import pytest
import reference_square
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.data.square import kernels, key
from puzzlebase.data.square.moves import shifts
from puzzlebase.data.square.word_moves import play, word_moves
from puzzlebase.query.solvers.square.sieve import row_codes, row_mark

squares = st.permutations(range(1, 17))
CODES = row_codes()
KEEPING_ROWS = {
    kernels.shift_right: lambda row, column: (row, column + 1),
    kernels.shift_down: lambda row, column: (row + 1, column),
    kernels.mirror_across: lambda row, column: (row, 2 - column),
    kernels.mirror_down: lambda row, column: (2 - row, column),
}
SYMMETRIES = KEEPING_ROWS | {kernels.transpose: lambda row, column: (column, row)}


def word(tiles):
    return kernels.words_of(np.array([tiles], np.uint8))


def relabelled(tiles, place):
    """The board seen through a map of (row, column), with the tiles renamed to match."""
    places = [place(*divmod(cell, 4)) for cell in range(16)]
    moved = [4 * (row % 4) + column % 4 for row, column in places]
    image = [0] * 16
    for cell, tile in enumerate(tiles):
        image[moved[cell]] = moved[tile - 1] + 1
    return image


@given(squares)
def test_symmetries(tiles):
    for fast, place in SYMMETRIES.items():
        assert fast(word(tiles)) == word(relabelled(tiles, place))
    inverse = [tiles.index(tile) + 1 for tile in range(1, 17)]
    assert kernels.invert(word(tiles)) == word(inverse)


@given(squares)
def test_both_paths_make_the_same_words_and_keys(tiles):
    assert kernels.class_keys(word(tiles)).tolist() == [key.class_key(tiles)]
    assert list(key.tiles_of(int(word(tiles)[0]))) == tiles


@pytest.mark.parametrize("metric", ["multi", "single"])
@given(squares)
def test_moves(metric, tiles):
    moves = word_moves(shifts((4, 4), metric))
    for number, name in enumerate(reference_square.MOVES[metric]):
        assert play(moves, word(tiles), number) == word(reference_square.play(tiles, [name]))


@given(squares)
def test_a_row_mark_outlasts_row_moves_shifts_and_mirrors(tiles):
    row_moves = [name for name in reference_square.MOVES["multi"] if name.startswith("R")]
    alike = [reference_square.play(tiles, [name]) for name in row_moves]
    alike += [relabelled(tiles, place) for place in KEEPING_ROWS.values()]
    marks = row_mark(CODES, kernels.words_of(np.array([tiles, *alike], np.uint8)))
    assert len(set(marks.tolist())) == 1


@given(st.sets(st.integers(0, 50), min_size=1))
def test_binary_searches(numbers):
    layer, keys = np.array(sorted(numbers), np.uint64), np.arange(600, dtype=np.uint64) % 52
    places = np.full(len(keys), 99, np.uint64)
    kernels.find_places(layer, keys, places)
    assert places.tolist() == np.maximum(layer.searchsorted(keys, "right") - 1, 0).tolist()
