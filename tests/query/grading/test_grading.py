"""Grades in each metric, what remains, and playing a list without grading it."""

import pytest
import reference
import reference_metrics
from helpers import EASY, GOAL, SQUARE_2, UNSOLVABLE, call
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.query import InvalidInput

TWO_RIGHT = "1 2 3/4 5 6/0 7 8"
SMALL_GOAL = "1 2 3/4 5 0"


@pytest.mark.parametrize(
    ("puzzle", "board", "moves", "metric", "expected"),
    [
        ("slide", TWO_RIGHT, "R R", "multi", ("optimal", 1, 1, None, 0)),
        ("slide", TWO_RIGHT, "R2", "single", ("optimal", 2, 2, None, 0)),
        ("slide", TWO_RIGHT, "R", "multi", ("unfinished", 1, 1, None, 1)),
        ("slide", TWO_RIGHT, "R U D R", "multi", ("longer", 4, 1, 2, 0)),
        ("slide", TWO_RIGHT, "R2 L2 R2", "single", ("longer", 6, 2, 2, 0)),
        ("slide", TWO_RIGHT, "R R R", "multi", ("illegal", 2, 1, 3, 0)),
        ("slide", TWO_RIGHT, "R3", "multi", ("illegal", 1, 1, 1, 1)),
        ("slide", UNSOLVABLE, "U", "single", ("unfinished", 1, None, None, None)),
        ("square", SQUARE_2, "C3-1 R2+2", "multi", ("optimal", 2, 2, None, 0)),
        ("square", SQUARE_2, "C3+3 R2+1 R2+1", "multi", ("longer", 3, 2, 2, 0)),
        ("square", "3 4 1 2/5 6 7 8", "R1+2", "single", ("optimal", 2, 2, None, 0)),
        ("square", "2 3 4 1/5 6 7 8", "R1-3", "single", ("optimal", 1, 1, None, 0)),
        ("square", "2 3 4 1/5 6 7 8", "R2+2 R1+1", "single", ("unfinished", 3, 1, 1, 2)),
        ("peg", "oo.o.", "a1-c1-e1", "single", ("optimal", 2, 2, None, 0)),
        ("peg", "oo.o.", "a1-c1", "single", ("unfinished", 1, 2, None, 1)),
        ("peg", "oo.o.", "a1-c1 c1-e1", "multi", ("optimal", 1, 1, None, 0)),
        ("peg", ".oo.o.", "b1-d1 e1-c1", "multi", ("longer", 2, 1, 2, 0)),
        ("peg", ".oo.o.", "c1-a1", "multi", ("unfinished", 1, 1, 1, 0)),
    ],
)
def test_a_list_is_measured_in_the_metric(db, puzzle, board, moves, metric, expected):
    verdict = db.check(puzzle, board, moves, metric=metric).to_dict()
    del verdict["reason"], verdict["readable"], verdict["notation"], verdict["read_as"]
    assert tuple(verdict.values()) == expected


def as_steps(line):
    return "".join(move[0] * int(move[1:] or 1) for move in line)


@given(st.randoms(use_true_random=False), st.integers(0, 12), st.text("UDLR", max_size=4))
def test_the_first_bad_step_in_multi_equals_the_reference(db, rng, kept, detour):
    known = reference_metrics.values("slide", SMALL_GOAL, "multi")
    start = tiles = rng.choice(list(known))
    best = list(map(as_steps, reference_metrics.solutions("slide", start, SMALL_GOAL, "multi")))
    steps = ""
    for step in rng.choice(best)[:kept] + detour:
        if after := reference.slide(tiles, 3, step):
            tiles, steps = after, steps + step
    wasted = (n for n in range(1, len(steps) + 1) if not any(b.startswith(steps[:n]) for b in best))
    verdict = db.check("slide", start, steps, size="2x3", metric="multi")
    assert (verdict.first_bad_move, verdict.remaining) == (next(wasted, None), known[tiles][0])
    assert (verdict.verdict == "optimal") == (steps in best)


def test_a_run_is_named_by_the_farthest_tile(db):
    assert db.solve("slide", TWO_RIGHT, metric="multi", notation="number").moves == ("8",)
    assert db.solve("slide", TWO_RIGHT, metric="multi", notation="tile").moves == ("L2",)
    assert db.check("slide", TWO_RIGHT, "8", notation="number").verdict == "illegal"


def test_apply(db):
    assert db.apply("slide", EASY, "DRD") == db.apply("slide", "goal") == GOAL
    assert db.apply("slide", "goal", ["R", "D"], goal="first", size="2x2") == "1 3/2 0"
    assert call("apply", "square", "GOAL", "R1+1", "--size", "2x3").lines == ["3 1 2/4 5 6"]
    assert call("apply", "peg", "oo.", stdin="a1-c1").lines == ["..o"]
    assert call("apply", "slide", "-", stdin=EASY).lines == ["1 0 3/4 2 5/7 8 6"]
    assert call("apply", "slide", EASY, "D U U") == (
        2,
        "",
        "Error: move 3 is illegal: the blank is at the top edge, so it can't go up\n",
    )
    for puzzle, moves in (("peg", ""), ("slide", "unsolvable")):
        with pytest.raises(InvalidInput):
            db.apply(puzzle, "goal", moves)
