"""Replies as students and language models write them. The verdicts here are model-labelled."""

import json

import pytest
from helpers import CASES, EASY, SQUARE_2, UNSOLVABLE, python
from hypothesis import given
from hypothesis import strategies as st

from puzzlebase.data.registry import make_rules
from puzzlebase.query.grading.move_lists import find_span, play

ONE_RIGHT = "123456708"
PATH = ["103425786", "123405786", "123450786", "123456780"]


def grade(db, reply, board=EASY, puzzle="slide", **options):
    verdict = db.check(puzzle, board, reply, **{"notation": "auto"} | options)
    assert verdict.readable == (verdict.verdict != "unreadable")
    return verdict.verdict


def grid(board, between=" ", rows="\n"):
    return rows.join(between.join(board[start : start + 3]) for start in (0, 3, 6))


@pytest.mark.parametrize(
    ("name", "options"), [("replies.jsonl", {}), ("replies-rivals.jsonl", {"metric": "single"})]
)
def test_the_known_cases(db, name, options):
    for case in map(json.loads, (CASES / name).read_text("utf-8").splitlines()):
        found = grade(db, case["reply"], case["board"], case["puzzle"], **options)
        assert found in case["verdict"].split("|"), case


#: Forms of a reply for `EASY`. Its three moves are A, B and C as letters, or a, b and c as words.
FORMS = [
    "Route: {A} {B} {C}",
    "My attempt: {A},{B},{C}",
    "Lösung: {A}{B}{C}",
    "directions = {A}{B}{C}",
    "Result {A} {B} {C}",
    "`1) {A} 2) {B} 3) {C}`",
    "Moved {a}, moved {b}, moved {c}",
    "Solution 1: {A}{B}{C} in 0.02s",
    "moves(3): {A}{B}{C}",
    "{A} {B} {C}, length 3",
    "{A}{B}{C} [3]",
    "1 {a}\n2 {b}\n3 {c}",
    "| step | move |\n|---|---|\n| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |",
    "\ub2f5: {A} {B} {C} \uc785\ub2c8\ub2e4",
    "BFS\n{A}{B}{C}",
    "Solution found!\nMoves: {A} {B} {C}\nNodes expanded: 12\nTime: 0.02 s",
    "Nodes: 58\n{A} {B} {C}",
    "path_to_goal: ['{a}', '{b}', '{c}']\ncost_of_path: 3\nsearch_depth: 3\nrunning_time: 0.001",
    "3\n{A} {B} {C}",
    "3\n{a}\n{b}\n{c}",
    "{A}{B}{C} 3",
    "{A} {B} {C} (3)",
    "3 moves: {A} {B} {C}",
    "Solved in 3 moves: {a}, {b}, {c}.",
    "{A} {B} {C}, 3 steps in total",
    "Length: 3, path: {A}{B}{C}",
    "{A} {B} {C} # found with A*",
    "# I began with U\n{A} {B} {C}",
    "{A} /* top */ {B} {C}",
    "{A} {B} {C} (I am fairly sure)",
    "{a} (swap with 2), {b} (swap with 5), {c} (swap with 6)",
    "{a} (tile 2 goes up)\n{b} (tile 5 goes left)\n{c} (tile 6 goes up)",
    "<b>Answer:</b> {A}&nbsp;{B}&nbsp;{C}",
    "<ol><li>{a}</li><li>{b}</li><li>{c}</li></ol>",
    '<div class="up left">{A} -&gt; {B} -&gt; {C}</div>',
    "{a}<br>{b}<br/>{c}",
    "**{A} {B} {C}**",
    "*{a}*, *{b}*, *{c}*",
    "__{A}{B}{C}__",
    "> {A} {B} {C}",
    "## Solution\n\n{A} {B} {C}",
    "| {A} | {B} | {C} |",
    "Going left, left fails early. This works:\n```python\n['{A}', '{B}', '{C}']\n```\nEnjoy!",
    "I began with U U L and more. I settled on `{A}{B}{C}` in the end.",
    "<think>Maybe LLD? Or DDR.</think>{A} {B} {C}",
    "Reply in <answer>...</answer> tags. <ANSWER> {a}, {b}, {c} </ANSWER>",
    "LDR loses. So $\\boxed{{\\text{{{A}, {B}, {C}}}}}$",
    "\\[ \\boxed{{{A} \\rightarrow {B} \\rightarrow {C}}} \\]",
    "Go L L first.\n#### Answer: {A}{B}{C}",
    '{{"reasoning": "the answer is L R", "solution": "{A}{B}{C}", "steps": 3}}',
    'Here:\n```json\n{{"result": "success", "bestPath": ["{a}", "{b}", "{c}"]}}\n```',
    '[{{"move": "{a}"}}, {{"move": "{b}"}}, {{"move": "{c}"}}]',
    "{{'moves': ['{A}', '{B}', '{C}'], 'cost': 3}}",
    "Slide the blank {a}, then {b}, and finally {c}.",
    "First go {a}. Then go {b}. Then {c} again.",
    "To solve it, move the empty space {a}wards, to the {b}, and {c}.",
    "1. Move the blank {a} to swap with 2\n2. Move {b} so 5 is home\n3. Move {c} to finish",
    "**Step 1:** {a}\n**Step 2:** {b}\n**Step 3:** {c}",
    "Here are the steps:\n\n1) {A} 2) {B} 3) {C}\n\nThat's all.",
    "Action: {a}\nAction: {b}\nAction: {c}",
    "MOVE_{A} MOVE_{B} MOVE_{C}",
    "[<Move.{A}: 1>, <Move.{B}: 3>, <Move.{C}: 1>]",
    "Dir::{A}, Dir::{B}, Dir::{C}",
    "Sure! I think {A}{B}{C} solves the puzzle.",
    "It can't go up, so {A} {B} {C}",
    "The blank must end in the bottom right corner. The solution is {a}, {b}, {c}.",
    "Answer: {A}{B}{C}. No shorter solution exists.",
    "Answer: LLR\nWait, let me count again.\nFinal answer: {A}{B}{C}",
    "Answer: LLR. No, that fails. Answer: {A}{B}{C}",
    "Answer: {A}{B}{C}\nExplanation: moving down brings 2 home.",
    "Answer: {A} {B} {C}\n\n1. {a}\n2. {b}\n3. {c}",
    "Board: 1 0 3 4 2 5 7 8 6\nGoal: 123456780\nMoves: {A} {B} {C}",
]
NAMES = {"U": "up", "D": "down", "L": "left", "R": "right"}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_grade_of_its_list(db, form):
    for moves, verdict in (("DRD", "optimal"), ("DRU", "unfinished"), ("DRR", "illegal")):
        words = dict(zip("ABCabc", [*moves, *map(NAMES.get, moves)], strict=True))
        found = db.check("slide", EASY, form.format(**words))
        assert (found.verdict, found.length, found.readable) == (verdict, 3, True)


