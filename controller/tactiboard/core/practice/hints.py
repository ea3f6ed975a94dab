"""Tells a good move: first its cell and why, then the tile."""

from dataclasses import replace

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.referee.announcer import Announcer
from tactiboard.core.referee.steps import directions
from tactiboard.core.scene import Scene
from tactiboard.games.moves import without_secrets
from tactiboard.games.position import State
from tactiboard.model.analysis import Hint, Why
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.notation import AnyMove, Mission, Seat


def move_on_trial(scene: Scene) -> AnyMove | None:
    """The one that DONE would play, with no question."""
    moves = scene.waiting.trial.moves
    return moves[0] if scene.waiting.trial.is_whole and not moves[1:] else None


def messages(scene: Scene, hint: Hint, move: AnyMove) -> list[Message]:
    """If the move lies on the board already, both say to leave it there."""
    announcer, position = scene.announcer, scene.position
    seat, trial = position.mover, move_on_trial(scene)
    stays = bool(trial and position.alike(trial, move))
    said = announcer.about("hint.stay" if stays else "hint.good", move)
    numbers = (Answer.HINT_CELL.value, *announcer.numbers(move.cell), list(Why).index(hint.why) + 1)
    numbers += (0,) if stays else ()
    facts = {"seat": seat, "topic": "hint-cell", "cell": move.cell, "why": hint.why, "stay": stays}
    reason = _reason(position, hint, move)
    where = Message(Kind.HINT, Cue.ANSWER, (seat,), (said, reason), facts, numbers)
    how = directions(replace(announcer, only=seat), move, Kind.HINT, seat=seat, topic="hint-tile")
    if stays:
        how = replace(how, phrases=(Phrase("hint.leave-it"),), numbers=(0,))
    numbers = (Answer.HINT_TILE.value, *how.numbers)
    return [where, replace(where, phrases=how.phrases, facts=how.facts, numbers=numbers)]


def excuse(announcer: Announcer, seat: Seat, key: str) -> Message:
    """Says why there is no hint, or none yet."""
    said = announcer.by_board("hint.which-tile") if key == "which-tile" else Phrase(f"hint.{key}")
    facts = {"seat": seat, "topic": f"hint-{key}"}
    return Message(Kind.ANSWER, Cue.ANSWER, (seat,), (said,), facts, (Answer.HINT_CELL.value, 0))


def _reason(position: State, hint: Hint, move: AnyMove) -> Phrase:
    if hint.why is Why.BEST and hint.mission:
        return Phrase("why.prepares", mission=Mission(hint.mission))
    if hint.why is Why.BEST:
        return without_secrets(position, keep_own=False).merit(move) or Phrase("why.best")
    if hint.why is Why.SCORES and hint.mission:
        return Phrase("why.scores.shape", mission=Mission(hint.mission))
    return Phrase(f"why.{hint.why}", mission=Mission(hint.mission) if hint.mission else "")
