"""Does to the layout what a typed entry says, and has the referee answer it."""

from tactiboard.core.referee import telling
from tactiboard.core.referee.announcer import Decline
from tactiboard.core.referee.referee import Referee
from tactiboard.core.referee.waiting import Need
from tactiboard.games.trial import Laid
from tactiboard.model.effects import Effect
from tactiboard.model.entries import Entry
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import Cell, Face, Seat
from tactiboard.model.readings import AWAY


def enter(referee: Referee, seat: Seat, entry: Entry) -> list[Effect]:
    """A whole entry replaces the trial. An empty one only ends it."""
    announcer, layout, position = referee.announcer, referee.layout, referee.match.position
    cell, face, origin = entry
    if face and not cell:
        is_sensed = announcer.shape.senses_cells
        return _name(referee, seat, face) if is_sensed else telling.show(referee, face)
    waiting = referee.waiting
    if waiting.is_for_absent or waiting.need is Need.REPAIR:
        return [waiting.prompt(announcer, Kind.GUIDE)]
    if position.over or seat != position.mover:
        return [*waiting.declined(announcer, seat)]
    if face or origin or not cell:
        layout.withdraw()
        layout.carried = face
    if not cell:
        erased = Message(
            Kind.TYPED, Cue.UNDONE, (seat,), (Phrase("typed.withdrawn"),), {"seat": seat}
        )
        return [erased, *referee.review()]
    if not origin:
        return telling.choose(referee, cell, 1)
    if not (piece := position.board.get(origin)):
        return [announcer.declined(seat, Decline.NO_TILE, Phrase("read.free", cell=origin))]
    telling.carry(layout, position, origin, cell)
    if referee.trial.laid:
        return referee.review()
    layout.withdraw()  # The piece has gone where its like stands, which changes no cell.
    return [announcer.refused(Laid(cell, piece, position.why_not(cell, piece, origin), origin))]


def _name(referee: Referee, seat: Seat, face: Face) -> list[Effect]:
    """For the tile that has just been laid, or else for the next."""
    announcer, layout = referee.announcer, referee.layout
    if telling.is_played(referee.match.position, face) and not _played_cell(referee, face):
        return [announcer.declined(seat, Decline.NO_TILE, Phrase("pad.played"))]
    trial = referee.trial
    loose = [each.cell for each in trial.laid if each.cell not in layout.expected]
    cell = _played_cell(referee, face) if not trial.unnamed else None
    if not (cell := cell or next(iter((*reversed(trial.unnamed), *loose)), None)):
        layout.withdraw()
        layout.carried = face
        return [*referee.review(), telling.shown(announcer, face)]
    if cell in layout.expected:
        layout.forget(cell)
    else:  # A played tile that was taken to be replaced is as it was.
        layout.forget(cell, *(each.cell for each in trial.laid if each.cell in layout.expected))
    layout.tell({cell: face})
    return referee.review()


def _played_cell(referee: Referee, face: Face) -> Cell | None:
    """The played cell that was refilled last, if this is its tile turned, or may replace it."""
    position, layout = referee.match.position, referee.layout
    cell = next(reversed(layout.touched), None)
    if not (cell and cell in position.board and layout.readings[cell] not in AWAY):
        return None
    may_replace = any(move.cell == cell for move in position.plain_moves((face,)))
    return cell if may_replace or position.board[cell].design == face.design else None
