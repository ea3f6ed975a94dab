"""The buttons, the buzzer and the motors."""

from machine import PWM, Pin

from .constants import TONE_RANGE_HZ

_SQUARE_WAVE = 32768


class Controls:
    """Reads the buttons, and switches the motors and the buzzer as the host says."""

    def __init__(self, pins: dict) -> None:
        self._motors = [Pin(number, Pin.OUT, value=0) for number in pins["motors"]]
        self._buzzer = None
        if pins["buzzer"] is not None:
            self._buzzer = PWM(Pin(pins["buzzer"]), freq=TONE_RANGE_HZ[0], duty_u16=0)
        self._tone_hz = 0
        self._buttons = [(bit, Pin(number, Pin.IN, Pin.PULL_UP)) for bit, number in pins["buttons"]]

    def held(self) -> int:
        """The bits of the buttons that are down. The host debounces them."""
        held = 0
        for bit, button in self._buttons:
            if not button():
                held |= bit
        return held

    def drive(self, motors: int, tone_hz: int) -> None:
        for motor in self._motors:
            motor(motors & 1)
            motors >>= 1
        # Setting the same tone again could click.
        if self._buzzer and tone_hz != self._tone_hz:
            self._tone_hz = tone_hz
            audible = TONE_RANGE_HZ[0] <= tone_hz <= TONE_RANGE_HZ[1]
            if audible:
                self._buzzer.freq(tone_hz)
            self._buzzer.duty_u16(_SQUARE_WAVE if audible else 0)
