"""One game of each puzzle in Firefox, played by the stars on the screen."""

import shutil
from urllib.parse import urlencode

import pytest
from helpers import EASY, SQUARE_2
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from serving import PATIENCE_SECONDS

pytestmark = pytest.mark.firefox


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, puzzle, board):
        self.driver.get(f"{self.url}/?{urlencode({'puzzle': puzzle, 'board': board})}")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def until(self, condition):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, ignored).until(condition)

    def has_played(self, count):
        """Wait until so many moves are made, all of them best, and the next are valued."""
        summary = f"{count} played · none wasted"
        self.until(lambda _: self.find("#waste").text == summary)
        self.until(lambda _: self.find("#moves").get_attribute("aria-busy") == "false")

    def starred(self):
        return self.find(".mark.best").get_attribute("data-move")

    def hands(self):
        return ActionChains(self.driver, duration=0)


@pytest.fixture(scope="module")
def firefox(server):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    geckodriver = shutil.which("geckodriver")
    assert program and geckodriver, "these tests need firefox and geckodriver on the PATH"
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        driver.set_window_size(1200, 900)
        yield Firefox(driver, server.url)


def test_a_sliding_game_by_arrow_keys_begun_on_a_menu(firefox):
    pushes = {"U": Keys.DOWN, "D": Keys.UP, "L": Keys.RIGHT, "R": Keys.LEFT}
    firefox.open("slide", EASY)
    for count in range(3):
        firefox.has_played(count)
        firefox.find("select").send_keys(pushes[firefox.starred()])
    firefox.has_played(3)
    firefox.driver.refresh()
    firefox.has_played(3)
    assert firefox.find("#figure").text == "Solved"


def test_a_square_by_a_label_and_a_drag(firefox):
    firefox.open("square", SQUARE_2)
    firefox.has_played(0)
    firefox.find(".mark.best").click()
    firefox.has_played(1)
    tiles = [firefox.find(f"[aria-label^='tile {tile},']") for tile in (5, 7)]
    firefox.hands().drag_and_drop(*tiles).perform()
    firefox.has_played(2)
    assert firefox.find("#figure").text == "Solved"


def test_the_triangle_by_presses(firefox):
    firefox.open("peg", "triangle:a1")
    for count in range(13):
        firefox.has_played(count)
        for hole in firefox.starred().split("-"):
            firefox.hands().click(firefox.find(f"[data-name={hole}]")).perform()
    firefox.has_played(13)
    assert firefox.find("#figure").text == "Solved"
