"""Style sheets, scripts and the icon."""

import mimetypes

from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

# Windows' registry may call a script plain text, which no browser runs.
mimetypes.add_type("text/javascript", ".js")


def static_route(*packages: str) -> Mount:
    """Serves the folder `static` of the console's pages, and of any further packages."""
    folders = ("tactiboard.web.pages", *packages)
    return Mount("/static", StaticFiles(packages=[(each, "static") for each in folders]))
