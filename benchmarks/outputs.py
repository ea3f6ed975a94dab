"""The far ends of a table's outputs, as programs on this computer."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import ROOT
from support.fake_programs import fake_program
from tactiboard.tools.broker.local import LocalBroker

TABLE = ROOM = "bench"


def sound_card(folder: Path) -> str:
    """Returns a PATH on which `aplay` is a stand-in."""
    card = ROOT / "benchmarks" / "sound_card.py"
    fake_program(
        folder, "aplay", f'HEARD="{folder}/heard" exec "{sys.executable}" -S "{card}" "$@"'
    )
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def has_spoken(folder: Path) -> bool:
    heard = folder / "heard"
    return heard.exists() and bool(heard.read_text())


@contextmanager
def broker_for(home: Path) -> Iterator[LocalBroker]:
    """A Mosquitto with TLS, to which the table with that home has the keys."""
    broker = LocalBroker(home / "broker", ROOM, [TABLE])
    shutil.copytree(broker.home(TABLE), home, dirs_exist_ok=True)
    broker.start()
    try:
        yield broker
    finally:
        broker.kill()
