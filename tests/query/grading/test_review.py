"""What each move of a list cost, against the reference solvers."""

import json
import random
from itertools import pairwise
from xml.dom.minidom import parseString

import pytest
import reference
import reference_metrics
from helpers import EASY, UNSOLVABLE, call
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.data.registry import make_rules
from puzzlebase.data.runtime.budget import Budget, OutOfBudget
from puzzlebase.query import Database
from puzzlebase.query.grading.review import _Reviewer
from puzzlebase.query.grading.shortcuts import best_together, find_shortcuts
from puzzlebase.query.solvers.peg.solver import PegSolver

DETOUR = "D L R R D"


def walk(name, board, length, rng, **options):
    """A random legal list, and the boards along it."""
    puzzle = make_rules(name, options)
    boards, line = [puzzle.solved_board() if board == "goal" else puzzle.parse(board)], []
    while len(line) < length and (moves := puzzle.moves(boards[-1])):
        line.append(rng.choice(moves))
        boards.append(puzzle.apply(boards[-1], line[-1]))
    return puzzle, boards, line


@settings(max_examples=40)
@given(
    st.sampled_from([("slide", "1 2 3/4 5 0"), ("square", "1 2 3/4 5 6")]),
    st.sampled_from(["single", "multi"]),
    st.randoms(use_true_random=False),
)
def test_tile_steps_equal_the_reference(db, kind, metric, rng):
    name, goal = kind
    known = reference_metrics.values(name, goal, metric)
    start = reference.write_tiles(rng.choice(list(known)), 3)
    puzzle, [board, *_], line = walk(name, start, 8, rng, metric=metric)
    review = db.review(name, start, puzzle.write_line(board, line), metric=metric)
    assert len(review.steps) == review.length
    for step, move in zip(review.steps, puzzle.measured(board, line), strict=True):
        distance = known[board.tiles][0]
        best = [m for m in puzzle.moves(board) if known[puzzle.apply(board, m).tiles][0] < distance]
        names = tuple(puzzle.notation.write(board, each) for each in best)
        board = puzzle.apply(board, move)
        remaining = known[board.tiles][0]
        assert step[1:] == (remaining, 1 + remaining - distance, names, True)
    assert review.lost == review.length + review.remaining - review.distance
    assert db.check(name, start, review.best_line, metric=metric).verdict == "optimal"


@pytest.mark.parametrize("seed", range(2))
def test_a_searched_board_agrees_with_its_hints(small, seed):
    db, rng = Database(small), random.Random(seed)
    puzzle, boards, line = walk("slide", "5 1 7 3/9 2 11 4/0 6 10 8", 12, rng)
    review = db.review("slide", puzzle.format(boards[0]), puzzle.write_line(boards[0], line))
    for board, step in zip(boards, review.steps, strict=False):
        options = {move: after.distance for move, after in db.hint("slide", puzzle.format(board))}
        assert step.remaining == options[step.move]
        assert set(step.best_moves) == {m for m in options if options[m] == min(options.values())}


@pytest.mark.parametrize("seed", range(3))
def test_a_peg_loses_pegs(db, seed):
    puzzle, boards, line = walk("peg", "triangle:a1", 13, random.Random(seed))
    review = db.review("peg", "triangle:a1", puzzle.write_line(boards[0], line))
    left = [db.solve("peg", puzzle.format(board)).pegs_left for board in boards]
    assert [step.lost for step in review.steps] == [
        after - before for before, after in pairwise(left)
    ]
    assert review.lost == boards[-1].pegs.bit_count() - 1


def test_a_jump_that_loses_the_finish(db):
    review = db.review("peg", ".oo.o.", "c1-a1", finish="c1")
    assert (review.steps, review.lost) == ((("c1-a1", None, None, ("b1-d1",), True),), None)


