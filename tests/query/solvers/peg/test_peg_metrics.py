"""Both metrics, counts, every solution, hints and limits, against a search of every line."""

import random
import threading
import tracemalloc
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest
from helpers import call, cases
from hypothesis import given, settings
from hypothesis import strategies as st
from peg_boards import narrow_beams, small_games
from reference_peg import Game, replays, written

from puzzlebase.data.peg.rules import Peg
from puzzlebase.data.peg.shape import PegBoard, bits
from puzzlebase.data.playback import play_list
from puzzlebase.data.runtime import budget as budgets
from puzzlebase.data.runtime.budget import Budget
from puzzlebase.query import LimitReached
from puzzlebase.query.grading.grader import Grader
from puzzlebase.query.service import Service
from puzzlebase.query.settings import Settings
from puzzlebase.query.solvers.peg import small_boards, solver
from puzzlebase.query.solvers.solver import Result

METRICS = ("single", "multi")
MID_GAME = "##o..##/##o.o##/oo.o.../oooooo./oo.o.oo/##o..##/##o..##"
MILLIONS_OF_CHAINS = "triangular:oo.o.o./ooooooo/.o.o.o./ooooooo/.o.o.o./ooooooo/.o.o.o."
HARD_WIEGLEB = (
    "###ooo###/###ooo###/###ooo###/oo..o.ooo/oo....ooo/oooo.oooo/###o.o###/###o..###/###o..###"
)


def peg_solver(jobs=2, **options):
    return solver.PegSolver(Peg(**options), Settings(Path("unused"), jobs=jobs))


def value_of(answer):
    return None if answer.status == "unsolvable" else (answer.pegs_left, answer.distance)


@pytest.mark.parametrize(("board", "fewest", "chains", "solutions"), cases("peg-metrics.tsv"))
def test_known_moves_and_counts(db, board, fewest, chains, solutions):
    multi = db.solve("peg", board, metric="multi")
    assert (multi.status, multi.pegs_left, multi.distance) == ("optimal", int(fewest), int(chains))
    assert replays(multi.to_dict())
    assert db.solve("peg", board, solutions=True).solutions == int(solutions)


@pytest.mark.parametrize(("board", "fewest", "chance"), cases("peg-win-chance.tsv"))
def test_known_win_chances(db, board, fewest, chance):
    answer = db.solve("peg", board, win_chance=True)
    assert (answer.pegs_left, answer.win_chance) == (int(fewest), pytest.approx(float(chance)))


def test_the_commands_give_a_win_chance_only_for_pegs_and_only_if_asked():
    """Random play wins the triangle from a corner once in 146 games (Bell)."""
    assert call("solve", "peg", "triangle:a1", "--win-chance").lines[0].endswith("chance 0.686%")
    [hint] = call("hint", "peg", "triangle:a1", "--win-chance", "--json").objects
    assert [round(1 / each["win_chance"]) for each in (hint, *hint["options"])] == [146] * 3
    assert "win_chance" not in call("solve", "peg", "triangle:a1", "--json").objects[0]
    refused = call("solve", "slide", "103425786", "--win-chance")
    assert (refused.code, "not an option of slide" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("hole", "solutions", "chains"),
    [("a1", 29_760, 10), ("a2", 14_880, 10), ("a3", 85_258, 9), ("b3", 1_550, 11)],
)
def test_the_triangle(db, hole, solutions, chains):
    assert db.solve("peg", f"triangle:{hole}", solutions=True).solutions == solutions
    assert db.solve("peg", f"triangle:{hole}", metric="multi").distance == chains


@pytest.mark.parametrize("is_compiled", [False, True])
@settings(max_examples=50)
@given(small_games(), st.sampled_from(METRICS))
def test_every_question_about_any_shape(db, is_compiled, drawn, metric):
    board, finish = drawn
    game, options = Game(board, metric, finish), {"metric": metric, "finish": finish}
    after = {written(move): pegs for move, pegs in game.moves(game.start).items()}
    by_jumps, rules = Game(board, "single", finish), peg_solver(**options)
    parsed, budget = rules.puzzle.parse(board), Budget()
    with narrow_beams(is_compiled):
        answer = db.solve("peg", board, solutions=True, win_chance=True, **options)
        hints = db.hint("peg", board, solutions=True, win_chance=True, **options)
        listed = list(islice(db.solutions("peg", board, **options), 500))
        value = rules.solve(parsed, budget).value
        best = rules.best_moves(parsed, value, budget) if value else []
    assert sorted(move for move, _ in hints) == sorted(after)
    for found, pegs in [(answer, game.start), *((hint, after[move]) for move, hint in hints)]:
        assert found.status != "unproven"
        assert (value_of(found), found.solutions) == (game.value(pegs), game.count(pegs))
        assert found.win_chance == pytest.approx(by_jumps.chance(pegs))
        assert found.moves is None or replays(found.to_dict(), finish)
    assert len(set(listed)) == len(listed) == min(answer.solutions, 500)
    assert answer.solutions > 500 or set(listed) == set(game.lines(game.start))
    if value:
        names = {rules.puzzle.notation.write(parsed, move) for move in best}
        assert names == set(map(written, game.best_moves(game.start)))


