"""The keys to the console's pages. They are kept in the home, so that they outlive a restart.

The facilitator hands out invitations, and yet must not read a seat's secrets. So an invitation
opens no page: one device trades it, once, for a key that the facilitator never sees.
"""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from tactiboard.model.errors import BadInput
from tactiboard.model.notation import Seat, seats
from tactiboard.storage.own_files import read_json, write_json

TOKEN_PATTERN = r"^[A-Za-z0-9_-]{22}\Z"
_MOST_REMEMBERED = 64

_Token = Annotated[str, msgspec.Meta(pattern=TOKEN_PATTERN)]


def new_token() -> str:
    return secrets.token_urlsafe(16)


def same_token(known: str, given: str) -> bool:
    return secrets.compare_digest(known.encode(), given.encode(errors="replace"))


class Withdrawal(StrEnum):
    """Why a link no longer works. Its page says so with the phrase `error.<value>`."""

    NEW_LINK = "withdrawn"
    RENAMED = "renamed"
    OTHER_DEVICE = "other-device"
    CONSOLE = "console-withdrawn"


class Holder(Struct, frozen=True):
    """The device that has taken a seat."""

    key: _Token
    device: _Token  # Its cookie.
    name: str  # Of the player who had the seat then.
    games: tuple[int | None, ...] = ()  # The shuffle seeds of the games for which it had the seat.


class _Stored(Struct):
    keys: Literal[1]  # The format.
    facilitator: _Token = field(default_factory=new_token)
    facilitator_devices: list[_Token] = []
    invitations: dict[Seat, _Token] = {}
    holders: dict[Seat, Holder] = {}
    withdrawn: dict[_Token, Withdrawal] = {}
    suspended: dict[Seat, Holder] = {}  # Until a game names that player at that seat again.


class Keys:
    """The facilitator's token, and each seat's invitation and key, in a file of mode 600."""

    def __init__(self, path: Path, on_failure: Callable[[OSError], None]) -> None:
        """If the file is missing or damaged, new keys are made and the old links stop working."""
        self._path = path
        self._on_failure = on_failure
        try:
            self._stored = read_json(path, _Stored) or _Stored(1)
        except BadInput:
            self._stored = _Stored(1)
        if missing := set(seats(4)) - set(self._stored.invitations):
            self._stored.invitations |= {seat: new_token() for seat in missing}
            self._save()

    @property
    def facilitator(self) -> str:
        return self._stored.facilitator

    def is_facilitator(self, token: str) -> bool:
        return same_token(self.facilitator, token)

    def is_facilitators_device(self, device: str) -> bool:
        return any(same_token(known, device) for known in self._stored.facilitator_devices)

    def invitation(self, seat: Seat) -> str:
        return self._stored.invitations[seat]

    def invited(self, token: str) -> Seat | None:
        invitations = self._stored.invitations.items()
        return next((seat for seat, known in invitations if same_token(known, token)), None)

    def holder(self, seat: Seat) -> Holder | None:
        return self._stored.holders.get(seat)

    def seated(self, token: str) -> Seat | None:
        holders = self._stored.holders.items()
        return next((seat for seat, holder in holders if same_token(holder.key, token)), None)

    def held_by(self, device: str) -> dict[Seat, str]:
        """The keys of the seats that this device has taken."""
        holders = sorted(self._stored.holders.items())
        return {seat: each.key for seat, each in holders if same_token(each.device, device)}

    def withdrawal(self, token: str) -> Withdrawal | None:
        if any(same_token(holder.key, token) for holder in self._stored.suspended.values()):
            return Withdrawal.RENAMED
        return self._stored.withdrawn.get(token)

    def give_seat(self, seat: Seat, holder: Holder) -> None:
        if before := self.holder(seat) or self._stored.suspended.pop(seat, None):
            self._stored.withdrawn[before.key] = Withdrawal.OTHER_DEVICE
        self._stored.holders[seat] = holder
        self._save()

    def admit_facilitator(self, device: str) -> None:
        self._stored.facilitator_devices.append(device)
        self._save()

    def withdraw_seat(self, seat: Seat, why: Withdrawal) -> None:
        """Closes its page and its invitation, and makes a new invitation."""
        stored = self._stored
        stored.withdrawn[stored.invitations[seat]] = why
        stored.invitations[seat] = new_token()
        if holder := stored.holders.pop(seat, None) or stored.suspended.pop(seat, None):
            stored.withdrawn[holder.key] = why
        self._save()

    def withdraw_suspended(self) -> None:
        for seat in list(self._stored.suspended):
            self.withdraw_seat(seat, Withdrawal.RENAMED)

    def follow_game(
        self, names: Mapping[Seat, str], seed: int | None, *, has_moves: bool, is_restart: bool
    ) -> list[Seat]:
        """Leaves a device its seat only if that is still its player's. Returns the seats lost.

        A player with no name is taken to stay for a new game, but not to be the one who sat there
        in a stored game that the device had no part in.
        """
        stored, lost = self._stored, []
        before = (dict(stored.holders), dict(stored.suspended))
        is_blank_start = is_restart and not (has_moves or any(names.values()))
        for seat, holder in (stored.suspended | stored.holders).items():
            name, is_suspended = names.get(seat, ""), seat in stored.suspended
            was_in_game = seed in holder.games or not holder.games
            if name == holder.name and (name or was_in_game or not has_moves):
                stored.suspended.pop(seat, None)
                games = (*(each for each in holder.games if each != seed), seed)
                stored.holders[seat] = replace(holder, games=games[-_MOST_REMEMBERED:])
            elif is_blank_start:  # The same players may be about to be named again.
                stored.holders.pop(seat, None)
                stored.suspended[seat] = holder
            else:
                self.withdraw_seat(seat, Withdrawal.RENAMED)
                lost += [] if is_suspended else [seat]
        if before != (stored.holders, stored.suspended):
            self._save()
        return lost

    def withdraw_facilitator(self, *, keeping: str) -> None:
        """Makes a new token, and shuts out every device except `keeping`."""
        stored = self._stored
        stored.withdrawn[stored.facilitator] = Withdrawal.CONSOLE
        stored.facilitator, stored.facilitator_devices = new_token(), [keeping]
        self._save()

    def _save(self) -> None:
        stored = self._stored
        stored.withdrawn = dict(list(stored.withdrawn.items())[-_MOST_REMEMBERED:])
        del stored.facilitator_devices[:-_MOST_REMEMBERED]
        try:
            write_json(self._path, stored)
        except OSError as error:
            # The old file would bring withdrawn keys back after a restart.
            with suppress(OSError):
                self._path.unlink()
            self._on_failure(error)
