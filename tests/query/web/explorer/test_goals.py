"""Goals with equal tiles, and with tiles that don't matter."""

import pytest
from helpers import EASY
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

LOOKS = """(faces) => faces.map((face) =>
    [face.textContent, getComputedStyle(face).backgroundColor])"""
MOVING = {"reduced_motion": "no-preference"}


def test_a_goal_of_the_top_row_keeps_the_game_and_dims_the_other_tiles(explorer):
    explorer.open("slide", EASY, moves="L")
    explorer.choose("Goal", "other")
    explorer.submit(goal="1 2 3\n? ? ?\n? ? ?")
    explorer.shows("0 1 3/4 2 5/7 8 6", "2")
    explorer.has_played("R+2")
    expect(explorer[".tile.dimmed"]).to_have_text(["4", "5", "7", "8", "6"])
    expect(explorer["#goal span"]).to_have_text(["1", "2", "3", *"??????"])
    explorer.press("Play")
    explorer.shows("1 2 3/4 0 5/7 8 6", "Solved")


@pytest.mark.parametrize("alone", [MOVING], indirect=True)
@pytest.mark.parametrize(("puzzle", "goal"), [("slide", "1 1 1/2 2 0"), ("square", "AAA/BBB/CCC")])
def test_equal_tiles_look_alike_and_are_drawn_edited_and_played(alone, db, puzzle, goal):
    alone.page.goto(f"{alone.url}/?puzzle={puzzle}&size=2x2")
    alone.choose("Goal", "other")
    alone.submit(goal=goal)
    expect(alone["#trouble"]).to_contain_text("This goal has other tiles")
    alone.press("Random")
    alone.submit(distance="2")
    expect(alone["dialog"]).to_be_hidden()
    board = alone.param("board")
    assert db.solve(puzzle, board, goal=goal).distance == 2
    looks = {tuple(look) for look in alone[".tile .face"].evaluate_all(LOOKS)}
    assert len(looks) == len(dict(looks)) == len({colour for _, colour in looks})

    alone.press("Edit")
    tiles = alone.drawn().split()
    first, second = tiles.index("1"), tiles.index("2")
    tiles[first], tiles[second] = "2", "1"
    for place in (first, second):
        alone[".cell"].nth(place).click()
    alone.draws(" ".join(tiles))
    alone.press("Undo")
    alone.shows(board, "2")
    alone.press("Play")
    expect(alone["#figure"]).to_have_text("Solved")
    expect(alone["#waste"]).to_have_text("2 played · none wasted")


def test_a_row_of_equal_tiles_can_be_dragged(explorer):
    explorer.open("square", "1 1 1/2 2 3/3 3 2", goal="1 1 1/2 2 2/3 3 3")
    explorer.drag("row 1, column 1", "row 1, column 2")
    explorer.has_played("R1+1+1")


def test_a_board_of_equal_tiles_is_pasted_with_its_goal(explorer):
    explorer.open("slide", EASY)
    explorer.paste("1 1 1/2 0 2")
    expect(explorer["#dialog-status"]).to_contain_text("say so with Goal")
    explorer.submit(goal="1 1 1/2 2 0")
    explorer.shows("1 1 1/2 0 2", "1")


@pytest.mark.parametrize(
    ("puzzle", "board", "options", "tiles"),
    [
        ("slide", "1 2/0 3", {}, ["1", "2", "3", ""]),
        ("slide", "1 2/0 3", {"goal": "first"}, ["", "1", "2", "3"]),
        ("square", "2 1/3 4", {}, ["1", "2", "3", "4"]),
    ],
)
def test_a_usual_goal_is_shown_too(explorer, puzzle, board, options, tiles):
    explorer.open(puzzle, board, **options)
    expect(explorer["#goal"]).to_be_visible()
    expect(explorer["#goal span"]).to_have_text(tiles)


def test_equal_tiles_are_not_named_by_number(explorer):
    explorer.open("slide", "1 2 3/4 0 5", notation="number")
    explorer.choose("Goal", "other")
    explorer.submit(goal="1 1 1/2 2 0")
    expect(explorer.menu("Notation").locator("option")).to_have_text(["Gap's way", "Tile's way"])
    expect(explorer.menu("Notation")).to_have_value("tile")
    explorer.settles()
    expect(explorer["#status"]).to_have_text("✓ Proven")
