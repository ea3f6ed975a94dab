"""How a game has ended, when its rules did not end it."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from tactiboard.model.notation import Seat


class Ending(msgspec.Struct, frozen=True, omit_defaults=True):
    """It is stored and published in this form."""

    reason: Literal["resigned", "agreed", "claimed"]
    # Who has resigned. Two distant players may both do so while they are out of contact.
    by: Annotated[tuple[Annotated[Seat, Meta(ge=1, le=4)], ...], Meta(max_length=2)] = ()

    def __post_init__(self) -> None:
        if bool(self.by) != (self.reason == "resigned"):
            raise ValueError("`by` goes with the reason `resigned`, and with no other")


AGREED, CLAIMED = Ending("agreed"), Ending("claimed")


def resigned(*seats: int) -> Ending:
    return Ending("resigned", tuple(map(Seat, sorted(set(seats)))))
