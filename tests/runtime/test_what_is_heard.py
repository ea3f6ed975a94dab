"""What a voice says to its end, when each phrase takes the time that it would."""

import pytest

from support.four import moves
from support.games import OPENING, as_move, last
from support.internals import match_of, perform, submit
from support.listener import Listener
from support.partners import exchange, partners
from tactiboard.model.events import NewGame, TakeBack
from tactiboard.sim.scripts import making

FOUR_IN_A_ROW = moves("a1 a2 b1 b2 c1 c2 d1")
RED_SQUARE = {"game": "connect4", "size": 6, "missions": ["square-R", *["line-G"] * 6]}


def kinds_heard(listener):
    return [phrase.message.kind for phrase in listener.hear_out()]


def play_any_move(table):
    position = match_of(table).position
    perform(table, *making(position, position.plain_moves()[0]))


@pytest.mark.parametrize("game", ["four", "quads", "chess", "othello", "checkers", "draughts"])
def test_my_move_is_said_whole_and_then_the_computers(tactile_table, listen, game):
    table = tactile_table(game, computers=[2], level=1)
    listener = listen(table)
    play_any_move(table)
    assert kinds_heard(listener) == ["played", "computer"]


def test_my_move_is_said_whole_in_my_earphones(table_with, monkeypatch):
    listener = Listener()
    monkeypatch.setattr("tactiboard.output.speech.speaker.LATE_CARD_S", 0)
    monkeypatch.setattr("tactiboard.runtime.channels.devices.earphones_voice", lambda *_: listener)
    table = table_with({"earphones": "plughw:CARD=Device"}, game="four", computers=[2], level=1)
    listener.sit_at(table)
    listener.hear_out()
    table.play("c3 LLLP")
    assert kinds_heard(listener) == ["played", "computer"]


def test_my_move_is_said_whole_and_then_a_quick_distant_players(tactile_table, listen):
    lyon, paris = partners(tactile_table)
    listener = listen(lyon.table)
    lyon.play(OPENING[0])
    exchange(lyon, paris, rounds=1)
    paris.lay_the_partners_move()
    paris.play(OPENING[1])
    exchange(lyon, paris, rounds=1)
    assert kinds_heard(listener) == ["played", "remote"]


def test_the_start_is_said_whole_though_the_computer_begins(table_with, monkeypatch):
    listener = Listener()
    monkeypatch.setattr("tactiboard.output.speech.speaker.LATE_CARD_S", 0)
    monkeypatch.setattr("tactiboard.runtime.channels.devices.earphones_voice", lambda *_: listener)
    table = table_with({}, {"earphones": "plughw:CARD=Device"}, game="four", computers=[1], level=1)
    listener.sit_at(table)
    assert kinds_heard(listener) == ["ready", "computer"]


def test_the_winning_move_is_said_whole_before_the_coachs_review(tactile_table, listen):
    table = tactile_table("four", coach=True)
    table.play(*FOUR_IN_A_ROW[:-1])
    listener = listen(table)
    table.play(FOUR_IN_A_ROW[-1])
    assert kinds_heard(listener)[:2] == ["played", "over"]


def test_the_computers_move_comes_again_after_the_menu_but_not_after_ask_has_said_it(
    tactile_table, listen
):
    table = tactile_table("four", computers=[2], level=1)
    listener = listen(table)
    table.play("c3 LLLP")
    table.wait(2.5)
    table.ask(1)
    assert kinds_heard(listener) == ["played", "answer"]
    table.play(str(as_move(last(table, "computer"))))
    play_any_move(table)
    table.wait(2.5)
    table.menu()
    assert kinds_heard(listener) == ["played", "menu", "computer"]


def test_whose_turn_it_is_comes_again_unless_the_mover_has_begun(tactile_table, listen):
    table = tactile_table("four")
    listener = listen(table)
    table.play(FOUR_IN_A_ROW[0])
    table.wait(1.8)
    table.ask(1)
    assert kinds_heard(listener) == ["played", "answer", "turn"]
    table.play(FOUR_IN_A_ROW[1])
    table.wait(1.8)
    table.put(*FOUR_IN_A_ROW[2].split())
    assert kinds_heard(listener) == ["played", "fits"]


def test_a_result_is_heard_before_a_new_game_that_somebody_else_begins(tactile_table, listen):
    table = tactile_table("four")
    listener = listen(table)
    table.play(*FOUR_IN_A_ROW)
    submit(table, NewGame())
    assert kinds_heard(listener)[:3] == ["played", "over", "new-game"]


@pytest.mark.parametrize(("command", "kind"), [(TakeBack(), "undone"), (NewGame(), "new-game")])
def test_a_mission_is_not_told_once_its_move_is_gone(tactile_table, listen, command, kind):
    table = tactile_table(variants=["open"], **RED_SQUARE)
    listener = listen(table)
    table.play("c3 YRRY", "d3 RGGR")
    assert last(table, "mission").seat == 1
    submit(table, command)
    heard = kinds_heard(listener)
    assert (heard[0], "mission" in heard) == (kind, False)
    assert heard.count("dealt") == (4 if kind == "new-game" else 0)
