"""What the browser tests share."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.waiting import PATIENCE_S
from tactiboard.model.notation import Cell, Face

PHONE = {"has_touch": True, "viewport": {"width": 360, "height": 640}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

expect.set_options(timeout=1000 * PATIENCE_S)

# Keeps all that the page is sent, and all that it asks of the phone's motor and loudspeaker.
EAVESDROP = """
    window.received = []; window.vibrations = []; window.tones = [];
    window.EventSource = class extends EventSource {
        constructor(url) {
            super(url);
            this.addEventListener("message", (event) => received.push(event.data));
        }
    };
    navigator.vibrate = (pattern) => vibrations.push(pattern);
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (hz, time) {
        tones.push(hz);
        return set.call(this, hz, time);
    };
"""
PLACES = """() => [...document.querySelectorAll(".board, #tools button, #tray, #take-back")]
    .map((each) => Object.values(each.getBoundingClientRect().toJSON()).map(Math.round))"""


def focused(page, attribute):
    return page.evaluate("(name) => document.activeElement.getAttribute(name)", attribute)


def tab_to(page, selector):
    for _ in range(40):
        if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def walk_to(page, cell):
    here = Cell.parse(focused(page, "data-cell"))
    across, up = cell.column - here.column, cell.row - here.row
    for key, times in {"Right": across, "Left": -across, "Up": up, "Down": -up}.items():
        for _ in range(times):
            page.keyboard.press(f"Arrow{key}")


def violations(page):
    options = {"runOnly": TAGS, "resultTypes": ["violations"]}
    found = Axe().run(page, options=options).response["violations"]
    return [(each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in found]


def live(page):
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    return page


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def work(page, *steps):
    """Clicks tiles of the tray (`PPPP`), cells (`c3`) and buttons (`done`), one after another."""
    for step in steps:
        if step.isupper() or step.endswith("-disc"):
            turned = (f'#tray [data-face="{face}"]' for face in Face.parse(step).rotations())
            page.locator(", ".join(turned)).click()
        elif step[-1].isdigit():
            cell(page, step).click()
        else:
            page.locator(f'.stage [data-do="{step}"]').click()
        expect(page.locator("main.working")).to_have_count(0)
