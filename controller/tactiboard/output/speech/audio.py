"""A sound card, held open by one long-lived aplay."""

import os
import select
import subprocess
from contextlib import suppress

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text, cause_of
from tactiboard.output.speech.espeak import SAMPLE_BYTES, SAMPLE_HZ
from tactiboard.output.speech.voice import NoSound

PLAYER = "aplay"
# Shorter chunks would start speech sooner, but leave a busy Pi less time before the voice stutters.
CHUNK_S = 0.02
CHUNK_BYTES = round(SAMPLE_HZ * CHUNK_S) * SAMPLE_BYTES
LOUDSPEAKER_REMEDY = Text(
    "plug in a loudspeaker, check that `aplay -l` lists it, that this user is in the group audio, "
    "and that the settings name no other device under [speech]"
)

# What is in these two buffers, under 0.1 s in all, is played before any new phrase.
_DEVICE_BUFFER_US = 50_000
_PIPE_BYTES = 4096
_STALL_S = 10
_DRAIN_S = 1


class AudioOutput:
    """Plays samples on one ALSA device. A failure's message ends with `remedy`."""

    def __init__(self, device: str, remedy: str = LOUDSPEAKER_REMEDY) -> None:
        self.device, self._remedy = device, remedy
        stream = ["-D", self.device, "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(SAMPLE_HZ)]
        try:
            self._player = subprocess.Popen(
                [PLAYER, "-q", *stream, "-B", str(_DEVICE_BUFFER_US), "-"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pipesize=_PIPE_BYTES,
                start_new_session=True,  # Keeps Ctrl-C from it: its end would look like a fault.
            )
        except ValueError as error:  # A name with a NUL in it.
            raise self._no_sound(str(error)) from error
        except OSError as error:
            raise Failure(
                "aplay cannot be started ({cause}); run `sudo apt install alsa-utils`",
                cause=cause_of(error),
            ) from error
        assert self._player.stdin
        assert self._player.stderr
        self._sound = self._player.stdin
        self._complaints = self._player.stderr
        self._last_complaint: str = Text("aplay stopped")

    def write(self, chunk: bytes) -> None:
        """Waits until there is room, so the device's own clock sets the pace."""
        while True:
            said, room, _ = select.select([self._complaints], [self._sound], [], _STALL_S)
            if said:
                # Reading keeps months of warnings about underruns from blocking the player.
                if not self._read_complaints():
                    raise self._no_sound(self._last_complaint)
            elif not room:
                raise self._no_sound(Text("it has stopped taking sound"))
            else:
                with suppress(BrokenPipeError):  # The next round reads why it stopped.
                    os.write(self._sound.fileno(), chunk)
                    return

    def kill(self) -> None:
        """Any thread may call this."""
        self._player.kill()

    def close(self) -> None:
        """Lets the player finish what it has been given."""
        self._sound.close()
        with suppress(subprocess.TimeoutExpired):
            self._player.wait(_DRAIN_S)
        self._player.kill()
        self._player.wait()
        self._complaints.close()

    def _read_complaints(self) -> bool:
        """False once the player has gone."""
        said = os.read(self._complaints.fileno(), 65536)
        if lines := said.decode(errors="replace").strip().splitlines():
            self._last_complaint = lines[-1]
        return bool(said)

    def _no_sound(self, cause: str) -> NoSound:
        return NoSound(
            "the audio output {device} does not work ({cause}); {advice}",
            device=self.device,
            cause=cause,
            advice=self._remedy,
        )
