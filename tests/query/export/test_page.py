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


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the export in `tmp_path` on a phone's screen."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as host,
        browser.new_context(viewport={"width": 360, "height": 640}, reduced_motion="reduce") as tab,
    ):
        threading.Thread(target=host.serve_forever, daemon=True).start()
        tab.set_default_timeout(PATIENCE)

        def visit():
            page = tab.new_page()
            page.goto(f"http://127.0.0.1:{host.server_port}/")
            return page

        yield visit
        host.shutdown()


@pytest.mark.parametrize(
    "arguments",
    [
        ["slide"],
        ["slide", "--goal=1 1 ?/2 ? ?", "--metric=multi"],
        ["square", "--size=2x4", "--metric=single"],
        ["square", "--size=2x4"],
        ["peg", "triangle:a1", "--finish=a1"],
    ],
)
def test_pressing_what_is_hinted_wins_in_the_fewest_moves(visit, tmp_path, arguments):
    export(tmp_path, *arguments)
    page = visit()
    page.click("#hint")
    distance = int(re.match(r"\d+", page.inner_text("#message"))[0])
    for left in range(distance, 0, -1):
        assert page.inner_text("#message").startswith(f"{left} move")
        if page.locator(".hinted.peg").count():
            page.click(".hinted.peg")
        page.click(".hinted:not(.peg)")
        if left > 1:
            page.click("#hint")
    assert page.inner_text("#message").startswith("Solved!")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("#undo")
    page.click("#hint")
    page.get_by_role("button", name="Play it").click()
    assert page.inner_text("#count").startswith(f"{distance} move")


def test_a_lost_game_says_so_and_levels_take_turns(visit, tmp_path):
    (tmp_path / "levels.txt").write_text("o.oo.\n\noo./...\n")
    export(tmp_path, "peg", tmp_path / "levels.txt")
    page = visit()
    for name in ("peg 3", "hole 5"):
        page.get_by_role("button", name=name).click()
    assert page.inner_text("#message") == "2 pegs left. You can do better."
    page.get_by_role("button", name="Next level").click()
    assert page.locator(".hole").count() == 6


def test_a_damaged_file_is_reported(visit, tmp_path):
    file = export(tmp_path, "slide", "--size=2x2") / "hints.bin"
    file.write_bytes(file.read_bytes()[:-1])
    expect(visit().locator("#message")).to_contain_text("is cut short", timeout=PATIENCE)
