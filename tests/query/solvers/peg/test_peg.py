import random

import pytest
import reference
from helpers import call, cases

from puzzlebase.data.peg.shape import PegBoard, bits
from puzzlebase.data.peg.text import named_shape, write_board
from puzzlebase.query import InvalidBoard
from puzzlebase.query.solvers.peg.proof import Prover

TRIANGLE = named_shape("triangle")
SHAPES = {"english": 33, "european": 37, "wiegleb": 45, "6x6": 36, "triangle": 15}


def triangle_positions():
    holes = [1 << hole for hole in bits(TRIANGLE.holes)]
    for number in range(1, 1 << 15):
        yield PegBoard(TRIANGLE, sum(hole for n, hole in enumerate(holes) if number >> n & 1))


@pytest.mark.parametrize("name", ["judge", "midgame", "triangular", "starts"])
def test_known_boards(db, name):
    boards, fewest = zip(*cases(f"peg-{name}.tsv"), strict=True)
    answers = list(db.solve_many("peg", boards))
    assert [(a.status, a.pegs_left) for a in answers] == [("optimal", int(n)) for n in fewest]
    assert all(reference.replays(answer.to_dict()) for answer in answers)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_single_vacancy_start_is_proven_without_the_compiled_search(db, shape, monkeypatch):
    monkeypatch.delattr(Prover, "_compiled")
    starts = db.sample("peg", shape=shape, pegs=SHAPES[shape] - 1, all=True)
    assert len(starts) == SHAPES[shape]
    for answer in db.solve_many("peg", starts):
        assert answer.status == "optimal"
        assert reference.replays(answer.to_dict())


def test_every_position_of_the_triangle(db):
    boards = list(map(write_board, triangle_positions()))
    for board, answer in zip(boards, db.solve_many("peg", boards, moves=False), strict=True):
        assert answer.pegs_left == reference.peg_endings(*reference.read_pegs(board))[0], board


def test_english_positions_from_random_play_are_proven(db):
    rng = random.Random(1)
    for _ in range(40):
        board = db.solve("peg", "english:d4").board
        holes, pegs, directions = reference.read_pegs(board)
        for _ in range(rng.randint(8, 18)):
            pegs = rng.choice([*reference.peg_jumps(holes, pegs, directions).values()] or [pegs])
        rows = [
            "".join("#.o"[((r, c) in holes) + ((r, c) in pegs)] for c in range(7)) for r in range(7)
        ]
        answer = db.solve("peg", rows)
        assert answer.status == "optimal"
        assert reference.replays(answer.to_dict())


def test_finish(db):
    answer = db.solve("peg", "english:d4", finish="d4")
    assert reference.play_pegs(answer.board, answer.moves) == {(3, 3)}
    assert call("batch", "peg", "--finish", "c1", stdin="english:d4").lines == ["-1"]
    with pytest.raises(InvalidBoard, match="no hole a1"):
        db.solve("peg", "english:d4", finish="a1")


def test_a_board_of_64_holes_in_a_wide_box(db):
    answer = db.solve("peg", "." * 61 + ".oo")
    assert (answer.moves, answer.pegs_left) == (("bl1-bj1",), 1)
    assert db.check("peg", answer.board, "BL1-BJ1").verdict == "optimal"


@pytest.mark.parametrize(
    "limit", [("--time-limit", "0.5"), ("--memory", "20M", "--time-limit", "0")]
)
def test_a_limit_gives_the_best_line_and_the_bound(limit):
    result = call("solve", "peg", "diamond:e1", "--json", *limit)
    [answer] = result.objects
    assert (result.code, answer["status"], answer["lower_bound"]) == (3, "unproven", 1)
    assert 2 <= answer["pegs_left"] <= 4
    assert reference.replays(answer)


def test_a_hint_that_a_limit_cuts_short_has_an_option_as_good_as_the_board():
    [answer] = call("hint", "peg", "diamond:e1", "--memory", "2M", "--json").objects
    assert answer["status"] == "unproven"
    assert answer["options"][0]["pegs_left"] == answer["pegs_left"]
    assert all(map(reference.replays, answer["options"]))
