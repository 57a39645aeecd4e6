"""Both kinds of table and their searches, on shapes small enough that every distance is known."""

import random
from collections import deque
from itertools import combinations

import numpy as np
import pytest
import reference_slide
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.builder.catalogue import recipe_for
from puzzlebase.builder.recipes.patterns import choose_groups
from puzzlebase.builder.recipes.relabelled import choose_patterns
from puzzlebase.builder.writer import writing
from puzzlebase.data.registry import all_tables, table_named
from puzzlebase.data.runtime.budget import Budget
from puzzlebase.data.runtime.progress import Progress
from puzzlebase.data.slide.line_kernels import group_sizes
from puzzlebase.data.storage.store import snapshot
from puzzlebase.query.solvers.slide import pattern_search
from puzzlebase.query.solvers.slide.multi_search import MultiSearch
from puzzlebase.query.solvers.slide.pattern_entries import VALUE_SHIFT
from puzzlebase.query.solvers.slide.pattern_search import PatternSearch
from puzzlebase.query.solvers.tiles import deepening

SHAPES = ["slide-2x3", "slide-3x2-r2c2", "slide-2x4", "slide-4x2-r3c2", "slide-3x3"]
QUIET = Progress(False)


def small_recipe(table, **parameters):
    """The recipe that a larger shape would have."""
    kind = "patterns" if table.metric == "single" else "relabelled"
    return recipe_for(table._replace(kind=kind, has_rows=False), parameters)


def load(folder, table, **parameters):
    recipe, path = small_recipe(table, **parameters), folder / "small.db"
    with writing(path) as writer:
        writer.store(recipe, recipe.make(2, QUIET), QUIET)
    search = PatternSearch if table.metric == "single" else MultiSearch
    with snapshot(path) as stored:
        return search(table, stored, stored.manifest(table.name))


def distances(table):
    return reference_slide.distances(table.goal.tiles, table.goal.columns, table.metric)


