"""How a move gets from a player's hands to the referee, on a board that senses its cells."""

from collections.abc import Iterator, Sequence

from tactiboard.core.dialogues.dialogue import Action, Dialogue, TableView
from tactiboard.core.seat_buttons import SeatButtons
from tactiboard.model.effects import Effect
from tactiboard.model.events import ChooseCell
from tactiboard.model.notation import Cell, Face, Seat
from tactiboard.model.readings import Settled
from tactiboard.sensing.senses import Sensed


class SensedBoard:
    """The sensors tell the referee all, so there is little to add. `PassiveBoard` has none."""

    pad_begins_a_move = False  # Then a tile on the pad ends the menu, as one in a cell does.

    def __init__(self, table: TableView, buttons: SeatButtons) -> None:
        self._table, self._buttons = table, buttons

    @property
    def keeps_secrets(self) -> bool:
        """Whether a box that the players share may be in the wrong hands for a secret."""
        return False

    def set_up(self, t_ms: int) -> None:
        """Comes before a game begins or goes on."""

    def show(self, face: Face, t_ms: int) -> Iterator[Effect]:
        """Answers a tile on the pad."""
        yield self._table.referee.announcer.shown(face)

    def cell_to_name(self, changes: Sequence[Sensed]) -> Cell | None:
        """A tile that has just landed where no sensor can name it, so that a player must."""
        table = self._table
        if table.shape.hall_sensors and not table.senses.pad_broken:
            return None
        unnamed = [] if table.referee.match.position.over else table.referee.unnamed_cells()
        return next((c.cell for c in changes if isinstance(c, Settled) and c.cell in unnamed), None)

    def question(self, seat: Seat, t_ms: int) -> Dialogue | None:
        """What a DONE must ask before it can play. With None, pass the press to `done`."""
        return None

    def done(self, seat: Seat, t_ms: int) -> Iterator[Effect]:
        return self._buttons.done(seat, t_ms)

    def as_action(self, choice: ChooseCell) -> Action | None:
        """What sensors would have made of a chosen cell. None if it cannot be chosen."""
        return None

    def choose(self, action: Action, quarters: int, t_ms: int) -> Iterator[Effect]:
        """Carries out what `as_action` gave."""
        yield from ()

    def take_back(self, t_ms: int) -> Iterator[Effect]:
        yield from self._buttons.news(self._table.referee.take_back(t_ms))

    def reworded(self, effects: list[Effect]) -> list[Effect]:
        """Fits the table's usual words to this board."""
        return effects
