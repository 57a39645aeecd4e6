"""Text files: layouts, counts, encodings and limits."""

import io
import random
import select
import subprocess

import pytest
import reference
from helpers import CASES, EASY, GOAL, HARD, SQUARE_2, call, cases, start
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlebase.query import InvalidInput

A, B, BAD = "1 0 3\n4 2 5\n7 8 6\n", "8 6 7\n2 5 4\n3 0 1\n", "1 2 3\n4 5 0\n7 7 6\n"
NINE = reference.write_tiles([1, 0, *range(2, 79), 80, 79], 9).replace("/", "\n")


def plain(text, *options, puzzle="slide"):
    result = call("batch", puzzle, "--format", "plain", *options, stdin=text)
    return " ".join(line.replace(" ", ",") for line in result.lines)


@pytest.mark.parametrize(("file", "puzzle", "expected"), cases("forms/expected.tsv"))
def test_saved_files_by_name_and_on_standard_input(file, puzzle, expected):
    path = CASES / "forms" / file
    assert plain("", path, puzzle=puzzle) == plain(path.read_bytes(), puzzle=puzzle) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (f"{EASY}\n\n  \n# note\n{HARD} # hard", "3 31"),
        (f"{EASY}\r{HARD}\r", "3 31"),
        (f"oops\n{EASY}\n[]\n{HARD}\n", "! 3 ! 31"),
        (f"1034257\n{HARD}\n", "! 31"),
        (f"13425786\n{HARD}\n", "! 31"),
        (f"2\n{EASY}\n{HARD}\n", "3 31"),
        (f"3\n{EASY}\n{HARD}\n{EASY}\n", "3 31 3"),
        (f"2\n{A}{B}", "3 31"),
        (f"3\n{A}\n{B}\n{A}", "3 31 3"),
        (f"3\n{A}3\n{B}", "3 31"),
        (f"2\n3\n{A}3\n{BAD}", "3 !"),
        (f"3 3\n{A}", "3"),
        (f"{A}# next\n{B}", "3 31"),
        (BAD + A + B, "! 3 31"),
        (f"{A}\n1 2 3\n4 5\n7 8 6\n\n{B}", "3 ! 31"),
        (f"{A}\n1 2 3\n4 0 5\n\n{HARD}\n", "3 1 31"),
        ("1 2 3\n4 5 0\n7 8 6\n", "1"),
        ("1 2 3\n4 0 5\n1 2 3\n4 5 0\n", "1 0"),
        ("103\n425\n786\n867\n254\n301\n", "3 31"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0\n", "-1"),
        (f"Puzzle 1\n{A}\nPuzzle 2\n{B}", "! 3 ! 31"),
        (f"{A}---\n{B}", "3 ! 31"),
        (f"{A}1 2 3\n4 8 0\n{B}{A}", "3 ! 31 3"),
        (f"{A}{B}1 2 3\n4 5 0\n", "3 31 !"),
        (f"1 0 3\n4 two 5\n7 8 6\n{B}", "! 31"),
        ((A + ",,\n" + B).replace(" ", ","), "3 31"),
        ("{\n{1,0,3,4,2,5,7,8,6},\n{8,6,7,2,5,4,3,0,1},\n};\n", "3 31"),
        (f"{EASY} 3\n{HARD} 31\n", "! !"),
        (f"{A}\n1 2 3\n4 5 6\n", "3 !"),
        (NINE, "-1"),
        ("[[1 0 3 4 2 5 7 8 6]\n [8 6 7 2 5 4 3 0 1]]", "3 31"),
        ("[[[1 0 3]\n  [4 2 5]\n  [7 8 6]]\n\n [[8 6 7]\n  [2 5 4]\n  [3 0 1]]]", "3 31"),
        ((A + B) * 400, " ".join(["3 31"] * 400)),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_tile_layouts(text, expected):
    assert plain(text) == expected


def test_the_layout_can_be_forced():
    assert plain(A, "--layout", "lines") == "! ! !"
    assert plain(f"{EASY}\n{HARD}\n\n{A}", "--layout", "grids") == "3 31 3"
    assert plain("oo.\n.oo\n", "--layout", "lines", puzzle="peg") == "1,1 1,1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("oo.\n.oo\n", "2,2"),
        ("2\noo.\n.oo\n", "1,1 1,1"),
        ("2\n#oo.\n####\n#.oo\n####\n", "1,1 1,1"),
        ("# oo.\n", "1,1"),
        ("oo./...\n\noo.\n.oo\n", "1,1 2,2"),
        ("110\n011\n", "!"),
        ('[["o",".","o"],["o",".","o"]]', "4,0"),
        ("triangle:a1\nwhat\nnow\noo./...\n", "1,13 ! ! 1,1"),
        ("triangular:\n.\noo\nooo\n\noo.\n", "2,3 1,1"),
    ],
)
def test_peg_layouts(text, expected):
    assert plain(text, puzzle="peg") == expected


