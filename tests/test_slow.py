"""The big builds and the long searches: `make test-slow`."""

import json
import os
import random

import pytest
import reference
from helpers import EASY, FARTHEST_4X4, HARD, TOOL, call, cases, python, run

from puzzlebase.builder import build
from puzzlebase.query import Database

pytestmark = pytest.mark.slow

# A small process in between, so that the peak is the command's own and not inherited from pytest.
PEAK = """
import resource, subprocess, sys
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


def peak_bytes(*arguments, code=0):
    exit_code, peak = map(int, python(PEAK, TOOL, *arguments).split())
    assert exit_code == code
    return peak


def test_square_to_depth_8(tmp_path):
    path = tmp_path / "deep.db"
    assert peak_bytes("build", "square", "--depth", 8, "--db", path) < 1.5e9
    [table] = json.loads(call("info", "--json", "--db", path).out)["tables"]
    assert (table["entries"], table["histogram"][8]) == (1_378_345 + 18_070_374, 4_612_908_913)
    assert run("verify", "--deep", "--db", path).code == 0
    boards, known = zip(*cases("square.tsv"), strict=True)
    answers = list(Database(path).solve_many("square", boards))
    assert [answer.distance for answer in answers] == list(map(int, known))
    assert all(reference.replays(answer.to_dict()) for answer in answers)


def test_large_pattern_tables_agree_with_the_default_ones(db, tmp_path):
    path = tmp_path / "large.db"
    assert peak_bytes("build", "slide-4x4", "--large", "--db", path) < 6e9
    assert run("verify", "--deep", "--db", path).code == 0
    boards = db.sample("slide", size="4x4", count=300, seed=1)
    answers = list(Database(path).solve_many("slide", boards))
    assert [answer.distance for answer in answers] == db.distances("slide", boards).tolist()
    assert all(reference.replays(answer.to_dict()) for answer in answers)
    assert Database(path, time_limit=0).solve("slide", FARTHEST_4X4).distance == 80


@pytest.mark.parametrize(
    ("rows", "columns"), [(r, c) for r in range(2, 9) for c in range(2, 9) if 8 < r * c <= 16]
)
def test_every_large_shape_solves_both_ways_alike(tmp_path, rows, columns):
    db, rng = Database(tmp_path / "shape.db", time_limit=0), random.Random(rows * 10 + columns)
    [goal] = db.sample("slide", size=(rows, columns), seed=rng.random())
    tiles = reference.read_tiles(goal)[0]
    for _ in range(600):
        tiles = reference.slide(tiles, columns, rng.choice("UDLR")) or tiles
    board = reference.write_tiles(tiles, columns)
    there, back = db.solve("slide", board, goal=goal), db.solve("slide", goal, goal=board)
    assert there.distance == back.distance
    assert reference.replays(there.to_dict())
    assert reference.replays(back.to_dict())


def test_the_default_15_puzzle_tables_fit_in_40_mb(tmp_path):
    build("slide-4x4", path=tmp_path / "fifteen.db")
    assert os.path.getsize(tmp_path / "fifteen.db") <= 40e6


@pytest.mark.parametrize("pegs", [20, 24, 27, 30])
@pytest.mark.parametrize("finish", [None, "d4"])
def test_crowded_english_positions_are_proven_within_the_default_memory(db, pegs, finish):
    boards = db.sample("peg", pegs=pegs, count=30, seed=1)
    for answer in db.solve_many("peg", boards, finish=finish, time_limit=0):
        assert answer.status != "unproven"
        assert answer.moves is None or reference.replays(answer.to_dict())


def test_the_memory_cap_holds():
    loaded = peak_bytes("solve", "peg", "diamond:e1", "--memory", "24M", code=3)
    capped = peak_bytes("solve", "peg", "diamond:e1", "--memory", "400M", "--jobs", 8, code=3)
    assert capped - loaded < 400 * 2**20


@pytest.mark.parametrize("header", ["", "id,board\n"])
def test_batch_streams(tmp_path, header):
    peaks = []
    for count in (1_000_000, 10_000_000):
        rows = f"1,{EASY}\n2,{HARD}\n" if header else f"{EASY}\n{HARD}\n"
        (tmp_path / "boards").write_text(header + rows * (count // 2))
        peaks.append(peak_bytes("batch", "slide", tmp_path / "boards", "--moves"))
    assert peaks[1] < min(1.1 * peaks[0], 300e6)
