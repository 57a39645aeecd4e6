"""A record carries the rules that it needs, and is answered under them or refused."""

import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import EASY, HARD, call


def records(*arguments, stdin=""):
    return call("batch", *arguments, "--format", "jsonl", stdin=stdin).objects


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.parquet"])
@pytest.mark.parametrize(
    "question",
    [
        "slide --metric multi",
        "slide --notation tile --goal first",
        "square --size 2x4 --metric single --notation sign",
        "peg --shape triangle --metric multi --notation number --distance 3",
    ],
)
def test_a_sample_grades_its_own_lines_as_optimal(tmp_path, question, name):
    puzzle, *options = question.split()
    sample = "sample", puzzle, *options, "--count", 60, "--seed", 1, "--fields", "distance,moves"
    assert call(*sample, "-o", tmp_path / name).code == 0
    graded = records(puzzle, tmp_path / name, "--check", "moves")
    assert [record["verdict"] for record in graded] == ["optimal"] * 60


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.parquet"])
def test_a_batch_of_pegs_keeps_its_finish(tmp_path, name):
    boards = call(
        "sample", "peg", "--shape", "triangle", "--distance", 6, "--count", 40, "--seed", 1
    )
    rules = "--finish", "c5", "--metric", "multi"
    assert (
        call("batch", "peg", "--moves", *rules, "-o", tmp_path / name, stdin=boards.out).code == 0
    )
    graded = records("peg", tmp_path / name, "--check", "moves")
    assert {record["verdict"] for record in graded if record["status"] == "optimal"} == {"optimal"}
    assert all(record["status"] == record["puzzlebase_status"] for record in graded)


@pytest.mark.parametrize("format_name", ["csv", "tsv", "jsonl"])
@pytest.mark.parametrize("rules", ["--notation tile", "--metric multi", "--goal snail"])
def test_a_batch_grades_its_own_lines_as_optimal(rules, format_name):
    boards = call("sample", "slide", *rules.split(), "--count", 60, "--seed", 1).out
    options = "--moves", *rules.split(), "--format", format_name
    labelled = call("batch", "slide", *options, stdin=boards)
    graded = records("slide", "--check", "moves", stdin=labelled.out)
    assert [record["verdict"] for record in graded] == ["optimal"] * 60


@pytest.mark.parametrize("copies", [1, 100])
def test_a_metric_column_applies_unless_the_option_is_given(copies):
    text = (
        "board,Metric\n" + "123456078,multi\n123456078,\n123456078,SINGLE\n123456078,F1\n" * copies
    )

    def answers(*options):
        return call("batch", "slide", "--format", "plain", *options, stdin=text).lines

    assert answers() == ["1", "2", "2", "!"] * copies
    assert answers("--metric", "multi") == ["1"] * 4 * copies
    assert answers("--carry", "metric") == ["2"] * 4 * copies


@pytest.mark.parametrize(
    ("puzzle", "board", "goal"),
    [
        ("square", "111/222/333", "AAABBBCC"),
        ("square", "231/456", "warm up"),
        ("peg", "oo.", "..o"),
    ],
)
def test_a_goal_that_is_none_is_refused_unless_it_is_carried(db, puzzle, board, goal):
    text = f"board,goal\n{board},{goal}\n"
    [refused] = records(puzzle, stdin=text)
    assert (refused["status"], "--carry goal" in refused["error"]) == ("invalid", True)
    if goal != "AAABBBCC":
        [carried] = records(puzzle, "--carry", "goal", stdin=text)
        assert (carried["distance"], carried["goal"]) == (1, goal)
        [answer] = db.solve_many(puzzle, io.StringIO(text), carry="goal")
        assert answer.distance == 1


def test_a_carried_column_is_never_the_board():
    for text in (f"board,start\n{HARD},{EASY}\n", json.dumps({"board": HARD, "start": EASY})):
        [record] = records("slide", "--carry", "board", stdin=text)
        assert (record["board"], record["distance"]) == (HARD, 3)


def test_without_status_no_unproven_value_is_written():
    fields = "--fields", "pegs_left,distance,moves", "--time-limit", 1e-9
    unproven, proven = records("peg", *fields, stdin="english:d4\n\n.o./...\n")
    assert unproven == {"pegs_left": -2, "distance": -2, "moves": None}
    assert proven == {"pegs_left": 1, "distance": 0, "moves": []}


def test_a_json_name_gets_json(tmp_path):
    call("batch", "slide", "-o", tmp_path / "a.json", stdin=f"{EASY}\n{HARD}\n")
    assert [each["distance"] for each in json.loads((tmp_path / "a.json").read_text())] == [3, 31]


def test_check_is_given_once():
    outcome = call("batch", "slide", "--check", "a", "--check", "b", stdin=f"board,a,b\n{EASY},D,R")
    assert (outcome.code, "grades one column" in outcome.err) == (2, True)


@pytest.mark.parametrize(("puzzle", "board"), [("peg", "-oo-o"), ("slide", "-13/425/786")])
def test_a_board_is_guarded_like_any_formula_and_still_reads(puzzle, board):
    first = call("batch", puzzle, stdin=f"id,board\n1,{board}\n")
    [row] = csv.DictReader(first.lines)
    assert row["board"] == f"'{board}"
    assert records(puzzle, stdin=first.out)[0]["puzzlebase_distance"] == int(row["distance"])


@pytest.mark.parametrize(
    "text",
    [
        "name,answer\nAda,D R D\nBo,D L R R D\n",
        "answer\nDRD\nDLRRD\n",
        'Week 3\nname;answer\nAda;"D\nR\nD"\n;\nBo;DLRRD\n',
        '{"answer": ["D", "R", "D"]}\n{"answer": "DLRRD", "name": "Bo"}\n',
    ],
)
def test_a_class_may_share_one_board(text):
    graded = records("slide", "--board", EASY, "--check", "answer", stdin=text)
    assert [record["verdict"] for record in graded] == ["optimal", "longer"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--board", EASY), "give that"),
        (("--board", "1034", "--check", "answer"), "--board: "),
        (("--board", EASY, "--check", "answer"), "boards of its own"),
    ],
)
def test_a_shared_board_is_refused_where_it_is_in_doubt(options, said):
    outcome = call("batch", "slide", *options, stdin=f"board,answer\n{HARD},DRD\n")
    assert (outcome.code, said in outcome.err) == (2, True)


@pytest.mark.parametrize("name", ["log.jsonl", "log.parquet"])
def test_a_dotted_path_indexes_lists(tmp_path, name):
    def entry(reply):
        return {"ask": {"boards": [HARD, EASY]}, "choices": [{"message": {"content": reply}}]}

    entries, path = [entry("DRD"), entry("DLRRD")], tmp_path / name
    if name.endswith("jsonl"):
        path.write_text("\n".join(map(json.dumps, entries)))
    else:
        pq.write_table(pa.Table.from_pylist(entries), path)
    board = "--column", "ask.boards.1"
    for options in (board, ("--board", EASY)):
        graded = records("slide", path, *options, "--check", "choices.0.message.content")
        assert [record["verdict"] for record in graded] == ["optimal", "longer"]
    missed = call("batch", "slide", path, *board, "--check", "choices.1.message.content")
    assert (missed.code, "have nothing at" in missed.err) == (2, True)
