"""The room's page, its event stream, its forms and its report."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from datetime import date
from typing import Any
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from tactiboard.games import GAMES
from tactiboard.games.options import variant_sets
from tactiboard.model.preferences import LANGUAGES, Language
from tactiboard.room.payloads import Order
from tactiboard.web.pages import forms
from tactiboard.web.room.facilitator import Facilitator
from tactiboard.web.room.view import TableRow, report, room_words, row, seen_line, templates
from tactiboard.web.server.keys import same_token
from tactiboard.web.server.static import static_route

# Every row is redrawn this often, since waits grow and tables time out with no message.
_REFRESH_ALL_S = 2
# Changes that come within this of each other go to the page together.
_BATCH_S = 0.02
_OUTCOMES = ("started", "none-chosen", "no-broker", "busy", "offline")


class RoomSite:
    """Serves the room's page. Everything but the static files is under `/room/KEY/`."""

    def __init__(self, facilitator: Facilitator, key: str, language: Language) -> None:
        self._facilitator, self._key, self._usual_language = facilitator, key, language
        self._tables = facilitator.overview.tables
        self.app = Starlette(
            routes=[
                Route("/room/{key}/", self._page),
                Route("/room/{key}/events", self._events),
                Route("/room/{key}/start", self._start, methods=["POST"]),
                Route("/room/{key}/attend", self._attend, methods=["POST"]),
                Route("/room/{key}/report", self._report),
                static_route("tactiboard.web.room"),
            ]
        )

    def _admit(self, request: Request) -> Language:
        """Returns the language of the request, if its key is right."""
        asked = request.query_params.get("lang")
        language = next((each for each in LANGUAGES if each == asked), self._usual_language)
        if not same_token(self._key, request.path_params["key"]):
            raise HTTPException(404, room_words(language)("room.wrong-link"))
        return language

    async def _page(self, request: Request) -> Response:
        language, now_s, query = self._admit(request), time.monotonic(), request.query_params
        say = room_words(language)
        rows = [row(self._tables[name], language, now_s) for name in sorted(self._tables)]
        outcomes = [
            say(f"room.outcome.{outcome}", tables=", ".join(self._known(query.getlist(outcome))))
            for outcome in _OUTCOMES
            if outcome in query
        ]
        page = templates.get_template("room.html").render(
            say=say,
            room=self._facilitator.room,
            other_languages=[each for each in LANGUAGES if each != language],
            rows=list(filter(None, rows)),
            games={key: say.title(*game) for key, game in _games().items()},
            chosen=query.get("game"),
            ticked=query.getlist("table"),
            ends_game="ends-game" in query,
            seen=self._seen(language),
            days=self._facilitator.overview.days(),
            broker=self._broker_trouble(language),
            outcomes=outcomes,
        )
        return HTMLResponse(page)

    async def _events(self, request: Request) -> Response:
        return StreamingResponse(self._follow(self._admit(request)), media_type="text/event-stream")

    async def _follow(self, language: Language) -> AsyncIterator[str]:
        """Sends only the tables whose words have changed, so a move costs the same in any room."""
        parts: Any = templates.get_template("parts.html").module
        say, shown = room_words(language), dict[str, TableRow]()
        refresh_all_s, shown_seen = 0.0, None
        yield "retry: 1000\n\n"
        with self._facilitator.following() as backlog:
            while True:
                now_s, update = time.monotonic(), dict[str, object]()
                names, backlog.names = backlog.names, set()
                backlog.grown.clear()
                if now_s >= refresh_all_s:
                    names, refresh_all_s = set(self._tables), now_s + _REFRESH_ALL_S
                    update["broker"] = self._broker_trouble(language)
                    update["reports"] = parts.reports(say, self._facilitator.overview.days())
                if (seen := tuple(self._facilitator.seen.lately)) != shown_seen:
                    shown_seen, update["seen"] = seen, parts.seen_lately(say, self._seen(language))
                rows = filter(None, (row(self._tables[name], language, now_s) for name in names))
                fresh = {each.name: each for each in rows if shown.get(each.name) != each}
                shown |= fresh
                if fresh or update:
                    update["tables"] = [
                        {"name": name, "row": parts.row(say, each), "need": parts.need(say, each)}
                        for name, each in fresh.items()
                    ]
                    yield f"data: {json.dumps(update, ensure_ascii=False)}\n\n"
                await asyncio.sleep(_BATCH_S)
                with suppress(TimeoutError):
                    await asyncio.wait_for(backlog.grown.wait(), refresh_all_s - time.monotonic())

    async def _start(self, request: Request) -> Response:
        language, form, now_s = self._admit(request), await forms.posted(request), time.monotonic()
        if (key := form.get("game", "")) not in _games():
            raise HTTPException(400, room_words(language)("room.no-game"))
        game, variants = _games()[key]
        everywhere = "all" in form
        ends_game = "ends-game" in form and not everywhere
        outcomes = []
        for name in self._known(self._tables if everywhere else form.getlist("table")):
            table = self._tables[name]
            if not (table.status and table.is_online(now_s)):
                outcomes += [] if everywhere else [("offline", name)]
            else:
                is_busy = table.status.under_way and not ends_game
                outcomes.append(("busy" if is_busy else "started", name))
        if not self._facilitator.link.connected:
            outcomes = [("no-broker", "")]
        order = Order(do="start", game=game, variants=variants, ends_game=ends_game)
        started = [name for what, name in outcomes if what == "started"]
        self._facilitator.order(started, order)
        query = [("lang", language), ("game", key), *(outcomes or [("none-chosen", "")])]
        # What was refused stays ticked, for another try.
        query += [("table", n) for n in self._known(form.getlist("table")) if n not in started]
        query += [("ends-game", "")] if ends_game and not started else []
        return RedirectResponse(f"./?{urlencode(query)}#outcome", 303)

    async def _attend(self, request: Request) -> Response:
        language, form = self._admit(request), await forms.posted(request)
        for name in self._known(form.getlist("table")):
            self._facilitator.attend(name)
        return RedirectResponse(f"./?lang={language}", 303)

    async def _report(self, request: Request) -> Response:
        language = self._admit(request)
        try:
            day = date.fromisoformat(request.query_params.get("day", str(date.today())))
        except ValueError:
            raise HTTPException(400, room_words(language)("room.no-day")) from None
        name = f"tactiboard-{self._facilitator.room}-{day}.csv"
        headers = {"content-disposition": f'attachment; filename="{name}"'}
        return Response(report(self._facilitator.overview, day, language), 200, headers, "text/csv")

    def _known(self, names: Iterable[str]) -> list[str]:
        return sorted(self._tables.keys() & names)

    def _seen(self, language: Language) -> list[str]:
        return [seen_line(each, language) for each in self._facilitator.seen.lately]

    def _broker_trouble(self, language: Language) -> str:
        link = self._facilitator.link
        if link.is_pushed_off and not link.outage:
            return room_words(language)("room.broker.pushed-off")
        if link.connected or not link.outage:
            return ""
        return room_words(language)(f"room.broker.{link.outage.cause or 'lost'}")


def _games() -> dict[str, tuple[str, tuple[str, ...]]]:
    return {
        " ".join([name, *variants]): (name, variants)
        for name in GAMES
        for variants in variant_sets(GAMES[name])
    }
