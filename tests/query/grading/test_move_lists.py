"""Move lists as people write them, in every notation."""

import pytest
import reference
from helpers import EASY, SQUARE_2, UNSOLVABLE, call
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.data.registry import PUZZLES, make_rules, rules_class
from puzzlebase.query import InvalidInput
from puzzlebase.query.grading.move_lists import find_span, move_text, play

SQUARE_GOAL = reference.write_tiles(range(1, 17), 4)


@pytest.mark.parametrize(
    "moves",
    [
        "D R D.",
        "D R D!",
        "down, right, down.",
        "\u2193\u2192\u2193",
        "\u2b07\ufe0f \u27a1\ufe0f \u2b07\ufe0f",
        "\u2193 -> \u2192 -> \u2193",
        "D \u2192 R \u2192 D",
        "Down\u2192Right\u2192Down",
        "D > R > D",
        "D => R --> D",
        "D-R-D",
        "D1R1D1",
        '["D", "R", "D"].',
        "(\u2018down\u2019, \u2018right\u2019, \u2018down\u2019)",
        '"D R D."',
        "1. D\n2. R\n3. D",
        "1) down 2) right 3) down",
        "Step 1: Down.\r\nStep 2: Right.\r\nStep 3: Down.",
        "- D\n- R\n- D",
        "* down\n* right\n* down",
        "\u2022 D\n\u2022 R\n\u2022 D",
        "```\nD R D\n```",
        "```text\n1. D\n2. R\n3. D\n```\n",
        "```DRD```",
        "```DRD\n```",
        "```D\nR\nD\n```",
        "`D R D`",
        "**Answer:** D, R, D.",
    ],
)
def test_decoration_is_no_part_of_a_list(db, moves):
    assert db.check("slide", EASY, moves).verdict == "optimal"


@pytest.mark.parametrize(
    "moves",
    [
        "2 5 6.",
        "1. 2.\n2. 5.\n3. 6.",
        "1. 2\n2. 5\n3. 6",
        "(2) (5) (6)",
        "2 \u2192 5 \u2192 6",
        "[2, 5, 6]",
        "2-5-6",
    ],
)
def test_tile_numbers_are_told_from_numbering(db, moves):
    assert db.check("slide", EASY, moves, notation="number").verdict == "optimal"


def test_numbers_that_only_look_like_numbering(db):
    assert db.apply("slide", "1 2/0 3", "1.", notation="number") == "0 2/1 3"
    assert db.apply("slide", "1 2/0 3", "(1) (2) (3)", notation="number") == "2 3/1 0"
    assert db.check("slide", EASY, "1. D\n3. R\n4. D").verdict == "illegal"


@pytest.mark.parametrize(
    "reply",
    ["unsolvable", "Impossible.", "No  solution!", "-1", -1, [-1], '```\n"UNSOLVABLE"\n```'],
)
def test_a_reply_of_unsolvable(db, reply):
    assert db.check("slide", UNSOLVABLE, reply).verdict == "optimal"
    assert db.check("peg", "oo.", reply, finish="a1").verdict == "optimal"
    for puzzle, board in (
        ("slide", EASY),
        ("slide", "12/30"),
        ("square", SQUARE_2),
        ("peg", "o.o"),
    ):
        assert db.check(puzzle, board, reply).verdict == "unfinished"


@pytest.mark.parametrize(
    ("notation", "moves", "same"),
    [
        ("shift", "R2-1 c3+2", "R2+3 C3+2"),
        ("shift", "R2\u22121 \u2192 C3+2.", "R2+3 C3+2"),
        ("sign", "2U 2U' 2U2 3L 3L' U 4L2'", "R2+1 R2+3 R2+2 C3+1 C3+3 R1+1 C4+2"),
        ("sign", "2U\u2019 3L\u2032", "R2+3 C3+3"),
        ("sign", str(["2U", "3L'", "1U"]), "R2+1 C3+3 R1+1"),
        ("sign", "'2U' 3L'", "R2+3 C3+1"),
        ("sign", "'2U' '3L'", "R2+1 C3+1"),
        ("sign", "2U3L'", "R2+1 C3+3"),
        ("direction", "R1 L; C2 U, r3 right c4 D", "R1+3 C2+3 R3+1 C4+1"),
        ("direction", "R1 R R1 R", "R1+2"),
        ("letters", "R0 L1 D2 U3", "R1+1 R2+3 C3+1 C4+3"),
        ("letters", '["R0", "R0", "R0", "R0", "D2"]', "C3+1"),
    ],
)
def test_the_squares_notations(db, notation, moves, same):
    expected = reference.play_square(reference.SOLVED_SQUARE, same.split())
    found = db.apply("square", "goal", moves, notation=notation)
    assert found == reference.write_tiles(expected, 4)


