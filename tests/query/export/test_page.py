"""The exported game in Chromium, from a static host on loopback."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from exporting import export
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
PATIENCE = 120_000
WIDTH = 320


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the export in `tmp_path` on a phone's screen."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as host,
        browser.new_context(
            viewport={"width": WIDTH, "height": 640}, reduced_motion="reduce"
        ) as tab,
    ):
        threading.Thread(target=host.serve_forever, daemon=True).start()
        tab.set_default_timeout(PATIENCE)

        def visit():
            page = tab.new_page()
            page.goto(f"http://127.0.0.1:{host.server_port}/")
            return page

        yield visit
        host.shutdown()


def drawn(page):
    return [cell.get_attribute("aria-label") for cell in page.locator(".cell").all()]


def obey(page):
    """Make the move that the message names, by the board's own controls."""
    advice = page.inner_text("#message")
    if found := re.search(r"Slide tiles? (?:\d+, )*(\d+)", advice):
        page.locator(".lit", has_text=re.compile(f"^{found[1]}$")).locator("nth=0").click()
    elif found := re.search(r"Jump (\w+)-(\w+)", advice):
        for hole in found.groups():
            page.click(f"[data-name={hole}]", force=True)  # a mark may lie over its edge
    else:
        page.click(".mark.best")


@pytest.mark.parametrize(
    "arguments",
    [
        ["slide"],
        ["slide", "--goal=1 3 ?/2 ? ?", "--metric=multi"],
        ["square", "--size=2x4", "--metric=single"],
        ["square", "--size=2x4"],
        ["peg", "triangle:a1", "--finish=a1"],
    ],
)
def test_doing_what_is_hinted_wins_in_the_fewest_moves(visit, tmp_path, arguments):
    export(tmp_path, *arguments)
    page = visit()
    page.click("#hint")
    distance = int(re.match(r"\d+", page.inner_text("#message"))[0])
    for left in range(distance, 0, -1):
        assert page.inner_text("#message").startswith(f"{left} move")
        obey(page)
        if left > 1:
            page.click("#hint")
    assert page.inner_text("#message").startswith("Solved!")
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    page.click("#undo")
    page.click("#hint")
    page.get_by_role("button", name="Play it").click()
    assert page.inner_text("#count").startswith(f"{distance} move")


def test_the_arrow_keys_that_hints_name_win_a_5x5(visit, tmp_path):
    export(tmp_path, "slide", "--size=5x5")
    page = visit()
    page.click("#hint")
    expect(page.locator("#goal span")).to_have_text([*map(str, range(1, 25)), ""])
    for _ in range(int(re.match(r"At most (\d+)", page.inner_text("#message"))[1])):
        way = re.search(r"(\w+)\.$", page.inner_text("#message"))[1]
        page.keyboard.press(f"Arrow{way.title()}")
        if page.inner_text("#message"):
            break
        page.keyboard.press("Enter")  # the hint button still has the focus
    assert page.inner_text("#message") == "Solved!"


def test_a_swipe_moves_a_tile_and_a_reload_keeps_the_game(visit, tmp_path):
    export(tmp_path, "slide", "--size=3x4")
    page = visit()
    page.click("#hint")
    start = drawn(page)
    page.locator(".lit.tile").drag_to(page.locator(".blank"))
    moved = drawn(page)
    page.reload()
    expect(page.locator("#count")).to_have_text("1 move")
    assert drawn(page) == moved != start
    page.click("#undo")
    assert drawn(page) == start

    export(tmp_path, "slide", "--size=2x2")  # another game at the same address
    assert visit().locator("#new:enabled").inner_text() == "New game"
    page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{'")
    expect(visit().locator(".cell")).to_have_count(4)


def test_a_lost_game_goes_back_to_its_last_win_and_levels_take_turns(visit, tmp_path):
    (tmp_path / "levels.txt").write_text("o.oo.#oo.\n\noo./...\n")
    export(tmp_path, "peg", tmp_path / "levels.txt")
    page = visit()
    for hole in ("c1", "e1", "g1", "i1"):
        page.click(f"[data-name={hole}]")
    assert page.inner_text("#message") == "3 pegs left. You could still win 2 moves ago."
    page.get_by_role("button", name="Go back").click()
    assert page.inner_text("#count") == "0 moves"
    page.get_by_role("button", name="Next level").click()
    assert page.locator(".cell").count() == 6


def test_a_damaged_file_is_reported(visit, tmp_path):
    file = export(tmp_path, "slide", "--size=2x2") / "hints.bin"
    file.write_bytes(file.read_bytes()[:-1])
    expect(visit().locator("#message")).to_contain_text("is cut short", timeout=PATIENCE)
