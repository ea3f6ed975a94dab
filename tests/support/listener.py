"""What reaches a voice, and how much of it is said, in a fixture's virtual time."""

import threading
from dataclasses import dataclass

from support.internals import running
from support.waiting import PATIENCE_S
from tactiboard.output.speech.voice import Utterance, Voice

_LETTERS_A_WORD = 5.5


@dataclass
class Heard:
    phrase: Utterance
    began_ms: float
    is_whole: bool = False


class Listener(Voice):
    """The speaker's thread runs only while the table's loop waits for it, so nothing races."""

    name, rest_s = "listener", 0

    def __init__(self):
        self.heard, self._now_ms = [], 0.0
        self._may_run, self._has_run = threading.Semaphore(0), threading.Semaphore(0)
        self._is_closed = self._is_speaking = False

    def sit_at(self, table):
        self._table = table
        running(table).pollers.append(self._let_run)

    def hear_out(self):
        """Lets the table finish. Returns the phrases that were said whole since the last call."""
        self._table.wait(0.1)
        while self._is_speaking:
            self._table.wait(0.5)
        heard, self.heard = self.heard, []
        return [each.phrase for each in heard if each.is_whole]

    def open(self):
        self._may_run.acquire()

    def speak(self, phrase, is_wanted):
        self.heard.append(heard := Heard(phrase, self._now_ms))
        length_ms = 60_000 * len(phrase.text) / _LETTERS_A_WORD / phrase.words_per_minute
        self._is_speaking = True
        while is_wanted() and not (heard.is_whole or self._is_closed):
            self.rest()
            heard.is_whole = self._now_ms >= heard.began_ms + length_ms
        self._is_speaking = False

    def rest(self):
        if not self._is_closed:
            self._has_run.release()
            self._may_run.acquire()

    def kill(self):
        self._is_closed = True
        self._may_run.release()

    def _let_run(self):
        if not self._is_closed:
            self._now_ms = self._table.now_ms
            self._may_run.release()
            assert self._has_run.acquire(timeout=PATIENCE_S)
