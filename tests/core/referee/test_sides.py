"""Who starts, and changing sides with the computer."""

from random import Random

import pytest

from support.games import kinds, notices_of, random_move
from support.internals import match_of, submit
from support.words import named, player, says, spoken
from tactiboard.games import GAMES
from tactiboard.model.events import ChangeSides
from tactiboard.model.messages import Phrase


def play_any(table, count):
    random = Random(2)
    for _ in range(count):
        table.play(str(random_move(match_of(table).position.by_sides, random)))


def told(table, kind, field):
    return [each.fields[field] for each in notices_of(table, kind)]


@pytest.mark.parametrize("game", GAMES)
def test_seat_2_starts_and_a_restart_and_a_recording_keep_that(tactile_table, tmp_path, game):
    table = tactile_table(game, first=2, record=tmp_path / "game.jsonl")
    play_any(table, 3)
    movers = [2, 2, 1] if game == "connect4" else [2, 1, 2]
    assert told(table, "played", "seat") == movers
    assert {"refused", "declined"}.isdisjoint(kinds(table))
    heard = [notice.as_dict() for notice in table.notices]
    with table.switched_off():
        replayed = tactile_table.replay(tmp_path / "game.jsonl")
    assert [notice.as_dict() for notice in replayed.notices] == heard
    assert told(table, "turn", "seat")[-1] == 3 - movers[-1]


@pytest.mark.parametrize(
    ("game", "sides"), [("chess", {2: "first", 1: "second"}), ("othello", {2: "first"})]
)
def test_the_players_hear_their_colours(tactile_table, game, sides):
    told = notices_of(tactile_table(game, first=2), "sides")[0]
    said = (
        spoken("sides.has", who=player(seat), side=Phrase(f"game.{game}.plays.{side}"))
        for seat, side in sides.items()
    )
    assert told.text.startswith(" ".join(said))


@pytest.mark.parametrize("game", ["quads", "four", "chess", "othello", "draughts", "checkers"])
def test_the_rules_name_the_seat_that_starts(tactile_table, game):
    def rules(first):
        table = tactile_table(game, first=first)
        for _ in range(15):
            table.ask(1)
        return next(n.text for n in table.notices if n.fields.get("topic") == "rules")

    swapped = rules(1).replace("ayer 1", "ayer 0").replace("ayer 2", "ayer 1")
    assert rules(2) == swapped.replace("ayer 0", "ayer 2") != rules(1)


def test_a_seat_is_told_its_own_pieces(tactile_table):
    table = tactile_table("chess", first=2)
    for _ in range(6):
        table.ask(2)
    first = next(n.text for n in table.notices if n.fields.get("topic") == "pieces")
    assert says(first, "pieces-of", who=player(2))
    assert named("e1") in first


def test_each_seat_is_dealt_its_own_cards_and_told_no_other(tactile_table):
    table = tactile_table("connect4", first=2, missions=["line-R", "line-G", "ell-V", "ell-Y"])
    for _ in range(4):
        table.ask(1)
    secrets = [(n.to, n.mission or n.fields["missions"]) for n in table.notices if n.private]
    assert secrets == [
        *[([2], "line-R"), ([2], "line-G"), ([1], "ell-V"), ([1], "ell-Y")],
        ([1], ["ell-V", "ell-Y"]),
    ]


@pytest.mark.parametrize("game", ["quads", "four", "chess", "othello", "draughts", "checkers"])
def test_a_player_takes_over_the_computers_side_from_the_same_seat(tactile_table, game):
    table = tactile_table(game, computers=[2], level=1)
    play_any(table, 1)
    submit(table, ChangeSides())  # The computer's move has been told, and is not laid.
    assert (told(table, "sides", "first"), told(table, "turn", "seat")[-1]) == ([2], 1)
    play_any(table, 1)
    table.wait(1)
    table.play(told(table, "computer", "move")[-1])
    assert told(table, "played", "seat") == [1, 1, 2]
    with table.switched_off():
        pass
    record = match_of(table).record()
    assert (record.first, record.computers, record.sides_changed) == (2, (2,), True)


def test_changing_sides_on_ones_own_turn_sets_the_computer_thinking(tactile_table):
    table = tactile_table("chess", computers=[2], fen="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", level=3)
    submit(table, ChangeSides(), then_s=1)
    assert (told(table, "computer", "move"), told(table, "computer", "seat")) == (["a1a8"], [2])
    table.play("a1a8")
    assert told(table, "over", "winner") == [2]


@pytest.mark.parametrize(("variants", "first"), [([], 1), (["open"], 2)])
def test_sides_are_not_changed_while_missions_are_secret(tactile_table, variants, first):
    table = tactile_table("connect4", computers=[2], variants=variants)
    table.play("d4 RRGG")
    submit(table, ChangeSides())
    assert match_of(table).setup.first == first
