"""The search beyond the class table, in both metrics: nothing that it skips holds a solution."""

import random
from functools import cache

import numpy as np
import pytest
import reference
import reference_square
from helpers import cases
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.builder import build
from puzzlebase.data.runtime.budget import Budget
from puzzlebase.data.square.kernels import class_keys, transpose, words_of
from puzzlebase.data.square.moves import shifts
from puzzlebase.data.square.rules import Square
from puzzlebase.query import Database
from puzzlebase.query.settings import Settings
from puzzlebase.query.solvers.square.ordering import FORBIDDEN, START, ordering_of
from puzzlebase.query.solvers.square.sieve import passes, row_mark, sieve_of
from puzzlebase.query.solvers.square.solver import SquareSolver

METRICS = pytest.mark.parametrize("metric", ["multi", "single"])
KNOWN = {"multi": cases("square.tsv"), "single": cases("square-single.tsv")}


@pytest.fixture(scope="module")
def at_depth(tmp_path_factory):
    """The path of a database that has both tables to a depth."""

    @cache
    def path_for(depth):
        path = tmp_path_factory.mktemp("squares") / "squares.db"
        build(["square", "square-single"], path=path, depth=depth)
        return path

    return path_for


def words(boards):
    return words_of(np.array(list(boards), np.uint8))


@METRICS
def test_the_ordering_leaves_a_shortest_line_to_every_board(metric):
    next_state = ordering_of(shifts((4, 4), metric)).next_state
    ends = [(reference.SOLVED_SQUARE, START)]
    for layer in reference_square.layers(metric, 3)[1:]:
        ends = [
            (reference_square.play(board, [name]), next_state[state, move])
            for board, state in ends
            for move, name in enumerate(reference_square.MOVES[metric])
            if next_state[state, move] != FORBIDDEN
        ]
        assert sorted(board for board, _ in ends) == sorted(layer)


@METRICS
def test_the_sieve_passes_every_board_of_its_layer_and_few_others(metric):
    held = words(reference_square.layers(metric, 3)[3])
    sieve = sieve_of(np.unique(class_keys(held)))
    for axis in (held, transpose(held)):
        assert all(passes(sieve, mark) for mark in row_mark(sieve.row_codes, axis))
    rng = random.Random(1)
    others = words(rng.sample(range(1, 17), 16) for _ in range(1000))
    assert sum(passes(sieve, mark) for mark in row_mark(sieve.row_codes, others)) < 100


@METRICS
@pytest.mark.parametrize("depth", [0, 1, 2])
def test_every_board_within_three_moves_is_found_from_a_shallower_table(at_depth, metric, depth):
    db = Database(at_depth(depth))
    for distance, layer in enumerate(reference_square.layers(metric, 3)):
        found = db.distances("square", np.array(list(layer)), metric=metric, jobs=1)
        assert set(found.tolist()) == {distance}


@METRICS
@settings(max_examples=15)
@given(data=st.data())
def test_a_search_agrees_with_a_lookup(at_depth, metric, data):
    scramble = data.draw(st.lists(st.sampled_from(reference_square.MOVES[metric]), max_size=6))
    tiles = reference_square.play(reference.SOLVED_SQUARE, scramble)
    searched, looked_up = (
        Database(at_depth(depth)).solve("square", tiles, metric=metric) for depth in (0, 6)
    )
    assert looked_up.source == "table"
    assert searched.distance == looked_up.distance
    assert reference_square.replays(searched)


def solver_of(path, metric):
    return SquareSolver(Square(metric=metric), Settings(path, jobs=1))


@METRICS
def test_a_highest_length_ends_the_search_with_a_true_bound(at_depth, metric):
    solver = solver_of(at_depth(6), metric)
    text, known = next(
        case for case in KNOWN[metric] if int(case[1]) >= 10 + 2 * (metric == "single")
    )
    board, distance = solver.puzzle.parse(text), int(known)
    for longest in range(distance):
        [result] = solver.search([board], [Budget()], False, longest)
        assert result.status == "unproven"
        assert longest < result.lower_bound <= distance
    [result] = solver.search([board], [Budget()], False, distance)
    assert (result.status, result.distance) == ("optimal", distance)


@METRICS
def test_a_spent_budget_still_gets_lookups_and_bounds(at_depth, metric):
    solver, spent = solver_of(at_depth(6), metric), Budget(0)
    near = reference_square.play(reference.SOLVED_SQUARE, ["R1+1", "C2+1"])
    boards = [solver.puzzle.parse(board) for board in (near, KNOWN[metric][-1][0])]
    looked_up, searched = solver.search(boards, [spent, spent], True, None)
    assert (looked_up.status, looked_up.distance) == ("optimal", 2)
    assert (searched.status, searched.lower_bound) == ("unproven", 7)


@METRICS
def test_threads_that_share_one_long_search_do_not_change_its_line(at_depth, metric):
    rng = random.Random(2)
    boards = [
        reference_square.play(
            reference.SOLVED_SQUARE, rng.choices(["R1+1", "C2+1", "R3+1", "C4+1"], k=10)
        )
        for _ in range(6)
    ]
    db = Database(at_depth(2))
    alone = [db.solve("square", board, metric=metric, jobs=1) for board in boards]
    assert max(answer.distance for answer in alone) >= 8  # six moves from the table
    assert [db.solve("square", board, metric=metric, jobs=3) for board in boards] == alone
    assert all(map(reference_square.replays, alone))
