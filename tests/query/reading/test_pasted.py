"""Boards as people paste them: each kind of decoration, round any board."""

import json
import random

import pytest
from helpers import CASES, EASY, HARD, call, cases
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import printed, read, shuffled, single

from puzzlebase.data.peg.rules import Peg
from puzzlebase.data.slide.rules import Slide
from puzzlebase.query import InvalidBoard

CROSS = "##ooo##/##ooo##/ooooooo/ooo.ooo/ooooooo/##ooo##/##ooo##"


@pytest.mark.parametrize(("file", "puzzle", "options", "expected"), cases("pasted/expected.tsv"))
def test_the_saved_cases(file, puzzle, options, expected):
    path, command = CASES / "pasted" / file, ("batch", puzzle, "--format", "plain")
    for result in (call(*command, path), call(*command, stdin=path.read_bytes())):
        answers = " ".join(line.replace(" ", ",") for line in result.lines)
        assert (result.code, answers) == ((2, "") if expected == "refused" else (0, expected))
        assert ("10 tiles a line" in result.err) == (expected == "refused")


def test_peg_boards_as_lists_on_adjacent_lines_stay_apart():
    text = '[["o", "o", "."]]\n[[".", "o", "o"]]\n'
    assert read(text, Peg()) == ["oo.", ".oo"]


def ruled(rows, top, middle, bottom, bar):
    """Rows between lines, each of which is given as its left, stroke, crossing and right."""

    def line(left, stroke, crossing, right):
        return left + crossing.join([stroke * (len(rows[0][0]) + 2)] * len(rows[0])) + right + "\n"

    drawn = [f"{bar} " + f" {bar} ".join(row) + f" {bar}\n" for row in rows]
    return line(*top) + line(*middle).join(drawn) + line(*bottom)


def markdown(rows):
    first, *rest = ["| " + " | ".join(row) + " |\n" for row in rows]
    return first + "|" + ":-:|" * len(rows[0]) + "\n" + "".join(rest)


def lines(rows, gap, margin=""):
    return "".join((margin + gap.join(row)).rstrip(" ") + "\n" for row in rows)


RULED = {
    "ascii": lambda rows: ruled(rows, "+-++", "+-++", "+-++", "|"),
    "dashes": lambda rows: ruled(rows, "----", "----", "----", "|"),
    "box": lambda rows: ruled(
        rows,
        "\u250c\u2500\u252c\u2510",
        "\u251c\u2500\u253c\u2524",
        "\u2514\u2500\u2534\u2518",
        "\u2502",
    ),
    "double": lambda rows: ruled(
        rows,
        "\u2554\u2550\u2566\u2557",
        "\u2560\u2550\u256c\u2563",
        "\u255a\u2550\u2569\u255d",
        "\u2551",
    ),
    "markdown": markdown,
}
DRAWINGS = RULED | {
    "right-aligned": lambda rows: lines(rows, " "),
    "left-aligned": lambda rows: lines(
        [[c.strip().ljust(len(c)) for c in r] for r in rows], "  ", " "
    ),
    "tabs": lambda rows: lines([map(str.strip, row) for row in rows], "\t"),
    "commas": lambda rows: lines([map(str.strip, row) for row in rows], ","),
    "inner bars": lambda rows: lines(rows, " | ").replace("\n", "\n----+----\n", len(rows) - 1),
    "frame": lambda rows: "+-----+\n" + "".join(f"|{' '.join(r)}|\n" for r in rows) + "+-----+\n",
}
WRAPPINGS = {
    "bare": "{}",
    "fence": "```\n{}```\n",
    "label": "Initial state:\n{}",
    "label and fence": "**Puzzle 1:**\n```text\n{}```\n",
}


@settings(max_examples=150)
@given(
    st.sampled_from([(2, 3), (3, 3), (3, 3), (3, 4), (4, 4), (4, 4), (5, 5), (7, 7)]),
    st.sampled_from(list(DRAWINGS)),
    st.sampled_from(list(WRAPPINGS)),
    st.sampled_from(["", "", "", "0", "_", "-", "b", "-1", "x"]),
    st.integers(0, 10**6),
)
def test_a_drawn_grid_reads_as_its_board(size, drawing, wrapping, blank, seed):
    rng, (height, width) = random.Random(seed), size
    boards = [rng.sample(range(height * width), height * width) for _ in range(3)]
    digits = max(len(str(height * width - 1)), len(blank))

    def drawn(board):
        cells = [str(tile or blank).rjust(digits) for tile in board]
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        return WRAPPINGS[wrapping].format(DRAWINGS[drawing](rows))

    assert single(drawn(boards[0])) == printed(boards, width)[0]
    assert read("\n".join(map(drawn, boards))) == printed(boards, width)


