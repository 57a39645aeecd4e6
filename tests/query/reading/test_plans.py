"""What is guessed about a file, what is refused instead, and how `--explain` shows it."""

import gzip
import io
import json
import random
import shlex

import numpy as np
import pytest
import reference
from helpers import CASES, EASY, HARD, call, cases
from reading import read

from puzzlebase.data.slide.rules import Slide
from puzzlebase.data.square.rules import Square
from puzzlebase.query.reading.records import Records

GRID = "1 0 3\n4 2 5\n7 8 6\n"


@pytest.mark.parametrize(("file", "puzzle", "options", "expected"), cases("courses/expected.tsv"))
def test_the_files_of_courses(file, puzzle, options, expected):
    path = CASES / "courses" / file
    command = ("batch", puzzle, "--format", "plain", *shlex.split(options))
    for result in (call(*command, path), call(*command, stdin=path.read_bytes())):
        answers = " ".join(line.replace(" ", ",") for line in result.lines if line != "!")
        assert (result.code, answers or "refused") in [
            (2 if outcome == "refused" else 0, outcome) for outcome in expected.split("|")
        ]


def explained(data, *options):
    result = call("batch", "slide", "--explain", *options, stdin=data)
    assert result.code == 0, result.err
    return {title: rest.strip() for title, rest in (s.split(":", 1) for s in result.lines)}


def test_explain_prints_the_plan_and_marks_its_guesses():
    text = "Week 3\nnom;état\nFrançoise à l'école;1 2 3/4 0 5\n"
    assert explained(gzip.compress(text.encode("cp1252"))) == {
        "format": "csv (guessed)",
        "compression": "gzip",
        "encoding": "cp1252 (guessed)",
        "delimiter": "';' (guessed)",
        "header": "line 2 (guessed)",
        "board column": "2 'état' (guessed)",
        "shape": "2x3, at input line 3",
    }
    stated = explained(text, "--column", "état", "--header", "--encoding", "utf-8")
    assert [stated[title] for title in ("encoding", "header", "board column")] == [
        "utf-8",
        "line 2",
        "2 'état'",
    ]


def test_explain_on_text_writes_and_builds_nothing(tmp_path):
    files = ("-o", tmp_path / "out.csv", "--db", tmp_path / "new.db")
    plan = explained(f"```\n2\n{GRID}\n{GRID}```\n", *files)
    assert plan["passed over"] == "code fences (guessed)"
    assert (plan["layout"], plan["count"]) == ("grids (guessed)", "2, on line 2 (guessed)")
    assert list(tmp_path.iterdir()) == []


def test_records_of_plain_boards():
    records = Records.of_boards([EASY] * 5000 + [HARD], "sample")
    assert list(records)[-1] == ("sample line 5001", HARD, ())


@pytest.mark.parametrize(
    "text", ["board,after\noo.,ooo,x\n.oo,ooo,y\n", "id,board,after\n1,oo.,ooo,x\n2,oo.,ooo,y\n"]
)
def test_an_extra_cell_is_not_taken_for_a_row_name(text):
    result = call("batch", "peg", stdin=text)
    assert (result.code, result.out, "add the missing name" in result.err) == (2, "", True)


@pytest.mark.parametrize(
    "text",
    [
        f"board,note\n1,{EASY},a\n2,{HARD},b\n",
        f"goal,board\n1,123456780,{EASY}\n2,123456780,{HARD}\n",
        f'"before","board"\n"1","{HARD}","{EASY}"\n"2","{EASY}","{HARD}"\n',
    ],
)
def test_the_row_names_of_r_are_still_read(text):
    assert call("batch", "slide", "--format", "plain", stdin=text).lines == ["3", "31"]


@pytest.mark.parametrize(("puzzle", "lowest"), [(Slide(), 0), (Square(), 1)])
@pytest.mark.parametrize("side", [3, 4, 5])
@pytest.mark.parametrize("top", ["{}\n-1\n", "{} -1\n", "{} 6\n", "4 3 3\n"])
def test_numbers_above_a_grid_never_cut_it_into_smaller_boards(puzzle, lowest, side, top):
    cells = side * side
    for seed in range(5):
        tiles = [*range(1, cells), cells * lowest]
        tiles[-side:] = random.Random(seed).sample(tiles[-side:], side)
        board = reference.write_tiles(tiles, side)
        found = read(top.format(cells - 1) + board.replace("/", "\n"), puzzle)
        assert {each for each in found if each[0].isdigit()} <= {board}


def test_a_bad_grid_among_oblong_ones_spoils_only_itself():
    good, bad = "1 2 3\n4 0 5\n", "1 2 3\n4 4 5\n"
    board = "1 2 3/4 0 5"
    assert read(good * 2 + bad + good * 2) == [board, board, "!", board, board]
    assert read(f"{good}\n{bad}") == read(good + bad, Slide(size="2x3")) == [board, "!"]


@pytest.mark.parametrize(
    ("puzzle", "board", "answer"),
    [
        ("slide", GRID, "3 moves"),
        ("slide", EASY + "\n", "3 moves"),
        ("peg", "oo.\n...\n", "1 jump"),
    ],
)
@pytest.mark.parametrize("closing", ["END OF FILE", "\nEOF", "That is all."])
def test_solve_passes_over_a_closing_line(puzzle, board, answer, closing):
    text = board + closing
    for result in (call("solve", puzzle, stdin=text), call("solve", puzzle, text)):
        assert result.out.startswith(answer)
        assert f"passed over: {closing.strip()!r}" in result.err


@pytest.mark.parametrize("last", ["ooc", "xxx", "o0."])
def test_a_mistyped_last_row_is_no_closing_line(last):
    assert call("solve", "peg", stdin=f"oo.\n.oo\n{last}\n")[:2] == (2, "")


def test_two_boards_name_the_goal_option():
    assert "--goal" in call("solve", "slide", stdin=f"{GRID}\n{GRID}").err
    assert "--goal" not in call("solve", "peg", stdin="oo./...\noo./...\n").err


def test_a_nested_key():
    record = {"meta": {"start": EASY, "old": [HARD]}, "tried": [HARD, HARD]}
    options = ("batch", "slide", "--column", "meta.start", "--format", "plain")
    wrapped = {"meta": {"name": "set"}, "levels": [record]}
    for value in (record, [record], wrapped):
        assert call(*options, stdin=json.dumps(value, indent=1)).lines == ["3"]
    assert call(*options, stdin=json.dumps(record | {"meta.start": HARD})).lines == ["31"]
    result = call(*options, stdin=f'{json.dumps(record)}\n{{"meta": 5}}\n')
    assert (result.lines, "has no 'meta.start'" in result.err) == (["3", "!"], True)
    assert "no column 'meta.start'" in call(*options, stdin='{"meta": {"a": 1}}').err


@pytest.mark.parametrize("text", ['{"board": "1034\n', '[{"board": "1034', '{"board": "\x01"}\n'])
def test_a_json_error_is_a_whole_phrase(text):
    said = call("batch", "slide", stdin=text).err
    assert "(Unterminated string)" in said or "(Invalid control character)" in said


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_an_npz_is_told_what_it_is(save):
    save(file := io.BytesIO(), boards=np.zeros((2, 9), int))
    result = call("batch", "slide", stdin=file.getvalue())
    assert (result.code, ".npz archive" in result.err) == (2, True)
