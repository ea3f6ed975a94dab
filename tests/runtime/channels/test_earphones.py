"""Whole tables with the real espeak-ng, and an aplay whose sound cards are files."""

import time
from functools import partial

import pytest

from support.fake_programs import fake_on_path
from support.fake_sound import JACK, TWIN, USB, SoundCards
from support.games import kinds, notices_of
from support.internals import running, submit
from support.menu import SHUT_DOWN_SCRIPT, go_to
from support.programs import require
from support.waiting import PATIENCE_S, play_on_until
from support.words import player, spoken
from tactiboard.model.events import SoundCards as CardsFound
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Mission
from tactiboard.output.speech import audio, speaker
from tactiboard.output.speech import cards as alsa
from tactiboard.output.speech.espeak import synthesize
from tactiboard.output.speech.voice import Utterance
from tactiboard.output.wording import wording
from tactiboard.runtime.channels.sound_cards import following_cards
from tactiboard.runtime.speaking import speaking

LEFT, RIGHT = "plughw:CARD=Device", "plughw:CARD=Device_1"
GAME = {"game": "connect4", "size": 6, "missions": ["line-R", "ell-G", "square-Y", "line-V"]}


class Audio:
    """The computer's sound cards. What one plays goes into a file of its name.

    It is unplugged while there is a file `NAME.out`, and takes nothing with `NAME.stuck`.
    """

    def __init__(self, folder, monkeypatch):
        self.folder, self.cards = folder, SoundCards(folder, monkeypatch)
        require("espeak-ng")
        script = (
            f'cd "{folder}"; [ -e "$3.out" ] && echo No such device >&2 && exit 1\n'
            '[ -e "$3.stuck" ] && exec sleep 600\n'
            'echo $$ > "$3.pid"; exec cat >> "$3"'
        )
        fake_on_path(monkeypatch, folder / "bin", "aplay", script)

    def has_played(self, card, text, language="en", words_per_minute=170, volume_percent=80):
        path = self.folder / card
        samples = synthesize(Utterance(text, language, words_per_minute, volume_percent))
        return path.exists() and samples in path.read_bytes()


@pytest.fixture
def sound(tmp_path, monkeypatch):
    monkeypatch.setattr(speaker, "LATE_CARD_S", 0)
    return Audio(tmp_path, monkeypatch)


