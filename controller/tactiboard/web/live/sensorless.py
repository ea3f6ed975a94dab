"""Where the cells sense nothing, a page tells the table what a keypad would."""

from collections.abc import Callable

from tactiboard.core.keypad.typist import only_tile
from tactiboard.model.entries import Entry
from tactiboard.model.events import ChooseCell, Digits, Typed
from tactiboard.model.notation import Cell, Face, Seat
from tactiboard.web.live.grip import Grip
from tactiboard.web.live.picture import Picture
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Refused


def typed(now: Snapshot, seat: Seat, entry: Entry) -> Typed:
    game, face = now.picture.game, entry.face
    seen = face.turned(-now.quarters[seat]) if face and not game.piece(face) else None
    return Typed(seat, Digits(game.digits(entry.origin, entry.cell, face=seen)))


def require_step_at(now: Picture, cell: Cell) -> None:
    """A click on the cell that the guide names says that its step is made."""
    if now.step and cell != now.step.cell and cell not in now.leftovers:
        raise Refused("hand.other-cell", 409, cell=now.step.cell)


def require_use_of(now: Picture, cell: Cell) -> None:
    """A lesson would take a click with an empty hand for a tile that it cannot read."""
    if now.is_practice and now.judges and not (now.trial or now.lifted or now.is_movable(cell)):
        raise Refused("hand.stays" if cell in now.board else "hand.take-first", 409, cell=cell)


class SensorlessHand(Grip):
    """Holds the tile that a player has pointed out, at a real board with no sensors."""

    is_simulated = has_pad = False

    def __init__(self, submit: Callable[[Typed | ChooseCell], None]) -> None:
        super().__init__()
        self._submit = submit

    def tray(self, now: Snapshot) -> list[Face]:
        """All that the mover may be holding, since only they know what they have drawn."""
        picture = now.picture
        if picture.step or picture.wanted or picture.given:
            return picture.asked_tiles
        has_choice = picture.judges and not (picture.is_over or only_tile(picture.position))
        return picture.position.tray() if has_choice else []

    def pick(self, now: Snapshot, seat: Seat, face: Face) -> None:
        if face.design not in (each.design for each in self.tray(now)):
            raise Refused("hand.not-there", 409)
        if now.picture.owed_draws:
            self._submit(typed(now, seat, Entry(face=face)))
        else:
            self.take_or_return(now, face)

    def turn(self, now: Snapshot, seat: Seat) -> None:
        if held := self.held(now):
            self.hold(now, held.turned())
        elif trial := now.picture.trial:
            self._submit(typed(now, seat, Entry(trial.cell, trial.face.turned())))
        else:
            raise Refused("hand.take-first", 409)

    def touch(self, now: Snapshot, seat: Seat, cell: Cell) -> None:
        picture = now.picture
        lays = picture.judges and not (picture.is_over or picture.owed_draws)
        obvious = only_tile(picture.position) if lays and cell not in picture.board else None
        if picture.step or (picture.wanted and picture.wanted.cell == cell):
            require_step_at(picture, cell)
            self._submit(ChooseCell(None))
        elif face := self.held(now) or (obvious if picture.is_practice else None):
            self._submit(typed(now, seat, Entry(cell, face)))
        else:
            require_use_of(picture, cell)
            self._submit(ChooseCell(str(cell)))
        self.hold(now, None)
