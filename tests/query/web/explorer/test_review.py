"""A pasted solve, stepped through from mistake to mistake."""

import re

import pytest
from helpers import EASY
from playwright.sync_api import expect
from serving import ENDLESS

pytestmark = pytest.mark.browser


def test_a_solve_in_another_notation_is_stepped_through(explorer):
    explorer.open("slide", "1 2 3/4 5 0")
    explorer.press("Review")
    explorer.submit(board=EASY, moves="2 4 4 5 3 3 6")
    explorer.has_played("2", "4+2", "4", "5", "3+2", "3", "6")
    expect(explorer.menu("Notation")).to_have_value("number")
    expect(explorer["#waste"]).to_have_text("at 0 of 7 played · 4 wasted")
    explorer.press("Next mistake")
    expect(explorer["#mistake"]).to_have_text(
        "Move 2, tile 4 right, wastes 2 moves. Best here: tile 5 left."
    )
    explorer.press("Next mistake")
    explorer.shows("1 2 3/4 5 0/7 8 6", "1")
    explorer.page.reload()
    explorer.has_played("2", "4+2", "4", "5", "3+2", "3", "6")
    explorer.press("Earlier mistake")
    explorer.shows("1 2 3/4 0 5/7 8 6", "2")


def test_a_solve_is_kept_as_far_as_it_is_legal(explorer):
    explorer.open("slide", EASY)
    explorer.press("Review")
    explorer.submit(moves="hello there")
    expect(explorer["#dialog-status"]).to_have_class("error")
    explorer.submit(moves="U U U")
    explorer.has_played("U", "U+2")
    expect(explorer["#trouble"]).to_contain_text("cut short after 2 legal moves: the blank is at")


@pytest.mark.parametrize(
    ("puzzle", "board", "moves", "notation", "chips"),
    [
        ("peg", ".oo.o", "(0,2)->(0,0)", "coordinates", ["(0,2)->(0,0)+1 peg"]),
        ("square", "1 2 3/4 5 6/8 9 7", "R3", "letters1", ["R3"]),
    ],
)
def test_a_review_names_the_notation(explorer, puzzle, board, moves, notation, chips):
    explorer.open(puzzle, board)
    explorer.press("Review")
    explorer.submit(moves=moves)
    explorer.has_played(*chips)
    expect(explorer.menu("Notation")).to_have_value(notation)


def test_a_board_too_large_to_prove_shows_what_a_shorter_line_replaces(explorer):
    hurry = re.compile("/api/(hint|check)/")
    explorer.page.route(hurry, lambda sent: sent.fallback(url=f"{sent.request.url}&time_limit=1"))
    explorer.open("slide", ENDLESS, moves="U,L,R,U")
    expect(explorer["#trail .detour"]).to_have_count(2)
    explorer.press("Earlier mistake")
    expect(explorer["#mistake"]).to_contain_text("waste 2 moves: they change nothing")


SOLVE = ("U", "R+2", "L", "L", "U")


@pytest.mark.parametrize("way", ["step", "key", "list"])
def test_a_try_is_a_side_line_with_a_way_back(explorer, way):
    explorer.open("slide", EASY)
    explorer.review("U R L L U")
    explorer.has_played(*SOLVE)
    explorer.press("Next mistake")
    explorer.settles()
    expect(explorer["#leave-branch"]).to_be_hidden()
    if way == "key":
        explorer.keys("ArrowLeft")
    else:
        explorer["#step" if way == "step" else "#moves .best"].click()
    explorer.has_played("U", "L")
    explorer.page.reload()
    explorer.press("Back to the solve")
    explorer.has_played(*SOLVE)
    explorer.draws("1 2 3/4 0 5/7 8 6")
    expect(explorer["#leave-branch"]).to_be_hidden()


def test_a_side_line_is_kept_and_the_move_of_the_solve_rejoins_it(explorer):
    explorer.open("slide", EASY, moves="D,L,R,R,D", at=1)
    explorer.keys("ArrowLeft", "ArrowUp", "Control+z", "Control+z", "ArrowRight")
    explorer.has_played(*SOLVE)
    explorer.keys("Control+z", "ArrowLeft")
    explorer.has_played("U", "L", "U")


@pytest.mark.parametrize(
    ("notation", "end"), [("tile", "1 2 3/4 5 0/7 8 6"), ("blank", "1 2 3/0 4 5/7 8 6")]
)
def test_a_list_that_two_notations_read_is_read_in_that_of_the_menu(explorer, notation, end):
    explorer.open("slide", "1 2 3/4 0 5/7 8 6")
    explorer.choose("Notation", notation)
    explorer.review("L")
    expect(explorer["dialog"]).to_be_hidden()
    explorer.press("Redo")
    explorer.draws(end)
    expect(explorer.menu("Notation")).to_have_value(notation)


def test_a_solve_that_only_another_notation_finishes_is_read_in_that_and_says_so(explorer):
    explorer.open("slide", EASY)
    explorer.review("D R D")
    explorer.has_played("D", "R", "D")
    expect(explorer["#trouble"]).to_contain_text('Read as "Gap\'s way"')


def test_a_mistake_has_one_number_and_a_finished_review_is_no_warning(explorer):
    explorer.open("slide", "1 2 3/4 5 6/0 7 8", metric="multi")
    explorer.review("L L D U")  # the third move as written, and the second of the metric
    explorer.has_played("L2", "D+2", "U")
    explorer.press("Next mistake")
    expect(explorer["#mistake"]).to_contain_text("Move 2, tile 6 down, wastes 2 moves")
    expect(explorer["#trail .wasted"]).to_have_accessible_name("Move 2, D, wastes 2 moves")
    expect(explorer["#banner"]).to_be_hidden()


def test_an_unreadable_solve_stays_in_the_dialog_with_its_reason(explorer):
    verdict = {"verdict": "unreadable", "reason": "two lists", "steps": [], "notation": "blank"}
    explorer.open("slide", EASY)
    explorer.page.route(re.compile("/api/check/"), lambda route: route.fulfill(json=verdict))
    explorer.review("U L U or U R U")
    expect(explorer["#dialog-status"]).to_have_text("Two lists.")


def test_a_large_review_has_one_total_and_marks_the_moves_that_it_did_not_judge(explorer):
    """The review is made to prove nothing, and to hold a best line and one stretch."""

    def unproven(route):
        review = route.fetch().json()
        review["steps"] = [step | {"proven": False} for step in review["steps"]]
        route.fulfill(json=review | {"stretches": [{"first": 2, "last": 3, "shorter": []}]})

    explorer.page.route(re.compile("/api/(solve|hint)/"), lambda route: None)
    explorer.page.route(re.compile("/api/check/"), unproven)
    explorer.open("slide", EASY)
    explorer.review("U R L L D U U")
    expect(explorer["#waste"]).to_have_text("at 0 of 7 played · at least 4 wasted · 7 not judged")
    expect(explorer["#trail .unjudged"]).to_have_text([f"{move}?" for move in "URLLDUU"])
    expect(explorer["#banner"]).to_be_hidden()
