"""An amixer that prints what the real one does. The booted table has the real one."""

import pytest

from support.fake_programs import fake_program
from support.fake_sound import USB, SoundCards
from tactiboard.output.speech.mixer import EARPHONES_DB, LOUDSPEAKER_DB, set_level

CONTROL = """\
Simple mixer control '{}',0
  Capabilities: pvolume pswitch pswitch-joined
  Playback channels: Front Left - Front Right
  Limits: Playback 0 - 37
  Mono:
  Front Left: Playback 17 [46%] [{db:.2f}dB] [on]
  Front Right: Playback 17 [46%] [{db:.2f}dB] [on]
"""
SWITCH = "Simple mixer control 'Headphone',0\n  Capabilities: pswitch\n  Mono: Playback [on]\n"


@pytest.mark.parametrize(
    ("levels", "wanted", "changed"),
    [
        ({"Speaker": -20, "Mic": -20}, LOUDSPEAKER_DB, ["Speaker"]),
        ({"PCM": -19.88}, LOUDSPEAKER_DB, ["PCM"]),
        ({"Headphone": -20.25, "PCM": 0}, EARPHONES_DB, ["Headphone"]),
        ({"Headphone": -10, "PCM": 0}, EARPHONES_DB, []),
        ({"Speaker": -0.06}, EARPHONES_DB, ["Speaker"]),
        ({"Master": 0, "PCM": 0}, EARPHONES_DB, ["Master"]),
        ({"Speaker": 0}, LOUDSPEAKER_DB, []),
        ({"Speaker": -30}, LOUDSPEAKER_DB, []),
        ({"Speaker": -3}, EARPHONES_DB, []),
    ],
)
def test_only_a_level_that_nobody_chose_is_changed(tmp_path, monkeypatch, levels, wanted, changed):
    SoundCards(tmp_path, monkeypatch).plug_in(USB)
    listing = SWITCH + "".join(CONTROL.format(name, db=db) for name, db in levels.items())
    (tmp_path / "listing").write_text(listing)
    fake_program(tmp_path, "amixer", f'cd "{tmp_path}"; echo "$@" >> calls; cat listing')
    set_level("plughw:0", wanted)
    assert (tmp_path / "calls").read_text().splitlines()[1:] == [
        f"-D hw:CARD=Device -- sset '{name}',0 playback {wanted}dB" for name in changed
    ]
