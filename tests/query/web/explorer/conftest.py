"""One server and one Chromium for all of the explorer's tests."""

from contextlib import contextmanager

import pytest
from browsing import Explorer
from playwright.sync_api import expect
from serving import PATIENCE_SECONDS, served

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@pytest.fixture(scope="session")
def server(shared_path):
    with served() as running:
        yield running


@contextmanager
def window(browser, **settings):
    """A page, and the errors, breaches of policy and fetches from outside that it has made."""
    faults = []
    with browser.new_context(**{"reduced_motion": "reduce"} | settings) as context:
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page, faults


@pytest.fixture(scope="session")
def shared_window(browser):
    """Opening a window takes longer than most tests do."""
    with window(browser) as opened:
        yield opened


@pytest.fixture
def explorer(shared_window, server):
    page, faults = shared_window
    faults.clear()
    yield Explorer(page, server.url)
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    assert faults == []


@pytest.fixture
def alone(browser, server, request):
    """The explorer in a window of its own, for a test that needs other settings or a clock."""
    with window(browser, **getattr(request, "param", {})) as (page, faults):
        yield Explorer(page, server.url)
    assert faults == []