@pytest.mark.parametrize("drawing", RULED)
@pytest.mark.parametrize(("hole", "no_hole"), [(".", "#"), (".", " "), ("-", " ")])
@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_ruled_peg_board(drawing, hole, no_hole, wrapping):
    rows = CROSS.replace(".", hole).replace("#", no_hole).split("/")
    text = WRAPPINGS[wrapping].format(RULED[drawing](rows))
    assert single(text, Peg()) == CROSS
    assert read(f"{text}\n{text}", Peg()) == [CROSS, CROSS]


@pytest.mark.parametrize(
    "blank", ["", " ", "b", "B", "-", "-1", "None", "null", "nan", '""', "'_'"]
)
@pytest.mark.parametrize("side", [3, 4])
@pytest.mark.parametrize("form", ["{}", "[{}]", "Case #2: {}", "3) {}", "int b[4][4] = {{{}}};"])
def test_the_blank_in_every_place_of_a_list(blank, side, form):
    tiles = list(range(1, side * side))
    boards = [[*tiles[:place], 0, *tiles[place:]] for place in range(side * side)][::-1]
    texts = [form.format(",".join(str(tile or blank) for tile in board)) for board in boards]
    assert list(map(single, texts)) == printed(boards, side)
    assert read("\n".join(texts), layout="lines") == printed(boards, side)


@pytest.mark.parametrize("blank", ["", " ", "_", None, -1, float("nan")])
def test_the_blank_in_a_list_of_python(blank):
    rows = [[1, blank, 3], [4, 2, 5], [7, 8, 6]]
    flat = [tile for row in rows for tile in row]
    assert single(rows) == single(flat) == single(repr(rows)) == "1 0 3/4 2 5/7 8 6"


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("123456789abcdef0", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"),
        ("1 2 3 4 5 6 7 8 9 a b c d e f 16", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"),
        ("1. 0. 3. 4. 2. 5. 7. 8. 6.", "1 0 3/4 2 5/7 8 6"),
        ("1. 0 3 4 2 5 7 8 6", "1 0 3/4 2 5/7 8 6"),
        ("(1) (0) (3) (4) (2) (5) (7) (8) (6)", "1 0 3/4 2 5/7 8 6"),
        ("1,2,3,,4,5,6,,7,0,8", "1 2 3/4 5 6/7 0 8"),
        ("1,2,3,,4,5,6,,7,9,8", "1 2 3/4 5 6/7 0 8"),
        ("1,2,3,4,5,6,7,9,8,", "1 2 3/4 5 6/7 0 8"),
        ("1,2,3,\n4,5,6,\n7,9,8,\n", "1 2 3/4 5 6/7 0 8"),
        ("x 1 3 4 2 5 7 8 6 # goal: last", "0 1 3/4 2 5/7 8 6"),
        ("array([[1, 0, 3],\n [4, 2, 5],\n [7, 8, 6]], dtype=uint8)", "1 0 3/4 2 5/7 8 6"),
    ],
)
def test_what_only_looks_like_decoration_keeps_its_meaning(text, board):
    assert [single(text)] == read(text) == [board]


@pytest.mark.parametrize(
    ("text", "symbols", "board"),
    [
        ("oo-\n---\n-oo", None, "oo./.../.oo"),
        ("|o|o|-|\n|-|-|-|\n|-|o|o|", None, "oo./.../.oo"),
        ("~~~\noo.\n~~~", "o.~", "###/oo./###"),
        ("x=x\n===", "x=#", "o.o/..."),
        ("||.\n+++", "|.+", "oo./###"),
        ("\u00df\u00dfo", "\u00dfo.", "oo."),
    ],
)
def test_a_pegs_symbol_is_never_decoration(text, symbols, board):
    assert [single(text, Peg(symbols=symbols))] == read(text, Peg(symbols=symbols)) == [board]


@pytest.mark.parametrize(
    "value",
    [
        "1,2,3,4,5,6,7,8,,9",
        ",1,2,3,4,5,6,7,8,9",
        "9. 1. 0. 3. 4. 2. 5. 7. 8. 6.",
        "9 1 0 3 4 2 5 7 8 6",
        "- 1 2 3 4 5 6 7 8 9",
        "1 2 3 4\n5 6 7 8\n9 10 11\n13 14 15 12",
        "1,2,3\n4,5\n7,8,6",
        "1,2,3,\n4,5,\n7,8,6,",
        "[1 2 3]\n[4 5]\n[7 8 6]",
        "1   3\n4   5\n7 8 6",
        "from 103425786 to: 123456780",
        "a,b,c,d,e,f,g,h,i",
        [[1, 2, 3], [4, 5], [7, 8, 6]],
        ["1 2 3", "4 5", "7 8 6"],
    ],
    ids=repr,
)
def test_no_tile_is_dropped_and_no_gap_is_guessed(value):
    with pytest.raises(InvalidBoard):
        single(value)


