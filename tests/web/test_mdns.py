"""Announcing the table. It runs in a network namespace of its own, so no packet leaves it."""

import asyncio
import os
import subprocess
import sys

import pytest
from zeroconf import AddressResolverIPv4
from zeroconf.asyncio import AsyncZeroconf

from support.programs import require
from support.wifi import Kept
from tactiboard.web.server import mdns
from tactiboard.web.server.address import Address


def test_tables_take_free_names_once_the_network_is_up():
    isolated = [require("unshare"), "--net", *([] if os.geteuid() == 0 else ["--map-root-user"])]
    if subprocess.run([*isolated, "true"]).returncode:
        pytest.skip("this system allows no network namespace")
    paths = os.pathsep.join(sys.path)
    done = subprocess.run(
        [*isolated, sys.executable, "-m", "web.test_mdns", require("ip")],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_the_tables_names_are_answered_to_on_a_network_only():
    for name in ("tactiboard.local", "tactiboard-2.local"):
        assert Address("0.0.0.0", 80).answers_to(name, "192.0.2.1")
        assert not Address("127.0.0.1", 80).answers_to(name, "127.0.0.1")


def test_menu_is_given_the_password_only_while_the_table_offers_its_network(air, monkeypatch):
    async def reports():
        told = asyncio.Queue()
        task = asyncio.create_task(mdns.announce(Address("0.0.0.0", 80), told.put_nowait, keeper))
        async with asyncio.timeout(60):
            first = await told.get()
            keeper.wish("Library")
            second = await told.get()
        task.cancel()
        return first.own_network, second.own_network

    air.add("Library", security="")
    keeper = Kept().settle()
    monkeypatch.setattr(Address, "on_the_network", lambda _: None)  # So that no packet is sent.
    monkeypatch.setattr(mdns, "LOOK_EVERY_S", 0.01)
    assert asyncio.run(reports()) == (keeper.own, None)


async def in_the_namespace(program):
    def ip(line):
        subprocess.run([program, *line.split()], check=True)

    def switch_on(host):
        reports = []
        tasks.append(asyncio.create_task(mdns.announce(Address(host, 80), reports.append)))
        return reports

    async def until(condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.05)

    async def resolve(name, at):
        async with AsyncZeroconf(interfaces=[at]) as phone:
            found = AddressResolverIPv4(f"{name}.")
            await found.async_request(phone.zeroconf, 10_000)
            return found.parsed_addresses()

    tasks, mdns.LOOK_EVERY_S = [], 0.2
    ip("link set lo up")
    first = switch_on("0.0.0.0")
    await until(lambda: first)
    assert first[-1].numbers == ""

    for line in ("link add wlan0 type veth peer name far", "addr add 192.0.2.5/24 dev wlan0"):
        ip(line)
    for line in ("addr add 192.0.2.6/24 dev wlan0", "link set wlan0 up", "link set far up"):
        ip(line)
    second = switch_on("192.0.2.6")  # Together with the first, as after a power cut.
    names = ["tactiboard.local", "tactiboard-2.local"]
    await until(lambda: second and {first[-1].name, second[-1].name} == set(names))
    for table in (first[-1], second[-1]):
        assert table.numbers in await resolve(table.name, "192.0.2.5")

    tasks.pop().cancel()
    ip("addr flush dev wlan0")
    ip("addr add 192.0.2.9/24 dev wlan0")
    await until(lambda: (first[-1].name, first[-1].numbers) == (names[0], "192.0.2.9"))
    assert await resolve(names[0], "192.0.2.9") == ["192.0.2.9"]


if __name__ == "__main__":
    asyncio.run(in_the_namespace(sys.argv[1]))