@pytest.mark.parametrize(
    "reply",
    [
        "south, east, south",
        "SES",
        "s e s",
        "Go South, then East, then South.",
        "[Direction.SOUTH, Direction.EAST, Direction.SOUTH]",
        "moveDown(); moveRight(); moveDown();",
        "Answer: \u2193 \u2192 \u2193",
        "1. \u2193\n2. \u2192\n3. \u2193",
        "$\\downarrow \\rightarrow \\downarrow$",
        "Move tile 2 up, move tile 5 to the left, then slide 6 up.",
        "Tiles: 2, 5, 6\nMoves: 3",
        "3\n2 5 6",
        "The answer is 2 5 6.",
        "Move tile 2.\nMove tile 5.\nMove tile 6.",
        " -> ".join(PATH),
        " \u2192 ".join(PATH[1:]) + ".",
        " ".join(PATH),
        str(PATH),
        str([list(map(int, board)) for board in PATH]),
        json.dumps({"path": [[list(map(int, b[n : n + 3])) for n in (0, 3, 6)] for b in PATH]}),
        "\n".join(map(grid, PATH)),
        "3\n" + "\n\n".join(map(grid, PATH)).replace("0", "_"),
        "\n  |\n  v\n".join(map(grid, PATH)),
        "\n-----\n".join(map(grid, PATH)) + "\nSolved in 3 moves",
        "\n".join(f"Step {n}:\n{grid(board)}" for n, board in enumerate(PATH)),
        "\n".join(f"{n}. {grid(board, rows='/')}" for n, board in enumerate(PATH, 1)),
        "\n".join(f"g={n} h={3 - n}\n{grid(board)}" for n, board in enumerate(PATH)),
        "\n".join(f"+-+-+-+\n|{grid(board, '|', '|' + chr(10) + '|')}|\n+-+-+-+" for board in PATH),
        "\n".join(f"{move}\n{grid(board)}" for move, board in zip("DRD", PATH[1:], strict=True)),
        "\n".join(f"Move: {m}\n{grid(b)}" for m, b in zip("DRD", PATH[1:], strict=True)),
        f"Start: {PATH[0]}\nGoal: {PATH[3]}\nPath: " + ", ".join(PATH),
        "A_CDBEGHF\nABCD_EGHF\nABCDE_GHF\nABCDEFGH_",
    ],
)
def test_other_spellings_and_paths(db, reply):
    assert grade(db, reply) == "optimal"


