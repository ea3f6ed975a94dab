"""Tells a good move: first its cell and why, then the tile."""

from dataclasses import replace

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.steps import directions
from tactiboard.games.moves import without_secrets
from tactiboard.games.position import State
from tactiboard.model.analysis import Hint, Why
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Mission, Seat


def messages(announcer: Announcer, hint: Hint, move: AnyMove) -> list[Message]:
    position = announcer.match.position
    seat = position.mover
    said = announcer.about("hint.good", move), _reason(position, hint, move)
    numbers = (Answer.HINT_CELL.value, *announcer.numbers(move.cell), list(Why).index(hint.why) + 1)
    facts = {"seat": seat, "topic": "hint-cell", "cell": move.cell, "why": hint.why}
    where = Message(Kind.HINT, Cue.ANSWER, (seat,), said, facts, numbers)
    how = directions(replace(announcer, only=seat), move, Kind.HINT, seat=seat, topic="hint-tile")
    numbers = (Answer.HINT_TILE.value, *how.numbers)
    return [where, replace(where, phrases=how.phrases, facts=how.facts, numbers=numbers)]


def excuse(announcer: Announcer, seat: Seat, key: str) -> Message:
    """Says why there is no hint, or none yet."""
    said = announcer.by_board("hint.which-tile") if key == "which-tile" else Phrase(f"hint.{key}")
    facts = {"seat": seat, "topic": f"hint-{key}"}
    return Message(Kind.ANSWER, Cue.ANSWER, (seat,), (said,), facts, (Answer.HINT_CELL.value, 0))


def _reason(position: State, hint: Hint, move: AnyMove) -> Phrase:
    if hint.why is Why.BEST:
        return without_secrets(position, keep_own=False).merit(move) or Phrase("why.best")
    if hint.why is Why.SCORES and hint.mission:
        return Phrase("why.scores.shape", mission=Mission(hint.mission))
    return Phrase(f"why.{hint.why}", mission=Mission(hint.mission) if hint.mission else "")
