"""Puts a question to the stored games, from within a dialogue."""

from typing import TypeVar

from tactiboard.core.dialogues.dialogue import Asking, back_to_game, finding_of, tell
from tactiboard.core.scene import Scene
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.standing import LookUp

T = TypeVar("T")


def look_up(scene: Scene, wanted: LookUp, kind: type[T]) -> Asking[T | None]:
    """With None, the player has been told why there is no answer."""
    waiting = tell(scene, Kind.CHOSEN, Cue.TAKEN, Phrase("standing.looking"))
    if not (answer := (yield from finding_of(wanted, waiting))):
        yield back_to_game(scene)
    elif isinstance(answer.finding, kind):
        return answer.finding
    else:
        yield tell(scene, Kind.CHOSEN, Cue.NO, Phrase("standing.unreadable"))
    return None