@pytest.mark.parametrize("metric", ["single", pytest.param("multi", marks=pytest.mark.slow)])
def test_a_hint_agrees_with_solving_each_option_alone(db, metric):
    board = "##.oo##/##.o.##/...ooo./.oo..oo/.o...o./##ooo##/##o.o##"
    hints = db.hint("peg", board, metric=metric, solutions=True)
    assert len({value_of(answer) for _, answer in hints}) > 1
    for _, answer in hints:
        alone = db.solve("peg", answer.board, metric=metric, solutions=True)
        assert (value_of(answer), answer.solutions) == (value_of(alone), alone.solutions)


@pytest.mark.slow
def test_a_count_beyond_64_bits_is_exact():
    """Each of 21 pairs jumps once, in any order."""
    puzzle = peg_solver()
    board = puzzle.puzzle.parse("/".join(["oo.#" * 7, "#" * 28] * 3))
    value = puzzle.solve(board, Budget()).value
    assert puzzle.count_solutions(board, value, Budget()) == 51_090_942_171_709_440_000  # 21!


def test_the_first_of_very_many_solutions_come_at_once(db):
    game = Game(db.solve("peg", "wiegleb:e5").board)
    lines = list(islice(db.solutions("peg", "wiegleb:e5"), 50))
    assert len(set(lines)) == 50
    assert all(len(game.play(game.start, line)) == 1 for line in lines)


def test_the_threads_change_no_answer(db):
    one, three = (db.solve("peg", MID_GAME, metric="multi", jobs=n, solutions=True) for n in (1, 3))
    assert one == three


@pytest.mark.parametrize("finish", [None, "e3"])
@pytest.mark.parametrize(
    "shape", ["judge:e3", "wiegleb:e5", "triangular:" + "/".join(["." * 8] * 8)]
)
def test_many_small_boards_get_the_lines_that_each_gets_alone(shape, finish, monkeypatch):
    monkeypatch.setattr(solver, "_BOARDS_WORTH_LOADING", 0)
    monkeypatch.setattr(small_boards, "_MOST_POSITIONS", 256)
    monkeypatch.setattr(small_boards, "_BOARDS_A_TASK", 50)
    finish = finish and ("e3" if "judge" in shape else "e4")
    puzzle, rng = peg_solver(finish=finish), random.Random(1)
    shape = puzzle.puzzle.parse(shape).shape
    goal = shape.find_hole(finish or "e3")

    def apart(hole):
        (row, column), (goal_row, goal_column) = (divmod(h, shape.stride) for h in (hole, goal))
        return abs(row - goal_row) + abs(column - goal_column)

    near = [1 << hole for hole in sorted(bits(shape.holes), key=apart)[:14]]
    boards = [PegBoard(shape, sum(rng.sample(near, rng.randint(0, 8)))) for _ in range(200)]
    boards.append(PegBoard(shape, sum(near[1:12])))
    budgets = [Budget()] * len(boards)
    alone = [puzzle.solve(board, Budget()) for board in boards]
    assert sum(result.leftover == 1 for result in alone) > 3
    assert puzzle.solve_all(boards, budgets) == alone
    assert [r.value for r in puzzle.solve_all(boards, budgets, False)] == [r.value for r in alone]


class Impatient(threading.Event):
    """Cancels a question at the given look at its budget."""

    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


@pytest.mark.parametrize("is_compiled", [False, True])
@settings(max_examples=60)
@given(small_games(), st.sampled_from(METRICS), st.floats(0, 9))
def test_a_limit_at_any_moment_leaves_true_lines_and_bounds(is_compiled, drawn, metric, patience):
    board, finish = drawn
    game, puzzle = Game(board, metric, finish), peg_solver(1, metric=metric, finish=finish)
    parsed, budget = puzzle.puzzle.parse(board), Budget(cancel=Impatient(int(2.3**patience)))
    with narrow_beams(is_compiled):
        own, options = puzzle.solve_with_options(parsed, budget)
    after = [puzzle.puzzle.apply(parsed, move) for move in puzzle.puzzle.moves(parsed)]
    for position, result in zip([parsed, *after], [own, *options], strict=True):
        answer = puzzle.answer(position, result)
        truth = game.value(Game(answer.board).start)
        assert answer.moves is None or replays(answer.to_dict(), finish)
        if result.status != "unproven":
            assert result.value == truth
        elif truth:
            assert result.bound <= truth <= (result.value or truth)


def test_a_limit_on_the_moves_gives_a_line_and_both_bounds():
    result = call("solve", "peg", "wiegleb:e5", "--metric", "multi", "--memory", "8M", "--json")
    [answer] = result.objects
    assert (result.code, answer["status"], answer["pegs_left"]) == (3, "unproven", 1)
    assert answer["lower_bound"] == 1
    assert 14 <= answer["moves_lower_bound"] <= 22 <= answer["distance"] <= 28
    assert replays(answer)