@pytest.mark.parametrize(
    ("moves", "metric", "first_bad_move", "named"),
    [
        ("R2 U D", "single", 2, "move 3 (U) is the first that no best line makes (number 2 as"),
        ("R R U D", "multi", 3, "move 2 (U) is the first that no best line makes (number 3 as"),
        ("R2 R", "single", 2, "move 3 is illegal"),
    ],
)
def test_the_headline_counts_as_the_table_does(db, moves, metric, first_bad_move, named):
    review = db.review("slide", "123/456/078", moves, metric=metric)
    assert review.first_bad_move == first_bad_move and named in review.reason


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_the_losing_jump_is_marked_without_every_best_move(db, monkeypatch, metric):
    puzzle, boards, line = walk("peg", "triangle:a1", 13, random.Random(0))
    moves = puzzle.write_line(boards[0], line)
    whole = db.review("peg", "triangle:a1", moves, metric=metric)

    def run_out(*_):
        raise OutOfBudget

    monkeypatch.setattr(PegSolver, "best_moves", run_out)
    monkeypatch.setattr(_Reviewer, "_solve_backwards", lambda self: None)
    cut_short = db.review("peg", "triangle:a1", moves, metric=metric)
    assert whole.lost and [s.lost for s in cut_short.steps] == [s.lost for s in whole.steps]
    assert cut_short.reason == whole.reason


def test_lists_that_go_nowhere(db):
    assert [step.move for step in db.review("slide", EASY, "D U U").steps] == ["D", "U"]
    hopeless = db.review("slide", UNSOLVABLE, "U")
    assert (hopeless.best_line, hopeless.steps) == (None, (("U", None, 0, (), True),))
    assert db.review("slide", EASY, "").best_line == ("D", "R", "D")


def test_the_command_prints_a_table():
    assert call("check", "slide", EASY, DETOUR, "--review").lines[1:] == [
        "move  played  remaining  lost  best",
        "1     D       2",
        "2     L       3          +2    R",
        "3-5   R R D   0",
        "lost in all: 2",
        "best line: D R D",
    ]


def test_json_has_the_librarys_fields(db):
    printed = json.loads(call("check", "slide", EASY, DETOUR, "--review", "--json").out)
    assert printed == db.review("slide", EASY, DETOUR).to_dict()
    assert printed.items() >= db.check("slide", EASY, DETOUR).to_dict().items()


def test_pictures_mark_the_mistakes():
    shown = call("check", "slide", EASY, DETOUR, "--review", "--show").out
    assert "2. L +2" in shown and "1. D +" not in shown
    svg = call("check", "slide", EASY, DETOUR, "--review", "--svg", "-").out
    spans = parseString(svg).getElementsByTagName("tspan")
    assert [span.firstChild.data for span in spans].count("+2") == 1


@pytest.mark.parametrize(("name", "size"), [("slide", "5x5"), ("square", "3x5")])
def test_shortcuts_lead_where_the_line_does(name, size):
    puzzle, boards, line = walk(name, "goal", 40, random.Random(1), size=size)
    found = find_shortcuts(puzzle, boards, Budget(memory=2_000_000))
    chosen = best_together(found, len(line))
    assert chosen and all(a.end <= b.start for a, b in pairwise(chosen))
    assert sum(each.saved for each in chosen) >= max(each.saved for each in found)
    for start, end, moves in found:
        board = boards[start]
        for move in moves:
            board = puzzle.apply(board, move)
        assert board == boards[end] and len(moves) < end - start


@pytest.mark.slow
def test_a_large_board_shows_its_stretches(db):
    puzzle, boards, line = walk("slide", "goal", 1500, random.Random(2), size="7x7")
    start = puzzle.format(boards[-1])
    solve = puzzle.write_line(boards[-1], [move ^ 1 for move in reversed(line)])
    review = db.review("slide", start, solve, time_limit=2)
    assert review.verdict == "longer" and not review.steps[0].proven and review.stretches
    assert review.lost == len(solve) - len(review.best_line)
    shorter = list(solve)
    for first, last, moves in reversed(review.stretches):
        shorter[first - 1 : last] = moves
    assert len(shorter) < len(solve)
    for each in (shorter, review.best_line):
        assert db.apply("slide", start, each) == puzzle.format(boards[0])
