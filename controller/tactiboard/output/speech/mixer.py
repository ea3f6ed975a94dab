"""Raises a sound card from the level at which ALSA starts it, which is too quiet for a room."""

import re
import subprocess
from contextlib import suppress

from tactiboard.output.speech.cards import card_of, playing_cards

PROGRAM = "amixer"
LOUDSPEAKER_DB = 0
# At its full level a cheap card can harm the hearing of somebody who wears earphones.
EARPHONES_DB = -10

_ALSAS_START_DB = -20
_NEAR_DB = 0.9  # A card's steps may miss a level by this much.
_PATIENCE_S = 2
# The controls that `alsactl init` lowers. Others, such as Mic, play the microphone back.
_LEVEL = re.compile(
    r"^Simple mixer control ('(?:Master|Speaker|Headphone|PCM|DAC|Front|Line Out|Playback)',\d+)\n"
    r"(?: .*\n)*? .*: Playback -?\d+ \[\d+%\] \[(-?\d+\.\d+)dB\]",
    re.MULTILINE,
)


def set_level(device: str, wanted_db: int) -> None:
    """A level that the owner has chosen stays. A card with no mixer speaks all the same.

    The full level counts as ours, since a card may be the loudspeaker until a seat chooses it.
    """
    name = card_of(device)
    if not any(card.name == name for card in playing_cards()):
        return
    with suppress(OSError, subprocess.SubprocessError):
        levels = [(each, float(db)) for each, db in _LEVEL.findall(_amixer(name, "scontents"))]
        # Controls may lie one behind another. ALSA then lowers one, and opens the rest fully.
        masters = [(control, db) for control, db in levels if control.startswith("'Master'")]
        lowered = [(control, db) for control, db in levels if not _is_near(db, 0)]
        for control, db in masters or lowered or levels:
            if _is_near(db, _ALSAS_START_DB, LOUDSPEAKER_DB) and not _is_near(db, wanted_db):
                _amixer(name, "--", "sset", control, "playback", f"{wanted_db}dB")


def _is_near(db: float, *levels_db: int) -> bool:
    return any(abs(db - level_db) <= _NEAR_DB for level_db in levels_db)


def _amixer(card: str, *arguments: str) -> str:
    return subprocess.run(
        [PROGRAM, "-D", f"hw:CARD={card}", *arguments],
        capture_output=True,
        text=True,
        errors="replace",
        timeout=_PATIENCE_S,
    ).stdout
