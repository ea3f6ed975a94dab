"""A Mosquitto of one's own, on this computer only."""

import getpass
import socket
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tactiboard.model.addresses import Broker
from tactiboard.model.errors import Failure
from tactiboard.room.membership import Membership
from tactiboard.tools.broker.setup import program, set_up

_LOOPBACK = "127.0.0.1"
_START_S = 30


class LocalBroker:
    """A Mosquitto on loopback, set up like a real room's: with TLS, passwords and access list."""

    def __init__(
        self, folder: Path, room: str, tables: Sequence[str], followers: Sequence[str] = ()
    ) -> None:
        self.folder = folder
        with socket.create_server((_LOOPBACK, 0)) as free:
            self.address = Broker(_LOOPBACK, free.getsockname()[1], tls=True)
        set_up(folder, self.address, tables, room, followers, interface=_LOOPBACK)
        self.configuration = folder / "mosquitto" / "mosquitto.conf"
        with self.configuration.open("a") as file:
            # Started by root, it would become the user mosquitto, who cannot read this folder.
            file.write(f"user {getpass.getuser()}\n")
        self.log = folder / "mosquitto" / "log"
        self.process: subprocess.Popen[bytes] | None = None

    def home(self, name: str) -> Path:
        return self.folder / "keys" / name

    def member(self, room: str, name: str) -> Membership:
        return Membership.with_keys_in(self.home(name), self.address, room, name)

    def start(self) -> None:
        command = [program("mosquitto", "mosquitto"), "-c", str(self.configuration)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        end_s = time.monotonic() + _START_S
        while self.process.poll() is None and time.monotonic() < end_s:
            with suppress(OSError), socket.create_connection(self.address[:2]):
                return
            time.sleep(0.02)
        self.kill()
        raise Failure("Mosquitto did not start: {said}", said=self.log.read_text()[-300:])

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