def test_each_seat_hears_its_own_missions_in_its_own_language_rate_and_volume(sound, table_with):
    sound.cards.plug_in(JACK)
    second = {"earphones": RIGHT, "language": "fr", "words_per_minute": 280, "volume_percent": 35}
    table = table_with({"earphones": LEFT}, second, **GAME)
    for card, seat, voice in ((LEFT, 1, ("en", 170)), (RIGHT, 2, ("fr", 280, 35))):
        words = wording(voice[0], "connect4")
        first = Phrase("who.player", seat=1)
        turn = words.sentence(Phrase("turn.first" if seat == 1 else "to-move", who=first))
        play_on_until(table, partial(sound.has_played, card, turn, *voice))
        heard = []
        for place, mission in enumerate(GAME["missions"]):
            who = Phrase("who.player", seat=place // 2 + 1)
            secret = words.sentence(Phrase("dealt", who=who, mission=Mission(mission)))
            heard.append(sound.has_played(card, secret, *voice))
        assert heard == [seat == 1] * 2 + [seat == 2] * 2


def test_a_secret_never_falls_back_to_the_loudspeaker_and_the_earphones_come_back(
    sound, table_with
):
    sound.cards.plug_in(JACK, USB)
    (unplugged := sound.folder / f"{LEFT}.out").touch()
    table = table_with({"earphones": LEFT}, **GAME)
    missions = Phrase("mission.line-R"), Phrase("mission.ell-G")
    secret = spoken("game.connect4.hand", who=player(1), missions=missions)
    loudspeaker, back = "plughw:CARD=Headphones", spoken("channel-back.earphones", seat=1)
    with speaking(running(table)):
        play_on_until(table, lambda: notices_of(table, "warning"))
        table.ask(1)
        table.ask(1)
        assert table.notices[-1].text == secret
        unplugged.unlink()
        play_on_until(table, lambda: sound.has_played(loudspeaker, back))
    assert not sound.has_played(loudspeaker, secret)
    assert [(w.fields["part"], w.seat) for w in notices_of(table, "warning")] == [("earphones", 1)]
    assert "No such device" in notices_of(table, "warning")[0].fields["detail"]
    play_on_until(table, lambda: sound.has_played(LEFT, back))


@pytest.mark.parametrize(
    ("seats", "more", "cause"),
    [
        (["default"], "", "may be the loudspeaker"),
        (["pulse:alsa_output.usb"], "", "may be the loudspeaker"),
        (["hw:Device,0"], f'speech.device = "{LEFT}"', "is the loudspeaker"),
        ([LEFT], 'speech.device = "dmix:1"', "is the loudspeaker"),
        (["sysdefault:1"], f'speech.device = "{LEFT}"', "is the loudspeaker"),
        ([LEFT, "hw:CARD=Device,DEV=0"], "", "seats 1 and 2 have the same earphones"),
        ([LEFT, "dmix:1"], "", "seats 1 and 2 have the same earphones"),
    ],
)
def test_a_device_that_others_may_hear_is_not_opened(sound, table_with, seats, more, cause):
    sound.cards.plug_in(JACK, USB)
    table = table_with(*({"earphones": device} for device in seats), more=more, **GAME)
    table.wait(2)
    assert cause in notices_of(table, "warning")[0].fields["detail"]
    assert not list(sound.folder.glob("*.pid"))


def test_giving_up_earphones_that_have_failed_ends_their_warning(sound, table_with):
    sound.cards.plug_in(JACK)
    table = table_with({"earphones": "default"})
    table.wait(2)
    assert running(table).controller.health.warnings
    go_to(table, "sound", "seat", "devices", "seat.earphones", seat=1)
    table.ask(1)
    table.done(1)
    table.wait(1)
    assert not running(table).controller.health.warnings
    assert "channel-back" not in kinds(table)


def test_a_stalled_card_holds_up_no_cue(sound, table_with, monkeypatch):
    monkeypatch.setattr(audio, "_STALL_S", 3600)  # So that a table that waits for it would hang.
    (sound.folder / f"{LEFT}.stuck").touch()
    felt = []
    for table in (table_with({"earphones": LEFT}), table_with()):
        table.play("c3 PPPP", "e5 XXXX")
        table.wait_for_cues()
        felt.append(table.motor_pulses(1))
    assert felt[0] == felt[1] != []


def test_earphones_are_chosen_in_the_menu_from_the_cards_that_are_free(sound, table_with):
    sound.cards.plug_in(JACK, USB, TWIN)
    table = table_with({"earphones": LEFT})
    submit(table, CardsFound(alsa.usb_cards()))
    go_to(table, "sound", "seat", "devices", "seat.earphones", seat=2)
    table.ask(2)
    table.done(2)
    assert (kinds(table)[-1], table.notices[-1].text) == ("chosen", spoken("value.earphones", n=2))
    play_on_until(table, lambda: sound.has_played(RIGHT, spoken("value.earphones", n=2)))
    with table.switched_off():
        (sound.folder / RIGHT).unlink()
    play_on_until(
        table, lambda: sound.has_played(RIGHT, spoken("ready", game=Phrase("game.quads")))
    )


def test_the_loudspeaker_is_the_device_of_the_settings(sound, command, home, monkeypatch):
    monkeypatch.setattr(speaker, "_FINISH_S", PATIENCE_S)
    home.mkdir()
    (home / "settings.toml").write_text(f'[speech]\ndevice = "{RIGHT}"')
    sound.cards.plug_in(USB)
    # Shutting down lets the voice finish.
    assert command("simulate", "--speech", typed=SHUT_DOWN_SCRIPT).status == 0
    assert [path.stem for path in sound.folder.glob("*.pid")] == [RIGHT]


def secret_of(seat):
    who, mission = Phrase("who.player", seat=seat), Mission(GAME["missions"][2 * seat - 2])
    return wording("en", "connect4").sentence(Phrase("dealt", who=who, mission=mission))


def plug_in_twins(sound, *sockets):
    sound.cards.unplug_all()
    for card, socket in zip((USB, TWIN), sockets, strict=False):
        sound.cards.plug_in(card, socket=socket)


def test_each_seat_keeps_its_sockets_card_when_twins_swap_names(sound, table_with):
    plug_in_twins(sound, "1", "2")
    table = table_with({"earphones": LEFT}, {"earphones": RIGHT}, **GAME)
    with following_cards(running(table), lambda: None):
        play_on_until(table, lambda: running(table).controller.scene.around.sound_cards)
    play_on_until(table, lambda: sound.has_played(LEFT, secret_of(1)))
    with table.switched_off():
        plug_in_twins(sound, "2", "1")
        for card in (LEFT, RIGHT):
            (sound.folder / card).unlink()
    play_on_until(table, lambda: sound.has_played(RIGHT, secret_of(1)))
    play_on_until(table, lambda: sound.has_played(LEFT, secret_of(2)))
    assert not sound.has_played(LEFT, secret_of(1))
    assert not sound.has_played(RIGHT, secret_of(2))


def test_another_kind_of_card_in_a_seats_socket_gets_no_secret(sound, table_with):
    plug_in_twins(sound, "1")
    [earphones] = alsa.usb_cards()
    sound.cards.unplug_all()
    sound.cards.plug_in(USB, socket="1", make="1908:2070")  # A loudspeaker.
    (sound.folder / f"{earphones}.out").touch()  # ALSA knows no such name.
    table = table_with({"earphones": earphones}, **GAME)
    play_on_until(table, lambda: notices_of(table, "warning"))
    assert "into its own socket" in notices_of(table, "warning")[0].fields["detail"]
    assert not list(sound.folder.glob("*.pid"))


def test_the_menu_does_not_offer_a_card_that_another_seat_names_by_number(sound, table_with):
    sound.cards.plug_in(JACK, USB, TWIN)
    table = table_with({"earphones": "plughw:1"})
    with following_cards(running(table), lambda: None):
        play_on_until(table, lambda: running(table).controller.scene.around.sound_cards)
    go_to(table, "sound", "seat", "devices", "seat.earphones", seat=2)
    table.ask(2)
    table.done(2)
    assert running(table).controller.preferences.at(2).earphones == RIGHT


@pytest.mark.parametrize(
    ("seats", "more"), [([LEFT, "plughw:1"], ""), ([LEFT], 'speech.device = "plughw:1"')]
)
def test_a_card_that_turns_out_to_be_shared_once_it_is_plugged_in_says_nothing(
    sound, table_with, seats, more
):
    sound.cards.plug_in(JACK)
    absent = [sound.folder / f"{device}.out" for device in seats]
    for path in absent:
        path.touch()
    table = table_with(*({"earphones": device} for device in seats), more=more, **GAME)
    play_on_until(table, lambda: len(notices_of(table, "warning")) == len(seats))
    sound.cards.plug_in(USB)
    for path in absent:
        path.unlink()
    table.ask(1)
    table.ask(1)
    retried_s = time.monotonic() + 0.5
    play_on_until(table, lambda: time.monotonic() > retried_s)
    played = [sound.folder / device for device in seats]
    assert not any(path.exists() and any(path.read_bytes()) for path in played)
    assert "channel-back" not in kinds(table)
