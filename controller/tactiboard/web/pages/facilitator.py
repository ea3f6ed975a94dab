"""The facilitator's pages for the game in hand."""

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tactiboard.games import GAMES
from tactiboard.games.options import games_that_fit
from tactiboard.model.events import NewGame, Prefer
from tactiboard.model.preferences import LEVELS
from tactiboard.web.live import stream
from tactiboard.web.live.parts import View
from tactiboard.web.pages import actions, forms, switching
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client, as_facilitator
from tactiboard.web.server.keys import Withdrawal


async def table(request: Request) -> Response:
    client = as_facilitator(request)
    return client.live_page("table", View(client.language))


async def table_events(request: Request) -> Response:
    client = as_facilitator(request)
    return stream.events(client, View(client.language))


async def act(request: Request) -> Response:
    return await actions.act(as_facilitator(request))


async def new_game(request: Request) -> Response:
    client = as_facilitator(request)
    now, refusal = client.console.now, None
    form = forms.game_fields(now.preferences, now.names)
    if request.method == "POST":
        form = await client.form()
        try:
            return await _begin(client, form)
        except Refused as error:
            refusal = error
    fitting = games_that_fit(now.shape.largest_size)
    choices = {
        "games": forms.playable_games(now.shape).values(),
        "too_large": [game for game in GAMES.values() if game.name not in fitting],
        "levels": LEVELS,
        "longest_name": forms.LONGEST_NAME,
    }
    return client.form_page("new", form, refusal, **choices)


async def _begin(client: Client, form: QueryParams) -> Response:
    console = client.console
    async with console.acting(None):
        preferences, names = forms.new_game(form, console.now.preferences, console.now.shape)
        fen = forms.first_position(form, preferences, console.now)
        if question := switching.confirmation(client, form):
            return question
        await switching.switch_game(console, Prefer(preferences), NewGame(names, fen=fen))
    return client.redirect()


async def seats(request: Request) -> Response:
    client = as_facilitator(request)
    console = client.console
    if request.method != "POST":
        return client.live_page("seats", View(client.language, invitations_at=client.origin))
    seat = forms.seat(await client.form(), console.now.shape)
    if console.keys.holder(seat):
        console.observer.tell("seats.withdrawn", seat)
    console.keys.withdraw_seat(seat, Withdrawal.NEW_LINK)
    console.refresh()
    return client.redirect("seats")


async def seats_events(request: Request) -> Response:
    client = as_facilitator(request)
    return stream.events(client, View(client.language, invitations_at=client.origin))


ROUTES = [
    Route("/", table),
    Route("/events", table_events),
    Route("/act", act, methods=["POST"]),
    Route("/new", new_game, methods=["GET", "POST"]),
    Route("/seats", seats, methods=["GET", "POST"]),
    Route("/seats/events", seats_events),
]
