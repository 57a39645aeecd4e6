"""A board whose reading is in doubt is refused, read with a notice, or settled by an option."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.data.peg.rules import Peg
from puzzlebase.data.slide.rules import Slide
from puzzlebase.data.square.rules import Square
from puzzlebase.query import InvalidBoard, InvalidInput

pytestmark = pytest.mark.no_tables

STAIRCASE = ".####/oo###/ooo##/oooo#/ooooo"


def read(rules, text, **options):
    """The board as it is printed, and the notices that reading it gave."""
    notices = []
    puzzle = rules(notices.append, **options)
    return puzzle.format(puzzle.parse(text)), notices


@pytest.mark.parametrize(
    "label",
    ["triangualr:", "hex:", "Triangular board:", "tri =", "1. Hexagonal: ", "Input: tirangle:"],
)
def test_a_label_that_names_another_lattice_is_refused(label):
    with pytest.raises(InvalidBoard, match="write triangular: before the rows"):
        Peg().parse(label + STAIRCASE)


@pytest.mark.parametrize("label", ["Start: ", "rectangular:", "Trial 2: ", "Pyramid: "])
def test_any_other_label_is_dropped_and_a_staircase_gets_a_notice(label):
    assert read(Peg, label + "#o#/oo./#.#") == ("#o#/oo./#.#", [])
    board, [notice] = read(Peg, label + STAIRCASE)
    assert (board, "triangular:" in notice) == (STAIRCASE, True)


@pytest.mark.parametrize("rows", [" 1 1\n1 0 1", "1 1 1\n 0 1\n  1", " 1 1\n1 0 1\n 1 1"])
def test_staggered_pegs_are_not_read_as_a_square_grid(rows):
    with pytest.raises(InvalidBoard, match="triangular:"):
        Peg(symbols="10 ").parse(rows)


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("4 1 3\n7 2 5\n8 6", "4 1 3/7 2 5/8 6 0"),
        ("413\n72\n865", "4 1 3/7 2 0/8 6 5"),
        ("1 2 3 4\n5 6 7 8\n9 11 14 12\n13 10 15", "1 2 3 4/5 6 7 8/9 11 14 12/13 10 15 0"),
        (
            " 1  2  3  4\n 5  6  7\n 9 10 11  8\n13 14 15 12",
            "1 2 3 4/5 6 7 0/9 10 11 8/13 14 15 12",
        ),
    ],
)
def test_a_blank_after_a_short_row_comes_with_a_notice(text, board):
    found, [notice] = read(Slide, text)
    assert (found, "one tile short" in notice) == (board, True)


def test_a_gap_that_shows_needs_no_notice():
    assert read(Slide, "4 1 3\n7   5\n8 6 2") == ("4 1 3/7 0 5/8 6 2", [])


@given(st.permutations(range(9)), st.sampled_from("-_"), st.sampled_from("0x"))
def test_a_sign_may_part_tiles_or_rows(tiles, sign, blank):
    words = [str(tile or blank) for tile in tiles]
    rows = [words[start : start + 3] for start in (0, 3, 6)]
    for text in (
        sign.join(words),
        sign.join(map("".join, rows)),
        "\n".join(map(sign.join, rows)),
    ):
        assert Slide().parse(text).tiles == tuple(tiles)


@pytest.mark.parametrize("blank", ["-1", "_", "x", "None"])
def test_tiles_may_run_from_zero_beside_a_sign_for_the_blank(blank):
    text = f"1 {blank} 4 0 3 7 2 5 6"
    board, [notice] = read(Slide, text)
    assert (board, "one higher" in notice) == ("2 0 5/1 4 8/3 6 7", True)
    assert not Slide(strict=True).is_board(text)


@pytest.mark.parametrize("text", ["1 0 4 0 3 7 2 5 6", "1 _ 4 _ 3 7 2 5 6", "1 _ 4 0 3 8 2 5 6"])
def test_two_blanks_are_still_refused(text):
    with pytest.raises(InvalidBoard, match="blank appears twice"):
        Slide().parse(text)


def test_an_unknown_letter_is_told_how_to_write_the_blank():
    with pytest.raises(InvalidBoard, match="if it is the blank, write that as 0"):
        Slide().parse("1 G 3/4 2 5/7 8 6")


def test_a_flat_list_may_go_column_by_column():
    by_columns = {"order": "columns"}
    assert read(Slide, "1 4 7 0 2 8 3 5 6", **by_columns)[0] == "1 0 3/4 2 5/7 8 6"
    assert read(Slide, "1 0 3/4 2 5/7 8 6", **by_columns)[0] == "1 0 3/4 2 5/7 8 6"
    assert read(Square, [1, 4, 2, 5, 3, 6], size="2x3", **by_columns)[0] == "1 2 3/4 5 6"
    slide = Slide(goal="0 3 6 1 4 7 2 5 8", **by_columns)
    assert slide.format(slide.solved_board()) == "0 1 2/3 4 5/6 7 8"
    with pytest.raises(InvalidInput, match="choose rows, columns"):
        Slide(order="diagonals")


@pytest.mark.parametrize("rules", [Slide, Square])
def test_the_order_is_named_where_it_would_help(rules):
    text = "147028356" if rules is Slide else "147258369"
    assert "order='columns'" in rules().advice(rules().parse(text))
    by_columns = rules(order="columns")
    assert by_columns.is_solvable(by_columns.parse(text))


def test_the_order_is_not_named_where_the_board_stays_unsolvable():
    board = Slide().parse("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0")
    assert "order" not in Slide().advice(board)
