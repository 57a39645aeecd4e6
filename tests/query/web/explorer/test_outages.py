"""A server that stops, hangs or refuses."""

import re

import pytest
from helpers import EASY, SQUARE_2
from playwright.sync_api import expect
from serving import served

pytestmark = pytest.mark.browser


def test_moves_go_on_once_a_server_is_back_though_its_search_is_not_done(explorer):
    with explorer.holding("hint") as held:
        with served() as first:
            explorer.url = first.url
            explorer.open("slide", EASY)
            expect(explorer["#figure"]).to_have_text("3")
        while not held:
            explorer.drawn()  # which lets the browser's events in
        held.pop().abort()
        expect(explorer["#trouble"]).to_contain_text("The server is not answering")
        with served(port=first.port):
            expect(explorer["#banner"]).to_be_hidden()
            expect(explorer["#moves"]).to_have_attribute("aria-busy", "true")
            explorer.keys("ArrowUp")
            explorer.draws("1 2 3/4 0 5/7 8 6")


def test_a_hung_server_is_reported_and_the_move_is_kept(explorer):
    explorer.open("slide", EASY)
    explorer.settles()
    hung = []
    explorer.page.route(re.compile("/(api|static)/"), lambda route: hung.append(route))
    explorer.keys("ArrowUp")
    expect(explorer["#trouble"]).to_contain_text("The server is not answering")
    explorer.page.unroute_all()  # which lets the requests go on
    explorer.shows("1 2 3/4 0 5/7 8 6", "2")
    expect(explorer["#banner"]).to_be_hidden()


def test_a_refusal_is_reported_and_the_game_goes_on(explorer):
    explorer.open("square", SQUARE_2)
    explorer.settles()
    refusal = {"status": 500, "json": {"error": "the database is damaged"}}
    explorer.page.route(re.compile("/api/"), lambda route: route.fulfill(**refusal))
    explorer.drag("row 1, column 1", "row 1, column 3")
    explorer.draws("15 4 1 2/7 8 3 6/9 10 5 12/13 14 11 16")
    expect(explorer["#trouble"]).to_have_text("The database is damaged.")
    expect(explorer[".held"]).to_have_count(0)
    explorer.press("Dismiss")
    expect(explorer["#banner"]).to_be_hidden()


def jump_four_times(explorer):
    explorer.cell("a1").focus()
    explorer.keys(*["Enter", "ArrowRight", "ArrowRight", "Enter"] * 4)


def test_with_the_server_stopped_a_game_is_played_undone_respelled_and_won(explorer):
    with served() as server:
        explorer.url = server.url
        explorer.open("peg", "oo.o.o.o.")
    jump_four_times(explorer)
    explorer.draws("........o")
    expect(explorer["#figure"]).to_have_text("Solved")
    expect(explorer["#trouble"]).to_contain_text("The server is not answering")
    explorer.page.go_back()
    explorer.draws("......oo.")
    explorer.choose("One move is", "multi")
    explorer.choose("Notation", "number")
    explorer.press("Redo")
    explorer.has_played("1-3-5-7-9?")


def test_cancel_back_and_a_reload_lose_no_move_while_the_server_is_slow(explorer):
    explorer.open("peg", "oo.o.o.o.")
    explorer.page.route(re.compile("/api/"), lambda route: None)
    jump_four_times(explorer)
    explorer.press("Random", "Open", "Cancel")
    explorer.draws("........o")
    explorer.page.reload()
    explorer.draws("........o")
    explorer.page.go_back()
    explorer.draws("......oo.")
    expect(explorer["#trail .chip"]).to_have_count(4)


def test_a_board_that_was_cancelled_does_not_come_late(explorer):
    explorer.open("slide", EASY)
    with explorer.holding("sample"):
        explorer.press("Random", "Open")
        with explorer.page.expect_event("requestfailed", lambda sent: "sample" in sent.url):
            explorer.press("Cancel")
    explorer.keys("ArrowUp")
    explorer.shows("1 2 3/4 0 5/7 8 6", "2")
