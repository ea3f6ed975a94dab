"""The Wi-Fi page: where the table is now, and joining the venue's network."""

import asyncio
import re

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tactiboard.runtime.wifi.keeper import TRIAL_MS, Keeper
from tactiboard.runtime.wifi.nmcli import Network, Security
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client, as_facilitator

_MOST_LISTED = 20
_LONGEST_NAME_BYTES = 32
_WPA2_PASSWORD = re.compile(rb".{8,63}|[0-9a-fA-F]{64}")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")


def _keeper(client: Client) -> Keeper:
    if not client.console.wifi:
        raise HTTPException(404)
    return client.console.wifi


async def page(request: Request) -> Response:
    client = as_facilitator(request)
    wifi, refusal = _keeper(client), None
    if request.method == "POST":
        form = await client.form()
        try:
            wifi.join(*_wish(form, wifi))
            return client.redirect("network")
        except Refused as error:
            refusal = error
    else:
        await asyncio.to_thread(wifi.look_around, asked="look" in request.query_params)
        # A typed name is not put back, since it would overrule a new choice from the list.
        form = QueryParams(network=wifi.attempt.network.ssid.hex() if wifi.attempt else "")
    networks = [each for each in wifi.in_sight if each.security is not Security.OTHER]
    return client.form_page(
        "network",
        form,
        refusal,
        wifi=wifi,
        attempt=wifi.attempt,
        networks=networks[:_MOST_LISTED],
        in_use=next((each for each in wifi.in_sight if each.in_use), None),
        minutes=TRIAL_MS // 60_000,
    )


def _wish(form: QueryParams, wifi: Keeper) -> tuple[Network, str]:
    """A name and a password are taken as they were typed, since a space may be part of either."""
    if wifi.is_joining:
        raise Refused("network.error.busy", 409)
    if not wifi.radio:
        raise Refused("network.no-radio", 409)
    name, password = form.get("name", ""), form.get("password", "")
    if _CONTROL_CHARACTER.search(name + password):
        raise Refused("network.error.control")
    if len(name.encode()) > _LONGEST_NAME_BYTES:
        raise Refused("network.error.long-name")
    chosen = name.encode().hex() or form.get("network")
    network = next((each for each in wifi.in_sight if each.ssid.hex() == chosen), None)
    if not network and name:
        network = Network(name.encode(), Security.WPA2 if password else Security.OPEN)
    if not network:
        raise Refused("network.error.no-name")
    if network.security is Security.OTHER:
        raise Refused("network.outcome.unsupported", name=network.name)
    if network.security.needs_password and not password:
        raise Refused("network.error.no-password")
    if network.security is Security.WPA2 and not _WPA2_PASSWORD.fullmatch(password.encode()):
        raise Refused("network.error.password-length")
    return network, password


async def progress(request: Request) -> Response:
    return JSONResponse({"joining": _keeper(as_facilitator(request)).is_joining})


ROUTES = [
    Route("/network", page, methods=["GET", "POST"]),
    Route("/network/progress", progress),
]