def written(line):
    return ["UDLR"[move % 4] + ("" if move < 4 else str(move // 4 + 1)) for move in line]


def solve(tables, board, shortest=0, **options):
    search = tables.deepening([board])
    search.raise_bound(shortest)
    search.run(Budget(), **options)
    return search.result("")


def check_first_shortest_lines(search, table, boards, **options):
    known = distances(table)
    for board in boards:
        result = solve(search, board, **options)
        line = reference_slide.first_shortest_line(board, table.goal.columns, table.metric, known)
        assert (result.status, result.distance) == ("optimal", known[board])
        assert written(result.line) == line


def group_values(table, group):
    """The fewest moves of a group's own tiles, by a plain search in which other moves are free."""
    start = tuple(tile if tile in (0, *group) else -1 for tile in table.goal.tiles)
    values, queue = {}, deque([(start, 0)])
    while queue:
        tiles, value = queue.popleft()
        if tiles not in values:
            values[tiles] = value
            for after in reference_slide.steps(tiles, table.goal.columns, "single").values():
                is_free = after[tiles.index(0)] == -1
                queue.appendleft((after, value)) if is_free else queue.append((after, value + 1))
    return values


@settings(max_examples=20)
@given(st.sampled_from(SHAPES), st.integers(0, 10**6))
def test_any_split_into_groups_gives_the_first_shortest_line(tmp_path_factory, name, seed):
    table, rng = table_named(name), random.Random(seed)
    tiles = rng.sample(range(1, table.goal.cells), table.goal.cells - 1)
    first, second = sorted(rng.sample(range(1, len(tiles)), 2))
    groups = [tiles[:first], tiles[first:second], tiles[second:]]
    search = load(tmp_path_factory.mktemp("split"), table, groups=groups)
    check_first_shortest_lines(search, table, rng.sample(list(distances(table)), 50))


@pytest.mark.parametrize("name", [*SHAPES, "slide-2x4-r2c3", "slide-4x2"])
def test_relabelled_tables_give_the_first_shortest_line(tmp_path, name):
    table = table_named(f"{name}-multi")
    boards = list(distances(table))
    chosen = [*boards[:40], *random.Random(1).sample(boards, 150), *boards[-10:]]
    check_first_shortest_lines(load(tmp_path, table), table, chosen)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["r3c2", "r2c2", "r3c2-multi", "r2c2-multi"])
def test_the_other_homes_of_a_square_board(tmp_path, name):
    table = table_named(f"slide-3x3-{name}")
    boards = random.Random(1).sample(list(distances(table)), 500)
    check_first_shortest_lines(load(tmp_path, table), table, boards)


@pytest.mark.parametrize("name", ["slide-2x4", "slide-3x3"])
def test_the_largest_move_machine_keeps_the_first_shortest_line(tmp_path, monkeypatch, name):
    monkeypatch.setattr(pattern_search, "MACHINE_PATHS", {0: 400_000})
    table = table_named(name)
    check_first_shortest_lines(load(tmp_path, table), table, list(distances(table))[::-97][:200])


@pytest.mark.parametrize("name", ["slide-3x3", "slide-3x3-multi"])
def test_threads_that_share_a_board_give_the_same_line(tmp_path, monkeypatch, name):
    monkeypatch.setattr(deepening, "SPLIT_NODES", 0)
    table = table_named(name)
    boards = list(distances(table))
    check_first_shortest_lines(load(tmp_path, table), table, boards[:9] + boards[-15:], jobs=3)


@pytest.mark.parametrize("name", ["slide-2x4", "slide-2x4-multi"])
def test_a_range_of_lengths_gives_the_line_or_a_true_bound_above_it(tmp_path, name):
    table = table_named(name)
    search, known = load(tmp_path, table), distances(table)
    for board in random.Random(1).sample(list(known), 50):
        for length in range(max(known[board] - 3, 0), known[board]):
            result = solve(search, board, shortest=length, longest=length)
            assert result.status == "unproven"
            assert length < result.lower_bound <= known[board]
        check_first_shortest_lines(
            search, table, [board], shortest=known[board], longest=known[board]
        )


@pytest.mark.parametrize("name", ["slide-2x4", "slide-3x2-r2c2"])
def test_additive_values_equal_a_plain_search(tmp_path, name):
    table = table_named(name)
    search = load(tmp_path, table)
    for number, group in enumerate(choose_groups(table, large=False)):
        others = [tile for tile in range(1, table.goal.cells) if tile not in group]
        for pattern, value in group_values(table, group).items():
            fill = iter(others)
            board = [next(fill) if tile < 0 else tile for tile in pattern]
            roots, _ = search.roots(np.array([board], np.uint8))
            assert roots["states"][0, 0, number] >> VALUE_SHIFT == value


@pytest.mark.parametrize("name", ["slide-2x4-multi", "slide-3x3-r3c2-multi"])
def test_relabelled_values_equal_a_plain_search(tmp_path, name):
    table = table_named(name)
    search, columns = load(tmp_path, table), table.goal.columns
    for number, pattern in enumerate(choose_patterns(table)):
        first_of = {0: 0} | {tile: group[0] for group in pattern for tile in group}
        goal = tuple(first_of[tile] for tile in table.goal.tiles)
        known = reference_slide.distances(goal, columns, "multi")
        for board in random.Random(number).sample(list(known), 200):
            moves = reference_slide.steps(board, columns, "multi").items()
            same_row = [board, *(after for move, after in moves if move[0] in "LR")]
            roots, _ = search.roots(np.array([board], np.uint8))
            assert roots["values"][0, 0, number] == min(known[other] for other in same_row)


@pytest.mark.parametrize("name", ["slide-2x4", "slide-2x4-multi"])
def test_a_wrong_entry_or_count_is_a_fault(name):
    recipe = small_recipe(table_named(name))
    content = recipe.make(1, QUIET)
    assert recipe.fault(content, 2, QUIET) is None
    assert recipe.fault(content._replace(histogram=content.histogram[:-1]), 1, QUIET)
    for part in content.parts.values():
        part[-1] ^= np.uint8(1)
        assert recipe.fault(content, 1, QUIET)
        part[-1] ^= np.uint8(1)


def tables_of(kind):
    return {table for table in all_tables().values() if table.kind == kind}


def test_groups_hold_every_tile_once():
    for table in tables_of("patterns"):
        groups = choose_groups(table, large=False)
        assert sorted(tile for group in groups for tile in group) == list(
            range(1, table.goal.cells)
        )
        assert max(map(len, groups)) <= 7


def test_some_pattern_tells_any_two_tiles_apart():
    for table in tables_of("relabelled"):
        tiles = range(1, table.goal.cells)
        together = set(combinations(tiles, 2))
        for pattern in choose_patterns(table):
            assert sorted(tile for group in pattern for tile in group) == list(tiles)
            assert list(map(len, pattern)) == group_sizes(table.goal.cells)
            together &= {pair for group in pattern for pair in combinations(group, 2)}
        assert not together
