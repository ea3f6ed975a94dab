"""The steps of the course. Each sets small tasks, and answers whatever the learner does."""

from collections.abc import Callable
from dataclasses import replace

from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.dialogues.pupil import Pupil
from tactiboard.core.referee.announcer import cell_numbers
from tactiboard.core.referee.directions import another_tile, steering
from tactiboard.games.game import area_in_use
from tactiboard.model.events import Key, Press
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import COLUMNS, Cell, Face, Move, Side
from tactiboard.model.readings import NoFace, Settled, Shown

_CORNER = Cell(0, 0)
_CELLS_TO_FIND = Cell(2, 0), Cell(1, 2)
_CELL_TO_FEEL = Cell(1, 0)
_CUES_TO_KNOW = Cue.FITS, Cue.NO, Cue.TURN
# What is played, and what the learner is asked whether it is.
_CUE_QUIZ = (Cue.NO, Cue.FITS), (Cue.TURN, Cue.TURN)
_GO_ON = Phrase("press-done")


def buttons(pupil: Pupil) -> Dialogue:
    for wanted, lead in ((Key.ASK, "course.buttons"), (Key.DONE, "course.buttons.ask")):
        said = [Phrase(lead), Phrase(f"course.press.{wanted}")]
        task = pupil.task(*said, cue=Cue.ANSWER, numbers=(list(Key).index(wanted) + 1,))
        while (key := (yield from pupil.key(task, ask_repeats=False))) is not wanted:
            yield pupil.verdict(Cue.NO, Phrase(f"welcome.{key}", seat=pupil.seat))
            task = replace(task, phrases=task.phrases[-1:])


def cells(pupil: Pupil) -> Dialogue:
    yield from pupil.have_cleared()
    facing = pupil.facing
    said = Phrase("course.cells.corner", corner=Phrase(f"corner.{(3 - facing) % 4}"), facing=facing)
    yield from _have_laid_on(pupil, _CORNER, said)
    confirm = pupil.task(Phrase("course.cells.confirm"), cue=Cue.TURN)
    yield pupil.verdict(Cue.FITS, Phrase("course.cells.found", cell=_CORNER))
    yield from pupil.key(confirm)
    yield pupil.verdict(Cue.TAKEN, Phrase("lesson.played"))

    letters = COLUMNS[: area_in_use(pupil.match.position)]
    names = tuple(Phrase(f"column.{letter}") for letter in letters)
    facts = (
        Phrase(
            "course.cells.columns", towards=pupil.towards(Side.RIGHT), names=names, facing=facing
        ),
        Phrase("course.cells.rows", towards=pupil.towards(Side.FAR), facing=facing),
    )
    for cell, fact in zip(_CELLS_TO_FIND, facts, strict=True):
        yield from _have_laid_on(pupil, cell, fact, Phrase("course.cells.move", cell=cell))
        yield pupil.verdict(Cue.FITS, Phrase("course.right"))


def marks(pupil: Pupil) -> Dialogue:
    if not pupil.table.shape.hall_sensors:  # Nothing could check the answers.
        return
    yield from pupil.have_cleared()
    game, designs = pupil.match.setup.game, list(pupil.match.position.spare)
    by_piece = {piece: design for design in designs if (piece := game.piece(design))}
    for design in by_piece.values():
        task = pupil.task(
            Phrase("course.find.piece", piece=pupil.piece(design)),
            numbers=pupil.face_numbers(design, pupil.everybody),
        )
        yield from _have_found(pupil, task, lambda face, like=design: game.alike(face, like))
    for number, mark in enumerate("" if by_piece else game.marks, 1):
        if any(mark in design.marks for design in designs):
            said = Phrase("course.find.mark", mark=Phrase(f"mark.{mark}"))
            task = pupil.task(said, numbers=(number,))
            yield from _have_found(pupil, task, lambda face, mark=mark: mark in face.marks)
    yield from pupil.have_cleared()
    if not by_piece:
        design = min(designs, key=lambda face: (len(set(face.marks)) != 2, str(face)))
        yield from pupil.have_laid(Move(_usable(pupil, _CORNER), design), Phrase("course.whole"))
        yield pupil.verdict(Cue.FITS, Phrase("course.right"))


