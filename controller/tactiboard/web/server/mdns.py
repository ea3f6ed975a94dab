"""Announces the table as `tactiboard.local`, and tells the table which address to say aloud."""

import asyncio
from collections.abc import Callable
from ipaddress import IPv4Address
from math import inf

from msgspec.structs import replace
from zeroconf import (  # type: ignore[attr-defined]
    AddressResolverIPv4,
    DNSAddress,
    DNSQuestionType,
    Error,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf.asyncio import AsyncZeroconf

from tactiboard.model.events import ConsoleAddress
from tactiboard.runtime.wifi.keeper import Keeper
from tactiboard.web.server.address import TABLE_NAMES, Address

LOOK_EVERY_S = 3.0
_ANSWER_MS = 2500  # How long another table gets to say that a name is its own.
_RETRY_S = 30
_SERVICE = "_http._tcp.local."


async def announce(
    address: Address, report: Callable[[ConsoleAddress], None], wifi: Keeper | None = None
) -> None:
    """Runs until it is cancelled. The network may come up late, change, or go away."""

    def where() -> ConsoleAddress:
        numbers, own = address.on_the_network() or "", wifi.offered if wifi else None
        return ConsoleAddress(numbers=numbers, port=address.port, own_network=own)

    while True:
        report(here := where())
        retry_s = inf
        if here.numbers:
            try:
                await _hold_a_name(here, where, report)
                continue
            except (OSError, Error):  # The numbers work without a name.
                retry_s = _RETRY_S
        while where() == here and retry_s > 0:
            await asyncio.sleep(LOOK_EVERY_S)
            retry_s -= LOOK_EVERY_S


class _Owners(RecordUpdateListener):
    """Every address that has been heard for each name. The library's cache keeps only the last."""

    def __init__(self) -> None:
        self.of: dict[str, set[IPv4Address]] = {name: set() for name in TABLE_NAMES}

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        for record in (update.new for update in records):
            if isinstance(record, DNSAddress) and len(record.address) == 4:
                owners = self.of.get(record.key.removesuffix("."), set())
                (owners.add if record.ttl else owners.discard)(IPv4Address(record.address))


async def _hold_a_name(
    here: ConsoleAddress,
    where: Callable[[], ConsoleAddress],
    report: Callable[[ConsoleAddress], None],
) -> None:
    """Returns when the address changes, or when the name must go to another table."""
    numbers, port = here.numbers, here.port
    own, owners = IPv4Address(numbers), _Owners()
    async with AsyncZeroconf(interfaces=[numbers]) as responder:
        responder.zeroconf.async_add_listener(owners, None)
        for name in TABLE_NAMES:
            question = AddressResolverIPv4(f"{name}.")
            await question.async_request(responder.zeroconf, _ANSWER_MS, DNSQuestionType.QM)
            if owners.of[name] <= {own}:
                break
        else:
            raise Error("every name is taken")
        # The address makes the service's name unique, so that only the host name can clash.
        label = f"tactiboard {numbers.replace('.', '-')} {port}.{_SERVICE}"
        service = ServiceInfo(_SERVICE, label, port, server=f"{name}.", parsed_addresses=[numbers])
        await responder.async_register_service(service, cooperating_responders=True)
        report(replace(here, name=name))
        # Tables that are switched on together choose the same name. The lowest address keeps it.
        while where() == here and own == min({own, *owners.of[name]}):
            await asyncio.sleep(LOOK_EVERY_S)
