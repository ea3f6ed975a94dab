"""Which seat each keypad or gamepad has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING

from tactiboard.model.notation import Seat
from tactiboard.storage.keypads import Identity

if TYPE_CHECKING:
    from tactiboard.runtime.controls.device import Device


class Seating:
    """A device gets the seat that the settings give it, or the one that it had, or a free one."""

    def __init__(
        self,
        seats: Sequence[Seat],
        named: Mapping[str, Seat],
        remembered: Mapping[Seat, Identity],
    ) -> None:
        self.seats: dict[Device, Seat | None] = {}
        self.remembered = dict(remembered)
        self._named = named
        self._open_seats = [seat for seat in seats if seat not in named.values()]

    def pinned_seat(self, device: "Device") -> Seat | None:
        return next((seat for name, seat in self._named.items() if device.is_named(name)), None)

    def add(self, devices: Iterable["Device"], people: Collection[Seat]) -> None:
        """Those that are known sit down first, so that no newcomer takes their seats."""
        for device in devices:
            own = (seat for seat in self._vacant() if self.remembered.get(seat) == device.identity)
            self.seats[device] = self.pinned_seat(device) or next(own, None)
        for device in [device for device, seat in self.seats.items() if not seat]:
            self._seat(device, self._vacant(), people)

    def for_game(self, people: Collection[Seat]) -> "Seating":
        """A device leaves a seat that is not in the game, for a player who has none."""
        new = copy(self)
        new.seats = dict(self.seats)
        for device, seat in self.seats.items():
            if seat not in people and not self.pinned_seat(device):
                new._seat(device, [each for each in new._vacant() if each in people], people)
        return new

    def _vacant(self) -> list[Seat]:
        return [seat for seat in self._open_seats if seat not in self.seats.values()]

    def _seat(self, device: "Device", vacant: Sequence[Seat], people: Collection[Seat]) -> None:
        identity = device.identity

        def unfitness(seat: Seat) -> tuple[bool, ...]:
            before = self.remembered.get(seat)
            may_have_moved = before is not None and before.is_like(identity)
            # An absent device's seat is kept for it, as long as another player has none.
            return seat not in people, not may_have_moved, before is not None

        if seat := min(vacant, key=unfitness, default=None):
            self.seats[device] = seat
            others = {each: it for each, it in self.remembered.items() if it != identity}
            self.remembered = others | {seat: identity}
