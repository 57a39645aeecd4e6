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
    expect(explorer["#mistake"]).to_have_text("Move 2, 4, wastes 2 moves. Best here: 5.")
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
    explorer.submit(moves="D D D")
    explorer.has_played("D", "D+2")
    expect(explorer["#trouble"]).to_contain_text("Move 3 is illegal")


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
