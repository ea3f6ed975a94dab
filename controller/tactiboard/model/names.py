"""A player's name as the messages carry it."""

from collections.abc import Mapping

from tactiboard.model.notation import Seat


class PlayerName(str):
    """As the player wrote it, with what a voice or a display needs if it cannot give that."""

    seat: Seat
    others: tuple[str, ...]  # The other players' names, from which it must differ.

    @classmethod
    def at(cls, seat: Seat, names: Mapping[Seat, str]) -> "PlayerName":
        name = cls(names.get(seat, ""))
        name.seat, name.others = seat, tuple(names[other] for other in names if other != seat)
        return name
