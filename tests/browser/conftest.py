from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import launch_chromium
from tests.browser.board import TABLET, Board

expect.set_options(timeout=20_000)

# The board's pauses are for children. Tests about the pauses themselves do without this.
HURRY = "window.yamsLongestPauseMs = 60;"


# Not for the whole run: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. A script error or a foreign request fails the test."""
    contexts, faults = [], []

    def open_page(size=TABLET, hurry=True, **options):
        options.setdefault("reduced_motion", "reduce")
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        if hurry:
            context.add_init_script(HURRY)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", note_if_foreign)
        context.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        return context.new_page()

    def note_if_foreign(request):
        if request.url.startswith(("http", "ws")) and urlsplit(request.url).hostname not in (
            "127.0.0.1",
            "localhost",
        ):
            faults.append(request.url)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def new_board(new_page, server, folder):
    return lambda pupil, **options: Board.of(pupil, folder, server, new_page(**options))
