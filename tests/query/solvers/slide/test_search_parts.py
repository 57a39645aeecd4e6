"""The sliding searches' bit tricks and move machines, against the obvious versions."""

from itertools import permutations

import numpy as np
import pytest
import reference
import reference_slide
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.data.slide import line_kernels
from puzzlebase.data.slide.placements import is_uphill
from puzzlebase.query.solvers.slide import multi_search, pattern_kernels
from puzzlebase.query.solvers.slide.machine import pruning_machine

SHAPES = [(rows, columns) for rows in range(2, 9) for columns in range(2, 16 // rows + 1)]


def test_a_stored_bit_or_nibble_gives_the_change_of_value():
    for value in range(2, 100):
        for change in (-1, 1):
            assert is_uphill(value, (value + change) // 2 % 2) == (change > 0)
        for change in range(-2, 3):
            assert multi_search.nibble_change(value, (value + change) % 16) == change


@given(st.lists(st.integers(0, 127), min_size=8, max_size=8), st.integers(1, 3))
def test_the_bytes_with_little_slack(slacks, limit):
    [word] = np.array([pattern_kernels.NO_SLACK + slack for slack in slacks], np.uint8).view("<u8")
    with np.errstate(over="ignore"):
        found = pattern_kernels.bytes_below(word, limit)
    assert found == sum(1 << byte for byte, slack in enumerate(slacks) if slack < limit)


@pytest.mark.parametrize("cells", [4, 6, 9, 10])
def test_sequences_are_ranked_in_rising_order(cells):
    tiles = [g for g, size in enumerate(line_kernels.group_sizes(cells)) for _ in range(size)]
    expected = sorted(map(line_kernels.sequence_of, set(permutations(tiles))))
    sequences = line_kernels.all_sequences(cells)
    assert sequences.tolist() == expected
    ranks = line_kernels.rank_of(line_kernels.ranks_of(cells), sequences)
    assert ranks.tolist() == list(range(len(expected)))


@given(st.sampled_from(SHAPES), st.randoms(use_true_random=True))
def test_a_shuffle_moves_the_tiles_as_the_run_does(shape, rng):
    rows, columns = shape
    tiles = tuple(rng.sample(range(rows * columns), rows * columns))
    shuffles = [line_kernels.shuffles_of(rows, columns, axis) for axis in (0, 1)]
    for name, after in reference_slide.steps(tiles, columns, "multi").items():
        axis = int(name[0] in "UD")  # of the lines that the run crosses
        cells = [cell for line in line_kernels.lines_of(rows, columns, axis) for cell in line]
        old, new = (
            line_kernels.sequence_of(board[cell] % 4 for cell in cells if board[cell])
            for board in (tiles, after)
        )
        move = 4 * (int(name[1:] or 1) - 1) + "UDLR".index(name[0])
        assert line_kernels.shuffled(shuffles[axis][tiles.index(0), move], old) == new


@pytest.mark.parametrize(
    ("rows", "columns", "length"), [(4, 4, 8), (5, 5, 7), (2, 6, 12), (3, 2, 30)]
)
def test_the_machine_allows_exactly_one_path_to_each_near_board(rows, columns, length):
    edges = pruning_machine(rows, columns, 30_000)
    for home in range(rows * columns):
        start = (*range(1, home + 1), 0, *range(home + 1, rows * columns))
        layer, reached = [(start, home)], [start]
        for _ in range(length):
            layer = [
                (reference.slide(tiles, columns, "UDLR"[edges[edge]["move"]]), edge)
                for tiles, last in layer
                for edge in range(edges[last]["first"], edges[last]["end"])
            ]
            reached += [tiles for tiles, _ in layer]
        known = reference_slide.distances(start, columns, "single", length)
        assert sorted(reached) == sorted(known)
