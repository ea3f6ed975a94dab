"""A board that a driver reads, or one with no sensors, with whatever controls are on the pins."""

from contextlib import suppress

from tactiboard.boards.board import NO_COUNTS, Scan
from tactiboard.boards.clock import Clock, Pacer
from tactiboard.boards.gpio.controls import Claims, GpioControls
from tactiboard.boards.grid.cell_map import CellMap, Levels, Occupancy
from tactiboard.boards.grid.feed import SensorFeed
from tactiboard.boards.kinds import BoardShape
from tactiboard.boards.pins import Pins
from tactiboard.model.events import NOT_HEARD, Frame
from tactiboard.model.notation import Seat

_MORE_THAN_HANDS_LIFT = 6  # So many pieces that all vanish within one scan are a pulled cable.


class GridBoard:
    """Gives a frame at every turn, however seldom its sensors are read.

    It takes over the claims and the feed, and closes them with itself.
    """

    def __init__(
        self,
        shape: BoardShape,
        pins: Pins,
        claims: Claims,
        feed: SensorFeed | None,
        clock: Clock,
        scan_hz: int = 100,
    ) -> None:
        self.shape = shape
        self.description = shape.description
        self.feed = feed
        # Until the wiring is known, the cells are as good as not heard from.
        self.cell_map = CellMap.in_order(shape.size) if feed and feed.driver.is_in_order else None
        self._claims = claims
        if feed:
            claims.callback(feed.close)
        self._controls = GpioControls(pins, shape.seats, claims)
        self.motors = tuple(self._controls.motors)
        self.has_buzzer = pins.buzzer is not None
        self._clock = clock
        self._pacer = Pacer(clock, scan_hz)
        self._last: Occupancy | None = None
        self._believed: Occupancy | None = None
        self._is_cut_off = False

    def scan(self, wait_ms: float) -> Scan | None:
        if not self._wait_for_a_turn(wait_ms):
            return None
        if self.feed and (self.feed.is_lost or self._is_cut_off):
            return None
        taken, dark = self._believed or (NOT_HEARD if self.feed else 0, 0)
        dark = dark if self.shape.kind.reads_poles else 0
        dead = self.cell_map.dead if self.cell_map else 0
        frame = Frame(round(self._clock.now_ms()), NO_COUNTS, taken, dark, dead)
        return Scan(frame, self._controls.held())

    def use(self, cell_map: CellMap | None, latest: Levels | None) -> None:
        """Takes a map with the last reading, since the board may now stay silent."""
        self.cell_map, self._is_cut_off = cell_map, False
        if cell_map and latest and len(latest) >= cell_map.inputs:
            self._believed = self._last = cell_map.occupancy(latest, Occupancy())

    def rest(self, gap_ms: int) -> None:
        """Never slows down: a key must be answered at once."""

    def set_motor(self, seat: Seat, on: bool) -> None:
        self._controls.set_motor(seat, on)

    def set_tone(self, hz: int | None) -> None:
        self._controls.set_tone(hz)

    def close(self) -> None:
        with suppress(Exception):
            self._claims.close()

    def _wait_for_a_turn(self, wait_ms: float) -> bool:
        """A change that is believed does not wait until the next scan is due."""
        if not (self.feed and self.cell_map):
            return self._pacer.wait(wait_ms)
        is_changing = self.feed.wait_for_a_change(min(wait_ms, self._pacer.remaining_ms))
        is_due, before = self._pacer.wait(0), self._believed
        if is_due or is_changing:
            self._follow(self.feed, self.cell_map)
        return is_due or self._believed != before

    def _follow(self, feed: SensorFeed, cell_map: CellMap) -> None:
        """A slow scan stands for many frames, so a cell must read the same twice to be believed."""
        for levels in feed.take():
            if len(levels) < cell_map.inputs:  # The map is of another board.
                self.cell_map = self._believed = None
                return
            now = cell_map.occupancy(levels, self._believed or Occupancy())
            before = self._last.taken.bit_count() if self._last and feed.driver.is_bare else 0
            self._is_cut_off = not now.taken and before >= _MORE_THAN_HANDS_LIFT
            if self._is_cut_off:
                continue
            last = now if feed.driver.sends_changes or not self._last else self._last
            doubtful = (now.taken ^ last.taken) | (now.dark ^ last.dark)
            both = zip(self._believed or now, now, strict=True)
            self._believed = Occupancy(*(old & doubtful | new & ~doubtful for old, new in both))
            self._last = now
