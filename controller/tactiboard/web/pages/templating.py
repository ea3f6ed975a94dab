"""The templates, and the pictures that they use."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

import jinja2
import segno
from markupsafe import Markup

from tactiboard.model.signals import Sign

# A page that was loaded before an upgrade must load itself again.
_FILES = (
    path for path in Path(__file__).parent.rglob("*") if path.suffix in (".html", ".js", ".css")
)
FILES_VERSION = crc32(b"".join(path.read_bytes() for path in sorted(_FILES)))


def templates_of(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


@lru_cache(maxsize=32)
def _qr_code(url: str) -> str:
    # Trying all eight masks would keep the interpreter from the sensors eight times as long.
    return segno.make_qr(url, error="m", mask=2).svg_data_uri(light="#fff", omitsize=True)


environment = templates_of(__package__)
environment.globals["signs"] = Sign
environment.filters["qr_code"] = _qr_code


@cache
def macros(name: str) -> Any:
    return environment.get_template(f"parts/{name}.html").module


def render(name: str, **values: object) -> Markup:
    return Markup(environment.get_template(f"{name}.html").render(values))