def vibrations(pupil: Pupil) -> Dialogue:
    yield from pupil.have_cleared()
    for cue in _CUES_TO_KNOW:
        yield from pupil.key(pupil.task(Phrase(f"course.cue.{cue}"), _GO_ON, cue=cue))
    for played, named in _CUE_QUIZ:
        question = Phrase("course.quiz", meaning=Phrase(f"course.meaning.{named}"))
        truth = Phrase(f"course.meaning.{played}")
        yield from _quiz(pupil, pupil.task(question, cue=played), played is named, truth)

    style = pupil.table.preferences.at(pupil.seat).vibration
    cell = _usable(pupil, _CELL_TO_FEEL)
    said = Phrase(f"course.numbers.{style}"), Phrase("course.numbers.task")
    yield (task := pupil.task(*said, numbers=cell_numbers(cell)))
    laid, _ = yield from pupil.tile_laid(task)
    if laid == cell:
        yield pupil.verdict(Cue.FITS, Phrase("course.right"))
    else:
        column, row = cell_numbers(cell)
        answer = Phrase("course.numbers.answer", column=column, row=row, cell=cell)
        yield pupil.verdict(Cue.NO, answer)


def rules(pupil: Pupil) -> Dialogue:
    setup, position = pupil.match.setup, pupil.match.position
    game = setup.game
    for number, rule in enumerate((game.goal(setup.variants), *game.rules(setup.variants)), 1):
        yield from pupil.key(pupil.task(rule, _GO_ON, cue=Cue.ANSWER, numbers=(number,)))
    if not position.cards_dealt:
        return
    shown, hidden = game.cards[0], game.cards[-1]
    said = Phrase("course.card-code"), Phrase("course.card", mission=shown), _GO_ON
    example = pupil.task(*said, cue=Cue.CARDS)
    yield from pupil.key(replace(example, secret_rows=game.card_code(shown)))
    question = pupil.task(Phrase("course.quiz", meaning=shown), cue=Cue.CARDS)
    question = replace(question, secret_rows=game.card_code(hidden))
    yield from _quiz(pupil, question, hidden == shown, hidden)


def _quiz(pupil: Pupil, question: Message, is_so: bool, truth: object) -> Dialogue:
    """DONE is yes and ASK is no. A wrong answer is put right, and not asked again."""
    says_yes = (yield from pupil.key(question, ask_repeats=False)) is Key.DONE
    if says_yes == is_so:
        yield pupil.verdict(Cue.TAKEN, Phrase("course.right"))
    else:
        yield pupil.verdict(Cue.NO, Phrase("course.quiz.answer", meaning=truth))


def _have_laid_on(pupil: Pupil, cell: Cell, *said: Phrase) -> Dialogue:
    if cell in pupil.table.referee.layout.broken:
        return
    yield (task := pupil.task(*said, numbers=cell_numbers(cell), cell=cell))
    while (laid := (yield from pupil.tile_laid(task))[0]) != cell:
        way = steering(pupil, laid, cell)
        yield replace(pupil.verdict(Cue.NO, way), numbers=cell_numbers(cell))


def _have_found(pupil: Pupil, task: Message, is_right: Callable[..., bool]) -> Dialogue:
    """The tile may be shown in any cell, or on the pad."""
    yield task
    while True:
        match (yield from pupil.action(task)):
            case Settled(_, Face() as face) | Shown(face) if is_right(face):
                yield pupil.verdict(Cue.FITS, Phrase("course.right"))
                return
            case Settled(_, Face() as face) | Shown(face):
                yield pupil.verdict(Cue.NO, another_tile(pupil, face))
                yield task
            case Press():
                yield replace(task, waits=False)
            case Settled(cell, reading) if reading is NoFace.UNNAMED:
                yield pupil.verdict(Cue.NO, Phrase("unnamed"), cell=cell)


def _usable(pupil: Pupil, wanted: Cell) -> Cell:
    """That cell, unless its sensors are broken."""
    layout = pupil.table.referee.layout
    return next((cell for cell in (wanted, *layout.seen) if cell not in layout.broken), wanted)
