"""The buttons, motors and buzzer on a Raspberry Pi's pins."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from tactiboard.boards.pins import Pins
from tactiboard.model.events import Button, Key
from tactiboard.model.notation import Seat


class Claims(ExitStack):
    """Claims pins from a gpiozero pin factory, and frees them when it is closed."""

    def __init__(self, factory: Any) -> None:
        super().__init__()
        self.factory = factory

    def output(self, number: int) -> Any:
        from gpiozero import OutputDevice

        return self.enter_context(OutputDevice(number, pin_factory=self.factory))

    def input(self, number: int, *, pull_up: bool | None = True) -> Any:
        """With None, it is pulled neither up nor down."""
        from gpiozero import InputDevice

        active = True if pull_up is None else None
        return self.enter_context(
            InputDevice(number, pull_up=pull_up, active_state=active, pin_factory=self.factory)
        )


class GpioControls:
    """Any of them may be missing. With no pins at all, it needs no GPIO."""

    def __init__(self, pins: Pins, seats: Sequence[Seat], claims: Claims) -> None:
        # Outputs come first: a crash may have left a motor running.
        self.motors = {seat: claims.output(n) for seat, n in zip(seats, pins.motors, strict=False)}
        self.buzzer: Any = None
        if pins.buzzer is not None:
            self._open_buzzer(pins.buzzer, claims)
        for motor in self.motors.values():
            claims.callback(motor.off)

        numbers = {} if pins.menu is None else {Button(Key.MENU): pins.menu}
        for key, wired in ((Key.DONE, pins.done), (Key.ASK, pins.ask)):
            numbers |= {Button(key, seat): n for seat, n in zip(seats, wired, strict=False)}
        # Polled: edge detection fails on RPi.GPIO with current kernels, and is costly on lgpio.
        self._buttons = [(claims.input(number).pin, key.bit) for key, number in numbers.items()]

    def held(self) -> int:
        """The bits of the buttons that are down."""
        return sum([bit for pin, bit in self._buttons if not pin.state])

    def set_motor(self, seat: Seat, on: bool) -> None:
        if seat in self.motors:
            self.motors[seat].pin.state = on

    def set_tone(self, hz: int | None) -> None:
        if not self.buzzer:
            return
        if hz is not None:
            # A bare number under 128 would be taken for a MIDI note.
            self.buzzer.play(self._tone(hz))
            return
        self.buzzer.stop()
        # lgpio stops in mid-cycle, which can leave current flowing through the buzzer's coil.
        self.buzzer.pwm_device.pin.state = False

    def _open_buzzer(self, number: int, claims: Claims) -> None:
        from gpiozero import TonalBuzzer
        from gpiozero.tones import Tone

        self._tone = Tone.from_frequency
        self.buzzer = TonalBuzzer(number, octaves=3, pin_factory=claims.factory)
        claims.callback(self.buzzer.close)
        claims.callback(self.set_tone, None)
