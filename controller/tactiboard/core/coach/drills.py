"""The course's steps on buttons, cells and vibrations. Each answers whatever the learner does."""

from collections.abc import Iterable
from dataclasses import replace
from math import dist, inf

from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.dialogues.lesson import Lesson
from tactiboard.core.referee.announcer import PRESS_DONE
from tactiboard.core.referee.steps import steering
from tactiboard.model.events import Key
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import COLUMNS, Cell, Side

_CORNER = Cell(0, 0)
_CELLS_TO_FIND = Cell(2, 0), Cell(1, 2)
_CELL_TO_FEEL, _SQUARE_TO_FEEL = Cell(1, 0), 21
_CUES_TO_KNOW = Cue.FITS, Cue.NO, Cue.TURN
# What is played, and what the learner is asked whether it is.
_CUE_QUIZ = (Cue.NO, Cue.FITS), (Cue.TURN, Cue.TURN)


def ask_button(lesson: Lesson) -> Dialogue:
    yield from _have_pressed(lesson, Key.ASK, "course.buttons")


def done_button(lesson: Lesson) -> Dialogue:
    yield from _have_pressed(lesson, Key.DONE, "course.buttons.ask")


def _have_pressed(lesson: Lesson, wanted: Key, lead: str) -> Dialogue:
    by_buttons = lesson.announcer.by_buttons
    said = by_buttons(lead), Phrase(f"course.press.{wanted}")
    task = lesson.task(*said, cue=Cue.ANSWER, numbers=(list(Key).index(wanted) + 1,))
    while (key := (yield from lesson.key(task, ask_repeats=False))) is not wanted:
        lesson.miss()
        yield lesson.verdict(Cue.NO, by_buttons(f"welcome.{key}", seat=lesson.seat))
        task = replace(task, phrases=(by_buttons(f"course.press.{wanted}.again"),))


def cells(lesson: Lesson) -> Dialogue:
    yield from lesson.lead_to({})
    facing = lesson.announcer.facing
    said = Phrase("course.cells.corner", corner=Phrase(f"corner.{(3 - facing) % 4}"), facing=facing)
    yield from _have_laid_on(lesson, _CORNER, said)
    lesson.patience = inf  # Whoever has found the corner follows the words.
    confirm = lesson.task(Phrase("course.cells.confirm"), cue=Cue.TURN)
    yield lesson.verdict(Cue.FITS, Phrase("course.cells.found", cell=_CORNER))
    yield from lesson.key(confirm)
    yield lesson.verdict(Cue.TAKEN, Phrase("course.played"))

    teach = _squares if lesson.position.setup.game.squares else _columns_and_rows
    for cell, fact in teach(lesson):
        yield from _have_laid_on(lesson, cell, fact, Phrase("course.cells.move", cell=cell))
        yield lesson.verdict(Cue.FITS, Phrase("course.right"))


def _columns_and_rows(lesson: Lesson) -> Iterable[tuple[Cell, Phrase]]:
    """How the cells are named, in two facts. Each comes with a cell to find by it."""
    towards, facing = lesson.announcer.towards, lesson.announcer.facing
    names = tuple(Phrase(f"column.{letter}") for letter in COLUMNS[: lesson.position.area_in_use])
    facts = (
        Phrase("course.cells.columns", towards=towards(Side.RIGHT), names=names, facing=facing),
        Phrase("course.cells.rows", towards=towards(Side.FAR), facing=facing),
    )
    return zip(_CELLS_TO_FIND, facts, strict=True)


