"""What the page says a position and its moves are worth."""

import random
import re

import pytest
from browsing import overlap
from helpers import EASY, SQUARE_2, UNSOLVABLE
from playwright.sync_api import expect
from serving import ENDLESS

pytestmark = pytest.mark.browser

CHAIN = "triangular:./o./.o./...o/....o"
TWO_WAYS = "oo./o.o/.o./o../..."
#: Labels may share their rounded corners, of so many pixels.
CORNER = 3
LABELS = """(marks) => marks.map((mark) => {
    const {x, y, width, height} = mark.getBoundingClientRect();
    return [mark.dataset.move, mark.querySelector(".value").textContent, [x, y, width, height]];
})"""


def value_of(answer):
    """What the label of a move must say, given the answer after it."""
    if answer.status == "unsolvable":
        return "✕"
    return str(answer.pegs_left if answer.puzzle == "peg" else answer.distance)


@pytest.mark.parametrize(
    ("puzzle", "board", "options"),
    [
        ("slide", "8 1 3/4 0 2/7 6 5", {}),
        ("square", "2 9 7/4 1 6/3 8 5", {"metric": "single"}),
        ("peg", "triangle:a1", {"finish": "a1"}),
        ("peg", "##...##/##.o.##/..ooo../.ooooo./ooooooo/##...##/##...##", {}),
    ],
)
def test_each_label_shows_its_own_move_through_a_whole_game(explorer, db, puzzle, board, options):
    rng, strays = random.Random(1), 0 if puzzle == "peg" else 2
    explorer.open(puzzle, board, **options)
    while (own := db.solve(puzzle, board, **options)).distance:
        explorer.draws(own.board)
        explorer.settles()
        labels = explorer[".mark"].evaluate_all(LABELS)
        legal = [move for move, _ in db.hint(puzzle, board, **options)]
        assert sorted(move for move, _, _ in labels) == sorted(legal)
        for number, (move, text, box) in enumerate(labels):
            after = db.solve(puzzle, db.apply(puzzle, board, move, **options), **options)
            is_best = (after.pegs_left, after.distance) == (own.pegs_left, own.distance - 1)
            assert text == "★" * is_best + value_of(after), (board, move)
            assert not any(overlap(box, other, CORNER) for _, _, other in labels[:number]), (
                board,
                move,
            )
        move = rng.choice([move for move, text, _ in labels if ("★" in text) != (strays > 0)])
        strays -= 1
        explorer[f"#moves [data-move='{move}']"].click()
        board = db.apply(puzzle, board, move, **options)
    explorer.shows(own.board, "Solved")
    expect(explorer["body"]).to_have_attribute("data-status", "won")


def test_opposite_jumps_have_a_label_each_by_the_hole_they_end_in(explorer, db):
    board = db.apply("peg", "english:d4", "d2-d4 d5-d3 b4-d4")
    explorer.open("peg", board)
    explorer.shows(board, "Winnable")
    for move, hole, is_best in (("d4-d2", "d2", True), ("d3-d5", "d5", False)):
        mark = explorer[f".mark[data-move='{move}']"]
        assert ("★" in mark.inner_text()) == is_best
        label, cell = mark.bounding_box(), explorer.cell(hole).bounding_box()
        assert abs(label["y"] + label["height"] / 2 - cell["y"] - cell["height"] / 2) < (
            0.6 * cell["height"]
        )


def test_a_chain_that_may_go_on_is_not_wasted_and_only_its_rest_is_starred(explorer):
    explorer.open("peg", CHAIN, metric="multi")
    expect(explorer[".mark.best"]).to_have_attribute("data-move", "e5-c3-a3-a1")
    explorer.click("e5", "c3", "c3", "a3")
    explorer.has_played("e5-c3-a3")
    explorer.settles()
    expect(explorer["#waste"]).to_have_text("1 played · none wasted")
    expect(explorer["#moves .best .name"]).to_have_text(["a3-a1"])
    expect(explorer[".mark.best"]).to_have_attribute("data-move", "a3-a1")
    expect(explorer["#line .chip"]).to_have_text(["a3-a1"])
    explorer.click("a2", "a4")
    expect(explorer["#waste"]).to_have_text("2 played · 1 wasted")


def test_two_chains_to_one_hole_are_both_offered(explorer, db):
    hint = db.hint("peg", TWO_WAYS, metric="multi")
    chains = [move for move, _ in hint if re.fullmatch("a1-.*a5", move)]
    assert len(chains) == 2
    for chain in chains:
        explorer.open("peg", TWO_WAYS, metric="multi")
        explorer.settles()
        explorer.click("a1")
        explorer[f".mark[data-move='{chain}']"].click()
        explorer.has_played(re.compile(f"^{chain}"))


def test_values_and_waste(explorer):
    explorer.open("slide", EASY)
    explorer.shows("1 0 3/4 2 5/7 8 6", "3")
    expect(explorer["#moves .name"]).to_have_text(["U", "L", "R"])
    expect(explorer["#moves .tag"]).to_have_text(["★ best", "+2", "+2"])
    expect(explorer[".bar.here"]).to_have_attribute("title", "8 boards at 3 moves")
    explorer.click("tile 2")
    explorer.keys("ArrowRight")
    explorer.has_played("U", "R+2")
    expect(explorer["#waste"]).to_have_text("2 played · 2 wasted")


def test_a_run_is_one_move_only_in_its_metric(explorer):
    explorer.open("slide", "1 2 3/4 5 0")
    explorer.click("tile 4")
    explorer.has_played("R+2", "R+2")
    explorer.choose("One move is", "multi")
    explorer.has_played("R2+2")
    explorer.press("Undo")
    explorer.keys("ArrowRight", "ArrowRight")
    explorer.shows("1 2 3/0 4 5", "1")
    explorer.has_played("R2+2")


