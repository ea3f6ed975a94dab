"""Decides when a visitor is welcomed, and when MENU answers the offer to calibrate."""

from tactiboard.core.dialogues.calibrating import offer
from tactiboard.core.dialogues.dialogue import TableView
from tactiboard.core.modes import Mode
from tactiboard.model.events import Press
from tactiboard.model.messages import Message
from tactiboard.model.notation import Face
from tactiboard.model.readings import Reading


class Greeter:
    """A welcome waits for an empty board. It is owed at the start, and after every game."""

    def __init__(self, table: TableView, *, owes_welcome: bool) -> None:
        self.owes_welcome = owes_welcome
        self._table = table
        self._offers_calibration = False

    def offer_calibration(self) -> Message:
        """With the coach, MENU accepts it, if that is the first thing that anybody does."""
        self._offers_calibration = self._table.preferences.coach
        return offer(self._table, by_next_press=self._offers_calibration)

    def see(self, reading: Reading) -> None:
        if isinstance(reading, Face):
            self._offers_calibration = False

    def accepts_calibration(self, press: Press, mode: Mode) -> bool:
        """Any press ends the offer. A welcome that it cuts short is given afterwards."""
        offered, self._offers_calibration = self._offers_calibration, False
        accepts = offered and not press.seat and mode in (Mode.WELCOME, Mode.PLAYING)
        self.owes_welcome |= accepts and mode is Mode.WELCOME
        return accepts

    def begins_welcome(self) -> bool:
        """True once, when the welcome is due."""
        referee = self._table.referee
        self.owes_welcome &= not referee.match.moves
        is_owed = self.owes_welcome or referee.match.position.over
        is_owed = is_owed and self._table.senses.sign != 0  # Calibration comes first.
        if not (is_owed and self._table.preferences.coach and referee.layout.is_empty):
            return False
        self.owes_welcome = False
        return True
