"""What the console's pages share."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

from tactiboard.model.events import Part, Warn
from tactiboard.model.notation import Seat
from tactiboard.model.texts import Text, cause_of
from tactiboard.runtime.wifi.keeper import Keeper
from tactiboard.storage.archive import Archive
from tactiboard.web.live.parts import PartRenderer
from tactiboard.web.live.sensorless import SensorlessHand
from tactiboard.web.server.address import Address
from tactiboard.web.server.keys import Holder, Keys, new_token
from tactiboard.web.server.pairing import PairingRequests
from tactiboard.web.server.waiting import Changes, RequestQueue
from tactiboard.web.server.watch import Watch

if TYPE_CHECKING:
    from tactiboard.sim.simulation import Simulation
    from tactiboard.web.simulator.hand import Hand


class Console:
    """The table as the pages see it, and who may see it. It lives on the server's thread."""

    def __init__(self, watch: Watch, home: Path, address: Address, wifi: Keeper | None) -> None:
        table, simulation = watch.table, watch.simulation
        self.address = address
        self.wifi = wifi  # Only an installed table looks after its network.
        self.archive = Archive(home)
        self.table = table  # From this thread, only to submit commands to.
        self.is_simulated = getattr(table.board, "is_simulated", False)
        self.run = new_token()  # Tells an open page that the table has been restarted.
        self.closed = False

        self.changes = Changes(self._catch_up)
        self.observer, watch.on_change = watch.observer, self.changes.notify
        self.now, self.signals = self.observer.snapshot, self.observer.signals
        # A simulated seat is taken without a press, so its key must not open a real one.
        file = "console-keys-simulated.json" if self.is_simulated else "console-keys.json"
        self.keys = Keys(home / file, self._warn_of_keys)
        self.pairing = PairingRequests(table.submit)
        self.hand = self._hand(simulation) if simulation else None
        is_told = not (simulation or self.now.shape.has_sensors)
        self.sensorless_hand = SensorlessHand(table.submit) if is_told else None
        self.renderer = PartRenderer(self.keys, self.hand or self.sensorless_hand)

        self.reading = RequestQueue()
        self._acting: dict[Seat | None, RequestQueue] = defaultdict(RequestQueue)
        self._check_seats(is_restart=True)

    @property
    def facilitator_path(self) -> str:
        return f"/console/{self.keys.facilitator}/"

    def acting(self, seat: Seat | None) -> RequestQueue:
        """The queue for presses: one for each seat, or one for all on a simulated table."""
        return self._acting[None if self.hand else seat]

    def give_seat(self, seat: Seat, device: str, key: str) -> None:
        holder = Holder(key, device, self.now.name(seat), (self.now.shuffle_seed,))
        self.keys.give_seat(seat, holder)
        self.refresh()

    def refresh(self) -> None:
        """Redraws the pages after a change that no snapshot holds, such as a key or the hand."""
        self.renderer.forget()
        self.changes.notify()

    def close(self) -> None:
        self.closed = True
        self.changes.notify()

    def _hand(self, simulation: "Simulation") -> "Hand":
        """Imported here, since the simulator needs NumPy and a real table does without both."""
        from tactiboard.web.simulator.hand import Hand
        from tactiboard.web.simulator.passive_hand import PassiveHand

        hand = Hand if self.now.shape.senses_cells else PassiveHand
        return hand(simulation, self.observer, self.changes)

    def _catch_up(self) -> None:
        """Takes the newest snapshot, and withdraws keys before any page can be sent its secrets."""
        before = self.now
        self.signals = self.observer.signals
        self.now = now = self.observer.snapshot
        if (now.game_serial, now.names) != (before.game_serial, before.names):
            if now.game_serial == before.game_serial:  # Anybody can say any name at the buttons.
                self.keys.withdraw_suspended()
            self._check_seats(is_restart=False)
        while self.observer.pairing_news:
            if request := self.pairing.note(self.observer.pairing_news.popleft()):
                if request.seat:
                    self.give_seat(request.seat, request.device, request.ticket)
                else:
                    self.keys.admit_facilitator(request.device)

    def _check_seats(self, *, is_restart: bool) -> None:
        now = self.now
        names = {seat: now.name(seat) for seat in now.shape.seats}
        for seat in self.keys.follow_game(
            names, now.shuffle_seed, has_moves=bool(now.moves), is_restart=is_restart
        ):
            self.observer.tell("seats.renamed", seat)

    def _warn_of_keys(self, error: OSError) -> None:
        self.table.submit(
            Warn(Part.CONSOLE, Text("its links cannot be saved: {cause}", cause=cause_of(error)))
        )
