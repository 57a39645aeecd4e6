"""One board, in each of the ways that people write it."""

import numpy as np
import pytest
import reference
from helpers import SQUARE_2
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.data.peg.rules import Peg
from puzzlebase.data.slide.rules import Slide
from puzzlebase.data.square.rules import Square
from puzzlebase.query import InvalidBoard, InvalidInput

pytestmark = pytest.mark.no_tables

GRID = [[1, 0, 3], [4, 2, 5], [7, 8, 6]]
FLAT = [1, 0, 3, 4, 2, 5, 7, 8, 6]
CROSS = "##o##/##.##/oo.oo/##o##/##o##"


def printed(puzzle, value):
    return puzzle.format(puzzle.parse(value))


@pytest.mark.parametrize(
    "value",
    [
        *(gap.join(map(str, FLAT)) for gap in ("", " ", "\t", ",", ", ", ";", "|", "\u00a0", "\n")),
        *(f"1{blank}3425786" for blank in "xX_*."),
        "103/425/786",
        "103 425 786",
        "1 0 3 / 4 2 5 / 7 8 6",
        "1 0 3\r\n4 2 5\r\n7 8 6\r\n",
        "| 1 | . | 3 |\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
        "[1 0 3; 4 2 5; 7 8 6]",
        "{{1,0,3},{4,2,5},{7,8,6}};",
        "01 00 03 04 02 05 07 08 06",
        "1 9 3 4 2 5 7 8 6",
        "\uff11\uff10\uff13\u3000\uff14\uff12\uff15\u3000\uff17\uff18\uff16",
        "3\n1 0 3\n4 2 5\n7 8 6  # a size line and a comment",
        '["103", "425", "786"]',
        str(GRID),
        str(np.array(GRID, float)),
        repr(np.array(GRID, np.uint8)),
        str(list(np.array(FLAT))),
        " ".join(f"{tile:.18e}" for tile in FLAT),
        GRID,
        tuple(FLAT),
        np.array(GRID, np.float32),
        ["103", "425", "786"],
        ["1 0 3", "4 2 5", "7 8 6"],
        list(map(str, FLAT)),
        [1, None, 3, 4, 2, 5, 7, 8, 6],
        103425786,
        b"103425786",
    ],
    ids=repr,
)
def test_spellings_of_a_sliding_board(db, value):
    assert db.solve("slide", value).board == "1 0 3/4 2 5/7 8 6"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("103425776", "tile 7 appears twice and 8 is missing"),
        ("100425786", "the blank appears twice and 3 is missing"),
        ("1 0 3 4 2 5 7 8 12", "tile 12 is outside 0..8 and 6 is missing"),
        ("1 0 3/4 2/7 8 6", "row 2 has 2 tiles but row 1 has 3"),
        ("1 2 3 0", "size="),
        ("8,6,7,2,5,4,3,1", "found 8 tiles"),
        ("13425786", "write 013425786"),
        ("103425786.0", "write 103425786"),
        ("1 0 3 4 2 5 7 8 6.5", "'6.5' is not a tile"),
        ("1 0 3 4 2 5 7 8 -6", "'-6' is not a tile"),
        ("1 0 3 4 \u00b2 5 7 8 6", "is not a tile"),
        ("", "empty"),
        ("total", "'total' is not a board"),
        ([[[FLAT]]], "nested"),
        ("[" * 5000, "nested"),
        ({"board": FLAT}, "not dict"),
        ([True] * 9, "not bool"),
        ("1 " * 600_000, "1 MB"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_what_is_no_sliding_board(db, value, cause):
    with pytest.raises(InvalidBoard, match=cause):
        db.solve("slide", value)


def test_shapes_come_from_rows_or_the_size():
    assert printed(Slide(), "12/30") == printed(Slide(size="2x2"), "1 2 3 0") == "1 2/3 0"
    assert printed(Slide(size=(2, 2)), "01 02 03 00") == "1 2/3 0"
    assert printed(Slide(goal="1 2 3/4 5 0"), "123405") == "1 2 3/4 0 5"
    assert printed(Slide(), "123456789abcDEF0") == reference.write_tiles([*range(1, 16), 0], 4)
    with pytest.raises(InvalidBoard, match="is 2x3 but must be 3x2"):
        Slide(size="3x2").parse("123/450")
    with pytest.raises(InvalidInput, match="rows x columns"):
        Slide(size="1x9")


@pytest.mark.parametrize(
    "value",
    [
        "ABOD/GHCF/IJEL/MNKP",
        "abodghcfijelmnkp",
        "4x4:1,2,15,4,7,8,3,6,9,10,5,12,13,14,11,16",
        "0 1 14 3 6 7 2 5 8 9 4 11 12 13 10 15",
    ],
)
def test_spellings_of_a_square(value):
    assert printed(Square(), value) == SQUARE_2


def test_a_guess_comes_with_a_notice():
    notices = []
    Slide(notices.append).parse("193425786")
    Square(notices.append).parse(range(16))
    assert "read as the blank" in notices[0]
    assert "0..15" in notices[1]


@pytest.mark.parametrize(
    ("value", "symbols"),
    [
        (CROSS.upper(), None),
        (CROSS.replace(".", "-"), None),
        (CROSS.split("/"), None),
        (str(CROSS.split("/")), None),
        (str([list(row) for row in CROSS.split("/")]), None),
        (str(np.array([list(row) for row in CROSS.split("/")])), None),
        (",,o,,\n,,.,,\no,o,.,o,o\n,,o,,\n,,o,,", None),
        ([list(row) for row in CROSS.split("/")], None),
        ("\n".join(" ".join(row) for row in CROSS.split("/")), None),
        ("  o\n  .\noo.oo\n  o\n  o\n", None),
        ("    o\n    .\no o . o o\n    o\n    o", None),
        ("--X--/--O--/XXOXX/--X--/--X--", "XO-"),
        ("  1/  0/11011/  1/  1", "10 "),
        ([[2, 2, 1, 2, 2], [2, 2, 0, 2, 2], [1, 1, 0, 1, 1], *[[2, 2, 1, 2, 2]] * 2], "102"),
    ],
    ids=repr,
)
def test_spellings_of_a_peg_board(value, symbols):
    assert printed(Peg(symbols=symbols), value) == CROSS


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("XXO", "symbols="),
        ("110", "symbols="),
        ("oo.-", "mixes - and ."),
        ("./oo/ooo", "triangular:./oo/ooo"),
        ("  .\n o o\no o o", "triangular:./oo/ooo"),
        ("o\n.\noo.oo\no\no", "write # wherever"),
        ("##o##/oo.o/##o##", "row 2 has 4 cells"),
        ("o" * 65, "65 holes"),
        ("###", "0 holes"),
        ("english", "needs an empty hole.* english:d4"),
        ("english:a1", "no hole 'a1'"),
        ("german:d4", "choose english"),
    ],
)
def test_what_is_no_peg_board(value, cause):
    with pytest.raises(InvalidBoard, match=cause):
        Peg().parse(value)


