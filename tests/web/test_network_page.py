"""Joining the venue's Wi-Fi from the console."""

import html
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from support.wifi import OWN, Kept
from support.words import page_says
from web.browsing import violations
from web.harness import client

HALL = ('<i>"Hall"</i> {name}', "the right one")
ODD_NAME = b"caf\xe9 \n" + b"W" * 26


@pytest.fixture
def keeper(air):
    air.add(*HALL)
    air.add(*HALL, signal=20)
    air.add("Library", security="", signal=90)
    air.add(ODD_NAME, "not even text")
    air.add("eduroam", security="WPA2 802.1X")
    return Kept().settle()


def test_a_table_that_is_not_installed_has_no_such_page(serve):
    served = serve()
    assert not page_says(served.http.get("settings"), "nav.network")
    assert served.http.post("network", data={"name": "Library"}).status_code == 404


def test_only_the_facilitator_may_and_only_from_the_consoles_own_page(serve, keeper):
    served, wish = serve(wifi=keeper), {"name": "Library"}
    seats_key = served.take_seat(1).split("/")[-2]
    with client() as phone:
        for path in ("network", "network/progress"):
            assert phone.get(urljoin(served.url, f"../{seats_key}/{path}")).status_code == 403
        posted = phone.post(urljoin(served.url, f"../{seats_key}/network"), data=wish)
    foreign = served.http.post("network", data=wish, headers={"origin": "http://example.invalid"})
    assert (posted.status_code, foreign.status_code, keeper.attempt) == (403, 403, None)


@pytest.mark.parametrize(
    ("wish", "why"),
    [
        ({"password": "long enough"}, "Choose a network"),
        ({"network": "zz", "password": "long enough"}, "Choose a network"),
        ({"name": "é" * 17}, "too long"),
        ({"name": HALL[0]}, "needs a password"),
        ({"name": HALL[0], "password": "2short"}, "from 8 to 63"),
        ({"name": "Elsewhere", "password": "z" * 64}, "from 8 to 63"),
        ({"name": HALL[0], "password": "first line\nsecond:line"}, "line break"),
        ({"name": "eduroam", "password": "long enough"}, "asks for a user name"),
    ],
)
def test_a_mistake_is_named_before_the_table_leaves_its_network(serve, keeper, wish, why):
    answer = serve(wifi=keeper).http.post("network", data=wish)
    assert (answer.status_code, keeper.attempt) == (400, None)
    assert why in html.unescape(answer.text)
    assert wish.get("password", OWN[1]) not in answer.text


def test_a_name_that_is_not_text_can_be_joined_and_one_wish_is_taken_at_a_time(serve, keeper, air):
    served = serve(wifi=keeper)
    served.http.post("network", data={"network": ODD_NAME.hex(), "password": "not even text"})
    assert served.http.post("network", data={"name": "Library"}).status_code == 409
    keeper.settle()
    assert keeper.visit() == "joined"
    assert [each["wifi.ssid"] for each in air["profiles"]] == [ODD_NAME.hex()]


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("fr", "dark")])
def test_a_wrong_password_and_then_the_right_one_on_a_phone(
    serve, device, keeper, air, language, scheme
):
    def is_sound():
        page.wait_for_load_state()  # Without its style sheet, the page is too wide.
        fits = page.evaluate("document.documentElement.scrollWidth") <= 320
        has_raw_key = re.search(r"network\.\w", page.inner_text("main"))
        return fits and not violations(page) and not has_raw_key

    def join_with(password):
        page.locator("#password").fill(password)
        page.keyboard.press("Enter")
        expect(page.locator(".instruction")).to_contain_text(HALL[0])
        assert is_sound()
        keeper.settle()

    url = serve(wifi=keeper, language=language).url + "network"
    page = device(url, viewport={"width": 320, "height": 640}, color_scheme=scheme)
    listed = [text.strip()[:7] for text in page.locator("label.choice").all_inner_texts()]
    assert listed == ["Library", HALL[0][:7], "caf\ufffd \ufffdW"]
    assert is_sound()
    page.get_by_label(HALL[0]).check()
    join_with("the wrong one")
    expect(page.get_by_role("alert")).to_contain_text(HALL[0])
    expect(page.get_by_role("alert")).to_be_focused()
    expect(page.get_by_label(HALL[0])).to_be_checked()
    assert (air.active, is_sound()) == (OWN, True)
    join_with(HALL[1])
    expect(page.get_by_role("status")).to_contain_text(HALL[0])
    assert (air.active, is_sound()) == (HALL, True)
