"""A table's name, room and credentials at a broker."""

import os
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from tactiboard.model.addresses import Broker
from tactiboard.model.errors import BadInput
from tactiboard.model.textfiles import read_text

PASSWORD_FILE = "broker-password"
PASSWORD_VARIABLE = "TACTIBOARD_BROKER_PASSWORD"
CERTIFICATE_FILE = "broker-ca.pem"


@dataclass(frozen=True)
class Membership:
    """All that it takes to connect. The name is also the user's name at the broker."""

    broker: Broker
    room: str
    name: str
    password: str | None = field(default=None, repr=False)
    authority: Path | None = None  # Trusted in place of the system's certificates.

    @classmethod
    def with_keys_in(cls, home: Path, broker: Broker, room: str, name: str) -> "Membership":
        file, authority = home / PASSWORD_FILE, home / CERTIFICATE_FILE
        password = os.environ.get(PASSWORD_VARIABLE) or (file.exists() and read_text(file).strip())
        if password and not (broker.tls or _is_this_computer(broker.host)):
            raise BadInput(
                "{broker} would carry the password in the clear; use mqtts://", broker=broker
            )
        return cls(broker, room, name, password or None, authority if authority.exists() else None)


def _is_this_computer(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
