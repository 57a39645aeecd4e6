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
    explorer.shows("oo.", "Winnable")
    expect(explorer["#trouble"]).to_contain_text("finish does not fit this board")
    expect(explorer.menu("Finish")).to_have_value("")


def test_holes_are_added_and_removed_and_the_finish_stays_in_its_hole(explorer):
    explorer.open("peg", "oo.", finish="c1")
    explorer.press("Edit", "Holes")
    explorer.click("row 1, column 0", "row 0, column 3", "c2")
    expect(explorer.page).to_have_url(re.compile(re.escape("board=%23%23%23./.o%23.")))
    expect(explorer.menu("Finish")).to_have_value("d2")
    explorer.press("Pegs")
    explorer.click("d1")
    explorer.draws("###o/.o#.")
    explorer.press("Undo", "Undo", "Undo", "Undo")
    explorer.shows("oo.", "Winnable")


def test_a_triangular_board_grows_on_its_own_lattice(explorer):
    explorer.open("peg", "triangular:o/oo")
    explorer.press("Edit", "Holes")
    explorer.click("row 3, column 0")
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


@pytest.mark.parametrize(
    ("tool", "fields"),
    [
        ("Random", {"distance": "3"}),
        ("Review", {"moves": "a3-a1"}),
        ("Paste", {"board": "triangle:a1"}),
    ],
)
def test_a_new_board_ends_edit(explorer, tool, fields):
    explorer.open("peg", "triangle:a1", finish="a1")
    explorer.press("Edit", "Holes", tool)
    explorer.submit(**fields)
    expect(explorer["dialog"]).to_be_hidden()
    expect(explorer["#edit"]).to_have_attribute("aria-pressed", "false")
    explorer.click("a1")
    expect(explorer[".cell"]).to_have_count(15)
    assert explorer.param("finish") == "a1"


def test_a_finish_is_kept_only_for_a_board_of_its_shape(explorer):
    explorer.open("peg", ".oo..", finish="a1")
    explorer.paste("..oo.")
    explorer.shows("..oo.", "Can't be won")
    assert explorer.param("finish") == "a1"
    explorer.review("a1-c1", board="oo.")  # which has an a1 too
    explorer.shows("oo.", "Winnable")
    explorer.has_played("a1-c1")
    expect(explorer["#trouble"]).to_contain_text("finish does not fit this board")
    assert explorer.param("finish") is None


def test_a_new_size_says_that_it_drops_the_goal_and_undo_restores_it(explorer):
    goal = "1 2 3/? ? ?/? ? ?"
    explorer.open("slide", EASY, goal=goal)
    explorer.choose("Size", "2x3")
    expect(explorer["#trouble"]).to_contain_text("goal does not fit this board, and was dropped")
    explorer.press("Undo")
    explorer.draws("1 0 3/4 2 5/7 8 6")
    assert explorer.param("goal") == goal


@pytest.mark.parametrize("board", ["oo.", "triangular:o/o."])
def test_drawing_holes_moves_nothing_and_keeps_the_coordinates_and_the_keyboard(explorer, board):
    def boxes():
        return explorer[".cell"].evaluate_all(
            "(cells) => cells.map((cell) => cell.getBoundingClientRect().toJSON())"
        )

    explorer.open("peg", board)
    explorer.press("Edit", "Holes")
    explorer.cell("a1").focus()
    before = boxes()
    explorer.keys("ArrowLeft", "Enter", "ArrowLeft", "Enter")
    expect(explorer[".cell.hole"]).to_have_count(3)
    expect(explorer.cell("a1")).to_be_focused()
    assert explorer.param("board").removeprefix("triangular:").startswith("..o")
    assert boxes() == before
    row_label = explorer[".axis"].first
    expect(row_label).to_have_text("1")
    assert row_label.bounding_box()["y"] == explorer.cell("a1").bounding_box()["y"]
    explorer.keys("Control+z", "Control+z")
    assert (explorer.param("board"), boxes()) == (board, before)


@pytest.mark.parametrize(
    ("puzzle", "board"), [("slide", "1 2/0 3"), ("square", "2 1/3 4"), ("peg", "oo.")]
)
def test_random_takes_whatever_it_offers_on_a_tiny_shape(explorer, puzzle, board):
    explorer.open(puzzle, board)
    explorer.press("Random")
    field = explorer["dialog input:visible"]
    example = explorer["dialog label:visible"].inner_text().split()[-1]
    offered = field.input_value(), field.get_attribute("placeholder"), example
    explorer.press("Cancel")
    for distance in offered:
        explorer.press("Random")
        explorer.submit(distance=distance)
        expect(explorer["dialog"]).to_be_hidden()


@pytest.mark.parametrize(("dialog", "field"), [("Review", "board"), ("Goal", "goal")])
def test_a_dialog_has_the_size_field_that_its_error_names(explorer, dialog, field):
    explorer.open("slide", EASY)
    if dialog == "Goal":
        explorer.choose("Goal", "other")
    else:
        explorer.press("Review")
        explorer["dialog [name=moves]"].fill("L")
    explorer.submit(**{field: "1 2 3 4 0 5"})
    expect(explorer["#dialog-status"]).to_contain_text('give Size "2x3"')
    explorer.submit(size="2x3")
    expect(explorer[".cell"]).to_have_count(6)


def test_order_is_advised_only_for_a_flat_list_and_where_to_give_it(explorer):
    by_columns = "1 4 7 2 5 0 3 6 8"
    explorer.open("slide", EASY)
    explorer.paste(by_columns)
    expect(explorer["#trouble"]).to_contain_text("column by column, say so under Paste")
    expect(explorer["#detail"]).to_contain_text("or choose the Goal")
    expect(explorer["#detail"]).not_to_contain_text("Order")
    explorer.press("Paste")
    explorer.submit(board=by_columns, order="columns")
    explorer.draws("1 2 3/4 5 6/7 0 8")
