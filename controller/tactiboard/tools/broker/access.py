"""Who may read and write which topics, as Mosquitto's access list."""

from collections.abc import Iterator, Mapping

import msgspec

from tactiboard.model.distant import Name
from tactiboard.room.payloads import (
    FACILITATOR,
    Day,
    Earlier,
    Order,
    Play,
    Presence,
    Signal,
    Status,
    topic_of,
)

_OF_A_TABLE = (Presence, Status, Day, Earlier, Play, Signal)
_FOR_A_PARTNER = (Presence, Play, Signal)  # These hold no player's name.
_ANY = "+"


class Access(msgspec.Struct, frozen=True):
    """What one name on the broker is for."""

    room: Name
    is_follower: bool = False  # A program that reads the whole room, and not a table.


def access_list(members: Mapping[str, Access]) -> str:
    lines = ["# Written by `tactiboard room setup`, which overwrites any change."]
    lines += ["", f"user {FACILITATOR}"]
    lines += [f"topic read {topic_of(_ANY, _ANY, kind)}" for kind in _OF_A_TABLE]
    lines += [f"topic write {topic_of(_ANY, FACILITATOR, Order, _ANY)}"]
    for name, access in sorted(members.items()):
        lines += ["", f"user {name}", *_rights(name, access)]
    return "\n".join(lines) + "\n"


def _rights(name: str, access: Access) -> Iterator[str]:
    room = access.room
    if access.is_follower:
        yield from (f"topic read {topic_of(room, _ANY, kind)}" for kind in _OF_A_TABLE)
        return
    yield from (f"topic readwrite {topic_of(room, name, kind)}" for kind in _OF_A_TABLE)
    yield from (f"topic read {topic_of(room, _ANY, kind)}" for kind in _FOR_A_PARTNER)
    yield f"topic read {topic_of(room, FACILITATOR, Order, name)}"
