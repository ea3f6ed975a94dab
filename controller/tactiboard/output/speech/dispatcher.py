"""speech-dispatcher: the voices and the sound server of a Linux desktop."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any

from tactiboard.model.errors import Failure
from tactiboard.output.speech.respelling import respelt
from tactiboard.output.speech.voice import Utterance, Voice
from tactiboard.output.system_modules import system_module

NAME = "speech-dispatcher"

# The words a minute that its espeak-ng module makes of the rates -100, 0 and 100.
_SLOWEST, _USUAL, _FASTEST = 80, 170, 449
_POLL_S = 0.02
_POLLS_BETWEEN_CHECKS = 25


class DispatcherVoice(Voice):
    """Speaks through speech-dispatcher. Cutting off its phrase leaves a screen reader talking."""

    name = NAME

    def __init__(self) -> None:
        self._client: Any = None
        self._ended: SimpleQueue[int] = SimpleQueue()  # The numbers of phrases.

    def open(self) -> None:
        speechd = system_module("speechd")

        def note_end(number: int, _client: int, event: str, **_: object) -> None:
            if event in (speechd.CallbackType.END, speechd.CallbackType.CANCEL):
                self._ended.put(number)

        try:
            self._client = speechd.SSIPClient("tactiboard")
            # The public callback of `speak` is set too late for a phrase that ends at once.
            self._client._conn.set_callback(note_end)
            self._client.set_priority(speechd.Priority.MESSAGE)
        except (speechd.SSIPError, speechd.SSIPResponseError, speechd.SpawnError) as error:
            raise self._failure(error) from error

    def speak(self, phrase: Utterance, is_wanted: Callable[[], bool]) -> None:
        if not self._client:
            self.open()
        speechd, client = system_module("speechd"), self._client
        try:
            client.set_language(phrase.language)
            client.set_rate(_rate(phrase.words_per_minute))
            client.set_volume(2 * phrase.volume_percent - 100)
            _, _, (number, *_) = client.speak(f" {respelt(phrase)}")
            for polls in count(1):
                with suppress(Empty):
                    if self._ended.get(timeout=_POLL_S) == int(number):
                        return
                if not is_wanted():
                    client.cancel()
                    return
                if polls % _POLLS_BETWEEN_CHECKS == 0:
                    client.get_rate()  # A server that has died would never report the end.
        except (speechd.SSIPError, speechd.SSIPResponseError) as error:
            raise self._failure(error) from error

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(OSError):
                client.close()

    def _failure(self, error: Exception) -> Failure:
        self.close()
        cause = str(error).splitlines()[0] if str(error) else type(error).__name__
        return Failure(
            "{name} does not work ({cause}); check that `spd-say hello` can be heard",
            name=NAME,
            cause=cause,
        )


def _rate(words_per_minute: int) -> int:
    span = _FASTEST - _USUAL if words_per_minute > _USUAL else _USUAL - _SLOWEST
    return min(round(100 * (words_per_minute - _USUAL) / span), 100)
