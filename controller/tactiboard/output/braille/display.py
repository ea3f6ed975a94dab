"""A braille display that never keeps the table waiting."""

import select
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress

from tactiboard.model.errors import Failure
from tactiboard.model.events import Key
from tactiboard.model.notation import Seat
from tactiboard.model.texts import text_of
from tactiboard.output.braille.brltty import Brltty, stalled
from tactiboard.output.braille.history import MOST_ENTRIES
from tactiboard.output.braille.pager import Pager, Update
from tactiboard.output.braille.sheet import Sheet

STALL_S = 5.0
_CHECK_S = 0.25  # Between two looks at whether the display is there.
_FINISH_S = 0.5


class Display:
    """Talks to BRLTTY from a thread of its own, which is also the one that calls `on_key`.

    It keeps the messages while the display is away, and connects again when it is back.
    """

    def __init__(self, seat: Seat, host: str, first: Update, on_key: Callable[[Key], None]) -> None:
        self.connected = False
        self._seat, self._host, self._on_key = seat, host, on_key
        self._updates = deque[Update](maxlen=MOST_ENTRIES)  # Only those with messages.
        self._latest = first
        self._failure: str | None = None
        self._alive_s = time.monotonic()
        self._closing = False
        # A byte through this pair wakes the thread from its `select`.
        self._wake_receiver, self._wake_sender = socket.socketpair()
        self._wake_sender.setblocking(False)
        self._thread = threading.Thread(
            target=self._run, args=(first,), name="braille", daemon=True
        )
        self._thread.start()

    @property
    def trouble(self) -> str | None:
        """Why the player can read nothing now."""
        if time.monotonic() - self._alive_s > STALL_S:
            return self._failure or stalled(self._host)
        return self._failure

    def take(self, update: Update) -> None:
        self._latest = update._replace(messages=())
        if update.messages:
            self._updates.append(update)
        self._wake()

    def close(self, *, wait: bool = False) -> None:
        """With `wait`, the last message has a moment to reach the display."""
        self._closing = True
        self._wake()
        self._wake_sender.close()
        if wait:
            self._thread.join(_FINISH_S)

    def _wake(self) -> None:
        with suppress(OSError):  # Full, so the thread will wake anyway.
            self._wake_sender.send(b"!")

    def _run(self, first: Update) -> None:
        pager = Pager(self._seat, first)
        with self._wake_receiver:
            while True:
                try:
                    with closing(Brltty(self._host)) as brltty:
                        self._serve(brltty, pager)
                except Failure as failure:
                    self.connected, self._failure = False, text_of(failure)
                    self._wait()
                if self._closing:
                    return

    def _serve(self, brltty: Brltty, pager: Pager) -> None:
        pager.sheet = Sheet(brltty.width, brltty.height)
        shown, checked_s = None, time.monotonic()
        while True:
            is_last, now_s = self._closing, time.monotonic()
            while self._updates:
                pager.take(self._updates.popleft(), 1000 * now_s)
            pager.take(self._latest, 1000 * now_s)
            if now_s - checked_s >= _CHECK_S:
                checked_s = now_s
                brltty.check()
            for key in brltty.pressed():
                # A key that has waited out a stall was meant for a moment that has passed.
                is_fresh = time.monotonic() - self._alive_s <= STALL_S and not self._closing
                if is_fresh and (button := pager.press(key, 1000 * now_s)):
                    self._on_key(button)
            pager.let_time_pass(1000 * now_s)
            if (lines := pager.lines) != shown:
                brltty.show(*(shown := lines))
            self._alive_s = time.monotonic()
            self.connected, self._failure = True, None
            if is_last:
                return
            self._wait(brltty)

    def _wait(self, *brltty: Brltty) -> None:
        self._alive_s = time.monotonic()
        watched: list[socket.socket | Brltty] = [self._wake_receiver, *brltty]
        if self._wake_receiver in select.select(watched, [], [], _CHECK_S)[0]:
            self._wake_receiver.recv(4096)
