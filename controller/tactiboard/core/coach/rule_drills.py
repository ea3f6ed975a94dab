"""The course's step on the rules: it says them, has them practised, and vibrates a mission."""

from collections.abc import Sequence
from dataclasses import replace

from tactiboard.core.coach.drills import quiz
from tactiboard.core.coach.exercises import Attempt
from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.dialogues.lesson import Lesson
from tactiboard.core.referee.announcer import PRESS_DONE
from tactiboard.core.referee.setting_up import FEW_CELLS
from tactiboard.games.exercise import Exercise
from tactiboard.games.position import State
from tactiboard.model.messages import Cue, Phrase
from tactiboard.model.notation import Seat

_RULES_AT_ONCE = 2


def rules(lesson: Lesson) -> Dialogue:
    position, setup = lesson.position.by_sides, lesson.position.setup
    game = setup.game
    side = setup.side_of(lesson.seat) if lesson.seat in setup.seats else Seat(1)
    with_the_marks = game.mark_rules.values() if lesson.scene.shape.reads_tiles else ()
    keys = game.teaching(setup.variants)
    exercises = _exercises(position, last_rule=keys[-1])
    unsaid: list[Phrase] = []
    for key, rule in zip(keys, (game.goal(setup.variants), *setup.rules), strict=True):
        unsaid += [] if any(key in said for said in with_the_marks) else [rule]
        for exercise in (each for each in exercises if each.rule == key):
            attempt = Attempt(lesson, exercise.position(position, side), exercise.is_right)
            if attempt.solution:
                yield from _state(lesson, unsaid[:-1])
                position = yield from attempt.run(Phrase(exercise.task), unsaid[-1:])
                unsaid = []
    yield from _state(lesson, unsaid)
    yield from card_code(lesson)


def _exercises(start: State, last_rule: str) -> Sequence[Exercise]:
    """A game that brings none has its first move made, unless that needs a long setting up."""
    game = start.setup.game
    if game.exercises or (game.set_up and len(start.board) > FEW_CELLS):
        return game.exercises
    return [Exercise(last_rule, "course.try")]


def _state(lesson: Lesson, said: Sequence[Phrase]) -> Dialogue:
    for first in range(0, len(said), _RULES_AT_ONCE):
        some = said[first : first + _RULES_AT_ONCE]
        yield from lesson.key(lesson.task(*some, PRESS_DONE, cue=Cue.ANSWER, numbers=(1,)))


def card_code(lesson: Lesson) -> Dialogue:
    if not lesson.position.cards_dealt:
        return
    game = lesson.position.setup.game
    shown, hidden = game.cards[0], game.cards[-1]
    said = Phrase("course.card-code"), Phrase("course.card", mission=shown), PRESS_DONE
    example = lesson.task(*said, cue=Cue.CARDS)
    yield from lesson.key(replace(example, secret_rows=game.card_code(shown)))
    question = lesson.task(Phrase("course.quiz", meaning=shown), cue=Cue.CARDS)
    question = replace(question, secret_rows=game.card_code(hidden))
    yield from quiz(lesson, question, hidden == shown, hidden)
