"""Boards for which a proof may be out of reach, as a user asks about them."""

import os
import tracemalloc
from contextlib import suppress

import pytest
import reference
import reference_metrics
from helpers import FARTHEST_4X4, call, start

from puzzlebase.data.notation import METRICS
from puzzlebase.data.slide.notations import ByNumber
from puzzlebase.data.storage.store import snapshot
from puzzlebase.query import Database, InvalidBoard, LimitReached
from puzzlebase.query.service import Service

PUZZLES = ("slide", "square")
NO_TIME = 1e-9
#: The first board of Korf and Felner (2002), for the goal with the blank first.
KORF_FELNER_1, ITS_DISTANCE = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13", 95


@pytest.fixture
def empty(tmp_path):
    return Database(tmp_path / "empty.db")


def tables_in(db):
    with snapshot(db.path) as stored:
        return stored.names


def solves(answer):
    """Whether an answer's moves, each of which must be one of its metric, lead to the goal."""
    end = reference_metrics.played(answer.puzzle, answer.board, answer.moves, answer.metric)
    tiles, columns = reference.read_tiles(answer.board)
    goal = answer.goal or reference.write_tiles(sorted(tiles), columns)
    return end == goal and len(answer.moves) == answer.distance


def near_boards(puzzle, goal, metric, depth):
    """For each distance up to `depth`: {tiles: their number of solutions}."""
    tiles, columns = reference.read_tiles(goal)
    layers, seen = [{tiles: 1}], {tiles}
    for _ in range(depth):
        layer = {}
        for tiles, ways in layers[-1].items():
            for after in (
                set(reference_metrics.options(puzzle, tiles, columns, metric).values()) - seen
            ):
                layer[after] = layer.get(after, 0) + ways
        layers.append(layer)
        seen |= set(layer)
    return layers


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("size", ["5x5", "3x6", "7x3"])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_there_is_a_line_and_a_bound_with_no_time_at_all(empty, puzzle, size, metric):
    options = {"metric": metric} | ({"goal": "snail"} if puzzle == "slide" else {})
    [board] = empty.sample(puzzle, size=size, seed=1, **options)
    answer = empty.solve(puzzle, board, time_limit=NO_TIME, **options)
    assert (answer.status, answer.source) == ("unproven", "search")
    assert 0 < answer.lower_bound < answer.distance
    assert solves(answer)


@pytest.mark.parametrize("size", ["20x20", "2x200", "133x3"])
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_largest_boards_get_a_line(empty, puzzle, size):
    [board] = empty.sample(puzzle, size=size, seed=1)
    answer = empty.solve(puzzle, board, time_limit=0.05)
    assert answer.lower_bound < answer.distance == len(answer.moves)
    assert empty.apply(puzzle, board, answer.moves) == empty.apply(puzzle, "goal", size=size)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_more_than_400_cells_are_refused(empty, puzzle):
    [board] = empty.sample(puzzle, size="3x134", seed=1)
    for ask in empty.solve, empty.hint:
        with pytest.raises(InvalidBoard, match="402 cells are beyond the limit of 400"):
            ask(puzzle, board)


@pytest.mark.parametrize(
    ("puzzle", "size", "metric", "depth"),
    [
        ("slide", "5x5", "single", 9),
        ("slide", "3x7", "multi", 5),
        ("square", "3x5", "single", 3),
        ("square", "4x3", "multi", 3),
        ("square", "5x5", "multi", 2),
    ],
)
def test_easy_boards_have_proven_hints_and_counts_and_no_table(empty, puzzle, size, metric, depth):
    options = {"metric": metric} | ({"goal": "snail"} if puzzle == "slide" else {})
    goal = empty.apply(puzzle, "goal", size=size, **options)
    layers, columns = near_boards(puzzle, goal, metric, depth + 1), reference.read_tiles(goal)[1]
    distances = {tiles: distance for distance, layer in enumerate(layers) for tiles in layer}
    for distance in 0, 1, depth:
        tiles = max(sorted(layers[distance]), key=layers[distance].get)
        board = reference.write_tiles(tiles, columns)
        answer = empty.solve(puzzle, board, solutions=True, time_limit=None, **options)
        assert (answer.status, answer.distance) == ("optimal", distance)
        assert answer.solutions == layers[distance][tiles]
        hints = empty.hint(puzzle, board, time_limit=None, **options)
        after = reference_metrics.options(puzzle, tiles, columns, metric)
        assert {move: (one.status, one.distance) for move, one in hints} == {
            move: ("optimal", distances[tiles]) for move, tiles in after.items()
        }
        assert all(solves(one) for _, one in hints)
    assert tables_in(empty) == []


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("puzzle", PUZZLES)
def test_every_option_of_a_hard_board_has_a_line_and_a_bound(empty, puzzle, metric):
    [board] = empty.sample(puzzle, size="4x6", seed=3)
    arguments = "--json", "--metric", metric, "--time-limit", 0.1, "--db", empty.path
    outcome = call("hint", puzzle, board, *arguments)
    [hint] = outcome.objects
    assert (outcome.code, hint["status"]) == (3, "unproven")
    assert hint["options"][0]["distance"] == hint["distance"] - 1
    for option in hint["options"]:
        assert not option["is_best"]
        assert hint["lower_bound"] - 1 <= option["lower_bound"] < option["distance"]
        end = reference_metrics.played(puzzle, board, [option["move"], *option["moves"]], metric)
        assert end == empty.apply(puzzle, "goal", size="4x6")


