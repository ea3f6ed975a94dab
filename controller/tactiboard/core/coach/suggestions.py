"""Offers a beginner a move, and leads their hand to it."""

from tactiboard.core.referee.steps import directions, steering, turn_by
from tactiboard.core.scene import Scene
from tactiboard.games.moves import nearest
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

    def on_free_cells(moves: list[AnyMove]) -> list[AnyMove]:
        return [move for move in moves if move.origin or move.cell not in position.board]

    if laid and (laid.origin or laid.face.design in position.tray()):
        with_its_like = on_free_cells(position.plain_moves((laid.face,)))
        with_it = [move for move in with_its_like if move.origin == laid.origin]
        with_it = nearest(with_it, position, laid.cell)
        if move := _scoring(scene, with_it):
            return directions(announcer, move, Kind.TIP, Phrase("suggest.scores"))
        if move := next(iter(with_it), None):
            said = steering(announcer, laid.cell, move.cell, "suggest.move")
            if move.cell == laid.cell:
                said = Phrase("guide.turn", how=turn_by(laid.face, move.face))
            numbers = directions(announcer, move, Kind.TIP).numbers
            return announcer.public(Kind.TIP, Cue.LAY, said, numbers=numbers, subject="trial")
    # Where tiles are drawn blind, any of them will do to find the cells.
    moves = on_free_cells(position.plain_moves(tuple(position.tray()[: position.draws])))
    if not (move := good or next(iter(nearest(moves, position)), None)):
        return None
    if position.draws:
        key = "suggest.double-draw" if position.draws > 1 else "suggest.draw"
        draw = Phrase(key, cell=move.cell)
        numbers = announcer.numbers(move.cell)
        return announcer.public(
            Kind.TIP, Cue.LAY, draw, numbers=numbers, subject="trial", cell=move.cell
        )
    if laid and laid.origin:
        return directions(announcer, move, Kind.TIP, Phrase("remind.put-back", cell=laid.origin))
    return directions(announcer, move, Kind.TIP, Phrase("suggest.instead" if laid else "suggest"))


def _scoring(scene: Scene, moves: list[AnyMove]) -> AnyMove | None:
    position = scene.position
    if not position.draws or (position.secret and not scene.match.is_for_one_person):
        return None
    scorers = ({done.seat for done in position.after(move).completed} for move in moves)
    return next((m for m, who in zip(moves, scorers, strict=True) if position.mover in who), None)