@pytest.mark.parametrize("number", ["{:3} ", "{}. ", "{}) ", "{}: ", "({}) ", "Puzzle {}: "])
@pytest.mark.parametrize("side", [3, 4, 5])
@pytest.mark.parametrize("top", ["", "70\n", "# Korf\n\n"])
def test_a_numbered_list(number, side, top):
    boards = shuffled(side * side, 70)
    rows = [number.format(n) + " ".join(map(str, board)) for n, board in enumerate(boards, 1)]
    rows[5] = rows[5].rpartition(" ")[0]
    expected = printed(boards, side)
    assert read(top + "\n".join(rows)) == [*expected[:5], "!", *expected[6:]]


@pytest.mark.parametrize(
    "text",
    [
        f"{EASY}\n{HARD}\n",
        f"2\n{EASY}\n{HARD}\n",
        f"id,board\n1,{EASY}\n2,{HARD}\n",
        f"| id | board |\n|----|:---:|\n| 1 | {EASY} |\n| 2 | {HARD} |\n",
        f'{{"board": "{EASY}"}}\n{{"board": "{HARD}"}}\n',
        json.dumps({"levels": [EASY, HARD]}, indent=1) + "\n",
    ],
)
@pytest.mark.parametrize("top", ["```\n", "Here they are:\n\n```csv\r\n"])
def test_a_fence_round_any_format(text, top):
    assert read(f"{top}{text}```\n") == ["1 0 3/4 2 5/7 8 6", "8 6 7/2 5 4/3 0 1"]


@pytest.mark.parametrize("number", ["{}\n", "{}.\n", "{}) ", "{}. ", "Board {}: "])
def test_numbered_grids(number):
    tiles, pegs = printed(shuffled(9, 8), 3), [CROSS] * 3
    for puzzle, boards, gap in ((Slide(), tiles, ""), (Slide(), tiles, "\n"), (Peg(), pegs, "\n")):
        indent = "" if "\n" in number else " " * len(number.format(1))
        grids = [number.format(n) + b.replace("/", "\n" + indent) for n, b in enumerate(boards, 1)]
        assert read(f"\n{gap}".join(grids), puzzle) == boards


@pytest.mark.parametrize(
    "text",
    [
        "[1] [ ] [3]\n[4] [2] [5]\n[7] [8] [6]",
        "> 1 0 3\n> 4 2 5\n> 7 8 6",
        "| **1** | **0** | **3** |\n|--|--|--|\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
        "|  |  |  |\n|--|--|--|\n| 1 |  | 3 |\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
        " ___ ___ ___\n|   |   |   |\n| 1 |   | 3 |\n|___|___|___|\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
        "start = np.array([[1, 0, 3],\n                  [4, 2, 5],\n                  [7, 8, 6]])",
        "`103425786`",
        "3\n1   3\n4 2 5\n7 8 6",
    ],
)
def test_other_programs_drawings(text):
    assert [single(text)] == read(text) == ["1 0 3/4 2 5/7 8 6"]


def test_a_ruled_cross_needs_no_corners():
    text = "    +-+\n    |o|\n+-+-+-+-+-+\n|o|o|.|o|o|\n+-+-+-+-+-+\n    |o|\n    +-+"
    assert [single(text, Peg())] == read(text, Peg()) == ["##o##/oo.oo/##o##"]


def test_lines_keep_their_numbers_inside_decoration():
    result = call("batch", "slide", stdin=f"\n```\n1 {EASY}\n2 {HARD}\n3 103425776\n```\n")
    assert result.lines == ["3", "31", "!"]
    assert "line 5: tile 7 appears twice" in result.err


@pytest.mark.parametrize(
    "text",
    [
        f"start: {EASY} goal: 012345678",
        f"{EASY}\nGoal: 012345678",
        "Initial state:\n1 0 3\n4 2 5\n7 8 6\n\nGoal state:\n0 1 2\n3 4 5\n6 7 8",
        "Start\n1 0 3\n4 2 5\n7 8 6\nGoal\n0 1 2\n3 4 5\n6 7 8",
        "Start     Goal\n1 0 3     0 1 2\n4 2 5     3 4 5\n7 8 6     6 7 8",
        "start = [1,0,3,4,2,5,7,8,6]\ngoal_state = [0,1,2,3,4,5,6,7,8]",
        "```\nTarget:\n012\n345\n678\n```",
    ],
)
def test_a_labelled_goal_is_never_taken_for_a_start(text):
    for result in (call("solve", "slide", text), call("solve", "slide", stdin=text)):
        assert (result.code, result.out) == (2, "")
        assert "the goal with --goal" in result.err
    assert "the goal with --goal" in call("batch", "slide", stdin=text).err


