"""Tells the move on which a finished game turned."""

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.referee.announcer import Announcer
from tactiboard.games.match import Match
from tactiboard.model.analysis import Finding, Turn, TurningPoint
from tactiboard.model.messages import Cue, Kind, Message, Phrase


def lasting_lead(match: Match) -> TurningPoint | None:
    """With luck in a game, the move since which the winner has been ahead. It needs no search."""
    winner, found = match.position.winner, None
    for number, position in reversed(list(enumerate(match.positions))):
        others = [score for seat, score in position.scores.items() if seat != winner]
        if not (winner and number and others and position.scores[winner] > max(others)):
            break
        found = TurningPoint(number, Turn.LEAD)
    return found


def messages(announcer: Announcer, found: Finding | None) -> list[Message]:
    """One message, or none if no single move decided the game."""
    match = announcer.match
    if not isinstance(found, TurningPoint) or not 1 <= found.number <= len(match.moves):
        return []
    move, before = match.moves[found.number - 1], match.positions[found.number - 1]
    mover, cell = before.mover, move.cell
    instead = before.parse(found.better) if found.better else None
    better = instead.cell if instead else None
    described = before.describe(instead) if instead else None
    manner = ".move" if described else ".same-cell" if better == cell else ""
    said = (
        Phrase("turned", n=before.move_number(found.number - 1)),
        before.summary(move, announcer.who(mover))[0],
        Phrase(
            f"turned.{found.turn}{manner}",
            better=described or better,
            who=announcer.who(match.position.winner or mover),
        ),
    )
    cells = move.origin, cell, instead.origin if instead else None, better
    numbers = (
        *(Answer.TURNING_POINT.value, list(Turn).index(found.turn) + 1),
        *announcer.numbers(*filter(None, cells)),
    )
    facts = {"move": found.number, "seat": mover, "cell": cell, "turn": found.turn}
    facts |= {"better": better}
    to = announcer.everybody
    return [
        Message(
            Kind.TURNING_POINT, Cue.ANSWER, to, said, facts, numbers, waits=True, subject="trial"
        )
    ]
