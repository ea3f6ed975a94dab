"""The name and password of the Wi-Fi network that a table offers."""

from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Literal

import msgspec

from tactiboard.model.errors import BadInput
from tactiboard.model.events import OwnNetwork
from tactiboard.model.textfiles import read_text
from tactiboard.storage.own_files import write_json

FILE_NAME = "own-network.json"


class _File(msgspec.Struct):
    own_network: Literal[1]
    network: OwnNetwork


def own_network(home: Path) -> OwnNetwork:
    """Makes a new one if none can be read. Nothing is lost by that, since MENU says it."""
    path = home / FILE_NAME
    with suppress(BadInput, OSError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(read_text(path), type=_File).network
    network = OwnNetwork(_digits(4), _digits(12))
    with suppress(OSError):
        write_json(path, _File(1, network))
    return network


def _digits(count: int) -> str:
    """`secrets` draws from the same source, but would load OpenSSL into every table."""
    return str(SystemRandom().randrange(10**count)).zfill(count)
