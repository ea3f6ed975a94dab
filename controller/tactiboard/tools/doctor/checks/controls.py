"""Tries each button, and then uses the buttons to ask about each motor and the buzzer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from tactiboard.boards.physical import COUNTS_PER_MT
from tactiboard.model.events import Button, Frame
from tactiboard.model.notation import Seat
from tactiboard.sensing.buttons import Buttons
from tactiboard.tools.doctor.bench import Bench, presses_in
from tactiboard.tools.doctor.checks.checkup import Checkup, unstuck_buttons
from tactiboard.tools.doctor.checks.rest import Baseline
from tactiboard.tools.doctor.checks.symptoms import without_hum
from tactiboard.tools.doctor.circuit import BUZZER_ON_HUB, Circuit, motor_filter, motor_on_hub
from tactiboard.tools.doctor.findings import Finding, finding
from tactiboard.tools.doctor.wording import listed, worded

_PULSE_MS = 400
_QUIET_MS = 300  # After a press, so that a double tap does not answer the next question.
_JAMMED_MS = 1000
_TONE_HZ = 880
# With no button to answer by, an output still runs for this long, for the builder to judge.
_UNANSWERED_MS = 3 * _PULSE_MS
_DISTURBED_ABOVE_MT = 0.2
_DEEPEST_SAG_COUNTS = 200  # A table corrects for a smaller sag of the supply.
_FEWEST_FRAMES = 5


def check_controls(bench: Bench, checkup: Checkup) -> None:
    circuit, transcript, before = bench.circuit, bench.transcript, len(bench.transcript.findings)
    absent: list[Finding] = []

    def report(*faults: Finding) -> None:
        """Every part of a shared box is optional, so one that does nothing may not be fitted."""
        for fault in faults:
            if circuit.may_lack_controls and fault.kind == "dead":
                absent.append(fault)
                transcript.say("note.optional", problem=fault.problem, remedy=fault.remedy)
            else:
                transcript.add(fault)

    seats, free, presses = circuit.shape.boxes[: bench.seat_count], checkup.free_buttons, {}
    for button in circuit.buttons:
        if button in free and button.seat in (None, *seats):
            bench.ask(button, "controls.press", button=circuit.button_name(button))
            down, _ = _await_press(bench, free)
            if not down:  # It may have gone down, and jammed there.
                free = unstuck_buttons(bench, free, list(bench.scans(_JAMMED_MS)))
            if button in free:
                presses[button] = down
    report(*dict.fromkeys(_button_faults(circuit, presses)))

    # The box that each button is really on, which differs from its seat if wires are swapped.
    box_of = {down: button.seat for button, downs in presses.items() for down in downs}
    motors = [seat for seat in seats if seat in circuit.motors]
    answering = {button: seat for button, seat in box_of.items() if seat in (None, *circuit.motors)}
    always_on = _motors_always_on(bench, answering) if motors else set()
    for seat in (seat for seat in motors if seat not in always_on):
        motor = partial(bench.board.set_motor, seat)
        if seat in box_of.values():
            bench.ask("feel", "controls.motor", seat=seat)
            down, frames = _await_press(bench, [each for each in box_of if box_of[each]], motor)
            felt_at = box_of[down[0]] if down else None
            disturbance_mt = _disturbance_mt(circuit, checkup.rest, frames)
            report(*_motor_faults(circuit, seat, felt_at, disturbance_mt))
        else:
            transcript.say("note.motor", seat=seat)
            _await_press(bench, [], motor)

    def buzzer(on: bool) -> None:
        bench.board.set_tone(_TONE_HZ if on else None)

    if circuit.has_buzzer and box_of:
        bench.ask("listen", "controls.buzzer")
        if not _await_press(bench, free, buzzer)[0]:
            net, pin = listed(BUZZER_ON_HUB), circuit.header_pin(circuit.pins.buzzer)
            report(finding("dead.buzzer", "buzzer", circuit.variant, net=net, pin=pin))
    elif circuit.has_buzzer:
        transcript.say("note.buzzer")
        _await_press(bench, [], buzzer)
    each_box_answered = set(motors) <= set(box_of.values())
    if box_of and each_box_answered and len(transcript.findings) == before and not absent:
        transcript.say(worded("ok.controls", circuit.variant), buttons=len(presses))


def _motors_always_on(bench: Bench, box_of: Mapping[Button, Seat | None]) -> set[Seat]:
    """No wire reports a motor's state, so the builder is asked, with every motor switched off."""
    shaking: set[Seat] = set()
    while buttons := [button for button, seat in box_of.items() if seat not in shaking]:
        bench.ask("still", "controls.still.more" if shaking else "controls.still")
        down, _ = _await_press(bench, buttons)
        if not down or not (seat := box_of[down[0]]):
            break
        shaking.add(seat)
        bench.transcript.add(_motor_fault(bench.circuit, "stuck.motor", seat))
    return shaking


