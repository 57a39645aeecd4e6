"""Grading a whole class's file."""

import csv
import io

import pytest
from helpers import EASY, call

REPLIES = ["DRD", "U L U", "2 4 4 5 6", "The answer is D R", "no idea", "D U U"]
#: So many times that a table answers the clean lists together.
TIMES = 40


def sheet(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


CLASS = sheet([("board", "answer"), *[(EASY, reply) for reply in REPLIES] * TIMES])


def graded(*options, stdin=CLASS):
    return call("batch", "slide", "--check", "answer", *options, stdin=stdin)


@pytest.mark.parametrize("notation", ["blank", "auto"])
def test_a_row_is_graded_as_it_is_alone(db, notation):
    rows = [(EASY, reply) for reply in REPLIES] + [("102345678", "L")]
    rows += [(EASY, reply) for reply in ("", "d, r1, up", "['D', 'R']", "D' R D'", "'D R D")]
    stdin = sheet([("board", "answer"), *rows * TIMES])
    records = graded("--notation", notation, "--format", "jsonl", stdin=stdin).objects
    for (board, reply), record in zip(rows, records, strict=False):
        [alone] = call("check", "slide", board, reply, "--notation", notation, "--json").objects
        assert record.items() >= alone.items()
    assert db.check("slide", "102345678", "L").reason.endswith("goal='first'")


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ([], "40 optimal, 0 longer, 40 unfinished, 120 illegal, 40 unreadable, 0 unproven"),
        (["--fields", "length"], "40 optimal, 0 longer, 40 unfinished, 120 illegal, 40 unreadable"),
        (["--notation", "auto"], "80 optimal, 40 longer, 40 unfinished, 40 illegal, 40 unreadable"),
    ],
)
def test_the_summary_counts_verdicts(options, counts):
    summary = graded(*options).err.splitlines()[-1]
    assert summary.startswith(f"240 lists: {counts}")


def test_tables_keep_their_columns_unless_asked():
    assert not {"readable", "notation", "read_as"} & set(graded().lines[0].split(","))
    assert "notation" in graded("--notation", "auto").lines[0].split(",")
    assert graded("--fields", "readable").lines[5] == f"{EASY},no idea,false"


def test_read_as_is_a_list_in_parquet_and_a_cell_in_csv(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    graded("-o", tmp_path / "a.parquet")
    found = parquet.read_table(tmp_path / "a.parquet")["read_as"].to_pylist()
    assert found[3:6] == [["D", "R"], None, ["D", "U", "U"]]
    assert graded("--fields", "read_as").lines[1] == f"{EASY},DRD,D R D"


def test_a_pattern_applies_to_clean_lists_too():
    lines = graded("--answer-pattern", "is (.*)", "--fields", "verdict").lines[1:]
    assert [line.rpartition(",")[2] for line in lines] == [
        "unfinished" if " is " in reply else "unreadable" for reply in REPLIES * TIMES
    ]
    refused = call("batch", "slide", "--answer-pattern", "x", stdin=EASY)
    assert refused.code == 2 and "--check COLUMN" in refused.err


def test_a_journal_tells_patterns_apart(tmp_path):
    output, stdin = tmp_path / "a.csv", sheet([("board", "answer"), (EASY, "a=DRD b=DR")])
    for pattern, verdict in ((r"a=(\w+)", "optimal"), (r"b=(\w+)", "unfinished")):
        graded(
            "--answer-pattern",
            pattern,
            "--fields",
            "verdict",
            "--resume",
            "-o",
            output,
            stdin=stdin,
        )
        assert output.read_text().split()[-1].endswith(verdict)


def test_parquet_has_readable_as_a_boolean(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    graded("-o", tmp_path / "a.parquet")
    found = parquet.read_table(tmp_path / "a.parquet")["readable"].to_pylist()
    assert found == [reply != "no idea" for reply in REPLIES] * TIMES


@pytest.mark.parametrize(
    "rows",
    [
        [("puzzle", "answer"), ("123456708", "123456780")],
        [("answer", *"abcdefghi"), (8, *"123456708"), (6, *"123450786")],
        [
            (*"abcdefghi", "answer", *(f"try{n}" for n in range(1, 14))),
            (*"123456708", "R", *["D R D"] * 13),
        ],
    ],
)
def test_answers_are_not_taken_for_tiles(rows):
    records = graded("--notation", "auto", "--format", "jsonl", stdin=sheet(rows)).objects
    assert [record["verdict"] for record in records] == ["optimal"] * (len(rows) - 1)


@pytest.mark.parametrize("command", [["solve", EASY], ["apply", EASY, "D"], ["batch"], ["sample"]])
def test_auto_is_only_for_grading(command):
    refused = call(command[0], "slide", *command[1:], "--notation", "auto", stdin=EASY)
    assert refused.code == 2 and "only for grading" in refused.err


@pytest.mark.parametrize("rows", [1, 200])  # one by one, and as arrays
@pytest.mark.parametrize(
    ("board", "reply", "verdict"),
    [
        ("152403786", "5 down, 2 left, 3 up, 6 up", "optimal"),
        ("152403786", "I moved 5 down, 2 left, 3 up, 6 up", "optimal"),
        ("152403786", "5 up, 2 left, 3 up, 6 up", "illegal"),
        ("152403786", "5236", "optimal"),
        ("152403786", "511236", "longer"),
        ("152403786", "52360", "illegal"),
        ("152403786", "0", "unfinished"),
        ("123456780", "0", "optimal"),
    ],
)
def test_tiles_by_their_numbers_as_students_write_them(rows, board, reply, verdict):
    text = "board,answer\n" + f'{board},"{reply}"\n' * rows
    options = "--check", "answer", "--notation", "auto", "--format", "jsonl"
    graded = call("batch", "slide", *options, stdin=text).objects
    assert [record["verdict"] for record in graded] == [verdict] * rows
