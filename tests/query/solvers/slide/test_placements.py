"""The pattern tables of the sliding 5x5, and the search over them."""

import json
import random
from collections import Counter, deque
from itertools import combinations, count

import pytest
import reference
import reference_metrics
from helpers import call

from puzzlebase.builder.building import _make
from puzzlebase.builder.catalogue import recipe_for
from puzzlebase.builder.choosing import choose_tables
from puzzlebase.builder.recipe import content_checksum
from puzzlebase.data.errors import PuzzlebaseError
from puzzlebase.data.runtime.budget import Budget
from puzzlebase.data.runtime.progress import Progress
from puzzlebase.data.slide.placements import placement_number, placements_of
from puzzlebase.data.slide.tables import slide_tables
from puzzlebase.data.storage.store import snapshot
from puzzlebase.query import Database
from puzzlebase.query.solvers.slide.pattern_search import PatternSearch
from puzzlebase.query.solvers.slide.space import SlideSpace
from puzzlebase.query.solvers.tiles import bracket, optional_table

TABLES = {table.name: table for table in slide_tables().values() if table.large}
#: Small groups, which build in a moment, and which the search takes like the real ones.
TRIPLES = {"groups": [[tile, tile + 1, tile + 2] for tile in range(1, 25, 3)]}
#: Three partitions that share some of 14 groups, as the large tables do.
SHARED = {
    "groups": [
        *TRIPLES["groups"],
        *([1, 2, 6], [3, 4, 5], [7, 8, 12], [9, 10, 11], [19, 20, 24], [21, 22, 23]),
    ],
    "partitions": [list(range(8)), [8, 9, 10, 11, 4, 5, 6, 7], [0, 1, 10, 11, 4, 5, 12, 13]],
}
SILENT = Progress(enabled=False)
#: The first board of Korf and Felner (2002), for the goal with the blank first. It needs 95 moves.
KORF_FELNER_1 = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"


def near(cell):
    row, column = divmod(cell, 5)
    around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    return [5 * row + column for row, column in around if 0 <= row < 5 and 0 <= column < 5]


def region(cells, blank):
    found, waiting = {blank}, [blank]
    while waiting:
        new = set(near(waiting.pop())) - found - set(cells)
        found |= new
        waiting += new
    return frozenset(found)


def plain_histogram(homes, blank):
    """How many (cells of a group's tiles, region of the blank) have each value."""
    start = tuple(homes), region(homes, blank)
    values, queue = {start: 0}, deque([start])
    while queue:
        cells, free = state = queue.popleft()
        for source in cells:
            for target in free.intersection(near(source)):
                after = tuple(target if cell == source else cell for cell in cells)
                if (reached := (after, region(after, source))) not in values:
                    values[reached] = values[state] + 1
                    queue.append(reached)
    return Counter(values.values())


def scrambled(tiles, length, rng):
    before = None
    for _ in range(length):
        options = reference_metrics.slide_options(tiles, 5, "single").values()
        before, tiles = tiles, rng.choice([after for after in options if after != before])
    return tiles


def test_a_placement_is_a_set_of_cells_and_a_region():
    placements, numbers = placements_of((5, 5), 2), {}
    for cells in combinations(range(25), 2):
        for blank in set(range(25)) - set(cells):
            number = placement_number(placements, sum(1 << cell for cell in cells), blank)
            assert numbers.setdefault((cells, region(cells, blank)), number) == number
    assert sorted(numbers.values()) == list(range(len(numbers)))


def test_the_values_are_those_of_a_plain_search():
    content = recipe_for(TABLES["slide-5x5"], {"groups": [[20, 24]]}).make(2, SILENT)
    assert dict(enumerate(content.histogram)) == plain_histogram([19, 23], 24)


