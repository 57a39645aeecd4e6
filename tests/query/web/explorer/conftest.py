"""One server and one Chromium for all of the explorer's tests."""

import shutil

import pytest
from browsing import Explorer
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE_SECONDS, served

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@pytest.fixture(scope="session")
def server(shared_path):
    with served() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def explorer(browser, server, request):
    """A page that must raise no error, break no policy, and fetch nothing from outside."""
    faults = []
    settings = {"reduced_motion": "reduce"} | getattr(request, "param", {})
    with browser.new_context(**settings) as context:
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield Explorer(page, server.url)
    assert faults == []
