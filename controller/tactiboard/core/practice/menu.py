"""What the menu's item Practice offers."""

from contextlib import suppress
from functools import partial

from tactiboard.core.dialogues.dialogue import Act, Dialogue, back_to_game, finding_of, tell
from tactiboard.core.dialogues.lesson import Left
from tactiboard.core.menu.items import Value
from tactiboard.core.modes import Mode
from tactiboard.core.practice import turning_point
from tactiboard.core.practice.puzzle import Puzzler
from tactiboard.core.scene import Scene
from tactiboard.model.analysis import Aim, FindPuzzle, Puzzle
from tactiboard.model.messages import Cue, Kind, Phrase


def practice_choices(scene: Scene) -> list[Value]:
    acts: dict[str, Act] = {aim: partial(_puzzles, aim) for aim in scene.match.setup.game.puzzles}
    if scene.position.over:
        acts["turning-point"] = _review
    return [Value(str(name), Phrase(f"practice.{name}"), act) for name, act in acts.items()]


def _puzzles(aim: Aim, scene: Scene) -> Dialogue:
    yield Mode.ACTIVITY
    looking = tell(scene, Kind.PUZZLE, Cue.TAKEN, Phrase("puzzle.looking"))
    kept = [Phrase("puzzle.game-kept")] if scene.match.under_way else []
    farewell = []
    yield tell(scene, Kind.PUZZLE, Cue.TAKEN, Phrase("puzzle.begin"), *kept)
    with suppress(Left):
        while True:
            wanted = FindPuzzle(aim, frozenset(scene.layout.broken))
            if not (answer := (yield from finding_of(wanted, looking))):
                break
            if not (isinstance(answer.finding, Puzzle) and answer.finding.solutions):
                farewell.append(Phrase("puzzle.none"))
                break
            yield from Puzzler(scene, scene.presser, answer.finding).run()
            yield looking
    yield back_to_game(scene, *farewell)


def _review(scene: Scene) -> Dialogue:
    try:
        found = yield from turning_point.find(scene)
    except Left:
        yield back_to_game(scene)
        return
    none = tell(scene, Kind.TURNING_POINT, Cue.NO, Phrase("turned.none"))
    yield from turning_point.messages(scene.announcer, found) or [none]
