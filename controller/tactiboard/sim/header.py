"""A Raspberry Pi's header, as a gpiozero pin factory that keeps a simulated table's time."""

from typing import Any, Protocol

from gpiozero import PinSetInput
from gpiozero.pins import SPI
from gpiozero.pins.mock import MockFactory, MockPWMPin

from tactiboard.boards.clock import Clock
from tactiboard.sim.chips import Mcp3208

_PI_4 = "c03111"
_FIRST_SELECT = 8


class Circuit(Protocol):
    """Whatever is on the far side of the pins."""

    def drive(self, number: int, level: float | None, hz: float | None = None) -> None: ...

    def level_at(self, number: int) -> bool | None: ...

    def converter_at(self, select_pin: int, **lines: int) -> Mcp3208: ...


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Passes its signal to the circuit. It keeps no history, which would grow with every scan."""

    def __init__(self, factory: "Header", info: Any) -> None:
        super().__init__(factory, info)
        self._state: float = 0
        self._told = self._seen = False  # The level of the last edge, and that of the last look.
        self._seen_s = 0.0

    def notice_edge(self) -> None:
        """As with lgpio, a pin that has a bounce time must be steady for so long."""
        level, now_s = bool(self._get_state()), self._factory.ticks()
        if level != self._seen:
            self._seen, self._seen_s = level, now_s
        if level != self._told and now_s - self._seen_s >= (self._bounce or 0):
            self._told = level
            tell = self.when_changed
            if tell and self._edges in ("both", "rising" if level else "falling"):
                tell(now_s, level)

    def _get_state(self) -> float:
        if self._function == "input":
            level: bool | None = self._factory.circuit.level_at(self._number)
            return self._pull == "up" if level is None else level
        return self._state

    def _set_state(self, value: float) -> None:
        if self._function == "input":
            raise PinSetInput(f"cannot set state of pin {self!r}")
        self._state = value = float(value)
        self._factory.circuit.drive(self._number, value, self._frequency)

    def _change_state(self, value: float) -> bool:
        """gpiozero calls this for a pull or a change of frequency."""
        if self._function == "output":
            self._set_state(value)
        return False

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        self._announce()

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self._announce()

    def _enable_event_detect(self) -> None:
        self._told = self._seen = bool(self._get_state())
        self._factory.listening.append(self)

    def _disable_event_detect(self) -> None:
        self._factory.listening.remove(self)

    def _announce(self) -> None:
        level = self._state if self._function == "output" else None
        self._factory.circuit.drive(self._number, level, self._frequency)


class _Spi(SPI):  # type: ignore[misc]
    """Whole bytes at a time: gpiozero's own mock clocks each bit, fifty times more slowly."""

    def __init__(self, chip: Mcp3208, factory: Any) -> None:
        self._chip: Mcp3208 | None = chip
        super().__init__(pin_factory=factory)

    @property
    def closed(self) -> bool:
        return self._chip is None

    def close(self) -> None:
        self._chip = None

    def transfer(self, data: list[int]) -> list[int]:
        self._check_open()
        assert self._chip
        return list(self._chip.exchange(bytes(data)))


class Header(MockFactory):  # type: ignore[misc]
    """A mock Pi 4 whose pins and SPI bus lead to a circuit."""

    def __init__(self, circuit: Circuit, clock: Clock) -> None:
        super().__init__(_PI_4, _Pin)
        self.circuit = circuit
        self.listening: list[_Pin] = []  # The pins whose devices want edges.
        self._clock = clock

    def spi(self, *, select_pin: int = _FIRST_SELECT, **lines: int) -> _Spi:
        return _Spi(self.circuit.converter_at(select_pin, **lines), self)

    def ticks(self) -> float:
        return self._clock.now_ms() / 1000

    def notice_edges(self) -> None:
        for pin in self.listening[:]:
            pin.notice_edge()

    def devices_on(self, number: int) -> list[Any]:
        return self._devices(self.pin(number).info)

    def close(self) -> None:
        """A table that stops leaves the pins of other devices alone."""
        for info in [info for info in self.pins if not self._devices(info)]:
            self.pins.pop(info).close()

    def close_devices(self) -> None:
        for info in list(self.pins):
            for device in self._devices(info):
                device.close()

    def _devices(self, info: Any) -> list[Any]:
        return [device for held in self._reservations.get(info, ()) if (device := held())]
