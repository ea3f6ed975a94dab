"""The buzzer's tones as sound, for a table that has only a loudspeaker."""

import math
import platform
import struct
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from itertools import count
from typing import Any

from tactiboard.model.errors import Failure
from tactiboard.output.speech import mixer
from tactiboard.output.speech.audio import CHUNK_BYTES, CHUNK_S, AudioOutput
from tactiboard.output.speech.espeak import SAMPLE_BYTES, SAMPLE_HZ

_STEPS = 256
# With its third harmonic, since a small loudspeaker cannot play the lowest tones themselves.
_WAVE = [
    math.sin(math.tau * step / _STEPS) + math.sin(3 * math.tau * step / _STEPS) / 3
    for step in range(_STEPS)
]
_LOUDEST = 2**15 - 1
_FULL_LEVEL = _LOUDEST / 6  # Speech is understood over that.
_FADE_SAMPLES = SAMPLE_HZ // 200  # A tone that begins or ends at once clicks.
_RETRY_S = 2.0
_CHUNKS_BETWEEN_LOOKS = 50
_STOP_S = 0.5


class Tones:
    """The scan loop sets the tone, and the thread that feeds the sound card mixes it in."""

    def __init__(self) -> None:
        self._wanted: tuple[int | None, int] = None, 0
        self._hz, self._level, self._phase = 0, 0.0, 0.0

    def set(self, hz: int | None, volume_percent: int) -> None:
        self._wanted = hz, volume_percent

    def mix(self, sound: bytes) -> bytes:
        hz, volume_percent = self._wanted
        level = _FULL_LEVEL * volume_percent / 100 if hz else 0.0
        if not (level or self._level):
            return sound
        self._hz = hz or self._hz
        layout = f"<{len(sound) // SAMPLE_BYTES}h"
        stride, fade = _STEPS * self._hz / SAMPLE_HZ, (level - self._level) / _FADE_SAMPLES
        mixed = []
        for index, sample in enumerate(struct.unpack(layout, sound)):
            now = self._level + fade * index if index < _FADE_SAMPLES else level
            sample += int(now * _WAVE[int(self._phase + stride * index) % _STEPS])
            mixed.append(sample if abs(sample) <= _LOUDEST else _LOUDEST * (sample // abs(sample)))
        self._level, self._phase = level, (self._phase + stride * len(mixed)) % _STEPS
        return struct.pack(layout, *mixed)


class TonePlayer:
    """Plays tones where no voice of ours has the sound card. Without one it stays silent."""

    def __init__(self, tones: Tones, device: Callable[[], str]) -> None:
        self._tones, self._device = tones, device
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="tones", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_STOP_S)

    def _run(self) -> None:
        while not self._closing.is_set():
            with suppress(Failure, OSError):
                self._play_on_alsa() if platform.system() == "Linux" else self._play_on_portaudio()
            self._closing.wait(_RETRY_S)

    def _play_on_alsa(self) -> None:
        with closing(AudioOutput(self._device())) as output:
            mixer.set_level(output.device, mixer.LOUDSPEAKER_DB)
            for chunks in count(1):
                if self._closing.wait(CHUNK_S / 2):  # For a card that does not set the pace.
                    return
                if chunks % _CHUNKS_BETWEEN_LOOKS == 0 and output.device != self._device():
                    return  # It has become somebody's earphones, or a better one is plugged in.
                output.write(self._tones.mix(bytes(CHUNK_BYTES)))

    def _play_on_portaudio(self) -> None:
        library: Any = import_module("sounddevice")
        stream = {"samplerate": SAMPLE_HZ, "channels": 1, "dtype": "int16", "latency": 3 * CHUNK_S}
        with suppress(library.PortAudioError), library.RawOutputStream(**stream) as output:
            while not self._closing.is_set():
                output.write(self._tones.mix(bytes(CHUNK_BYTES)))
