"""The steps of the course. Each sets small tasks, and answers whatever the learner does."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from tactiboard.core.dialogues.dialogue import Dialogue
from tactiboard.core.dialogues.lesson import Lesson
from tactiboard.core.referee.announcer import PRESS_DONE
from tactiboard.core.referee.steps import another_tile, steering
from tactiboard.model.entries import Entry, Form
from tactiboard.model.events import Key, Press
from tactiboard.model.messages import Cue, Message, Phrase
from tactiboard.model.notation import COLUMNS, Cell, Face, Side
from tactiboard.model.readings import NoFace, Settled, Shown

_CORNER = Cell(0, 0)
_CELLS_TO_FIND = Cell(2, 0), Cell(1, 2)
_CELL_TO_FEEL, _SQUARE_TO_FEEL = Cell(1, 0), 21
_CUES_TO_KNOW = Cue.FITS, Cue.NO, Cue.TURN
# What is played, and what the learner is asked whether it is.
_CUE_QUIZ = (Cue.NO, Cue.FITS), (Cue.TURN, Cue.TURN)


def buttons(lesson: Lesson) -> Dialogue:
    for wanted, lead in ((Key.ASK, "course.buttons"), (Key.DONE, "course.buttons.ask")):
        said = [lesson.announcer.by_buttons(lead), Phrase(f"course.press.{wanted}")]
        task = lesson.task(*said, cue=Cue.ANSWER, numbers=(list(Key).index(wanted) + 1,))
        while (key := (yield from lesson.key(task, ask_repeats=False))) is not wanted:
            yield lesson.verdict(
                Cue.NO, lesson.announcer.by_buttons(f"welcome.{key}", seat=lesson.seat)
            )
            task = replace(task, phrases=task.phrases[-1:])


def cells(lesson: Lesson) -> Dialogue:
    yield from lesson.lead_to({})
    facing = lesson.announcer.facing
    said = Phrase("course.cells.corner", corner=Phrase(f"corner.{(3 - facing) % 4}"), facing=facing)
    yield from _have_laid_on(lesson, _CORNER, said)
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


def marks(lesson: Lesson) -> Dialogue:
    if not lesson.scene.shape.reads_tiles:
        yield from _typing(lesson)
        return
    yield from lesson.lead_to({})
    game = lesson.position.setup.game
    designs = list(dict.fromkeys(face.design for face in lesson.position.setup.tiles.faces))
    by_piece = {piece: design for design in designs if (piece := game.piece(design))}
    for design in by_piece.values():
        task = lesson.task(
            lesson.announcer.by_board("course.find.piece", piece=lesson.announcer.piece(design)),
            numbers=lesson.announcer.face_numbers(design, lesson.seat),
        )
        yield from _have_found(lesson, task, lambda face, like=design: game.alike(face, like))
    for number, mark in enumerate("" if by_piece else game.marks, 1):
        if any(mark in design.marks for design in designs):
            said = lesson.announcer.by_board("course.find.mark", mark=Phrase(f"mark.{mark}"))
            task = lesson.task(said, numbers=(number,))
            yield from _have_found(lesson, task, lambda face, mark=mark: mark in face.marks)
    yield from lesson.lead_to({})
    if not by_piece:
        design = min(designs, key=lambda face: (len(set(face.marks)) != 2, str(face)))
        yield from lesson.lead_to({_usable(lesson, _CORNER): design}, "course.whole")
        yield lesson.verdict(Cue.FITS, Phrase("course.right"))


def _typing(lesson: Lesson) -> Dialogue:
    """Where no sensor reads a tile, its marks are typed. DONE goes on without."""
    announcer, game = lesson.announcer, lesson.position.setup.game
    design = min(lesson.position.spare, key=lambda face: (len(set(face.marks)) != 2, str(face)))
    if game.piece(design) or lesson.scene.shape.has_boxes:
        return
    keys = tuple(
        Phrase("course.key", n=n, mark=Phrase(f"mark.{m}")) for n, m in enumerate(game.marks, 1)
    )
    how = (
        Phrase("course.typing", first=Phrase("place.0"), facing=announcer.facing),
        Phrase("course.keys", keys=keys),
    )
    what = Phrase("course.typing.task"), announcer.tile(design, (lesson.seat,))
    yield (task := lesson.task(*how, *what, numbers=announcer.face_numbers(design, lesson.seat)))
    while not isinstance(action := (yield from lesson.action(task, Form.TILE)), Press):
        if isinstance(action, Entry) and action.face == design:
            yield lesson.verdict(Cue.FITS, Phrase("course.right"))
            return
        if isinstance(action, Entry) and action.face:
            yield from (lesson.verdict(Cue.NO, another_tile(announcer, action.face)), task)


def vibrations(lesson: Lesson) -> Dialogue:
    if lesson.seat not in lesson.scene.around.motors:
        return
    yield from lesson.lead_to({})
    for cue in _CUES_TO_KNOW:
        yield from lesson.key(lesson.task(Phrase(f"course.cue.{cue}"), PRESS_DONE, cue=cue))
    for played, named in _CUE_QUIZ:
        question = Phrase("course.quiz", meaning=Phrase(f"course.meaning.{named}"))
        truth = Phrase(f"course.meaning.{played}")
        yield from _quiz(lesson, lesson.task(question, cue=played), played is named, truth)

    style = lesson.scene.preferences.at(lesson.seat).vibration
    squares = lesson.position.setup.game.squares
    wanted = next((cell for cell in squares if squares[cell] == _SQUARE_TO_FEEL), _CELL_TO_FEEL)
    cell = _usable(lesson, wanted)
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


def rules(lesson: Lesson) -> Dialogue:
    setup = lesson.position.setup
    position = lesson.position
    game = setup.game
    for number, rule in enumerate((game.goal(setup.variants), *setup.rules), 1):
        yield from lesson.key(lesson.task(rule, PRESS_DONE, cue=Cue.ANSWER, numbers=(number,)))
    if not position.cards_dealt:
        return
    shown, hidden = game.cards[0], game.cards[-1]
    said = Phrase("course.card-code"), Phrase("course.card", mission=shown), PRESS_DONE
    example = lesson.task(*said, cue=Cue.CARDS)
    yield from lesson.key(replace(example, secret_rows=game.card_code(shown)))
    question = lesson.task(Phrase("course.quiz", meaning=shown), cue=Cue.CARDS)
    question = replace(question, secret_rows=game.card_code(hidden))
    yield from _quiz(lesson, question, hidden == shown, hidden)


def _quiz(lesson: Lesson, question: Message, is_so: bool, truth: object) -> Dialogue:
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
    while (laid := (yield from lesson.tile_laid(task))) != cell:
        way = steering(lesson.announcer, laid, cell)
        yield replace(lesson.verdict(Cue.NO, way), numbers=lesson.announcer.numbers(cell))


def _have_found(lesson: Lesson, task: Message, is_right: Callable[..., bool]) -> Dialogue:
    """The tile may be shown in any cell, or on the pad."""
    yield task
    while True:
        match (yield from lesson.action(task)):
            case Settled(_, Face() as face) | Shown(face) if is_right(face):
                yield lesson.verdict(Cue.FITS, Phrase("course.right"))
                return
            case Settled(_, Face() as face) | Shown(face):
                yield lesson.verdict(Cue.NO, another_tile(lesson.announcer, face))
                yield task
            case Press():
                yield replace(task, waits=False)
            case Settled(cell, reading) if reading is NoFace.UNNAMED:
                yield lesson.verdict(Cue.NO, Phrase("unnamed"), cell=cell)


def _how_to_lay(lesson: Lesson) -> tuple[Phrase, ...]:
    squares = lesson.position.setup.game.squares
    return lesson.announcer.if_unsensed(
        "pad.how", Phrase("type.its-square" if squares else "type.its-cell")
    )


def _usable(lesson: Lesson, wanted: Cell) -> Cell:
    """That cell, unless its sensors are broken or the game has no use for it."""
    layout = lesson.layout
    in_use = lesson.position.setup.game.squares or layout.serials
    usable = (c for c in (wanted, *layout.serials) if c in in_use and c not in layout.broken)
    return next(usable, wanted)
