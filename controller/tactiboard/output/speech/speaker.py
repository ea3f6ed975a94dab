"""Speech that never keeps its caller waiting."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from math import inf

from tactiboard.model.errors import Failure
from tactiboard.model.messages import Message
from tactiboard.model.texts import text_of
from tactiboard.output.precedence import comes_again, cuts_in, is_outdated
from tactiboard.output.speech.voice import NoSound, Utterance, Voice

# Generous, since one event can give a phrase for every mission, or for every cell. It is `drop`
# that keeps the queue short in play.
MOST_WAITING = 100

# After a boot, a USB sound card may appear some seconds later than the table starts.
LATE_CARD_S = 10.0

_LOOK_AGAIN_S = 0.25
_FINISH_S = 4.0
_STOP_S = 0.5


class Speaker:
    """Speaks from a thread of its own, which is also the one that calls `on_failure`.

    Only the first failure is reported. Each later phrase is tried all the same, so a loudspeaker
    that is plugged in late starts to work. Within LATE_CARD_S of the first phrase, it misses none.
    """

    def __init__(self, on_failure: Callable[[str], None], voice: Voice) -> None:
        self.trouble: str | None = None  # Why nothing can be heard now.
        self._voice = voice
        self._on_failure = on_failure
        self._reported = False
        self._changed = threading.Condition()
        self._current: Utterance | None = None
        self._waiting: deque[Utterance] = deque(maxlen=MOST_WAITING)
        self._first_phrase_s = inf  # A slow computer may take long to get there.
        self._said_early: list[Utterance] = []  # Perhaps into an empty headphone socket.
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    def say(
        self,
        text: str,
        *,
        language: str,
        words_per_minute: int,
        volume_percent: int,
        urgent: bool,
        message: Message | None = None,
    ) -> None:
        """An urgent phrase cuts off the one being said, and others queue.

        News that must arrive begins again after the message that cut it off.
        """
        phrase = Utterance(text, language, words_per_minute, volume_percent, message)
        with self._changed:
            if self._closing:
                return
            self._first_phrase_s = min(self._first_phrase_s, time.monotonic())
            if urgent and message:
                urgent = cuts_in(message, (each.message for each in self._untold() if each.message))
            if urgent or self._current is None:
                cut = self._current
                if cut and cut.message and message and comes_again(cut.message, [message]):
                    # A copy, so that the voice takes it for a new phrase and starts again.
                    self._waiting.appendleft(replace(cut))
                self._current = phrase
                self._changed.notify()
            else:
                self._waiting.append(phrase)

    def drop(self, outdated_by: Sequence[Message]) -> None:
        """Forgets what is out of date, even in mid-sentence."""

        def holds(phrase: Utterance) -> bool:
            return not (phrase.message and is_outdated(phrase.message, outdated_by))

        with self._changed:
            kept = list(filter(holds, self._untold()))
            self._current = kept[0] if kept else None
            self._waiting = deque(kept[1:], MOST_WAITING)
            self._said_early = list(filter(holds, self._said_early))

    def hush(self) -> None:
        """Cuts off the phrase that is being said, and forgets the rest."""
        with self._changed:
            self._current = None
            self._waiting.clear()
            self._said_early.clear()

    def close(self, finish: bool = False, *, wait: bool = True, more_s: float = 0) -> None:
        """With `finish`, what remains has a few seconds to end. The scan loop must not `wait`."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        try:
            if finish:
                self._thread.join(_FINISH_S + more_s)
        finally:
            self._reported = True  # A player that is killed here has not failed.
            self.hush()
            self._voice.kill()
            self._thread.join(_STOP_S if wait else 0)

    def _untold(self) -> Iterator[Utterance]:
        return filter(None, (self._current, *self._waiting))

    def _run(self) -> None:
        with self._reporting():
            self._open_patiently()
        while phrase := self._next_phrase():
            is_early = self._is_early()
            with self._reporting():
                self._speak(phrase)
            with self._changed:
                if self._current is phrase:
                    self._said_early += [phrase] if is_early else []
                    self._current = self._waiting.popleft() if self._waiting else None
        self._voice.close()

    def _is_early(self) -> bool:
        return time.monotonic() < self._first_phrase_s + LATE_CARD_S

    def _open_patiently(self) -> None:
        while True:
            try:
                return self._voice.open()
            except NoSound:
                with self._changed:
                    self._changed.wait_for(lambda: self._closing or self._first_phrase_s < inf)
                    is_closing = self._changed.wait_for(lambda: self._closing, _LOOK_AGAIN_S)
                if is_closing or not self._is_early():
                    raise

    def _begin_again_on_a_late_card(self) -> None:
        has_moved = self._voice.has_moved()
        with self._changed:
            if has_moved and self._said_early:
                again = chain(self._said_early, self._untold())
                self._current, self._waiting = next(again), deque(again, MOST_WAITING)
            if has_moved or not self._is_early():
                self._said_early.clear()

    def _next_phrase(self) -> Utterance | None:
        """Lets the voice rest until there is something to say. None when it is time to stop."""
        while True:
            if self._said_early:
                with self._reporting():
                    self._begin_again_on_a_late_card()
            with self._changed:
                if not (self._current or self._closing):
                    self._changed.wait(self._voice.rest_s)
                if self._current or self._closing:
                    return self._current
            with self._reporting():
                self._voice.rest()
                self.trouble = None

    def _speak(self, phrase: Utterance) -> None:
        self._voice.speak(phrase, lambda: self._current is phrase)
        self.trouble = None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Failure, OSError) as failure:
            self.trouble = text_of(failure)
            if not self._reported:
                self._reported = True
                self._on_failure(self.trouble)
