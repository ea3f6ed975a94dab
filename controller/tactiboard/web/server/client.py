"""One request: who makes it, in which language, and how it is answered."""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from tactiboard.model.notation import Seat
from tactiboard.model.preferences import LANGUAGES, Language
from tactiboard.web.live.parts import View, latest, logged
from tactiboard.web.pages import forms
from tactiboard.web.pages.templating import FILES_VERSION, render
from tactiboard.web.pages.wording import Refused, Words, words
from tactiboard.web.server.address import is_loopback
from tactiboard.web.server.console import Console
from tactiboard.web.server.keys import TOKEN_PATTERN, new_token

_COOKIE = "tactiboard-device"
_COOKIE_LIFE_S = 365 * 86_400


@dataclass(frozen=True)
class Client:
    """Whoever has sent a request: a seat, the facilitator, or somebody with no key."""

    request: Request
    base: str = "/"
    seat: Seat | None = None

    @property
    def console(self) -> Console:
        console: Console = self.request.app.state.console
        return console

    @property
    def has_valid_key(self) -> bool:
        """A key can be withdrawn while its page is open."""
        keys, token = self.console.keys, token_of(self.request)
        return keys.seated(token) == self.seat if self.seat else keys.is_facilitator(token)

    @property
    def is_on_this_computer(self) -> bool:
        peer = self.request.client
        return peer is not None and is_loopback(peer.host)

    @cached_property
    def device(self) -> str:
        """The browser's cookie, by which it finds its pages again. `remember` sets the cookie."""
        cookie = self.request.cookies.get(_COOKIE, "")
        return cookie if re.match(TOKEN_PATTERN, cookie) else new_token()

    def remember(self, response: Response) -> Response:
        response.set_cookie(_COOKIE, self.device, _COOKIE_LIFE_S, httponly=True)
        return response

    @property
    def chosen_language(self) -> Language | None:
        asked = self.request.query_params.get("lang")
        return next((language for language in LANGUAGES if language == asked), None)

    @property
    def usual_language(self) -> Language:
        preferences = self.console.now.preferences
        return (preferences.at(self.seat).language if self.seat else None) or preferences.language

    @property
    def language(self) -> Language:
        return self.chosen_language or self.usual_language

    @property
    def words(self) -> Words:
        return words(self.language, self.console.now.position.setup.game.name)

    @property
    def origin(self) -> str:
        """The scheme, host and port for links that another device is to follow."""
        return self.console.address.origin(self.request.scope["server"][0])

    @property
    def layout(self) -> str:
        """A summary of the page's fixed parts. When it changes, an open page loads itself again."""
        console, shape = self.console, self.console.now.shape
        return f"{self.language}-{shape.kind}-{shape.size}-{bool(console.hand)}-{FILES_VERSION}"

    def href(self, path: str = "", **query: object) -> str:
        fields = {"lang": self.chosen_language, **query}
        given = urlencode({name: value for name, value in fields.items() if value is not None})
        return f"{self.base}{path}?{given}" if given else self.base + path

    def in_language(self, language: Language) -> str:
        """This page again. In the usual language, it goes back to following the settings."""
        query = {name: value for name, value in self.request.query_params.items() if name != "lang"}
        own = {} if language == self.usual_language else {"lang": language}
        return "?" + urlencode(query | own)

    async def form(self) -> QueryParams:
        return await forms.posted(self.request)

    def page(self, name: str, status: int = 200, **values: object) -> HTMLResponse:
        shared = {"client": self, "w": self.words, "now": self.console.now, "languages": LANGUAGES}
        return HTMLResponse(render(name, page=name, **(shared | values)), status)

    def form_page(
        self, name: str, form: QueryParams, refusal: Refused | None, **values: object
    ) -> HTMLResponse:
        """A form that is refused comes back as it was filled in."""
        status, problem = (refusal.status, refusal.phrase) if refusal else (200, None)
        return self.page(name, status, form=form, problem=problem, **values)

    def live_page(self, name: str, view: View) -> HTMLResponse:
        now = self.console.now
        lines = now.logs[self.seat]
        return self.page(
            name,
            parts=self.console.renderer.parts(now, view),
            log=[logged(view.language, line) for line in reversed(lines)],
            latest=latest(view, lines),
            after=lines[-1].serial if lines else 0,
        )

    def redirect(self, path: str = "", **query: object) -> RedirectResponse:
        return RedirectResponse(self.href(path, **query), 303)


def token_of(request: Request) -> str:
    return str(request.path_params["token"])


def unknown_token(request: Request) -> Refused:
    if why := Client(request).console.keys.withdrawal(token_of(request)):
        return Refused(f"error.{why}", 410)
    return Refused("error.unknown-link", 403)


def as_facilitator(request: Request) -> Client:
    console = Client(request).console
    if not console.keys.is_facilitator(token_of(request)):
        raise unknown_token(request)
    request.state.client = client = Client(request, console.facilitator_path)
    return client


def as_seat(request: Request) -> Client:
    console = Client(request).console
    seat = console.keys.seated(token_of(request))
    if seat not in console.now.shape.seats:
        raise unknown_token(request)
    request.state.client = client = Client(request, f"/seat/{token_of(request)}/", seat)
    return client