def test_a_count_that_disagrees_is_reported():
    result = call("batch", "slide", stdin=f"# boards\n5\n{EASY}\n\n{HARD}\n")
    assert (result.code, result.lines) == (2, ["3", "31"])
    assert "line 2: the count says 5 but the file has 2 boards" in result.err


@pytest.mark.parametrize("second", [HARD + "\n", "\n" + B])
def test_solve_refuses_a_second_board(second):
    first = A if second.startswith("\n") else EASY + "\n"
    for result in (
        call("solve", "slide", stdin=first + second),
        call("solve", "slide", first + second),
    ):
        assert (result.code, result.out) == (2, "")
        assert "use batch" in result.err


def test_errors_name_their_lines_and_stop_after_twenty():
    result = call("batch", "slide", stdin=f"{EASY}\n" * 40_000 + "\n103425776\n" * 25)
    assert (result.code, result.lines) == (2, ["3"] * 40_000 + ["!"] * 25)
    errors = result.err.splitlines()
    assert errors[0].startswith("input line 40002: tile 7 appears twice and 8 is missing")
    assert errors[20:] == [
        "... and 5 more invalid rows",
        "40,025 boards: 40000 optimal, 0 unsolvable, 0 unproven, 25 invalid",
    ]


def test_invalid_wins_over_unproven():
    limit = ("batch", "peg", "--time-limit", "0.2")
    assert call(*limit, stdin="diamond:e1\n")[:2] == (3, "?\n")
    assert call(*limit, stdin="diamond:e1\nx:y\n")[:2] == (2, "?\n!\n")


class Endless(io.RawIOBase):
    """A stream that never ends, and counts what is taken from it."""

    def __init__(self, start, filler):
        self.data, self.filler, self.taken = start, filler, 0

    def read(self, size):
        chunk, self.data = self.data or self.filler * (size // len(self.filler)), b""
        self.taken += len(chunk)
        assert self.taken < 8_000_000
        return chunk


@pytest.mark.parametrize(
    ("puzzle", "start", "filler", "cause"),
    [
        ("slide", b"", b"1 ", "1 MB"),
        ("slide", b"103425786\n" * 3, b"1", "line 4 is over 1 MB"),
        ("slide", b'id,board\n1,103425786\n2,"', b"a\n", "line 3 is over 1 MB"),
        ("slide", b'[{"board": "', b"1", "1 MB"),
        ("slide", b'[{"board": ', b"[", "nested"),
        ("peg", b"", b"ooo\n", "1 MB"),
        ("slide", b"", bytes(range(256)), "binary"),
        ("slide", b"PK\x03\x04", b"a", "save it as CSV"),
    ],
)
def test_limits_are_refused_without_reading_on(db, puzzle, start, filler, cause):
    with pytest.raises(InvalidInput, match=cause):
        list(db.solve_many(puzzle, Endless(start, filler)))


@pytest.mark.parametrize(
    ("puzzle", "line", "answer"),
    [("slide", HARD, "31"), ("slide", f'{{"board": "{EASY}"}}', "3"), ("peg", "oo./...", "1 1")],
)
def test_answers_come_while_the_pipe_is_still_open(puzzle, line, answer):
    with start("batch", puzzle, "--format", "plain", stdin=subprocess.PIPE) as process:
        for _ in range(3):
            process.stdin.write(line + "\n")
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline() == answer + "\n"


class Trickle(io.BytesIO):
    def read1(self, size):
        return self.read(random.Random(self.tell()).randint(1, 9))


@pytest.mark.parametrize(("file", "puzzle", "expected"), cases("forms/expected.tsv"))
def test_the_size_of_reads_changes_nothing(db, file, puzzle, expected):
    data = (CASES / "forms" / file).read_bytes()
    answers = list(db.solve_many(puzzle, Trickle(data)))
    assert len(answers) == len(expected.split())
    assert answers == list(db.solve_many(puzzle, io.BytesIO(data)))


PIECES = [
    EASY,
    GOAL,
    A,
    SQUARE_2,
    "oo.",
    "board",
    "goal",
    "sep=",
    '{"board": ',
    "3",
    "\u00e9",
    "\ufeff",
]
fragments = st.lists(st.sampled_from([*PIECES, *'\n\n\r,,;\t"[]{}#/: =0']), max_size=30)


@settings(max_examples=500)
@given(
    st.binary(max_size=200) | fragments.map(lambda pieces: "".join(pieces).encode()),
    st.sampled_from(["slide", "square", "peg"]),
    st.sampled_from(["plain", "csv", "tsv", "jsonl"]),
    st.sampled_from(
        [(), (), ("--header",), ("--no-header",), ("--column", "2"), ("--layout", "grids")]
    ),
)
def test_arbitrary_bytes_never_cause_a_traceback(data, puzzle, format_name, options):
    limits = ("--no-build", "--time-limit", "0.01")
    assert call("batch", puzzle, "--format", format_name, *options, *limits, stdin=data).code <= 3
    assert call("solve", puzzle, *limits, stdin=data).code <= 3
