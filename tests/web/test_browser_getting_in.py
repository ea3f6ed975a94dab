"""Phones at a real table: they are let in, they come back by themselves, and they are released."""

from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from support.waiting import wait_until
from web.browsing import EAVESDROP, PHONE, cell, live, violations
from web.harness import PILE, client, leaks


def ask(table, page, button):
    """Returns once the table and the page have given the same word."""
    before = len(table.told("pairing"))
    page.get_by_role("button", name=button).click()
    question = wait_until(lambda: table.told("pairing")[before:])[0]
    expect(page.locator("h1")).to_have_text(f"Your word is {question['word']}")


def test_phones_are_let_in_by_a_press_and_outlive_a_kill(switch_on, device):
    table = switch_on()
    one, two, console = (device(urljoin(table.url, "/"), **PHONE) for _ in range(3))
    for page, button, press in (
        (one, "Ask for seat 1", "done 1"),
        (two, "Ask for seat 2", "done 2"),
        (console, "Run the table", "menu"),
    ):
        ask(table, page, button)
        table.do(press)
        live(page).evaluate("window.wasNotReloaded = true")
    assert violations(one) == []
    table.do("put c3 RYGV", "done 1")
    expect(cell(two, "c3")).to_contain_text("last move")

    table.kill()
    for page in (one, two, console):
        expect(page.get_by_role("alert")).to_contain_text("lost the table")
    one.get_by_role("button", name="ASK").click()
    expect(one.locator("#latest")).to_contain_text("did not answer")
    again = switch_on(lying=["c3 RYGV"], port=urlsplit(table.url).port)
    assert again.url == table.url
    for page, own in ((one, PILE[:2]), (two, PILE[2:4]), (console, ())):
        expect(live(page).locator("#log")).to_contain_text("The game goes on after 1 move.")
        expect(page.locator("#connection")).to_be_empty()
        expect(page.locator("#latest")).not_to_contain_text("did not answer")
        assert leaks(page.content(), PILE) == set(own)
        assert page.evaluate("window.wasNotReloaded")
    again.do("put d3 YRRY")
    one.get_by_role("button", name="DONE").click()
    assert wait_until(lambda: again.told("played"))[0]["cell"] == "d3"


def test_a_facilitator_cannot_take_a_real_seat_from_afar(switch_on, device):
    table = switch_on()
    console = device(table.url + "seats", EAVESDROP)
    link = console.get_by_role("link", name="Open seat 1").get_attribute("href")
    console.goto(urljoin(table.url, link))
    ask(table, console, "Take seat 1")
    assert console.request.post(table.url + "act", form={"do": "done", "seat": 1}).status == 400

    phone = device(urljoin(table.url, "/"), **PHONE)
    phone.get_by_role("button", name="Ask for seat 2").click()
    expect(phone.get_by_role("alert")).to_contain_text("Another device is waiting")
    table.do("ask 1")
    expect(console.get_by_role("alert")).to_contain_text("pressed ASK, which means no")
    assert not leaks(console.content(), PILE)

    ask(table, phone, "Ask for seat 2")
    table.do("wait 61")
    expect(phone.get_by_role("alert")).to_contain_text("Nobody pressed the button")
    table.do("put c3 RYGV")
    phone.get_by_role("link", name="Ask to join").click()
    phone.get_by_role("button", name="Ask for seat 1").click()
    expect(phone.get_by_role("alert")).to_contain_text("in use for the game")
    phone.get_by_role("link", name="Ask to join").click()
    phone.get_by_role("button", name="Ask for seat 2").click()
    expect(phone.get_by_role("alert")).to_contain_text("Too many requests")


def test_a_request_can_be_changed_or_cancelled_and_one_left_behind_keeps_nobody_out(serve, device):
    served = serve(game="connect4", players=3)
    phone, other = (device(served.front_page, **PHONE) for _ in range(2))

    def asks(page, button):
        page.get_by_role("button", name=button).click()
        expect(page.locator("h1")).to_contain_text("Your word is")

    def last_told():
        return [(n.fields["outcome"], n.fields["seat"]) for n in served.told("pairing")[-1:]]

    asks(phone, "Ask for seat 4 · not in this game")
    phone.go_back()
    asks(phone, "Ask for seat 2")
    wait_until(lambda: last_told() == [("asked", 2)])
    served.do("done 4", "done 2")
    expect(live(phone).locator("h1")).to_contain_text("Seat 2")

    asks(other, "Run the table")
    other.goto(served.front_page)
    assert violations(other) == []
    with client() as third:
        wait_until(lambda: third.post(served.front_page, data={"seat": 1}).status_code == 303)
    wait_until(lambda: last_told() == [("asked", 1)])


