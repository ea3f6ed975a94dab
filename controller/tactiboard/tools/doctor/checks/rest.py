"""The faults that show in the Hall sensors of an untouched board.

A module inverts, and pulls its multiplexer's output to ground, so a sensor that has come off reads
at the top rail. The hub pulls each module's output to ground, so a missing module reads at the
bottom one. The pad has no inverter: there, a sensor that has come off reads at the bottom.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tactiboard.boards.physical import (
    CONVERTER_CHANNELS,
    COUNTS_PER_MT,
    MID_COUNTS,
    SENSOR_NOISE_MT,
)
from tactiboard.model.events import Frame
from tactiboard.sensing.zeroing import BARE_WITHIN_MT
from tactiboard.tools.doctor.checks.symptoms import (
    BARE_COUNTS,
    MAGNET_COUNTS,
    Flags,
    Floats,
    Symptoms,
)
from tactiboard.tools.doctor.circuit import (
    SELECT_LINES,
    Circuit,
    converter_select,
    module_on_hub,
    select_on_hub,
    select_on_module,
    select_resistor,
)
from tactiboard.tools.doctor.findings import Finding, finding
from tactiboard.tools.doctor.wording import listed, phrase

_SharedFaults = Iterator[tuple[Finding, list[int]]]  # Each with the sensors that it explains.

# Sound sensors differ by tens of counts. Eight pairs as close as this are the same sensors twice.
_TWINS_WITHIN_COUNTS = 3.0
_WIDEST_SHIFT_COUNTS = 250  # Of the whole board's mid-point.


@dataclass(frozen=True)
class Baseline:
    """What each Hall sensor reads with nothing near it, and which ones can be trusted."""

    findings: list[Finding]
    level: Floats  # Each sensor's counts.
    sound: Flags  # The sensors that work, and have no magnet over them.
    noise_mt: Floats  # Without hum, which a table takes off.
    middle: float  # What the typical sensor reads.

    @property
    def sound_places(self) -> list[int]:
        places: list[int] = np.flatnonzero(self.sound.reshape(-1, 4).all(axis=1)).tolist()
        return places


def sensors_of(place: int) -> slice:
    return slice(4 * place, 4 * place + 4)


def diagnose_rest(circuit: Circuit, frames: Sequence[Frame], places: Sequence[int]) -> Baseline:
    """Reports faults in `places` only, but judges every sensor: a tile may be read anywhere."""
    symptoms = Symptoms(circuit, frames)
    findings, _ = _judge(circuit, symptoms, places)
    _, sound = _judge(circuit, symptoms, range(len(symptoms.covered)))
    return Baseline(findings, symptoms.level, sound, symptoms.noise_mt, symptoms.middle)


def _judge(
    circuit: Circuit, symptoms: Symptoms, places: Sequence[int]
) -> tuple[list[Finding], Flags]:
    """A fault that a whole module or the hub explains is named once, and not for each sensor."""
    unexplained = np.isin(np.arange(len(symptoms.level)) // 4, places)
    sound = unexplained & ~np.repeat(symptoms.covered, 4)
    findings: list[Finding] = []
    if sound.any() and abs(symptoms.middle - MID_COUNTS) > _WIDEST_SHIFT_COUNTS:
        findings.append(finding("off-centre.board", "board", counts=symptoms.middle))
    shared_faults = _module_faults if circuit.modules else _pad_faults
    for fault, sensors in shared_faults(circuit, symptoms, unexplained):
        findings.append(fault)
        unexplained[sensors] = False
        sound[sensors] &= _can_be_zeroed(fault, symptoms.shift[sensors])

    if covered := [place for place in places if symptoms.covered[place] and unexplained[4 * place]]:
        where, names = " ".join(map(circuit.place, covered)), map(circuit.the_place, covered)
        findings.append(finding("magnet", where, places=listed(names)))
    for sensor in np.flatnonzero(unexplained).tolist():
        if key := _sensor_fault(circuit, symptoms, sensor):
            fault = circuit.sensor_fault(
                key,
                sensor,
                counts=round(symptoms.level[sensor]),
                mt=symptoms.shift[sensor] / COUNTS_PER_MT,
                noise_mt=symptoms.noise_mt[sensor],
                usual_mt=SENSOR_NOISE_MT,
            )
            findings.append(fault)
            sound[[sensor]] &= _can_be_zeroed(fault, symptoms.shift[[sensor]])
    return findings, sound


def _can_be_zeroed(fault: Finding, shift: Floats) -> Flags:
    """A sensor that is merely off centre still works, and its zero is the cure."""
    return (np.abs(shift) < MAGNET_COUNTS) & (fault.kind == "off-centre")


def _sensor_fault(circuit: Circuit, symptoms: Symptoms, sensor: int) -> str | None:
    if symptoms.railed[sensor]:
        has_come_off = symptoms.high[sensor] == circuit.inverts
        return "dead.sensor" if has_come_off else "stuck.sensor.at-supply"
    if symptoms.loose[sensor]:
        return "loose.sensor"
    if symptoms.frozen[sensor]:
        return "stuck.sensor"
    if symptoms.covered[sensor // 4]:
        return None
    if symptoms.noisy[sensor]:
        return "noisy.sensor"
    return "off-centre.sensor" if symptoms.off_centre[sensor] else None


def _pad_faults(circuit: Circuit, symptoms: Symptoms, wanted: Flags) -> _SharedFaults:
    pins, pad = circuit.pins, np.flatnonzero(wanted).tolist()
    variant = "analog" if pins.analog else ""
    if pad and (symptoms.railed.all() or symptoms.frozen.all()):
        gpios = pins.analog or (pins.spi_selects[0], pins.spi_mosi, pins.spi_miso, pins.spi_clock)
        names = list(map(circuit.header_pin, gpios))
        yield finding("missing.pad", "pad", variant, spi=names, pins=listed(names)), pad
    elif pad and symptoms.noisy.all() and not symptoms.covered.any():
        yield finding("noisy.pad", "pad", variant), pad


def _module_faults(circuit: Circuit, symptoms: Symptoms, wanted: Flags) -> _SharedFaults:
    left = {module: sensors for module, sensors in circuit.modules.items() if wanted[sensors].any()}

    def blame(modules: Sequence[int]) -> list[int]:
        """Returns their sensors, and leaves these modules out of the later tests."""
        return [sensor for module in modules for sensor in left.pop(module)]

    if symptoms.low.all() or symptoms.high.all():
        key = "silent.high" if symptoms.high.all() else "silent.low"
        yield finding(key, "hub", miso=circuit.header_pin(circuit.pins.spi_miso)), blame(list(left))
    absent = [module for module, sensors in circuit.modules.items() if symptoms.low[sensors].all()]
    if missing := [module for module in left if module in absent]:
        yield _missing_modules(circuit, missing, absent), blame(missing)

    for module, sensors in list(left.items()):
        shift_mt = symptoms.shift[sensors].mean() / COUNTS_PER_MT
        if symptom := _module_fault(symptoms, sensors, shift_mt):
            yield circuit.module_fault(symptom, module, mt=shift_mt), blame([module])

    lines = {module: _idle_lines(symptoms, sensors) for module, sensors in left.items()}
    twinned = blame([module for module in lines if lines[module]])
    for line in SELECT_LINES:
        idle = [module for module in lines if line in lines[module]]
        connector, multiplexer = select_on_module(line)
        names = {"line": line, "net": listed(select_on_hub(line)), "connector": connector}
        names["resistor"] = select_resistor(line)
        if len(idle) == len(lines) > 1:
            pin = circuit.header_pin(circuit.pins.mux_select[line])
            yield finding("select.hub", f"hub.S{line}", pin=pin, **names), twinned
            continue
        for module in idle:
            fault = circuit.module_fault("select.module", module, pin=multiplexer, **names)
            yield fault._replace(where=f"M{module}.S{line}"), twinned

    bare = ~np.repeat(symptoms.covered, 4)
    noisy = [m for m, sensors in left.items() if (symptoms.noisy & bare)[sensors].mean() >= 0.75]
    if len(noisy) == len(left) > 1:
        yield finding("noisy.hub", "hub"), blame(noisy)
    else:
        yield from ((circuit.module_fault("noisy.module", m), blame([m])) for m in noisy)


def _missing_modules(circuit: Circuit, missing: Sequence[int], absent: Sequence[int]) -> Finding:
    """`missing` are the modules to report. `absent` are all that do not answer, checked or not."""
    more = ""
    for converter in sorted({module // CONVERTER_CHANNELS for module in missing}):
        if all(m in absent for m in circuit.modules if m // CONVERTER_CHANNELS == converter):
            resistor, chip = converter_select(converter)
            pin = circuit.header_pin(circuit.pins.spi_selects[converter])
            more += " " + phrase("check-converter", chip=chip.part, resistor=resistor, pin=pin)
    return finding(
        "missing.modules",
        " ".join(f"M{module}" for module in missing),
        count=len(missing),
        modules=listed(map(circuit.module, missing)),
        net=phrase("module-header", count=len(missing), net=listed(module_on_hub(missing[0]))),
        fuses=listed(f"FM{module}" for module in missing),
        more=more,
    )


def _module_fault(symptoms: Symptoms, sensors: list[int], shift_mt: float) -> str | None:
    spread = np.ptp(symptoms.level[sensors])
    if symptoms.high[sensors].all():
        return "dead.module"
    if symptoms.loose[sensors].mean() >= 0.75:
        return "loose.module"
    if spread <= _TWINS_WITHIN_COUNTS:
        return "stuck.module"
    together = spread < 2 * BARE_COUNTS and abs(shift_mt) > BARE_WITHIN_MT / 2
    return "off-centre.module" if together and symptoms.off_centre[sensors].any() else None


def _idle_lines(symptoms: Symptoms, sensors: list[int]) -> list[int]:
    """The select lines that make no difference to what a module reads."""
    if symptoms.railed[sensors].mean() > 0.5:
        return []
    level, channels = symptoms.level[sensors], np.arange(len(sensors))
    return [
        line
        for line in SELECT_LINES
        if np.abs(level - level[channels ^ 1 << line]).max() <= _TWINS_WITHIN_COUNTS
    ]