@pytest.mark.parametrize("parameters", [TRIPLES, SHARED])
def test_groups_that_are_searched_together_get_the_tables_of_each_alone(parameters):
    table = TABLES["slide-5x5-r4c4"]
    together = recipe_for(table, parameters).make(2, SILENT)
    alone = recipe_for(table._replace(kind="patterns"), parameters).make(1, SILENT)
    assert together.histogram == alone.histogram
    assert content_checksum(together.parts) == content_checksum(alone.parts)


def test_each_partition_of_the_large_tables_has_every_tile_once():
    for table in TABLES.values():
        parameters = recipe_for(table.large, {}).parameters
        assert list(map(len, parameters["groups"])) == [6] * 14
        assert len(set(map(tuple, parameters["partitions"]))) == 7
        for partition in parameters["partitions"]:
            tiles = [tile for group in partition for tile in parameters["groups"][group]]
            assert sorted(tiles) == list(range(1, 25))


@pytest.mark.parametrize(
    ("names", "given", "variant", "chosen"),
    [
        (["slide-5x5"], {"large": True}, {}, ["slide-5x5-large"]),
        (["slide-5x5"], {"large": False}, {}, ["slide-5x5"]),
        (["slide-5x5-large"], {}, {}, ["slide-5x5-large"]),
        (["slide-5x5"], {"large": True}, {"goal": "snail"}, ["slide-5x5-r3c3-large"]),
        (["slide-4x4", "slide-5x5"], {"large": True}, {}, ["slide-4x4", "slide-5x5-large"]),
        ([], {"large": True}, {}, ["slide-4x4"]),
    ],
)
def test_the_large_tables_have_a_name_of_their_own(names, given, variant, chosen):
    assert [table.name for table in choose_tables(names, given, variant)] == chosen


def test_every_home_of_the_blank_has_four_groups_of_six():
    assert len(TABLES) == 6
    for table in TABLES.values():
        groups = recipe_for(table, {}).parameters["groups"]
        assert list(map(len, groups)) == [6] * 4
        assert sorted(tile for group in groups for tile in group) == list(range(1, 25))


def test_a_wrong_bit_fails_the_deep_check():
    recipe = recipe_for(TABLES["slide-5x5"], TRIPLES)
    content = recipe.make(1, SILENT)
    assert recipe.fault(content, 2, SILENT) is None
    content.parts["group3"][100] ^= 1
    assert recipe.fault(content, 2, SILENT) == "it differs from a fresh build"


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("parameters", [TRIPLES, SHARED], ids=["one", "several"])
def test_the_search_agrees_with_the_one_without_tables(table, parameters, tmp_path):
    _make(tmp_path / "triples.db", recipe_for(table, parameters), 1, SILENT)
    with snapshot(tmp_path / "triples.db") as stored:
        tables = PatternSearch(table, stored, stored.manifest(table.name))
    space, rng, goal = SlideSpace((5, 5), "single"), random.Random(1), table.goal.tiles
    for length in range(0, 45, 3):
        tiles = scrambled(goal, length, rng)
        plain, guided = space.deepening(space.order_of(tiles, goal)), tables.deepening([tiles])
        plain.run(Budget())
        while guided.line is None:
            guided.run(Budget(), quota=1 + guided.nodes)
        assert len(guided.line) == len(plain.line)
        moves = ["UDLR"[move] for move in guided.line]
        end = reference.play_slide(reference.write_tiles(tiles, 5), moves)
        assert end == reference.write_tiles(goal, 5)


def test_a_stored_table_serves_every_question(tmp_path, monkeypatch):
    monkeypatch.setattr(optional_table, "WORTH_LOADING", 1)
    monkeypatch.setattr("puzzlebase.query.solvers.tiles.any_size.WORTH_LOADING", 1)
    monkeypatch.setattr("puzzlebase.query.solvers.tiles.bracket._FREE_NODES", 1)
    _make(tmp_path / "triples.db", recipe_for(TABLES["slide-5x5"], TRIPLES), 1, SILENT)
    guided, plain = Database(tmp_path / "triples.db"), Database(tmp_path / "no.db", no_build=True)
    board = reference.write_tiles(scrambled(tuple(range(25)), 30, random.Random(4)), 5)
    options = {"goal": "first", "time_limit": None, "solutions": True}
    ours, theirs = (db.solve("slide", board, **options) for db in (guided, plain))
    assert (ours.source, theirs.source) == ("table+search", "search")
    assert (ours.distance, ours.solutions) == (theirs.distance, theirs.solutions)
    assert reference.replays(ours.to_dict())
    hints = [db.hint("slide", board, **options) for db in (guided, plain)]
    ours, theirs = ([(move, one.distance, one.solutions) for move, one in hint] for hint in hints)
    assert ours == theirs


