"""What must be in view, on a desk and on a phone held either way."""

import pytest
from helpers import EASY, GOAL, SQUARE_2
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

PHONES = [
    {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for width, height in ((320, 568), (568, 320), (844, 390))
]
PEGS = "##...##/##.o.##/..ooo../.oo.oo./...o.../##.o.##/##...##"
FONT_SIZES = "(marks) => marks.map((mark) => parseFloat(getComputedStyle(mark).fontSize))"


@pytest.mark.parametrize("alone", PHONES, indirect=True)
def test_a_phone_shows_the_whole_board_and_its_value_and_plays_by_touch(alone):
    for puzzle, board in (("square", SQUARE_2), ("peg", PEGS), ("slide", EASY)):
        alone.open(puzzle, board)
        alone.settles()
        width = alone.page.viewport_size["width"]
        assert alone["html"].evaluate("page => page.scrollWidth") == width
        expect(alone["#board"]).to_be_in_viewport(ratio=0.99)
        expect(alone["#figure"]).to_be_in_viewport(ratio=0.99)
        assert min(alone[".mark"].evaluate_all(FONT_SIZES)) >= (11 if puzzle == "peg" else 9)
    alone.cell("tile 2").tap()
    alone.shows("1 2 3/4 0 5/7 8 6", "2")


def test_the_current_move_stays_in_view(explorer):
    explorer.open("slide", GOAL, moves="U,D," * 40)
    current = explorer["#trail [aria-current]"]
    explorer["#trail"].scroll_into_view_if_needed()
    expect(explorer["#waste"]).to_have_text("80 played · 80 wasted")
    expect(current).to_be_in_viewport(ratio=0.99)
    explorer.press("Reset", "Redo")
    expect(current).to_have_accessible_name("Move 1, U, wastes 2 moves")
    expect(current).to_be_in_viewport(ratio=0.99)


def test_the_move_list_says_how_many_more_it_has(explorer):
    explorer.open("square", SQUARE_2)
    explorer.settles()
    expect(explorer["#more-moves"]).to_have_text("19 more ↓")
    explorer["#moves li"].last.scroll_into_view_if_needed()
    expect(explorer["#more-moves"]).to_be_hidden()
