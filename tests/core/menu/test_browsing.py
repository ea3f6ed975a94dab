import gzip
import json

import pytest

from support.games import kinds, last
from support.internals import match_of, perform, running
from support.menu import go_to
from support.words import named
from tactiboard.core.menu import lists
from tactiboard.model.errors import BadInput


@pytest.fixture
def table(tactile_table):
    table = tactile_table()
    table.play("c3 PPPP", "e5 XXXX")
    return table


def offered(table):
    return table.notices[-1].fields.get("name")


def preferences(table):
    return running(table).controller.preferences


def test_volume_goes_down_and_up_and_stays_open(table):
    go_to(table, "sound", "volume_percent")
    heard = []
    for gesture in (*["done 1"] * 4, "ask 1", "done 1"):
        perform(table, gesture)
        heard.append((preferences(table).volume_percent, table.notices[-1].cue))
    assert [percent for percent, _ in heard] == [60, 40, 20, 20, 20, 40]
    assert heard[3][1] == "no"
    perform(table, "ask 1", "done 1")
    assert kinds(table)[-1] == "back"


def test_a_step_begins_at_a_value_that_only_the_settings_can_give(table_with):
    table = table_with(more="speech.words_per_minute = 200")
    table.select(1, "words_per_minute", "slower")
    assert preferences(table).words_per_minute == 170


def test_after_a_setting_menu_goes_on_in_its_list_unless_play_has_gone_on(table):
    for between, following in (([], "coach"), (["wait 30"], "so-far"), (["ask 1"], "so-far")):
        go_to(table, "learning", "hints")
        perform(table, "ask 1", "done 1", *between, "menu")
        assert offered(table) == following
        table.select(1, "back:sound", "out")


def test_a_whole_game_is_set_up_in_one_visit(tactile_table):
    table = tactile_table()
    go_to(table, "games", "game")
    perform(table, "ask 1", "done 1", "menu", "ask 1", "done 1", "menu", "ask 1", "done 1")
    setup = match_of(table).setup
    assert (setup.game.name, setup.variants, setup.players) == ("connect4", {"young"}, 3)


def test_there_is_a_way_back_from_every_depth(table):
    go_to(table, "sound", "seat", "devices", "back:devices")
    table.done(1)
    assert offered(table) == "devices"
    table.ask(1)
    assert offered(table) == "seat.signals"
    go_to(table, "back:seat")
    perform(table, "ask 1", "done 1")
    assert kinds(table)[-1] == "back"
    perform(table, "menu", "ask 1")
    assert kinds(table)[-2:] == ["menu", "back"]


def test_menu_alone_leads_out_again(table):
    since = len(table.notices)
    perform(table, *["menu"] * 7)
    assert kinds(table, since) == [*["menu"] * 6, "back"]


def test_digits_pick_and_play_no_move(tactile_table):
    table = tactile_table("four", board="none")
    table.menu()
    assert table.notices[-1].text.startswith("3. ")
    places = []
    for digit in "29630":
        table.type(2, digit)
        places.append(offered(table))
    assert places[:3] == ["volume_percent", "volume_percent", "seat.vibration"]
    assert places[3:] == ["seat.cue_speed_percent", "seat"]
    table.type(2, "014")
    assert kinds(table)[-1] == "rules"
    assert "fits" not in kinds(table)


def test_my_seat_is_the_seat_of_whoever_opens_it(table):
    go_to(table, "sound", "seat", "seat.talk", seat=2)
    perform(table, "ask 2", "done 2")
    assert [preferences(table).at(seat).talk for seat in (1, 2)] == ["usual", "full"]


def test_a_program_chooses_by_name_from_anywhere(table):
    table.select(2, "course")
    table.select(1, "language", "fr")
    table.select(2, "seat.vibration", "quick")
    assert (preferences(table).language, preferences(table).at(2).vibration) == ("fr", "quick")
    table.play("c4 LPPP")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("select 1 langage fr", "did you mean 'language'"),
        ("select 1 language de", "choose from en, fr"),
        ("select 1 level", "level needs a value: 1, 2, 3"),
        ("select 9 rules", "no seat '9'"),
        ("select 1", "select SEAT NAME [VALUE]"),
    ],
)
def test_a_choice_that_makes_no_sense_is_refused_with_its_cause(table, line, cause):
    with pytest.raises(BadInput) as refusal, table.expect_silence():
        perform(table, line)
    assert cause in str(refusal.value)


def test_the_earlier_moves_are_read_out_from_the_last(table):
    table.select(2, "moves")
    table.ask(2)
    last_move, first_move = (notice.text for notice in table.notices[-2:])
    assert (named("e5") in last_move, named("c3") in first_move) == (True, True)


def test_either_players_tiles_are_read_out(table):
    table.play("c4 LPPP")
    counts = []
    for owner in (1, 2):
        since = len(table.notices)
        table.select(1, "left", owner)
        while kinds(table)[-1] != "back":
            table.ask(1)
        counts.append(kinds(table, since).count("read") - 1)
    assert counts == [16, 17]


def test_a_recording_outlives_a_change_of_the_menu(tactile_table, tmp_path, monkeypatch):
    table = tactile_table(record=(path := tmp_path / "game.jsonl.gz"), coach=True)
    perform(table, "ask 1", "ask 1", "ask 1")
    go_to(table, "games", "game")
    perform(table, "ask 1", "ask 1", "done 1")
    table.play("a1 LLLP")
    with table.switched_off():
        lines = list(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))
        (copy := tmp_path / "copy.jsonl.gz").write_bytes(path.read_bytes())
    assert {"do": "select", "seat": 1, "item": "game", "value": "four", "key": "done"} in [
        line.get("command") for line in lines
    ]
    in_order = lists._games
    monkeypatch.setattr(lists, "_games", lambda scene: reversed([*in_order(scene)]))
    monkeypatch.setattr(lists, "GAMES", dict(reversed([*lists.GAMES.items()])))
    again = tactile_table.replay(copy)
    assert (last(again, "new-game").fields["game"], last(again, "played").cell) == ("four", "a1")
