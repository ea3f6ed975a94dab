"""The room's page, in a real browser, over real tables and a real broker."""
# ruff: noqa: F811

import csv
import re
import signal
import subprocess
import sys

import httpx
import polib
import pytest
from playwright.sync_api import expect

from room.conftest import broker, client, running, simulated  # noqa: F401
from support.room import play_on_three_days, start, stop
from support.waiting import PATIENCE_S, wait_until
from support.words import page_says, player, says, spoken, written
from tactiboard.model.preferences import LANGUAGES
from tactiboard.room.overview import Overview
from tactiboard.room.payloads import LOST_AFTER_S, Lineup, Presence, Status, Trouble
from tactiboard.web.room.view import catalogue, row
from web.browsing import PHONE, violations

NARROW, WIDE = {"width": 320, "height": 256}, {"width": 1280, "height": 1024}
NAME = '=1+1<img src=x onerror="alert(1)">{who}'


@pytest.fixture
def serve(broker, running):
    def serve(*options):
        process = start(broker, "facilitator", "room", "--port=0", *options)
        running.callback(stop, process)
        return process, process.stdout.readline().split()[-1]

    return serve


def announce(table, name, **status):
    """Another program's table, which says only what the test gives it."""
    lineup = {"game": "quads", "names": [NAME]}
    table.publish(f"{name}/status", {"serial": [1, 1], "lineup": lineup} | status, retain=True)
    table.publish(f"{name}/presence", {"serial": [1, 1], "online": True}, retain=True)


def test_a_facilitator_follows_two_tables_answers_a_call_and_starts_a_game(
    broker, serve, simulated, device
):
    page = device(serve()[1])
    expect(page.get_by_text("No table has joined")).to_be_visible()
    (broker.home("paris") / "settings.toml").write_text("[seats.2]\nsignals = true")
    paris, lyon = simulated("paris"), simulated("lyon")
    for table in (paris, lyon):
        table.hears("ready")
    expect(page.locator("#tables th")).to_have_text(["lyon", "paris"])
    page.get_by_label("lyon").check()
    page.get_by_label("paris").check()
    lyon.do("put c3 PPPP", "done 1", "break a1", "wait 3")
    expect(page.locator("#table-lyon")).to_contain_text("Player 2 to move.")
    paris.do("done 2", "ask 2", "ask 2", "ask 2", "done 2")
    expect(page.locator("#needs p")).to_have_text(
        ["paris: Player 2 calls for you.", "lyon: The sensor under Anna 1 is broken."]
    )
    expect(page.get_by_role("log")).to_contain_text("calls for you")
    page.get_by_role("button", name="Seen paris").click()
    lyon.do("mend a1", "wait 3")
    expect(page.get_by_text("No table needs you")).to_be_visible()

    page.get_by_label("Game", exact=True).select_option("four gravity")
    page.get_by_role("button", name="Start on the ticked").click()
    expect(page.locator("#outcome")).to_have_text(
        "Sent to: paris. Left alone, as a game is under way: lyon."
    )
    paris.hears("new-game", game="four")
    lyon.do("put e5 XXXX", "done 2")
    expect(page.locator("#table-lyon")).to_contain_text("Player 1 to move.")
    expect(page.get_by_label("lyon")).to_be_checked()
    expect(page.get_by_label("paris")).not_to_be_checked()
    page.get_by_label("Even on a ticked table").check()
    page.get_by_role("button", name="Start on the ticked").click()
    lyon.hears("new-game", game="four")
    for part in ("#need-lyon", "#table-lyon"):
        expect(page.locator(part)).to_contain_text("waiting to be cleared")
    lyon.do("lift c3", "lift e5")
    expect(page.locator("#table-lyon")).to_contain_text("Player 1 to move.")

    paris.do("put a1 LPPP", "done 1")
    expect(page.locator("#table-paris")).to_contain_text("Player 2 to move.")
    paris.process.stdin.close()
    expect(page.locator("#need-paris")).to_contain_text("out of contact")
    with page.expect_download() as download:
        page.locator("#reports a").first.click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(each["Table"], each["Game"][:4], each["Moves"]) for each in rows] == [
        ("lyon", "Quad", "2"),
        ("paris", "Four", "1"),
    ]
    broker.kill()
    expect(page.get_by_role("alert")).to_contain_text("broker cannot be reached")


