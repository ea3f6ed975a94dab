"""speech-dispatcher is the real one. The voices of macOS and Windows are stand-ins."""

import os
import platform
import queue
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import pytest

from support.fake_programs import fake_on_path, fake_program
from support.programs import require, require_bindings
from support.waiting import PATIENCE_S, wait_until
from tactiboard.output.speech.choice import choose_voice
from tactiboard.output.speech.speaker import Speaker
from tactiboard.output.system_modules import system_module

# The bindings end their own thread with sys.exit.
pytestmark = pytest.mark.filterwarnings("ignore:Exception in thread SSIP")
VOICE = {"language": "fr", "words_per_minute": 220, "volume_percent": 60}


@pytest.fixture
def speak():
    """The voice is chosen at the first phrase, once the test has set the computer up."""
    speakers = []

    def speak(text, *, urgent=False, **changes):
        if not speakers:
            speakers.append(Speaker(speak.failures.put, choose_voice(None)))
        speakers[0].say(text, urgent=urgent, **VOICE | changes)

    speak.failures = queue.SimpleQueue()
    yield speak
    for speaker in speakers:
        speaker.close()


def is_listening(path):
    with socket.socket(socket.AF_UNIX) as probe:
        return not probe.connect_ex(str(path))


def lines(path):
    return path.read_text().splitlines() if path.exists() else []


@pytest.fixture
def dispatcher(tmp_path, monkeypatch, speak):
    """Its one voice writes down what it is to say, and never ends a phrase with "endless"."""
    require_bindings("speechd")
    (tmp_path / "modules").mkdir()
    said, address = tmp_path / "said", tmp_path / "s"
    voice = fake_program(
        tmp_path, "voice", f'echo "$@" >> {said}; case "$*" in *endless*) exec sleep 600; esac'
    )
    (tmp_path / "modules" / "own.conf").write_text(
        f"GenericExecuteSynth \"{voice} $LANGUAGE $RATE \\'$DATA\\'\"\n"
        'GenericLanguage "fr" "fr" "utf-8"\nAddVoice "fr" "MALE1" "own"\n'
        "GenericRateMultiply 100\nGenericRateForceInteger 1\n"
    )
    (tmp_path / "speechd.conf").write_text(
        'AddModule "own" "sd_generic" "own.conf"\nDefaultModule own\n'
        'AudioOutputMethod "alsa"\nAudioALSADevice "null"\n'
    )
    command = [require("speech-dispatcher"), "-s", "-t", "0", "-C", tmp_path, "-L", tmp_path]
    command += ["-S", address, "-P", tmp_path / "pid"]
    environment = os.environ | {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.DEVNULL, start_new_session=True
    ) as server:
        try:
            wait_until(lambda: is_listening(address))
            monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{address}")
            monkeypatch.setenv("SPEECHD_CMD", require("false"))  # No other server is started.
            yield SimpleNamespace(
                said=lambda: [line.split() for line in lines(said)], server=server
            )
        finally:
            with suppress(ProcessLookupError):  # Asked politely, it sometimes never ends.
                os.killpg(server.pid, signal.SIGKILL)


def test_speech_dispatcher_gets_the_language_and_rate_and_is_cut_off(dispatcher, speak):
    speak("endless")
    speak("après")
    wait_until(dispatcher.said)
    speak("non", urgent=True)
    wait_until(lambda: len(dispatcher.said()) == 3)
    assert dispatcher.said() == [["fr", "18", text] for text in ("endless", "non", "après")]
    assert speak.failures.empty()


def test_a_phrase_that_ends_at_once_holds_up_no_other(dispatcher, speak, monkeypatch):
    connection = system_module("speechd").client._SSIP_Connection
    send = connection.send_data

    def send_on_a_busy_computer(*arguments):
        answer = send(*arguments)
        wait_until(dispatcher.said)
        time.sleep(0.2)  # For the news of its end to arrive.
        return answer

    monkeypatch.setattr(connection, "send_data", send_on_a_busy_computer)
    speak("un")
    speak("deux")
    wait_until(lambda: [words[-1] for words in dispatcher.said()] == ["un", "deux"])


