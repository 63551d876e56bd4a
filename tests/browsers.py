"""Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest

LAPTOP = {"width": 1366, "height": 650}
HALF_A_LAPTOP, PHONE = {"width": 683, "height": 650}, {"width": 390, "height": 760}
# A busy machine may take this long over a whole judging.
PATIENCE_SECONDS = 120


@contextmanager
def chromium():
    executable = shutil.which("chromium") or shutil.which("google-chrome")
    if not executable:
        pytest.skip("chromium is not installed")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@contextmanager
def watched_page(browser, address, **settings):
    """A page that must throw nothing, break no policy, and ask for nothing from elsewhere."""
    page, problems = browser.new_page(**{"viewport": LAPTOP, "reduced_motion": "reduce"} | settings), []
    own = (address.partition("?")[0], "data:")
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda said: "Failed to load resource" in said.text or problems.append(said.text))
    page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert problems == []


def marked_lines(page):
    return page.eval_on_selector_all(
        ".line.marked:visible", "lines => lines.map(line => Number(line.dataset.line))"
    )


def is_within_the_sides(page, selector):
    box = page.locator(selector).bounding_box()
    return 0 <= box["x"] <= page.viewport_size["width"] - box["width"]


def scrolls_sideways(page, selector="html"):
    return page.eval_on_selector(selector, "node => node.scrollWidth > node.clientWidth")