def test_a_double_tap_on_seen_clears_one_call_and_leaves_a_trace(serve, client, device):
    page = device(serve()[1], **PHONE)
    page.clock.install()
    tables = {name: client(name) for name in ("lyon", "nice", "paris")}
    for name, table in tables.items():
        announce(table, name, lineup={"game": "quads"}, troubles=[{"kind": "call", "what": "1"}])
    expect(page.get_by_role("heading", name="Needs a person (3)")).to_be_visible()
    expect(page.get_by_role("button", name="Seen paris")).to_be_in_viewport(ratio=1)
    box = page.get_by_role("button", name="Seen lyon").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.touchscreen.tap(*spot)
    tables["lyon"].sees("order/lyon")
    announce(tables["lyon"], "lyon", serial=[1, 2])
    expect(page.locator("#table-lyon")).not_to_have_class("needy")
    page.touchscreen.tap(*spot)
    page.clock.resume()
    expect(page.locator("#needs strong")).to_have_text(["nice:", "paris:"])
    expect(page).to_have_title(re.compile(r"^\(2\) "))
    page.get_by_text("Seen lately").tap()
    expect(page.locator("#seen li")).to_have_text([re.compile("lyon: Player 1 calls for you.$")])
    assert not tables["nice"].payloads("order/nice")


def test_a_table_put_away_in_mid_game_can_be_seen_for_good(serve, client, device):
    process, url = serve()
    page, lyon = device(url), client("lyon")

    def vanish(connection):
        announce(lyon, "lyon", serial=[connection, 1], moves=["c3 PPPP"])
        lyon.publish("lyon/presence", {"serial": [connection, 2], "online": False}, retain=True)

    vanish(1)
    page.get_by_role("button", name="Seen lyon").click()
    expect(page.get_by_text("No table needs you")).to_be_visible()
    stop(process)
    page.goto(serve()[1])
    expect(page.locator("#table-lyon")).to_contain_text("Put away.")
    expect(page.locator("#needs li")).to_have_count(0)
    vanish(2)
    expect(page.locator("#need-lyon")).to_contain_text("out of contact")


