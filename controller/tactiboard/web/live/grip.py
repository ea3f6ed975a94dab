"""The tile that a page's hand holds."""

from tactiboard.model.notation import Face
from tactiboard.web.live.snapshot import Snapshot


class Grip:
    """It lets go when a turn, a game or an exercise begins."""

    def __init__(self) -> None:
        self._face: Face | None = None
        self._moment: object = None

    def held(self, now: Snapshot) -> Face | None:
        return self._face if self._moment == now.moment else None

    def hold(self, now: Snapshot, face: Face | None) -> None:
        self._face, self._moment = face, now.moment

    def take_or_return(self, now: Snapshot, face: Face) -> None:
        """A tile of the tray that is already in hand goes back."""
        held = self.held(now)
        self.hold(now, None if held and held.design == face.design else face)
