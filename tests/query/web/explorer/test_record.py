"""The game is never lost: its link, the browser's history, Undo and Redo."""

import re

import pytest
from helpers import EASY, GOAL
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_link_of_release_1_1_opens(explorer):
    query = "puzzle=slide&board=1+2+3/4+0+5&goal=first&metric=multi&notation=tile"
    explorer.page.goto(f"{explorer.url}/?{query}")
    explorer.draws("1 2 3/4 0 5")
    for menu, value in (("Goal", "first"), ("One move is", "multi"), ("Notation", "tile")):
        expect(explorer.menu(menu)).to_have_value(value)
    explorer.page.goto(f"{explorer.url}/?puzzle=square&size=2x3")
    expect(explorer[".cell"]).to_have_count(6)


def test_a_link_carries_the_moves_and_the_place_among_them(explorer):
    explorer.open("slide", EASY)
    explorer.keys("ArrowUp", "ArrowRight", "ArrowUp", "Control+z")
    explorer.draws("1 2 3/0 4 5/7 8 6")
    expect(explorer.page).to_have_url(re.compile("moves=D,L,D&at=2$"))
    link = explorer.page.url
    explorer.page.goto("about:blank")
    explorer.page.goto(link)
    explorer.has_played("U", "R+2", "U+2")
    explorer.press("Redo")
    explorer.shows("1 2 3/7 4 5/0 8 6", "4")
    explorer.page.reload()
    explorer.press("Reset")
    explorer.shows("1 0 3/4 2 5/7 8 6", "3")


def test_another_notation_respells_the_moves(explorer):
    explorer.open("slide", EASY, moves="D,L")
    explorer.choose("Notation", "number")
    explorer.has_played("2", "4+2")
    explorer.press("Undo", "Step forward")
    explorer.has_played("2", "5")
    assert explorer.param("moves") == "D,R"


def test_back_shortens_a_lengthened_move_and_keeps_what_can_be_redone(explorer):
    explorer.open("slide", GOAL, metric="multi")
    explorer.keys("ArrowDown", "ArrowRight", "ArrowRight")
    explorer.has_played("D+2", "R2+2")
    explorer.page.go_back()
    explorer.has_played("D+2", "R+2")
    explorer.page.go_back()
    explorer.shows("1 2 3/4 5 0/7 8 6", "1")
    explorer.press("Redo")
    explorer.shows("1 2 3/4 0 5/7 8 6", "2")


def test_an_edit_is_undone_and_redone_even_after_a_reload(explorer):
    explorer.open("slide", EASY, moves="D")
    explorer.press("Edit")
    explorer.click("tile 1", "tile 2")
    explorer.shows("2 1 3/4 0 5/7 8 6", "Unsolvable")
    explorer.page.reload()
    explorer.press("Undo")
    explorer.shows("1 2 3/4 0 5/7 8 6", "2")
    explorer.has_played("U")
    explorer.press("Redo")
    explorer.shows("2 1 3/4 0 5/7 8 6", "Unsolvable")


def test_correcting_a_link_keeps_its_options_and_its_text_stays_text(explorer):
    explorer.open("slide", "1 2/<b>3 0", goal="first", metric="multi")
    expect(explorer["#trouble"]).to_contain_text("'<b>3' is not a tile")
    explorer.press("Correct the link")
    expect(explorer["dialog [name=board]"]).to_have_value("1 2/<b>3 0")
    explorer.submit(board="1 2 0/3 4 5")
    explorer.shows("1 2 0/3 4 5", "1")
    assert (explorer.param("goal"), explorer.param("metric")) == ("first", "multi")
    expect(explorer["#banner"]).to_be_hidden()


def test_a_link_with_an_illegal_move_can_be_corrected(explorer):
    explorer.open("slide", EASY, moves="D,D,D")
    expect(explorer["#trouble"]).to_contain_text("Move 3 is illegal")
    explorer.press("Correct the link")
    explorer.submit(moves="D,D")
    explorer.has_played("U", "U+2")


def test_another_metric_keeps_every_step_and_the_place_inside_a_run(explorer):
    moves = "R,D,L,L,U,U,R,D,L,D,R,U,R,D"
    explorer.open("slide", "8 1 3/4 0 2/7 6 5", moves=moves, at=3)
    explorer.choose("One move is", "multi")
    expect(explorer["#trail .chip"]).to_have_count(12)
    link = explorer.page.url
    explorer.page.goto("about:blank")
    explorer.page.goto(link)
    explorer.draws("8 1 3/4 2 5/7 0 6")
    explorer.choose("One move is", "single")
    assert (explorer.param("moves"), explorer.param("at")) == (moves, "3")
    explorer.choose("One move is", "multi")
    explorer.press("Redo")
    explorer.draws("8 1 3/4 2 5/0 7 6")


def test_two_shifts_of_a_line_that_a_link_keeps_apart_stay_two_moves(explorer):
    explorer.open("square", "3 4 1 2/5 6 7 8", moves="R1+1,R1+1")
    explorer.has_played("R1+1+1", "R1+1")


def test_each_tab_keeps_its_game_even_after_a_reload(explorer):
    explorer.open("slide", EASY, moves="D")
    explorer.tab("Sliding puzzle")
    explorer.has_played("U")
    explorer.tab("Rubik square")
    expect(explorer[".cell"]).to_have_count(16)
    explorer.drag("row 1, column 1", "row 1, column 2")
    explorer.page.reload()
    explorer.tab("Sliding puzzle")
    explorer.shows("1 2 3/4 0 5/7 8 6", "2")
    explorer.has_played("U")
    explorer.tab("Rubik square")
    assert explorer.param("moves") == "R1+1"


def test_the_link_catches_up_when_the_browser_has_refused_an_entry(explorer):
    explorer.open("slide", EASY)
    explorer.page.evaluate("() => { history.pushState = () => delete history.pushState; }")
    explorer.keys("ArrowUp")
    expect(explorer.page).to_have_url(re.compile("moves=D$"))
