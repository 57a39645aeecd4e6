"""The last answer counts, a rival makes a reply unreadable, and nothing in it is dropped.

The cases of `replies-prose.jsonl` are model-written and model-labelled.
"""

import json
import random

import pytest
from helpers import CASES, EASY, UNSOLVABLE, call

from puzzlebase.query import InvalidInput
from puzzlebase.query.grading.move_lists import REPLY_LIMIT


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


PROSE = cases("replies-prose.jsonl")
EVERY_CASE = PROSE + cases("replies.jsonl") + cases("replies-rivals.jsonl")
#: For each puzzle and board, an optimal list in some notations.
RIGHT_LISTS = [
    ("slide", EASY, ["D", "R", "D"]),
    ("slide", EASY, ["down", "right", "down"]),
    ("slide", EASY, ["2", "5", "6"]),
    ("square", "231/564/789", ["R1+1", "R2+1"]),
    ("square", "231/564/789", ["R1 R", "R2 R"]),
    ("square", "231/564/789", ["R0", "R1"]),
    ("peg", "oo.o.", ["a1-c1", "c1-e1"]),
    ("peg", "oo.o.", ["1-3", "3-5"]),
    ("peg", "oo.o.", ["(0,0)->(0,2)", "(0,2)->(0,4)"]),
]
#: No notation solves a case's board with one of these, nor with it after a part of a solution.
WRONG_LISTS = {
    "slide": ["U D U D", "left, left, left", "LLLU"],
    "square": ["C1+1 C1+1 C2+1", "C1 U; C2 U; C1 U"],
    "peg": ["a1-a3 a1-a3", "1-9, 9-2"],
}
FRAMES = ["{}", "Answer: {}", "So the moves are {}.", "\\boxed{{{}}}", "<answer>{}</answer>"]
STRAY_SIGNS = "'*~^?!+%#@$&_\\`-=:\u2032\u2212\u00d7\u00ac\u00b2"


@pytest.mark.parametrize("case", PROSE, ids=range(len(PROSE)))
def test_only_a_right_answer_is_optimal(db, case):
    found = db.check(case["puzzle"], case["board"], case["reply"], notation="auto")
    assert (found.verdict == "optimal") == case["is_optimal"], found


def test_any_reply_and_then_a_wrong_list_is_never_optimal(db):
    rng = random.Random(1)
    for case in EVERY_CASE * 3:
        wrong = rng.choice(FRAMES).format(rng.choice(WRONG_LISTS[case["puzzle"]]))
        reply = case["reply"] + rng.choice(["\n", "\n\n", " ", ". ", "\nWait. "]) + wrong
        found = db.check(case["puzzle"], case["board"], reply, notation="auto")
        assert found.verdict != "optimal", reply


@pytest.mark.parametrize(("puzzle", "board", "moves"), RIGHT_LISTS)
def test_a_stray_sign_inside_a_right_list_is_never_optimal(db, puzzle, board, moves):
    rng = random.Random(2)
    for _ in range(150):
        frame, right = rng.choice(FRAMES), rng.choice([" ", ", "]).join(moves)
        assert db.check(puzzle, board, frame.format(right), notation="auto").verdict == "optimal"
        place, sign = rng.randrange(1, len(right)), rng.choice(STRAY_SIGNS)
        written = right[:place] + sign + right[place:]
        is_longer_arrow = "-->" in written.replace("\u2212", "-").replace("=", "-")
        is_latex_space = "boxed" in frame and ("\\ " in written or "\\," in written)
        if not (is_longer_arrow or is_latex_space):
            found = db.check(puzzle, board, frame.format(written), notation="auto")
            assert found.verdict != "optimal", frame.format(written)


@pytest.mark.parametrize(
    ("reply", "read_as"),
    [
        ("Go down, then right.", ("D", "R")),
        ("Moves: down, up, up, left twice, X", ("D", "U", "U", "L2", "X")),
        ("103425786 123405786", ("D",)),
        ("DRD or DDR", None),
        ("unsolvable", None),
        ("", None),
    ],
)
def test_read_as_has_the_moves_that_were_graded(db, reply, read_as):
    assert db.check("slide", EASY, reply).read_as == read_as


def test_an_unreadable_reply_says_why():
    said = call("check", "slide", EASY, "DRD or DDR")
    assert said.code == 4
    assert said.out.startswith("unreadable: the reply has several answers, 'DRD' and 'DDR'")
    assert "'*3'" in call("apply", "slide", EASY, "(D R D)*3").err


def test_auto_takes_the_reading_that_stays_legal_longest(db):
    found = db.check("slide", EASY, "U L L", notation="auto")
    assert (found.verdict, found.notation, found.first_bad_move) == ("illegal", "tile", 3)


@pytest.mark.parametrize(
    ("pattern", "reply", "verdict"),
    [
        (r"#### (.*)", "#### DDR\n#### DRD\nor LLL", "optimal"),
        (r"[UDLR]{3}", "DRD, DDR", "unfinished"),
        (r"#### (.*)", "DRD", "unreadable"),
        (r"#### (.*)", "#### DRD or DDR", "unreadable"),
        (r"a(b)?", "a", "unreadable"),
        ("\u7b54\uff1a(.*)", "\u7b54\uff1aDRD", "optimal"),
    ],
)
def test_a_pattern_picks_its_last_match(db, pattern, reply, verdict):
    assert db.check("slide", EASY, reply, answer_pattern=pattern).verdict == verdict
    assert db.review("slide", EASY, reply, answer_pattern=pattern).verdict == verdict
    assert call("check", "slide", EASY, reply, "--answer-pattern", pattern).out.startswith(verdict)


@pytest.mark.parametrize("pattern", ["(", "", "a{99999999999999999999}", b"a", 3])
def test_a_bad_pattern_is_refused(db, pattern):
    with pytest.raises(InvalidInput, match=r"answer_pattern.*regular expression"):
        db.check("slide", EASY, "DRD", answer_pattern=pattern)


@pytest.mark.parametrize(
    ("start", "end", "verdict"),
    [
        ("", "Moves: D R D", "optimal"),
        ("Answer: L R\n", "Moves: D R D", "unreadable"),
        ("Answer: L R\n", "Answer: D R D", "optimal"),
        ("Moves: D R D\n", "", "optimal"),
    ],
)
def test_the_rule_holds_across_a_long_reply(db, start, end, verdict):
    thought = "Let me look at this board again.\n1 2 3\n4 0 5\n7 8 6\n" * 500
    assert db.check("slide", EASY, start + thought + end).verdict == verdict


def test_a_long_list_is_read_whole(db):
    reply = "Moves: " + "left, right, " * 2000 + "down, right, down"
    assert db.check("slide", EASY, reply).length == 4003


def test_the_command_and_the_library_share_a_limit(db):
    longest = "unsolvable".rjust(REPLY_LIMIT)
    assert db.check("slide", UNSOLVABLE, longest).verdict == "optimal"
    for ask in (db.check, db.review, db.apply):
        with pytest.raises(InvalidInput, match="over 1 MB"):
            ask("slide", UNSOLVABLE, longest + " ")
    refused = call("check", "slide", UNSOLVABLE, stdin="word\n" * (REPLY_LIMIT // 4))
    assert refused.code == 2 and "the reply is over 1 MB" in refused.err
