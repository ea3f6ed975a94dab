"""Cues on the loudspeaker of a table with no buzzer."""

import os
import platform
import sys
from contextlib import closing, nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

from support.fake_programs import fake_program
from support.fake_sound import JACK, USB, SoundCards
from support.internals import running
from support.programs import require
from support.waiting import wait_until
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.output.speech.audio import CHUNK_BYTES
from tactiboard.output.speech.espeak import SAMPLE_HZ
from tactiboard.output.speech.tones import TonePlayer, Tones
from tactiboard.runtime.speaking import sounding_cues, speaking

SILENCE = bytes(CHUNK_BYTES)


def samples(sound):
    return np.frombuffer(sound[: len(sound) // 2 * 2], "<i2").astype(float)


def pitch_hz(sound):
    wave = samples(sound)
    return np.abs(np.fft.rfft(wave)).argmax() * SAMPLE_HZ / len(wave)


def played(tones, hz, volume_percent=100, sound=SILENCE, chunks=25):
    tones.set(hz, volume_percent)
    return b"".join(tones.mix(sound) for _ in range(chunks))


def test_a_tone_has_its_pitch_and_volume_and_no_click():
    tones = Tones()
    loud, after, soft = played(tones, 440), played(tones, None), played(tones, 440, 50)
    assert pitch_hz(loud) == pytest.approx(440, abs=2)
    assert samples(soft).max() == pytest.approx(samples(loud).max() / 2, rel=0.02)
    assert not any(after[CHUNK_BYTES:])
    assert np.abs(np.diff(samples(SILENCE + loud + after))).max() < samples(loud).max() / 3


@pytest.mark.parametrize("level", [1000, 32767, -32768])
def test_it_is_added_to_speech_and_never_wraps_around(level):
    speech = np.full(CHUNK_BYTES // 2, level, "<i2").tobytes()
    wanted = np.clip(samples(played(Tones(), 440)) + level, -32767, 32767)
    assert np.array_equal(samples(played(Tones(), 440, sound=speech)), wanted)


@pytest.fixture
def card(tmp_path, monkeypatch):
    """A PATH with a fake aplay, and what that has played."""
    card = SimpleNamespace(programs=tmp_path / "bin", starts=tmp_path / "starts")
    (sound := tmp_path / "sound").touch()
    script = f'echo "$@" >> "{card.starts}"; exec {require("cat")} >> "{sound}"'
    fake_program(card.programs, "aplay", script)
    card.espeak, card.sound = require("espeak-ng"), sound.read_bytes
    monkeypatch.setenv("PATH", os.fspath(card.programs))
    return card


def heard_with_a_cue(table, card, loudspeaker):
    """Virtual time stands still in the cue's first pulse, so its tone goes on."""
    table.wait_for_cues()
    loop = running(table)
    loop.board.has_buzzer = False
    with loudspeaker(loop, "null"):
        said = (Phrase("keypad.shared"),)
        loop.interject(Message(Kind.ANSWER, Cue.NO, (1,), said))
        loop.run_until(lambda: loop.cues.playing(None))
        begin = len(card.sound())
        wait_until(lambda: len(card.sound()) > begin + 4 * SAMPLE_HZ)
    return card.sound()[begin:], loop.cues.rhythms.patterns[Cue.NO].tones_hz[0]


@pytest.mark.parametrize("loudspeaker", [speaking, sounding_cues])
def test_cues_sound_with_no_speech_and_with_no_espeak(table_with, card, loudspeaker):
    sound, hz = heard_with_a_cue(table_with(), card, loudspeaker)
    assert pitch_hz(sound) == pytest.approx(hz, abs=2)


def test_speech_and_cues_share_one_open_card(table_with, card):
    (card.programs / "espeak-ng").symlink_to(card.espeak)
    table = table_with()
    table.wait_for_cues()
    loop = running(table)
    loop.board.has_buzzer = False
    with speaking(loop, "null"):
        loop.interject(Message(Kind.ANSWER, Cue.NO, (1,), (Phrase("keypad.shared"),)))
        loop.run_until(lambda: loop.cues.playing(None))
        hz = loop.cues.rhythms.patterns[Cue.NO].tones_hz[0]
        tone_peak = samples(played(Tones(), hz, 80)).max()
        wait_until(lambda: samples(card.sound()).max(initial=0) > 2 * tone_peak)
        wait_until(lambda: abs(pitch_hz(card.sound()) - hz) < 2)
    assert card.starts.read_text().count("\n") == 1


@pytest.mark.parametrize("more", ["cues.buzzer = false", "speech.volume_percent = 0"])
def test_the_settings_silence_them(table_with, card, more):
    sound, _ = heard_with_a_cue(table_with(more=more), card, sounding_cues)
    assert not any(sound)


def test_beside_speech_dispatcher_they_use_the_usual_card(table_with, card, tmp_path, monkeypatch):
    SoundCards(tmp_path, monkeypatch).plug_in(JACK, USB)
    loop = running(table_with())
    loop.board.has_buzzer = False
    with sounding_cues(loop, "speech-dispatcher"):
        wait_until(card.sound)
    assert "-D plughw:CARD=Device " in card.starts.read_text()


def test_a_table_with_a_buzzer_plays_none(table_with, card):
    with sounding_cues(loop := running(table_with()), None):
        assert loop.cues.further_buzzers == []


def test_macos_and_windows_play_through_sounddevice(monkeypatch):
    written, tones = [], Tones()

    def stream(**options):
        assert (options["samplerate"], options["channels"], options["dtype"]) == (22050, 1, "int16")
        return nullcontext(SimpleNamespace(write=written.append))

    library = SimpleNamespace(RawOutputStream=stream, PortAudioError=KeyError)
    monkeypatch.setitem(sys.modules, "sounddevice", library)
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    tones.set(880, 80)
    with closing(TonePlayer(tones, str)):
        wait_until(lambda: len(written) > 25)
    assert pitch_hz(b"".join(written[:25])) == pytest.approx(880, abs=2)