@pytest.mark.parametrize("seconds", [NO_TIME, 0.05])
@pytest.mark.parametrize(
    ("puzzle", "size", "options"),
    [
        ("slide", "4x4", {}),
        ("slide", "5x5", {"goal": "snail", "no_build": True}),
        ("slide", "3x9", {"metric": "multi", "notation": "number"}),
        ("square", "4x4", {}),
        ("square", "6x6", {}),
        ("square", "5x4", {"metric": "single"}),
    ],
)
def test_a_hint_that_is_cut_short_agrees_with_itself(db, puzzle, size, options, seconds):
    [board] = db.sample(puzzle, size=size, seed=4, **options)
    service = Service(puzzle, db.path, {"time_limit": seconds, **options})
    own, listed = service.hint(service.read(board))
    after = {move: answer for move, answer, _ in listed}
    assert after[own.moves[0]].moves == own.moves[1:]
    assert listed[0].answer.distance == own.distance - 1
    goal = db.apply(puzzle, "goal", size=size, **options)
    for answer in own, *after.values():
        assert len(answer.moves) == answer.distance <= own.distance + 1
        assert (answer.lower_bound or answer.distance) >= (own.lower_bound or own.distance) - 1
        assert db.apply(puzzle, answer.board, answer.moves, **options) == goal


def test_a_hint_spells_the_line_that_its_options_share_once(empty, monkeypatch):
    spelled, write = [], ByNumber.write
    monkeypatch.setattr(ByNumber, "write", lambda *given: spelled.append(1) or write(*given))
    [board] = empty.sample("slide", size="12x12", seed=1)
    hints = empty.hint("slide", board, metric="multi", notation="number", time_limit=NO_TIME)
    assert len(hints) == 22
    assert len(spelled) < 2 * hints[0][1].distance


def test_a_published_distance_lies_between_the_bound_and_the_line(empty):
    answer = empty.solve("slide", KORF_FELNER_1, goal="first", time_limit=0.2, no_build=True)
    assert answer.lower_bound <= ITS_DISTANCE <= answer.distance
    assert solves(answer)
    assert tables_in(empty) == []


def test_the_text_says_what_is_known_and_how_to_get_more(empty):
    arguments = "--goal", "first", "--time-limit", NO_TIME, "--db", empty.path
    outcome = call("solve", "slide", KORF_FELNER_1, *arguments)
    assert outcome.code == 3
    assert "moves, unproven; none is shorter than" in outcome.lines[0]
    assert "--time-limit" in outcome.out + outcome.err


def test_check_claims_only_what_is_proven(empty):
    options = {"goal": "first", "no_build": True, "time_limit": NO_TIME}
    moves = empty.solve("slide", KORF_FELNER_1, **options).moves
    assert empty.check("slide", KORF_FELNER_1, moves, **options).verdict == "unproven"
    longer = empty.check("slide", KORF_FELNER_1, ["U", "D", *moves], **options)
    assert (longer.verdict, longer.distance, longer.first_bad_move) == ("longer", None, None)
    unfinished = empty.check("slide", KORF_FELNER_1, moves[:-3], **options)
    assert (unfinished.verdict, unfinished.remaining) == ("unfinished", 3)


@pytest.mark.parametrize(
    ("puzzle", "size", "distance"), [("slide", "6x6", 30), ("square", "5x5", 6)]
)
def test_a_sample_has_a_proven_distance_or_is_refused(empty, puzzle, size, distance):
    boards = empty.sample(puzzle, size=size, distance=distance, count=3, seed=1, time_limit=None)
    answers = [empty.solve(puzzle, board, time_limit=None) for board in boards]
    assert [(one.status, one.distance) for one in answers] == [("optimal", distance)] * 3
    with pytest.raises(LimitReached):
        empty.sample(puzzle, size=size, distance=300, seed=1, time_limit=0.05)


def test_an_exact_search_that_runs_out_of_time_still_gives_a_line(db):
    [square] = db.sample("square", seed=5)
    for puzzle, board in ("slide", FARTHEST_4X4), ("square", square):
        answer = db.solve(puzzle, board, time_limit=NO_TIME)
        assert answer.status == "unproven"
        assert 0 < answer.lower_bound < answer.distance
        assert solves(answer)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_memory_limit_holds(empty, puzzle):
    [board] = empty.sample(puzzle, size="5x5", seed=1)
    empty.solve(puzzle, board, time_limit=0.05, no_build=True)  # imports, and compiles
    tracemalloc.start()
    try:
        answer = empty.solve(puzzle, board, time_limit=0.5, memory="1M")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000_000
    assert solves(answer)


def test_a_terminal_shows_both_figures(empty):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    arguments = "--goal", "first", "--no-build", "--time-limit", 0.3, "--db", empty.path
    with start("solve", "slide", KORF_FELNER_1, *arguments, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # which is how Linux says that the command has ended
            while more := os.read(ours, 4096):
                shown += more
        os.close(ours)
    assert process.returncode == 3
    assert b" moves; none is shorter than " in shown
