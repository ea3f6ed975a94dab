"""Style sheets, scripts and the icon, served from memory."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_OF_THE_CONSOLE = Path(__file__).parents[1] / "pages" / "static"
# Not left to `mimetypes`, as in Starlette's StaticFiles: on some systems it calls a script plain
# text, which no browser runs.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def static_route(*further: Path) -> Route:
    """Serves the console's files, and those in any further folders."""
    files = {
        path.name: (path.read_bytes(), _TYPES[path.suffix])
        for folder in (_OF_THE_CONSOLE, *further)
        for path in folder.iterdir()
        if path.suffix in _TYPES
    }

    async def static(request: Request) -> Response:
        if request.path_params["name"] not in files:
            raise HTTPException(404)
        content, media_type = files[request.path_params["name"]]
        return Response(content, media_type=media_type)

    return Route("/static/{name}", static)
