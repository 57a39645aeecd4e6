"""Each main job once, with a known answer: the short pass for another system or older libraries."""

import csv
import json
import socket
import sys
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import reference
import reference_metrics
import reference_peg
from helpers import EASY, HARD, SQUARE_7, TOOL, UNSOLVABLE, cases, run, start

from puzzlebase.query import Database


@pytest.mark.parametrize(
    ("puzzle", "board", "headline"),
    [
        ("slide", HARD, "31 moves, optimal"),
        ("square", SQUARE_7, "7 moves, optimal"),
        ("peg", "english:d4", "31 jumps to 1 peg, optimal"),
    ],
)
def test_a_solution_is_drawn_and_then_graded(tmp_path, puzzle, board, headline):
    solved = run("solve", puzzle, board, "--show", "--svg", tmp_path / "steps.svg")
    assert (solved.code, solved.lines[0]) == (0, headline)
    assert (tmp_path / "steps.svg").read_text("utf-8").rstrip().endswith("</svg>")
    assert run("check", puzzle, board, stdin=solved.lines[1]).out.startswith("optimal")


def test_a_first_use_builds_a_sound_table_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "\ud37c\uc990 tables" / "puzzles.db"
    assert run("hint", "slide", "450/123", "--db", path).lines[0] == "21 moves, optimal"
    assert run("verify", "--deep", "--db", path).lines == ["slide-2x3: ok, 360 entries proven"]
    assert run("info", "--json", "--db", path).objects[0]["tables"][0]["entries"] == 360
    assert list(path.parent.iterdir()) == [path]


def test_a_judges_problem():
    assert run("judge", "1525", stdin="1 0 3\r\n4 2 5\r\n7 8 6\r\n").lines == ["3"]


def test_a_right_program_passes_and_a_wrong_one_fails():
    assert run("test", "1525", "--count", 0, "--", TOOL, "judge", "1525").code == 0
    wrong = run("test", "1525", "--json", "--", sys.executable, "-c", "print(0)")
    assert (wrong.code, wrong.objects[0]["failures"][0]["expected"].strip()) == (4, "1")


def test_a_tested_program_leaves_no_child_behind():
    child = "import socket, sys, time; s = socket.create_connection(('127.0.0.1', sys.argv[1]))"
    child += "; print(flush=True); time.sleep(600)"
    parent = "import subprocess as s, sys; s.Popen(sys.argv[1:], stdout=s.PIPE).stdout.readline()"
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = sys.executable, "-c", parent, sys.executable, "-c", child, server.getsockname()[1]
        assert run("test", "1525", "--jobs", 1, "--timeout", 60, "--", *command).code == 4
        server.settimeout(60)
        with server.accept()[0] as link, suppress(ConnectionResetError):
            link.settimeout(60)
            assert link.recv(1) == b""  # a child that lived on would hold it open


def test_hints_are_exported_and_an_unchanged_page_is_replaced(tmp_path):
    for size in ("2x3", "5x5"):
        exported = run("export", "slide", "--size", size, "-o", tmp_path / "my hints")
        assert (exported.code, "left as it is" in exported.err) == (0, False)
        assert (tmp_path / "my hints" / "hints.bin").read_bytes().startswith(b"PZBHINTS")
    serve = exported.err.partition("run: ")[2].replace('"', "'")
    assert serve == f"python -m http.server -b 127.0.0.1 -d '{tmp_path / 'my hints'}'\n"


def test_a_large_csv_from_a_spreadsheet_keeps_its_bytes(tmp_path):
    rows = [f'Zo\xeb {n};"caf\xe9; cr\xe8me";{EASY}'.encode("cp1252") for n in range(30_000)]
    (tmp_path / "in.csv").write_bytes(b"\r\n".join([b"name;note;board", *rows, b""]))
    options = "--fields", "distance", "-o", "out.csv"
    assert run("batch", "slide", "in.csv", *options, cwd=tmp_path).code == 0
    assert (tmp_path / "out.csv").read_bytes().splitlines()[1:] == [row + b";3" for row in rows]


