"""Decides when a visitor is welcomed, and when MENU answers the offer to calibrate."""

from tactiboard.core.dialogues.calibrating import offer
from tactiboard.core.modes import Mode
from tactiboard.core.referee.layout import Layout
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.model.events import Press
from tactiboard.model.messages import Message
from tactiboard.model.notation import Face
from tactiboard.model.readings import Report


class Greeter:
    """A welcome is owed at the start and after each game. It waits for a board with no moves."""

    def __init__(self, *, owes_welcome: bool) -> None:
        self.owes_welcome = owes_welcome
        self._offers_calibration = False

    def offer_calibration(self, scene: Scene) -> Message:
        """With the coach, MENU accepts it, if that is the first thing that anybody does."""
        self._offers_calibration = scene.preferences.coach
        return offer(scene, by_next_press=self._offers_calibration)

    def see(self, reading: Report) -> None:
        if isinstance(reading, Face):
            self.end_offer()

    def end_offer(self) -> None:
        self._offers_calibration = False

    def would_accept_calibration(self, press: Press, mode: Mode) -> bool:
        return self._offers_calibration and not press.seat and mode in (Mode.WELCOME, Mode.PLAYING)

    def accepts_calibration(self, press: Press, mode: Mode) -> bool:
        """Any press ends the offer. A welcome that it cuts short is given afterwards."""
        accepts = self.would_accept_calibration(press, mode)
        self.end_offer()
        self.owes_welcome |= accepts and mode is Mode.WELCOME
        return accepts

    def begins_welcome(self, match: Match, layout: Layout) -> bool:
        """True once, when the welcome is due."""
        self.owes_welcome &= not match.moves
        is_ready = not (match.moves or layout.changed)
        if match.position.over:  # The board has been cleared, or set up again.
            start = match.positions[0].board
            is_ready = not layout.taken or bool(layout.changed and set(layout.taken) == set(start))
        if not (is_ready and (self.owes_welcome or match.position.over)):
            return False
        self.owes_welcome = False
        return True