def test_a_request_that_is_left_before_its_page_has_loaded_keeps_nobody_out(serve, device):
    served = serve()
    phone = device(served.front_page, **PHONE)
    phone.route("**/forms.js", lambda never_answered: None)  # No module runs without it.
    phone.get_by_role("button", name="Run the table").click()
    expect(phone.locator("h1")).to_contain_text("Your word is")
    phone.goto(served.front_page, wait_until="commit")
    with client() as other:
        wait_until(lambda: other.post(served.front_page, data={"seat": 1}).status_code == 303)


def test_a_request_is_cancelled_from_its_page_and_from_the_front_page(serve, device):
    served = serve()
    phone = device(served.front_page, **PHONE)
    for count in (1, 2):
        phone.get_by_role("button", name="Ask for seat 2").click()
        expect(phone.locator("h1")).to_contain_text("Your word is")
        if count == 2:
            phone.goto(served.front_page)
        phone.get_by_role("button", name="Cancel").click()
        expect(phone.get_by_role("button", name="Cancel")).to_have_count(0)
        expect(phone.locator("h1")).to_have_text("Join this table")
    wait_until(lambda: len(served.told("pairing")) == 4)
    served.do("done 2")
    assert [n.fields["outcome"] for n in served.told("pairing")] == ["asked", "cancelled"] * 2


def test_a_strangers_refusal_names_the_stranger_on_the_owners_phone(serve, device):
    served = serve()
    owner = live(device(served.take_seat(1), **PHONE))
    with client() as stranger:
        served.ask_to_join(stranger, seat=1)
    word = wait_until(lambda: served.told("pairing"))[0].fields["word"]
    served.do("ask 1")
    expect(owner.locator("#log")).to_contain_text(
        f"with the word {word} is not let in. Devices that are already in stay in."
    )


def test_a_phone_that_waits_through_a_restart_is_told_to_ask_again(serve, device):
    first = serve()
    phone = device(first.front_page, **PHONE)
    with phone.expect_request("**/outcome"):
        phone.get_by_role("button", name="Ask for seat 1").click()
    first.close()
    serve(port=urlsplit(first.url).port)
    expect(phone.get_by_role("alert")).to_contain_text("when it restarts. Ask again.")
    phone.get_by_role("link", name="Ask to join").click()
    expect(phone.locator("h1")).to_have_text("Join this table")


def test_swapping_two_names_closes_both_pages_before_they_get_a_secret(serve, device):
    served = serve(game="connect4")
    served.start_game("connect4", 3, name_1="Amina", name_2="Ben", name_3="Chloé")
    phones = [live(device(served.take_seat(seat), **PHONE)) for seat in (1, 2, 3)]
    expect(phones[1].locator("h1")).to_have_text("Seat 2 · Ben")
    with served.stream(phones[0].url) as stream:
        stream.read_until("Amina")
        served.start_game("connect4", 3, name_1="Ben", name_2="Amina", name_3="Chloé")
        assert "Ben gets a mission" not in stream.read_until("event: reload")
        assert "Seat 1 · <bdi>Ben" not in stream.text
    for phone in phones[:2]:
        expect(phone.get_by_role("alert")).to_contain_text("another player’s name")
    expect(phones[2].locator("#log")).to_contain_text("Seat 2 has another player")
    expect(phones[2].locator("h1")).to_have_text("Seat 3 · Chloé")


def test_a_second_tap_does_not_send_a_form_again(serve, device):
    page = device(serve().invitation(1), **PHONE)
    sent = page.evaluate("""() => {
        const sent = [];
        addEventListener("submit", (event) => {
            sent.push(!event.defaultPrevented);
            event.preventDefault(); // The page stays, as on a slow network.
        });
        for (const _ of [1, 2]) document.querySelector("form button").click();
        return sent;
    }""")
    assert sent == [True, False]


def test_a_phone_is_kept_audible_is_told_its_limits_and_catches_up_after_a_lock(serve, device):
    served = serve(real=True)
    iphone = """
        navigator.audioSession = { type: "auto" };
        delete Navigator.prototype.vibrate;
        delete Navigator.prototype.wakeLock;
    """
    page = live(device(served.take_seat(2), iphone, **PHONE))
    assert page.evaluate("navigator.audioSession.type") == "playback"
    expect(page.get_by_text("This browser cannot vibrate")).to_be_visible()
    expect(page.get_by_text("While the screen is locked")).to_be_visible()
    lock = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(lock, True)
    served.play("c3 PPPP")
    page.evaluate(lock, False)
    expect(page.locator("#announcer")).to_contain_text("Player 1 played Cesar 3.")

    android = live(device(served.take_seat(1), EAVESDROP, **PHONE))
    android.get_by_role("button", name="Try sound and vibration").tap()
    assert [250, 200, 450] in android.evaluate("vibrations")
    assert {660, 880} <= set(android.evaluate("tones"))
    expect(android.get_by_text("take the phone out of silent mode")).to_be_visible()
