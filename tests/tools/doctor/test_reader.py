"""A reader, and the open tiles that it checks."""

import re

import pytest

from tactiboard.games import GAMES
from tactiboard.model.tiles.codes import SPOT_NAMES, turned
from tactiboard.sim.hands import lifting, lowering
from tactiboard.tools.doctor.bench import Lay

QUADS = GAMES["quads"].tiles


def only(*numbers):
    return lambda rig, bench: setattr(bench, "tile_numbers", numbers)


@pytest.mark.parametrize("step", ["", "walk", "controls", "live", "--numbers 1-3"])
def test_a_sound_reader_has_no_fault(command, step):
    status, out, _ = command("doctor", "--simulate", "--board", "reader", *step.split())
    assert (status, "a reader" in out) == (0, True)
    assert not re.search(r"Pico \(|of the Pi|converter|seat 2", out)


@pytest.mark.parametrize(
    ("step", "fault", "named"),
    [
        (None, "dead:pad.sw", "GP29"),
        (None, "missing:pad", "GP26, GP27, GP28 and GP29"),
        (None, "stuck:ask1", "GP3"),
        ("walk", "swapped:pad.nw,pad.ne", "GP27"),
        ("walk", "reversed:pad.se", "marked face"),
    ],
)
def test_a_fault_is_named_by_the_pin_on_the_rp2040_board(doctor, step, fault, named):
    result = doctor(step, fault, board="reader")
    assert len(result.found) == 1
    assert named in result.text


def test_a_reader_needs_no_button_motor_or_buzzer(doctor):
    result = doctor("controls", "dead:done1", "dead:ask1", "dead:menu", board="reader")
    assert result.found == []
    assert "The button DONE was not seen. It is optional." in result.text
    assert "OK: Controls" not in result.text


@pytest.mark.parametrize("spot", range(4))
@pytest.mark.parametrize("game", ["quads", "connect4"])
def test_a_flipped_magnet_is_named_in_every_tile_with_no_other_tile_at_hand(doctor, game, spot):
    tiles = GAMES[game].tiles.tiles
    numbers = [number for number, tile in enumerate(tiles, 1) if tile.code[spot]]
    faults = [f"reversed:tile{number}.{SPOT_NAMES[spot]}" for number in numbers]
    result = doctor("magnets", *faults, board="reader", game=game, prepare=only(*numbers))
    assert result.found == [("open-tile", f"{number:02}") for number in numbers]
    named = re.findall(
        r"Fault \d+: Tile (\d+) \S+ has its (\w+) \(.*?\) magnet upside down\.", result.text
    )
    assert named == [(f"{number:02}", SPOT_NAMES[spot]) for number in numbers]
    assert "Ready to seal" not in result.text


def test_a_tile_that_is_put_right_may_be_sealed(doctor):
    code = QUADS.tiles[2].code

    def tries(rig, bench):
        def one_after_another():
            for made in (
                tuple(-level for level in code),
                turned(code, 1),
                QUADS.tiles[30].code,
                code,
            ):
                yield from lowering(rig.world, "pad", made)
                yield 2000
                yield from lifting(rig.world, "pad")
                yield 300

        bench.tile_numbers = (3, 4)
        bench.overhear = lambda asked: (
            isinstance(asked, Lay)
            and asked.code == code
            and setattr(rig, "_task", one_after_another())
        )

    result = doctor("magnets", board="reader", prepare=tries)
    assert re.search(
        "every magnet upside down.*reads as turned.*Do not seal.*03 LPPP is right",
        result.text,
        re.S,
    )
    assert (result.found, result.text.splitlines()[-1]) == (
        [("unchecked", "04")],
        "Ready to seal: 03.",
    )


@pytest.mark.parametrize("numbers", ["0", "37", "4-2", "one", "1,,2", ""])
def test_tile_numbers_that_make_no_sense(command, numbers):
    status, _, err = command("doctor", "--simulate", "--board", "reader", "--numbers", numbers)
    assert (status, "from 1 to 36" in err) == (2, True)


def test_of_equal_discs_the_wrong_one_is_named(doctor):
    fault = "reversed:tile02.ne"
    result = doctor("magnets", fault, board="reader", game="othello", prepare=only(1, 2, 3))
    assert result.found == [("open-tile", "02")]
    assert "Ready to seal: 01 and 03." in result.text
