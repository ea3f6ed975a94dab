"""What a screen reader says, in order. Guidepup's virtual reader runs inside the page."""

import pytest
from playwright.sync_api import expect

from support.programs import ROOT
from support.waiting import wait_until
from tactiboard.model.notation import Cell
from web.browsing import PHONE, cell, live, tab_to, violations, walk_to, work
from web.harness import PILE

READER = ROOT / ".tools/node_modules/@guidepup/virtual-screen-reader/lib/esm/index.browser.js"


class Reader:
    def __init__(self, page):
        if not READER.exists():
            pytest.skip("the virtual screen reader is not installed; see .ci/run")
        self._page = live(page)
        page.route("**/reader.js", lambda route: route.fulfill(path=READER))
        page.evaluate("""async () => {
            window.reader = (await import("/reader.js")).virtual;
            await reader.start({ container: document.body });
        }""")

    def announcements(self, last, times=1):
        """What the live regions have said, once these words have come so many times."""

        def heard():
            log = self._page.evaluate("reader.spokenPhraseLog()")
            urgencies = ("polite: ", "assertive: ")
            said = [each.partition(": ")[2] for each in log if each.startswith(urgencies)]
            return sum(last in each for each in said) == times and said

        return wait_until(heard)

    def last_words(self):
        return self._page.evaluate("reader.lastSpokenPhrase()")

    def read_down_to(self, words):
        said = []
        while not (said and words in said[-1]):
            assert len(said) < 60, said
            said.append(self._page.evaluate("reader.next().then(() => reader.lastSpokenPhrase())"))
        return said


def test_a_seat_hears_its_own_game_in_order_and_nothing_of_the_others(serve, device):
    served = serve(real=True, game="connect4", missions=PILE)
    page = device(served.take_seat(1), **PHONE)
    wait_until(lambda: "A device has opened" in page.locator("#log").inner_text())
    reader = Reader(page)
    served.do("put a1 YRRY", "lift a1")
    served.play("c3 YRRY")
    reader.announcements("Player 1 played Cesar 3.")
    served.play("d3 RGGR")
    reader.announcements("Player 1 gets a mission")
    served.do("ask 2", "put f6 RYGV", "lift f6")
    served.play("c4 RYGV")
    for_seat_1 = [n for n in served.notices if 1 in n.to or n.notice == "turn"]
    first = next(index for index, notice in enumerate(for_seat_1) if notice.notice == "refused")
    expected = [notice.text for notice in for_seat_1[first:]]
    assert reader.announcements(expected[-1], expected.count(expected[-1])) == expected
    assert [text.split()[0] for text in expected[:3]] == ["No,", "Cesar", "Player"]
    assert any("Player 1 gets a mission" in text for text in expected)

    page.reload()
    order = Reader(page).read_down_to("grid, The board, from seat 1")
    wanted = ["heading, Seat 1", "button, DONE", "button, ASK", "is to play", "Your missions"]
    found = [next(index for index, said in enumerate(order) if each in said) for each in wanted]
    assert found == sorted(found)


def test_a_verdict_is_not_lost_to_the_computers_move(serve, device):
    served = serve(computers=(2,), level=1)
    page = device(served.url)
    reader = Reader(page)
    page.evaluate("""() => {
        window.removed = 0;
        // Old words are cleared after half a minute, which a busy machine must not reach.
        const later = setTimeout;
        window.setTimeout = (then, ms, ...rest) => ms < 30_000 && later(then, ms, ...rest);
        const count = (all) => all.forEach((each) => (removed += each.removedNodes.length));
        const region = document.getElementById("announcer");
        new MutationObserver(count).observe(region, { childList: true });
    }""")
    work(page, "PPPP", "c3", "done")
    said = reader.announcements("The computer has chosen.")
    assert said[0].startswith("In your hand")
    assert said[1:3] == [served.told(kind)[0].text for kind in ("fits", "played")]
    assert page.evaluate("removed") == 0


def test_a_whole_game_of_chess_from_a_blind_players_phone(serve, device):
    served = serve(real=True, board="none", size=8, game="chess")
    page, other = device(served.take_seat(1), **PHONE), served.take_seat(2)
    reader = Reader(page)
    tab_to(page, "#typed")
    for number, (own, answer) in enumerate([("e4", "e5"), ("Bc4", "Nc6"), ("d1 h5", "Nf6")]):
        page.keyboard.type(f"{own}\n")
        expect(page.locator(".cell.fits")).to_have_count(1)
        page.keyboard.press("Enter")
        reader.announcements("Player 2, your turn.", number + 1)
        wait_until(lambda answer=answer: served.act("type", other, move=answer).is_success)
        served.act("done", other)
        reader.announcements("Player 2: ", number + 1)

    tab_to(page, ".cell")
    walk_to(page, Cell.parse("h5"))
    page.keyboard.press("Enter")
    reader.announcements("Hector 5: a white queen.")
    expect(cell(page, "f7")).to_have_text("Felix 7: a black pawn. It can move here.")
    assert violations(page) == []
    walk_to(page, Cell.parse("f7"))
    wait_until(lambda: "Felix 7: a black pawn. It can move here." in reader.last_words())
    page.keyboard.press("Enter")
    expect(page.locator(".cell.fits")).to_have_count(1)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    reader.announcements(wait_until(lambda: served.told("over"))[0].text)
    assert served.match.position.winner == 1

    page.get_by_role("region", name="Moves").focus()
    played = [notice.text for notice in served.told("played")]
    heard = reader.read_down_to(played[-1])
    assert "list" in heard
    assert [said for said in heard if said in played] == played
    assert violations(page) == []


def test_a_whole_game_of_othello_by_keyboard(serve, device):
    served = serve(game="othello", size=8)
    page = device(served.url)
    reader = Reader(page)
    tab_to(page, ".cell")
    for text in ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]:  # The shortest game.
        played = len(served.match.moves)
        for place in served.match.position.parse(text).changes:
            walk_to(page, place)
            page.keyboard.press("Enter")
            expect(page.locator("main.working")).to_have_count(0)
        page.keyboard.press("d")
        expect(page.locator("#moves li")).to_have_count(played + 1)
    said = reader.announcements(wait_until(lambda: served.told("over"))[0].text)
    played = [notice.text for notice in served.told("played")]
    assert [each for each in said if each in played] == played
    assert "Eva 5 is now a black disc." in said
    assert violations(page) == []
