"""The ways in: the welcome page, a seat's invitation, and the wait for a press at the table."""

import re

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tactiboard.model.notation import Seat
from tactiboard.web.pages import forms
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client, token_of, unknown_token
from tactiboard.web.server.keys import TOKEN_PATTERN, new_token
from tactiboard.web.server.pairing import PairingRequest

_LONGEST_POLL_S = 15


async def welcome(request: Request) -> Response:
    client, refusal = Client(request), None
    form = await client.form()
    if request.method == "POST":
        try:
            seat = None if "facilitate" in form else forms.seat(form, client.console.now.shape)
            return client.remember(client.redirect(f"pair/{_ask_the_table(client, seat).ticket}"))
        except Refused as error:
            refusal = error
    return client.remember(client.form_page("welcome", form, refusal))


async def invitation(request: Request) -> Response:
    """Only a POST takes the seat, since cameras and messengers open links to preview them."""
    client = Client(request)
    console, keys = client.console, client.console.keys
    seat = keys.invited(token_of(request))
    if not seat or seat not in console.now.shape.seats:
        raise unknown_token(request)
    if key := keys.held_by(client.device).get(seat):
        return client.redirect(f"seat/{key}/")
    if keys.holder(seat):
        raise Refused("error.taken", 409, seat=seat)
    if request.method != "POST":
        # The cookie is set now, so that both taps of a double tap carry it.
        return client.remember(client.page("join", seat=seat))
    if console.is_simulated:
        console.give_seat(seat, client.device, key := new_token())
        console.observer.tell("seats.claimed", seat)
    else:
        key = _ask_the_table(client, seat).ticket
    return client.remember(client.redirect(f"seat/{key}/"))


def _ask_the_table(client: Client, seat: Seat | None) -> PairingRequest:
    console, peer = client.console, client.request.client
    if not console.now.ready or console.now.board_is_silent:
        raise Refused("error.not-ready", 409)
    asked = console.pairing.ask(seat, client.device, peer.host if peer else "")
    console.changes.notify()  # A request that this one replaces may have a page that waits.
    return asked


async def waiting(request: Request) -> Response:
    client, ticket = Client(request), token_of(request)
    keys = client.console.keys
    if ticket in keys.held_by(client.device).values():  # A key outlives a restart.
        return client.redirect(f"seat/{ticket}/")
    asked = _pairing_request(request)
    if asked.outcome != "admitted":
        asked.page, asked.page_is_closed = new_token(), False
        return client.page("pair", 403 if asked.outcome else 200, asked=asked)
    if asked.seat:
        return client.redirect(f"seat/{asked.ticket}/")
    if not keys.is_facilitators_device(asked.device):
        raise Refused("error.console-withdrawn", 410)
    return client.redirect(f"console/{keys.facilitator}/")


async def outcome(request: Request) -> Response:
    """Answers as soon as the table has, or after a while with null."""
    asked = _pairing_request(request)
    await Client(request).console.changes.until(lambda: asked.outcome, _LONGEST_POLL_S)
    return JSONResponse({"outcome": asked.outcome})


async def cancel(request: Request) -> Response:
    client = Client(request)
    client.console.pairing.cancel(_pairing_request(request))
    client.console.changes.notify()
    return client.redirect()


async def page_closed(request: Request) -> Response:
    """A page that is only reloaded is closed too, but a newer one has been served by then."""
    asked = _pairing_request(request)
    if request.query_params.get("page") == asked.page:
        asked.page_is_closed = True
    return Response(status_code=204)


def _pairing_request(request: Request) -> PairingRequest:
    console, ticket = Client(request).console, token_of(request)
    if asked := console.pairing.with_ticket(ticket):
        return asked
    if re.match(TOKEN_PATTERN, ticket) and not console.keys.withdrawal(ticket):
        raise Refused("error.request-forgotten", 403)
    raise unknown_token(request)


ROUTES = [
    Route("/", welcome, methods=["GET", "POST"]),
    Route("/join/{token}", invitation, methods=["GET", "POST"]),
    Route("/pair/{token}", waiting),
    Route("/pair/{token}/outcome", outcome),
    Route("/pair/{token}/cancel", cancel, methods=["POST"]),
    Route("/pair/{token}/closed", page_closed, methods=["POST"]),
]
