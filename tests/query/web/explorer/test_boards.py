"""New boards: from a menu, pasted, random, or drawn."""

import re

import pytest
from helpers import EASY, GOAL
from playwright.sync_api import expect
from serving import served

from puzzlebase.builder import build

pytestmark = pytest.mark.browser


def test_every_peg_board_of_the_menu_opens(explorer):
    explorer.page.route(re.compile("/api/(solve|hint)/"), lambda route: None)
    explorer.open("peg", "oo.", finish="c1")
    boards = {"English": 33, "European": 37, "Wiegleb": 45, "Diamond": 41, "Triangle": 15}
    for name, holes in {**boards, "6x6:b2": 36}.items():
        explorer.choose("Board", name)
        expect(explorer[".cell.peg"]).to_have_count(holes - 1)


def test_pasting_and_random_boards(explorer):
    explorer.open("slide", GOAL)
    explorer.paste("[[1, 2, 3],\n [4, 4, 0]]")
    expect(explorer["#dialog-status"]).to_contain_text("4 appears twice")
    explorer.submit(board="[[1, 2, 3],\n [4, 0, 5]]")
    explorer.shows("1 2 3/4 0 5", "1")
    explorer.press("Random")
    explorer.submit(distance="21")
    explorer.shows("4 5 0/1 2 3", "21")


def test_a_size_is_read_as_the_menu_spells_it(explorer):
    explorer.open("slide", EASY)
    explorer.choose("Size", "other")
    explorer.submit(size="2 \N{MULTIPLICATION SIGN} 4")
    expect(explorer[".cell"]).to_have_count(8)


def test_errors_name_the_fields_of_the_page_and_notices_are_shown(explorer):
    explorer.open("slide", EASY)
    explorer.press("Paste")
    explorer.submit(board="1 2 3 4 0 5")
    expect(explorer["#dialog-status"]).to_contain_text('give Size "2x3"')
    explorer.submit(board=f"{GOAL}\n{GOAL}")
    expect(explorer["#dialog-status"]).to_contain_text("paste one at a time")
    explorer.submit(board="1 2 3 4 6 5", size="2x3")
    explorer.shows("1 2 3/4 0 5", "1")
    expect(explorer["#trouble"]).to_contain_text("6, is read as the blank")
    explorer.press("Dismiss")
    expect(explorer["#banner"]).to_be_hidden()


@pytest.mark.parametrize("options", [{}, {"finish": "a1"}, {"finish": "a1", "metric": "multi"}])
def test_a_random_peg_level_of_any_distance_can_be_won(explorer, db, options):
    explorer.open("peg", "triangle:a1", **options)
    for _ in range(3):
        explorer.press("Random")
        explorer.submit(distance="")
        expect(explorer["dialog"]).to_be_hidden()
        assert db.solve("peg", explorer.param("board"), **options).pegs_left == 1
        assert explorer.param("finish") == options.get("finish")


def test_an_old_finish_does_not_block_a_new_shape(explorer):
    explorer.open("peg", "..oo.", finish="e1")
    explorer.paste("oo.")
    explorer.shows("oo.", "1")
    expect(explorer["#trouble"]).to_contain_text("finish does not fit this board")
    expect(explorer.menu("Finish")).to_have_value("")


def test_holes_are_added_and_removed_and_the_finish_stays_in_its_hole(explorer):
    explorer.open("peg", "oo.", finish="c1")
    explorer.press("Edit", "Holes")
    with explorer.holding("game"):  # so that the board has moved when the later presses count
        explorer.click("row 1, column 0", "row 0, column 3", "b1")
    expect(explorer.page).to_have_url(re.compile(re.escape("board=%23%23%23./.o%23.")))
    expect(explorer.menu("Finish")).to_have_value("d2")
    explorer.press("Pegs")
    explorer.click("d1")
    explorer.draws("###o/.o#.")
    explorer.press("Undo", "Undo", "Undo", "Undo")
    explorer.shows("oo.", "1")


def test_a_triangular_board_grows_on_its_own_lattice(explorer):
    explorer.open("peg", "triangular:o/oo")
    explorer.press("Edit", "Holes")
    explorer[".spot[aria-label*='row 3']"].first.click()
    expect(explorer[".cell.hole"]).to_have_count(1)
    assert explorer.param("board") == "triangular:o/oo/."


def test_a_peg_table_answers_and_brings_no_histogram(explorer, tmp_path):
    build(["peg-triangle"], path=tmp_path / "pegs.db")
    with served("--db", tmp_path / "pegs.db") as server:
        explorer.url = server.url
        explorer.open("peg", "triangle:a1", moves="a3-a1")
        explorer.settles()
        expect(explorer["#detail"]).to_contain_text("as the table proves")
        expect(explorer["#waste"]).to_have_text("1 played · none wasted")
        expect(explorer["#standing"]).to_be_hidden()
        expect(explorer["#banner"]).to_be_hidden()
