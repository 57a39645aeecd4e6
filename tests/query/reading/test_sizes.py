"""Boards of every size, in columns, in grids and in wrapped lists."""

import json

import numpy as np
import pytest
from helpers import EASY, HARD
from reading import printed, read, shuffled, single

from puzzlebase.data.slide.rules import Slide
from puzzlebase.data.square.rules import Square
from puzzlebase.query import InvalidInput


@pytest.mark.parametrize(
    "header", ["", "a,b,c,d,e,f,g,h,i,j\n", "t1,t2,t3,t4,t5,t6,t7,t8,t9,t10\n"]
)
@pytest.mark.parametrize("options", [{}, {"column": 1}])
def test_ten_columns_need_their_shape(header, options):
    text = header + "2,1,3,4,5,6,7,8,9,\n" * 2 + "1,2,3,4,5,6,7,8,,9\n"
    with pytest.raises(InvalidInput, match=r"10 tiles a line.*size="):
        read(text, name="a.csv", **options)
    last = read(text, Slide(size="2x5"), name="a.csv", **options)[-2:]
    assert last == ["2 1 3 4 5/6 7 8 9 0", "1 2 3 4 5/6 7 8 0 9"]


@pytest.mark.parametrize("side", [3, 4, 5, 7, 20])
@pytest.mark.parametrize("names", ["t{}", "c{:02}", "tile_{}", '"V{}"'])
@pytest.mark.parametrize(("delimiter", "lowest"), [(",", 1), ("\t", 0), (" ", 1)])
def test_numbered_columns_go_by_number_however_they_are_sorted(side, names, delimiter, lowest):
    boards = shuffled(side * side, 2)
    header = [names.format(lowest + cell) for cell in range(side * side)]
    order = sorted(range(side * side), key=header.__getitem__)
    text = "".join(delimiter.join(str(row[n]) for n in order) + "\n" for row in (header, *boards))
    assert read(text) == printed(boards, side)


def test_an_empty_column_among_numbered_ones_is_no_blank():
    text = "t9,t8,t7,,t6,t5,t4,t3,t2,t1\n6,8,7,,5,2,4,3,,1\n1,0,3,,4,5,2,7,6,8\n"
    assert read(text) == ["1 0 3/4 2 5/7 8 6", "8 6 7/2 5 4/3 0 1"]


@pytest.mark.parametrize(("puzzle", "lowest_tile"), [(Slide(), 0), (Square(), 1)])
@pytest.mark.parametrize("side", [4, 10, 11])
@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("delimiter", [",", ", ", ";", " "])
def test_bare_numbers_sorted_as_text_may_be_a_header(puzzle, lowest_tile, side, first, delimiter):
    boards, header = shuffled(side * side, 2, lowest_tile), range(first, first + side * side)
    order = sorted(range(side * side), key=lambda cell: str(header[cell]))
    text = "".join(delimiter.join(str(row[n]) for n in order) + "\n" for row in (header, *boards))
    with pytest.raises(InvalidInput, match="header=True or header=False"):
        read(text, puzzle)
    assert read(text, puzzle, header=True) == printed(boards, side)


@pytest.mark.parametrize("side", [3, 4, 5, 6, 7, 20])
@pytest.mark.parametrize("form", ["{1}", "{0},{1}", "n{0},{1},-3"])
@pytest.mark.parametrize(("puzzle", "lowest"), [(Slide(), 0), (Square(), 1)])
def test_a_tile_a_column_at_every_size(side, form, puzzle, lowest):
    boards = shuffled(side * side, 3, lowest)
    rows = (form.format(n, ",".join(map(str, board))) for n, board in enumerate(boards, 1))
    assert read("\n".join(rows), puzzle, "a.csv") == printed(boards, side)


@pytest.mark.parametrize("side", [3, 4, 5, 6, 7, 9, 20])
@pytest.mark.parametrize("before", ["", "\n", "{0}\n", "{0:02}\n", "Board {0}:\n"])
@pytest.mark.parametrize(("puzzle", "lowest"), [(Slide(), 0), (Square(), 1)])
def test_grids_at_every_size(side, before, puzzle, lowest):
    boards = printed(shuffled(side * side, 3, lowest), side)
    text = "".join(before.format(side) + board.replace("/", "\n") + "\n" for board in boards)
    assert read(text, puzzle) == boards


@pytest.mark.parametrize("side", [4, 5, 6, 7])
@pytest.mark.parametrize("show", [str, repr])
def test_long_lists_as_numpy_wraps_them(side, show):
    boards = np.array(shuffled(side * side, 6), np.uint8)
    expected = printed(boards.tolist(), side)
    assert single(show(boards[0])) == expected[0]
    assert read("\n".join(map(show, boards.astype(int)))) == expected
    assert read(str(boards)) == expected


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("row_break", ["\n", "/", None])
def test_a_5x5_in_letters(gap, row_break):
    for puzzle, lowest in ((Slide(), 0), (Square(), 1)):
        boards, texts = shuffled(25, 4, lowest), []
        for board in boards:
            letters = ["_ABCDEFGHIJKLMNOPQRSTUVWXY"[tile] for tile in board]
            texts.append(
                (row_break or gap).join(gap.join(letters[n : n + 5]) for n in range(0, 25, 5))
            )
        assert read("\n".join(texts), puzzle) == printed(boards, 5)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("record", [lambda b: b, lambda b: {"id": 1, "tiles": b}])
def test_a_wrapped_list_of_any_length(indent, record):
    boards = shuffled(9, 3)
    levels = [{"board": board, "note": "n" * 500_000} for board in boards]
    for records in (list(map(record, boards)), levels):
        wrapper = {"authors": [{"name": "a"}], "levels": records, "tags": ["x", 2]}
        assert read(json.dumps(wrapper, indent=indent)) == printed(boards, 3)
        assert read(json.dumps({"data": wrapper}, indent=indent)) == printed(boards, 3)


@pytest.mark.parametrize(
    ("wrapper", "cause"),
    [
        ({"easy": [EASY] * 2, "hard": [HARD] * 2}, "both 'easy' and 'hard'"),
        ({"easy": [EASY] * 600, "hard": [HARD]}, "both 'easy' and 'hard'"),
        ({"easy": [EASY] * 600, "goal": HARD}, "give it with goal"),
        ({"columns": ["board"], "data": [[EASY], [HARD]]}, "orient='records'"),
    ],
)
def test_a_wrapper_must_not_hide_anything(wrapper, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(json.dumps(wrapper, indent=1))


def test_a_record_with_a_list_of_boards_is_no_wrapper():
    assert read(json.dumps({"start": EASY, "path": [HARD, HARD]})) == ["1 0 3/4 2 5/7 8 6"]
