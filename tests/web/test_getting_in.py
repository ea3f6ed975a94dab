"""Keys that outlive a restart, and devices that are let in by a press."""

import re
import stat
from urllib.parse import urlsplit

import pytest

from support.waiting import wait_until
from support.words import page_says
from tactiboard.web.pages import joining
from tactiboard.web.server import keys, pairing
from web.harness import PILE, client, leaks

KEYS = "console-keys-simulated.json"


def asked(served, count=1):
    return wait_until(lambda: [n for n in served.told("pairing") if "asks" in n.text][count - 1 :])[
        0
    ]


def path(url):
    return urlsplit(url).path


def test_links_and_seats_outlive_a_restart_and_so_does_a_withdrawal(serve, home):
    first = serve()
    kept, withdrawn, invitation = first.take_seat(1), first.take_seat(2), first.invitation(3)
    first.http.post("seats", data={"seat": 2})
    first.close()
    second = serve()
    assert path(second.url) == path(first.url)
    urls = [second.front_page + path(url)[1:] for url in (kept, withdrawn, invitation)]
    assert [second.http.get(url).status_code for url in urls] == [200, 410, 200]
    assert stat.S_IMODE((home / KEYS).stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe", b"[]", b'{"keys":2}', b'{"keys":1,"facilitator":"a"}']
)
def test_a_damaged_file_of_keys_costs_only_its_links(serve, home, content):
    home.mkdir()
    (home / KEYS).write_bytes(content)
    served = serve()
    assert len(path(served.url)) > 22
    assert served.http.get(served.take_seat(1)).status_code == 200


def test_a_withdrawal_that_cannot_be_saved_is_warned_of_and_holds_after_a_restart(
    serve, monkeypatch
):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    first = serve()
    page = first.take_seat(1)
    with monkeypatch.context() as patch:
        patch.setattr(keys, "write_json", fail)
        first.http.post("seats", data={"seat": 1})
    assert "No space left" in wait_until(lambda: first.told("warning"))[0].fields["detail"]
    first.close()
    second = serve()
    assert second.http.get(second.front_page + path(page)[1:]).status_code == 403


def test_a_restart_that_forgets_the_names_keeps_the_seats_for_the_same_players(serve):
    first = serve()
    first.start_game(name_1="Amina", name_2="Ben")
    pages = [path(first.take_seat(seat))[1:] for seat in (1, 2)]
    first.close()
    second = serve()
    assert [second.http.get(second.front_page + page).status_code for page in pages] == [410, 410]
    second.start_game(name_1="Amina", name_2="Chloé")
    assert [second.http.get(second.front_page + page).status_code for page in pages] == [200, 410]


def test_two_taps_before_the_first_answer_take_the_seat_once(serve):
    served = serve()
    link = served.invitation(1)
    cookies = dict(served.http.get(link).cookies)
    pages = set()
    for _ in range(2):
        with client(cookies=cookies) as phone:
            pages.add(phone.post(link).headers["location"])
    (page,) = pages
    assert "Seat 1" in served.http.get(served.front_page + page[1:]).text
    assert len(wait_until(lambda: served.told("seat-page"))) == 1


def test_a_seat_is_given_on_its_done_with_the_word_that_the_table_says(serve):
    served = serve(game="connect4", missions=PILE)
    before = served.take_seat(2)
    with client(follow_redirects=True) as phone:
        waiting = phone.post(served.front_page, data={"seat": 2})
        assert page_says(waiting, "door.word", word=asked(served).fields["word"])
        assert phone.post(served.front_page, data={"seat": 2}).url == waiting.url
        served.do("done 1", "menu")
        early = phone.get(str(waiting.url).replace("/pair/", "/seat/") + "/")
        assert (early.url, leaks(early.text, PILE)) == (waiting.url, set())
        served.do("done 2")
        assert leaks(phone.get(waiting.url).text, PILE) == set(PILE[2:4])
        assert page_says(phone.get(served.front_page), "door.back-to-seat", seat=2)
        assert page_says(served.http.get(before), "error.other-device")
    assert "/seat/" not in served.http.get(served.front_page).text


def test_the_console_is_given_on_menu_until_its_link_is_withdrawn(serve):
    served = serve()
    with client() as phone:
        waiting = served.ask_to_join(phone, facilitate="on")
        asked(served)
        assert path(served.url) not in phone.get(waiting).text + phone.get(served.front_page).text
        served.do("menu")
        assert phone.get(waiting).headers["location"] == path(served.url)
        assert path(served.url) in phone.get(served.front_page).text

        with served.stream() as stream:
            moved = served.http.post("settings/link", follow_redirects=True)
            stream.read_until("event: reload")
        assert page_says(moved, "settings.relinked")
        assert [phone.get(url).status_code for url in (served.url, waiting)] == [410, 410]
        assert "/console/" not in phone.get(served.front_page).text


def test_one_request_waits_at_a_time_and_failed_ones_are_limited(serve, monkeypatch):
    served = serve()
    with client() as phone, client() as other:
        for count in range(1, pairing.MOST_FROM_ONE_ADDRESS + 1):
            waiting = served.ask_to_join(phone, seat=1)
            asked(served, count)
            assert other.post(served.front_page, data={"seat": 2}).status_code == 409
            served.do("ask 1")
            assert phone.get(waiting).status_code == 403
        refused = other.post(served.front_page, data={"facilitate": "on"})
        assert refused.status_code == 429
        assert page_says(refused, "error.too-many-requests", minutes=5)
        monkeypatch.setattr(pairing, "RATE_WINDOW_S", 0)
        assert other.post(served.front_page, data={"facilitate": "on"}).status_code == 303


@pytest.mark.parametrize(("reloads", "status"), [(False, 303), (True, 409)])
def test_a_closed_page_gives_way_unless_it_was_reloaded_whatever_arrives_last(
    serve, monkeypatch, reloads, status
):
    monkeypatch.setattr(joining, "_LONGEST_POLL_S", 0)
    served = serve()
    with client() as phone, client() as other:
        waiting = served.ask_to_join(phone, seat=1)
        page = re.search(r'data-page="(.+?)"', phone.get(waiting).text)[1]
        if reloads:
            phone.get(waiting)
        phone.post(f"{waiting}/closed", params={"page": page})
        assert phone.get(f"{waiting}/outcome").json() == {"outcome": None}
        assert other.post(served.front_page, data={"seat": 2}).status_code == status


def test_a_request_left_behind_never_gives_way_to_another_device_for_its_own_seat():
    requests = pairing.PairingRequests(lambda command: None)
    first = requests.ask(1, "owner", "address")
    first.page_is_closed = True
    with pytest.raises(pairing.Refused):
        requests.ask(1, "stranger", "address")
    assert requests.waiting is first


def test_many_addresses_together_are_limited_too(monkeypatch):
    monkeypatch.setattr(pairing, "_EXPIRES_AFTER_S", -1)
    requests = pairing.PairingRequests(lambda command: None)
    for number in range(pairing.MOST_IN_ALL):
        requests.ask(None, "device", f"address {number}")
    with pytest.raises(pairing.Refused) as refusal:
        requests.ask(None, "device", "another address")
    assert refusal.value.status == 429


def test_nobody_is_asked_for_a_seat_that_is_not_there_or_at_an_unplugged_board(serve):
    served = serve(board="reed")
    assert "from 1 to 2" in served.http.post(served.front_page, data={"seat": 3}).text
    served.do("unplug", "wait 2")
    assert page_says(served.http.post(served.front_page, data={"seat": 1}), "error.not-ready")
    assert not served.told("pairing")
