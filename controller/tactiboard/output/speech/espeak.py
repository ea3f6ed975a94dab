"""Text to sound, by espeak-ng."""

import io
import subprocess
import threading
import wave
from subprocess import PIPE

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text, text_of
from tactiboard.output.speech.respelling import respelt
from tactiboard.output.speech.voice import Utterance

PROGRAM = "espeak-ng"
SAMPLE_HZ = 22050
SAMPLE_BYTES = 2
MISSING = Text("espeak-ng is not installed; run `sudo apt install espeak-ng alsa-utils`")

_PATIENCE_S = 30  # Its first start competes with the rest of a boot, for the disk too.


class Synthesizer:
    """Turns phrases into samples.

    Starting espeak-ng is most of the work, so one is kept waiting in the last phrase's voice.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spare: subprocess.Popen[bytes] | None = None
        self._closed = False

    def synthesize(self, phrase: Utterance) -> bytes:
        """Any thread may call this."""
        command = _command(phrase)
        with self._lock:
            spare, self._spare = self._spare, None
        if spare and (spare.args != command or spare.poll() is not None):
            _stop(spare)
            spare = None
        samples = _finish(spare or _start(command), phrase)
        with self._lock:
            if not (self._spare or self._closed):
                self._spare = _start(command)
        return samples

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._spare:
                _stop(self._spare)


def synthesize(phrase: Utterance) -> bytes:
    """Signed little-endian samples of one channel."""
    return _finish(_start(_command(phrase)), phrase)


def _command(phrase: Utterance) -> list[str]:
    voice = ["-v", phrase.language, "-s", str(phrase.words_per_minute)]
    return [PROGRAM, *voice, "-a", str(phrase.volume_percent), "-b", "1", "--stdin", "--stdout"]


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
        )
    except FileNotFoundError:
        raise Failure(MISSING) from None
    except OSError as error:
        raise _broken(text_of(error)) from error


def _stop(process: subprocess.Popen[bytes]) -> None:
    with process:  # Closes its pipes, and waits for it.
        process.kill()


def _finish(process: subprocess.Popen[bytes], phrase: Utterance) -> bytes:
    text = respelt(phrase).encode(errors="replace")
    try:
        made, complaint = process.communicate(text, _PATIENCE_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        _stop(process)
        raise _broken(text_of(error)) from error
    if not made and not process.returncode and not text.strip():
        return b""
    try:
        with wave.open(io.BytesIO(made)) as sound:
            if sound.getparams()[:3] != (1, SAMPLE_BYTES, SAMPLE_HZ):
                raise _broken(
                    Text(
                        "the voice {language!r} is not {rate} Hz mono",
                        language=phrase.language,
                        rate=SAMPLE_HZ,
                    )
                )
            # The header of a stream claims a length of 2 GB.
            samples: bytes = sound.readframes(len(made))
    except (wave.Error, EOFError):
        samples = b""
    if process.returncode or not samples:
        raise _broken(complaint.decode(errors="replace").strip() or Text("it made no sound"))
    # A word such as "player" begins with 50 ms of silence, while the lips would be closed.
    silent_bytes = len(samples) - len(samples.lstrip(b"\0"))
    return samples[silent_bytes - silent_bytes % SAMPLE_BYTES :]


def _broken(cause: str) -> Failure:
    return Failure(
        "espeak-ng failed ({cause}); run `sudo apt install --reinstall espeak-ng espeak-ng-data`",
        cause=cause,
    )
