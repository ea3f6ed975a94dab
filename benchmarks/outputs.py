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


def sounds_ms(folder: Path) -> list[tuple[float, float]]:
    """When each stretch of sound on that card began and ended, on the monotonic clock."""
    lines = heard.read_text().split("\n")[:-1] if (heard := folder / "heard").exists() else []
    return [(float(began), float(ended)) for began, ended in map(str.split, lines)]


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
