"""Where the console listens, and what it is called there. Nothing here sends a packet."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from tactiboard.model.errors import BadInput, Failure
from tactiboard.model.texts import Text

USUAL_PORT = 8470
_LOOPBACK = "127.0.0.1"
# Several tables on one network take the first name that is free.
TABLE_NAMES = ("tactiboard.local", *(f"tactiboard-{number}.local" for number in range(2, 21)))


def listen(host: str | None, port: int | None) -> socket.socket:
    host = (host or _LOOPBACK).strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        address = (host, USUAL_PORT if port is None else port)
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE and port is None:
            return listen(host, 0)
        if number == errno.EADDRINUSE:
            raise Failure("port {port} is taken; choose another with --port", port=port) from None
        if number == errno.EADDRNOTAVAIL or number <= 0:
            raise BadInput(
                "--host {host!r} is no address of this computer", host=host[:60]
            ) from None
        raise Failure(
            "the console cannot listen on {host}: {cause}",
            host=host,
            cause=Text(os.strerror(number)),
        ) from None


@dataclass(frozen=True)
class Address:
    """The address and port on which the console listens."""

    bound: str
    port: int
    named: str | None = None  # As `--host` gave it.

    @property
    def is_local(self) -> bool:
        """Whether only this computer can reach it."""
        return ip_address(self.bound).is_loopback

    def on_the_network(self) -> str | None:
        """The IPv4 address that a phone should use, if there is one now."""
        bound = ip_address(self.bound)
        if bound.is_unspecified:
            return _best_interface()
        return self.bound if bound.version == 4 else None

    def origin(self, arrived_at: str | None = None) -> str:
        """For links. An address that has brought a request from outside is known to work."""
        host = self.bound
        if ip_address(host).is_unspecified:
            proven = _parsed(arrived_at or _LOOPBACK)
            is_proven = proven and not proven.is_loopback
            host = str(proven) if is_proven else _best_interface() or _local_name()
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def answers_to(self, name: str, arrived_at: str) -> bool:
        """Guards against DNS rebinding: a stranger's page, under a name that points here."""
        if literal := _parsed(name):
            return literal.is_loopback or literal == _parsed(arrived_at)
        names = {"localhost", (self.named or "localhost").lower()}
        if not self.is_local:
            names |= {socket.gethostname().lower(), _local_name(), *TABLE_NAMES}
        return name in names


def is_loopback(text: str) -> bool:
    address = _parsed(text)
    return address is not None and address.is_loopback


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _local_name() -> str:
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def _best_interface() -> str | None:
    """Wi-Fi before a cable, and either before a bridge or a tunnel."""
    usable = [
        (not name.startswith("wl"), not name.startswith("e"), address)
        for name, address in interfaces().items()
        if not (ip_address(address).is_loopback or ip_address(address).is_link_local)
    ]
    return min(usable)[-1] if usable else None


def interfaces() -> dict[str, str]:
    """The first IPv4 address of each."""
    return {
        adapter.nice_name: address.ip
        for adapter in ifaddr.get_adapters()
        for address in reversed(adapter.ips)
        if isinstance(address.ip, str)
    }
