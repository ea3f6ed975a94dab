from collections import Counter
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from support.programs import require
from support.waiting import PATIENCE_S
from tactiboard.model.notation import Face
from tactiboard.web.simulator import tile_box
from web.harness import PILE, Served
from web.real_table import RealTable

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

# A test is quicker than any finger, and would press a button before its script has loaded.
UNTOUCHABLE_UNTIL_LOADED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { pointer-events: none }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("load", () => (document.adoptedStyleSheets = []));
}"""


@pytest.fixture
def serve(home, monkeypatch):
    # On a busy machine, the computer's process may be slow to start.
    monkeypatch.setattr("tactiboard.web.simulator.hand._THINKING_PATIENCE_S", PATIENCE_S / 2)
    with ExitStack() as running:

        def start(**options):
            served = Served(home, **options)
            running.callback(served.close)
            return served

        yield start


@pytest.fixture
def switch_on():
    """Starts `play --web` on mock pins."""
    with ExitStack() as running:

        def start(**options):
            table = RealTable("--missions", ",".join(PILE), **options)
            running.callback(table.kill)
            return table.start()

        yield start


@pytest.fixture(scope="module")
def chromium():
    program = require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def device(chromium):
    """Opens a page in its own browser. A script error or a breach of the CSP fails the test."""
    complaints = []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            complaints.append(message.text)

    with ExitStack() as contexts:

        def open_page(url, script="", **options):
            context = chromium.new_context(**options)
            contexts.callback(context.close)
            context.set_default_timeout(1000 * PATIENCE_S)
            context.add_init_script(UNTOUCHABLE_UNTIL_LOADED + script)
            page = context.new_page()
            page.on("pageerror", lambda error: complaints.append(str(error)))
            page.on("console", on_console)
            page.goto(url)
            return page

        yield open_page
    assert not complaints


@pytest.fixture
def stacked(monkeypatch):
    """Puts these tiles on top of the pile."""

    def stack(*faces):
        top = [Face.parse(face).design for face in faces]

        def shuffle(random, pile):
            pile[:] = top + list((Counter(pile) - Counter(top)).elements())

        monkeypatch.setattr(tile_box.Random, "shuffle", shuffle)

    return stack
