"""What a test can read of a table."""

from collections.abc import Iterator
from contextlib import contextmanager

from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Seat
from tactiboard.model.notice import Notice
from tactiboard.output.router import Delivery
from tactiboard.sim.pins import MockWiring, Pulse


class Outputs:
    """What a table has said, and what its pins have done, since it was switched on."""

    def __init__(self, wiring: MockWiring) -> None:
        self.notices: list[Notice] = []
        self._wiring = wiring

    def vibrations(self, seat: int) -> list[int]:
        """The length in milliseconds of each pulse that has ended on the seat's motor."""
        return [round(pulse.length_ms) for pulse in self.motor_pulses(seat)]

    def motor_pulses(self, seat: int) -> list[Pulse]:
        return self._wiring.motor_pulses(self._seat(seat))

    def buzzer_pulses(self) -> list[Pulse]:
        return self._wiring.buzzer_pulses()

    def motor_on(self, seat: int) -> bool:
        return self._wiring.motor_on(self._seat(seat))

    @property
    def tone_hz(self) -> int | None:
        """What the buzzer sounds now."""
        return self._wiring.tone_hz

    @contextmanager
    def expect_silence(self) -> Iterator[None]:
        """Fails if the table gives any notice within the block."""
        before = len(self.notices)
        yield
        if said := self.notices[before:]:
            raise AssertionError(f"the table was not silent: {[each.text for each in said]}")

    def _hear(self, delivery: Delivery) -> None:
        self.notices += delivery.notices()

    def _seat(self, seat: int) -> Seat:
        if seat not in self._wiring.seats:
            raise BadInput(
                "no seat {seat}; seats run from 1 to {last}",
                seat=seat,
                last=len(self._wiring.seats),
            )
        return Seat(seat)