def test_the_keyboard_can_play_a_long_shift_as_one_move(explorer):
    explorer.open("square", SQUARE_2)
    explorer.cell("tile 3").focus()
    explorer.keys("Shift+ArrowUp", "ArrowDown", "Shift+ArrowRight")
    explorer.has_played("C3+3", "R2+1")
    expect(explorer["#moves .best .name"]).to_have_text(["R2+1"])
    explorer.keys("Shift+ArrowRight")
    explorer.has_played("C3+3", "R2+2")
    expect(explorer["#figure"]).to_have_text("Solved")
    expect(explorer["#waste"]).to_have_text("2 played · none wasted")


def test_the_headline_and_its_first_move_agree_when_a_later_search_does_worse(explorer, db):
    """The hint is made to hold longer lines than the first look found."""

    def lengthen(route):
        hint = route.fetch(url=f"{route.request.url}&time_limit=0.2").json()
        for answer in (hint, *hint["options"]):
            answer["distance"] += 1000
        route.fulfill(json=hint)

    explorer.page.route(re.compile("/api/hint/"), lengthen)
    explorer.open("slide", ENDLESS)
    explorer.settles()
    expect(explorer["#status"]).to_have_text("Unproven")
    expect(explorer["#line-title"]).to_have_text("Best line found")
    length = int(explorer["#figure"].inner_text().removeprefix("≤ "))
    assert length < 1000
    expect(explorer["#moves .then"].first).to_have_text(f"≤ {length - 1} moves")
    expect(explorer["#moves .name"].first).to_have_text(explorer["#line .chip"].first.inner_text())


def test_play_renews_the_bound_and_ends_proven(alone, db):
    """The first answers are made unproven, with a bound that one move would use up."""
    start = db.apply("slide", "goal", "U U L L D R U L", size="6x6")

    def weaken(route):
        reply = route.fetch().json()
        if reply["board"] == start:
            for answer in (reply, *reply.get("options", ())):
                answer.update(status="unproven", lower_bound=1, is_best=False)
        route.fulfill(json=reply)

    alone.page.route(re.compile("/api/(solve|hint)/"), weaken)
    alone.page.clock.install(time=0)
    alone.open("slide", start)
    alone.shows(start, "≤ 8")
    alone.page.clock.pause_at(10**7)
    alone.press("Play")
    expect(alone["#figure"]).to_have_text("7")
    expect(alone["#play-label"]).to_have_text("Pause")
    alone.page.clock.resume()
    expect(alone["#figure"]).to_have_text("Solved")
    expect(alone["#status"]).to_have_text("✓ Proven")


def test_an_unsolvable_board_says_why_and_a_swap_repairs_it(explorer):
    explorer.open("slide", UNSOLVABLE)
    expect(explorer["#detail"]).to_contain_text(re.compile('parity.*any two tiles.*Goal .*"Snail"'))
    explorer.press("Edit")
    explorer.click("tile 1", "tile 5")
    expect(explorer["#unit"]).to_have_text("moves to go")


def test_a_late_reply_is_never_taken_for_a_newer_position(explorer):
    with explorer.holding(r"solve/slide\?board=1\+0") as held:
        explorer.open("slide", EASY)
        expect(explorer["#status"]).to_have_text("Waiting")
        explorer.keys("ArrowUp", "ArrowLeft")
        explorer.shows("1 2 3/4 5 0/7 8 6", "1")
        assert held
    expect(explorer["#waste"]).to_have_text("2 played · none wasted")
    explorer.shows("1 2 3/4 5 0/7 8 6", "1")
    expect(explorer["#line .chip"]).to_have_text(["U"])


def test_a_lost_peg_game_says_so_and_has_no_gold(explorer):
    explorer.open("peg", "triangle:a1", moves="a3-a1,c5-a3,a5-c5,d5-b5,c3-c5,a1-c3")
    explorer.settles()
    expect(explorer["#value .headline"]).to_have_text("Winnable in 7 moves ✓ Proven")
    colour = "(mark) => getComputedStyle(mark).backgroundColor"
    gold = explorer[".mark.best"].first.evaluate(colour)
    explorer.click("a3", "a5")
    explorer.settles()
    expect(explorer["#figure"]).to_have_text("Can no longer be won")
    expect(explorer["#status"]).to_be_hidden()
    expect(explorer["#mistake"]).to_contain_text("Move 7, a3-a5, costs 1 peg. Best was")
    assert "★" not in explorer["main"].inner_text()
    assert explorer[".mark.best"].first.evaluate(colour) != gold


def test_a_move_is_named_for_its_tile_and_the_labels_are_explained(explorer):
    explorer.open("slide", EASY)
    expect(explorer["#moves .best .name, #moves .best .what"]).to_have_text(["U", "tile 2 up"])
    expect(explorer.menu("Notation").locator(":checked")).to_have_text("Tile's way")
    assert "A label shows the moves to go after that move" in explorer["#legend"].inner_text()
    expect(explorer[".mark.best"]).to_have_attribute("title", "tile 2 up; then 2 moves")
    explorer.open("peg", CHAIN, metric="multi")
    assert "1·9 is 1 peg in 9 moves" in explorer["#legend"].inner_text()


def test_straight_after_a_mistake_the_page_says_its_cost_and_the_best_move(explorer):
    explorer.open("slide", EASY)
    explorer.keys("ArrowRight")
    said = "Move 1, tile 1 right, wastes 2 moves. Best was tile 2 up."
    expect(explorer["#mistake"]).to_have_text(said)
    explorer.page.reload()  # after which the board before the move has never been shown
    expect(explorer["#mistake"]).to_have_text(said)
