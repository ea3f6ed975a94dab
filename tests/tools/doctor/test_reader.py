"""A reader, and the open tiles that it checks."""

import pytest

from support.words import doctor_says
from tactiboard.games import GAMES
from tactiboard.model.tiles.codes import SPOT_NAMES, turned
from tactiboard.sim.hands import lifting, lowering
from tactiboard.tools.doctor.bench import Lay
from tactiboard.tools.doctor.wording import listed, phrase

QUADS = GAMES["quads"].tiles


def only(*numbers):
    return lambda rig, bench: setattr(bench, "tile_numbers", numbers)


@pytest.mark.parametrize("step", ["", "walk", "controls", "live", "--numbers 1-3"])
def test_a_sound_reader_has_no_fault(command, step):
    status, out, _ = command("doctor", "--simulate", "--board", "reader", *step.split())
    assert status == 0
    assert doctor_says(out, "ok.board.reader")
    assert not any(doctor_says(out, key) for key in ("pin.pico", "pin.pi", "the-converter"))
    assert not any(
        doctor_says(out, key, seat=2)
        for key in ("button.done", "button.ask", "controls.motor", "note.motor")
    )


@pytest.mark.parametrize(
    ("step", "fault", "named"),
    [
        (None, "dead:pad.sw", "GP29"),
        (None, "missing:pad", listed(["GP26", "GP27", "GP28", "GP29"])),
        (None, "stuck:ask1", "GP3"),
        ("walk", "swapped:pad.nw,pad.ne", "GP27"),
        ("walk", "reversed:pad.se", phrase("reversed.sensor.remedy.by-hand")),
    ],
)
def test_a_fault_is_named_by_the_pin_on_the_rp2040_board(doctor, step, fault, named):
    result = doctor(step, fault, board="reader")
    assert len(result.found) == 1
    assert named in result.text


def test_a_reader_needs_no_button_motor_or_buzzer(doctor):
    result = doctor("controls", "dead:done1", "dead:ask1", "dead:menu", board="reader")
    assert result.found == []
    problem = phrase("dead.button", button=phrase("button.done.shared"))
    assert doctor_says(result.text, "note.optional", problem=problem)
    assert not doctor_says(result.text, "ok.controls")


@pytest.mark.parametrize("spot", range(4))
@pytest.mark.parametrize("game", ["quads", "connect4"])
def test_a_flipped_magnet_is_named_in_every_tile_with_no_other_tile_at_hand(doctor, game, spot):
    tiles = GAMES[game].tiles.tiles
    numbers = [number for number, tile in enumerate(tiles, 1) if tile.code[spot]]
    faults = [f"reversed:tile{number}.{SPOT_NAMES[spot]}" for number in numbers]
    result = doctor("magnets", *faults, board="reader", game=game, prepare=only(*numbers))
    assert result.found == [("open-tile", f"{number:02}") for number in numbers]
    corner, how = phrase(f"corner.{spot}"), phrase("slip.reversed")
    slip = phrase("slip.magnet", spot=SPOT_NAMES[spot], corner=corner, slip=how)
    problems = "\n".join(fault["problem"] for fault in doctor_says(result.text, "fault"))
    named = [each["name"][:2] for each in doctor_says(problems, "magnets.slips", slips=slip)]
    assert named == [f"{number:02}" for number in numbers]
    assert not doctor_says(result.text, "magnets.seal")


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
    first, second, _ = (each["problem"] for each in doctor_says(result.text, "magnets.wrong"))
    assert doctor_says(first, "magnets.all-reversed")
    assert doctor_says(second, "magnets.turned")
    assert doctor_says(result.text, "magnets.right", name="03 LPPP")
    assert (result.found, result.text.splitlines()[-1]) == (
        [("unchecked", "04")],
        phrase("magnets.seal", numbers="03"),
    )


@pytest.mark.parametrize("numbers", ["0", "37", "4-2", "one", "1,,2", ""])
def test_tile_numbers_that_make_no_sense(command, numbers):
    status, _, err = command("doctor", "--simulate", "--board", "reader", "--numbers", numbers)
    assert status == 2
    assert doctor_says(err, "error.numbers", last=36)


def test_of_equal_discs_the_wrong_one_is_named(doctor):
    fault = "reversed:tile02.ne"
    result = doctor("magnets", fault, board="reader", game="othello", prepare=only(1, 2, 3))
    assert result.found == [("open-tile", "02")]
    assert doctor_says(result.text, "magnets.seal", numbers=listed(["01", "03"]))