def test_the_option_takes_a_goal_with_its_label():
    assert call("solve", "slide", EASY, "--goal", f"Goal: {EASY}").lines == ["0 moves, optimal"]


def test_a_single_question_passes_over_a_heading():
    text = "Initial state\n1 0 3\n4 2 5\n7 8 6\n"
    assert call("solve", "slide", text) == call("solve", "slide", stdin=text)
    assert call("solve", "slide", text).lines[0] == "3 moves, optimal"


@pytest.mark.parametrize(
    ("board", "symbols", "notice"),
    [
        ("o" * 16 + "." + "o" * 16, None, "english:HOLE"),
        ("o" * 36 + ".", None, "european:HOLE"),
        (CROSS.translate(str.maketrans("o.", ".o")), None, "symbols='.o#'"),
        ("XXo/XO-", "XO-", "both O and o"),
        (CROSS, None, None),
        ("o" * 13 + ".", None, None),
        ("XXx", "Xx-", None),
        ("3x1cross:HPH", None, None),
    ],
)
def test_a_doubtful_peg_board_gets_a_notice(board, symbols, notice):
    notices = []
    Peg(notices.append, symbols=symbols).parse(board)
    assert [notice in text for text in notices] == ([True] if notice else [])


@pytest.mark.parametrize("text", ["7x7cross:OOPPP", "3x1:PPX", "0x0cross:"])
def test_a_game_id_must_be_whole(text):
    with pytest.raises(InvalidBoard, match="letters after its colon"):
        Peg().parse(text)


@pytest.mark.parametrize(
    "board", ["-1 1 3 4 2 5 7 8 6", "-13425786", "- 1 3/4 2 5/7 8 6", "-ACDBEGHF"]
)
def test_an_argument_may_begin_with_a_dash(board):
    assert call("solve", "slide", board, "--json").objects[0]["board"] == "0 1 3/4 2 5/7 8 6"
    assert call("check", "slide", board, "-1").out.startswith("unfinished")


@pytest.mark.parametrize("option", ["--jsno", "-j", "--gaol=first"])
def test_a_mistyped_option_is_still_called_one(option):
    assert "No such option" in call("solve", "slide", EASY, option).err


@pytest.mark.parametrize(
    "text",
    [
        "int[] start = new int[]{1, 0, 3, 4, 2, 5, 7, 8, 6};",
        "int[][] start = new int[][] {\n  {1, 0, 3},\n  {4, 2, 5},\n  {7, 8, 6}\n};",
        "var start = new int[3,3] { {1, 0, 3}, {4, 2, 5}, {7, 8, 6} };",
        "let start = vec![1, 0, 3, 4, 2, 5, 7, 8, 6];",
        "val start = intArrayOf(1, 0, 3, 4, 2, 5, 7, 8, 6)",
        "   C1 C2 C3\nR1  1  0  3\nR2  4  2  5\nR3  7  8  6\n",
        "\tC1\tC2\tC3\nR1\t1\t0\t3\nR2\t4\t2\t5\nR3\t7\t8\t6\n",
        "Row 1: 1 0 3\nRow 2: 4 2 5\nRow 3: 7 8 6",
    ],
)
def test_declarations_and_labelled_axes(text):
    assert [single(text)] == read(text) == ["1 0 3/4 2 5/7 8 6"]


def test_a_labelled_4x4_is_no_table():
    rows = ["R1 1 2 3 4", "R2 5 6 7 8", "R3 9 10 11 12", "R4 13 14 0 15"]
    text = "\n".join(["   C1 C2 C3 C4", *rows])
    assert read(text) == ["1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"]


@pytest.mark.parametrize("goal", ["123456780", "123/456/780"])
def test_a_board_that_lacks_a_tile_of_its_goal_is_told_which(goal):
    with pytest.raises(InvalidBoard, match=r"8 tiles but the goal has 9: tile 6 is missing$"):
        single("1 0 3 4 2 5 7 8", Slide(goal=goal))


def test_french_is_the_european_board():
    assert single("french:c1", Peg()) == single("european:c1", Peg())


def test_a_grid_under_its_size_is_parsed_once(monkeypatch):
    texts, parse = [], Slide.parse
    monkeypatch.setattr(Slide, "parse", lambda self, text: texts.append(text) or parse(self, text))
    assert single("3\n1 0 3\n4 2 5\n7 8 6") == "1 0 3/4 2 5/7 8 6"
    assert len(texts) == 1
