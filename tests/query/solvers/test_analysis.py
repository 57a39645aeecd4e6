"""Hints and grades."""

import pytest
import reference
from helpers import EASY, GOAL, HARD, SQUARE_2, SQUARE_7, UNSOLVABLE, call
from hypothesis import given
from hypothesis import strategies as st

SMALL_GOAL = "1 2 3/4 5 0"
PEGS = "-oo-o"  # b1-d1 wins; c1-a1 leaves two


@given(st.permutations(range(9)))
def test_slide_hints_equal_the_reference(db, tiles):
    distances = reference.slide_distances(GOAL)
    after = {move: reference.slide(tuple(tiles), 3, move) for move in "UDLR"}
    expected = [(move, distances.get(board)) for move, board in after.items() if board]
    found = [(move, answer.distance) for move, answer in db.hint("slide", tiles)]
    assert found == sorted(expected, key=lambda option: option[1] or 0)


def test_square_hints_cross_the_edge_of_the_table(db):
    options = db.hint("square", SQUARE_7)
    assert sorted(move for move, _ in options) == sorted(reference.SQUARE_MOVES)
    distances = [answer.distance for _, answer in options]
    assert (distances, distances[0], distances[-1]) == (sorted(distances), 6, 8)
    for move, answer in options:
        played = reference.cycle(reference.read_tiles(SQUARE_7)[0], move)
        assert reference.read_tiles(answer.board)[0] == played
        assert reference.replays(answer.to_dict())


def test_peg_hints_say_which_jumps_still_win(db):
    assert call("hint", "peg", PEGS).lines == [
        "2 jumps to 1 peg, optimal",
        "* b1-d1  then 1 jump to 1 peg, optimal",
        "  c1-a1  then 0 jumps to 2 pegs, optimal",
    ]
    [answer] = call("hint", "peg", PEGS, "--finish", "c1", "--json").objects
    assert [(o["move"], o["status"]) for o in answer["options"]] == [
        ("b1-d1", "optimal"),
        ("c1-a1", "unsolvable"),
    ]
    assert db.hint("peg", "o.o") == []


@pytest.mark.parametrize(
    ("puzzle", "board", "moves", "fields", "reason"),
    [
        ("slide", EASY, "drd", ("optimal", 3, 3, None), "3 moves"),
        ("slide", EASY, "['Down', 'Right', 'Down']", ("optimal", 3, 3, None), ""),
        ("slide", GOAL, "", ("optimal", 0, 0, None), ""),
        ("slide", EASY, "D,L,R,R,D", ("longer", 5, 3, 2), "2 more"),
        ("slide", EASY, "DRDUD", ("longer", 5, 3, 4), "2 more"),
        ("slide", EASY, "DR", ("unfinished", 2, 3, None), "not reached"),
        ("slide", UNSOLVABLE, "U", ("unfinished", 1, None, None), "unsolvable"),
        ("slide", EASY, "DRR", ("illegal", 3, 3, 3), "right edge"),
        ("slide", EASY, "D ? D", ("illegal", 3, 3, 2), "'?' is not"),
        ("slide", EASY, "ULU", ("illegal", 3, 3, 1), "--notation tile"),
        ("slide", EASY, "2 5 6", ("illegal", 3, 3, 1), "--notation number"),
        ("square", SQUARE_2, "c3+3r2+2", ("optimal", 2, 2, None), ""),
        ("square", SQUARE_2, "2\r\n2 3 3\r\n1 2 2\r\n", ("optimal", 2, 2, None), ""),
        ("square", SQUARE_2, "3\n2 3 3\n1 2 1\n1 2 1", ("longer", 3, 2, 2), "1 more"),
        ("square", SQUARE_2, "2\n2 3 3\n1 2 4", ("illegal", 2, 2, 2), "'1 2 4'"),
        ("square", SQUARE_2, "2\n2 3 3\n1 2", ("illegal", 2, 2, 2), "'1 2'"),
        ("square", SQUARE_2, "1\n2 3 3\n1 2 2", ("illegal", 0, 2, None), "first line says"),
        ("square", SQUARE_2, "0\n", ("unfinished", 0, 2, None), ""),
        ("peg", PEGS, "B1-D1, E1-C1", ("optimal", 2, 2, None), "1 peg"),
        ("peg", "oo.o.", "a1-c1-e1", ("optimal", 2, 2, None), ""),
        ("peg", PEGS, "b1d1e1c1", ("optimal", 2, 2, None), ""),
        ("peg", PEGS, "c1-a1", ("unfinished", 1, 2, 1), "2 pegs"),
        ("peg", PEGS, "b1-d1", ("unfinished", 1, 2, None), ""),
        ("peg", PEGS, "e1-c1", ("illegal", 1, 2, 1), "no peg in d1"),
        ("peg", PEGS, "a1-c1", ("illegal", 1, 2, 1), "no peg in a1"),
        ("peg", "ooo", "a1-c1", ("illegal", 1, 0, 1), "not empty"),
        ("peg", ".o/o.", "b1-a2", ("illegal", 1, 0, 1), "straight line"),
        ("peg", PEGS, "b1-b3", ("illegal", 1, 2, 1), "no hole b3"),
    ],
)
def test_verdicts(puzzle, board, moves, fields, reason):
    result = call("check", puzzle, board, "--json", stdin=moves)
    [verdict] = result.objects
    assert tuple(verdict.values())[:4] == fields
    assert reason in verdict["reason"]
    assert result.code == (0 if fields[0] == "optimal" else 4)


def test_a_legal_list_in_the_other_notation_is_pointed_out(db):
    verdict = db.check("slide", "123405786", "LU")
    assert verdict.verdict == "unfinished"
    assert "notation='tile'" in verdict.reason


@given(st.randoms(use_true_random=False), st.text("UDLR", max_size=8))
def test_grades_equal_the_reference(db, rng, detour):
    distances = reference.slide_distances(SMALL_GOAL)
    start = tiles = rng.choice(list(distances))
    moves, wasted = [], None
    while detour or distances[tiles]:
        move, detour = (
            detour[:1] or rng.choice(reference.slide_best_moves(tiles, SMALL_GOAL)),
            detour[1:],
        )
        if after := reference.slide(tiles, 3, move):
            moves.append(move)
            wasted = wasted or (len(moves) if distances[after] > distances[tiles] else None)
            tiles = after
    verdict = db.check("slide", start, moves, size="2x3")
    assert (verdict.verdict, verdict.first_bad_move) == ("longer" if wasted else "optimal", wasted)


@given(st.sampled_from([("slide", HARD), ("square", SQUARE_2), ("peg", "triangle:a1")]), st.text())
def test_any_text_gets_a_verdict(db, question, text):
    assert db.check(*question, text).verdict in ("illegal", "unfinished", "unreadable")


def test_a_line_that_cannot_be_judged_in_time_is_unproven(db):
    line = db.solve("peg", "diamond:e1", memory="2M").moves
    limit = ("--memory", "2M")
    assert call("check", "peg", "diamond:e1", " ".join(line), *limit).code == 3
    assert db.check("peg", "diamond:e1", line[:5], memory="2M").verdict == "unfinished"


def test_best_moves_beyond_the_tables():
    assert call("batch", "peg", "--best-moves", stdin=PEGS).lines == ["1 2\tb1-d1"]
    board = "1 2 3 4/5 6 0 7/9 10 11 8"
    assert call("batch", "slide", "--best-moves", stdin=board).lines == ["2\tR"]
