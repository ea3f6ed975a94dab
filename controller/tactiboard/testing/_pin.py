"""One pin of the mock Raspberry Pi, by its number."""

from collections.abc import Callable

from tactiboard.sim.bounce import Bounce
from tactiboard.sim.gestures import duration_ms_of
from tactiboard.sim.pins import MockWiring, Pulse

_RELEASE_MS = 100


class Pin:
    """The far side of a pin: a probe on it, and a wire to drive it with."""

    def __init__(self, number: int, wiring: MockWiring, bounce: Bounce) -> None:
        self._number, self._wiring, self._bounce = number, wiring, bounce

    @property
    def level(self) -> int:
        """1 for high and 0 for low, whether it is an input or an output."""
        return int(bool(self._wiring.factory.pin(self._number).state))

    @property
    def claimed(self) -> bool:
        """Whether the table, a driver or a device of the test's has it."""
        return bool(self._wiring.factory.devices_on(self._number))

    @property
    def pulses(self) -> list[Pulse]:
        """Each time that the Pi has driven it high, and then let it fall."""
        return list(self._wiring.probes[self._number].pulses)

    def drive(self, level: int | Callable[[], int | None] | None) -> None:
        """Holds an input at 0 or 1, or at what a function gives when it is read. None frees it."""

        def source() -> bool | None:
            now = level() if callable(level) else level
            return None if now is None else bool(now)

        if level is None:
            self._wiring.forced.pop(self._number, None)
        else:
            self._wiring.forced[self._number] = source
        self._wiring.factory.notice_edges()

    def press(self, seconds: float = 0.1, *, to: int = 0) -> None:
        """Presses and releases a button between this pin and ground, or with `to=1` the supply."""
        held_ms = duration_ms_of(str(seconds))
        self._bounce.chatter(lambda is_back: self.drive(None if is_back else to))
        self._bounce.wait_ms(held_ms)
        self._bounce.chatter(lambda is_back: self.drive(to if is_back else None))
        self._bounce.wait_ms(_RELEASE_MS)

    def watch(self, watcher: Callable[[bool], object] | None) -> None:
        """Calls a function with the new level, whenever the Pi changes this output."""
        self._wiring.probes[self._number].watcher = watcher