def _await_press(
    bench: Bench, buttons: Sequence[Button], output: Callable[[bool], None] = lambda on: None
) -> tuple[list[Button], list[Frame]]:
    """Pulses the output until one of the buttons is pressed, or the time runs out.

    Returns the buttons that were pressed, and the frames that were taken while the output was on.
    """
    start_ms, debouncer, running = bench.clock.now_ms(), Buttons(), False
    pressed, frames, released_ms = set[Button](), [], 0
    try:
        for scan in bench.scans(bench.patience_ms if buttons else _UNANSWERED_MS):
            if running:
                frames.append(scan.frame)
            pressed.update(set(presses_in(scan, debouncer)).intersection(buttons))
            if not pressed or any(scan.held & button.bit for button in buttons):
                released_ms = scan.frame.t_ms
            elif scan.frame.t_ms - released_ms >= _QUIET_MS:
                break
            on = not pressed and (bench.clock.now_ms() - start_ms) // _PULSE_MS % 2 == 0
            if on != running:
                output(running := on)
    finally:
        output(False)
    return [button for button in buttons if button in pressed], frames


def _button_faults(circuit: Circuit, presses: Mapping[Button, list[Button]]) -> Iterator[Finding]:
    """`presses` has the buttons that went down when each was asked for."""
    for button, down in presses.items():
        name, seat = circuit.button_name(button), button.seat
        box = [presses[other] for other in presses if other.seat == seat]
        if len(box) > 1 and not any(box) and not circuit.shape.has_one_box:
            yield finding("dead.box", f"seat {seat}", circuit.variant, seat=seat)
        elif not down:
            yield finding("dead.button", name, button=name, wire=circuit.button_wire(button))
        elif others := [circuit.button_name(other) for other in down if other != button]:
            key = "bridged.button" if button in down else "swapped.button"
            wire = circuit.button_wire(button, "or" if button in down else "and")
            yield finding(key, name, button=name, others=listed(others), wire=wire)


def _disturbance_mt(circuit: Circuit, rest: Baseline, frames: Sequence[Frame]) -> float:
    """The noise that a running motor adds to the typical sensor, or its sag if too deep."""
    if len(frames) < _FEWEST_FRAMES or not rest.sound.any():
        return 0
    deviations = np.array([frame.hall for frame in frames]) - rest.level
    if (sag := abs(np.median(deviations[:, rest.sound]))) > _DEEPEST_SAG_COUNTS:
        return float(sag / COUNTS_PER_MT)
    noise = without_hum(circuit, deviations, rest.sound)
    noise_mt = np.sqrt((noise**2).mean(axis=0)) / COUNTS_PER_MT
    return float(np.median((noise_mt - rest.noise_mt)[rest.sound]))


def _motor_faults(
    circuit: Circuit, seat: Seat, felt_at: Seat | None, disturbance_mt: float
) -> Iterator[Finding]:
    if felt_at is None:
        yield _motor_fault(circuit, "dead.motor", seat)
    elif felt_at != seat:
        yield _motor_fault(circuit, "swapped.motor", seat, felt_at=felt_at)
    if disturbance_mt > _DISTURBED_ABOVE_MT:
        parts = listed(motor_filter(seat))
        yield _motor_fault(circuit, "noisy.motor", seat, mt=disturbance_mt, filter=parts)


def _motor_fault(circuit: Circuit, key: str, seat: Seat, **values: object) -> Finding:
    socket, mosfet, _ = net = motor_on_hub(seat)
    pin = circuit.motor_pin(seat)
    values |= {"seat": seat, "pin": pin, "net": listed(net), "socket": socket, "mosfet": mosfet}
    return finding(key, f"motor {seat}", circuit.variant, **values)
