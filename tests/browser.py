"""Chromium for the tests of pages. A test module imports the `chromium` and `tab` fixtures."""

import contextlib
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other modules need
def chromium():
    """One browser window with a touch screen. A window for each test would cost seconds."""
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip("needs Chromium or Chrome on PATH: apt install chromium")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=[*OFFLINE, "--disable-gpu"])
        window = browser.new_context(
            viewport={"width": 1024, "height": 700}, reduced_motion="reduce", has_touch=True
        )
        window.new_page()  # it closes with its last tab
        yield window
        browser.close()


@pytest.fixture
def tab(chromium):
    """Opens a page: `tab(url)`. No script may fail, break the content policy or reach another host."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with contextlib.ExitStack() as stack:

        def open_tab(url):
            page = stack.enter_context(chromium.new_page())
            origin = "/".join(url.split("/")[:3])
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", note)
            page.on("request", lambda sent: sent.url.startswith(origin) or faults.append(sent.url))
            page.goto(url)
            return page

        yield open_tab
    assert not faults


def square(page, name):
    return page.locator(f"[data-square={name}]")


def play(page, uci):
    """Make a move by two clicks, once the page allows it."""
    page.locator(f"[data-square={uci[:2]}].movable").click()
    square(page, uci[2:4]).click()