def test_the_large_tables_are_used_once_stored_and_named_until_then(tmp_path, monkeypatch):
    monkeypatch.setattr(optional_table, "WORTH_LOADING", 1)
    monkeypatch.setattr(bracket, "_SECONDS_TO_TELL_SPEED", 1e-9)
    path = tmp_path / "large.db"
    arguments = "--goal", "first", "--time-limit", 0.3, "--no-build", "--json", "--db", path
    before = call("solve", "slide", KORF_FELNER_1, *arguments)
    assert "the rest of the proof would take" in before.err
    assert "build slide-5x5 --large" in before.err
    _make(path, recipe_for(TABLES["slide-5x5"].large, SHARED), 1, SILENT)
    after = call("solve", "slide", KORF_FELNER_1, *arguments)
    assert "large tables" not in after.err
    assert [json.loads(one.out)["source"] for one in (before, after)] == ["search", "table+search"]
    cramped = call("solve", "slide", KORF_FELNER_1, *arguments, "--memory", "300M")
    assert "they need --memory 800M" in cramped.err


def test_ctrl_c_prints_the_best_so_far(tmp_path, monkeypatch):
    take_turn, turns = bracket.Bracket.take_turn, count()

    def interrupted(self, *arguments):
        take_turn(self, *arguments)
        if next(turns) % 4 == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(bracket.Bracket, "take_turn", interrupted)
    path = tmp_path / "none.db"
    arguments = "--goal", "first", "--time-limit", 0, "--no-build", "--json", "--db", path
    outcome = call("solve", "slide", KORF_FELNER_1, *arguments)
    answer = json.loads(outcome.out)
    assert answer["lower_bound"] <= 95 <= answer["distance"]
    assert answer["status"] == "unproven"
    assert reference.replays(answer)
    assert "a limit came" not in outcome.err
    with pytest.raises(KeyboardInterrupt):
        Database(path, no_build=True).solve("slide", KORF_FELNER_1, goal="first", time_limit=0)


def test_a_table_that_cannot_be_built_is_done_without(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PuzzlebaseError("the disk is full")

    monkeypatch.setattr(optional_table, "WORTH_LOADING", 1)
    monkeypatch.setattr(optional_table, "_WORTH_BUILDING", 1)
    monkeypatch.setattr("puzzlebase.builder.building.build_missing", refuse)
    arguments = "--goal", "first", "--time-limit", 0.3, "--db", tmp_path / "full.db"
    outcome = call("solve", "slide", KORF_FELNER_1, *arguments)
    assert outcome.code == 3
    assert "going on without table slide-5x5: the disk is full" in outcome.err
    assert "none is shorter than" in outcome.out


@pytest.mark.slow
def test_a_hard_board_builds_the_table_and_gets_a_better_bound(tmp_path):
    db = Database(tmp_path / "full.db")
    answer = db.solve("slide", KORF_FELNER_1, goal="first", time_limit=5)
    assert answer.source == "table+search"
    assert 85 <= answer.lower_bound <= 95 <= answer.distance
    assert reference.replays(answer.to_dict())
    with snapshot(db.path) as stored:
        manifest = stored.manifest("slide-5x5")
    assert manifest.entries == 8 * sum(manifest.parts.values())  # the search reached them all
    assert call("verify", "--deep", "--db", db.path).code == 0
