import os
import queue
import select
import subprocess
from contextlib import closing

import numpy as np
import pytest

from support.fake_programs import fake_program
from support.fake_sound import HDMI, JACK, USB, SoundCards
from support.programs import require
from support.waiting import PATIENCE_S, wait_until
from tactiboard.model.errors import Failure
from tactiboard.model.messages import Cue, Kind, Message
from tactiboard.output.speech import audio
from tactiboard.output.speech import speaker as speech
from tactiboard.output.speech.choice import choose_voice
from tactiboard.output.speech.espeak import SAMPLE_HZ, Synthesizer, synthesize
from tactiboard.output.speech.speaker import Speaker
from tactiboard.output.speech.voice import Utterance

VOICE = {"language": "en", "words_per_minute": 175, "volume_percent": 100}
# Far more sound than the pipes between the speaker and the test can hold.
LONG = "The dark side of this tile lies against a light one. " * 8


def news(kind=Kind.ANSWER, *, waits=True, **more):
    return Message(kind, Cue.ANSWER, (1,), (), waits=waits, **more)


def sound(text, **changes):
    return synthesize(Utterance(text, **VOICE | changes))


def samples(text, **changes):
    return np.frombuffer(sound(text, **changes), "<i2").astype(float)


class Loudspeaker:
    """A PATH with the real espeak-ng and a fake aplay, whose sound card is the test."""

    def __init__(self, folder):
        self.programs = folder / "bin"
        self.starts = folder / "starts"
        self.failures = queue.SimpleQueue()
        self.heard = b""
        self.speaker = None
        self._card = folder / "card"
        os.mkfifo(self._card)
        self._cat = require("cat")
        self.plug_in()
        (self.programs / "espeak-ng").symlink_to(require("espeak-ng"))
        self._ear = os.open(self._card, os.O_RDONLY | os.O_NONBLOCK)

    def plug_in(self):
        script = f'echo "$@" >> "{self.starts}"; exec {self._cat} > "{self._card}"'
        fake_program(self.programs, "aplay", script)

    def start(self):
        self.speaker = Speaker(self.failures.put, choose_voice(None))

    def say(self, text, urgent=False):
        self.speaker.say(text, urgent=urgent, message=news(waits=not urgent), **VOICE)

    def hear(self, wanted):
        while wanted not in self.heard:
            assert select.select([self._ear], [], [], PATIENCE_S)[0]
            more = os.read(self._ear, 1 << 16)
            assert more, "the player ended"
            self.heard += more

    def stop(self):
        if self.speaker:
            self.speaker.close()
        os.close(self._ear)


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    loudspeaker = Loudspeaker(tmp_path)
    monkeypatch.setenv("PATH", str(loudspeaker.programs))
    # The card takes sound only while the test listens, which a busy machine may put off.
    monkeypatch.setattr(audio, "_STALL_S", PATIENCE_S)
    monkeypatch.setattr(speech, "_FINISH_S", PATIENCE_S)
    monkeypatch.setattr(speech, "LATE_CARD_S", 0)
    yield loudspeaker
    loudspeaker.stop()


@pytest.mark.parametrize(
    ("language", "text", "phonemes"),
    [("en", "Your turn", "t'3:n"), ("fr", "Pièce refusée", "r@fyz'e")],
)
def test_real_speech_is_made_in_both_languages(loudspeaker, tmp_path, language, text, phonemes):
    spoken = samples(text, language=language)
    assert 0.4 < len(spoken) / SAMPLE_HZ < 2
    assert spoken.std() > 1000
    reference = tmp_path / "reference.wav"
    told = ["espeak-ng", "-v", language, "-x", "-w", reference, text]
    assert phonemes in subprocess.run(told, capture_output=True, text=True).stdout
    assert list(spoken) == list(np.trim_zeros(np.fromfile(reference, "<i2", offset=44), "f"))


def test_a_phrase_is_heard_from_its_first_sample(loudspeaker):
    assert samples("Player 1")[0] != 0


def test_rate_and_volume_reach_the_voice(loudspeaker):
    usual = samples("Your turn")
    assert len(samples("Your turn", words_per_minute=350)) < 0.6 * len(usual)
    assert 0.4 < samples("Your turn", volume_percent=50).std() / usual.std() < 0.6


@pytest.mark.parametrize(
    ("text", "read_as"), [("[[h@loU]]", "h@loU"), ("\x0150S hello", "50S hello"), ("a\0b", "a b")]
)
def test_text_is_never_taken_for_phonemes_or_commands(loudspeaker, text, read_as):
    assert sound(text) == sound(read_as)


def test_an_espeak_that_was_kept_waiting_serves_only_its_own_voice(loudspeaker):
    voices = [{}, {}, {"language": "fr"}, {"language": "fr", "words_per_minute": 300}]
    with closing(Synthesizer()) as synthesizer:
        for changes in voices:
            phrase = Utterance("Anna 1", **VOICE | changes)
            assert synthesizer.synthesize(phrase) == sound("Anna 1", **changes)


