"""The voices of macOS, by its `say`."""

import locale
import re
import subprocess
import tempfile
from collections.abc import Callable

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text
from tactiboard.output.speech.voice import Utterance, Voice

# Such as "Thomas              fr_FR    # Bonjour, je m'appelle Thomas."
_VOICE_LINE = re.compile(r"^(.+?) +([a-z]{2,3})[_-]\w+ +#", re.MULTILINE)
# The list is alphabetical, and begins with joke voices.
_PLAIN_VOICES = ("Samantha", "Daniel", "Thomas")
_POLL_S = 0.02
_PATIENCE_S = 10
_REMEDY = Text("check that `say hello` can be heard")


class MacVoice(Voice):
    """Speaks in the user's own voice for the system's language, or else in an installed one."""

    name = "say"

    def __init__(self) -> None:
        self._voices: list[tuple[str, str]] = []  # Each is a name and a language.

    def open(self) -> None:
        try:
            listed = subprocess.run(
                [self.name, "-v", "?"], capture_output=True, timeout=_PATIENCE_S, check=True
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise Failure(
                "the system's voice cannot be started ({cause}); {advice}",
                cause=error,
                advice=_REMEDY,
            ) from error
        voices = _VOICE_LINE.findall(listed.stdout.decode(errors="replace"))
        self._voices = sorted(voices, key=lambda voice: voice[0] not in _PLAIN_VOICES)

    def speak(self, phrase: Utterance, is_wanted: Callable[[], bool]) -> None:
        if not self._voices:
            self.open()
        command = [self.name, *self._voice(phrase.language), "-r", str(phrase.words_per_minute)]
        text = f"[[volm {phrase.volume_percent / 100}]] {phrase.plain_text}"
        # In a file, since `communicate` never sends the rest of its input after a timeout.
        with tempfile.TemporaryFile() as words:
            words.write(text.encode(errors="replace"))
            words.seek(0)
            saying = subprocess.Popen(
                command, stdin=words, stderr=subprocess.PIPE, start_new_session=True
            )
        with saying:
            while is_wanted():
                try:
                    _, complaint = saying.communicate(timeout=_POLL_S)
                except subprocess.TimeoutExpired:
                    continue
                if saying.returncode:
                    cause = complaint.decode(errors="replace").strip()
                    raise Failure(
                        "the system's voice failed ({cause}); {advice}", cause=cause, advice=_REMEDY
                    )
                return
            saying.kill()

    def _voice(self, language: str) -> list[str]:
        if (locale.getlocale()[0] or "").startswith(language):
            return []
        return next((["-v", name] for name, spoken in self._voices if spoken == language), [])
