"""How requests wait: for a change at the table, or for their turn."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from tactiboard.web.pages.wording import Refused

_MOST_IN_LINE = 8
_REST_S = 0.02  # Between two requests, so that the scan thread gets the interpreter.


class Changes:
    """Wakes the requests that wait for the table to change.

    It queues nothing, so a page that falls behind costs no memory.
    """

    def __init__(self, before_waking: Callable[[], None]) -> None:
        self._before_waking = before_waking
        self._loop: asyncio.AbstractEventLoop | None = None
        self._pending = False
        self.next = asyncio.Event()  # Take it before you look at the table, and wait on it after.

    def attach(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._wake()

    def notify(self) -> None:
        """Any thread may call this."""
        if self._loop and not self._pending:
            self._pending = True
            with suppress(RuntimeError):  # The loop has ended.
                self._loop.call_soon_threadsafe(self._wake)

    async def until(self, condition: Callable[[], object], patience_s: float = 3) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience_s):
                while not condition():
                    await self.next.wait()
        return bool(condition())

    def _wake(self) -> None:
        self._pending = False
        self._before_waking()
        passed, self.next = self.next, asyncio.Event()
        passed.set()


class RequestQueue:
    """Lets requests through one at a time, so that no flood of them can keep the table busy."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._in_line = 0

    async def __aenter__(self) -> None:
        if self._in_line >= _MOST_IN_LINE:
            raise Refused("error.busy", 429)
        self._in_line += 1
        try:
            await self._lock.acquire()
        finally:
            self._in_line -= 1

    async def __aexit__(self, *error: object) -> None:
        asyncio.get_running_loop().call_later(_REST_S, self._lock.release)
