"""The course of that time: any tile with a mark would do, and each rule took one DONE."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from tactiboard.core.coach import drills
from tactiboard.core.coach.course import course_lesson, steps_to_take
from tactiboard.core.coach.first_game import easy_game
from tactiboard.core.coach.rule_drills import card_code
from tactiboard.core.coach.tile_drills import easy_to_describe, typed_tile
from tactiboard.core.dialogues.dialogue import Dialogue, ForThisVisit, Learned, Then, back_to_game
from tactiboard.core.dialogues.lesson import Left, Lesson
from tactiboard.core.modes import Mode
from tactiboard.core.referee.announcer import PRESS_DONE
from tactiboard.core.scene import Scene
from tactiboard.model.messages import Phrase
from tactiboard.model.notation import Cell, Face, Seat
from tactiboard.model.progress import Step
from tactiboard.model.readings import Settled, Shown


def course(scene: Scene, seat: Seat) -> Dialogue:
    yield Mode.ACTIVITY
    yield ForThisVisit(replace(scene.preferences, coach=True))
    lesson = course_lesson(scene, seat)
    with suppress(Left):
        for step in (yield from steps_to_take(lesson)):
            yield from _DRILLS[step](lesson)
            yield Learned(seat, step)
        if not scene.match.under_way:
            yield from lesson.lead_to({})
            yield Then(easy_game, (seat, True))
    yield back_to_game(scene)


def _buttons(lesson: Lesson) -> Dialogue:
    yield from drills.ask_button(lesson)
    yield from drills.done_button(lesson)


def _marks(lesson: Lesson) -> Dialogue:
    if not lesson.scene.shape.reads_tiles:
        yield from typed_tile(lesson)
        return
    yield from lesson.lead_to({})
    game, designs = lesson.position.setup.game, list(lesson.position.spare)
    by_piece = {piece: design for design in designs if (piece := game.piece(design))}
    for design in by_piece.values():
        said = Phrase("course.find.piece", piece=lesson.announcer.piece(design))
        yield from _have_found(lesson, said, lambda face, like=design: game.alike(face, like))
    for mark in "" if by_piece else game.marks:
        if any(mark in design.marks for design in designs):
            said = Phrase("course.find.mark", mark=Phrase(f"mark.{mark}.some"))
            yield from _have_found(lesson, said, lambda face, mark=mark: mark in face.marks)
    yield from lesson.lead_to({})
    if not by_piece:
        yield from lesson.lead_to({drills.usable(lesson, Cell(0, 0)): easy_to_describe(designs)})


def _have_found(lesson: Lesson, said: Phrase, is_right: Callable[..., bool]) -> Dialogue:
    yield (task := lesson.task(said))
    while True:
        match (yield from lesson.action(task)):
            case Settled(_, Face() as face) | Shown(face) if is_right(face):
                return


def _rules(lesson: Lesson) -> Dialogue:
    game, variants = lesson.position.setup.game, lesson.position.setup.variants
    for rule in (game.goal(variants), *game.rules(variants)):
        yield from lesson.key(lesson.task(rule, PRESS_DONE))
    yield from card_code(lesson)


_DRILLS = {
    Step.BUTTONS: _buttons,
    Step.CELLS: drills.cells,
    Step.MARKS: _marks,
    Step.VIBRATIONS: drills.vibrations,
    Step.RULES: _rules,
}
