"""What one known tile shows of the sensors, when it is laid on each cell and then turned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import copysign
from typing import NamedTuple

import numpy as np

from tactiboard.boards.gpio.sensors import hall_wires
from tactiboard.boards.physical import FAR, FIELD_MT, NEAR, NONE_BELOW_MT
from tactiboard.model.tiles.codes import rotations, turned
from tactiboard.model.tiles.tileset import Tile, TileSet
from tactiboard.sensing.decode import margin_mt
from tactiboard.tools.doctor.checks.rest import Baseline, sensors_of
from tactiboard.tools.doctor.checks.symptoms import Flags, Floats
from tactiboard.tools.doctor.checks.tile_faults import read_tile, reads_as
from tactiboard.tools.doctor.checks.tracing import Trace, Tracer, Traces, Turning
from tactiboard.tools.doctor.circuit import SELECT_LINES, Circuit, select_on_module
from tactiboard.tools.doctor.findings import Finding, finding
from tactiboard.tools.doctor.wording import listed, phrase

# A module's cells, clockwise from the near left, as the multiplexer counts them.
_CLOCKWISE = (0, 2, 3, 1)
_STRONGEST_BOARD = 1.85  # Near magnets then drive the sensors to the end of their swing.


class Survey(NamedTuple):
    """What a walk has shown."""

    findings: list[Finding]
    gain: Floats  # Of each sensor, or 0 where it has a fault or was not measured.
    margins_mt: dict[int, float]  # Of each place that has no fault.


def walking_tile(tiles: TileSet) -> Tile | None:
    """One with two near magnets side by side, and if possible a face that shows how it lies."""
    fit = [
        tile
        for tile in tiles.tiles
        for a, b, c, d in rotations(tile.code)
        if abs(a) == abs(b) == NEAR and {abs(c), abs(d)} == {0, FAR}
    ]
    return max(fit, key=lambda tile: len(tile.face.rotations()), default=None)


def slower_tile(tiles: TileSet) -> Tile | None:
    """One with a single near magnet, which takes four turns to pass over every sensor."""
    return next((tile for tile in tiles.tiles if sum(abs(n) == NEAR for n in tile.code) == 1), None)


def other_tile(tracer: Tracer, tiles: TileSet, turning: Turning) -> Finding | None:
    """A wrong reading that turns with the tile comes from its magnets, and not from a joint."""
    if len(turning.fields_mt) < 4:
        return None
    own_mt = turning.fields_mt[:, sensors_of(turning.place)]
    # In four turns each sensor meets a near magnet, which gives its gain whatever the tile is.
    peaks_mt = np.abs(own_mt).max(axis=0)
    if peaks_mt.min() < NONE_BELOW_MT:
        return None
    rows_mt, bias_mt = own_mt / peaks_mt * FIELD_MT[NEAR][0], tracer.circuit.bias_mt
    # The board may be upside down, and so may the right tile.
    either_way = [
        tuple(laid.code for laid in map(read_tile, sign * rows_mt - bias_mt) if laid)
        for sign in (1, -1)
    ]
    right = {*rotations(tracer.code), *rotations(tuple(-level for level in tracer.code))}
    turning_with_tile = [read[0] for read in either_way if read and read == rotations(read[0])]
    if not turning_with_tile or any(right.intersection(read) for read in either_way):
        return None
    return finding("wrong-tile", "tile", tile=reads_as(tiles, turning_with_tile[0]))


def diagnose_walk(
    tracer: Tracer, turnings: Sequence[Turning], rest: Baseline, sign: float | None
) -> Survey:
    """`sign` is that of the rest of the board, if it is known and should be kept."""
    circuit, complete = tracer.circuit, [each for each in turnings if each.complete]
    read = {turning.place: tracer.turns_read(turning) for turning in complete}
    # A builder who starts every sound cell the same other way round will have done so everywhere.
    habits = {turns[0] for turns in read.values() if turns}
    habit = habits.pop() if len(habits) == 1 else 0
    starts = [0] if tracer.must_start_right else [habit, 0, 1, 2, 3]

    findings = [_place_fault("unseen", circuit, t.place) for t in turnings if not t.complete]
    bridged = sorted({pair for turning in complete for pair in tracer.bridges(turning)})
    findings += [_pair_fault("bridged.sensors", circuit, *pair) for pair in bridged]
    # What a bridged pair reads is like no spot's field, and would mislead the tracing.
    sound = rest.sound & ~np.isin(np.arange(len(rest.sound)), bridged)
    tracer = replace(tracer, sound=sound)

    strength = tracer.board_strength(complete)
    strength = copysign(strength, sign or strength)
    if abs(strength) > _STRONGEST_BOARD:
        findings.append(finding("strong.board", "board"))
    traces: Traces = {}
    for turning in complete:
        turns, steps = read[turning.place], tracer.turns_made(turning)
        ways = [[start + quarters for quarters in steps] for start in starts]
        traces |= tracer.simplest_traces(turning, [turns] if turns else ways, strength)

    for module, sensors in circuit.modules.items():
        if fault := _module_fault(circuit, module, [traces.get(spot) for spot in sensors]):
            findings.append(fault)
            traces = {spot: trace for spot, trace in traces.items() if spot not in sensors}
    findings += _sensor_faults(circuit, traces, sound)

    blamed = {spot // 4 for spot in tracer.odd_spots(traces)}
    gain, margins_mt = np.zeros(len(sound)), {}
    for turning in complete:
        place, own = turning.place, sensors_of(turning.place)
        if own.start not in traces or place in blamed or not sound[own].all():
            continue
        if not (turns := read[place]):
            # A place that misread is never passed just because no part stands out.
            findings.append(_place_fault("unreadable.place", circuit, place))
            continue
        gain[own] = [strength * t.gain for spot, t in traces.items() if t and spot // 4 == place]
        rows_mt = turning.fields_mt[:, own] / gain[own] - circuit.bias_mt
        least_mt = min(map(margin_mt, rows_mt.tolist(), (turned(tracer.code, n) for n in turns)))
        margins_mt[place] = least_mt - (rest.noise_mt[own] / np.abs(gain[own])).max()
    return Survey(list(dict.fromkeys(findings)), gain, margins_mt)


def _turned_channel(channel: int, quarters: int) -> int:
    """The channel that lies in this one's place, once its module is turned clockwise."""
    cell, spot = divmod(channel, 4)
    return 4 * _CLOCKWISE[(_CLOCKWISE.index(cell) - quarters) % 4] + (spot - quarters) % 4