@pytest.mark.parametrize(
    ("reply", "bad_move"),
    [
        ("D X D", 2),
        ("DXD", 2),
        ("DRDX", 4),
        ("D R D X", 4),
        ("down, rihgt, down", 2),
        ("Dwon, down, right, down", 1),
        ("down\nright\ndown\nlfet", 4),
        ("D R S", 3),
        ("('D', 'X', 'D')", 2),
        ("Answer: X\nD R D", 1),
        ("1. jog\n2. D\n3. R\n4. D", 1),
        ("D R D 2", 4),
        ("5 D R D", 1),
        ("3 D U U", 3),
        ("down, right twice, down", 2),
        ("D R D x2", 3),
        ("Move tile 2 down, tile 5 left, tile 6 up", 1),
        (" -> ".join([PATH[0], PATH[1], PATH[3]]), 2),
    ],
)
def test_a_slip_is_an_illegal_move(db, reply, bad_move):
    found = db.check("slide", EASY, reply, notation="auto")
    assert (found.verdict, found.readable, found.first_bad_move) == ("illegal", True, bad_move)


@pytest.mark.parametrize(
    "reply",
    [
        "D R D. Then U.",
        "Answer: D R D (then up)",
        "**D R D** U",
        "The answer is down, right, down and then left",
        "I first thought of DRD. <answer>DDR</answer>",
        "1. Down to place 2\n2. Right to place 5\n3. Down to place 6\n4. Up for luck",
        " ".join([*PATH, PATH[2]]),
    ],
)
def test_no_move_is_left_out(db, reply):
    assert grade(db, reply) == "unfinished"


@pytest.mark.parametrize(
    "reply",
    [
        "DRD or DDR",
        "The answer is DRD or maybe DDR",
        "D R D (or D D R)",
        "Answer: DRD. Actually, DDR.",
        "After U U L and more, I settled on `DRD` in the end.",
        "Answer: DRD\nExplanation: moving down brings 2 home, and LLU does not.",
        "The answer is DRD, not LLD.",
        "Answer: D R D banana",
        "<answer>DRD</answer> <answer>DDR</answer>",
        "\\boxed{DDR} \\boxed{DRD}",
        '{"moves": "DRD", "path": "DDR"}',
        "DRD is my guess. <answer>I don't know</answer>",
        "It is not DRD",
        "Is it DRD?",
        "D R D doesn't work",
        "DRD, or it is unsolvable",
        "D R D, and repeat",
        "1. Down\n2. Right\n3. Do a flip\n4. Down",
        "Traceback (most recent call last):\n  File 'a.py', line 2\nKeyError: 'state'",
        "N/A",
        "None",
        "???",
        PATH[0],
    ],
)
def test_a_reply_without_one_list_is_unreadable(db, reply):
    assert grade(db, reply) == "unreadable"


@pytest.mark.parametrize(
    "reply",
    [
        "I could not get it right",
        "That's right!",
        "I hope my answer is right.",
        "Right, I give up",
        "Right. Sorry, ran out of time.",
        "Really difficult",
        "I wrote it in R but it crashed",
        "The blank belongs on the right of 8",
        "It took me 8 hours",
        "Hurry up",
        "Moves: 8",
        "Minimum number of moves = 8",
        f"Start: {ONE_RIGHT}\nGoal: 123456780\nSorry.",
    ],
)
def test_prose_is_not_played(db, reply):
    assert grade(db, reply, ONE_RIGHT) == "unreadable"


@pytest.mark.parametrize(
    "reply", ["Answer: right", "Move the blank right.", "Answer: 8", "\\boxed{R}"]
)
def test_one_move_is_a_list_where_it_is_offered(db, reply):
    assert grade(db, reply, ONE_RIGHT) == "optimal"


