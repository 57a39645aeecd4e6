"""What the compiled search drops can't have won, and its bit tricks do what they say."""

import random
from collections import defaultdict
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from reference_peg import Game as Reference

from puzzlebase.data.peg.moves import after_jumps, all_jumps, before_moves, legal_moves
from puzzlebase.data.peg.rules import Peg
from puzzlebase.data.peg.shape import bits
from puzzlebase.data.peg.text import named_shape, write_board
from puzzlebase.data.runtime.jit import kernel
from puzzlebase.query.solvers.peg import hash_set as tables
from puzzlebase.query.solvers.peg.compiled_game import CompiledGame
from puzzlebase.query.solvers.peg.game import Game, scorer
from puzzlebase.query.solvers.peg.packing import Packing, by_byte, words
from puzzlebase.query.solvers.peg.pagodas import LANES, Pagodas
from puzzlebase.query.solvers.peg.position_kernels import (
    _SPREAD_WEIGHT,
    fill_scores,
    keep_in_reach,
    keep_unrefuted,
    legal_jumps,
    lowest_bit,
)
from puzzlebase.query.solvers.peg.regions import regions

TRIANGLE, DIAMOND = "triangular:./../.../..../.....", "##.##/#...#/...../#...#/##.##"
NAMES = ["english", "european", "wiegleb", "6x6", "triangle", "diamond", "judge"]


def packing_of(shape):
    return Packing(shape, all_jumps(shape))


def random_positions(shape, count, seed=0):
    rng = random.Random(seed)
    return [rng.getrandbits(shape.holes.bit_length()) & shape.holes for _ in range(count)]


@cache
def values_on(text):
    """A shape, and the fewest pegs and chains of some of its positions."""
    board, reference = Peg().parse(text), Reference(text, "multi")
    boards = [board._replace(pegs=pegs) for pegs in random_positions(board.shape, 1500) if pegs]
    return board.shape, {b.pegs: reference.value(Reference(write_board(b)).start) for b in boards}


@pytest.mark.parametrize(
    ("text", "pegs"), [(TRIANGLE, 1), (TRIANGLE, 2), (DIAMOND, 2), (DIAMOND, 3)]
)
def test_pagodas_refute_some_positions_and_none_that_can_win(text, pegs):
    shape, values = values_on(text)
    packing, of_class, refuted = packing_of(shape), defaultdict(list), 0
    for position in values:
        of_class[shape.position_class(position)].append(position)
    for kind, positions in of_class.items():
        pagodas, packed = Pagodas(Game(shape, 0, kind), packing, pegs), packing.pack_all(positions)
        pagodas.learn(packed, 200)
        kept = set(packed[: keep_unrefuted(pagodas.table, packed)].tolist())
        assert {packing.pack(p) for p in positions if values[p][0] <= pegs} <= kept
        refuted += len(positions) - len(kept)
    assert refuted


@pytest.mark.parametrize("text", [TRIANGLE, "..../..../...."])
def test_regions_never_ask_for_more_chains_than_a_position_needs(text):
    shape, values = values_on(text)
    packing, is_exact = packing_of(shape), 0
    packed = words([packing.pack(region) for region in regions(shape)])
    for position, (pegs, chains) in values.items():
        assert keep_in_reach(packed, pegs, chains, words([packing.pack(position)]))
        if chains > 1:
            is_exact += not keep_in_reach(packed, pegs, chains - 1, words([packing.pack(position)]))
    assert is_exact > 10


