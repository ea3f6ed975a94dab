"""What the table says as keypads and gamepads come and go."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tactiboard.model.events import Part
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.texts import Text
from tactiboard.runtime.table import Table

if TYPE_CHECKING:
    from tactiboard.runtime.controls.device import Device


def seated(table: Table, device: "Device", seat: Seat | None) -> Message:
    """That seat's motor plays its number. With ANYBODY the device is shared, with None unused."""
    said = _phrase(device, "seated" if seat else "no-seat" if seat is None else "shared", seat)
    facts = {"device": _noun(device), "seat": seat or None}
    told = Message(Kind.KEYPAD, Cue.RESTORED, table.board.shape.seats, (said,), facts, waits=True)
    if not seat:
        return told
    return replace(told, numbers=(seat,), felt={seat: Cue.RESTORED})


def buttons(table: Table) -> Message:
    """The coach names the keys of a keypad, which a gamepad does not have."""
    said = (Phrase("gamepad.buttons"),)
    return Message(Kind.TIP, Cue.ANSWER, table.board.shape.seats, said, waits=True)


def touched(table: Table, device: "Device", seat: Seat) -> Message:
    """Answers its first key, since nothing else tells two keypads apart."""
    return replace(seated(table, device, seat), phrases=(_phrase(device, "touched", seat),))


def unplugged(table: Table, device: "Device", seat: Seat) -> Message:
    return _warning(table, seat, _phrase(device, "unplugged.seat" if seat else "unplugged", seat))


def missing(table: Table, seat: Seat, name: str) -> Message:
    detail = Text("no device {name!r} can be used; `tactiboard keypads` lists them", name=name)
    return _warning(table, seat, Phrase("keypad.missing", seat=seat), detail)


def _noun(device: "Device") -> str:
    return "gamepad" if device.kind == "gamepad" else "keypad"


def _phrase(device: "Device", key: str, seat: Seat | None) -> Phrase:
    return Phrase(f"{_noun(device)}.{key}", seat=seat)


def _warning(table: Table, seat: Seat, said: Phrase, detail: str = "") -> Message:
    facts = {"part": Part.KEYPAD, "detail": detail, "seat": seat or None}
    numbers = (Part.KEYPAD.number, seat) if seat else (Part.KEYPAD.number,)
    everybody = table.board.shape.seats
    return Message(Kind.WARNING, Cue.WARNING, everybody, (said,), facts, numbers, waits=True)
