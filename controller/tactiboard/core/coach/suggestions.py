"""Offers a beginner a move, and leads their hand to it."""

from collections.abc import Iterable

from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.steps import directions, steering, turn_by
from tactiboard.core.scene import Scene
from tactiboard.games.moves import nearest
from tactiboard.games.position import State
from tactiboard.games.trial import Laid
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove


def suggestion(scene: Scene, good: AnyMove | None) -> Message | None:
    """It is said aloud, so it uses no missions but open ones and those of a lone player.

    A refused tile is kept if it fits anywhere, and is led to where it scores if it can.
    `good` is the solver's move. Until it has one, a move near the middle will do.
    """
    announcer = scene.announcer
    position = scene.position
    laid = scene.waiting.trial.first
    is_own = laid and (laid.origin or laid.face.design in position.tray())
    with_it = position.plain_moves((laid.face,)) if laid and is_own else []
    if laid and (
        move := _scoring(scene, nearest(on_free_cells(position, with_it), position, laid.cell))
    ):
        return directions(announcer, move, Kind.TIP, Phrase("suggest.scores"))
    if laid and (way := way_to_nearest(announcer, laid, with_it)):
        return way
    # Where tiles are drawn blind, any of them will do to find the cells.
    moves = on_free_cells(position, position.plain_moves(tuple(position.tray()[: position.draws])))
    if not (move := good or next(iter(nearest(moves, position)), None)):
        return None
    if position.draws:
        key = "suggest.double-draw" if position.draws > 1 else "suggest.draw"
        draw = Phrase(key, cell=move.cell)
        numbers = announcer.numbers(move.cell)
        return announcer.public(
            Kind.TIP, Cue.LAY, draw, numbers=numbers, subject="trial", cell=move.cell
        )
    return instead_of(announcer, laid, move)


def way_to_nearest(announcer: Announcer, laid: Laid, moves: Iterable[AnyMove]) -> Message | None:
    """Leads a piece from where it lies to one of these moves, if it can make any."""
    position = announcer.match.position
    with_it = [move for move in on_free_cells(position, moves) if move.origin == laid.origin]
    if not (move := next(iter(nearest(with_it, position, laid.cell)), None)):
        return None
    said = steering(announcer, laid.cell, move.cell, "suggest.move")
    if move.cell == laid.cell:
        said = Phrase("guide.turn", how=turn_by(laid.face, move.face))
    numbers = directions(announcer, move, Kind.TIP).numbers
    return announcer.public(Kind.TIP, Cue.LAY, said, numbers=numbers, subject="trial")


def instead_of(announcer: Announcer, laid: Laid | None, move: AnyMove) -> Message:
    lead = Phrase("suggest.instead" if laid else "suggest")
    if laid and laid.origin:
        lead = Phrase("remind.put-back", cell=laid.origin)
    return directions(announcer, move, announcer.kind or Kind.TIP, lead)


def on_free_cells(position: State, moves: Iterable[AnyMove]) -> list[AnyMove]:
    return [move for move in moves if move.origin or move.cell not in position.board]


def _scoring(scene: Scene, moves: list[AnyMove]) -> AnyMove | None:
    position = scene.position
    if not position.draws or (position.secret and not scene.match.is_for_one_person):
        return None
    scorers = ({done.seat for done in position.after(move).completed} for move in moves)
    return next((m for m, who in zip(moves, scorers, strict=True) if position.mover in who), None)
