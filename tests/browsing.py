"""The explorer as its tests see it. Every check waits for the state that it expects."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

#: The board as the page draws it: tiles by their labels, and holes as `o` and `.`, without rows.
_DRAWN = """() => [...document.querySelectorAll(".cell:not(.spot)")].map((cell) =>
    cell.matches(".peg") ? "o" : cell.matches(".hole") ? "." :
    cell.querySelector(".face").textContent || "0").join(" ")"""
_PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
    document.activeElement.dispatchEvent(event);
}"""
#: The smallest phone that the page fits.
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


def overlap(first, second, slack=0):
    """Whether two boxes, each of x, y, width and height, share more than so many pixels."""
    return all(
        min(first[at] + first[at + 2], second[at] + second[at + 2]) - max(first[at], second[at])
        > slack
        for at in (0, 1)
    )


def pieces(board):
    """A board's places, spaced out as `Explorer.drawn` gives them."""
    return " ".join(re.findall(r"\d+|[o.]", board))


class Explorer:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def open(self, puzzle, board, **options):
        self.page.goto(f"{self.url}/?{urlencode({'puzzle': puzzle, 'board': board, **options})}")
        expect(self["body"]).not_to_have_attribute("data-state", "loading")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def menu(self, name):
        return self.page.get_by_role("combobox", name=name)

    def choose(self, menu, value):
        self.menu(menu).select_option(value)

    def submit(self, **fields):
        """Fill in the dialog that is open, and send it."""
        for name, text in fields.items():
            self[f"dialog [name={name}]"].fill(text)
        self.press("Open")

    def paste(self, text):
        self.page.evaluate(_PASTE, text)

    def cell(self, words):
        return self[f".cell[aria-label]{_labelled(words)}"]

    def click(self, *cells):
        for words in cells:
            self.cell(words).click(force=True)  # without waiting for the last move's animation

    def drag(self, start, end):
        self.cell(start).drag_to(self.cell(end), force=True)

    def centre(self, selector):
        box = self[selector].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def review(self, moves, **fields):
        self.press("Review")
        self.submit(moves=moves, **fields)

    def tab(self, name):
        self.page.get_by_role("link", name=name).click()

    def param(self, name):
        return parse_qs(urlsplit(self.page.url).query).get(name, [None])[0]

    def drawn(self):
        return self.page.evaluate(_DRAWN)

    def draws(self, board):
        self.page.wait_for_function(f"(board) => ({_DRAWN})() === board", arg=pieces(board))

    def settles(self):
        """Wait until the moves' values are shown."""
        expect(self["#moves"]).to_have_attribute("aria-busy", "false")

    def shows(self, board, figure):
        """Wait until this board is drawn, and its value and its moves' values are shown."""
        self.draws(board)
        self.settles()
        expect(self["#figure"]).to_have_text(figure)

    def has_played(self, *chips):
        expect(self["#trail .chip"]).to_have_text(list(chips))

    @contextmanager
    def holding(self, route):
        """Keep the requests for a route in flight, until the block ends."""
        held, pattern = [], re.compile(f"/api/{route}")
        is_holding = True
        self.page.route(pattern, lambda sent: held.append(sent) if is_holding else sent.fallback())
        yield held
        is_holding = False
        for sent in held:
            sent.fallback()


def _labelled(words):
    """A selector for the label that has these words as one of its parts."""
    forms = (f"^='{words},'", f"*=', {words},'", f"$=', {words}'")
    return f":is({', '.join(f'[aria-label{form}]' for form in forms)})"
