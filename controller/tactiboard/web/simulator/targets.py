"""Which tile on the board a button means, since Turn and Show to the pad name none."""

from tactiboard.model.notation import Cell, Face
from tactiboard.web.live.snapshot import Snapshot
from tactiboard.web.pages.wording import Refused


def is_out_of_play(now: Snapshot, cell: Cell) -> bool:
    """Whether a click puts that tile away, since there is nowhere to lay it again."""
    if now.in_activity or now.position.over or cell in now.leftovers:
        return True
    return now.lying[cell] is None  # It belongs to another game.


def asked_to_turn(now: Snapshot) -> Cell | None:
    """A tile that lies in its cell the wrong way round, for a repair or for the computer."""
    goals: list[tuple[Cell, Face | None]] = []
    if now.repair:
        goals.append((now.repair, now.position.board.get(now.repair)))
    if (wanted := now.wanted) and now.lying.get(wanted.cell) == wanted.face:
        goals += wanted.changes.items()
    for cell, goal in goals:
        if goal and now.lying.get(cell) in goal.rotations()[1:]:
            return cell
    return None


def last_laid(now: Snapshot) -> Cell:
    """The newest tile that is not as it was played: a trial, or one that is being turned."""
    return _first([cell for cell, face, played in _newest_first(now) if face != played])


def trial(now: Snapshot) -> Cell:
    """The newest tile that has not been played."""
    unplayed = [
        cell
        for cell, face, played in _newest_first(now)
        if not played or played.design != face.design
    ]
    return _first(unplayed)


def _newest_first(now: Snapshot) -> list[tuple[Cell, Face, Face | None]]:
    """Each cell with a tile, that tile, and the one that was played there."""
    board = {} if now.in_activity else now.position.board
    return [
        (place, face, board.get(place))
        for place, face in reversed(list(now.lying.items()))
        if isinstance(place, Cell) and face and (now.in_activity or place not in now.leftovers)
    ]


def _first(cells: list[Cell]) -> Cell:
    if not cells:
        raise Refused("hand.take-first", 409)
    return cells[0]
