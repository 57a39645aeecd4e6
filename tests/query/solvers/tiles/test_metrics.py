"""Full tables of both tile puzzles in both metrics: distances, counts and every solution."""

import json

import pytest
import reference
import reference_metrics
from helpers import EASY, GOAL, SQUARE_2, UNSOLVABLE, call, cases, sql
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.builder import build
from puzzlebase.query import InvalidInput, LimitReached

METRICS = ("single", "multi")
SMALL = [
    ("slide", "1 2/3 0"),
    ("slide", "1 2 3/4 5 0"),
    ("slide", "3 0/1 5/2 4"),
    ("slide", "5 0 2/1 4 3"),
    ("slide", "0 1 2 3/4 5 6 7"),
    ("square", "1 2/3 4"),
    ("square", "1 2 3/4 5 6"),
    ("square", "1 2/3 4/5 6/7 8"),
]


@st.composite
def questions(draw):
    """A puzzle, a board, its goal, and the library's options for them."""
    (puzzle, goal), metric = draw(st.sampled_from(SMALL)), draw(st.sampled_from(METRICS))
    tiles, columns = reference.read_tiles(goal)
    board = reference.write_tiles(draw(st.permutations(tiles)), columns)
    return puzzle, board, goal, {"metric": metric} | ({"goal": goal} if puzzle == "slide" else {})


@given(questions())
def test_answers_counts_and_solutions_equal_the_reference(db, question):
    puzzle, board, goal, options = question
    tiles, metric = reference.read_tiles(board)[0], options["metric"]
    distance, count = reference_metrics.values(puzzle, goal, metric).get(tiles, (None, 0))
    answer = db.solve(puzzle, board, solutions=True, **options)
    assert (answer.distance, answer.solutions, answer.metric) == (distance, count, metric)
    lines = [] if distance is None else reference_metrics.solutions(puzzle, tiles, goal, metric)
    assert sorted(db.solutions(puzzle, board, **options)) == sorted(lines)
    assert answer.moves in (lines or [None])


@given(questions())
def test_hints_equal_the_reference(db, question):
    puzzle, board, goal, options = question
    known = reference_metrics.values(puzzle, goal, options["metric"])
    after = reference_metrics.options(puzzle, *reference.read_tiles(board), options["metric"])
    found = db.hint(puzzle, board, solutions=True, **options)
    assert {move: (answer.distance, answer.solutions) for move, answer in found} == {
        move: known.get(tiles, (None, 0)) for move, tiles in after.items()
    }


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("puzzle", "goal"), SMALL[1:4] + SMALL[6:7])
def test_the_array_path_equals_the_reference(puzzle, goal, metric):
    known, columns = reference_metrics.values(puzzle, goal, metric), reference.read_tiles(goal)[1]
    text = "\n".join(reference.write_tiles(tiles, columns) for tiles in known)
    options = ("--metric", metric, "--moves", "--best-moves", "--format", "jsonl")
    result = call(
        "batch", puzzle, *options, *(("--goal", goal) if puzzle == "slide" else ()), stdin=text
    )
    for tiles, answer in zip(known, result.objects, strict=True):
        lines = reference_metrics.solutions(puzzle, tiles, goal, metric)
        assert tuple(answer["moves"]) in lines
        assert set(answer["best_moves"]) == {line[0] for line in lines if line}


@pytest.mark.parametrize("puzzle", ["slide", "square"])
@pytest.mark.parametrize("most_cells", [9, pytest.param(16, marks=pytest.mark.slow)])
def test_known_boards(db, puzzle, most_cells):
    for board, *known in cases(f"{puzzle}-metrics.tsv"):
        if len(reference.read_tiles(board)[0]) <= most_cells:
            answers = [db.solve(puzzle, board, metric=metric, solutions=True) for metric in METRICS]
            found = [(-1 if a.distance is None else a.distance, a.solutions) for a in answers]
            assert [str(number) for pair in found for number in pair] == known
            for answer, metric in zip(answers, METRICS, strict=True):
                end = reference_metrics.played(puzzle, board, answer.moves or (), metric)
                assert db.solve(puzzle, end).distance == (None if answer.moves is None else 0)


@pytest.mark.parametrize(
    ("table", "counts"),
    [
        # From lightln2/SlidingTilesSolver.
        ("slide-2x3-multi", "1 3 4 6 8 12 15 18 22 30 36 45 42 30 28 24 18 9 5 3 1"),
        (
            "slide-3x3-multi",
            "1 4 8 16 32 64 127 244 454 856 1576 2854 5117 8588 13466 19739 26558 31485 30985 "
            "23494 11751 3390 589 41 1",
        ),
        ("square-3x3", "1 12 96 736 5208 28674 89497 54741 2475"),
    ],
)
def test_counts_per_depth_are_the_known_ones_and_the_table_is_proven(table, counts):
    build(table)
    [stored] = json.loads(call("info", table, "--json").out)["tables"]
    assert stored["histogram"] == list(map(int, counts.split()))
    assert call("verify", "--deep", table).out.endswith("entries proven\n")


