"""Audits of heuristics, against plain breadth-first searches."""

import math
from functools import cache
from statistics import fmean

import numpy as np
import pytest
import reference
import reference_goals
import reference_metrics
from helpers import GOAL

from puzzlebase.query import Audit, InvalidInput

SMALL = "1 2 3/4 5 0"


@cache
def steps(cell, tile, columns, cells):
    home = (tile - 1) % cells
    return abs(cell // columns - home // columns) + abs(cell % columns - home % columns)


def manhattan(tiles, columns=3):
    return sum(steps(cell, tile, columns, len(tiles)) for cell, tile in enumerate(tiles) if tile)


def with_blank(tiles, columns=3):
    return manhattan(tiles, columns) + steps(tiles.index(0), 0, columns, len(tiles))


def patchy(tiles):
    """Admissible, but it forgets all that it knows on some boards."""
    return manhattan(tiles) if tiles[0] != 4 else 0


@cache
def must_leave(homes):
    """The fewest tiles that must leave a line so that the rest are in order."""
    longest = []
    for place, home in enumerate(homes):
        longest.append(1 + max((longest[n] for n in range(place) if homes[n] < home), default=0))
    return len(homes) - max(longest, default=0)


def linear_conflicts(tiles):
    rows = [[t for t in tiles[3 * n : 3 * n + 3] if t and (t - 1) // 3 == n] for n in range(3)]
    columns = [[t for t in tiles[n::3] if t and (t - 1) % 3 == n] for n in range(3)]
    return manhattan(tiles) + 2 * sum(must_leave(tuple(line)) for line in rows + columns)


def test_manhattan_distance_as_arrays(db):
    def heuristic(boards):
        homes, cells = boards - 1, np.arange(9)
        return ((abs(homes // 3 - cells // 3) + abs(homes % 3 - cells % 3)) * (boards > 0)).sum(1)

    audit = db.audit("slide", heuristic, vectorized=True)
    assert (audit.admissible, audit.consistent, audit.exhaustive) == (True, True, True)
    assert (audit.boards, audit.overestimate, audit.inconsistency) == (181_440, None, None)
    far = [manhattan(tiles) for tiles, n in reference.slide_distances(GOAL).items() if n == 30]
    assert audit.by_distance[30] == (30, 221, pytest.approx(fmean(far)), min(far), max(far))


def test_linear_conflicts(db):
    audit = db.audit("slide", linear_conflicts)
    assert (audit.admissible, audit.consistent) == (True, True)


@pytest.mark.parametrize("heuristic", [manhattan, with_blank, patchy])
@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("goal", [SMALL, "0 1 2/3 4 5", "1 1 2/2 3 0", "1 2 3/? ? ?"])
def test_the_counterexample_is_the_nearest(db, heuristic, metric, goal):
    seen = []
    audit = db.audit("slide", lambda t: seen.append(t) or heuristic(t), goal=goal, metric=metric)
    known = reference_goals.values("slide", goal, metric)

    def distance(tiles):
        return known[reference_goals.masked("slide", goal, reference.write_tiles(tiles, 3))][0]

    def is_steep(tiles):
        onward = map(heuristic, reference_metrics.options("slide", tiles, 3, metric).values())
        return heuristic(tiles) > (min(onward) + 1 if distance(tiles) else 0)

    assert audit.exhaustive
    assert audit.boards == len(seen) == len(set(seen)) == len(known) * (2 if "?" in goal else 1)
    too_high = [tiles for tiles in seen if heuristic(tiles) > distance(tiles)]
    steep = list(filter(is_steep, seen))
    assert (audit.admissible, audit.consistent) == (not too_high, not steep)
    for case, broken in ((audit.overestimate, too_high), (audit.inconsistency, steep)):
        assert (case is None) == (not broken)
        if case:
            assert case.tiles == reference.read_tiles(case.board)[0] in broken
            assert case.distance == min(map(distance, broken))


def test_admissible_but_inconsistent(db):
    audit = db.audit("slide", patchy, size="2x3")
    assert (audit.admissible, audit.consistent) == (True, False)
    case = audit.inconsistency
    assert reference.play_slide(case.board, [case.move]) == case.after
    assert case.estimate - 1 > case.estimate_after == 0


def test_a_heuristic_may_tell_apart_the_boards_of_one_position(db):
    audit = db.audit("slide", lambda tiles: tiles == (1, 2, 3, 5, 4, 0), goal="1 2 3/? ? ?")
    assert (audit.admissible, audit.overestimate.board) == (False, "1 2 3/5 4 0")


def test_a_table_of_positions_proves_nothing_of_too_many_boards(db):
    options = {"goal": "1 ? ? ?/? ? ? ?/? ? ? ?", "count": 20, "seed": 1}
    audit = db.audit("slide", lambda tiles: 0, **options)
    assert (audit.admissible, audit.consistent, audit.exhaustive) == (None, None, False)
    out_of_order = db.audit(
        "slide", lambda tiles: 99 * (tiles.index(2) > tiles.index(3)), **options
    )
    assert out_of_order.admissible is False


def test_a_square(db):
    def misplaced(tiles):
        return sum(tile != cell for cell, tile in enumerate(tiles, 1))

    assert db.audit("square", lambda tiles: misplaced(tiles) / 3, size="2x3").consistent
    assert db.audit("square", misplaced, size="2x3").overestimate.distance == 1


def test_a_4x4_is_sampled_and_says_so(db):
    options = {"size": "4x4", "distance": "0-8", "count": 60, "seed": 1}
    audit = db.audit("slide", lambda tiles: manhattan(tiles, 4), **options)
    assert (audit.admissible, audit.consistent, audit.exhaustive) == (None, None, False)
    assert audit.boards == 60
    assert "only a sample" in str(audit)
    wrong = db.audit("slide", lambda tiles: with_blank(tiles, 4), **options)
    assert (wrong.admissible, wrong.consistent, wrong.overestimate.distance) == (False, False, 1)


def test_it_prints_as_text_and_as_html(db):
    audit = db.audit("slide", with_blank, size="2x3")
    assert isinstance(audit, Audit)
    for shown in (str(audit), audit._repr_html_()):
        assert "is 1 move from the goal, but its estimate is 2" in shown
        assert f"{audit.by_distance[21].mean:.2f}" in shown
    assert audit._repr_html_().count("<tr>") == 23


@pytest.mark.parametrize("vectorized", [False, True])
@pytest.mark.parametrize(
    "bad", [lambda: 1 / 0, lambda: math.nan, lambda: None, lambda: (1, 2), lambda: "1"]
)
def test_a_failing_heuristic_is_named_with_its_board(db, vectorized, bad):
    def one(tiles):
        return bad() if tuple(tiles) == (4, 1, 3, 0, 2, 5) else 0

    heuristic = (lambda boards: list(map(one, boards))) if vectorized else one
    with pytest.raises(InvalidInput, match=r"failed on 4 1 3/0 2 5: it (raised Zero|returned)"):
        db.audit("slide", heuristic, size="2x3", vectorized=vectorized)


def test_bad_requests(db):
    with pytest.raises(InvalidInput, match=r"return an array of shape \(n,\)"):
        db.audit("slide", lambda boards: boards.sum(), size="2x3", vectorized=True)
    with pytest.raises(InvalidInput, match="for the tile puzzles"):
        db.audit("peg", len)
    with pytest.raises(InvalidInput, match="give a function"):
        db.audit("slide", "manhattan")