def test_a_board_with_millions_of_chains_is_refused_a_list_of_them():
    puzzle = Peg(metric="multi")
    board = puzzle.parse("triangular:oo.o.o." + "/ooooooo/.o.o.o." * 3)
    with pytest.raises(InvalidBoard, match="too many to list; use metric='single'"):
        puzzle.moves(board)


@given(st.integers(1, 8), st.text("o.#", min_size=1, max_size=55), st.sampled_from("/\n"))
def test_plain_peg_rows_read_as_spaced_ones_do(width, cells, row_break):
    rows = [("o" + cells)[n : n + width].ljust(width, "#") for n in range(0, len(cells) + 1, width)]
    assert Peg().parse(row_break.join(rows)) == Peg().parse([" ".join(row) for row in rows])


@given(st.integers(2, 6), st.integers(2, 6), st.randoms(use_true_random=False))
def test_a_printed_sliding_board_reads_back(rows, columns, rng):
    tiles = tuple(rng.sample(range(rows * columns), rows * columns))
    text = reference.write_tiles(tiles, columns)
    assert Slide().parse(text) == (rows, columns, tiles)
    assert printed(Slide(), text) == text


@given(st.permutations(range(1, 17)))
def test_a_printed_square_reads_back(tiles):
    assert Square().parse(printed(Square(), tiles)).tiles == tuple(tiles)


@given(st.integers(1, 8), st.text("o.#", max_size=55), st.sampled_from(["", "triangular:"]))
def test_a_printed_peg_board_reads_back(width, cells, prefix):
    rows = [("o" + cells)[n : n + width].ljust(width, "#") for n in range(0, len(cells) + 1, width)]
    board = Peg().parse(prefix + "/".join(rows))
    assert Peg().parse(Peg().format(board)) == board
    assert reference.read_pegs(Peg().format(board)) == reference.read_pegs(prefix + "/".join(rows))
