"""The course: short steps from the buttons to a first game. It goes on where a learner stopped."""

from math import inf

from msgspec.structs import replace

from tactiboard.core.coach import drills
from tactiboard.core.coach.first_game import easy_game
from tactiboard.core.coach.rule_drills import rules
from tactiboard.core.coach.tile_drills import tiles
from tactiboard.core.coach.touch_course import obstacle, touch_course
from tactiboard.core.dialogues.dialogue import (
    Asking,
    Dialogue,
    ForThisVisit,
    Learned,
    Then,
    back_to_game,
)
from tactiboard.core.dialogues.lesson import Left, Lesson, Unheard
from tactiboard.core.modes import Mode
from tactiboard.core.scene import Scene
from tactiboard.games.match import Match
from tactiboard.games.moves import practice_setup
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Kind, Phrase
from tactiboard.model.notation import Seat
from tactiboard.model.progress import Step, finished_steps, learner
from tactiboard.model.questions import Question

_DRILLS = {
    Step.BUTTONS: drills.done_button,
    Step.CELLS: drills.cells,
    Step.MARKS: tiles,
    Step.VIBRATIONS: drills.vibrations,
    Step.RULES: rules,
}
# Somebody who does not hear may find ASK by chance, and then shows it by not finding the corner.
_MISSES_OF_ASK, _MISSES_OF_THE_CORNER = 3, 5


def course(scene: Scene, seat: Seat) -> Dialogue:
    """A learner whom the words do not reach is handed to the course by touch."""
    yield Mode.ACTIVITY
    yield ForThisVisit(replace(scene.preferences, coach=True))
    lesson = course_lesson(scene, seat)
    has_other_way = not obstacle(scene, seat)
    try:
        lesson.patience = _MISSES_OF_ASK if has_other_way else inf
        yield from drills.ask_button(lesson)
        for step in (yield from steps_to_take(lesson)):
            is_in_doubt = has_other_way and step is Step.CELLS
            lesson.patience = _MISSES_OF_THE_CORNER if is_in_doubt else inf
            yield from _DRILLS[step](lesson)
            yield Learned(seat, step)
        if not scene.match.under_way:  # Somebody's game is not given up for a lesson.
            # A game that says in words how it is set up does so on an empty board.
            start = lesson.position
            yield from lesson.lead_to({} if start.setup.game.set_up else start.board)
            yield Then(easy_game, (seat, True))
    except Unheard:
        yield Then(touch_course, (seat,))
    except Left:
        pass
    yield back_to_game(scene)


def course_lesson(scene: Scene, seat: Seat) -> Lesson:
    setup = scene.match.setup
    return Lesson(scene, seat, Kind.COURSE, Match(practice_setup(setup, setup.game.cards)))


def steps_to_take(lesson: Lesson) -> Asking[list[Step]]:
    """The next child at a seat may be another, so it asks before it leaves anything out."""
    match = lesson.scene.match
    who = learner(match.name(lesson.seat), lesson.seat)
    finished = finished_steps(lesson.scene.progress, who, match.setup.game.name)
    to_take = [step for step in _DRILLS if step not in finished]
    if len(to_take) < len(_DRILLS):
        step = to_take[0] if to_take else Step.FIRST_GAME
        said = lesson.announcer.by_buttons("course.go-on", step=Phrase(f"course.step.{step}"))
        question = lesson.task(said, cue=Cue.MENU, numbers=Question.GO_ON_WITH_COURSE.value)
        if (yield from lesson.key(question, ask_repeats=False)) is Key.ASK:
            yield Learned(lesson.seat, None)
            return list(_DRILLS)
    return to_take
