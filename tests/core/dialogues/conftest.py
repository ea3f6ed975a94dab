from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from support.internals import running
from tactiboard.output.speech import speaker as speech
from tactiboard.output.speech.speaker import Speaker
from tactiboard.runtime.speaking import speaking


@pytest.fixture
def loudspeaker(monkeypatch):
    """Gives a table a voice. The list that comes back gets each text that is sent to be spoken."""
    with ExitStack() as voices:

        def connect(table):
            heard = []
            speaker = Mock(Speaker, trouble=None, say=lambda text, **voice: heard.append(text))
            monkeypatch.setattr(speech, "Speaker", lambda on_failure, voice: speaker)
            voices.enter_context(speaking(running(table)))
            return heard

        yield connect