def test_a_speech_dispatcher_that_ends_is_one_failure(dispatcher, speak):
    speak("un")
    wait_until(dispatcher.said)
    dispatcher.server.kill()
    dispatcher.server.wait()
    speak("deux")
    assert "spd-say hello" in speak.failures.get(timeout=PATIENCE_S)


def test_a_service_or_a_named_card_keeps_to_espeak(tmp_path, monkeypatch):
    require_bindings("speechd")
    require("speech-dispatcher")
    assert choose_voice(None).name == "espeak-ng"
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    assert choose_voice(None).name == "espeak-ng"
    (tmp_path / "pipewire-0").touch()
    assert choose_voice(None).name == "speech-dispatcher"
    assert choose_voice("plughw:CARD=Device").name == "espeak-ng"


@pytest.fixture
def mac(tmp_path, monkeypatch):
    voices = "Amélie   fr_CA    # Bonjour\nBad News  en_US    # Hello\nThomas   fr_FR    # Bonjour"
    script = (
        f'[ "$2" = "?" ] && echo "{voices}" && exit\n'
        f'text=$(cat); echo "$@ $text" >> {tmp_path}/said\n'
        'case "$text" in *endless*) exec sleep 600;; *broken*) echo no audio >&2; exit 1; esac'
    )
    fake_on_path(monkeypatch, tmp_path / "bin", "say", script)
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr("locale.getlocale", lambda: ("en_GB", "UTF-8"))
    return lambda: lines(tmp_path / "said")


def test_macos_speaks_with_a_voice_of_the_language_or_the_users_own(mac, speak):
    speak("endless")
    wait_until(mac)
    speak("-o [[rate 9]]", urgent=True, language="en")
    wait_until(lambda: len(mac()) == 2)
    assert mac() == ["-v Thomas -r 220 [[volm 0.6]] endless", "-r 220 [[volm 0.6]] -o   rate 9  "]


def test_a_say_that_is_slow_to_take_its_text_still_gets_all_of_it(mac, speak, tmp_path):
    text = "word" * 50_000  # More than a pipe holds, so that the handing over takes a while.
    script = f'[ "$2" = "?" ] && exit; sleep 0.1; echo "$(cat)" > {tmp_path}/said'
    fake_program(tmp_path / "bin", "say", script)
    speak(text)
    wait_until(lambda: mac() == [f"[[volm 0.6]] {text}"])


def test_a_failure_on_macos_does_not_send_its_user_to_apt(mac, speak):
    speak("broken")
    assert speak.failures.get(timeout=PATIENCE_S).endswith(
        "(no audio); check that `say hello` can be heard"
    )


class Sapi:
    def __init__(self):
        self.voices = [
            SimpleNamespace(GetAttribute={"Language": code}.get) for code in ("409;9", "40C")
        ]
        self.Voice, self.said = self.voices[0], []

    def GetVoices(self):  # noqa: N802
        return self.voices

    def Speak(self, text, flags):  # noqa: N802
        self.said.append((text, flags, self.voices.index(self.Voice), self.Rate, self.Volume))

    def WaitUntilDone(self, timeout_ms):  # noqa: N802
        return self.said[-1][0] != "endless"


def test_windows_speaks_plain_text_with_a_voice_of_the_language(speak, monkeypatch):
    sapi = Sapi()
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    monkeypatch.setitem(sys.modules, "comtypes", SimpleNamespace(CoInitialize=lambda: None))
    client = SimpleNamespace(CreateObject={"SAPI.SpVoice": sapi}.get)
    monkeypatch.setitem(sys.modules, "comtypes.client", client)
    speak("endless")
    wait_until(lambda: sapi.said)
    speak("<spell>", urgent=True, language="en")
    wait_until(lambda: len(sapi.said) == 3)
    as_plain_text, cut_off, english, french = 17, 3, 0, 1
    assert sapi.said == [
        ("endless", as_plain_text, french, 2, 60),
        ("", cut_off, french, 2, 60),
        ("<spell>", as_plain_text, english, 2, 60),
    ]
