"""A page's event stream: whatever has changed since that page last heard."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence

from starlette.responses import StreamingResponse

from tactiboard.model.messages import Kind
from tactiboard.web.live import signals
from tactiboard.web.live.logs import LogLine
from tactiboard.web.live.parts import Parts, View, latest, logged
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.server.client import Client

_HEARTBEAT_S = 15


def events(client: Client, view: View) -> StreamingResponse:
    return StreamingResponse(_EventStream(client, view).run(), media_type="text/event-stream")


class _EventStream:
    """Remembers what one page has been sent, and sends it the rest."""

    def __init__(self, client: Client, view: View) -> None:
        console, query = client.console, client.request.query_params
        self._client = client
        self._console = console
        self._view = view
        self._layout = query.get("layout", client.layout)
        # Lines are numbered afresh in each run of the table.
        heard = query.get("after", "") if query.get("run", console.run) == console.run else ""
        self._after = int(heard) if heard.isdecimal() and len(heard) < 12 else 0
        self._parts: Parts = {}
        self._signals = console.signals  # Cues that have already begun are not sent.

    async def run(self) -> AsyncIterator[str]:
        console, client = self._console, self._client
        yield "retry: 1000\n\n"
        while True:
            change, closed = console.changes.next, console.closed
            if not client.has_valid_key or client.layout != self._layout:
                yield "event: reload\ndata:\n\n"
                return
            if update := self._update(console.now):
                yield f"data: {json.dumps(update, ensure_ascii=False)}\n\n"
            if closed:
                yield "event: closed\ndata:\n\n"
                return
            try:
                async with asyncio.timeout(_HEARTBEAT_S):
                    await change.wait()
            except TimeoutError:
                yield "event: alive\ndata:\n\n"

    def _update(self, now: Snapshot) -> dict[str, object] | None:
        parts = self._console.renderer.parts(now, self._view)
        changed = [html for name, html in parts.items() if self._parts.get(name) != html]
        self._parts = parts
        log = now.logs[self._view.seat]
        fresh = [line for line in log if line.serial > self._after]
        self._after = fresh[-1].serial if fresh else self._after
        lines, cues = self._lines(fresh), self._cues(now)
        if not (changed or lines or cues):
            return None
        news: dict[str, object] = {"parts": changed, "lines": lines, "signals": cues}
        if any(self._view.shows(line.message) for line in fresh):
            news["latest"] = latest(self._view, log)
        return {"run": self._console.run, "moves": len(now.moves), **news}

    def _lines(self, fresh: Sequence[LogLine]) -> list[dict[str, object]]:
        return [
            {
                "serial": line.serial,
                "html": logged(self._view.language, line),
                "announce": self._view.announces(line.message) and not _skipped(line, fresh),
            }
            for line in fresh
        ]

    def _cues(self, now: Snapshot) -> list[dict[str, object]]:
        seat, before = self._view.seat, self._signals
        self._signals = self._console.signals
        own, mask_hz = None if seat in now.absent else seat, self._console.observer.mask_hz
        return [
            signals.for_page(channel, signal, is_own=channel == own, mask_hz=mask_hz)
            for channel, signal in self._signals.items()
            if signals.is_new(signal, before.get(channel))
            and (not seat or channel in (seat, signals.BUZZER))
        ]


def _skipped(line: LogLine, batch: Sequence[LogLine]) -> bool:
    """Whether it is a menu item that was only passed on the way to another."""
    later = (other.message for other in batch if other.serial > line.serial)
    is_step = line.message.kind in (Kind.MENU, Kind.BACK)
    return is_step and any(each.subject == "dialogue" for each in later)