@pytest.mark.parametrize("name", NAMES)
def test_pagodas_regions_and_symmetries_obey_their_rules(name):
    shape = named_shape(name)
    packing = packing_of(shape)
    pagodas = Pagodas(Game(shape, 0, shape.position_class(shape.holes & -shape.holes)), packing, 2)
    positions = zip(random_positions(shape, 300), random_positions(shape, 300, 1), strict=True)
    pagodas.learn(packing.pack_all([one & other for one, other in positions]), 300)
    assert 0 < len(pagodas.known) <= LANES
    for weights, least in pagodas.known:
        weight = dict(zip(packing.holes, weights.tolist(), strict=True))
        assert all(weight[a] + weight[b] >= weight[c] for a, b, c in shape.jumps())
        ends = [(hole,) for hole in weight] + list(combinations(weight, 2))
        lightest_first = sorted(ends, key=lambda end: sum(map(weight.get, end)))
        wanted = shape.position_class(shape.holes & -shape.holes)
        end = next(
            e for e in lightest_first if shape.position_class(sum(1 << h for h in e)) == wanted
        )
        assert least == sum(map(weight.get, end))
    for region in map(set, map(bits, regions(shape))):
        assert all({a, c} & region for a, b, c in shape.jumps() if b in region)
    assert len(shape.symmetries()) == {"triangle": 6, "judge": 4}.get(name, 8)
    for turn in shape.symmetries():
        assert {tuple(map(turn.get, jump)) for jump in shape.jumps()} == set(shape.jumps())


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("name", ["wiegleb", "triangle"])
def test_the_fast_moves_are_those_of_the_rules(name, metric):
    rules, has_chains = Peg(metric=metric), metric == "multi"
    start = rules.parse(f"{name}:a4")
    shape = start.shape
    for pegs in random_positions(shape, 30):
        board = start._replace(pegs=pegs)
        expected = [(move, rules.apply(board, move).pegs) for move in rules.moves(board)]
        assert list(legal_moves(shape, pegs, has_chains)) == expected
        assert has_chains or set(after_jumps(shape, [pegs])) == {after for _, after in expected}
        assert all(pegs in before_moves(shape, after, has_chains) for _, after in expected)


def test_sums_and_legal_jumps_by_byte():
    shape = Peg().parse("triangular:" + "/".join(["." * 8] * 8)).shape
    packing, values = packing_of(shape), np.random.default_rng(0).integers(-99, 99, (64, 2))
    sums, allowed = by_byte(values), packing.allowed_jumps(packing.needed)
    positions = random_positions(shape, 20)
    for pegs, packed in zip(positions, packing.pack_all(positions), strict=True):
        assert packed == packing.pack(pegs)
        parts = [sums[place, byte] for place, byte in enumerate(int(packed).to_bytes(8, "little"))]
        assert (sum(parts) == values[list(bits(int(packed)))].sum(axis=0)).all()
        legal = sum(int(legal_jumps(allowed, packed, n)) << 64 * n for n in range(allowed.shape[2]))
        jumps = enumerate(packing.jumps)
        assert list(bits(legal)) == [n for n, jump in jumps if pegs & jump.changed == jump.needed]


def test_the_lowest_bit():
    compiled = kernel(lambda word: lowest_bit(word))
    for bit in range(64):
        assert compiled(np.uint64(1 << bit)) == compiled(np.uint64(2**64 - (1 << bit))) == bit


def test_a_table_holds_what_it_is_given_and_says_when_it_is_full():
    positions = np.random.default_rng(0).integers(1, 2**64 - 1, 3000, np.uint64)
    table = np.zeros(4000 + tables.PROBES, np.uint64)
    assert tables.insert(table, np.tile(positions[:2000], 2))
    tables.remove(table, positions[:500])
    asked = positions.copy()
    assert set(asked[: tables.keep_held(table, asked)]) == set(positions[500:2000])
    assert sorted(table[: tables.gather(table)]) == sorted(positions[500:2000])
    assert not tables.insert(np.zeros(1000 + tables.PROBES, np.uint64), positions)


@pytest.mark.parametrize("name", ["english", "wiegleb", "diamond", "triangle", "judge"])
def test_the_compiled_score_is_the_plain_one_plus_the_spread(name):
    shape, rng = named_shape(name), random.Random(name)
    holes = list(bits(shape.holes))
    game = CompiledGame(Game(shape, 0, 0))
    for _ in range(100):
        chosen = rng.sample(holes, rng.randint(1, len(holes)))
        pegs, found = sum(1 << hole for hole in chosen), np.empty(1)
        fill_scores(game.score_tables, False, words([game.packing.pack(pegs)]), found)
        places = np.array([divmod(hole, shape.stride) for hole in chosen])
        spread = ((places - places.mean(axis=0)) ** 2).sum()
        # Each peg has four sides, and two pegs that touch hide two of them from the border.
        plain = (scorer(shape)(pegs) - 4 * len(chosen)) / 2
        assert found[0] == pytest.approx(plain + _SPREAD_WEIGHT * spread, abs=2e-3)
