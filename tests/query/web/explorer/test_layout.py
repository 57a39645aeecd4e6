"""What must be in view, on a desk and on a phone held either way."""

from itertools import combinations

import pytest
from browsing import PHONE, overlap
from helpers import EASY, GOAL, SQUARE_2
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

PHONES = [
    {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for width, height in ((320, 568), (568, 320), (844, 390))
]
PEGS = "##...##/##.o.##/..ooo../.oo.oo./...o.../##.o.##/##...##"
FONT_SIZES = "(marks) => marks.map((mark) => parseFloat(getComputedStyle(mark).fontSize))"
#: Each mark's box, or its text's where that is wider.
BOXES = """(marks) => marks.map((mark) => {
    const {x, y, width, height} = mark.getBoundingClientRect();
    return [x, y, Math.max(width, mark.scrollWidth), height];
})"""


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
    expect(current).to_have_accessible_name("Move 1, D, wastes 2 moves")
    expect(current).to_be_in_viewport(ratio=0.99)


def test_the_move_list_says_how_many_more_it_has(explorer):
    explorer.open("square", SQUARE_2)
    explorer.settles()
    expect(explorer["#more-moves"]).to_have_text("19 more ↓")
    explorer["#moves li"].last.scroll_into_view_if_needed()
    expect(explorer["#more-moves"]).to_be_hidden()


@pytest.mark.parametrize("alone", PHONES, indirect=True)
def test_a_phone_has_mistake_and_play_in_view_with_the_board(alone):
    for puzzle, board, moves in (("slide", EASY, "D,L,R"), ("peg", PEGS, "d3-f3")):
        alone.open(puzzle, board, moves=moves, at=0)
        expect(alone["#waste"]).not_to_contain_text("not judged")
        for shown in ("#board", "#play", "#later-mistake", "#mistake"):
            expect(alone[shown]).to_be_in_viewport(ratio=0.99)
    alone.open("slide", EASY)
    alone.press("Review")
    expect(alone["dialog .primary"]).to_be_in_viewport(ratio=0.99)
    alone.submit(moves="U R L")
    expect(alone["#waste"]).to_contain_text("2 wasted")
    expect(alone["#board"]).to_be_in_viewport(ratio=0.99)
    # Playwright's own tap may scroll, which a finger does not.
    alone.page.touchscreen.tap(*alone.centre("#later-mistake"))
    expect(alone["#mistake"]).to_contain_text("Move 2")
    alone.settles()
    alone.page.touchscreen.tap(*alone.centre("#play"))
    expect(alone["#figure"]).to_have_text("Solved")
    for shown in ("#board", "#leave-branch"):
        expect(alone[shown]).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("alone", [PHONE], indirect=True)
def test_the_arrows_of_a_square_do_not_overlap_on_a_small_phone(alone, db):
    for size in ("2x2", "3x3", "2x5", "4x4", "5x5", "8x8"):
        alone.open("square", db.apply("square", "goal", "R1+1", size=size))
        alone.settles()
        boxes = alone[".mark"].evaluate_all(BOXES)
        assert boxes and not any(overlap(*pair) for pair in combinations(boxes, 2)), size
        assert all(0 <= x <= 320 - width for x, _, width, _ in boxes), size