@pytest.mark.slow
def test_the_8_puzzles_counts_are_the_published_ones(db):
    """Reinefeld 1993, who leaves the goal out."""
    answers = db.solve_many("slide", reference.slide_distances(GOAL), moves=False, solutions=True)
    counts = [answer.solutions for answer in answers]
    assert (sum(counts) - 1, max(counts)) == (500_880, 64)


@pytest.mark.parametrize(
    ("puzzle", "goal", "metric", "name"),
    [
        ("slide", "1 2 3/4 5 0", "multi", "slide_2x3_multi"),
        ("square", "1 2 3/4 5 6", "multi", "square_2x3"),
        ("square", "1 2/3 4/5 6/7 8", "single", "square_4x2_single"),
    ],
)
def test_every_sql_row_equals_the_reference(shared_path, puzzle, goal, metric, name):
    build(name)
    known, columns = reference_metrics.values(puzzle, goal, metric), reference.read_tiles(goal)[1]
    rows = sql(shared_path, f"select * from {name}")
    assert len(rows) == len(known)
    for board, distance, move, best_moves in rows:
        after = reference_metrics.options(puzzle, tuple(map(int, board)), columns, metric)
        best = {move for move, tiles in after.items() if known[tiles][0] == distance - 1}
        assert (distance, set(best_moves.split())) == (known[tuple(map(int, board))][0], best)
        assert move in (best or {None})


def test_tables_are_named_by_shape_goal_and_metric(tmp_path):
    path = tmp_path / "names.db"
    assert build(["slide-2x2-multi", "square-2x3-single"], path=path) == ["slide-2x2", "square-2x3"]
    assert build("slide-2x3", goal="1 0 2/3 4 5", metric="multi", path=path) == [
        "slide-2x3-r2c2-multi"
    ]
    assert build(["square-2x2", "slide-2x3-single"], metric="single", path=path) == [
        "square-2x2",
        "slide-2x3",
    ]
    with pytest.raises(InvalidInput, match="disagree"):
        build("slide-2x3-multi", metric="single", path=path)


@pytest.mark.parametrize("side", [3, 5, 7])
def test_an_odd_permutation_is_unsolvable_where_both_sides_are_odd(db, side):
    answer = db.solve("square", [2, 1, *range(3, side * side + 1)], solutions=True)
    assert (answer.status, answer.source, answer.solutions) == ("unsolvable", "parity", 0)


def test_swipes_are_not_just_merged_moves(db):
    assert db.solve("slide", "287/034/561", metric="multi").distance == 18


def test_counts_beyond_a_full_table_equal_the_lines_of_a_plain_search(db):
    tiles = reference.play_square(reference.SOLVED_SQUARE, ["R1+1", "R2+2", "C1+3"])
    lines = {(move,): reference.cycle(tiles, move) for move in reference.SQUARE_MOVES}
    for _ in range(2):
        lines = {
            (*line, move): reference.cycle(board, move)
            for line, board in lines.items()
            for move in reference.SQUARE_MOVES
        }
    solving = [line for line, board in lines.items() if board == reference.SOLVED_SQUARE]
    assert db.solve("square", tiles, solutions=True).solutions == len(solving) == 2
    assert list(db.solutions("square", tiles)) == solving


def test_the_commands_count_and_list():
    assert call("solve", "slide", EASY, "--solutions").lines[0] == "3 moves, optimal; 1 solution"
    [answer] = call("solve", "slide", UNSOLVABLE, "--solutions", "--json").objects
    assert (answer["solutions"], answer["solutions_text"]) == (0, "0")
    assert call("solve", "square", SQUARE_2, "--all", "--json").objects == [["C3+3", "R2+2"]]
    assert call("solve", "slide", GOAL, "--all")[:2] == (0, "\n")
    assert call("solve", "slide", UNSOLVABLE, "--all")[:2] == (0, "")


def test_a_limit_gives_no_count_and_cuts_the_list_short(db):
    limit = ("peg", "english:d4", "--time-limit", "0.05")
    result = call("solve", *limit, "--solutions", "--json")
    [answer] = result.objects
    assert (result.code, answer["status"], answer["solutions"]) == (3, "unproven", None)
    assert call("solve", *limit, "--all").code == 3
    with pytest.raises(LimitReached, match="raise time_limit"):
        list(db.solutions("peg", "english:d4", time_limit=0.05))
