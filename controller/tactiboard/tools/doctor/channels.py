"""Tries a seat's braille display and earphones. Each raises Failure, with the remedy."""

import queue
import threading
from contextlib import closing

from tactiboard.model.errors import Failure
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import Preferences
from tactiboard.output.braille.brltty import Brltty, stalled
from tactiboard.output.braille.pages import TABLES, paginate
from tactiboard.output.speech.choice import earphones_voice
from tactiboard.output.speech.voice import Utterance
from tactiboard.output.wording import wording

PATIENCE_S = 10.0


def try_display(preferences: Preferences, seat: Seat) -> tuple[str, int]:
    """Shows the seat's number on it. Returns the name of its driver, and its width."""
    own = preferences.at(seat)
    table = TABLES[own.language or preferences.language][own.contracted]
    outcome: queue.SimpleQueue[tuple[str, int] | Failure] = queue.SimpleQueue()

    def attempt() -> None:
        try:
            with closing(Brltty(own.braille)) as brltty:
                brltty.show(paginate([str(seat)], table, brltty.width)[0])
                brltty.check()
            outcome.put((brltty.name, brltty.width))
        except Failure as failure:
            outcome.put(failure)

    threading.Thread(target=attempt, daemon=True).start()  # BrlAPI has no time limit.
    try:
        found = outcome.get(timeout=PATIENCE_S)
    except queue.Empty:
        raise Failure(stalled(own.braille)) from None
    if isinstance(found, Failure):
        raise found
    return found


def try_earphones(preferences: Preferences, seat: Seat, loudspeaker: str | None) -> None:
    """Has them say whose they are, since sound cards of one make are easily swapped."""
    own = preferences.in_earphones(seat)
    text = wording(own.language, own.game).sentence(Phrase("earphones.hello", seat=seat))
    hello = Utterance(text, own.language, own.words_per_minute, own.volume_percent)
    with closing(earphones_voice(own.at(seat).earphones, loudspeaker)) as voice:
        voice.speak(hello, lambda: True)