def test_text_is_never_taken_for_options_or_markup(loudspeaker):
    assert samples("--version").std() > 1000
    assert len(sound('<prosody rate="fast">go</prosody>')) > 3 * len(sound("go"))
    assert sound("") == b""


def test_the_output_wakes_before_the_first_word_and_stays_open_and_fed(loudspeaker):
    loudspeaker.start()
    loudspeaker.say("One")
    loudspeaker.hear(sound("One") + bytes(3 * audio.CHUNK_BYTES))
    loudspeaker.say("Two")
    loudspeaker.hear(sound("Two"))
    assert loudspeaker.heard.startswith(bytes(SAMPLE_HZ))
    assert len(loudspeaker.starts.read_text().splitlines()) == 1


def test_an_urgent_phrase_cuts_in_and_waiting_phrases_follow_it(loudspeaker):
    loudspeaker.start()
    loudspeaker.say(LONG)
    loudspeaker.say("Later")
    loudspeaker.hear(sound(LONG)[:8000])
    loudspeaker.say("Wrong", urgent=True)
    loudspeaker.hear(sound("Later"))
    assert loudspeaker.heard.index(sound("Wrong")) < loudspeaker.heard.index(sound("Later"))
    assert len(loudspeaker.heard.replace(b"\0", b"")) < len(sound(LONG).replace(b"\0", b"")) / 2


def test_hush_drops_everything(loudspeaker):
    loudspeaker.start()
    loudspeaker.say(LONG)
    loudspeaker.say("Later")
    loudspeaker.hear(sound(LONG)[:8000])
    loudspeaker.speaker.hush()
    loudspeaker.say("Again")
    loudspeaker.hear(sound("Again"))
    assert sound(LONG) not in loudspeaker.heard
    assert sound("Later") not in loudspeaker.heard


def test_what_is_out_of_date_is_dropped_and_other_news_is_kept(loudspeaker):
    loudspeaker.start()
    for text, subject in ((LONG, "turn"), ("Mission", None), ("Stale", "turn"), ("Fault", None)):
        loudspeaker.speaker.say(text, urgent=False, message=news(subject=subject), **VOICE)
    loudspeaker.speaker.drop([news(subject="turn")])
    loudspeaker.hear(sound("Fault"))
    assert sound("Mission") in loudspeaker.heard
    assert sound(LONG) not in loudspeaker.heard
    assert sound("Stale") not in loudspeaker.heard


def test_the_missions_of_four_players_are_all_spoken_equal_ones_too(loudspeaker):
    loudspeaker.start()
    said = ["Ready", *(f"Player {seat}" for seat in (1, 1, 2, 2, 3, 3, 4, 4)), "Your turn"]
    for text in said:
        loudspeaker.say(text)
    loudspeaker.hear(sound("Your turn"))
    assert [loudspeaker.heard.count(sound(text)) for text in said] == [1, *[2] * 8, 1]


def test_a_mission_that_a_verdict_cuts_off_is_said_again_before_later_news(loudspeaker):
    loudspeaker.start()
    loudspeaker.speaker.say(LONG, urgent=False, message=news(Kind.MISSION), **VOICE)
    loudspeaker.say("Later")
    loudspeaker.hear(sound(LONG)[:8000])
    loudspeaker.say("Wrong", urgent=True)
    loudspeaker.hear(sound("Later"))
    places = [loudspeaker.heard.index(sound(text)) for text in ("Wrong", LONG, "Later")]
    assert places == sorted(places)


def test_speech_moves_to_a_usb_loudspeaker_that_appears_late(loudspeaker, tmp_path, monkeypatch):
    cards = SoundCards(tmp_path, monkeypatch)
    cards.plug_in(HDMI, JACK)
    # Keeps the card open between one player and the next.
    with (tmp_path / "card").open("wb"):
        loudspeaker.start()
        loudspeaker.say("One")
        loudspeaker.hear(sound("One"))
        cards.plug_in(USB)
        loudspeaker.say("Two")
        loudspeaker.hear(sound("Two"))
    devices = [line.split()[2] for line in loudspeaker.starts.read_text().splitlines()]
    assert devices == ["plughw:CARD=Headphones", "plughw:CARD=Device"]


def test_what_was_said_before_the_loudspeaker_appeared_is_said_again_unless_out_of_date(
    loudspeaker, tmp_path, monkeypatch
):
    monkeypatch.setattr(speech, "LATE_CARD_S", PATIENCE_S)
    cards = SoundCards(tmp_path, monkeypatch)
    cards.plug_in(HDMI, JACK)
    with (tmp_path / "card").open("wb"):
        loudspeaker.start()
        for text, subject in (("Ready", None), ("Stale", "turn"), ("Hello", None)):
            loudspeaker.speaker.say(text, urgent=False, message=news(subject=subject), **VOICE)
        loudspeaker.hear(sound("Hello") + bytes(audio.CHUNK_BYTES))
        loudspeaker.speaker.drop([news(subject="turn")])
        loudspeaker.heard = b""
        cards.plug_in(USB)
        loudspeaker.hear(sound("Hello"))
    assert [sound(text) in loudspeaker.heard for text in ("Ready", "Stale")] == [True, False]
    assert "CARD=Device" in loudspeaker.starts.read_text().splitlines()[-1]


