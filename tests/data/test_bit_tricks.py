"""Each fast rule against the obvious version of it."""

from itertools import permutations
from math import factorial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.builder.recipes.placement_graph import reorder_table
from puzzlebase.data.tiles import arrays
from puzzlebase.data.tiles.ranks import rank, unrank
from puzzlebase.query.batch.patterns import fold_numbers

pytestmark = pytest.mark.no_tables
REORDER = reorder_table(8)


@pytest.mark.parametrize("cells", [4, 6, 8])
def test_ranks_count_permutations_in_order(cells):
    listed = list(permutations(range(cells)))
    assert arrays.arrangements(cells, cells).tolist() == list(map(list, listed))
    assert arrays.ranks(np.array(listed, np.uint8)).tolist() == list(range(len(listed)))
    assert [rank(tiles) for tiles in listed] == list(range(len(listed)))


@given(st.sampled_from([4, 6, 8, 9, 10]).flatmap(lambda n: st.permutations(range(n))), st.data())
def test_ranks_refuse_whatever_is_no_permutation(tiles, data):
    assert unrank(rank(tiles), len(tiles)) == tiles
    wrong = list(tiles)
    for _ in range(data.draw(st.integers(1, 3))):
        wrong[data.draw(st.integers(0, len(tiles) - 1))] = data.draw(st.integers(0, 255))
    rows = np.array([tiles, wrong], np.uint8)
    found, is_permutation = arrays.ranks(rows), sorted(wrong) == sorted(tiles)
    assert found[0] == rank(tiles)
    assert (found[1] < factorial(len(tiles))) == is_permutation
    assert arrays.are_permutations(rows).tolist() == [True, is_permutation]


@given(st.permutations(range(8)), st.integers(0, 7), st.integers(0, 7))
def test_orders_of_a_pattern(order, source, target):
    before = rank(order)
    order.insert(target, order.pop(source))
    assert REORDER[source, target, before] == rank(order)


@given(st.lists(st.integers(0, 99)))
def test_folding_numbers(numbers):
    text = np.frombuffer(" ".join(map(str, numbers)).encode() + b"\n", np.uint8)
    folded = b" ".join(bytes([n + (48 if n < 10 else 128)]) for n in numbers) + b"\n"
    assert fold_numbers(text).tobytes() == folded
