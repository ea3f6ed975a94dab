from itertools import pairwise

import pytest

from support.games import position, random_game
from support.words import spoken
from tactiboard.cli.options import Options
from tactiboard.cli.screen import Screen
from tactiboard.games.connect4.shapes import MISSIONS
from tactiboard.games.position import Completed
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Move
from tactiboard.output.rhythms import Rhythms
from tactiboard.output.wording import wording


def completions(moves, pile):
    now, found = position("connect4", size=6, missions=pile), []
    for move in map(Move.parse, moves):
        now = now.after(move)
        found.append([item for item in now.news if isinstance(item, Completed)])
    return found


def other_secrets(moves, pile):
    """A pile with which the game goes just the same, but as many cards as can be are others."""
    pile, public = list(pile), completions(moves, pile)
    for index in range(10):
        piles = ([*pile[:index], str(card), *pile[index + 1 :]] for card in MISSIONS)
        pile = next((p for p in piles if p != pile and completions(moves, p) == public), pile)
    return pile


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_public_depends_on_a_mission_that_is_not_completed(
    tactile_table, loudspeaker, command, tmp_path, monkeypatch, seed
):
    start = position("connect4", size=6)
    moves, pile = random_game(start, seed), list(map(str, start.setup.pile))
    public, private = [], []
    for missions in (pile, other_secrets(moves, pile)):
        monkeypatch.setenv("TACTIBOARD_HOME", home := str(tmp_path / str(len(public))))
        table = tactile_table("connect4", size=6, missions=missions, home=home)
        spoken, listed = loudspeaker(table), []
        for number, move in enumerate(moves):
            # Now and then seat 1 goes through all of ASK's answers, and once feels them out.
            for _ in range(7 if number % 5 == 2 else 0):
                table.ask(1)
                if table.notices[-1].private and number == 7:
                    table.wait_for_cues()
            if number == len(moves) - 1:
                listed = [
                    command("games", verb, 1).out.split("\n")[1:] for verb in ("show", "export")
                ]
            table.play(move)
        screen = Screen(Options()).text(table.notices)
        notices = [notice for notice in table.notices if not notice.private]
        public.append(
            (spoken, screen, notices, listed, table.buzzer_pulses(), table.motor_pulses(2))
        )
        private.append([notice.text for notice in table.notices if notice.private])

        said = [*spoken, *screen.split("\n"), *(notice.as_json() for notice in notices)]
        done = {item.mission for turn in completions(moves, missions) for item in turn}
        for mission in set(MISSIONS) - done:
            names = (str(mission), wording("en", "connect4").say(mission))
            assert [text for text in said if any(name in text for name in names)] == []
    assert public[0] == public[1]
    assert private[0] != private[1]


def test_missions_are_told_apart_only_on_the_motor_and_under_a_masking_tone(tactile_table):
    lengths, rhythms = set(), set()
    for mission, other in list(pairwise(map(str, MISSIONS)))[::2]:
        table = tactile_table("connect4", size=6, missions=[mission, other])
        table.ask(1)
        table.wait_for_cues()
        before = len(table.motor_pulses(1))
        table.ask(1)
        table.wait_for_cues()
        pulses, mask = table.motor_pulses(1)[before:], table.buzzer_pulses()[-1]
        assert mask.start_ms == pulses[0].start_ms
        assert mask.start_ms + mask.length_ms == pulses[-1].start_ms + pulses[-1].length_ms
        lengths.add((mask.length_ms, len(pulses), sum(pulse.length_ms for pulse in pulses)))
        rhythms.add(tuple(pulse.length_ms for pulse in pulses))
    assert (len(lengths), len(rhythms)) == (1, 6)


def test_open_missions_are_told_to_everybody(tactile_table):
    table = tactile_table("connect4", variants=["open", "double-draw"])
    dealt = [notice for notice in table.notices if notice.notice == "dealt"]
    assert [(notice.private, notice.to) for notice in dealt] == [(False, [1, 2])] * 4


def test_somebody_who_plays_alone_hears_their_missions(tactile_table, loudspeaker):
    table = tactile_table(
        "connect4", computers=[2], missions=["line-R", "ell-V", "line-G", "ell-G"]
    )
    heard = loudspeaker(table)
    table.ask(1)
    table.ask(1)
    assert heard[-1] == spoken(
        "game.connect4.hand.own", missions=(Phrase("mission.line-R"), Phrase("mission.ell-V"))
    )
    table.wait_for_cues()
    beeps_hz = {pulse.hz for pulse in table.buzzer_pulses()}
    assert beeps_hz.isdisjoint({Rhythms().mask_hz, Rhythms().number_hz})
