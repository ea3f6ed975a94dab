"""The main paths in Firefox. Selenium drives it, since Playwright needs a patched build."""

from urllib.parse import urljoin, urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from selenium.common import WebDriverException
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.wait import WebDriverWait

from support.programs import require
from support.waiting import PATIENCE_S, wait_until
from web.browsing import TAGS
from web.harness import PILE, leaks


class Browser:
    def __init__(self, driver):
        self.driver = driver
        self.open = driver.get
        self._wait = WebDriverWait(driver, PATIENCE_S, 0.05, [WebDriverException])

    def find(self, selector):
        return self._wait.until(lambda driver: driver.find_element("css selector", selector))

    def click(self, *selectors):
        for selector in selectors:
            self.find(selector).click()
            self.find("main:not(.working)")

    def shows(self, selector, text):
        self._wait.until(lambda _: text in self.find(selector).get_property("textContent"), text)

    def violations(self):
        run = """
            return axe.run({ runOnly: arguments[0], resultTypes: ["violations"] })
                .then(({ violations }) => violations.map((each) => [each.id, each.nodes[0].html]));
        """
        self.driver.execute_script(AXE_SCRIPT)
        return self.driver.execute_script(run, TAGS)


@pytest.fixture(scope="module")
def firefox():
    options = FirefoxOptions()
    options.binary_location = require("firefox-esr")
    for argument in ("-headless", "--width=1280", "--height=900"):
        options.add_argument(argument)
    with Firefox(options, FirefoxService(require("geckodriver"))) as driver:
        driver.set_script_timeout(PATIENCE_S)
        yield Browser(driver)


def test_a_game_is_begun_played_taken_back_left_and_continued(serve, firefox):
    served = serve()
    firefox.open(served.url + "new")
    assert firefox.violations() == []
    firefox.find("[name=name-1]").send_keys("Amina", Keys.ENTER)
    firefox.shows("#status", "Amina is to play")
    firefox.find('#connection[data-state="live"]')
    firefox.click('[data-face="PPPP"]', '[data-cell="c3"]', '#tools [data-do="done"]')
    firefox.click('[data-face="XXXX"]')
    firefox.find('[data-cell="d4"]').send_keys(Keys.ARROW_RIGHT, Keys.ENTER, "d")
    firefox.shows("#announcer", "Player 2 played Eva 4.")
    assert firefox.violations() == []
    firefox.click("#take-back", 'dialog [data-do="take-back"]')
    firefox.shows("#status", "1 move played")

    firefox.open(served.url + "new")
    firefox.click("form button")
    firefox.shows("h1", "Leave the game in progress?")
    firefox.click("form button")
    firefox.shows("#status", "0 moves played")
    firefox.open(served.url + "games")
    assert firefox.violations() == []
    firefox.click(".continue button")
    firefox.shows('[data-cell="c3"]', "last move")


def test_a_seat_is_let_in_by_a_press_and_outlives_a_kill(switch_on, firefox):
    table = switch_on()
    firefox.open(urljoin(table.url, "/"))
    firefox.click('[name="seat"][value="2"]')
    firefox.shows("h1", f"Your word is {wait_until(lambda: table.told('pairing'))[0]['word']}")
    table.do("done 2")
    firefox.find('#connection[data-state="live"]')
    table.do("put c3 RYGV", "done 1")
    firefox.shows('[data-cell="c3"]', "last move")
    wait_until(lambda: table.told("played"))
    table.kill()
    firefox.shows("#connection", "lost the table")
    switch_on(lying=["c3 RYGV"], port=urlsplit(table.url).port)
    firefox.shows("#announcer", "The game goes on after 1 move.")
    assert leaks(firefox.driver.page_source, PILE) == set(PILE[2:4])
    assert firefox.violations() == []
