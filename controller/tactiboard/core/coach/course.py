"""The course: short steps from the buttons to a first game. It goes on where a learner stopped."""

from contextlib import suppress

from msgspec.structs import replace

from tactiboard.core.coach import drills
from tactiboard.core.coach.first_game import easy_game
from tactiboard.core.dialogues.dialogue import (
    Asking,
    Dialogue,
    ForThisVisit,
    Learned,
    Then,
    back_to_game,
)
from tactiboard.core.dialogues.lesson import Left, Lesson
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.games.moves import practice_setup
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.progress import Step, finished_steps, learner

_DRILLS = {
    Step.BUTTONS: drills.buttons,
    Step.CELLS: drills.cells,
    Step.MARKS: drills.marks,
    Step.VIBRATIONS: drills.vibrations,
    Step.RULES: drills.rules,
}


def course(scene: Scene, seat: Seat) -> Dialogue:
    yield Mode.ACTIVITY
    yield ForThisVisit(replace(scene.preferences, coach=True))
    setup = scene.match.setup
    lesson = Lesson(scene, seat, Kind.COURSE, Match(practice_setup(setup, setup.game.cards)))
    with suppress(Left):
        for step in (yield from _steps_to_take(lesson)):
            yield from _DRILLS[step](lesson)
            yield Learned(seat, step)
        if not scene.match.under_way:  # Somebody's game is not given up for a lesson.
            yield from lesson.lead_to({})
            yield Then(easy_game, (seat, True))
    yield back_to_game(scene)


def _steps_to_take(lesson: Lesson) -> Asking[list[Step]]:
    """The next child at a seat may be another, so it asks before it leaves anything out."""
    match = lesson.scene.match
    who = learner(match.name(lesson.seat), lesson.seat)
    finished = finished_steps(lesson.scene.progress, who, match.setup.game.name)
    to_take = [step for step in _DRILLS if step not in finished]
    if finished:
        step = to_take[0] if to_take else Step.FIRST_GAME
        said = lesson.announcer.by_buttons("course.go-on", step=Phrase(f"course.step.{step}"))
        question = lesson.task(said, cue=Cue.MENU, numbers=(0, 3))
        if (yield from lesson.key(question, ask_repeats=False)) is Key.ASK:
            yield Learned(lesson.seat, None)
            return list(_DRILLS)
    return to_take