def _crossed_channel(channel: int, first: int, second: int) -> int:
    differ = (channel >> first ^ channel >> second) & 1
    return channel ^ (differ << first | differ << second)


def _module_fault(circuit: Circuit, module: int, traces: Sequence[Trace | None]) -> Finding | None:
    found = {channel: trace for channel, trace in enumerate(traces) if trace}
    if len(found) < 3:
        return None
    wires = {channel: hall_wires(circuit.shape.size)[t.sensor] for channel, t in found.items()}
    fault = partial(circuit.module_fault, module=module)

    def mostly(agreeing: Sequence[bool]) -> bool:
        return sum(agreeing) >= 0.75 * len(agreeing)

    header = Counter(wire.module for wire in wires.values()).most_common(1)[0][0]
    if header != module and mostly([wire.module == header for wire in wires.values()]):
        return fault("swapped.module", header=header, other=circuit.module(header))
    for quarters in (1, 2, 3):
        if mostly([wire.mux_channel == _turned_channel(c, quarters) for c, wire in wires.items()]):
            return fault("turned", turn=phrase(f"turn.{4 - quarters}"))
    for pair in combinations(SELECT_LINES, 2):
        moved = {c: _crossed_channel(c, *pair) for c in wires if _crossed_channel(c, *pair) != c}
        if len(moved) > 4 and mostly([wires[c].mux_channel == to for c, to in moved.items()]):
            return fault(
                "crossed", lines=pair, wires=listed(select_on_module(n)[0].pin for n in pair)
            )
    if len(found) > 4 and mostly([trace.gain < 0 for trace in found.values()]):
        return fault("reversed.module")
    if len(found) > 4 and mostly([trace.is_weak for trace in found.values()]):
        return fault("weak.module")
    return None


def _sensor_faults(circuit: Circuit, traces: Traces, sound: Flags) -> Iterator[Finding]:
    for spot, trace in traces.items():
        if trace is None:
            if sound[spot]:
                yield circuit.sensor_fault("dead.sensor.deaf", spot)
            continue
        if trace.sensor != spot:
            back = traces.get(trace.sensor)
            if back and back.sensor == spot:
                yield _pair_fault("swapped.sensors", circuit, *sorted((spot, trace.sensor)))
            else:
                other, route = circuit.sensor(trace.sensor), _route(circuit, spot)
                yield circuit.sensor_fault("swapped.sensor", spot, other=other, route=route)
        if trace.gain < 0:
            yield circuit.sensor_fault("reversed.sensor", spot)
        if trace.is_weak or trace.is_strong:
            key = "weak.sensor" if trace.is_weak else "strong.sensor"
            yield circuit.sensor_fault(key, spot, gain=abs(trace.gain))


def _place_fault(key: str, circuit: Circuit, place: int) -> Finding:
    return finding(key, circuit.place(place), circuit.variant, place=circuit.the_place(place))


def _pair_fault(key: str, circuit: Circuit, *pair: int) -> Finding:
    return finding(
        key,
        " ".join(map(circuit.spot, pair)),
        sensors=listed(map(circuit.sensor, pair)),
        inputs=listed(circuit.output(sensor)[1] for sensor in pair),
        routes=[_route(circuit, sensor) for sensor in pair],
    )


def _route(circuit: Circuit, sensor: int) -> str:
    output, input_ = circuit.output(sensor)
    return phrase("route", output=output, spot=circuit.spot(sensor).replace(".", " "), input=input_)