def test_a_loudspeaker_that_appears_a_moment_late_says_it_all_with_no_alarm(
    loudspeaker, tmp_path, monkeypatch
):
    monkeypatch.setattr(speech, "LATE_CARD_S", PATIENCE_S)
    tries, there = tmp_path / "tries", tmp_path / "there"
    playing = f'exec {require("cat")} > "{tmp_path / "card"}"'
    fake_program(loudspeaker.programs, "aplay", f'[ -e "{there}" ] && {playing}; echo >> "{tries}"')
    loudspeaker.start()
    loudspeaker.say("Ready")
    loudspeaker.say("Your turn")
    wait_until(lambda: tries.exists() and len(tries.read_text()) > 1)
    there.touch()
    loudspeaker.hear(sound("Your turn"))
    assert sound("Ready") in loudspeaker.heard
    assert loudspeaker.failures.empty()


def test_a_full_queue_forgets_its_oldest_phrase(loudspeaker, monkeypatch):
    monkeypatch.setattr(speech, "MOST_WAITING", 2)
    loudspeaker.start()
    for text in (LONG, "Oldest", "Older", "Newest"):
        loudspeaker.say(text)
    loudspeaker.hear(sound("Newest"))
    heard = [sound(text) in loudspeaker.heard for text in (LONG, "Oldest", "Older")]
    assert heard == [True, False, True]


def test_closing_can_let_the_last_phrase_end(loudspeaker, tmp_path):
    played = tmp_path / "played"
    fake_program(loudspeaker.programs, "aplay", f'exec {require("cat")} > "{played}"')
    loudspeaker.start()
    loudspeaker.say("Goodbye")
    loudspeaker.speaker.close(finish=True)
    assert sound("Goodbye") in played.read_bytes()
    assert loudspeaker.failures.empty()


def test_closing_gives_up_on_a_player_that_takes_nothing(loudspeaker, monkeypatch):
    monkeypatch.setattr(speech, "_FINISH_S", 0.05)
    loudspeaker.start()
    loudspeaker.say(LONG)
    loudspeaker.hear(b"\0")
    loudspeaker.speaker.close(finish=True)
    with pytest.raises(AssertionError, match="the player ended"):
        loudspeaker.hear(sound(LONG))
    assert loudspeaker.failures.empty()


@pytest.mark.parametrize(
    ("program", "script", "message"),
    [
        ("espeak-ng", None, "espeak-ng is not installed; run `sudo apt install espeak-ng"),
        ("espeak-ng", "echo no data >&2; exit 1", "espeak-ng failed (no data); run"),
        ("espeak-ng", "exit 0", "espeak-ng failed (it made no sound)"),
        ("aplay", None, "sudo apt install alsa-utils"),
        ("aplay", "echo open error >&2; exit 1", "(open error); plug in a loudspeaker"),
    ],
)
def test_a_failure_is_reported_once_and_stops_nothing(loudspeaker, program, script, message):
    fake_program(loudspeaker.programs, "aplay", f"exec {require('cat')} > /dev/null")
    (loudspeaker.programs / program).unlink()
    if script:
        fake_program(loudspeaker.programs, program, script)
    loudspeaker.start()
    loudspeaker.say("One")
    assert message in loudspeaker.failures.get(timeout=PATIENCE_S)
    loudspeaker.say("Two")
    loudspeaker.speaker.close(finish=True)
    assert loudspeaker.failures.empty()


def test_a_loudspeaker_that_is_plugged_in_late_is_used(loudspeaker):
    fake_program(loudspeaker.programs, "aplay", "exit 1")
    loudspeaker.start()
    loudspeaker.say("Ready")
    assert "audio output" in loudspeaker.failures.get(timeout=PATIENCE_S)
    loudspeaker.plug_in()
    loudspeaker.say("Hello")
    loudspeaker.hear(sound("Hello"))


def test_a_name_that_no_device_can_have_is_a_failure(loudspeaker):
    with pytest.raises(Failure, match="null byte"):
        audio.AudioOutput("hw:\0")


def test_a_device_that_stalls_is_a_failure(loudspeaker, monkeypatch):
    monkeypatch.setattr(audio, "_STALL_S", 0.05)
    output = audio.AudioOutput("default")

    def flood():
        while True:
            output.write(bytes(audio.CHUNK_BYTES))

    with pytest.raises(Failure, match="stopped taking sound"):
        flood()
    output.kill()
    output.close()


def test_the_real_aplay_plays_the_stream_as_it_is(loudspeaker, tmp_path, monkeypatch):
    played, settings = tmp_path / "played", tmp_path / "alsa.conf"
    settings.write_text(f'pcm.default {{ type file; slave.pcm {{ type null }} file "{played}" }}')
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(settings))
    (loudspeaker.programs / "aplay").unlink()
    (loudspeaker.programs / "aplay").symlink_to(require("aplay"))
    loudspeaker.start()
    loudspeaker.say("Goodbye")
    loudspeaker.speaker.close(finish=True)
    assert loudspeaker.failures.empty()
    assert sound("Goodbye") in played.read_bytes()
