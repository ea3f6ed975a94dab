"""Running games from the console, and what it shows of them."""

import re
from dataclasses import replace
from html import escape, unescape

import pytest

from support.games import position, random_game
from support.waiting import wait_until
from support.words import page_says, says, spoken, written
from tactiboard.games import GAMES
from tactiboard.model.messages import Phrase
from tactiboard.model.preferences import Preferences
from tactiboard.web.pages import forms

READY = spoken("ready", game=Phrase("game.quads"))


def cell(page, name):
    """What a screen reader says of it."""
    return unescape(re.search(f'data-cell="{name}".*?class="unseen">(.*?)<', page, re.S)[1])


def test_a_new_game_has_its_variants_names_and_computers(serve):
    served = serve()
    served.play("c3 PPPP")
    response = served.start_game(
        "connect4",
        3,
        connect4_variant=["open", "double-draw"],
        quads_variant="border",
        name_1="  Zoé   Li ",
        name_4="unused",
        computer_3="on",
        computer_4="on",
    )
    assert response.status_code == 303
    match = served.match
    assert (match.setup.game.name, match.setup.variants) == ("connect4", {"open", "double-draw"})
    assert (match.names, match.computers, match.level) == (("Zoé Li", "", ""), (3,), 1)
    assert says(served.told("turn")[-1], "game.connect4.turn.first", who="Zoé Li")
    assert not served.told("clear")
    assert not served.sim.gestures.hands.lying


@pytest.mark.parametrize(("chosen", "first"), [(3, 3), (4, 1), ("x", 1)])
def test_a_new_game_is_started_by_the_chosen_seat_if_that_plays(serve, chosen, first):
    served = serve()
    served.start_game("connect4", 3, connect4_first=chosen, quads_first=2)
    turn = served.told("turn")[-1]
    key = "turn.first" if first == 1 else "turn.first.chosen"
    assert turn.seat == first
    assert says(turn, f"game.connect4.{key}")


