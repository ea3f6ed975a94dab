"""The Settings page: the table's preferences, each seat's, and the console's own link."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from msgspec import inspect
from msgspec.structs import replace
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tactiboard.model.errors import Failure
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.preferences import OF_THE_GAME, Preferences, SeatPreferences
from tactiboard.output.speech.cards import usb_cards
from tactiboard.runtime.saving import prefer
from tactiboard.web.pages import forms
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client, as_facilitator
from tactiboard.web.server.console import Console

# A program's POST must give these, except that leaving out `hints` turns hints off. Any other
# setting that it leaves out stays as it is.
_ALWAYS_POSTED = ("language", "words_per_minute", "volume_percent", "cue_speed_percent", "hints")
_DISK_PATIENCE_S = 8


class Setting(NamedTuple):
    """One field of the form. With neither `span` nor `choices` it is a check box."""

    name: str
    seat: Seat | None
    span: range | None = None
    choices: tuple[str, ...] = ()
    optional: bool = False  # Left empty, it follows the table.

    @property
    def field(self) -> str:
        return f"{self.name}-{self.seat}" if self.seat else self.name

    @property
    def label(self) -> Phrase:
        if not self.seat:
            return Phrase(f"field.{self.name}")
        return Phrase("field.of-seat", field=Phrase(f"field.seat.{self.name}"), seat=self.seat)

    def text(self, preferences: Preferences) -> str:
        value = getattr(preferences.at(self.seat) if self.seat else preferences, self.name)
        if isinstance(value, bool):
            return "on" if value else ""
        return "" if value is None else str(value)

    def applied(self, form: QueryParams, preferences: Preferences) -> Preferences:
        text = form.get(self.field, "").strip()
        value: object
        if self.optional and not text:
            value = None
        elif self.span:
            value = forms.number(form, self.field, self.span, self.label)
        elif not self.choices:
            value = self.field in form and text != "off"
        elif text in self.choices:
            value = text
        else:
            raise Refused("error.choice", field=self.label)
        if self.seat:
            return preferences.with_seat(self.seat, **{self.name: value})
        return replace(preferences, **{self.name: value})


def _settings(console: Console) -> Iterator[Setting]:
    """Read from the types of the preferences, so that the form allows just what they do."""
    for seat in (None, *console.now.shape.seats):
        struct = inspect.type_info(SeatPreferences if seat else Preferences)
        assert isinstance(struct, inspect.StructType)
        for field in struct.fields:
            if field.name in (*OF_THE_GAME, "seats"):
                continue
            kinds = field.type.types if isinstance(field.type, inspect.UnionType) else [field.type]
            setting = Setting(field.name, seat, optional=len(kinds) > 1)
            match next(kind for kind in kinds if not isinstance(kind, inspect.NoneType)):
                case inspect.IntType(ge=int(low), le=int(high)):
                    yield setting._replace(span=range(low, high + 1))
                case inspect.LiteralType(values=values):
                    yield setting._replace(choices=tuple(map(str, values)))
                case inspect.BoolType():
                    yield setting
                case inspect.StrType():
                    current = setting.text(console.now.preferences)
                    choices = dict.fromkeys(("", *_devices(field.name), current))
                    yield setting._replace(choices=tuple(choices))


def _devices(name: str) -> list[str]:
    """Never free text: a braille host elsewhere, or an ALSA pipe, would carry secrets away."""
    return ["auto"] if name == "braille" else list(usb_cards())


async def page(request: Request) -> Response:
    client = as_facilitator(request)
    console, refusal = client.console, None
    settings = list(_settings(console))
    current = {setting.field: setting.text(console.now.preferences) for setting in settings}
    form, shown = QueryParams(current), urlencode(current)
    if request.method == "POST":
        form = await client.form()
        shown = form.get("shown", shown)
        try:
            return await _save(client, settings, form)
        except Refused as error:
            refusal = error
    return client.form_page("settings", form, refusal, settings=settings, shown=shown)


async def _save(client: Client, settings: list[Setting], form: QueryParams) -> Response:
    console, shown = client.console, QueryParams(form.get("shown", ""))
    if "shown" in form:  # Only edited fields count: another page may have changed the others.
        edited = [s for s in settings if form.get(s.field, "") != shown.get(s.field, "")]
    else:
        edited = [s for s in settings if s.field in form or s.field in _ALWAYS_POSTED]
    async with console.acting(None):
        before = wished = console.now.preferences
        for setting in edited:
            wished = setting.applied(form, wished)
        try:
            async with asyncio.timeout(_DISK_PATIENCE_S):
                await asyncio.wrap_future(prefer(console.table, wished))
        except TimeoutError:
            raise Refused("error.no-answer", 503) from None
        except (Failure, OSError) as failure:
            raise Refused("error.not-saved", 507, why=failure) from None
        await console.changes.until(lambda: console.now.preferences == wished)
    own_language = client.chosen_language if wished.language == before.language else None
    return client.redirect("settings", saved=1, lang=own_language)


async def new_link(request: Request) -> Response:
    client = as_facilitator(request)
    console = client.console
    console.keys.withdraw_facilitator(keeping=client.device)
    console.refresh()
    moved = Client(request, console.facilitator_path)
    return client.remember(moved.redirect("settings", relinked=1))


ROUTES = [
    Route("/settings", page, methods=["GET", "POST"]),
    Route("/settings/link", new_link, methods=["POST"]),
]
