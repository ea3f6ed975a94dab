"""The keypads and gamepads of a table: whom each one serves, and what the table says of them."""

import select
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread
from typing import TYPE_CHECKING

from tactiboard.boards.board import Board
from tactiboard.model.errors import Failure
from tactiboard.model.events import ANYBODY, Gamepads, Motors, Part, Warn
from tactiboard.model.messages import Message
from tactiboard.model.notation import Seat, seats
from tactiboard.model.texts import text_of
from tactiboard.runtime.controls import news
from tactiboard.runtime.controls.actions import event_of
from tactiboard.runtime.controls.finder import Finder, device_opener
from tactiboard.runtime.controls.keyboard import has_terminal
from tactiboard.runtime.controls.rumble import Rumbles
from tactiboard.runtime.controls.seating import Seating
from tactiboard.runtime.jobs import JobQueue
from tactiboard.runtime.plan import Plan
from tactiboard.runtime.table import Table
from tactiboard.storage.keypads import remember_seats, remembered_seats

if TYPE_CHECKING:
    from tactiboard.runtime.controls.device import Device

_LOOK_EVERY_S = 0.5


class Keypads:
    """Takes the devices that are plugged in, and adds their motors to the board's.

    It is made before the table, whose first game depends on who can feel a secret. In virtual time
    it has no thread, and finds a later device only when `look` is called.
    """

    def __init__(self, plan: Plan, board: Board, *, real_time: bool = True) -> None:
        assert plan.home
        self._home, self._board, self._real_time = plan.home, board, real_time
        self._named = named = plan.settings.keypads
        self._own_motors = set(board.motors)
        self._has_other_keys = has_terminal() or bool(plan.settings.pins.done)
        self._stored = remembered_seats(plan.home)
        self._seating = Seating(board.shape.seats, named, self._stored)
        # With no terminal, a keypad that passes for a keyboard could not be heard otherwise.
        self._finder = Finder(named, hears_keyboards=plan.unattended and not has_terminal())
        self._jobs = JobQueue(lambda _: None, threaded=real_time)
        self._found: deque[list[Device]] = deque()
        self._devices: dict[int, Device] = {}  # By their file descriptors.
        self._served: dict[Device, Seat | None] = {}  # As the players were last told.
        self._untouched: set[Device] = set()
        self._to_tell: list[Message] = []
        self._has_had_several = False
        self._can_look = True
        self._closing = Event()
        chosen = plan.preferences(len(board.shape.seats))
        self._owes_tip = chosen.coach
        self._people = tuple(seat for seat in seats(chosen.players) if seat not in chosen.computers)
        try:
            if named:
                device_opener()
            self._take(self._finder.look())
        except Failure as failure:
            self._can_look = False
            if named and not plan.unattended:
                self.close()
                raise
            if named:
                plan.warnings.append(Warn(Part.KEYPAD, text_of(failure)))
        # Nobody moves yet, since a saved game may have other players than a new one would.
        found, self._seating = self._seating, self._seating.for_game(self._people)
        self._count_motors()
        plan.gamepads = self._gamepads = self._with_gamepads_alone()
        self._seating, self._people = found, ()

    @contextmanager
    def serving(self, table: Table) -> Iterator[None]:
        self._table, self._rumbles = table, Rumbles(table, self._jobs)
        table.cues.further_motors.append(self._rumbles.set_motor)
        self._follow_people()
        self._tell_changes()
        for name, seat in self._named.items() if self._can_look else ():
            if not any(device.is_named(name) for device in self._devices.values()):
                table.interject(news.missing(table, seat, name))
        if self._real_time:
            Thread(target=self._keep_looking, name="keypads", daemon=True).start()
        table.pollers.append(self._poll)
        try:
            yield
        finally:
            table.pollers.remove(self._poll)
            table.cues.further_motors.remove(self._rumbles.set_motor)
            for device in self._devices.values():
                self._rumbles.assign(device, None)

    def look(self) -> None:
        try:
            if self._can_look and (found := self._finder.look()):
                self._found.append(found)
        except Failure:  # There is no evdev, and nothing in the settings asks for it.
            self._can_look = False

    def close(self) -> None:
        self._closing.set()
        for devices in (self._devices.values(), *tuple(self._found)):
            for device in devices:
                self._jobs.do(device.close)
        self._jobs.close()

    def _keep_looking(self) -> None:
        while self._can_look and not self._closing.wait(_LOOK_EVERY_S):
            self.look()

    def _poll(self) -> None:
        # A turn later than their key, whose own answer would have cut them off.
        while self._to_tell:
            self._table.interject(self._to_tell.pop(0))
        if not (self._devices or self._found):
            return
        before = len(self._devices)
        for fd in select.select(self._devices, [], [], 0)[0]:
            self._read(self._devices[fd])
        has_changed = bool(self._found) or len(self._devices) < before
        has_changed |= self._follow_people()
        while self._found:
            self._take(self._found.popleft())
        if has_changed:
            self._tell_changes()
        self._rumbles.renew()

    def _read(self, device: "Device") -> None:
        try:
            actions = device.read()
        except OSError:
            return self._drop(device)
        if (seat := self._served.get(device, ANYBODY)) is None:
            return None
        for action in actions:
            self._table.submit(event_of(action, seat))
        if actions and device in self._untouched:
            self._untouched.remove(device)
            self._rumbles.note_known(device)
            if len(set(self._served.values())) > 1:
                self._to_tell.append(news.touched(self._table, device, seat))
        return None

    def _take(self, devices: Collection["Device"]) -> None:
        self._devices |= {device.fd: device for device in devices}
        self._seating.add([device for device in devices if device.is_grabbed], self._people)
        self._has_had_several |= len(self._devices) > 1

    def _drop(self, device: "Device") -> None:
        del self._devices[device.fd]
        self._seating.seats.pop(device, None)
        self._untouched.discard(device)
        self._rumbles.assign(device, None)
        self._jobs.do(device.close)
        if (seat := self._served.pop(device, None)) is not None:
            self._table.interject(news.unplugged(self._table, device, seat))

    def _follow_people(self) -> bool:
        """Whether a new game has other players."""
        if (people := self._table.controller.match.people) == self._people:
            return False
        self._people = people
        self._seating = self._seating.for_game(people)
        return True

    def _whom(self, device: "Device") -> Seat | None:
        if len(self._people) == 1 and not self._seating.pinned_seat(device):
            return self._people[0]
        return self._whom_among_several(device)

    def _whom_among_several(self, device: "Device") -> Seat | None:
        if pinned := self._seating.pinned_seat(device):
            return pinned
        # A gamepad gives up its seat, and so its secrets, only if the others could not play at all.
        may_share = device.kind != "gamepad" or not (self._has_other_keys or self._has_had_several)
        is_alone = len(self._seating.seats) == 1
        return ANYBODY if is_alone and may_share else self._seating.seats[device]

    def _count_motors(self) -> bool:
        """Whether they have changed. The next game may have more players, and asks at once."""
        rumbling = {self._whom_among_several(each) for each in self._seating.seats if each.rumbles}
        motors = tuple(s for s in self._board.shape.seats if s in self._own_motors | rumbling)
        before, self._board.motors = self._board.motors, motors
        return motors != before

    def _with_gamepads_alone(self) -> tuple[Seat, ...]:
        def kinds(seat: Seat) -> set[str | None]:
            return {
                each.kind for each in self._seating.seats if self._whom(each) in (seat, ANYBODY)
            }

        return tuple(seat for seat in self._board.shape.seats if kinds(seat) == {"gamepad"})

    def _tell_changes(self) -> None:
        whom = {device: self._whom(device) for device in self._seating.seats}
        for device, seat in sorted(whom.items(), key=lambda each: each[1] or 0):
            if device not in self._served or self._served[device] != seat:
                self._served[device] = seat
                self._untouched.add(device)
                greeting = news.seated(self._table, device, seat)
                self._rumbles.assign(device, seat, greeting)
                self._table.interject(greeting)
        if self._owes_tip and any(device.kind == "gamepad" for device in whom):
            self._owes_tip = False
            self._table.interject(news.buttons(self._table))
        if self._count_motors():
            self._table.submit(Motors(self._board.motors))
        if (gamepads := self._with_gamepads_alone()) != self._gamepads:
            self._gamepads = gamepads
            self._table.submit(Gamepads(gamepads))
        if self._seating.remembered != self._stored:
            self._stored = self._seating.remembered
            self._jobs.do(partial(remember_seats, self._home, self._stored))