def test_sampled_boards_are_labelled(tmp_path):
    boards = run("sample", "square", "--distance", 9, "--count", 5, "--seed", 1).out
    assert run("batch", "square", "-o", tmp_path / "out.csv", stdin=boards).code == 0
    with (tmp_path / "out.csv").open(newline="") as file:
        assert [row["distance"] for row in csv.DictReader(file)] == ["9"] * 5


def test_many_boards_as_text_and_as_an_array(db):
    boards, distances = [EASY, HARD, UNSOLVABLE] * 2000, [3, 31, -1] * 2000
    assert run("batch", "slide", stdin="\n".join(boards)).lines == list(map(str, distances))
    array = np.array([list(map(int, board)) for board in boards])
    assert db.distances("slide", array).tolist() == distances


def test_data_sets_are_labelled_in_their_own_formats(tmp_path):
    pq.write_table(pa.table({"id": [7, 8], "board": [EASY, HARD]}), tmp_path / "in.parquet")
    np.save(tmp_path / "in.npy", [list(map(int, board)) for board in (EASY, HARD)])
    for kind in ("parquet", "npy"):
        assert run("batch", "slide", f"in.{kind}", "-o", f"out.{kind}", cwd=tmp_path).code == 0
    labelled = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert (labelled["id"], labelled["distance"]) == ([7, 8], [3, 31])
    assert np.load(tmp_path / "out.npy").tolist() == [3, 31]


def is_solved_by(answer):
    """Whether an answer's moves, played by the reference, put its tiles in order."""
    end = reference_metrics.played(answer.puzzle, answer.board, answer.moves, answer.metric)
    tiles = reference.read_tiles(end)[0]
    return list(tiles) == sorted(tiles, key=lambda tile: tile or len(tiles))


@pytest.mark.parametrize(
    ("puzzle", "board", "metric", "distance"),
    [
        ("slide", "7 11 0 1/6 10 3 2/9 5 4 8", "single", 31),
        ("slide", "7 11 0 1/6 10 3 2/9 5 4 8", "multi", 22),
        ("square", cases("square-single.tsv")[0][0], "single", 15),
        ("square", "5 2 3 4/9 6 7 8/12 1 10 11", "single", 2),
    ],
)
def test_an_exact_search(db, puzzle, board, metric, distance):
    answer = db.solve(puzzle, board, metric=metric)
    assert (answer.status, answer.distance) == ("optimal", distance)
    assert is_solved_by(answer)


@pytest.mark.parametrize("puzzle", ["slide", "square"])
def test_a_large_board_gets_a_line_and_a_bound(puzzle):
    db = Database(time_limit=0.3)
    [board] = db.sample(puzzle, size="6x6", seed=1)
    answer = db.solve(puzzle, board, metric="single")
    assert answer.status == "unproven"
    assert 0 < answer.lower_bound < answer.distance == len(answer.moves)
    assert is_solved_by(answer)


def test_peg_games_are_proven_and_counted(db):
    boards, fewest = zip(*cases("peg-midgame.tsv")[::4], strict=True)
    answers = list(db.solve_many("peg", boards))
    assert [str(answer.pegs_left) for answer in answers] == list(fewest)
    assert all(reference_peg.replays(answer.to_dict()) for answer in answers)
    assert db.solve("peg", "triangle:a1", solutions=True).solutions == 29_760
    assert db.solve("peg", "triangle:a3", metric="multi").distance == 9


def test_the_server_answers_and_has_its_page():
    fetch = build_opener(ProxyHandler({})).open
    with start("serve", "--port", 0, "--quiet") as server:
        try:
            url = server.stdout.readline().strip()
            answer = json.load(fetch(f"{url}/api/solve/slide?board={HARD}", timeout=60))
            script = fetch(f"{url}/static/main.js", timeout=60)
        finally:
            server.terminate()
    assert answer["distance"] == 31
    assert "javascript" in script.headers["Content-Type"]
