"""Which messages are out of date, and which must arrive whatever cuts in.

Voices, motors and displays each have a queue, and all three go by these rules.
"""

from collections.abc import Iterable, Sequence

from tactiboard.model.messages import Kind, Message

_ANOTHER_COURSE = (Kind.UNDONE, Kind.NEW_GAME, Kind.RESUMED)
_ANOTHER_TURN = (*_ANOTHER_COURSE, Kind.PLAYED, Kind.OVER)

# What has happened stays true, whatever follows on its subject. Only these kinds end it.
_HOLDS_UNTIL: dict[Kind, tuple[Kind, ...]] = {
    Kind.PLAYED: (),
    Kind.UNDONE: (),
    Kind.NEW_GAME: (Kind.NEW_GAME,),
    Kind.OVER: (Kind.UNDONE,),
    Kind.MISSION: _ANOTHER_COURSE,
    Kind.SCORE: _ANOTHER_COURSE,
    Kind.DEALT: _ANOTHER_COURSE,
    Kind.SKIPPED: _ANOTHER_COURSE,
    Kind.UNCOVERED: _ANOTHER_COURSE,
}
# By a message's subject, or else its kind: the kinds that end it though their subject is another.
_ALSO_ENDED_BY: dict[str, tuple[Kind, ...]] = {
    "turn": (Kind.COMPUTER, Kind.REMOTE),
    "trial": _ANOTHER_TURN,
    "repair": (Kind.NEW_GAME, Kind.RESUMED, Kind.OVER),
    Kind.BONUS: (*_ANOTHER_TURN, Kind.FITS, Kind.REFUSED, Kind.TARGET),
    Kind.CLAIM: _ANOTHER_TURN,
    Kind.GUIDE: _ANOTHER_COURSE,
}
# These come by the clock, so a slow voice or reader may not have reached what they repeat.
_ADVICE = (Kind.REMINDER, Kind.TIP)
_BEGINNINGS = (Kind.SHOWN, Kind.TYPED)  # Of a move, before there is a trial.
_MUST_ARRIVE = (
    *(Kind.TURN, Kind.SKIPPED, Kind.OVER, Kind.COMPUTER, Kind.REMOTE, Kind.UNCOVERED),
    *(Kind.DEALT, Kind.MISSION, Kind.FAULT, Kind.WARNING, Kind.DISTANT, Kind.SIGNAL),
)


def is_outdated(old: Message, by: Iterable[Message]) -> bool:
    """`by` are the messages of a later event."""
    return any(_outdates(new, old) for new in by)


def _outdates(new: Message, old: Message) -> bool:
    if old.kind in _HOLDS_UNTIL:
        return new.kind in _HOLDS_UNTIL[old.kind]
    if new.kind in _ALSO_ENDED_BY.get(old.subject or old.kind, ()):
        return True
    if old.kind is Kind.UNSEATED and new.kind in (Kind.FITS, Kind.REFUSED):
        return new.facts.get("cell") == old.facts.get("cell")
    if old.kind in (Kind.COMPUTER, Kind.REMOTE) and new.kind is Kind.ANSWER:
        return new.cue is old.cue and new.numbers == old.numbers  # ASK says the move again.
    if not old.subject or new.subject != old.subject:
        return False
    if old.kind is Kind.READY:  # Only a player's own doing shows them that the table is on.
        return not new.waits
    if old.kind is Kind.SIGNAL:  # The offer of another does not withdraw it.
        return new.kind is Kind.SIGNAL
    return new.kind not in _ADVICE or old.kind in _ADVICE


def must_arrive(message: Message) -> bool:
    # Guidance with no subject is for a step that no sensor checks, so nothing asks for it again.
    is_told_once = message.kind is Kind.GUIDE and not message.subject
    return message.waits and (message.kind in _MUST_ARRIVE or is_told_once)


def comes_again(old: Message, cut_off_by: Sequence[Message]) -> bool:
    """Whoever has begun a move needs no second word of whose turn it is."""
    has_begun = any(new.subject == "trial" or new.kind in _BEGINNINGS for new in cut_off_by)
    return must_arrive(old) and not (old.kind is Kind.TURN and has_begun)


def cuts_in(new: Message, untold: Iterable[Message]) -> bool:
    """A result that was told after the word of a new game would seem to be that game's."""
    follows_a_result = new.kind is Kind.NEW_GAME and any(old.kind is Kind.OVER for old in untold)
    return not (new.waits or follows_a_result)
