import pytest

from support.four import moves
from support.games import kinds, last, malformed, notices_of
from support.internals import match_of, submit
from support.menu import pick
from support.stored_results import result, store_results
from support.words import spoken
from tactiboard.model.events import NewGame
from tactiboard.storage.archive import Archive
from tactiboard.storage.progress import load_progress, store_progress

WON_BY_SEAT_1 = moves("a1 a3 b1 b3 c1 f6 d1")


def say(table, seat, *answers):
    table.select(seat, "i-am")
    pick(table, seat, *answers)


def offered(table, seat):
    """The answers that ASK goes round."""
    heard = []
    while table.ask(seat) or table.notices[-1].text not in heard:
        heard.append(table.notices[-1].text)
    return [heard[-1], *heard[:-1]]


def names(table):
    return match_of(table).names


@pytest.mark.parametrize(("lang", "new"), [("en", spoken("i-am.new")), ("fr", "un surnom")])
def test_two_new_players_get_nicknames_for_this_game_and_the_next(tactile_table, lang, new):
    table = tactile_table("four", lang=lang)
    table.play(WON_BY_SEAT_1[0])
    say(table, 2, new)
    say(table, 1, new)
    assert (names(table), len(match_of(table).moves)) == (("Puma 2", "Panda 1"), 1)
    table.play(*WON_BY_SEAT_1[1:])
    assert "Puma 2" in last(table, "over").text
    table.select(1, "new-game")
    assert (names(table), malformed(table.notices)) == (("Puma 2", "Panda 1"), [])


def test_the_motor_gives_a_name_the_same_number_next_week(tactile_table, tmp_path):
    def felt(press):
        table.wait_for_cues()
        before = len(table.vibrations(seat=1))
        press(1)
        table.wait_for_cues()
        return table.vibrations(seat=1)[before:]

    store_results(tmp_path, result(1, "Amina"), result(1, "Ben"))
    table = tactile_table("four", home=tmp_path)
    table.select(1, "i-am")
    pick(table, 1, spoken("i-am.new"))
    table.play(*WON_BY_SEAT_1)
    with table.switched_off():
        store_results(tmp_path, result(1, "Zoé"))
        for move in WON_BY_SEAT_1:
            table.lift(move.split()[0])
    table.select(1, "i-am")
    assert (felt(table.ask), table.notices[-1].text) == (
        [450, 120, *[120] * 3],
        spoken("i-am.known", name="Cobra 3"),
    )
    assert felt(table.done)[-3:] == [120] * 3


def test_names_come_six_answers_at_a_time_and_only_those_are_recorded(tactile_table, tmp_path):
    store_results(tmp_path, *(result(1, f"Kid{letter}") for letter in "ABCDEFGHIJKL"))
    table = tactile_table("four", home=tmp_path, record=(recording := tmp_path / "r.jsonl"))
    table.select(1, "i-am")
    first = offered(table, 1)
    assert (first[:4], len(first)) == (
        [spoken("i-am.known", name=f"Kid{letter}") for letter in "LKJI"],
        6,
    )
    pick(table, 1, spoken("i-am.more"))
    assert offered(table, 1)[:-1] == [
        spoken("i-am.known", name=f"Kid{letter}") for letter in "HGFED"
    ]
    pick(table, 1, "KidE")
    heard = [notice.text for notice in table.notices]
    with table.switched_off():
        again = tactile_table.replay(recording)
        assert "KidD" in recording.read_text()
        assert "KidC" not in recording.read_text()
    assert [notice.text for notice in again.notices] == heard


def test_the_course_remembers_a_name_and_its_nickname_is_not_given_again(tactile_table, tmp_path):
    store_progress(tmp_path, {"name:panda 1": ("buttons", "cells")})
    table = tactile_table("four", home=tmp_path)
    say(table, 1, spoken("i-am.new"))
    say(table, 2, "Panda 1")
    assert names(table) == ("Puma 2", "Panda 1")
    table.select(2, "course")
    table.ask(2)
    assert last(table, "course").cue == "menu"  # It asks whether to go on.
    assert load_progress(tmp_path).keys() == {"name:panda 1"}


def test_a_newcomer_does_not_take_over_a_finished_game(tactile_table, tmp_path):
    table = tactile_table("four", home=tmp_path)
    submit(table, NewGame(("Amina", "Ben")))
    table.play(*WON_BY_SEAT_1)
    say(table, 1, spoken("i-am.new"))
    assert (names(table), match_of(table).moves) == (("Cobra 3", "Ben"), [])
    assert [game.record.names for game in Archive(tmp_path).games()] == [("Amina", "Ben")]


def test_a_name_is_at_one_seat_and_stays_there_during_a_game(tactile_table):
    table = tactile_table("four")
    submit(table, NewGame(("Amina", "Ben")))
    say(table, 2, "Amina")
    assert names(table) == ("", "Amina")
    table.play(WON_BY_SEAT_1[0])
    table.select(1, "i-am")
    assert spoken("i-am.known", name="Amina") not in offered(table, 1)
    table.menu()
    say(table, 2, spoken("i-am.guest"))
    assert names(table) == ("", "")


def test_nobody_takes_over_the_secret_missions_of_another(tactile_table):
    table = tactile_table("connect4")
    submit(table, NewGame(("Amina", "Ben")))
    pile, since = match_of(table).setup.pile, len(table.notices)
    say(table, 2, "Amina")  # She knows the missions of seat 1.
    assert match_of(table).setup.pile != pile
    assert len(notices_of(table, "dealt", since)) == 4
    table.play("d4 YRRR")
    table.select(2, "i-am")
    assert (table.notices[-1].cue, names(table)) == ("no", ("", "Amina"))


def test_the_computers_seat_takes_no_name(tactile_table):
    table = tactile_table("four", computers=[2])
    table.select(2, "i-am")
    assert (table.notices[-1].cue, any(names(table))) == ("no", False)


def test_the_computer_goes_on_thinking_meanwhile(tactile_table, monkeypatch):
    table = tactile_table("four", computers=[2])
    with monkeypatch.context() as slow:
        slow.setattr("tactiboard.runtime.opponent.Opponent.catch_up", lambda self: None)
        slow.setattr(table._opponent._thinker, "poll", lambda wait_s: None)
        table.play(WON_BY_SEAT_1[0])
        say(table, 1, spoken("i-am.new"))
    assert "computer" not in kinds(table)
    table.wait(0.1)
    assert "computer" in kinds(table)


def test_saved_games_that_cannot_be_read_are_not_taken_for_none(tactile_table, tmp_path):
    table = tactile_table("four", home=tmp_path)
    table.play(WON_BY_SEAT_1[0])
    (tmp_path / "games.sqlite3").rename(tmp_path / "moved")
    (tmp_path / "games.sqlite3").touch()
    table.select(1, "i-am")
    assert (table.notices[-1].cue, any(names(table))) == ("no", False)
