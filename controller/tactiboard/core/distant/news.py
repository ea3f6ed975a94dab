"""What the players are told of the other table."""

from enum import StrEnum

from tactiboard.core.referee.announcer import Announcer
from tactiboard.games import GAMES
from tactiboard.model.distant import SharedGame
from tactiboard.model.events import Part
from tactiboard.model.messages import Cue, Kind, Message, Phrase


class Standing(StrEnum):
    """How things stand with the partner. Its place here is the second number after the cue."""

    JOINED = "joined"
    LOST = "lost"
    WAITING = "waiting"
    DECLINED = "declined"
    LEFT = "left"
    DISPUTED = "disputed"
    INVITED = "invited"


_CUES = {
    Standing.JOINED: Cue.RESTORED,
    Standing.WAITING: Cue.ANSWER,
    Standing.DISPUTED: Cue.FAULT,
    Standing.INVITED: Cue.MENU,
}


def standing(announcer: Announcer, partner: str, now: Standing, *said: Phrase) -> Message:
    numbers = (Part.ROOM.number, list(Standing).index(now) + 1)
    return announcer.public(
        Kind.DISTANT,
        _CUES.get(now, Cue.WARNING),
        *(said or [Phrase(f"distant.{now}", who=partner)]),
        numbers=() if now is Standing.JOINED else numbers,
        subject="invitation" if now is Standing.INVITED else "partner",
        table=partner,
        state=now,
    )


def invitation(announcer: Announcer, partner: str, offer: SharedGame) -> Message:
    terms = offer.terms
    game = GAMES.get(offer.terms.game)
    # The partner's words are never spoken, only this table's own for what it knows.
    names = [Phrase(f"game.{game.name}") if game else Phrase("distant.unknown-game")]
    if game:
        names += [
            game.phrase(f"variant.{name}") for name in game.variants if name in terms.variants
        ]
    said = Phrase("distant.invited", who=partner, game=tuple(names), seat=offer.partnership.seat)
    return standing(announcer, partner, Standing.INVITED, said)


def withdrawn(announcer: Announcer) -> Message:
    """The move that was being laid no longer holds, as when its player has left the game."""
    said = Phrase("distant.withdrawn", who=announcer.who(announcer.match.position.mover))
    return announcer.public(Kind.GUIDE, Cue.UNDONE, said, waits=False, subject="trial")