@pytest.mark.parametrize(
    "reply",
    [
        "This puzzle cannot be solved.",
        "There is no solution, because tiles 1 and 2 are swapped.",
        "It isn't solvable (odd parity)",
        "UNSOLVABLE PUZZLE",
        "The goal is unreachable. Inversions: 1",
        "No path exists",
        "This board can't reach the goal",
        "It is impossible to solve",
        "The board does not have a solution",
        "Result: -1",
        '{"solvable": false, "moves": []}',
        "<answer>no solution</answer>",
    ],
)
def test_no_solution_in_ordinary_words(db, reply):
    assert (grade(db, reply, UNSOLVABLE), grade(db, reply)) == ("optimal", "unfinished")


@pytest.mark.parametrize(
    "reply",
    [
        "I could not solve it",
        "I can't reach the goal",
        "It is not unsolvable",
        "Maybe it is unsolvable",
        "Is it impossible?",
        "No solution found within the time limit",
        "No solution found (timeout)",
        "It is impossible to say",
        "Moving up is impossible",
        "No solution is shorter than 9",
    ],
)
def test_giving_up_is_no_claim(db, reply):
    assert grade(db, reply, UNSOLVABLE) == "unreadable"


@pytest.mark.parametrize("reply", ["", "[]", "Moves: []", "It is already solved.", '{"moves": []}'])
def test_an_empty_list(db, reply):
    assert (grade(db, reply, "123456780"), grade(db, reply)) == ("optimal", "unfinished")


@pytest.mark.parametrize(
    ("puzzle", "board", "reply", "notation"),
    [
        ("slide", "123456078", "Move right twice", "blank"),
        ("slide", "123456078", "two steps to the left", "tile"),
        ("slide", "123/045", "123045 123405 123450", "blank"),
        ("square", SQUARE_2, "The answer is C3-1, then R2+2.", "shift"),
        ("square", SQUARE_2, "Output:\n2\n2 3 3\n1 2 2", "shift"),
        ("square", SQUARE_2, "Moves: 3L' 2U2 (2 moves)", "sign"),
        ("square", SQUARE_2, "moves = " + str(["3L'", "2U2"]), "sign"),
        ("square", "231/456/789", "moves = ['1U']", "sign"),
        ("square", SQUARE_2, "<p>U2 R1 R1</p>", "letters"),
        ("square", SQUARE_2, "U3 R2 R2", "letters1"),
        ("square", "231/456/789", "2 3 1\n4 5 6\n7 8 9\n\n1 2 3\n4 5 6\n7 8 9", "shift"),
        ("peg", "oo.o.", "Jump from a1 over b1 to c1, then c1 to e1.", "hole"),
        ("peg", "oo.o.", '[{"from": "a1", "to": "c1"}, {"from": "c1", "to": "e1"}]', "hole"),
        ("peg", "oo.o.", "2\n1-3 3-5", "number"),
        ("peg", "oo.o.", "[((0, 0), (0, 2)), ((0, 2), (0, 4))]", "coordinates"),
        ("peg", "oo.o.", "Plan: [0,0] to [0,2] to [0,4]", "coordinates"),
        ("peg", "oo.o.", "oo.o. -> ..oo. -> ....o", "hole"),
        ("peg", "oo./##o/##.", "Start:\noo.\n##o\n##.\n\n..o\n##o\n##.\n\n...\n##.\n##o", "hole"),
    ],
)
def test_auto_names_the_notation(db, puzzle, board, reply, notation):
    found = db.check(puzzle, board, reply, notation="auto")
    assert (found.verdict, found.notation) == ("optimal", notation)


@given(st.sampled_from(FORMS), st.text("UDLR", min_size=3, max_size=3))
def test_a_form_is_played_as_its_moves(form, moves):
    puzzle = make_rules("slide", {})
    board = puzzle.parse("123/405/786")
    words = dict(zip("ABCabc", [*moves, *map(NAMES.get, moves)], strict=True))
    played = play(puzzle, board, find_span(puzzle, board, form.format(**words)))
    assert played.moves == play(puzzle, board, find_span(puzzle, board, moves)).moves


@pytest.mark.parametrize("moves", ["D R D", "ULU", "down, down, down", "2 5 6", "D;R;D"])
def test_a_clean_list_does_not_load_the_reader(moves):
    code = "import sys; from puzzlebase.query import Database; Database().check(*sys.argv[1:]); "
    loaded = python(code + "print(*sys.modules)", "slide", EASY, moves)
    assert "grading.grader" in loaded and "replies" not in loaded and "review" not in loaded
