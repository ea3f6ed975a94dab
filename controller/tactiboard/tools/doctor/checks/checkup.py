"""All that can be learnt of a board with nobody's help."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tactiboard.boards.board import Scan
from tactiboard.boards.kinds import OWN_KINDS
from tactiboard.boards.physical import MID_COUNTS
from tactiboard.model.errors import Failure
from tactiboard.model.events import Button, Frame
from tactiboard.model.notation import Cell
from tactiboard.tools.doctor.bench import Bench
from tactiboard.tools.doctor.checks.matrix import closed_cells, diagnose_closed
from tactiboard.tools.doctor.checks.rest import Baseline, diagnose_rest
from tactiboard.tools.doctor.findings import finding
from tactiboard.tools.doctor.wording import phrase, worded

_WARM_UP_MS = 200
_LISTENING_MS = 2000
_FEWEST_SCANS = 10
_NEEDED_HZ = 50
# A board that is set to exactly that rate loses a scan now and then.
_SLOW_BELOW_HZ = 0.95 * _NEEDED_HZ
# Long enough for a whole press of a button to go unseen.
_LONGEST_GAP_MS = 200
_NOTABLE_SHIFT_COUNTS = 70  # More than the sensors' own offsets can explain.


class Checkup(NamedTuple):
    """How the untouched board reads, which every step starts from."""

    rest: Baseline
    closed: frozenset[Cell]  # The reeds that are closed.
    free_buttons: list[Button]  # Those that are not stuck down.


def check_up(bench: Bench, *, knows_cells: bool = True) -> Checkup:
    circuit, transcript = bench.circuit, bench.transcript
    for _ in bench.scans(_WARM_UP_MS):
        pass
    scans = list(bench.scans(_LISTENING_MS))
    frames = [scan.frame for scan in scans]
    if circuit.shape.kind.name in OWN_KINDS or circuit.on_pico:
        _check_rate(bench, frames)

    rest = diagnose_rest(circuit, frames, bench.places)
    sound = rest.sound.reshape(-1, 4)[bench.places]
    if sound.any():
        noise_mt = rest.noise_mt.reshape(-1, 4)[bench.places][sound].max()
        transcript.say("ok.sensors", sound=sound.sum(), all=sound.size, noise_mt=noise_mt)
    if rest.sound.any() and abs(rest.middle - MID_COUNTS) > _NOTABLE_SHIFT_COUNTS:
        transcript.say("note.middle", counts=rest.middle, usual=MID_COUNTS)
    transcript.add(*rest.findings)

    # A reed that is closed in one scan only is taken for a glitch.
    times = Counter(cell for frame in frames for cell in closed_cells(circuit, frame.reeds))
    closed = frozenset(cell for cell, count in times.items() if count > 1)
    if closed & bench.area:
        transcript.add(*diagnose_closed(circuit, closed & bench.area))
    elif circuit.shape.has_switches and knows_cells:
        transcript.say(worded("ok.reeds.open", circuit.variant))

    free = unstuck_buttons(bench, circuit.buttons, scans)
    if free and free == circuit.buttons:
        transcript.say("ok.buttons")
    return Checkup(rest, closed, free)


def unstuck_buttons(bench: Bench, buttons: Sequence[Button], scans: Sequence[Scan]) -> list[Button]:
    """Reports each button that is down in all the scans, and returns the others."""
    stuck = [button for button in buttons if all(scan.held & button.bit for scan in scans)]
    for button in stuck:
        name, wire = bench.circuit.button_name(button), bench.circuit.button_wire(button, "or")
        bench.transcript.add(finding("stuck.button", name, button=name, wire=wire))
    return [button for button in buttons if button not in stuck]


def _check_rate(bench: Bench, frames: Sequence[Frame]) -> None:
    gaps_ms = [after.t_ms - before.t_ms for before, after in pairwise(frames)]
    hz, gap_ms = 1000 * len(gaps_ms) / max(sum(gaps_ms), 1), max(gaps_ms, default=0)
    if hz >= _SLOW_BELOW_HZ and gap_ms <= _LONGEST_GAP_MS:
        bench.transcript.say("ok.rate", hz=hz, gap_ms=gap_ms)
    else:
        variant = "pico" if bench.circuit.on_pico else "pi"
        slow = finding("slow", "board", variant, hz=hz, gap_ms=gap_ms, needed_hz=_NEEDED_HZ)
        bench.transcript.add(slow)
    if len(frames) < _FEWEST_SCANS:
        raise Failure(phrase("error.few-scans", count=len(frames)))
