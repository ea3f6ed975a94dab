"""Says when it is time for the next level."""

from tactiboard.core.dialogues.answer import Answer
from tactiboard.core.scene import Scene
from tactiboard.model.messages import Cue, Kind, Message, Phrase
from tactiboard.model.preferences import LEVELS
from tactiboard.model.standing import same_name


def level_after(beaten: int | None, level: int) -> int | None:
    """The one above that which was beaten, unless the computer is set that high already."""
    return beaten + 1 if beaten and level <= beaten < LEVELS[-1] else None


def next_level(scene: Scene) -> int | None:
    """For somebody who is alone against the computer, and has just kept on winning."""
    match, streak = scene.match, scene.streak
    if not (streak and match.computers and len(match.people) == 1):
        return None
    is_theirs = same_name(streak.name, match.name(match.people[0]))
    is_this_game = streak.game == match.setup.game.name
    return level_after(streak.beaten, match.level) if is_theirs and is_this_game else None


def encouragement(scene: Scene) -> list[Message]:
    """The coach's word after the result. The rematch and the record then offer that level."""
    level = next_level(scene)
    if not (level and scene.preferences.coach and scene.position.over):
        return []
    said, numbers = Phrase("level.ready", n=level), (Answer.RECORD.value, level)
    return [scene.announcer.public(Kind.TIP, Cue.ANSWER, said, numbers=numbers, level=level)]
