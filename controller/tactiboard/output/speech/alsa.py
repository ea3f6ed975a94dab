"""espeak-ng through one sound card: the voice of a Raspberry Pi, and of all earphones."""

import math
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from tactiboard.model.errors import Failure
from tactiboard.output.speech import espeak, mixer
from tactiboard.output.speech.audio import CHUNK_BYTES, CHUNK_S, LOUDSPEAKER_REMEDY, AudioOutput
from tactiboard.output.speech.voice import Utterance, Voice

# Shorter than a chunk of speech, since a new phrase waits for the silence that is on its way.
_SILENCE_S = CHUNK_S / 2
_SILENCE = bytes(int(espeak.SAMPLE_HZ * _SILENCE_S) * espeak.SAMPLE_BYTES)
# Some outputs swallow their first half second.
_WAKING_CHUNKS = math.ceil(0.5 * espeak.SAMPLE_HZ * espeak.SAMPLE_BYTES / len(_SILENCE))
# While a phrase is being made, the card's buffer lasts this long before it needs more silence.
_BUFFERED_S = 0.04
# A real card sets the pace. Without this wait, one that takes any amount would make a busy loop.
_BETWEEN_CHUNKS_S = _SILENCE_S / 2
# A card that has just been plugged in can play before the system has given it its level.
_LEVEL_AGAIN_S = 3


class AlsaVoice(Voice):
    """Plays espeak-ng's sound on a card, which it keeps awake with silence between phrases.

    `device` is asked before each phrase, since a USB loudspeaker may be plugged in late. With
    `retry_s`, a card that has failed is tried again at that interval, even with nothing to say.
    """

    name = espeak.PROGRAM

    def __init__(
        self,
        device: Callable[[], str],
        remedy: str = LOUDSPEAKER_REMEDY,
        retry_s: float | None = None,
        level_db: int = mixer.LOUDSPEAKER_DB,
    ) -> None:
        self._device, self._remedy, self._retry_s = device, remedy, retry_s
        self._level_db, self._level_again_s = level_db, math.inf
        self._output: AudioOutput | None = None
        self._mix: Callable[[bytes], bytes] = bytes
        self._can_synthesize = True
        self._espeak = espeak.Synthesizer()
        # Two, so that a phrase need not wait for the making of one that it has cut off.
        self._helpers = ThreadPoolExecutor(2, "espeak")

    @property
    def rest_s(self) -> float | None:
        if not self._can_synthesize:
            return None
        return _BETWEEN_CHUNKS_S if self._output else self._retry_s

    def has_moved(self) -> bool:
        try:
            return self._output is not None and self._output.device != self._device()
        except Failure:
            self._release()
            raise

    def mix_in(self, mix: Callable[[bytes], bytes]) -> bool:
        if can_speak := bool(shutil.which(espeak.PROGRAM)):  # Otherwise it never opens the card.
            self._mix = mix
        return can_speak

    def open(self) -> None:
        if not shutil.which(espeak.PROGRAM):
            raise Failure(espeak.MISSING)
        self._output = AudioOutput(self._device(), self._remedy)
        self._level_again_s = math.inf
        for _ in range(_WAKING_CHUNKS):
            self._write(_SILENCE)
        if self.has_moved():  # A card came or went just as this one was opened.
            self._release()
            self.open()
        else:
            mixer.set_level(self._output.device, self._level_db)
            self._level_again_s = time.monotonic() + _LEVEL_AGAIN_S

    def speak(self, phrase: Utterance, is_wanted: Callable[[], bool]) -> None:
        if self.has_moved():
            self._release()
        if not self._output:
            self.open()
        making = self._helpers.submit(self._espeak.synthesize, phrase)
        patience_s = _BUFFERED_S
        while not wait([making], patience_s).done:
            if not is_wanted():
                making.cancel()
                return
            self._write(_SILENCE)
            patience_s = _BETWEEN_CHUNKS_S
        self._can_synthesize = not making.exception()
        sound = making.result()
        for start in range(0, len(sound), CHUNK_BYTES):
            if not is_wanted():
                return
            self._write(sound[start : start + CHUNK_BYTES])

    def rest(self) -> None:
        if self._output:
            self._write(_SILENCE)
        else:
            self.open()

    def kill(self) -> None:
        if output := self._output:
            output.kill()

    def close(self) -> None:
        self._helpers.shutdown(wait=False, cancel_futures=True)
        self._espeak.close()
        self._release()

    def _write(self, chunk: bytes) -> None:
        assert self._output
        if time.monotonic() >= self._level_again_s:
            self._level_again_s = math.inf
            # Not on this thread, where the wait would break a word in two.
            self._helpers.submit(mixer.set_level, self._output.device, self._level_db)
        try:
            self._output.write(self._mix(chunk))
        except Failure:
            self._release()
            raise

    def _release(self) -> None:
        output, self._output = self._output, None
        if output:
            output.close()
