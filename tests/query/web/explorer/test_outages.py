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


def test_a_refused_drag_puts_its_row_back(explorer):
    explorer.open("square", SQUARE_2)
    before = explorer.cell("row 1, column 1").locator(".piece").bounding_box()
    refusal = {"status": 500, "json": {"error": "the database is damaged"}}
    explorer.page.route(re.compile("/api/game"), lambda route: route.fulfill(**refusal))
    explorer.drag("row 1, column 1", "row 1, column 3")
    expect(explorer["#trouble"]).to_have_text("The database is damaged.")
    expect(explorer[".held"]).to_have_count(0)
    assert explorer.cell("row 1, column 1").locator(".piece").bounding_box() == before
    explorer.press("Dismiss")
    expect(explorer["#banner"]).to_be_hidden()