@pytest.mark.parametrize(
    ("gestures", "result", "story"),
    [
        (
            ["select 2 resign"],
            written("games.resigned", who="Ana"),
            f"{spoken('ending.resigned', who='Bo')} {spoken('over.won', who='Ana')}",
        ),
        (["select 1 draw", "select 2 draw"], written("games.agreed"), spoken("over.draw")),
    ],
)
def test_past_games_and_the_report_say_how_a_game_was_ended(serve, gestures, result, story):
    served = serve()
    served.start_game(name_1="Ana", name_2="Bo", quads_first=2)
    served.play("c3 PPPP")
    served.do(*gestures)
    wait_until(lambda: result in served.http.get("games").text)
    assert result in served.http.get("report.csv").text
    number = re.search(r'href="[^"]*games/(\d+)"', served.http.get("games").text)[1]
    page = served.http.get(f"games/{number}").text
    assert [
        said for said in (spoken("played", who="Bo", cell="c3"), story) if said not in page
    ] == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "shogi"}, "Game: choose among"),
        ({"game": "connect4", "players": 3}, "Number of players: give a whole number from 2 to 2"),
        ({"quads_variant": "young"}, "Variants: choose among"),
        ({"level": "²"}, "level: give a whole number from 1 to 3"),
        ({"name_2": "x" * 31}, "seat 2 is longer than 30"),
        ({"name_2": " amina"}, "Two seats would be called “amina”"),
        ({"name_2": "\x1b[2J"}, "seat 2 has an invisible character"),
        ({"name_2": "a\u202eb"}, "seat 2 has an invisible character"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause_and_nothing_is_lost(serve, fields, cause):
    served = serve(board="reed")
    match, preferences = served.match, served.table.controller.preferences
    response = served.start_game(**fields, name_1="Amina")
    assert response.status_code == 400
    assert cause in response.text
    assert 'value="Amina"' in response.text
    assert (served.match, served.table.controller.preferences) == (match, preferences)


def test_a_game_that_needs_more_seats_than_the_board_has_is_not_offered(serve, monkeypatch):
    for_three = replace(GAMES["four"], players=range(3, 5))
    monkeypatch.setattr(forms, "GAMES", {**GAMES, "four": for_three})
    served = serve(board="reed")
    response = served.start_game("four", 3)
    assert response.status_code == 400
    assert page_says(response, "error.choice", field=Phrase("field.game"))
    assert re.findall(r'name="game" value="(\w+)"', response.text) == [
        "quads",
        "connect4",
        "othello",
    ]


def test_the_coach_does_not_ask_for_a_tile_once_the_game_is_over(serve):
    served = serve(coach=True)
    *moves, last = random_game(position("quads"), 2)
    served.play(*moves)
    wait_until(lambda: page_says(served.http.get(""), "teach.play"))
    served.play(last)
    page = wait_until(lambda: says(text := served.http.get("").text, "over.won") and text)
    assert not page_says(page, "teach.play")


def test_the_winning_line_is_marked_on_the_table_and_in_the_past_game(serve):
    served = serve(game="four")
    for name in ("a1", "a2", "b2", "a3", "c3", "f1", "d4"):
        served.play(f"{name} {served.match.position.tray()[0]}")

    def marked(path):
        return re.findall(r'in-mission" data-cell="(..)"', served.http.get(path).text)

    assert wait_until(lambda: marked("")) == marked("games/1") == ["d4", "c3", "b2", "a1"]
    assert marked("games/1?move=6") == []


def test_names_stay_text_on_every_page(serve):
    name = "<img src=x>{seat}{{7*7}}&"
    served = serve()
    served.start_game(name_1=name)
    link = served.invitation(1)
    served.play("c3 PPPP")
    texts = [served.http.get(at).text for at in ("", "new", "seats", "games", "games/1", "report")]
    texts += [served.http.get(link).text, served.http.get(served.take_seat(1)).text]
    with served.stream() as stream:
        texts.append(stream.read_until(spoken("played", who="", cell="c3")))
    for text in texts:
        assert escape(name) in text
        assert "<img src=x" not in text
    assert served.told("played")[0].text == spoken("played", who=name, cell="c3")


def test_settings_reach_the_table_and_open_pages_follow_its_language(serve):
    served = serve()
    form = {"language": "fr", "words_per_minute": 200, "volume_percent": 0, "cue_speed_percent": 60}
    refused = served.http.post("settings", data=form | {"cue_speed_percent": 151})
    assert page_says(
        refused, "error.number", field=Phrase("field.cue_speed_percent"), low=50, high=150
    )
    assert served.table.controller.preferences == Preferences()
    with served.stream() as stream:
        stream.read_until(READY)
        assert served.http.post("settings", data=form).status_code == 303
        stream.read_until("event: reload")
    assert served.table.controller.preferences == Preferences(**form, hints=False)
    assert served.table.cues.speed_percent(1) == 60
    assert "Prêt pour une partie de Quads." in served.http.get("").text
    assert READY in served.http.get("?lang=en").text


def test_taking_back_twice_from_one_page_takes_one_move(serve):
    served = serve(real=True)
    assert served.act("take-back", moves=0).json()["said"] == written("error.no-move")
    served.play("c3 PPPP", "e5 XXXX")
    assert [served.act("take-back", moves=2).status_code for _ in range(2)] == [200, 409]
    assert len(served.match.moves) == 1
    assert f'class="problem">{spoken("clear", count=1, cell="e5")}' in served.http.get("").text


def test_cells_say_what_the_board_senses(serve):
    served = serve(real=True, size=8)
    served.play("c3 PPPP", "e5 XXXX")
    served.do("put c4 LPXP", "perch a1 DDDP", "break f1", "lift c3", "wait 3")
    page = served.http.get("").text
    assert cell(page, "c4").startswith("Cesar 4, refused: smooth on the far side;")
    assert cell(page, "c3").startswith("Cesar 3, tile lifted: ridges along the edge all round.")
    assert cell(page, "c3").endswith("Neutral tile. Needs repair.")
    assert cell(page, "e5").startswith("Eva 5, last move: ridges towards the centre all round.")
    assert cell(page, "a1") == "Anna 1, tile not seated."
    assert cell(page, "f1") == "Felix 1, empty. Sensor broken."
    assert cell(page, "h8") == "Hector 8, outside the game."
    assert "A sensor is broken under Felix 1." in page
    served.do("unplug", "wait 2")
    assert f'class="problem">{spoken("fault.silence")}' in served.http.get("").text


@pytest.mark.parametrize(
    ("seat", "far_left", "red"), [(1, "a6", 0), (2, "f6", 3), (3, "f1", 2), (4, "a1", 1)]
)
def test_a_seat_sees_the_board_from_its_own_side(serve, seat, far_left, red):
    served = serve(game="connect4", players=4)
    served.play("c3 RYGV")
    page = served.http.get(served.take_seat(seat)).text
    assert re.search('data-cell="(..)"', page)[1] == far_left
    assert says(
        cell(page, "c3"),
        "game.connect4.face.part",
        mark=Phrase("mark.R"),
        where=Phrase(f"place.{red}"),
    )


def test_a_stream_sends_only_what_has_changed_and_catches_up_on_what_was_said(serve):
    served = serve(real=True)
    with served.stream() as stream:
        stream.read_until(READY)
        heard = stream.updates[-1]["lines"][-1]["serial"]
        served.do("put c3 PPPP")
        stream.read_until(spoken("fits", cell="c3"))
    changed = [part for update in stream.updates[1:] for part in update["parts"]]
    assert [re.search('id="(.*?)"', part)[1] for part in changed] == ["row-3"]
    with served.http.stream("GET", f"events?after={heard}") as response:
        first = next(line for line in response.iter_lines() if line.startswith("data"))
    assert says(first, "fits", cell="c3")
    assert READY not in first
