"""Who is shown which missions."""

from contextlib import ExitStack

import pytest

from support.waiting import wait_until
from support.words import page_says, player, says, spoken, written
from tactiboard.model.messages import Phrase
from tactiboard.model.preferences import SeatPreferences
from web.harness import PILE, client, leaks

PAGES = ("", "new", "seats", "settings", "games", "games/1", "games/1?move=0", "report")


def ask_for_missions(served, seat):
    before = len(served.told("missions"))
    while len(served.told("missions")) == before:
        served.do(f"ask {seat}")


def score_a_red_square(served):
    served.play("c3 YRRY", "d3 RGGR")
    assert served.match.position.scores == {1: 1, 2: 0}


def test_no_page_or_stream_gives_a_mission_to_anybody_but_its_holder(serve):
    served = serve(game="connect4", missions=PILE)
    seats = [served.take_seat(seat) for seat in (1, 2, 3)]
    with ExitStack() as held:
        streams = {at: held.enter_context(served.stream(at)) for at in ("", "seats/", *seats)}
        score_a_red_square(served)
        ask_for_missions(served, 1)
        ask_for_missions(served, 2)
        served.do("menu")
        last_said = served.told("menu")[0].text
        got = {at: stream.read_until(last_said) for at, stream in streams.items()}

    def fetched(*paths):
        responses = [
            served.http.get(f"{path}{'&' if '?' in path else '?'}lang={language}")
            for path in paths
            for language in ("en", "fr")
        ]
        assert {response.status_code for response in responses} == {200}
        return "".join(response.text for response in responses)

    completed = {"square-R"}
    assert leaks(got[""] + got["seats/"] + fetched(*PAGES, "report.csv"), PILE) == completed
    assert page_says(got[""], "log.in-private", who=player(2))
    for at, own in zip(seats, [{"line-G", "ell-G"}, {"ell-V", "line-Y"}, set()], strict=True):
        assert leaks(got[at], PILE) == leaks(fetched(at), PILE) == completed | own
        assert served.url.split("/")[-2] not in got[at] + fetched(at)
        assert at.split("/")[-2] not in got[""] + got["seats/"] + fetched("seats")


def test_the_rhythm_of_a_secret_reaches_only_its_holder(serve):
    served = serve(game="connect4", missions=PILE)
    one, two = served.take_seat(1), served.take_seat(2)
    served.do("wait 10")
    with served.stream() as console, served.stream(one) as first, served.stream(two) as second:
        for stream in (console, first, second):
            stream.read_until(spoken("ready", game=Phrase("game.connect4")))
        ask_for_missions(served, 1)
        own, shown = (stream.signal(lambda s: s.get("mask")) for stream in (first, console))
        served.do("menu")
        second.read_until(served.told("menu")[0].text)
    pulses = [ms for ms, hz in own["steps"] if hz]
    assert pulses[:4] == [ms for ms, hz in shown["steps"] if hz] == [120, 450, 120, 450]
    assert pulses[4:].count(500) == 4
    assert all(each["channel"] != 1 for update in second.updates for each in update["signals"])


def test_nobody_reads_the_computers_missions_by_taking_its_seat(serve):
    served = serve(game="connect4", missions=PILE, computers=(2,))
    page = served.take_seat(2)
    with served.stream(page) as stream:
        text = stream.read_until(written("seats.computer"))
    assert not leaks(text + served.http.get(page).text, PILE)


def test_open_missions_are_on_every_page(serve):
    served = serve(game="connect4", missions=PILE, variants=("open",))
    for at in ("", served.take_seat(1)):
        assert leaks(served.http.get(at).text, PILE) == set(PILE[:4])


def test_an_invitation_serves_one_device_and_the_table_says_so(serve):
    served = serve(game="connect4", missions=PILE)
    link = served.invitation(1)
    with client(follow_redirects=True) as phone:
        preview = served.http.get(link)
        assert not leaks(preview.text, PILE)
        assert leaks(phone.post(link).text, PILE) == set(PILE[:2])
        for method in ("GET", "POST"):
            late = served.http.request(method, link)
            assert late.status_code == 409
            assert page_says(late, "error.taken", seat=1)
        assert leaks(phone.get(link).text, PILE) == set(PILE[:2])
    (notice,) = wait_until(lambda: served.told("seat-page"))
    assert (notice.text, notice.seat) == (spoken("seats.claimed", seat=1), 1)


def test_a_new_link_closes_the_old_page_and_tells_its_holder(serve):
    served = serve(game="connect4", missions=PILE)
    old_link, old_page = served.invitation(1), served.take_seat(1)
    with served.stream(old_page) as stream:
        served.http.post("seats", data={"seat": 1})
        stream.read_until("event: reload")
    for response in (
        served.http.get(old_page),
        served.act("ask", old_page),
        served.http.get(old_link),
    ):
        assert response.status_code == 410
        assert page_says(response, "error.withdrawn")
        wait_until(
            lambda: any(
                says(notice, "seats.withdrawn", seat=1) for notice in served.told("seat-page")
            )
        )
    assert leaks(served.http.get(served.take_seat(1)).text, PILE) == set(PILE[:2])


@pytest.mark.parametrize("real", [True, False])
def test_a_seat_presses_its_own_buttons_and_nothing_else(serve, real):
    served = serve(real=real)
    two = served.take_seat(2)
    served.do("put c3 PPPP")
    served.act("done", two, seat=1)
    assert wait_until(lambda: served.told("declined"))[0].fields == {
        "seat": 2,
        "reason": "not-your-turn",
    }
    served.act("done", served.take_seat(1))
    wait_until(lambda: served.match.moves)
    assert served.act("take-back", two, moves=1).status_code == 400
    assert served.act("menu", two).status_code == 400
    assert served.act("touch", two, cell="c3").status_code == (400 if real else 200)
    assert len(served.match.moves) == 1


def test_the_table_page_shows_missions_only_to_somebody_who_plays_alone(serve):
    served = serve(game="connect4", missions=PILE, computers=(1,))
    assert leaks(served.http.get("").text, PILE) == set(PILE[2:4])
    served.start_game("connect4")
    assert not leaks(served.http.get("").text, map(str, served.match.setup.game.cards))


@pytest.mark.parametrize("field", ["braille-1", "earphones-1"])
def test_settings_send_a_seats_secrets_to_no_device_but_those_offered(serve, field):
    served = serve()
    response = served.http.post("settings", data={"shown": "", field: "elsewhere"})
    assert response.status_code == 400
    assert page_says(response, "error.choice")
    assert served.table.controller.preferences.at(1) == SeatPreferences()
