"""Where a broker is, and what rooms and tables may be called."""

from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from tactiboard.model.distant import Name
from tactiboard.model.errors import BadInput

_USUAL_PORTS = {"mqtt": 1883, "mqtts": 8883}


class Broker(NamedTuple):
    """The address of an MQTT broker."""

    host: str
    port: int
    tls: bool

    @classmethod
    def parse(cls, url: str) -> "Broker":
        """No message repeats the address, in case there is a password in it."""
        if "@" in url:
            raise BadInput(
                "a broker's address must hold no name or password, since others could read it;"
                " the password goes into the file broker-password in the home"
            )
        try:
            parts = urlsplit(url.strip())
            host, port = parts.hostname or "", parts.port
            is_plain = parts.path in ("", "/") and not (parts.query or parts.fragment)
            if parts.scheme in _USUAL_PORTS and host.encode("idna") and is_plain and port != 0:
                return cls(host, port or _USUAL_PORTS[parts.scheme], parts.scheme == "mqtts")
        except ValueError:
            pass
        raise BadInput("a broker's address has the form mqtts://host:port or mqtt://host:port")

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.tls else 'mqtt'}://{host}:{self.port}"


def parse_name(text: str) -> str:
    """Of a room or a table. It becomes part of a topic, and is spoken."""
    try:
        name: str = msgspec.convert(text.strip().lower(), Name)
    except msgspec.ValidationError:
        raise BadInput(
            "{name!r} cannot name a room or a table: use up to 32 of the letters a to z, digits, - "
            "and _, beginning with a letter or a digit",
            name=text[:40],
        ) from None
    return name


def parse_remote(text: str) -> tuple[int, str]:
    seat, equals, table = (part.strip() for part in text.partition("="))
    if not equals or seat not in ("1", "2"):
        raise BadInput("--remote takes seat 1 or 2 and a table, as in --remote 2=paris")
    return int(seat), parse_name(table)