def test_the_report_of_an_earlier_workshop_is_there_when_its_table_is_off(
    broker, serve, simulated, client, device
):
    first_day = play_on_three_days(broker)[-1]
    screen, lyon = client("screen"), simulated("lyon")
    lyon.hears("ready")
    screen.sees("lyon/earlier")
    lyon.kill()
    page = device(serve()[1])
    with page.expect_download() as download:
        page.get_by_role("link", name=str(first_day)).click()
    (game,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (game["Table"], game["Moves"]) == ("lyon", "1")


@pytest.mark.parametrize(
    ("language", "viewport", "scheme"), [("en", WIDE, "light"), ("fr", NARROW, "dark")]
)
def test_a_name_stays_text_and_the_page_has_no_violation(
    serve, client, device, language, viewport, scheme
):
    url = f"{serve()[1]}?lang={language}&none-chosen"
    page = device(url, viewport=viewport, color_scheme=scheme)
    announce(client("lyon"), "lyon", troubles=[{"kind": "call", "what": "1"}])
    announce(client("paris"), "paris", troubles=[{"kind": "warning", "what": "speech"}])
    for _ in ("as it is updated", "as it is served"):
        expect(page.locator("#needs li")).to_have_count(2)
        expect(page.locator("#need-lyon")).to_contain_text(NAME)
        expect(page.locator("#table-lyon")).to_contain_text(NAME)
        assert page.locator("main img").count() == 0
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        page.reload()


def test_a_page_whose_wifi_goes_silent_says_so(serve, device):
    page = device(serve()[1])
    page.clock.install()
    unanswered = []
    page.route("**/events*", lambda route: unanswered.append(route))
    page.reload()
    page.clock.run_for(16_000)
    expect(page.get_by_role("alert")).to_contain_text("has lost the room")
    page.unroute("**/events*")
    page.clock.run_for(16_000)
    expect(page.locator("#connection")).to_be_empty()


def test_the_link_outlives_a_restart_and_nothing_opens_without_it(serve, client):
    process, url = serve()
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 0
    _, again = serve()
    assert httpx.URL(again).path == httpx.URL(url).path
    lyon = client("lyon")
    figures = {
        "number": 1,
        "started": "2030-05-05T10:00:00",
        "lineup": {"game": "x", "names": [NAME]},
    }
    lyon.publish("lyon/day", {"day": "2030-05-05", "games": [figures]}, retain=True)
    with httpx.Client(base_url=again, trust_env=False, timeout=PATIENCE_S) as http:
        text = wait_until(lambda: http.get("report?day=2030-05-05").text.splitlines()[1:])[0]
        assert "'=1+1" in text
        assert http.get("report?day=soon").status_code == 400
        assert http.post("start", data={"game": "shogi"}).status_code == 400
        foreign = {"origin": "http://other.invalid"}
        assert http.post("start", data={"game": "quads"}, headers=foreign).status_code == 403
        for path in ("", "events", "report"):
            assert http.get(f"../wrong/{path}").status_code == 404
        assert http.post("../wrong/start", data={"game": "quads", "all": "on"}).status_code == 404


def test_the_trial_shows_tables_that_play():
    command = [sys.executable, "-m", "tactiboard", "room", "--trial", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx.stream("GET", f"{url}events", trust_env=False, timeout=PATIENCE_S) as events:
                for line in events.iter_lines():
                    if page_says(line, "room.to-move", who=player(2)):
                        break
            page = httpx.get(url, trust_env=False, timeout=PATIENCE_S).text
        finally:
            process.terminate()
    assert process.returncode == 0
    assert 'id="table-door"' in page
    assert not says(page, "warning.storage")


def test_a_long_wait_and_a_silent_table_come_to_need_a_person():
    overview, call = Overview(), Trouble("call", "1")
    status = Status(lineup=Lineup(game="quads"), moves=("c3 PPPP",), mover=2, waited_s=170)
    overview.hear("lyon", Presence(online=True), 0)
    overview.hear("lyon", status, 0)

    def shown(at_s):
        return row(overview.tables["lyon"], "en", at_s)

    assert (shown(9).waited, shown(9).needs) == (written("room.minutes", n=2), ())
    assert shown(10).needs == (written("room.need.wait", who=player(2)),)
    assert shown(LOST_AFTER_S).needs == (written("room.need.fault.offline"),)
    overview.hear("lyon", Status(lineup=status.lineup, troubles=(call,)), 0)
    assert shown(LOST_AFTER_S).needs == ()  # Switched off between games.


def test_two_computers_are_told_apart_as_the_table_does():
    overview = Overview()
    lineup = Lineup(game="connect4", players=3, computers=(2, 3), names=("amina",))
    overview.hear("lyon", Presence(online=True), 0)
    overview.hear("lyon", Status(lineup=lineup, mover=3), 0)
    shown = row(overview.tables["lyon"], "en", 0)
    second, third = (spoken("who.computers", seat=seat) for seat in (2, 3))
    assert (shown.players, shown.state) == (
        f"amina, {second}, {third}",
        written("room.to-move", who=third),
    )


def test_both_languages_have_every_key_that_the_page_names():
    english, french = ({each.msgid for each in polib.pofile(catalogue(code))} for code in LANGUAGES)
    sources = [p for p in catalogue("en").parents[1].rglob("*") if p.suffix in (".py", ".html")]
    named = set(
        re.findall(r"""["'](room\.[\w.-]*\w)["']""", "".join(p.read_text() for p in sources))
    )
    assert named - {"room.html", "room.css", "room.js"} <= english == french
