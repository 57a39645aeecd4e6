"""A record's answer never depends on how long its file is.

A short file goes row by row, and a long one as arrays.
"""

import csv
import io
import json

from helpers import EASY, call
from hypothesis import example, given, settings
from hypothesis import strategies as st

#: Enough records for the array path.
MANY = 100
BLANKS = ["0", "0", "x", "_", "b", "-", "-1", "None", "", " ", "00", "0.0"]
GOALS = ["", "", "first", "1 2 3 4/5 6 7 0", "123/450", "12345678", "nowhere"]


@st.composite
def words(draw):
    """The words of a board, or of nearly one."""
    cells = draw(st.sampled_from([9, 9, 9, 8, 6, 10]))
    blank = draw(st.sampled_from([*BLANKS, str(cells)]))
    tiles = [str(tile or blank) for tile in draw(st.permutations(range(cells)))]
    if draw(st.integers(0, 5)) == 0:
        tiles[draw(st.integers(0, cells - 1))] = draw(st.sampled_from(["7", "11", "a", "", "1 2"]))
    return tiles


@st.composite
def texts(draw):
    tiles, gap = draw(words()), draw(st.sampled_from(["", "", " ", ",", ", ", "|"]))
    row_break = draw(st.sampled_from([gap, gap, "/", ";"]))
    form = draw(st.sampled_from(["{}", "{}", "{}", "[{}]", "[[[{}]]]", "b: {}", "2. {}", "{} # 1"]))
    return form.format(row_break.join(gap.join(tiles[n : n + 3]) for n in range(0, len(tiles), 3)))


@st.composite
def lists(draw):
    as_numbers = draw(st.booleans())
    tiles = [int(word) if word.isdigit() and as_numbers else word for word in draw(words())]
    tiles = [None if tile == "None" else tile for tile in tiles]
    rows = [tiles[n : n + 3] for n in range(0, len(tiles), 3)]
    mixed = [rows[0], *tiles[3:]]
    return draw(st.sampled_from([tiles, rows, [rows], [tiles], mixed, [[[t]] for t in tiles]]))


def table(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def assert_alike(top, records, *options):
    """The records get the same answers alone as when they are repeated."""
    command = ("batch", "slide", "--format", "plain", "--moves", *options)
    short = call(*command, stdin=top + records)
    long = call(*command, stdin=top + records * MANY)
    assert (long.code, long.lines) == (short.code, short.lines * MANY)


def few(records):
    return st.lists(records, min_size=1, max_size=2)


@settings(max_examples=40)
@given(few(texts()))
def test_lines(boards):
    assert_alike("", "".join(f"{board}\n" for board in boards), "--layout", "lines")


@settings(max_examples=40)
@given(few(st.tuples(texts(), st.sampled_from(GOALS))))
@example([("12345687", "1 2 3 4/5 6 7 0")])
@example([("12345687", "")])
def test_cells_beside_a_goal(rows):
    assert_alike("board,goal\n", table(rows))


@settings(max_examples=40)
@given(words(), words())
@example([*"12345678", "", "9"], [*EASY, ""])
def test_a_tile_a_column(first, second):
    second = (second + [""] * len(first))[: len(first)]
    header = [f"t{number}" for number in range(len(first))]
    assert_alike(table([["id", *header]]), table([["a", *first], ["b", *second]]), "--header")


@settings(max_examples=40)
@given(few(lists() | texts()), st.sampled_from(GOALS))
@example([[[[1, 0, 3], [4, 2, 5], [7, 8, 6]]]], "")
@example([12345687], "1 2 3 4/5 6 7 0")
def test_json(boards, goal):
    assert_alike("", "".join(json.dumps({"board": b, "goal": goal}) + "\n" for b in boards))


def test_a_cell_is_mended_only_if_its_own_goal_leaves_it_short():
    rows = "board,goal\n12345687,1 2 3 4/5 6 7 0\n12345687,\n12345,123/450\n"
    answers = call("batch", "slide", "--format", "jsonl", stdin=rows).objects
    assert [answer["distance"] for answer in answers] == [1, None, 15]
