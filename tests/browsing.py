"""One Chromium for the whole run, and ways to play on the page."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000
READY = "#choices:not([aria-busy]) button"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
AWKWARD_NAME = '<img src=x onerror="alert(1)"> [6] $& Ястреб'


@pytest.fixture(scope="module")
def browser():
    # For one module only, because asyncio.run fails in any test while Playwright's event loop is running.
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, server):
    """Opens the page. Afterwards it must have raised no error, and asked for nothing from anywhere else."""
    pages, faults = [], []

    def opened(address="", **device):
        pages.append(page := browser.new_page(**{"reduced_motion": "reduce"} | device))
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server) or faults.append(request.url))
        page.goto(f"{server}/{address}")
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert faults == []


def answer_to(page, act):
    """The server's answer to the request that `act` causes, once the page has played it back."""
    with page.expect_response(re.compile(r"/v1/matches(/.*/(moves|games))?$")) as caught:
        act()
    view = caught.value.json()
    if view["commitment"]:
        expect(page.locator("#seal code")).to_have_text(view["commitment"][:12])
    page.wait_for_selector(READY)
    return view


def play_out(page, view, act):
    views = [view]
    while not views[-1]["over"]:
        views.append(answer_to(page, act))
    return views


def first_choice(page):
    return page.locator(".choice").first.click


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
