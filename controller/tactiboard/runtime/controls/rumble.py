"""Plays each seat's cues on its gamepad."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from tactiboard.model.events import ANYBODY
from tactiboard.model.messages import Message
from tactiboard.model.notation import Seat
from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.table import Table

if TYPE_CHECKING:
    from tactiboard.runtime.controls.device import Device

# A rumble stops by itself after a second. Only a loop that still turns starts it again.
_RENEW_AFTER_MS = 400


@dataclass
class _Motor:
    seat: Seat
    greeting: Message | None  # It gives the seat's number, and no secret is played before it.
    running_for: Seat | None = None
    renewed_ms: float = 0


class Rumbles:
    """The writes are `jobs`, since a device may be slow to take one."""

    def __init__(self, table: Table, jobs: JobQueue) -> None:
        self._table, self._jobs = table, jobs
        self._motors: dict[Device, _Motor] = {}

    def assign(self, device: "Device", seat: Seat | None, greeting: Message | None = None) -> None:
        if (before := self._motors.pop(device, None)) and before.running_for:
            self._jobs.do(partial(device.rumble, False))
        if seat is not None and device.rumbles:
            self._motors[device] = _Motor(seat, greeting)

    def note_known(self, device: "Device") -> None:
        """Its holder has been told the seat in another way."""
        if motor := self._motors.get(device):
            motor.greeting = None

    def set_motor(self, seat: Seat, on: bool) -> None:
        for device, motor in self._motors.items():
            if self._may_feel(motor, seat) if on else motor.running_for == seat:
                motor.running_for = seat if on else None
                self._write(device, motor)

    def renew(self) -> None:
        for device, motor in self._motors.items():
            if (
                motor.running_for
                and self._table.clock.now_ms() > motor.renewed_ms + _RENEW_AFTER_MS
            ):
                self._write(device, motor)

    def _write(self, device: "Device", motor: _Motor) -> None:
        motor.renewed_ms = self._table.clock.now_ms()
        self._jobs.do(partial(device.rumble, bool(motor.running_for)))

    def _may_feel(self, motor: _Motor, seat: Seat) -> bool:
        playback = self._table.cues.playing(seat)
        assert playback
        if motor.seat == ANYBODY:  # It may be in anybody's hands.
            return seat == self._table.controller.box_holder and not playback.spells_a_secret
        if motor.seat == seat and playback.message is motor.greeting:
            motor.greeting = None
        return motor.seat == seat and not (motor.greeting and playback.spells_a_secret)