def _squares(lesson: Lesson) -> Iterable[tuple[Cell, Phrase]]:
    """The same for numbered squares: the next one in the corner's row, then one in another row."""
    towards, facing = lesson.announcer.towards, lesson.announcer.facing
    squares = lesson.position.setup.game.squares
    first, *others = sorted(squares, key=lambda cell: (cell.row, cell.column))
    beside = others[0]
    beyond = next((cell for cell in others if cell.row > first.row), others[-1])
    along = Side.RIGHT if squares[beside] > squares[first] else Side.LEFT
    onward = Side.FAR if squares[beyond] > squares[first] else Side.NEAR
    in_a_row = sum(cell.row == first.row for cell in squares)
    return (
        (beside, Phrase("course.squares.along", towards=towards(along), facing=facing)),
        (beyond, Phrase("course.squares.rows", n=in_a_row, towards=towards(onward), facing=facing)),
    )


def vibrations(lesson: Lesson) -> Dialogue:
    if lesson.seat not in lesson.scene.around.motors:
        return
    yield from lesson.lead_to({})
    for cue in _CUES_TO_KNOW:
        yield from lesson.key(lesson.task(Phrase(f"course.cue.{cue}"), PRESS_DONE, cue=cue))
    for played, named in _CUE_QUIZ:
        question = Phrase("course.quiz", meaning=Phrase(f"course.meaning.{named}"))
        truth = Phrase(f"course.meaning.{played}")
        yield from quiz(lesson, lesson.task(question, cue=played), played is named, truth)

    style = lesson.scene.preferences.at(lesson.seat).vibration
    squares = lesson.position.setup.game.squares
    wanted = next((cell for cell in squares if squares[cell] == _SQUARE_TO_FEEL), _CELL_TO_FEEL)
    cell = usable(lesson, wanted)
    is_numbered = cell in squares
    what = Phrase("course.squares.task" if is_numbered else "course.numbers.task")
    said = Phrase(f"course.numbers.{style}"), what
    how = _how_to_lay(lesson)
    yield (task := lesson.task(*said, *how, numbers=lesson.announcer.numbers(cell)))
    if (yield from lesson.tile_laid(task)) == cell:
        yield lesson.verdict(Cue.FITS, Phrase("course.right"))
    else:
        column, row = cell.numbers
        answer = Phrase("course.numbers.answer", column=column, row=row, cell=cell)
        yield lesson.verdict(
            Cue.NO, Phrase("course.quiz.answer", meaning=cell) if is_numbered else answer
        )


def quiz(lesson: Lesson, question: Message, is_so: bool, truth: object) -> Dialogue:
    """DONE is yes and ASK is no. A wrong answer is put right, and not asked again."""
    says_yes = (yield from lesson.key(question, ask_repeats=False)) is Key.DONE
    if says_yes == is_so:
        yield lesson.verdict(Cue.TAKEN, Phrase("course.right"))
    else:
        yield lesson.verdict(Cue.NO, Phrase("course.quiz.answer", meaning=truth))


def _have_laid_on(lesson: Lesson, cell: Cell, *said: Phrase) -> Dialogue:
    if cell in lesson.layout.broken:
        return
    how = _how_to_lay(lesson)
    yield (task := lesson.task(*said, *how, numbers=lesson.announcer.numbers(cell), cell=cell))
    nearest = inf
    while (laid := (yield from lesson.tile_laid(task))) != cell:
        if dist(laid, cell) >= nearest:
            lesson.miss()
        nearest = min(nearest, dist(laid, cell))
        way = steering(lesson.announcer, laid, cell)
        yield replace(lesson.verdict(Cue.NO, way), numbers=lesson.announcer.numbers(cell))


def _how_to_lay(lesson: Lesson) -> tuple[Phrase, ...]:
    squares = lesson.position.setup.game.squares
    typed = lesson.announcer.by_keys("type.its-square" if squares else "type.its-cell")
    return lesson.announcer.if_unsensed("pad.how", typed)


def usable(lesson: Lesson, wanted: Cell) -> Cell:
    """That cell, unless its sensors are broken or the game has no use for it."""
    layout = lesson.layout
    in_use = lesson.position.setup.game.squares or layout.serials
    usable = (c for c in (wanted, *layout.serials) if c in in_use and c not in layout.broken)
    return next(usable, wanted)
