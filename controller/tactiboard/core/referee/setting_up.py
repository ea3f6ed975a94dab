"""Has a game's starting pieces set up: by a few sentences, and cell by cell only for the rest."""

from math import inf

from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.guide import Guide
from tactiboard.core.referee.layout import Layout
from tactiboard.core.referee.pieces import cells_of, where
from tactiboard.model.messages import Cue, Kind, Message, Phrase

FEW_CELLS = 4  # So many are quicker to name one by one.
_STILL_MS = 4000  # Hands that are at work are not interrupted.


def directions(announcer: Announcer, *, may_go_by_cell: bool = True) -> Message:
    setup = announcer.match.setup
    said = [setup.game.phrase(key) for key in setup.game.set_up]
    if setup.fen:
        said = [
            each for seat in setup.seats for each in where(announcer, cells_of(announcer, seat))
        ]
    if may_go_by_cell:
        said.append(Phrase("set-up.keys"))
    return announcer.public(
        Kind.GUIDE, Cue.LAY, Phrase("set-up"), *said, numbers=(0, 0), subject="repair"
    )


class SettingUp:
    """Lasts until the board is right. Nobody's turn begins before that."""

    def __init__(self, announcer: Announcer, layout: Layout) -> None:
        self.guide = Guide(announcer, layout)
        self.goes_by_cell = len(layout.changed) <= FEW_CELLS
        self._announcer, self._layout = announcer, layout

    @property
    def deadline_ms(self) -> float:
        layout = self._layout
        if self.goes_by_cell:
            return self.guide.deadline_ms
        is_nearly_done = len(layout.changed) <= FEW_CELLS
        return max(layout.since_ms.values()) + _STILL_MS if is_nearly_done else inf

    def review(self) -> list[Message]:
        layout, board = self._layout, self._announcer.match.position.board
        self.goes_by_cell |= layout.now_ms >= self.deadline_ms
        layout.leftovers = set(layout.changed)
        if not layout.changed:
            said = Phrase("restored")
            return [self._announcer.public(Kind.RESTORED, Cue.RESTORED, said, subject="repair")]
        return self.guide.review(board, list(layout.changed)) if self.goes_by_cell else []
