"""The one motor of a box that all the players share."""

from tactiboard.boards.board import Board
from tactiboard.core.controller import Controller
from tactiboard.model.notation import Seat
from tactiboard.output.cue_player import CuePlayer
from tactiboard.output.rhythms import Rhythms


class SharedMotor:
    """Plays what the holder of the box would feel at a seat of their own.

    A secret is left out while the box may still be in the hands of the player before.
    """

    def __init__(self, controller: Controller, board: Board, rhythms: Rhythms) -> None:
        self.cues = CuePlayer(rhythms, board.shape.seats, self)
        self._controller, self._board = controller, board
        self._running_for: Seat | None = None

    def set_motor(self, seat: Seat, on: bool) -> None:
        if on and not self._may_feel(seat):
            return
        if on or self._running_for == seat:
            self._running_for = seat if on else None
            self._board.set_motor(self._board.shape.boxes[0], on)

    def set_tone(self, hz: int | None) -> None:
        self._board.set_tone(hz)

    def _may_feel(self, seat: Seat) -> bool:
        playback = self.cues.playing(seat)
        is_secret = playback and playback.spells_a_secret and not playback.message.plays_alone
        return seat == self._controller.box_holder and not (
            is_secret and self._controller.box_keeps_secrets
        )
