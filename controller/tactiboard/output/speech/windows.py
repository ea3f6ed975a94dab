"""The voices of Windows, by its speech API."""

import importlib
import math
from collections.abc import Callable
from typing import Any

from tactiboard.model.errors import Failure
from tactiboard.model.texts import Text
from tactiboard.output.speech.voice import Utterance, Voice

_ASYNC, _PURGE, _NOT_XML = 1, 2, 16  # SAPI's flags for Speak.
_LANGUAGE_IDS = {"en": 0x09, "fr": 0x0C}  # The low ten bits of a Windows locale's number.
_USUAL_WORDS_PER_MINUTE = 170
_POLL_MS = 20


class WindowsVoice(Voice):
    """Speaks in the user's own voice if that has the language, or else in the first that has."""

    name = "SAPI"

    def __init__(self) -> None:
        self._sapi: Any = None
        self._voices: list[Any] = []

    def open(self) -> None:
        try:
            importlib.import_module("comtypes").CoInitialize()  # Each thread needs its own.
            sapi = importlib.import_module("comtypes.client").CreateObject("SAPI.SpVoice")
            self._voices, self._sapi = [sapi.Voice, *sapi.GetVoices()], sapi
        except ImportError as error:
            raise Failure("comtypes is not installed; run `pip install comtypes`") from error
        except Exception as error:  # COMError derives from nothing narrower.
            raise _failure(error) from error

    def speak(self, phrase: Utterance, is_wanted: Callable[[], bool]) -> None:
        if not self._sapi:
            self.open()
        sapi = self._sapi
        try:
            speakers = (voice for voice in self._voices if _speaks(voice, phrase.language))
            sapi.Voice = next(speakers, self._voices[0])
            # Ten steps make it three times as fast.
            sapi.Rate = round(10 * math.log(phrase.words_per_minute / _USUAL_WORDS_PER_MINUTE, 3))
            sapi.Volume = phrase.volume_percent
            sapi.Speak(phrase.plain_text, _ASYNC | _NOT_XML)
            while not sapi.WaitUntilDone(_POLL_MS):
                if not is_wanted():
                    sapi.Speak("", _ASYNC | _PURGE)
                    return
        except Exception as error:
            self._sapi = None
            raise _failure(error) from error


def _speaks(voice: Any, language: str) -> bool:
    first_locale = voice.GetAttribute("Language").split(";")[0]
    return int(first_locale or "0", 16) & 0x3FF == _LANGUAGE_IDS[language]


def _failure(error: Exception) -> Failure:
    remedy = Text("try a voice under Settings, Time & language, Speech")
    return Failure(
        "the system's voice does not work ({cause}); {advice}", cause=error, advice=remedy
    )