def test_a_limit_on_a_count_or_a_listing_is_said(db):
    answer = db.solve("peg", "english:d4", solutions=True, memory="10M")
    assert (answer.status, answer.solutions, answer.pegs_left) == ("unproven", None, 1)
    fields = db.solve("peg", "english:d4", win_chance=True, memory="10M").to_dict()
    assert (fields["status"], fields["win_chance"], fields["pegs_left"]) == ("unproven", None, 1)
    with pytest.raises(LimitReached):
        list(db.solutions("peg", "english:d4", time_limit=0.1))


def test_writing_solutions_counts_against_the_limit(monkeypatch):
    written = []  # and each line takes a second of this clock
    monkeypatch.setattr(budgets, "time", SimpleNamespace(monotonic=lambda: len(written)))
    service = Service("peg", Path("unused"), {"time_limit": 3})
    with pytest.raises(LimitReached, match="after 3 solutions"):
        service.write_solutions(service.read("triangle:a1"), written.append)


def test_a_board_of_millions_of_chains_keeps_to_the_limit(db):
    board = MILLIONS_OF_CHAINS
    assert replays(db.solve("peg", board, metric="multi", time_limit=0.3).to_dict())
    with pytest.raises(LimitReached, match="too many for a hint"):
        db.hint("peg", board, metric="multi")


def test_a_grade_does_not_list_millions_of_chains(monkeypatch):
    searcher = peg_solver(metric="multi")
    board = searcher.puzzle.parse(MILLIONS_OF_CHAINS)
    played = play_list(searcher.puzzle, board, "a1-c1")
    monkeypatch.setattr(Peg, "moves", None)
    monkeypatch.setattr(searcher, "attains", lambda boards, value, budget: [False] * len(boards))
    grader = Grader(searcher, board, Result("optimal", distance=2, leftover=1), Budget())
    verdict = grader.grade(played, "a1-c1")
    assert (verdict.verdict, verdict.first_bad_move) == ("unfinished", None)


def test_a_search_uses_most_of_its_memory_and_no_more(db):
    db.solve("peg", MID_GAME, solutions=True)  # loads the kernels
    tracemalloc.start()
    try:
        answer = db.solve("peg", HARD_WIEGLEB, memory=16_000_000, time_limit=0, jobs=1)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert answer.status == "unproven"
    assert 10_000_000 < peak < 16_000_000


@pytest.mark.parametrize("finish", [None, "a1"])
def test_a_sample_in_chains_lists_exactly_the_boards_at_each_distance(db, finish):
    shape, options = "..../..../....", {"metric": "multi", "finish": finish}
    game = Game(shape, "multi", finish)
    every = db.sample("peg", shape=shape, pegs=1, all=True)
    for pegs in range(2, 13):
        every += db.sample("peg", shape=shape, pegs=pegs, all=True)
    values = {board: game.value(Game(board).start) for board in every}
    for distance in range(9):
        expected = {board for board, value in values.items() if value == (1, distance)}
        assert (
            set(db.sample("peg", shape=shape, distance=distance, all=True, **options)) == expected
        )


def test_a_sample_in_chains_beyond_the_listed_layers(db):
    boards = db.sample("peg", distance=6, count=4, metric="multi", seed=1)
    assert len(set(boards)) == 4
    for board in boards:
        assert value_of(db.solve("peg", board, metric="multi")) == (1, 6)


@pytest.mark.slow
def test_the_central_game(db):
    """Bergholt's 18 moves, which Beasley proved the fewest; and the published count."""
    answer = db.solve("peg", "english:d4", finish="d4", metric="multi", time_limit=0)
    assert (answer.status, answer.distance) == ("optimal", 18)
    assert replays(answer.to_dict(), "d4")
    counted = db.solve("peg", "english:d4", finish="d4", solutions=True, time_limit=0)
    assert counted.solutions == 40_861_647_040_079_968


def test_a_batch_gives_win_chances(tmp_path):
    boards = "board,finish\n.oo.o,\n.oo.o,a1\nwhat,\n"
    table = call("batch", "peg", "--fields", "status,win_chance", stdin=boards)
    assert [line.split(",")[2:] for line in table.lines[1:]] == [
        ["optimal", "0.5"],
        ["unsolvable", "0.0"],
        ["invalid", ""],
    ]
    assert call("batch", "peg", "--win-chance", stdin=".oo.o").lines == ["1 2\t0.5"]
    call("batch", "peg", "--win-chance", "-o", tmp_path / "out.parquet", stdin=boards)
    assert pq.read_table(tmp_path / "out.parquet")["win_chance"].to_pylist() == [0.5, 0.0, None]
    assert call("batch", "slide", "--win-chance", stdin="103425786").code == 2
