"""The console's routes and its error pages."""

from functools import lru_cache

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from tactiboard.games import game_named
from tactiboard.games.artwork import VIEW_BOX, face_svg, piece_svg
from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Face
from tactiboard.web.pages import facilitator, history, joining, network, seat, settings
from tactiboard.web.pages.wording import Refused
from tactiboard.web.server.client import Client
from tactiboard.web.server.console import Console
from tactiboard.web.server.guard import Guard
from tactiboard.web.server.static import static_route


def application(console: Console) -> ASGIApp:
    app = Starlette(
        routes=[
            Mount(
                "/console/{token}",
                routes=[*facilitator.ROUTES, *settings.ROUTES, *network.ROUTES, *history.ROUTES],
            ),
            *joining.ROUTES,
            *seat.ROUTES,
            static_route(),
            Route("/tiles/{game}/{face:path}.svg", _tile),
        ],
        exception_handlers=dict.fromkeys((Refused, HTTPException, Exception), _explain),
    )
    app.state.console = console
    return Guard(app, console.address, console.observer.warn, console.wifi)


async def _tile(request: Request) -> Response:
    try:
        game = game_named(request.path_params["game"])
        game.require_face(face := Face.parse(request.path_params["face"]))
    except BadInput:
        raise HTTPException(404) from None
    headers = {"cache-control": "max-age=86400"}
    return Response(_picture(game.name, face), 200, headers, "image/svg+xml")


@lru_cache(maxsize=512)
def _picture(game: str, face: Face) -> str:
    drawing = (piece_svg if face.is_piece else face_svg)(game, face)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{VIEW_BOX}">{drawing}</svg>'


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refused("error.no-page", error.status_code)
    elif not isinstance(error, Refused):
        error = Refused("warning.console", 500)
    client: Client = getattr(request.state, "client", None) or Client(request)
    return client.page("problem", error.status, problem=error.phrase)