@pytest.mark.parametrize(
    ("notation", "moves"),
    [
        ("number", "4-1 6-4"),
        ("number", "4 to 1, 6 to 4."),
        ("number", "1. 4 to 1\n2. 6 to 4"),
        ("number", "4 \u2192 1, 6 -> 4"),
        ("number", "4-1 \u2192 6-4"),
        ("number", "4 - 1; 6 - 4"),
        ("number", "[4 1]\n[6 4]"),
        ("number", "[(4, 2, 1), (6, 5, 4)]"),
        ("number", "4 over 2 to 1, 6 to 4 taking 5"),
        ("number0", "3-0 5-3"),
        ("coordinates", "(2,0) to (0,0) taking (1,0), (2,2) over (2,1) to (2,0)"),
        ("hole", "a3-a2-a1 c3-a3xb3"),
        ("hole", "a3 to a1, c3 to a3"),
        ("hole", "a3-a1 -> c3-a3"),
        ("hole", "- A3\u2192A1\n- C3\u2192A3"),
    ],
)
def test_the_pegs_notations(db, notation, moves):
    found = db.apply("peg", "triangle:1", moves, notation=notation)
    assert found == "triangular:o/.o/o../oooo/ooooo"


def test_a_jump_must_take_the_peg_that_it_names(db):
    found = db.check("peg", "oo.o.", "a1 to c1 taking d1")
    assert found.reason == "move 1 is illegal: the jump takes b1, not d1"


def test_a_row_has_no_direction_up(db):
    assert "a row goes L or R" in db.check("square", SQUARE_2, "R1 U", notation="direction").reason


def test_a_hole_may_be_given_by_its_number(db):
    assert db.solve("peg", "triangle:5", finish=13) == db.solve("peg", "triangle:b3", finish="c5")
    with pytest.raises(InvalidInput, match="no hole"):
        db.solve("peg", "triangle:16")


@pytest.mark.parametrize(
    ("puzzle", "board", "moves", "notation"),
    [
        ("square", SQUARE_2, "3L' 2U2", "sign"),
        ("square", SQUARE_2, "U2 R1 R1", "letters"),
        ("peg", "oo.", "1-3", "number"),
    ],
)
def test_a_list_that_works_in_another_notation_says_so(puzzle, board, moves, notation):
    assert f"--notation {notation}" in call("check", puzzle, board, moves).out
    assert f"--notation {notation}" in call("apply", puzzle, board, moves).err


STARTS = {
    "slide": ["1 2 3 4/5 6 7 8/9 10 11 0"],
    "square": [SQUARE_GOAL, "1 2 3 4 5/6 7 8 9 10", reference.write_tiles(range(1, 25), 2)],
    "peg": ["english:d4", "triangle:1"],
}


@given(
    st.sampled_from(PUZZLES),
    st.sampled_from(["single", "multi"]),
    st.randoms(use_true_random=False),
)
def test_what_is_written_reads_back(name, metric, rng):
    notation = rng.choice(list(rules_class(name).notations))
    puzzle = make_rules(name, {"metric": metric, "notation": notation})
    start = board = puzzle.parse(rng.choice(STARTS[name]))
    line = []
    while len(line) < 8 and (moves := puzzle.moves(board)):
        line.append(rng.choice(moves))
        board = puzzle.apply(board, line[-1])
    names = puzzle.write_line(start, line)
    for written in (
        names,
        str(list(names)),
        "\n".join(f"{n}. {m}" for n, m in enumerate(names, 1)),
    ):
        played = play(puzzle, start, find_span(puzzle, start, move_text(written)))
        assert (played.fault, played.end) == (None, board)
        assert notation in ("letters", "letters1", "direction") or played.moves == line


@pytest.mark.parametrize(
    "filler", ["1", " ", "-", "'a ", "\n", "1. ", "`", "a1-", "1-", ".", "U", "=", "1 "]
)
@pytest.mark.parametrize("repeats", [500, pytest.param(40_000, marks=pytest.mark.slow)])
def test_long_replies_are_read(filler, repeats):
    """A pattern that backtracked would not come back from these."""
    for name in PUZZLES:
        for notation in rules_class(name).notations:
            puzzle = make_rules(name, {"notation": notation})
            board = puzzle.parse(STARTS[name][0])
            assert play(puzzle, board, find_span(puzzle, board, f"{filler * repeats}?")).fault
